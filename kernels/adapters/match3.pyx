# The match-3 functions of the first release. Their structs are the cores of today's opaque level and game.
#
# Long calls work on a copy in opaque form. A move is too brief to pay for that copy, and so calls the engine directly.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t

from adapters.statuses cimport as_released
from common.context cimport spend
from match3.actions cimport play_with_events, reseed, start_game, step_game
from match3.design cimport build_level
from match3.opaque cimport LEVEL_MARK, GameState, LevelState, game_of, mark_game
from match3.planes cimport Plane, cell_at
from match3.state cimport CELLS, Level, is_level, list_goals_left, planes, shape, write_grid
from match3.turn cimport play
from match3.views cimport MOST_CELLS, copy_layer, copy_legal_moves, is_legal, observe
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_DESIGN_VERSION, NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_ILLEGAL_MOVE,
    NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_MAX_COLORS, NORIPAN_MATCH3_OBSERVED_GRIDS, NORIPAN_NO_SOLUTION, NORIPAN_OK,
    noripan_context, noripan_match3_bot, noripan_match3_design, noripan_match3_event, noripan_match3_find_match_types,
    noripan_match3_find_matches, noripan_match3_find_run_lengths, noripan_match3_game, noripan_match3_game_hint,
    noripan_match3_game_info, noripan_match3_game_replay, noripan_match3_hint_defaults, noripan_match3_hint_options,
    noripan_match3_level, noripan_match3_level_shape, noripan_match3_result, noripan_match3_simulate_defaults,
    noripan_match3_simulate_games, noripan_match3_simulate_moves, noripan_match3_simulate_options, noripan_match3_step,
    noripan_match3_tiles,
)


cdef bint wrap_level(const noripan_match3_level *level, LevelState *whole) noexcept nogil:
    """It gets no design, which only saving and describing need."""
    if level != NULL:
        whole.mark, whole.colors, whole.fingerprint, whole.core = LEVEL_MARK, level.colors, 0, level[0]
    return level != NULL


cdef bint wrap_game(const noripan_match3_game *game, const LevelState *whole, GameState *state) noexcept nogil:
    if game != NULL:
        mark_game(state, whole, 0)
        state.core = game[0]
    return game != NULL


cdef public int32_t noripan_match3_scan(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    uint8_t *matched,
) noexcept nogil:
    return as_released(noripan_match3_find_matches(context, boards, cell_size, count, height, width, matched, NULL))


cdef public int32_t noripan_match3_run_lengths(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    int32_t *across, int32_t *down,
) noexcept nogil:
    return as_released(
        noripan_match3_find_run_lengths(context, boards, cell_size, count, height, width, across, down, NULL)
    )


cdef public int32_t noripan_match3_match_types(
    noripan_context *context, const void *boards, int32_t cell_size, int64_t count, int32_t height, int32_t width,
    uint8_t *types,
) noexcept nogil:
    return as_released(noripan_match3_find_match_types(context, boards, cell_size, count, height, width, types, NULL))


cdef public int32_t noripan_match3_prepare(
    const noripan_match3_design *design, noripan_match3_level *level
) noexcept nogil:
    """It took any design that can be played, even one with a goal for jelly that is not there."""
    cdef Level made
    if design == NULL or level == NULL or design.version != NORIPAN_MATCH3_DESIGN_VERSION:
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t status = build_level(NULL, design, NORIPAN_MATCH3_MAX_COLORS, &made)
    if status == NORIPAN_OK:
        level[0] = made
    return as_released(status)


cdef public int32_t noripan_match3_start(
    const noripan_match3_level *level, noripan_match3_game *game, noripan_match3_tiles *ids, uint64_t seed,
    uint64_t index, const uint8_t *board,
) noexcept nogil:
    if not is_level(level) or game == NULL:
        return NORIPAN_BAD_ARGUMENT
    return start_game(NULL, level, level.colors, seed, index, board, game, ids)


