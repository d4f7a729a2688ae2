# The defaults and the checks that the kernels of Flood-It share.

from libc.stdint cimport INT32_MAX, INT64_MAX, int32_t, int64_t, uint8_t
from libc.string cimport memset

from common.checks cimport check_least, check_range, fail, say_more
from common.options cimport read_options
from noripan_api cimport (
    NORIPAN_FLOOD_MAX_COLORS, NORIPAN_OK, NORIPAN_PAST_LIMIT, NORIPAN_UNSET, noripan_error, noripan_flood_solve_options,
)

cdef enum:
    DEFAULT_MEMORY = 2000000000
    # A position costs about as much as its board has cells. This, over the cells, is roughly a second's positions.
    SECOND_TIMES_CELLS = 1000000000
    FAST_BEAM = 64  # ends about one move over the optimum in twelve 19x19 boards
    FIRST_BEAM = 32


cdef inline noripan_flood_solve_options solve_defaults() noexcept nogil:
    return noripan_flood_solve_options(
        struct_size=sizeof(noripan_flood_solve_options), fast=False, work_budget=NORIPAN_UNSET,
        memory_budget=DEFAULT_MEMORY, beam=NORIPAN_UNSET, brief=False,
    )


cdef inline int32_t check_move_limit(noripan_error *error, int64_t move_limit) noexcept nogil:
    return 0 if move_limit == NORIPAN_UNSET else check_least(error, "move_limit", move_limit, 0)


cdef inline int32_t check_budgets(noripan_error *error, const noripan_flood_solve_options *options) noexcept nogil:
    return (
        check_least(error, "memory_budget", options.memory_budget, 1)
        or check_least(error, "work_budget", options.work_budget, 1)
    )


cdef inline int32_t read_solve_options(
    noripan_error *error, const noripan_flood_solve_options *given, noripan_flood_solve_options *options, int64_t cells
) noexcept nogil:
    """It leaves no option unset."""
    options[0] = solve_defaults()
    cdef int32_t status = read_options(error, given, options, sizeof(options[0]))
    if options.work_budget == NORIPAN_UNSET:
        options.work_budget = <int64_t>SECOND_TIMES_CELLS // cells + 1 if options.brief else INT64_MAX
    if options.beam == NORIPAN_UNSET:
        options.beam = FAST_BEAM if options.fast else FIRST_BEAM
    return status or check_budgets(error, options) or check_range(error, "beam", options.beam, 1, INT32_MAX)


cdef inline int32_t check_colors(
    noripan_error *error, const uint8_t *board, int64_t cells, int64_t index
) noexcept nogil:
    """A negative `index` means that the board is not one of a batch."""
    cdef uint8_t[256] present
    cdef uint8_t least = 255, most = 0
    cdef int64_t i, colors = 0
    for i in range(cells):
        least, most = min(least, board[i]), max(most, board[i])
    if most - least < NORIPAN_FLOOD_MAX_COLORS:
        return NORIPAN_OK
    memset(present, 0, sizeof(present))
    for i in range(cells):
        present[board[i]] = 1
    for i in range(256):
        colors += present[i]
    if colors <= NORIPAN_FLOOD_MAX_COLORS:
        return NORIPAN_OK
    fail(error, NORIPAN_PAST_LIMIT, "board")
    if index >= 0:
        say_more(error, " {}", index)
    say_more(error, " has {} colors, past the solver's limit of {}", colors, <int>NORIPAN_FLOOD_MAX_COLORS)
    return NORIPAN_PAST_LIMIT
