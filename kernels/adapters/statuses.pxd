# The first release had fewer statuses, and its callers compare against those.

from libc.stdint cimport int64_t

from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_NO_ROOM, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND, NORIPAN_PAST_LIMIT,
)


cdef inline int64_t as_released(int64_t result) noexcept nogil:
    if result == NORIPAN_PAST_LIMIT or result == NORIPAN_NO_ROOM:
        return NORIPAN_BAD_ARGUMENT
    return <int64_t>NORIPAN_NO_SOLUTION if result == NORIPAN_NOT_FOUND else result
