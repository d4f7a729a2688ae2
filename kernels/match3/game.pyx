# One game, a move at a time.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.checks cimport check_aligned, check_cell, check_given, check_least, check_room, fail, refuse
from common.options cimport check_info_size, read_options, write_defaults
from match3.actions cimport play_with_events, play_with_ids, reseed, start_game
from match3.opaque cimport (
    HISTORY, IDS, SPARE_MOVES, Deal, GameState, LevelState, check_game, check_goals_left, check_history_room, check_ids,
    check_layer, check_level, deal_of, game_bytes, game_of, ids_of, kept_by, level_of, mark_game, move_at,
)
from match3.planes cimport cell_at
from match3.state cimport Game, Level, planes
from match3.turn cimport play
from match3.views cimport are_neighbors, copy_goals_left, copy_info, copy_layer, copy_legal_moves, is_legal
from noripan_api cimport (
    NORIPAN_GAME_OVER, NORIPAN_MATCH3_OUTCOME_ENDLESS, NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_OK, noripan_error,
    noripan_match3_event, noripan_match3_game_info, noripan_match3_game_options,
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
        memcpy(deal.board, board, level.height * level.width)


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
    cdef int64_t needed = game_bytes(keeps, SPARE_MOVES)
    if state != NULL:
        status = check_aligned(error, "game", state, 8) or check_room(error, "game", size, needed)
    status = status or start_game(
        error, &whole.core, whole.colors, seed, index, options.board, game_of(state) if state != NULL else NULL,
        ids_of(state) if state != NULL and keeps & IDS else NULL,
    )
    if status == NORIPAN_OK and state != NULL:
        mark_game(<GameState *>state, whole, keeps)
        if keeps & HISTORY:
            note_deal(&whole.core, deal_of(state), seed, index, options.board)
    return status or needed


cdef public int32_t noripan_match3_game_legal_moves(
    const void *level, int64_t level_size, const void *state, int64_t size, uint8_t *moves, noripan_error *error
) noexcept nogil:
    return (
        check_game(error, level, level_size, state, size) or check_given(error, "moves", moves)
        or copy_legal_moves(game_of(state), moves)
    )


cdef public int32_t noripan_match3_game_can_swap(
    const void *level, int64_t level_size, const void *state, int64_t size, int32_t row, int32_t col, int32_t to_row,
    int32_t to_col, noripan_error *error,
) noexcept nogil:
    return (
        check_game(error, level, level_size, state, size)
        or <int32_t>is_legal(level_of(level), game_of(state), row, col, to_row, to_col)
    )


cdef int32_t check_attempt(
    noripan_error *error, const Level *level, const Game *game, int32_t row, int32_t col, int32_t to_row, int32_t to_col
) noexcept nogil:
    """Refuse a swap that no player could have tried."""
    cdef (const char *)[4] endings = ["won", "out of moves", "no moves", "endless"]
    cdef int32_t status = (
        check_cell(error, "a", row, col, level.height, level.width)
        or check_cell(error, "b", to_row, to_col, level.height, level.width)
    )
    if status != NORIPAN_OK:
        return status
    if not are_neighbors(row, col, to_row, to_col):
        return refuse(error, "({}, {}) and ({}, {}) are not neighbors", row, col, to_row, to_col)
    if NORIPAN_MATCH3_OUTCOME_PLAYING < game.outcome <= NORIPAN_MATCH3_OUTCOME_ENDLESS:
        return fail(error, NORIPAN_GAME_OVER, "the game is over: {}", endings[game.outcome - 1])
    return NORIPAN_OK


cdef public int32_t noripan_match3_game_swap(
    const void *whole_level, int64_t level_size, void *state, int64_t size, int32_t row, int32_t col, int32_t to_row,
    int32_t to_col, noripan_match3_event *events, int32_t capacity, noripan_error *error,
) noexcept nogil:
    cdef int32_t count = 1, status = check_game(error, whole_level, level_size, state, size)
    if events != NULL:
        status = status or check_ids(error, state) or check_least(error, "capacity", capacity, 0)
    if status != NORIPAN_OK:
        return status
    cdef const Level *level = level_of(whole_level)
    cdef Game *game = game_of(state)
    if not is_legal(level, game, row, col, to_row, to_col):
        return check_attempt(error, level, game, row, col, to_row, to_col)
    if kept_by(state) & HISTORY:
        status = check_history_room(error, state, size, 1)
        if status != NORIPAN_OK:
            return status
    cdef int origin = cell_at(row, col), target = cell_at(to_row, to_col)
    if events != NULL:
        count = play_with_events(level, game, ids_of(state), origin, target, events, capacity)
        if count > capacity:
            return count
    elif kept_by(state) & IDS:
        play_with_ids(level, game, ids_of(state), origin, target)
    else:
        play(level, game, origin, target, NULL)
    cdef uint8_t *move
    if kept_by(state) & HISTORY:
        move = move_at(state, game.moves_used - 1)
        move[0], move[1], move[2], move[3] = row, col, to_row, to_col
    return count


cdef public int32_t noripan_match3_game_reseed(
    const void *level, int64_t level_size, void *state, int64_t size, uint64_t seed, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_game(error, level, level_size, state, size)
    if status == NORIPAN_OK:
        reseed(game_of(state), seed)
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
        copy_layer(level_of(level), planes(game_of(state)), layer, grid)
    return status


cdef public int32_t noripan_match3_game_tile_ids(
    const void *level, int64_t level_size, const void *state, int64_t size, uint32_t *ids, noripan_error *error
) noexcept nogil:
    cdef int32_t row, width, status = (
        check_game(error, level, level_size, state, size) or check_ids(error, state) or check_given(error, "ids", ids)
    )
    if status == NORIPAN_OK:
        width = level_of(level).width
        for row in range(level_of(level).height):
            memcpy(ids + row * width, ids_of(state).ids[row], width * sizeof(uint32_t))
    return status


cdef public int32_t noripan_match3_game_goals_left(
    const void *level, int64_t level_size, const void *state, int64_t size, int32_t *goals_left, int32_t goal_count,
    noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_game(error, level, level_size, state, size) or check_goals_left(error, goals_left, goal_count, 1)
    )
    if status == NORIPAN_OK:
        copy_goals_left(level_of(level), game_of(state), goals_left, goal_count)
    return status
