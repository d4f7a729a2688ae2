# A whole move, and the start of a game.
#
# A move's number is its bit in the two MOVES planes: the upper or left cell, plus 256 for a vertical swap.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport load_word, lowest_bit, rarely
from common.rng cimport stream
from match3.deal cimport adopt, deal, shuffle
from match3.gravity cimport settle
from match3.matches cimport find_moves
from match3.planes cimport (
    Plane, any_cell, beside, col_of, count_cells, in_each_column, nowhere, number_at, only, random_cell, row_of,
)
from match3.specials cimport Wave, fire_combo
from match3.state cimport (
    HAS_OBSTACLES, HAS_SPECIALS, MOVES, SPREADER, Game, Level, colored, goals_met, ingredients, ordinary, planes,
    refills, specials, takes_color, tile_planes,
)
from match3.trace cimport Trace, id_at, record
from match3.wave cimport remove_tiles, run_wave
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_SPREAD, NORIPAN_MATCH3_EVENT_SWAP, NORIPAN_MATCH3_GOAL_INGREDIENTS,
    NORIPAN_MATCH3_OUTCOME_ENDLESS, NORIPAN_MATCH3_OUTCOME_NO_MOVES, NORIPAN_MATCH3_OUTCOME_OUT_OF_MOVES,
    NORIPAN_MATCH3_OUTCOME_PLAYING, NORIPAN_MATCH3_OUTCOME_WON,
)

cdef enum:
    MOST_WAVES = 256


cdef inline int origin_of(int move) noexcept nogil:
    return move & 255


cdef inline int target_of(int move) noexcept nogil:
    return (move + 16 - 17 * (move >> 8)) & 255


cdef inline int count_moves(const Game *game) noexcept nogil:
    return count_cells(planes(game)[MOVES]) + count_cells(planes(game)[MOVES + 1])


cdef inline int list_moves(const Game *game, int *moves) noexcept nogil:
    cdef int i, count = 0
    cdef uint64_t word
    for i in range(8):
        word = load_word(<const uint8_t *>(planes(game) + MOVES) + 8 * i)
        while word:
            moves[count] = 64 * i + lowest_bit(word)
            count += 1
            word &= word - 1
    return count


cdef inline void write_move(int move, uint8_t *out) noexcept nogil:
    cdef int origin = origin_of(move), target = target_of(move)
    out[0], out[1], out[2], out[3] = row_of(origin), col_of(origin), row_of(target), col_of(target)


cdef inline void exchange(const Level *level, Game *game, int origin, int target, Plane pair) noexcept nogil:
    """Each of the two cells takes what the other held: both flip in the planes where they differ."""
    cdef Plane *layers = planes(game)
    cdef int i, differ
    for i in range(tile_planes(level)):
        differ = number_at(layers + i, 1, origin) ^ number_at(layers + i, 1, target)
        layers[i] = layers[i] ^ pair & in_each_column(-differ)


cdef inline void open_move(
    const Level *level, Game *game, int origin, int target, Wave *wave, Trace *trace
) noexcept nogil:
    """Swap, and prepare the first wave."""
    wave.swapped = only(origin) | only(target)
    wave.hit = nowhere()
    wave.fired = nowhere()
    wave.number = 0
    wave.broke_spreader = False
    if trace != NULL:
        record(trace, game, NORIPAN_MATCH3_EVENT_SWAP, origin, target)
        id_at(trace, origin)[0], id_at(trace, target)[0] = id_at(trace, target)[0], id_at(trace, origin)[0]
        trace.wave = 1
    exchange(level, game, origin, target, wave.swapped)
    if level.features & HAS_SPECIALS and any_cell(specials(game) & wave.swapped):
        fire_combo(level, game, origin, target, wave, trace)


cdef inline void spread(Game *game, Trace *trace) noexcept nogil:
    cdef Plane prey = beside(planes(game)[SPREADER]) & ordinary(game)
    cdef int cell
    if any_cell(prey):
        cell = random_cell(refills(game), prey)
        record(trace, game, NORIPAN_MATCH3_EVENT_SPREAD, cell, cell)
        remove_tiles(game, only(cell))
        planes(game)[SPREADER] = planes(game)[SPREADER] | only(cell)


cdef inline int resolve(const Level *level, Game *game, int origin, int target, Trace *trace) noexcept nogil:
    """Play a legal move, and return the outcome that it would have with no move limit."""
    cdef Wave wave
    open_move(level, game, origin, target, &wave, trace)
    while wave.number < MOST_WAVES and run_wave(level, game, &wave, trace):
        settle(level, game, trace)
    if goals_met(level, game):
        return NORIPAN_MATCH3_OUTCOME_WON
    if wave.number == MOST_WAVES:
        return NORIPAN_MATCH3_OUTCOME_ENDLESS
    if level.features & HAS_OBSTACLES and not wave.broke_spreader:
        spread(game, trace)
    if rarely(not find_moves(level, game)) and not shuffle(level, game, trace):
        return NORIPAN_MATCH3_OUTCOME_NO_MOVES
    return NORIPAN_MATCH3_OUTCOME_PLAYING


cdef inline void play(const Level *level, Game *game, int origin, int target, Trace *trace) noexcept nogil:
    game.outcome = resolve(level, game, origin, target, trace)
    game.moves_used += 1
    if game.outcome == NORIPAN_MATCH3_OUTCOME_PLAYING and game.moves_used >= level.move_limit:
        game.outcome = NORIPAN_MATCH3_OUTCOME_OUT_OF_MOVES


cdef inline void set_up(const Level *level, Game *game, uint64_t seed, uint64_t index) noexcept nogil:
    memset(game, 0, sizeof(Game))
    memcpy(game.planes, level.start, sizeof(level.start))
    memcpy(game.to_collect, level.goals, sizeof(game.to_collect))
    refills(game)[0] = stream(seed, index)
    game.ingredients_due = level.goals[<int>NORIPAN_MATCH3_GOAL_INGREDIENTS] > 0 and not any_cell(ingredients(game))


cdef inline void deal_start(const Level *level, Game *game) noexcept nogil:
    cdef Game trial
    cdef Plane cells = takes_color(level, game) & ~colored(game)
    cdef bint playable = deal(level, game, cells, &trial)
    adopt(game, &trial)
    if not playable and (any_cell(cells & ~colored(game)) or not shuffle(level, game, NULL)):
        game.outcome = NORIPAN_MATCH3_OUTCOME_NO_MOVES
