# One game, a move at a time.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.context cimport is_inside, spend
from match3.gravity cimport settle
from match3.matches cimport Matches, find_matches
from match3.planes cimport Plane, any_cell, cell_at, number_at, only, set_number
from match3.state cimport (
    COLOR, MOVES, Game, Level, digits_in, first_plane, is_level, list_goals_left, planes, tiles, write_grid,
)
from match3.trace cimport Trace
from match3.turn cimport deal_start, list_moves, play, set_up, takes_color, write_move
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_ILLEGAL_MOVE, NORIPAN_MATCH3_LAYERS, NORIPAN_MATCH3_MAX_LEGAL_MOVES,
    NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_OK, noripan_context, noripan_match3_event, noripan_match3_game,
    noripan_match3_level, noripan_match3_tiles,
)


cdef bint fix_colors(const Level *level, Game *game, const uint8_t *board) noexcept nogil:
    cdef Matches matches
    cdef Plane cell
    cdef int i
    for i in range(level.height * level.width):
        cell = only(cell_at(i // level.width, i % level.width))
        if board[i]:
            if board[i] > level.colors or not any_cell(cell & takes_color(level, game)):
                return False
            set_number(planes(game) + COLOR, 3, cell, board[i])
    return not find_matches(level, game, &matches)


cdef void number_tiles(const Game *game, noripan_match3_tiles *ids) noexcept nogil:
    cdef Plane present = tiles(game)
    cdef int row, col
    memset(ids, 0, sizeof(noripan_match3_tiles))
    for row in range(16):
        for col in range(16):
            if number_at(&present, 1, cell_at(row, col)):
                ids.last_id += 1
                ids.ids[row][col] = ids.last_id


cdef public int32_t noripan_match3_start(
    const noripan_match3_level *level, noripan_match3_game *game, noripan_match3_tiles *ids, uint64_t seed,
    uint64_t index, const uint8_t *board,
) noexcept nogil:
    cdef Game fresh
    if not is_level(level) or game == NULL:
        return NORIPAN_BAD_ARGUMENT
    set_up(level, &fresh, seed, index)
    if board != NULL and not fix_colors(level, &fresh, board):
        return NORIPAN_BAD_ARGUMENT
    deal_start(level, &fresh)
    game[0] = fresh
    if ids != NULL:
        number_tiles(game, ids)
    return NORIPAN_OK


cdef public int32_t noripan_match3_legal_moves(const noripan_match3_game *game, uint8_t *moves) noexcept nogil:
    cdef int[NORIPAN_MATCH3_MAX_LEGAL_MOVES] numbers
    if game == NULL or moves == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int i, count = list_moves(game, numbers) if game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING else 0
    for i in range(count):
        write_move(numbers[i], moves + 4 * i)
    return count


cdef bint is_legal(const Level *level, const Game *game, int row, int col, int to_row, int to_col) noexcept nogil:
    if game.outcome != NORIPAN_MATCH3_OUTCOME_PLAYING or not 0 <= game.moves_used < level.move_limit:
        return False
    if not is_inside(row, col, level.height, level.width) or not is_inside(to_row, to_col, level.height, level.width):
        return False
    if (row - to_row) * (row - to_row) + (col - to_col) * (col - to_col) != 1:
        return False
    return number_at(planes(game) + MOVES + (row != to_row), 1, cell_at(min(row, to_row), min(col, to_col)))


cdef public int32_t noripan_match3_swap(
    const noripan_match3_level *level, noripan_match3_game *game, noripan_match3_tiles *ids, int32_t row, int32_t col,
    int32_t to_row, int32_t to_col, noripan_match3_event *events, int32_t capacity,
) noexcept nogil:
    if not is_level(level) or game == NULL or capacity < 0 or (events == NULL and capacity > 0):
        return NORIPAN_BAD_ARGUMENT
    if not is_legal(level, game, row, col, to_row, to_col):
        return NORIPAN_MATCH3_ILLEGAL_MOVE
    if ids == NULL:
        play(level, game, cell_at(row, col), cell_at(to_row, to_col), NULL)
        return 0
    cdef Game after = game[0]
    cdef noripan_match3_tiles ids_after = ids[0]
    cdef Trace trace
    trace.tiles, trace.events, trace.capacity, trace.count, trace.wave = &ids_after, events, capacity, 0, 0
    play(level, &after, cell_at(row, col), cell_at(to_row, to_col), &trace)
    if trace.count <= capacity:
        game[0] = after
        ids[0] = ids_after
    return trace.count


cdef public int32_t noripan_match3_replay(
    noripan_context *context, const noripan_match3_level *level, noripan_match3_game *game, const uint8_t *moves,
    int32_t count,
) noexcept nogil:
    cdef int32_t played, status
    if not is_level(level) or game == NULL or count < 0 or (moves == NULL and count > 0):
        return NORIPAN_BAD_ARGUMENT
    for played in range(count):
        if noripan_match3_swap(level, game, NULL, moves[0], moves[1], moves[2], moves[3], NULL, 0) < 0:
            return played
        moves += 4
        status = spend(context, 1)
        if status != NORIPAN_OK:
            return status
    return count


cdef int32_t copy_grid(const Level *level, const Plane *digits, int count, uint8_t *grid) noexcept nogil:
    cdef uint8_t[256] roomy
    write_grid(level, digits, count, roomy)
    memcpy(grid, roomy, level.height * level.width)
    return NORIPAN_OK


cdef public int32_t noripan_match3_read(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t layer, uint8_t *grid
) noexcept nogil:
    if not is_level(level) or game == NULL or grid == NULL or not 0 <= layer < NORIPAN_MATCH3_LAYERS:
        return NORIPAN_BAD_ARGUMENT
    return copy_grid(level, planes(game) + first_plane(layer), digits_in(layer), grid)


cdef public int32_t noripan_match3_goals_left(
    const noripan_match3_level *level, const noripan_match3_game *game, int32_t *left
) noexcept nogil:
    if not is_level(level) or game == NULL or left == NULL:
        return NORIPAN_BAD_ARGUMENT
    list_goals_left(level, game, left)
    return NORIPAN_OK


cdef public int32_t noripan_match3_fillable(const noripan_match3_level *level, uint8_t *grid) noexcept nogil:
    cdef Game empty
    if not is_level(level) or grid == NULL:
        return NORIPAN_BAD_ARGUMENT
    memset(&empty, 0, sizeof(Game))
    settle(level, &empty, NULL)
    cdef Plane filled = tiles(&empty)
    return copy_grid(level, &filled, 1, grid)
