# New tiles on the spawn cells, and the spawners that turn some of them into pieces.

from libc.stdint cimport INT32_MAX, uint64_t

from common.bits cimport rarely
from common.rng cimport Rng, draw
from match3.goals cimport goal_of
from match3.pieces cimport Wave, dress, is_special
from match3.planes cimport (
    Plane, any_cell, cells_numbered, columns_above, count_cells, from_words, nth_cell, only, random_cell, south,
)
from match3.state cimport COLOR, MOST_CELLS, SPECIAL, Game, Level, Spawner, Supply, plane_of, planes
from match3.trace cimport Trace, record_each, record_timers
from noripan_api cimport NORIPAN_MATCH3_EVENT_SPAWN

cdef enum:
    MOST_SPAWNED = 256  # in a move: in a short column, a piece can leave as soon as it enters


cdef inline Plane column_draws(Rng *rng, int width) noexcept nogil:
    """A 15-bit number for each column, from one draw for each four."""
    cdef uint64_t a = draw(rng)
    cdef uint64_t b = draw(rng) if width > 4 else 0
    cdef uint64_t c = draw(rng) if width > 8 else 0
    cdef uint64_t d = draw(rng) if width > 12 else 0
    return south(from_words(a, b, c, d))


cdef inline int on_board(const Level *level, const Game *game, int piece) noexcept nogil:
    if is_special(piece):
        return count_cells(cells_numbered(planes(game) + SPECIAL, piece))
    return count_cells(plane_of(level, game, piece)[0])


cdef inline void give(const Level *level, Game *game, int index, int cell, Plane *plain) noexcept nogil:
    dress(level, game, level.spawners[index].piece, only(cell))
    plain[0] = plain[0] & ~only(cell)
    game.supplies[index].due = max(0, game.supplies[index].due - 1)
    game.supplies[index].given += game.supplies[index].given < INT32_MAX - 1


cdef inline void run_spawner(const Level *level, Game *game, Wave *wave, int index, Plane *plain) noexcept nogil:
    """First what it owes, on random cells, and then each other cell by chance."""
    cdef const Spawner *spawner = &level.spawners[index]
    cdef const Supply *supply = &game.supplies[index]
    if spawner.replaces:
        if any_cell(plain[0]):
            give(level, game, index, random_cell(&game.rng, plain[0]), plain)
        return
    cdef int i, given = 0
    cdef int present = on_board(level, game, spawner.piece) if spawner.least or spawner.most < MOST_CELLS else 0
    cdef int room = min(spawner.most - present, spawner.limit - supply.given, MOST_SPAWNED - wave.spawned)
    if room <= 0:
        return
    while given < room and (supply.due > 0 or present + given < spawner.least) and any_cell(plain[0] & spawner.cells):
        give(level, game, index, random_cell(&game.rng, plain[0] & spawner.cells), plain)
        given += 1
    cdef Plane others = plain[0] & spawner.cells
    cdef Rng rng = game.rng
    for i in range(count_cells(others) if spawner.chance and given < room else 0):
        if rarely(draw(&rng) >> 32 < spawner.chance):
            give(level, game, index, nth_cell(&others, 1, i), plain)
            given += 1
            if given == room:
                break
    game.rng = rng
    wave.spawned += given


cdef inline bint may_give(const Level *level, const Game *game, int index) noexcept nogil:
    return game.supplies[index].due > 0 or level.spawners[index].chance or level.spawners[index].least


cdef inline void run_spawners(const Level *level, Game *game, Wave *wave, Plane plain) noexcept nogil:
    cdef int index
    wave.supplying = False
    for index in range(level.rules.spawner_count):
        if may_give(level, game, index):
            run_spawner(level, game, wave, index, &plain)
            wave.supplying = True


cdef inline void refill(const Level *level, Game *game, Wave *wave, Plane cells, Trace *trace) noexcept nogil:
    """At most one cell of each column.

    A color is 1 plus the thresholds that its column's draw is above; these are that sum's binary digits.
    """
    cdef const Plane *thresholds = &level.thresholds[0]
    cdef Plane *color = planes(game) + COLOR
    cdef Plane draws = column_draws(&game.rng, level.rules.width)
    cdef Plane fours = columns_above(draws, thresholds[2])
    cdef Plane twos = fours ^ columns_above(draws, thresholds[0]) ^ columns_above(draws, thresholds[4])
    cdef Plane evens = (
        twos ^ columns_above(draws, thresholds[1]) ^ columns_above(draws, thresholds[3])
        ^ columns_above(draws, thresholds[5])
    )
    color[0] = color[0] | cells & ~evens
    color[1] = color[1] | cells & twos
    color[2] = color[2] | cells & fours
    if wave.supplying:
        run_spawners(level, game, wave, cells)
    if trace != NULL:
        record_each(trace, game, NORIPAN_MATCH3_EVENT_SPAWN, cells)
        record_timers(trace, game, cells)


cdef inline void wind_spawners(const Level *level, Game *game) noexcept nogil:
    """At the start of a move, which has been counted."""
    cdef int index
    for index in range(level.rules.spawner_count):
        if level.spawners[index].every and game.moves_used % level.spawners[index].every == 0:
            game.supplies[index].due = 1


cdef inline void replace_leavers(const Level *level, Game *game, Wave *wave, int piece, Plane gone) noexcept nogil:
    """As long as their goal needs more than stay on the board. Those that are `gone` may still be on it."""
    cdef int index, count = count_cells(gone)
    cdef int needed = game.to_collect[goal_of(piece)] - count_cells(plane_of(level, game, piece)[0] & ~gone)
    wave.supplying = level.rules.spawner_count > 0
    for index in range(level.rules.spawner_count):
        if level.spawners[index].replaces and level.spawners[index].piece == piece:
            game.supplies[index].due = max(0, min(min(game.supplies[index].due, 256) + count, needed))


cdef inline void stop_replacing(const Level *level, Game *game) noexcept nogil:
    cdef int index
    for index in range(level.rules.spawner_count):
        if level.spawners[index].replaces:
            game.supplies[index].due = 0
