# The container of a saved game, which both a level and a game load from. docs/match3-files.md specifies its sections.

from libc.stdint cimport int32_t, int64_t

from common.archive cimport Archive, Reader, Writer, begin_archive, need_section, open_archive
from noripan_api cimport noripan_error

cdef enum:
    SAVE_VERSION = 2  # with a level of version 2, or an action that is no move


cdef inline Writer begin_save(void *data, int64_t size, bint is_later) noexcept nogil:
    return begin_archive(data, size, "MAT3", SAVE_VERSION if is_later else 1)


cdef inline int32_t open_save(
    Archive *archive, const void *data, int64_t size, Reader *level, noripan_error *error
) noexcept nogil:
    return (
        open_archive(archive, data, size, "MAT3", SAVE_VERSION, "LEVL DEAL BORD MOVE", "a saved match-3 game", error)
        or need_section(archive, "LEVL", level, error)
    )
