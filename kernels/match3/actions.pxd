# What a caller does to a game: start it, swap with events, and step it as a learning agent does.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from common.rng cimport stream
from match3.design cimport check_colors, check_none, check_value
from match3.planes cimport Plane, cell_at, nowhere, number_at, only, set_number
from match3.state cimport COLOR, Game, Level, of_color, planes, refills, tiles
from match3.trace cimport Trace
from match3.turn cimport deal_start, play, set_up
from match3.views cimport is_legal
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_ACTION_DEAL, NORIPAN_MATCH3_LAYER_COLOR, NORIPAN_OK, noripan_error,
    noripan_match3_event, noripan_match3_step, noripan_match3_tiles,
)


cdef inline int32_t fix_colors(
    noripan_error *error, const Level *level, int colors, Game *game, const uint8_t *board
) noexcept nogil:
    """The last of a level's `colors` may have no weight and no tile. A board may not bring those in."""
    cdef Plane unused = nowhere()
    cdef int row, col, color
    for row in range(level.height):
        for col in range(level.width):
            color = board[row * level.width + col]
            if color:
                if check_value(error, NORIPAN_MATCH3_LAYER_COLOR, row, col, color):
                    return NORIPAN_BAD_ARGUMENT
                set_number(planes(game) + COLOR, 3, only(cell_at(row, col)), color)
    for color in range(level.colors + 1, colors + 1):
        unused = unused | of_color(game, color)
    return (
        check_colors(error, level, game, colors)
        or check_none(error, "board", unused, "has a color that the level never deals")
    )


cdef inline void number_tiles(const Game *game, noripan_match3_tiles *ids) noexcept nogil:
    cdef Plane present = tiles(game)
    cdef int row, col
    memset(ids, 0, sizeof(noripan_match3_tiles))
    for row in range(16):
        for col in range(16):
            if number_at(&present, 1, cell_at(row, col)):
                ids.last_id += 1
                ids.ids[row][col] = ids.last_id


cdef inline int32_t start_game(
    noripan_error *error, const Level *level, int colors, uint64_t seed, uint64_t index, const uint8_t *board,
    Game *game, noripan_match3_tiles *ids,
) noexcept nogil:
    """With no `game` it only checks `board`, which may be null, as may `ids`. A refusal changes nothing."""
    cdef Game fresh
    set_up(level, &fresh, seed, index)
    if board != NULL and fix_colors(error, level, colors, &fresh, board):
        return NORIPAN_BAD_ARGUMENT
    if game != NULL:
        deal_start(level, &fresh)
        game[0] = fresh
        if ids != NULL:
            number_tiles(game, ids)
    return NORIPAN_OK


cdef inline void reseed(Game *game, uint64_t seed) noexcept nogil:
    refills(game)[0] = stream(seed, ~seed)


cdef inline int32_t play_with_events(
    const Level *level, Game *game, noripan_match3_tiles *ids, int origin, int target, noripan_match3_event *events,
    int32_t capacity,
) noexcept nogil:
    """Return the number of events. If that is more than `capacity`, nothing has changed."""
    cdef Game after = game[0]
    cdef noripan_match3_tiles ids_after = ids[0]
    cdef Trace trace
    trace.tiles, trace.ids_only, trace.wave = &ids_after, False, 0
    trace.events, trace.capacity, trace.count = events, capacity, 0
    play(level, &after, origin, target, &trace)
    if trace.count <= capacity:
        game[0] = after
        ids[0] = ids_after
    return trace.count


cdef inline void play_with_ids(
    const Level *level, Game *game, noripan_match3_tiles *ids, int origin, int target
) noexcept nogil:
    cdef Trace trace
    trace.tiles, trace.ids_only = ids, True
    play(level, game, origin, target, &trace)


cdef inline bint take_action(const Level *level, Game *game, int action) noexcept nogil:
    """False if it is not legal."""
    cdef int cells = level.height * level.width
    if not 0 <= action < 2 * cells:
        return False
    cdef int down = action >= cells
    cdef int row = (action - down * cells) // level.width, col = (action - down * cells) % level.width
    if not is_legal(level, game, row, col, row + down, col + 1 - down):
        return False
    play(level, game, cell_at(row, col), cell_at(row + down, col + 1 - down), NULL)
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
    step.moves_left, step.outcome = level.move_limit - game.moves_used, game.outcome
