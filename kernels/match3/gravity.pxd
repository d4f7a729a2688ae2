# Falling and refilling, one row a step in all columns at once.
#
# In a step, every tile with a gap below it drops one cell, and each empty top cell gets a new tile. Only when nothing
# can drop do tiles slide, and only when nothing can slide do ingredients leave.

from libc.stdint cimport uint64_t

from common.rng cimport Rng, draw
from match3.planes cimport (
    Plane, any_cell, columns_above, count_cells, east, from_words, north, only, random_cell, runs_on, set_number, south,
    west,
)
from match3.state cimport (
    CELLS, COLOR, EXITS, HAS_INGREDIENTS, SHAFTS, SLIDES, SPECIAL, TOPS, Game, Level, blockers, collect, ingredients,
    movable, planes, refills, shape, tile_planes, tiles,
)
from match3.trace cimport Trace, end_legs, record_each, record_falls
from match3.wave cimport remove_tiles
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_COLLECT, NORIPAN_MATCH3_EVENT_SPAWN, NORIPAN_MATCH3_GOAL_INGREDIENTS,
    NORIPAN_MATCH3_SPECIAL_INGREDIENT,
)

cdef enum:
    MOST_COLLECTIONS = 256  # in a short column, each replacement can leave as soon as it enters


cdef inline Plane gaps(const Level *level, const Game *game) noexcept nogil:
    return shape(level, CELLS) & ~tiles(game) & ~blockers(game)


cdef inline void move_down(const Level *level, Game *game, Plane cells, Trace *trace) noexcept nogil:
    cdef Plane *layers = planes(game)
    cdef int i
    if trace != NULL:
        record_falls(trace, game, cells, -1)
    for i in range(tile_planes(level)):
        layers[i] = layers[i] & ~cells | south(layers[i] & cells)


cdef inline void move_aslant(const Level *level, Game *game, Plane cells, int sideways, Trace *trace) noexcept nogil:
    cdef Plane *layers = planes(game)
    cdef Plane lower
    cdef int i
    record_falls(trace, game, cells, 16 * sideways - 1)
    for i in range(tile_planes(level)):
        lower = south(layers[i] & cells)
        layers[i] = layers[i] & ~cells | (east(lower) if sideways > 0 else west(lower))


cdef inline Plane column_draws(Rng *rng, int width) noexcept nogil:
    """A 15-bit number for each column, from one draw for each four."""
    cdef uint64_t a = draw(rng)
    cdef uint64_t b = draw(rng) if width > 4 else 0
    cdef uint64_t c = draw(rng) if width > 8 else 0
    cdef uint64_t d = draw(rng) if width > 12 else 0
    return south(from_words(a, b, c, d))


cdef inline void refill(const Level *level, Game *game, Plane cells, Trace *trace) noexcept nogil:
    """A color is 1 plus the thresholds that its column's draw is above; these are that sum's binary digits."""
    cdef const Plane *thresholds = <const Plane *>level.thresholds
    cdef Plane *color = planes(game) + COLOR
    cdef Plane draws = column_draws(refills(game), level.width), ingredient
    cdef Plane fours = columns_above(draws, thresholds[2])
    cdef Plane twos = fours ^ columns_above(draws, thresholds[0]) ^ columns_above(draws, thresholds[4])
    cdef Plane evens = (
        twos ^ columns_above(draws, thresholds[1]) ^ columns_above(draws, thresholds[3])
        ^ columns_above(draws, thresholds[5])
    )
    color[0] = color[0] | cells & ~evens
    color[1] = color[1] | cells & twos
    color[2] = color[2] | cells & fours
    if game.ingredients_due > 0:
        game.ingredients_due -= 1
        ingredient = only(random_cell(refills(game), cells))
        set_number(color, 3, ingredient, 0)
        set_number(planes(game) + SPECIAL, 3, ingredient, NORIPAN_MATCH3_SPECIAL_INGREDIENT)
    if trace != NULL:
        record_each(trace, game, NORIPAN_MATCH3_EVENT_SPAWN, cells)


cdef inline void fall_straight(const Level *level, Game *game, Trace *trace) noexcept nogil:
    cdef Plane shafts = shape(level, SHAFTS), loose = movable(game), empty = gaps(level, game), falling, entering
    cdef Plane room = loose | empty
    cdef bint has_shafts = any_cell(shafts)
    end_legs(trace)
    while True:
        falling = runs_on(empty, loose | shafts) & loose
        entering = (empty | falling) & shape(level, TOPS)
        if not any_cell(falling | entering):
            break
        while True:
            loose = loose & ~falling | south(falling)
            move_down(level, game, falling, trace)
            falling = south(falling) & shafts
            if not has_shafts or not any_cell(falling):
                break
        if any_cell(entering):
            refill(level, game, entering, trace)
        loose = loose | entering
        empty = room & ~loose


cdef inline bint slide(const Level *level, Game *game, int sideways, Trace *trace) noexcept nogil:
    cdef Plane above_gaps = north(gaps(level, game)), sliding
    if sideways > 0:
        sliding = west(above_gaps) & movable(game)
    else:
        sliding = east(above_gaps) & movable(game)
    if not any_cell(sliding):
        return False
    end_legs(trace)
    move_aslant(level, game, sliding, sideways, trace)
    return True


cdef inline bint collect_ingredients(const Level *level, Game *game, Trace *trace) noexcept nogil:
    """Each one that leaves is replaced, as long as the goal needs more than are on the board."""
    cdef Plane leaving = ingredients(game) & shape(level, EXITS) & movable(game)
    if not any_cell(leaving):
        return False
    record_each(trace, game, NORIPAN_MATCH3_EVENT_COLLECT, leaving)
    remove_tiles(game, leaving)
    collect(game, NORIPAN_MATCH3_GOAL_INGREDIENTS, count_cells(leaving))
    cdef int needed = game.to_collect[<int>NORIPAN_MATCH3_GOAL_INGREDIENTS] - count_cells(ingredients(game))
    game.ingredients_due = max(0, min(min(game.ingredients_due, 256) + count_cells(leaving), needed))
    return True


cdef inline void settle(const Level *level, Game *game, Trace *trace) noexcept nogil:
    cdef int collections = 0
    cdef int sideways = 1  # the favored side alternates, so that neither drains first
    while True:
        fall_straight(level, game, trace)
        if level.features & SLIDES and (slide(level, game, sideways, trace) or slide(level, game, -sideways, trace)):
            sideways = -sideways
        elif level.features & HAS_INGREDIENTS and collect_ingredients(level, game, trace):
            collections += 1
            if collections >= MOST_COLLECTIONS:
                game.ingredients_due = 0
        else:
            break
