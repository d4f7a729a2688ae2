# A pack's stored bytes, which are the same for every game. docs/packs.md specifies the sections.
#
#   GAME  u32
#   DIFF  a double for each level
#   ENDS  a u32 for each level: where its bytes end in LEVL
#   LEVL  the levels' bytes

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from common.archive cimport (
    ARCHIVE_HEAD, CHECKSUM, SECTION_HEAD, Archive, Reader, Writer, begin_archive, begin_section, check_taken, damaged,
    end_archive, need_section, open_archive, put_bytes, put_u32, take_double, take_u32, u32_at,
)
from common.checks cimport check_given, check_least, check_range, check_real, check_room, refuse
from noripan_api cimport NORIPAN_OK, NORIPAN_PACK_CROSSWORD, NORIPAN_PACK_FLOOD, NORIPAN_PACK_MATCH3, noripan_error

cdef enum:
    VERSION = 1

cdef struct Pack:
    Reader difficulty
    Reader ends
    Reader levels
    int32_t count


cdef const char *game_name(int32_t game) noexcept nogil:
    if game == NORIPAN_PACK_CROSSWORD:
        return "crossword"
    if game == NORIPAN_PACK_MATCH3:
        return "match-3"
    if game == NORIPAN_PACK_FLOOD:
        return "Flood-It"
    return "another game's"


cdef int32_t check_game(noripan_error *error, int32_t game) noexcept nogil:
    return check_range(error, "game", game, NORIPAN_PACK_CROSSWORD, NORIPAN_PACK_FLOOD)


cdef public int64_t noripan_pack_save(
    int32_t game, const uint8_t *levels, const int64_t *ends, const double *difficulty, int32_t count, void *data,
    int64_t data_size, noripan_error *error,
) noexcept nogil:
    cdef int32_t index, status = (
        check_game(error, game) or check_least(error, "count", count, 1) or check_given(error, "levels", levels)
        or check_given(error, "ends", ends) or check_given(error, "difficulty", difficulty)
    )
    for index in range(count if status == NORIPAN_OK else 0):
        status = (
            status or check_real(error, "a difficulty", difficulty[index], 0, 1)
            or check_range(error, "a level's end", ends[index], ends[index - 1] + 1 if index else 1, 1LL << 40)
        )
        if status != NORIPAN_OK:
            break
    if status != NORIPAN_OK:
        return status
    cdef Writer writer = begin_archive(data, data_size, "PACK", VERSION)
    begin_section(&writer, "GAME")
    put_u32(&writer, game)
    begin_section(&writer, "DIFF")
    put_bytes(&writer, difficulty, 8 * <int64_t>count)
    begin_section(&writer, "ENDS")
    for index in range(count):
        put_u32(&writer, ends[index])
    begin_section(&writer, "LEVL")
    put_bytes(&writer, levels, ends[count - 1])
    return end_archive(&writer, error)


cdef int32_t find_parts(const Archive *archive, Pack *pack, noripan_error *error) noexcept nogil:
    cdef int32_t status = (
        need_section(archive, "DIFF", &pack.difficulty, error) or need_section(archive, "ENDS", &pack.ends, error)
        or need_section(archive, "LEVL", &pack.levels, error)
    )
    if status != NORIPAN_OK:
        return status
    pack.count = pack.ends.left // 4
    if pack.count == 0 or pack.ends.left & 3 or pack.difficulty.left != 2 * pack.ends.left:
        return damaged(archive, error, "a section has the wrong length")
    return NORIPAN_OK


cdef public int32_t noripan_pack_open(
    const void *data, int64_t size, int32_t game, noripan_error *error
) noexcept nogil:
    cdef Archive archive
    cdef Reader own
    cdef Pack pack
    cdef int64_t start = 0, end
    cdef int32_t _level, status = (
        check_game(error, game)
        or open_archive(&archive, data, size, "PACK", VERSION, "GAME DIFF ENDS LEVL", "a pack", error)
        or need_section(&archive, "GAME", &own, error) or find_parts(&archive, &pack, error)
    )
    if status != NORIPAN_OK:
        return status
    cdef int32_t found = take_u32(&own)
    if own.left or found != game:
        return check_taken(&archive, &own, error) or refuse(
            error, "the pack holds {} levels, and not {} levels", game_name(found), game_name(game)
        )
    for _level in range(pack.count):
        end = take_u32(&pack.ends)
        if end <= start or not 0 <= take_double(&pack.difficulty) <= 1:
            return damaged(&archive, error, "a level's end or its difficulty is out of range")
        start = end
    return pack.count if start == pack.levels.left else damaged(&archive, error, "a section has the wrong length")


cdef bint stays_inside(const Archive *archive) noexcept nogil:
    cdef int64_t at = ARCHIVE_HEAD
    while at + SECTION_HEAD <= archive.end:
        at += SECTION_HEAD + <int64_t>u32_at(archive.data + at + 4)
    return at == archive.end


cdef public int64_t noripan_pack_level(
    const void *data, int64_t size, int32_t index, void *level, int64_t level_size, double *difficulty,
    noripan_error *error,
) noexcept nogil:
    cdef Archive archive = Archive(<const uint8_t *>data, max(size, 0) - CHECKSUM, VERSION, "a pack")
    cdef Pack pack
    if data == NULL or not stays_inside(&archive):
        return check_given(error, "pack", data) or damaged(&archive, error, "a section runs past its end")
    cdef int32_t status = find_parts(&archive, &pack, error) or check_range(error, "index", index, 0, pack.count - 1)
    if status != NORIPAN_OK:
        return status
    cdef int64_t start = u32_at(pack.ends.at + 4 * <int64_t>(index - 1)) if index else 0
    cdef int64_t end = u32_at(pack.ends.at + 4 * <int64_t>index)
    if not start < end <= pack.levels.left:
        return damaged(&archive, error, "a level's end is out of range")
    if level != NULL:
        status = check_room(error, "level", level_size, end - start)
        if status != NORIPAN_OK:
            return status
        memcpy(level, pack.levels.at + start, end - start)
    if difficulty != NULL:
        memcpy(difficulty, pack.difficulty.at + 8 * <int64_t>index, 8)
    return end - start