cdef public int32_t noripan_match3_legal_moves(const noripan_match3_game *game, uint8_t *moves) noexcept nogil:
    if game == NULL or moves == NULL:
        return NORIPAN_BAD_ARGUMENT
    return copy_legal_moves(game, moves)


cdef public int32_t noripan_match3_swap(
    const noripan_match3_level *level, noripan_match3_game *game, noripan_match3_tiles *ids, int32_t row, int32_t col,
    int32_t to_row, int32_t to_col, noripan_match3_event *events, int32_t capacity,
) noexcept nogil:
    if not is_level(level) or game == NULL or capacity < 0 or (events == NULL and capacity > 0):
        return NORIPAN_BAD_ARGUMENT
    if not is_legal(level, game, row, col, to_row, to_col):
        return NORIPAN_MATCH3_ILLEGAL_MOVE
    if ids != NULL:
        return play_with_events(level, game, ids, cell_at(row, col), cell_at(to_row, to_col), events, capacity)
    play(level, game, cell_at(row, col), cell_at(to_row, to_col), NULL)
    return 0


cdef public int32_t noripan_match3_replay(
    noripan_context *context, const noripan_match3_level *level, noripan_match3_game *game, const uint8_t *moves,
    int32_t count,
) noexcept nogil:
    cdef LevelState whole
    cdef GameState state
    if not wrap_level(level, &whole) or not wrap_game(game, &whole, &state):
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t played = noripan_match3_game_replay(
        context, &whole, sizeof(whole), &state, sizeof(state), moves, count, NULL
    )
    game[0] = state.core
    return played


cdef public int32_t noripan_match3_read(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t layer, uint8_t *grid
) noexcept nogil:
    if not is_level(level) or game == NULL or grid == NULL or not 0 <= layer < NORIPAN_MATCH3_LAYERS:
        return NORIPAN_BAD_ARGUMENT
    copy_layer(level, planes(game), layer, grid)
    return NORIPAN_OK


cdef public int32_t noripan_match3_goals_left(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t *left
) noexcept nogil:
    if not is_level(level) or game == NULL or left == NULL:
        return NORIPAN_BAD_ARGUMENT
    list_goals_left(level, game, left)
    return NORIPAN_OK


cdef public int32_t noripan_match3_reseed(noripan_match3_game *game, uint64_t seed) noexcept nogil:
    if game == NULL:
        return NORIPAN_BAD_ARGUMENT
    reseed(game, seed)
    return NORIPAN_OK


cdef public int32_t noripan_match3_step_games(
    noripan_context *context, const noripan_match3_level *level, noripan_match3_game *games, int64_t count,
    const int32_t *actions, const uint64_t *seeds, uint64_t *indexes, noripan_match3_step *steps,
) noexcept nogil:
    if not is_level(level) or games == NULL or count < 0 or actions == NULL or steps == NULL:
        return NORIPAN_BAD_ARGUMENT
    if seeds == NULL or indexes == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int64_t i = 0
    cdef int32_t status = NORIPAN_OK
    while i < count and status == NORIPAN_OK:
        step_game(level, games + i, actions[i], seeds[i], indexes + i, steps + i)
        status = spend(context, 1)
        i += 1
    return status


cdef public int32_t noripan_match3_observe(
    const noripan_match3_level *level, const noripan_match3_game *games, int64_t count, uint8_t *grids, int8_t *legal,
    int32_t *goals_left,
) noexcept nogil:
    if not is_level(level) or games == NULL or count < 0 or grids == NULL or legal == NULL or goals_left == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef uint8_t[MOST_CELLS] no_hole
    cdef int64_t i, cells = level.height * level.width
    cdef Plane board = shape(level, CELLS)
    write_grid(level, &board, 1, no_hole)
    for i in range(count):
        observe(level, games + i, no_hole, grids, NORIPAN_MATCH3_OBSERVED_GRIDS, legal + 2 * i * cells)
        list_goals_left(level, games + i, goals_left + i * NORIPAN_MATCH3_GOALS)
        grids += NORIPAN_MATCH3_OBSERVED_GRIDS * cells
    return NORIPAN_OK


