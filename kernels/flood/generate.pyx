# The level generator's options and sentences. levels.pxd makes the levels.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint64_t

from common.checks cimport (
    check_cell, check_given, check_least, check_limit, check_output, check_range, check_size, fail,
)
from common.context cimport spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, stream
from flood.levels cimport Recipe, deal, make_levels
from flood.options cimport DEFAULT_MEMORY, SECOND_TIMES_CELLS, check_budgets, solve_defaults
from noripan_api cimport (
    NORIPAN_BUDGET_SPENT, NORIPAN_FLOOD_MAX_COLORS, NORIPAN_FLOOD_MAX_SIDE, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND,
    NORIPAN_OK, NORIPAN_UNSET, noripan_context, noripan_error, noripan_flood_generate_options,
    noripan_flood_solve_options,
)

cdef enum:
    PROOF_SECONDS = 60


cdef inline noripan_flood_generate_options defaults() noexcept nogil:
    return noripan_flood_generate_options(
        struct_size=sizeof(noripan_flood_generate_options), width=0, height=0, colors=0, par=NORIPAN_UNSET, start_row=0,
        start_col=0, attempts=2000, work_budget=NORIPAN_UNSET, memory_budget=DEFAULT_MEMORY,
    )


cdef public int32_t noripan_flood_generate_defaults(
    noripan_flood_generate_options *options, int32_t size
) noexcept nogil:
    cdef noripan_flood_generate_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t check_par(noripan_error *error, const noripan_flood_generate_options *options) noexcept nogil:
    """Playing all the other colors in turn takes every cell that is one step further from the start."""
    cdef int64_t rows = max(options.start_row, options.height - 1 - options.start_row)
    cdef int64_t cols = max(options.start_col, options.width - 1 - options.start_col)
    cdef int64_t most = min(options.height * options.width - 1, (options.colors - 1) * (rows + cols))
    if options.par <= most:
        return 0 if options.par == NORIPAN_UNSET else check_least(error, "par", options.par, 0)
    return fail(
        error, NORIPAN_NO_SOLUTION, "no {}x{} board of {} {} has par {d}: none needs more than {} moves", options.width,
        options.height, options.colors, <const char *>"color" if options.colors == 1 else <const char *>"colors",
        options.par, most,
    )


cdef int32_t deal_boards(
    const Recipe *recipe, uint64_t seed, uint64_t first, int64_t count, uint8_t *boards
) noexcept nogil:
    cdef int64_t index = 0
    cdef int32_t status = NORIPAN_OK
    cdef Rng rng
    while index < count and status == NORIPAN_OK:
        rng = stream(seed, first + index)
        deal(recipe, &rng, boards + index * recipe.height * recipe.width)
        status = spend(recipe.context, 1)
        index += 1
    return status


cdef int32_t explain(noripan_error *error, int32_t status, const Recipe *recipe, uint64_t item) noexcept nogil:
    if status == NORIPAN_NOT_FOUND:
        fail(
            error, status, "level {} did not reach par {} in {,} attempts; ask for a par nearer to that of a random "
            "board, or allow more attempts", item, recipe.par, recipe.attempts,
        )
    elif status == NORIPAN_BUDGET_SPENT:
        fail(
            error, status, "a budget ran out before the par of level {} was proven; use a smaller board or fewer "
            "colors, or raise the work and memory budgets", item,
        )
    return status


cdef public int32_t noripan_flood_make_levels(
    noripan_context *context, const noripan_flood_generate_options *given, uint64_t seed, uint64_t first, int64_t count,
    uint8_t *boards, int32_t *pars, uint8_t *moves, noripan_error *error,
) noexcept nogil:
    cdef noripan_flood_generate_options options = defaults()
    cdef int32_t status = (
        read_options(error, given, &options, sizeof(options))
        or check_size(error, options.height, options.width, NORIPAN_FLOOD_MAX_SIDE)
        or check_limit(error, "colors", options.colors, 1, NORIPAN_FLOOD_MAX_COLORS)
        or check_cell(error, "start", options.start_row, options.start_col, options.height, options.width)
        or check_range(error, "attempts", options.attempts, 0, INT32_MAX)
    )
    if status != NORIPAN_OK:
        return status
    cdef noripan_flood_solve_options proof = solve_defaults()
    proof.work_budget, proof.memory_budget = options.work_budget, options.memory_budget
    if proof.work_budget == NORIPAN_UNSET:
        proof.work_budget = <int64_t>PROOF_SECONDS * SECOND_TIMES_CELLS // (options.height * options.width)
    status = check_budgets(error, &proof) or check_par(error, &options) or check_output(error, "boards", boards, count)
    if status != NORIPAN_OK or count == 0:
        return status
    cdef Recipe recipe = Recipe(
        context, &proof, options.height, options.width, options.colors, options.start_row, options.start_col,
        options.par, options.attempts,
    )
    if pars == NULL and moves == NULL and options.par == NORIPAN_UNSET:
        return deal_boards(&recipe, seed, first, count, boards)
    cdef uint64_t failed = 0
    status = (
        check_given(error, "pars", pars) or check_given(error, "moves", moves)
        or make_levels(&recipe, seed, first, count, boards, pars, moves, &failed)
    )
    return explain(error, status, &recipe, failed)
