# What a caller does to a game: start it, act with events, and step it as a learning agent does.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.rng cimport Rng, stream
from match3.blasts cimport add_blast
from match3.deal cimport shuffle
from match3.design cimport check_colors, check_value
from match3.matches cimport loose_pairs
from match3.pieces cimport Wave, begin_move, put
from match3.placing cimport check_none
from match3.planes cimport Plane, around, cell_at, nowhere, number_at, only, random_cell, set_number
from match3.state cimport (
    CELLS, COLOR, Game, Level, color_at, colored, copy_game, of_color, ordinary, planes, swappable, tiles,
)
from match3.trace cimport Trace, write_use
from match3.turn cimport cascade, conclude, deal_start, exchange, move_planes, offer_moves, play, set_up
from match3.views cimport is_legal
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_ACTION_DEAL, NORIPAN_MATCH3_LAYER_COLOR, NORIPAN_MATCH3_OUTCOME_PLAYING,
    NORIPAN_MATCH3_USE_COLOR, NORIPAN_MATCH3_USE_COLUMN, NORIPAN_MATCH3_USE_FREE_SWAP, NORIPAN_MATCH3_USE_MOVES,
    NORIPAN_MATCH3_USE_ROW, NORIPAN_MATCH3_USE_SHUFFLE, NORIPAN_MATCH3_USE_SPECIAL, NORIPAN_OK, noripan_error,
    noripan_match3_event, noripan_match3_step,
)

cdef struct Action:
    int use  # 0 for a move, or a NORIPAN_MATCH3_USE_
    int origin  # a cell; or the number of moves, or the special
    int target


cdef inline Action action_on(int use, int row, int col, int to_row, int to_col) noexcept nogil:
    return Action(use, cell_at(row, col), cell_at(to_row, to_col))


cdef inline int32_t fix_colors(
    noripan_error *error, const Level *level, int colors, Game *game, const uint8_t *board
) noexcept nogil:
    """The last of a level's `colors` may have no weight and no tile, and then a game cannot have them."""
    cdef Plane unused = nowhere()
    cdef int row, col, color
    for row in range(level.rules.height):
        for col in range(level.rules.width):
            color = board[row * level.rules.width + col]
            if color:
                if check_value(error, NORIPAN_MATCH3_LAYER_COLOR, row, col, color):
                    return NORIPAN_BAD_ARGUMENT
                set_number(planes(game) + COLOR, 3, only(cell_at(row, col)), color)
    for color in range(level.rules.colors + 1, colors + 1):
        unused = unused | of_color(game, color)
    return (
        check_colors(error, level, game, colors)
        or check_none(error, "board", unused, "has a color that the level never deals")
    )


cdef inline void number_tiles(const Level *level, const Game *game, uint32_t *ids, int rows) noexcept nogil:
    """Tile ids are `rows` rows of 16, and then the last id that was given."""
    cdef Plane present = tiles(level, game)
    cdef uint32_t last = 0
    cdef int at, found
    for at in range(16 * rows):
        found = number_at(&present, 1, cell_at(at >> 4, at & 15))
        last += found
        ids[at] = last * found
    ids[16 * rows] = last


cdef inline int32_t start_game(
    noripan_error *error, const Level *level, int colors, uint64_t seed, uint64_t index, const uint8_t *board,
    Game *game,
) noexcept nogil:
    """With no `game` it only checks `board`, which may be null. A refusal changes nothing."""
    cdef Game fresh
    set_up(level, &fresh, seed, index)
    if board != NULL and fix_colors(error, level, colors, &fresh, board):
        return NORIPAN_BAD_ARGUMENT
    if game != NULL:
        deal_start(level, &fresh)
        copy_game(level, game, &fresh)
    return NORIPAN_OK


cdef inline Rng other_refills(uint64_t seed) noexcept nogil:
    return stream(seed, ~seed)


cdef inline Plane booster_cells(const Level *level, const Game *game, int booster, bint down) noexcept nogil:
    """Where a booster may be used. A free swap goes from each of these to the cell below it, or to its right."""
    if booster == NORIPAN_MATCH3_USE_FREE_SWAP:
        return loose_pairs(level, game, swappable(level, game), down)
    if booster == NORIPAN_MATCH3_USE_SHUFFLE:
        return ~nowhere()
    return colored(game) if booster == NORIPAN_MATCH3_USE_COLOR else level.shape[<int>CELLS]