cdef public int32_t noripan_match3_fillable(const noripan_match3_level *level, uint8_t *grid) noexcept nogil:
    cdef LevelState whole
    if not wrap_level(level, &whole) or grid == NULL:
        return NORIPAN_BAD_ARGUMENT
    return noripan_match3_level_shape(&whole, sizeof(whole), NULL, grid, NULL)


cdef public int32_t noripan_match3_hint(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t bot, uint8_t *move
) noexcept nogil:
    cdef LevelState whole
    cdef GameState state
    cdef noripan_match3_hint_options options
    if not wrap_level(level, &whole) or not wrap_game(game, &whole, &state):
        return NORIPAN_BAD_ARGUMENT
    noripan_match3_hint_defaults(&options, sizeof(options))
    options.bot = bot
    cdef int32_t found = noripan_match3_game_hint(
        NULL, &options, &whole, sizeof(whole), &state, sizeof(state), move, NULL
    )
    return <int32_t>NORIPAN_NO_SOLUTION if found == 0 else min(found, 0)


cdef int32_t ask_released_policy(
    void *user, const void *state, int64_t size, const uint8_t *board, int32_t height, int32_t width,
    const uint8_t *moves, int32_t count, uint64_t random,
) noexcept nogil:
    cdef const noripan_match3_bot *bot = <const noripan_match3_bot *>user
    return bot.policy(bot.user, game_of(state), board, height, width, moves, count, random)


cdef bint wrap_bot(const noripan_match3_bot *bot, noripan_match3_simulate_options *options) noexcept nogil:
    if bot == NULL:
        return False
    noripan_match3_simulate_defaults(options, sizeof(options[0]))
    options.bot = bot.kind
    if bot.policy != NULL:
        options.policy, options.user = ask_released_policy, <void *>bot
    return True


cdef public int32_t noripan_match3_simulate(
    noripan_context *context, const noripan_match3_level *level, const noripan_match3_bot *bot, uint64_t seed,
    uint64_t first, int64_t count, noripan_match3_result *results, int64_t *heat,
) noexcept nogil:
    cdef LevelState whole
    cdef noripan_match3_simulate_options options
    cdef noripan_match3_game_info info
    cdef int64_t item
    if not wrap_level(level, &whole) or not wrap_bot(bot, &options) or results == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int32_t status = noripan_match3_simulate_games(
        NULL, &options, &whole, sizeof(whole), seed, first, min(count, 0), NULL, sizeof(info), NULL, 0, NULL, NULL
    )
    for item in range(count):
        status = status or noripan_match3_simulate_games(
            context, &options, &whole, sizeof(whole), seed, first + item, 1, &info, sizeof(info),
            results[item].goals_left, NORIPAN_MATCH3_GOALS, heat, NULL,
        )
        if status != NORIPAN_OK:
            break
        results[item].score, results[item].tiles_cleared = info.score, info.tiles_cleared
        results[item].moves_used, results[item].shuffles = info.moves_used, info.shuffles
        results[item].outcome = info.outcome
    return status


cdef public int32_t noripan_match3_moves_played(
    noripan_context *context, const noripan_match3_level *level, const noripan_match3_bot *bot, uint64_t seed,
    uint64_t index, uint8_t *moves,
) noexcept nogil:
    cdef LevelState whole
    cdef noripan_match3_simulate_options options
    if not wrap_level(level, &whole) or not wrap_bot(bot, &options):
        return NORIPAN_BAD_ARGUMENT
    return noripan_match3_simulate_moves(
        context, &options, &whole, sizeof(whole), seed, index, moves, level.move_limit, NULL
    )
