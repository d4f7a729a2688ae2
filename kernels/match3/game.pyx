# One game, a move at a time.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.checks cimport (
    check_aligned, check_cell, check_given, check_least, check_limit, check_range, check_room, fail, refuse,
)
from common.options cimport check_info_size, read_options, write_defaults
from match3.actions cimport (
    Action, act, act_with_events, act_with_ids, action_on, booster_cells, number_tiles, other_refills, start_game,
)
from match3.goals cimport list_goals_left
from match3.opaque cimport (
    HISTORY, IDS, SPARE_MOVES, Deal, GameState, LevelState, action_at, check_game, check_goals_left, check_history_room,
    check_ids, check_layer, check_level, deal_of, game_bytes, game_of, ids_of, kept_by, level_of, mark_game,
)
from match3.planes cimport Plane, any_cell, cell_at, col_of, number_at, row_of
from match3.state cimport HAS_SPECIALS, MOVES, PIECES, TAPS, Game, Level, has, ordinary, planes
from match3.turn cimport move_planes
from match3.views cimport are_neighbors, copy_info, copy_layer, copy_legal_moves, copy_pieces, is_legal
from noripan_api cimport (
    NORIPAN_GAME_OVER, NORIPAN_MATCH3_MAX_MOVE_LIMIT, NORIPAN_MATCH3_OUTCOME_EXPLODED,
    NORIPAN_MATCH3_OUTCOME_OUT_OF_MOVES, NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_MATCH3_PIECE_INGREDIENT,
    NORIPAN_MATCH3_SPECIAL_COLOR, NORIPAN_MATCH3_SPECIAL_ROW, NORIPAN_MATCH3_USE_FREE_SWAP,
    NORIPAN_MATCH3_USE_HAMMER, NORIPAN_MATCH3_USE_MOVES, NORIPAN_MATCH3_USE_SHUFFLE, NORIPAN_MATCH3_USE_SPECIAL,
    NORIPAN_OK, noripan_error, noripan_match3_event, noripan_match3_game_info, noripan_match3_game_options,
)


cdef inline noripan_match3_game_options defaults() noexcept nogil:
    return noripan_match3_game_options(
        struct_size=sizeof(noripan_match3_game_options), events=True, history=True, board=NULL
    )


cdef public int32_t noripan_match3_game_defaults(noripan_match3_game_options *options, int32_t size) noexcept nogil:
    cdef noripan_match3_game_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef void note_deal(const Level *level, Deal *deal, uint64_t seed, uint64_t index, const uint8_t *board) noexcept nogil:
    memset(deal, 0, sizeof(Deal))
    deal.seed, deal.index, deal.has_board = seed, index, board != NULL
    if board != NULL:
        memcpy(deal.board, board, level.rules.height * level.rules.width)


cdef public int64_t noripan_match3_game_start(
    const noripan_match3_game_options *given, const void *level, int64_t level_size, uint64_t seed, uint64_t index,
    void *state, int64_t size, noripan_error *error,
) noexcept nogil:
    cdef noripan_match3_game_options options = defaults()
    cdef int64_t status = read_options(error, given, &options, sizeof(options)) or check_level(error, level, level_size)
    if status != NORIPAN_OK:
        return status
    cdef const LevelState *whole = <const LevelState *>level
    cdef uint32_t keeps = (IDS if options.events else 0) | (HISTORY if options.history else 0)
    cdef int64_t needed = game_bytes(level, keeps, SPARE_MOVES)
    if state != NULL:
        status = check_aligned(error, "game", state, 8) or check_room(error, "game", size, needed)
    status = status or start_game(
        error, &whole.core, whole.colors, seed, index, options.board, game_of(state) if state != NULL else NULL
    )
    if status == NORIPAN_OK and state != NULL:
        mark_game(<GameState *>state, whole, keeps)
        if keeps & IDS:
            number_tiles(&whole.core, game_of(state), ids_of(level, state), whole.core.rules.height)
        if keeps & HISTORY:
            note_deal(&whole.core, deal_of(level, state), seed, index, options.board)
    return status or needed


cdef public int32_t noripan_match3_game_legal_moves(
    const void *level, int64_t level_size, const void *state, int64_t size, uint8_t *moves, noripan_error *error
) noexcept nogil:
    return (
        check_game(error, level, level_size, state, size) or check_given(error, "moves", moves)
        or copy_legal_moves(planes(game_of(state)) + MOVES, move_planes(level_of(level)), game_of(state).outcome, moves)
    )


cdef public int32_t noripan_match3_game_can_swap(
    const void *level, int64_t level_size, const void *state, int64_t size, int32_t row, int32_t col, int32_t to_row,
    int32_t to_col, noripan_error *error,
) noexcept nogil:
    return (
        check_game(error, level, level_size, state, size)
        or <int32_t>is_legal(level_of(level), game_of(state), row, col, to_row, to_col)
    )


