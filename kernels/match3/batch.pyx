# Many games in step: an action for each, and then what each looks like.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t

from common.checks cimport check_aligned, check_given, check_least, check_range, check_room, refuse
from common.context cimport spend
from match3.actions cimport step_game
from match3.goals cimport list_goals_left
from match3.opaque cimport (
    GameState, LevelState, check_game_of, check_goals_left, check_level, game_of, kept_by, level_of, mark_game,
    position_bytes,
)
from match3.state cimport CELLS, MOST_CELLS
from match3.turn cimport move_planes
from match3.views cimport copy_grid, observe, observed_grids
from noripan_api cimport NORIPAN_MATCH3_ACTION_DEAL, NORIPAN_OK, noripan_context, noripan_error, noripan_match3_step


cdef inline int32_t check_games(
    noripan_error *error, const void *level, const void *games, int64_t size, int64_t count
) noexcept nogil:
    cdef int32_t status = (
        check_least(error, "count", count, 0) or check_given(error, "games", games)
        or check_aligned(error, "games", games, 8)
    )
    if status != NORIPAN_OK or count == 0:
        return status
    if count > 1 and (size % count or size // count % 8):
        return refuse(error, "games has {,} bytes, which is not {,} equal parts of a multiple of 8", size, count)
    return check_room(error, "each of games", size // count, position_bytes(level, 0))


cdef public int32_t noripan_match3_batch_step(
    noripan_context *context, const void *level, int64_t level_size, void *games, int64_t size, int64_t count,
    const int32_t *actions, const uint64_t *seeds, uint64_t *indexes, noripan_match3_step *steps, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_level(error, level, level_size) or check_games(error, level, games, size, count)
        or check_given(error, "actions", actions) or check_given(error, "seeds", seeds)
        or check_given(error, "indexes", indexes) or check_given(error, "steps", steps)
    )
    cdef int64_t i = 0, stride = size // max(count, 1)
    cdef GameState *state
    while i < count and status == NORIPAN_OK:
        state = <GameState *>(<uint8_t *>games + i * stride)
        if actions[i] == NORIPAN_MATCH3_ACTION_DEAL:
            mark_game(state, <const LevelState *>level, 0)
        status = check_game_of(error, level, state, stride)
        if status != NORIPAN_OK:
            return status
        if kept_by(state):
            return refuse(error, "game {} keeps tile ids or a history; start it with neither", i)
        step_game(level_of(level), &state.core, actions[i], seeds[i], indexes + i, steps + i)
        status = spend(context, 1)
        i += 1
    return status


cdef public int32_t noripan_match3_batch_observe(
    noripan_context *context, const void *level, int64_t level_size, const void *games, int64_t size, int64_t count,
    uint8_t *grids, int32_t grid_count, int8_t *legal, int32_t *goals_left, int32_t goal_count, noripan_error *error,
) noexcept nogil:
    cdef int32_t status = (
        check_level(error, level, level_size) or check_games(error, level, games, size, count)
        or check_range(error, "grid_count", grid_count, 0, observed_grids(level_of(level)))
        or (check_given(error, "grids", grids) if grid_count else 0) or check_given(error, "legal", legal)
        or check_goals_left(error, goals_left, goal_count, count)
    )
    if status != NORIPAN_OK:
        return status
    cdef int64_t i, stride = size // max(count, 1), cells = level_of(level).rules.height * level_of(level).rules.width
    cdef uint8_t[MOST_CELLS] no_hole
    cdef int64_t actions = move_planes(level_of(level)) * cells
    cdef const uint8_t *state
    copy_grid(level_of(level), &level_of(level).shape[<int>CELLS], 1, no_hole)
    for i in range(count):
        state = <const uint8_t *>games + i * stride
        status = check_game_of(error, level, state, stride) or spend(context, 1)
        if status != NORIPAN_OK:
            return status
        observe(level_of(level), game_of(state), no_hole, grids, grid_count, legal + i * actions)
        if grid_count:
            grids += grid_count * cells
        if goal_count:
            list_goals_left(level_of(level), game_of(state), goals_left + i * goal_count, goal_count)
    return NORIPAN_OK
