# Many games in step: an action for each, and then what each looks like.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.context cimport spend
from common.rng cimport stream
from match3.planes cimport Plane, any_cell, nowhere
from match3.state cimport (
    CELLS, MOVES, Game, Level, digits_in, first_plane, is_level, list_goals_left, planes, refills, shape, write_grid,
)
from match3.turn cimport deal_start, set_up
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_ACTION_DEAL, NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_LAYERS,
    NORIPAN_MATCH3_OBSERVED_GRIDS, NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_OK, noripan_context, noripan_match3_game,
    noripan_match3_level, noripan_match3_step, noripan_match3_swap,
)

cdef enum:
    MOST_CELLS = 256
    ROW_SPILL = 16  # what write_grid may write past a grid


cdef inline bint take_action(const Level *level, Game *game, int action) noexcept nogil:
    """False if it is not legal."""
    cdef int cells = level.height * level.width
    if not 0 <= action < 2 * cells:
        return False
    cdef int down = action >= cells
    cdef int row = (action - down * cells) // level.width, col = (action - down * cells) % level.width
    return noripan_match3_swap(level, game, NULL, row, col, row + down, col + 1 - down, NULL, 0) >= 0


cdef public int32_t noripan_match3_step_games(
    noripan_context *context, const noripan_match3_level *level, noripan_match3_game *games, int64_t count,
    const int32_t *actions, const uint64_t *seeds, uint64_t *indexes, noripan_match3_step *steps,
) noexcept nogil:
    if not is_level(level) or games == NULL or count < 0 or actions == NULL or steps == NULL:
        return NORIPAN_BAD_ARGUMENT
    if seeds == NULL or indexes == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef int64_t i, score, tiles_cleared
    cdef int32_t status
    cdef Game *game
    for i in range(count):
        game = games + i
        if actions[i] == NORIPAN_MATCH3_ACTION_DEAL:
            set_up(level, game, seeds[i], indexes[i])
            deal_start(level, game)
            indexes[i] += 1
            memset(steps + i, 0, sizeof(noripan_match3_step))
        else:
            score, tiles_cleared = game.score, game.tiles_cleared
            steps[i].illegal = not take_action(level, game, actions[i])
            steps[i].score, steps[i].tiles_cleared = game.score - score, game.tiles_cleared - tiles_cleared
        steps[i].moves_left, steps[i].outcome = level.move_limit - game.moves_used, game.outcome
        status = spend(context, 1)
        if status != NORIPAN_OK:
            return status
    return NORIPAN_OK


cdef inline void write_layers(const Level *level, const Game *game, uint8_t *grids) noexcept nogil:
    """Most levels use few layers, so `grids` is zeroed once and the empty ones are skipped."""
    cdef int layer, digit, cells = level.height * level.width
    cdef const Plane *digits
    cdef Plane used
    memset(grids, 0, NORIPAN_MATCH3_LAYERS * cells)
    for layer in range(NORIPAN_MATCH3_LAYERS):
        digits = planes(game) + first_plane(layer)
        used = nowhere()
        for digit in range(digits_in(layer)):
            used = used | digits[digit]
        if any_cell(used):
            write_grid(level, digits, digits_in(layer), grids + layer * cells)


cdef public int32_t noripan_match3_observe(
    const noripan_match3_level *level, const noripan_match3_game *games, int64_t count, uint8_t *grids, int8_t *legal,
    int32_t *goals_left,
) noexcept nogil:
    if not is_level(level) or games == NULL or count < 0 or grids == NULL or legal == NULL or goals_left == NULL:
        return NORIPAN_BAD_ARGUMENT
    cdef uint8_t[NORIPAN_MATCH3_LAYERS * MOST_CELLS + ROW_SPILL] roomy
    cdef uint8_t[MOST_CELLS] no_hole
    cdef int64_t i, cells = level.height * level.width
    cdef Plane board = shape(level, CELLS)
    write_grid(level, &board, 1, no_hole)
    for i in range(count):
        write_layers(level, games + i, roomy)
        memcpy(grids, roomy, NORIPAN_MATCH3_LAYERS * cells)
        memcpy(grids + NORIPAN_MATCH3_LAYERS * cells, no_hole, cells)
        if games[i].outcome == NORIPAN_MATCH3_OUTCOME_PLAYING:
            write_grid(level, planes(games + i) + MOVES, 1, roomy)
            write_grid(level, planes(games + i) + MOVES + 1, 1, roomy + cells)
            memcpy(legal, roomy, 2 * cells)
        else:
            memset(legal, 0, 2 * cells)
        list_goals_left(level, games + i, goals_left + i * NORIPAN_MATCH3_GOALS)
        grids += NORIPAN_MATCH3_OBSERVED_GRIDS * cells
        legal += 2 * cells
    return NORIPAN_OK


cdef public int32_t noripan_match3_reseed(noripan_match3_game *game, uint64_t seed) noexcept nogil:
    if game == NULL:
        return NORIPAN_BAD_ARGUMENT
    refills(game)[0] = stream(seed, ~seed)
    return NORIPAN_OK