cdef int32_t check_playing(noripan_error *error, const Game *game) noexcept nogil:
    cdef const char **endings = ["won", "out of moves", "no moves", "endless", "exploded"]
    if NORIPAN_MATCH3_OUTCOME_PLAYING < game.outcome <= NORIPAN_MATCH3_OUTCOME_EXPLODED:
        return fail(error, NORIPAN_GAME_OVER, "the game is over: {}", endings[game.outcome - 1])
    return NORIPAN_OK


cdef int32_t check_pair(
    noripan_error *error, const Level *level, int32_t row, int32_t col, int32_t to_row, int32_t to_col, bint may_tap
) noexcept nogil:
    """Refuse a swap that no player could have tried."""
    cdef int32_t status = (
        check_cell(error, "a", row, col, level.rules.height, level.rules.width)
        or check_cell(error, "b", to_row, to_col, level.rules.height, level.rules.width)
    )
    if status or are_neighbors(row, col, to_row, to_col) or may_tap and row == to_row and col == to_col:
        return status
    return refuse(error, "({}, {}) and ({}, {}) are not neighbors", row, col, to_row, to_col)


cdef inline int32_t check_call(
    noripan_error *error, const void *level, int64_t level_size, const void *state, int64_t size,
    const noripan_match3_event *events, int32_t capacity,
) noexcept nogil:
    cdef int32_t status = check_game(error, level, level_size, state, size)
    if events != NULL:
        return status or check_ids(error, state) or check_least(error, "capacity", capacity, 0)
    return status


cdef inline void write_action(Action action, uint8_t *out) noexcept nogil:
    if action.use >= NORIPAN_MATCH3_USE_MOVES:
        out[0], out[1], out[2], out[3] = 16 * action.use, action.origin, action.origin >> 8, action.origin >> 16
    else:
        out[0], out[1] = 16 * action.use + row_of(action.origin), col_of(action.origin)
        out[2], out[3] = row_of(action.target), col_of(action.target)


cdef int32_t perform(
    noripan_error *error, const void *whole, void *state, int64_t size, Action action, noripan_match3_event *events,
    int32_t capacity,
) noexcept nogil:
    """A legal action, with the result of a swap."""
    cdef const Level *level = level_of(whole)
    cdef Game *game = game_of(state)
    cdef int32_t count = check_history_room(error, whole, state, size, 1) if kept_by(state) & HISTORY else 0
    if count != NORIPAN_OK:
        return count
    count = 1
    if events != NULL:
        count = act_with_events(level, game, ids_of(whole, state), level.rules.height, action, events, capacity)
        if count > capacity:
            return count
    elif kept_by(state) & IDS:
        act_with_ids(level, game, ids_of(whole, state), level.rules.height, action)
    else:
        act(level, game, action, NULL)
    if kept_by(state) & HISTORY:
        write_action(action, action_at(whole, state, game.actions - 1))
    return count