cdef inline int boost(const Level *level, Game *game, Action action, Trace *trace) noexcept nogil:
    """Use a booster or add a special, and return the outcome. Nothing happens that follows only a move."""
    cdef Plane reached = only(action.origin)
    cdef Wave wave
    begin_move(level, &wave)
    if action.use == NORIPAN_MATCH3_USE_SPECIAL:
        put(level, game, action.origin, only(random_cell(&game.rng, ordinary(level, game))), trace)
        return offer_moves(level, game, trace)
    write_use(trace, game, action.origin, action.target, action.use)
    if action.use == NORIPAN_MATCH3_USE_SHUFFLE:
        shuffle(level, game, trace)
    elif action.use == NORIPAN_MATCH3_USE_FREE_SWAP:
        exchange(level, game, action.origin, action.target, &wave, trace)
    else:
        if action.use == NORIPAN_MATCH3_USE_COLOR:
            reached = of_color(game, color_at(game, action.origin))
        elif action.use == NORIPAN_MATCH3_USE_ROW:
            reached = around(action.origin, 0, 15)
        elif action.use == NORIPAN_MATCH3_USE_COLUMN:
            reached = around(action.origin, 15, 0)
        add_blast(level, game, &wave, nowhere(), reached, trace)
    return (
        cascade(level, game, &wave, False, trace) or cascade(level, game, &wave, True, trace)
        or offer_moves(level, game, trace)
    )


cdef inline void act(const Level *level, Game *game, Action action, Trace *trace) noexcept nogil:
    """It must be legal."""
    if action.use == 0:
        play(level, game, action.origin, action.target, trace)
    elif action.use == NORIPAN_MATCH3_USE_MOVES:
        game.move_limit += action.origin
        conclude(level, game, NORIPAN_MATCH3_OUTCOME_PLAYING)
    else:
        conclude(level, game, boost(level, game, action, trace))


cdef inline int32_t act_with_events(
    const Level *level, Game *game, uint32_t *ids, int rows, Action action, noripan_match3_event *events,
    int32_t capacity,
) noexcept nogil:
    """Return the number of events. If that is more than `capacity`, nothing has changed."""
    cdef Game after
    cdef uint32_t[256] ids_after
    cdef Trace trace
    copy_game(level, &after, game)
    memcpy(ids_after, ids, 16 * rows * sizeof(uint32_t))
    trace.level, trace.ids, trace.last_id, trace.ids_only, trace.wave = level, ids_after, ids[16 * rows], False, 0
    trace.events, trace.capacity, trace.count = events, capacity, 0
    act(level, &after, action, &trace)
    if trace.count <= capacity:
        copy_game(level, game, &after)
        memcpy(ids, ids_after, 16 * rows * sizeof(uint32_t))
        ids[16 * rows] = trace.last_id
    return trace.count


cdef inline void act_with_ids(const Level *level, Game *game, uint32_t *ids, int rows, Action action) noexcept nogil:
    cdef Trace trace
    trace.level, trace.ids, trace.last_id, trace.ids_only = level, ids, ids[16 * rows], True
    act(level, game, action, &trace)
    ids[16 * rows] = trace.last_id


cdef inline bint take_action(const Level *level, Game *game, int action) noexcept nogil:
    """One of a learning agent's. False if it is not legal."""
    cdef int cells = level.rules.height * level.rules.width
    if not 0 <= action < move_planes(level) * cells:
        return False
    cdef int way = (action >= cells) + (action >= 2 * cells)
    cdef int row = (action - way * cells) // level.rules.width, col = (action - way * cells) % level.rules.width
    if not is_legal(level, game, row, col, row + (way == 1), col + (way == 0)):
        return False
    play(level, game, cell_at(row, col), cell_at(row + (way == 1), col + (way == 0)), NULL)
    return True


cdef inline void step_game(
    const Level *level, Game *game, int32_t action, uint64_t seed, uint64_t *index, noripan_match3_step *step
) noexcept nogil:
    cdef int64_t score, tiles_cleared
    if action == NORIPAN_MATCH3_ACTION_DEAL:
        set_up(level, game, seed, index[0])
        deal_start(level, game)
        index[0] += 1
        memset(step, 0, sizeof(noripan_match3_step))
    else:
        score, tiles_cleared = game.score, game.tiles_cleared
        step.illegal = not take_action(level, game, action)
        step.score, step.tiles_cleared = game.score - score, game.tiles_cleared - tiles_cleared
    step.moves_left, step.outcome = game.move_limit - game.moves_used, game.outcome
