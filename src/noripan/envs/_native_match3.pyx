"""What `Match3Env` shows after each step."""

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.string cimport memcpy

from noripan._core._bridge cimport INT8, INT32, UINT8, Span, State, as_span, await_turn, checked, new_array
from noripan._core._kernels cimport (
    noripan_match3_batch_observe, noripan_match3_game_describe, noripan_match3_level_describe,
)
from noripan_api cimport (
    NORIPAN_MATCH3_ALL_GOALS, NORIPAN_MATCH3_GOALS, noripan_error, noripan_match3_game_info, noripan_match3_level_info,
)


cdef class Observer:
    """Of the games of one opaque level, which it describes only once."""

    cdef object level_memory
    cdef Span level
    cdef noripan_match3_level_info about
    cdef int32_t[NORIPAN_MATCH3_ALL_GOALS] shown  # the indexes of the goals in an observation
    cdef int32_t shown_count

    def __cinit__(self, level_memory, /):
        cdef noripan_error error
        cdef int32_t goal
        as_span(level_memory, 0, False, &self.level)
        self.level_memory = level_memory
        checked(
            noripan_match3_level_describe(self.level.at, self.level.size, &self.about, sizeof(self.about), &error),
            &error,
        )
        for goal in range(NORIPAN_MATCH3_ALL_GOALS):
            if goal < NORIPAN_MATCH3_GOALS or self.about.goals[goal]:
                self.shown[self.shown_count] = goal
                self.shown_count += 1

    def observe(self, State game not None, /):
        """The observation and the action mask."""
        cdef const noripan_match3_level_info *about = &self.about
        cdef int32_t[NORIPAN_MATCH3_ALL_GOALS] left
        cdef noripan_match3_game_info info
        cdef noripan_error error
        cdef Span level = self.level
        cdef void *grids_at
        cdef void *legal_at
        cdef void *goals_at
        cdef void *moves_at
        cdef int32_t i
        grids = new_array(UINT8, False, &grids_at, about.observed_grids, about.height, about.width)
        legal = new_array(INT8, False, &legal_at, (2 + about.tap) * about.height * about.width, -1, -1)
        goals_left = new_array(INT32, False, &goals_at, self.shown_count, -1, -1)
        moves_left = new_array(INT32, False, &moves_at, 1, -1, -1)
        await_turn(game)
        checked(
            noripan_match3_game_describe(level.at, level.size, game.at, game.size, &info, sizeof(info), &error), &error
        )
        checked(
            noripan_match3_batch_observe(
                NULL, level.at, level.size, game.at, game.size, 1, <uint8_t *>grids_at, about.observed_grids,
                <int8_t *>legal_at, left, self.shown[self.shown_count - 1] + 1, &error,
            ),
            &error,
        )
        for i in range(self.shown_count):
            (<int32_t *>goals_at)[i] = left[self.shown[i]]
        memcpy(moves_at, &info.moves_left, sizeof(int32_t))
        return {"goals_left": goals_left, "layers": grids, "moves_left": moves_left}, legal