cdef public int32_t noripan_match3_game_swap(
    const void *whole, int64_t level_size, void *state, int64_t size, int32_t row, int32_t col, int32_t to_row,
    int32_t to_col, noripan_match3_event *events, int32_t capacity, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = check_call(error, whole, level_size, state, size, events, capacity)
    if status != NORIPAN_OK:
        return status
    cdef const Level *level = level_of(whole)
    if is_legal(level, game_of(state), row, col, to_row, to_col):
        return perform(error, whole, state, size, action_on(0, row, col, to_row, to_col), events, capacity)
    return check_pair(error, level, row, col, to_row, to_col, has(level, TAPS)) or check_playing(error, game_of(state))


cdef public int32_t noripan_match3_game_tap(
    const void *level, int64_t level_size, void *state, int64_t size, int32_t row, int32_t col,
    noripan_match3_event *events, int32_t capacity, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = check_level(error, level, level_size)
    if status == NORIPAN_OK and not has(level_of(level), TAPS):
        return refuse(error, "this level has no tapping: that needs its setting tap")
    return (
        status or check_cell(error, "cell", row, col, level_of(level).rules.height, level_of(level).rules.width)
        or noripan_match3_game_swap(level, level_size, state, size, row, col, row, col, events, capacity, error)
    )


cdef public int32_t noripan_match3_game_use(
    const void *whole, int64_t level_size, void *state, int64_t size, int32_t booster, int32_t row, int32_t col,
    int32_t to_row, int32_t to_col, noripan_match3_event *events, int32_t capacity, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_call(error, whole, level_size, state, size, events, capacity)
        or check_range(error, "booster", booster, NORIPAN_MATCH3_USE_HAMMER, NORIPAN_MATCH3_USE_SHUFFLE)
    )
    if status != NORIPAN_OK:
        return status
    cdef const Level *level = level_of(whole)
    cdef const Game *game = game_of(state)
    cdef Plane fit = booster_cells(level, game, booster, row != to_row)
    if booster == NORIPAN_MATCH3_USE_FREE_SWAP:
        status = check_pair(error, level, row, col, to_row, to_col, False)
    elif booster == NORIPAN_MATCH3_USE_SHUFFLE:
        row = col = to_row = to_col = 0
    else:
        status, to_row, to_col = check_cell(error, "cell", row, col, level.rules.height, level.rules.width), row, col
    status = status or check_playing(error, game)
    if status != NORIPAN_OK or not number_at(&fit, 1, cell_at(min(row, to_row), min(col, to_col))):
        return status
    return perform(error, whole, state, size, action_on(booster, row, col, to_row, to_col), events, capacity)


cdef public int32_t noripan_match3_game_add_special(
    const void *level, int64_t level_size, void *state, int64_t size, int32_t special, noripan_match3_event *events,
    int32_t capacity, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_call(error, level, level_size, state, size, events, capacity)
        or check_range(error, "special", special, NORIPAN_MATCH3_SPECIAL_ROW, NORIPAN_MATCH3_SPECIAL_COLOR)
        or check_playing(error, game_of(state))
    )
    if status != NORIPAN_OK:
        return status
    if game_of(state).moves_used:
        return refuse(error, "a special is added before the first move, and that has been played")
    if not has(level_of(level), HAS_SPECIALS):
        return refuse(error, "this level has no specials: adding one needs its setting specials")
    if not any_cell(ordinary(level_of(level), game_of(state))):
        return 0
    return perform(error, level, state, size, Action(NORIPAN_MATCH3_USE_SPECIAL, special, 0), events, capacity)


cdef public int32_t noripan_match3_game_add_moves(
    const void *level, int64_t level_size, void *state, int64_t size, int32_t count, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_game(error, level, level_size, state, size)
    if status == NORIPAN_OK and game_of(state).outcome != NORIPAN_MATCH3_OUTCOME_OUT_OF_MOVES:
        status = check_playing(error, game_of(state))
    return (
        status or check_limit(error, "count", count, 1, NORIPAN_MATCH3_MAX_MOVE_LIMIT - game_of(state).move_limit)
        or perform(error, level, state, size, Action(NORIPAN_MATCH3_USE_MOVES, count, 0), NULL, 0)
    )


cdef public int32_t noripan_match3_game_reseed(
    const void *level, int64_t level_size, void *state, int64_t size, uint64_t seed, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_game(error, level, level_size, state, size)
    if status == NORIPAN_OK:
        game_of(state).rng = other_refills(seed)
        (<GameState *>state).keeps &= IDS
    return status


cdef public int32_t noripan_match3_game_describe(
    const void *level, int64_t level_size, const void *state, int64_t size, noripan_match3_game_info *info,
    int32_t info_size, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_game(error, level, level_size, state, size) or check_given(error, "info", info)
        or check_info_size(error, "info", info_size, sizeof(noripan_match3_game_info))
    )
    if status == NORIPAN_OK:
        copy_info(level_of(level), game_of(state), info, info_size)
    return status


cdef public int32_t noripan_match3_game_read(
    const void *level, int64_t level_size, const void *state, int64_t size, int32_t layer, uint8_t *grid,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = check_game(error, level, level_size, state, size) or check_layer(error, layer, grid)
    if status == NORIPAN_OK:
        copy_layer(level_of(level), game_of(state), layer, grid)
    return status


cdef public int32_t noripan_match3_game_read_pieces(
    const void *level, int64_t level_size, const void *state, int64_t size, int32_t piece, uint8_t *grid,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = check_game(error, level, level_size, state, size) or check_given(error, "grid", grid)
    if piece:
        status = status or check_range(error, "piece", piece, NORIPAN_MATCH3_PIECE_INGREDIENT, PIECES - 1)
    if status == NORIPAN_OK:
        copy_pieces(level_of(level), game_of(state), piece, grid)
    return status


cdef public int32_t noripan_match3_game_tile_ids(
    const void *level, int64_t level_size, const void *state, int64_t size, uint32_t *ids, noripan_error *error
) noexcept nogil:
    cdef int32_t row, width, status = (
        check_game(error, level, level_size, state, size) or check_ids(error, state) or check_given(error, "ids", ids)
    )
    if status == NORIPAN_OK:
        width = level_of(level).rules.width
        for row in range(level_of(level).rules.height):
            memcpy(ids + row * width, ids_of(level, state) + 16 * row, width * sizeof(uint32_t))
    return status


cdef public int32_t noripan_match3_game_goals_left(
    const void *level, int64_t level_size, const void *state, int64_t size, int32_t *goals_left, int32_t goal_count,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_game(error, level, level_size, state, size) or check_goals_left(error, goals_left, goal_count, 1)
    )
    if status == NORIPAN_OK:
        list_goals_left(level_of(level), game_of(state), goals_left, goal_count)
    return status
