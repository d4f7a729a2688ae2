# What the library says about itself: its ABI version, its instruction level and the meaning of each status.

from libc.stdint cimport int32_t

from noripan_api cimport (
    NORIPAN_ABI_VERSION, NORIPAN_BAD_ARGUMENT, NORIPAN_BUDGET_SPENT, NORIPAN_CANCELED, NORIPAN_GAME_OVER,
    NORIPAN_MATCH3_ILLEGAL_MOVE, NORIPAN_NO_MEMORY, NORIPAN_NO_ROOM, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND, NORIPAN_OK,
    NORIPAN_PAST_LIMIT,
)


cdef extern from *:
    const char *NORIPAN_LEVEL  # the build names the level that it is compiling


cdef public int32_t noripan_abi_version() noexcept nogil:
    return NORIPAN_ABI_VERSION


cdef public const char *noripan_isa_name() noexcept nogil:
    return NORIPAN_LEVEL


cdef public const char *noripan_status_message(int32_t status) noexcept nogil:
    if status >= NORIPAN_OK:
        return "the call succeeded"
    if status == NORIPAN_BAD_ARGUMENT:
        return "an argument is null, out of range or damaged"
    if status == NORIPAN_NO_MEMORY:
        return "memory could not be allocated"
    if status == NORIPAN_CANCELED:
        return "the call was canceled"
    if status == NORIPAN_BUDGET_SPENT:
        return "the budget ran out"
    if status == NORIPAN_NO_SOLUTION:
        return "there is no solution"
    if status == NORIPAN_NOT_FOUND:
        return "the search found nothing"
    if status == NORIPAN_PAST_LIMIT:
        return "an argument is past a limit"
    if status == NORIPAN_NO_ROOM:
        return "a buffer is too short"
    if status == NORIPAN_GAME_OVER:
        return "the game is over"
    if status == NORIPAN_MATCH3_ILLEGAL_MOVE:
        return "the move is not legal"
    return "the status is unknown to this version of the library"
