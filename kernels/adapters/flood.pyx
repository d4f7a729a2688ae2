# The Flood-It functions of the first release.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from adapters.statuses cimport as_released
from common.context cimport is_grid, is_inside
from flood.border cimport COLORS, spread, start_region
from flood.levels cimport Recipe, make_levels
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_FLOOD_FAST, NORIPAN_FLOOD_OPTIMAL, noripan_context, noripan_flood_find_solutions,
    noripan_flood_game, noripan_flood_generate_defaults, noripan_flood_generate_options, noripan_flood_make_levels,
    noripan_flood_options, noripan_flood_result, noripan_flood_solve_defaults, noripan_flood_solve_options,
)


cdef public int32_t noripan_flood_start(
    noripan_context *context, noripan_flood_game *game, const uint8_t *board, int32_t *links, int32_t height,
    int32_t width, int32_t row, int32_t col,
) noexcept nogil:
    if game == NULL or board == NULL or links == NULL:
        return NORIPAN_BAD_ARGUMENT
    if not is_grid(height, width) or not is_inside(row, col, height, width):
        return NORIPAN_BAD_ARGUMENT
    game.height, game.width = height, width
    return start_region(context, game, board, links, row, col)


cdef public int32_t noripan_flood_play(
    noripan_context *context, noripan_flood_game *game, const uint8_t *board, int32_t *links, int32_t color
) noexcept nogil:
    if game == NULL or board == NULL or links == NULL or not 0 <= color < COLORS:
        return NORIPAN_BAD_ARGUMENT
    return spread(context, game, board, links, color)


cdef noripan_flood_solve_options solve_options(const noripan_flood_options *given) noexcept nogil:
    """A 0 meant the default. Options that were refused become a beam of 0, which is refused too."""
    cdef noripan_flood_solve_options options
    noripan_flood_solve_defaults(&options, sizeof(options))
    if given != NULL:
        options.fast = given.mode == NORIPAN_FLOOD_FAST
        options.work_budget = given.work or options.work_budget
        options.memory_budget = given.memory or options.memory_budget
        options.beam = given.beam or options.beam
        if given.work < 0 or given.beam < 0 or not (options.fast or given.mode == NORIPAN_FLOOD_OPTIMAL):
            options.beam = 0
    return options


cdef public int32_t noripan_flood_solve(
    noripan_context *context, const uint8_t *boards, int64_t count, int32_t height, int32_t width, int32_t row,
    int32_t col, const noripan_flood_options *given, uint8_t *moves, noripan_flood_result *results,
) noexcept nogil:
    if moves == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef noripan_flood_solve_options options = solve_options(given)
    return as_released(
        noripan_flood_find_solutions(context, &options, boards, count, height, width, row, col, moves, results, NULL)
    )


cdef public int32_t noripan_flood_generate(
    noripan_context *context, int32_t height, int32_t width, int32_t colors, int32_t row, int32_t col, int32_t par,
    int32_t attempts, const noripan_flood_options *given, uint64_t seed, uint64_t first, int64_t count,
    uint8_t *boards, int32_t *pars, uint8_t *moves,
) noexcept nogil:
    """It proved with any of the solver's options, and spent its attempts even on a par that no board has."""
    cdef noripan_flood_generate_options options
    noripan_flood_generate_defaults(&options, sizeof(options))
    options.height, options.width, options.colors, options.attempts = height, width, colors, attempts
    options.start_row, options.start_col = row, col
    if boards == NULL or pars == NULL or moves == NULL or count < 0:
        return NORIPAN_BAD_ARGUMENT
    if noripan_flood_make_levels(NULL, &options, seed, first, 0, NULL, NULL, NULL, NULL) < 0:
        return NORIPAN_BAD_ARGUMENT
    cdef noripan_flood_solve_options proof = solve_options(given)
    cdef Recipe recipe = Recipe(context, &proof, height, width, colors, row, col, par, attempts)
    cdef uint64_t failed = first
    cdef int32_t status = as_released(make_levels(&recipe, seed, first, count, boards, pars, moves, &failed))
    if status < 0:
        pars[failed - first] = status
    return status
