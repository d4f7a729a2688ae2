# How a simulated player spends a booster: on the cell where it does most, as far as guessed refills tell.

from libc.stdint cimport INT64_MIN, int64_t, uint8_t

from common.rng cimport Rng, draw, stream
from match3.actions cimport Action, act, booster_cells
from match3.planes cimport cell_at, col_of, list_cells, row_of
from match3.state cimport MOST_CELLS, Game, Level, copy_game
from match3.worth cimport Weights, weigh, worth
from noripan_api cimport NORIPAN_MATCH3_USE_FREE_SWAP, NORIPAN_MATCH3_USE_SHUFFLE


cdef inline Action best_use(const Level *level, const Game *game, int booster, Rng *rng) noexcept nogil:
    """Its `use` is 0 when the booster has no cell."""
    cdef Action action = Action(booster, 0, 0), best = Action(0, 0, 0)
    if booster == NORIPAN_MATCH3_USE_SHUFFLE:
        return action
    cdef uint8_t[MOST_CELLS] cells
    cdef Weights weights
    cdef Game trial
    cdef Rng guess = stream(draw(rng), 0)
    cdef int64_t value, most = INT64_MIN
    cdef int is_swap = booster == NORIPAN_MATCH3_USE_FREE_SWAP, down, i
    weigh(level, game, &weights)
    for down in range(1 + is_swap):
        for i in range(list_cells(booster_cells(level, game, booster, down), cells)):
            action.origin = cells[i]
            action.target = cell_at(row_of(cells[i]) + down, col_of(cells[i]) + is_swap - down)
            copy_game(level, &trial, game)
            trial.rng = guess
            act(level, &trial, action, NULL)
            value = worth(level, &trial, &weights)
            if value > most:
                best, most = action, value
    return best
