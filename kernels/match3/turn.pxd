# A whole move, and the start of a game.
#
# A move's number is its bit in the MOVES planes: the upper or left cell, plus 256 for a vertical swap or 512 for a tap.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from common.bits cimport load_word, lowest_bit, rarely
from common.rng cimport stream
from match3.after_move cimport convey, run_timers, spread
from match3.blasts cimport add_blast
from match3.deal cimport adopt, deal, shuffle
from match3.goals cimport add_score, goals_met
from match3.gravity cimport settle
from match3.matches cimport find_moves
from match3.pieces cimport Wave, begin_move
from match3.planes cimport (
    Plane, any_cell, col_of, count_cells, in_each_column, nowhere, nth_cell, number_at, only, row_of,
)
from match3.refills cimport wind_spawners
from match3.specials cimport fire_combo
from match3.state cimport (
    COLOR, CONVEYS, HAS_SPECIALS, MOVES, STIRS, TAPS, Game, Level, colored, copy_game, has, layout, planes, resting,
    specials, takes_color, traits,
)
from match3.trace cimport Trace, id_at, record, write_use
from match3.wave cimport run_wave
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_SWAP, NORIPAN_MATCH3_OUTCOME_ENDLESS, NORIPAN_MATCH3_OUTCOME_EXPLODED,
    NORIPAN_MATCH3_OUTCOME_NO_MOVES, NORIPAN_MATCH3_OUTCOME_OUT_OF_MOVES, NORIPAN_MATCH3_OUTCOME_PLAYING,
    NORIPAN_MATCH3_OUTCOME_WON,
)

cdef enum:
    MOST_WAVES = 256


cdef inline int origin_of(int move) noexcept nogil:
    return move & 255


cdef inline int target_of(int move) noexcept nogil:
    cdef const int *steps = [16, -1, 0, 0]
    return (move + steps[move >> 8 & 3]) & 255


cdef inline int move_planes(const Level *level) noexcept nogil:
    return 3 if has(level, TAPS) else 2


cdef inline int count_moves(const Level *level, const Game *game) noexcept nogil:
    cdef int count = count_cells(planes(game)[MOVES]) + count_cells(planes(game)[MOVES + 1])
    return count + count_cells(planes(game)[MOVES + 2]) if has(level, TAPS) else count


cdef inline int nth_move(const Level *level, const Game *game, int n) noexcept nogil:
    return nth_cell(planes(game) + MOVES, 3, n) if has(level, TAPS) else nth_cell(planes(game) + MOVES, 2, n)


cdef inline int list_moves(const Level *level, const Game *game, int *moves) noexcept nogil:
    cdef int i, count = 0
    cdef uint64_t word
    for i in range(4 * move_planes(level)):
        word = load_word(<const uint8_t *>(planes(game) + MOVES) + 8 * i)
        while word:
            moves[count] = 64 * i + lowest_bit(word)
            count += 1
            word &= word - 1
    return count


cdef inline void write_move(int move, uint8_t *out) noexcept nogil:
    cdef int origin = origin_of(move), target = target_of(move)
    out[0], out[1], out[2], out[3] = row_of(origin), col_of(origin), row_of(target), col_of(target)


cdef inline void exchange(
    const Level *level, Game *game, int origin, int target, Wave *wave, Trace *trace
) noexcept nogil:
    """Each of the two cells takes what the other held: both flip in the planes where they differ."""
    cdef Plane *layers = planes(game)
    cdef Plane pair = only(origin) | only(target)
    cdef int i, differ
    if trace != NULL:
        record(trace, game, NORIPAN_MATCH3_EVENT_SWAP, origin, target)
        id_at(trace, origin)[0], id_at(trace, target)[0] = id_at(trace, target)[0], id_at(trace, origin)[0]
        trace.wave = 1
    for i in range(COLOR, layout(level).traveling):
        differ = number_at(layers + i, 1, origin) ^ number_at(layers + i, 1, target)
        layers[i] = layers[i] ^ pair & in_each_column(-differ)
    wave.swapped = pair
    if has(level, HAS_SPECIALS) and any_cell(specials(game) & pair):
        fire_combo(level, game, origin, target, wave, trace)


cdef inline void open_move(
    const Level *level, Game *game, int origin, int target, Wave *wave, Trace *trace
) noexcept nogil:
    """Swap or tap, and prepare the first wave."""
    begin_move(level, wave)
    game.moves_used += 1
    wind_spawners(level, game)
    if traits(level).timed:
        resting(level, game)[0] = nowhere()
    if origin == target:
        write_use(trace, game, origin, origin, 0)
        add_blast(level, game, wave, nowhere(), only(origin), trace)
    else:
        exchange(level, game, origin, target, wave, trace)


cdef inline int cascade(const Level *level, Game *game, Wave *wave, bint unsettled, Trace *trace) noexcept nogil:
    """Run waves until the board is still, and return the outcome so far. Tiles wait while a piece is about to blast."""
    while True:
        if unsettled and not any_cell(wave.hit):
            settle(level, game, wave, trace)
        if wave.number == MOST_WAVES or not run_wave(level, game, wave, trace):
            break
        unsettled = True
    if goals_met(level, game):
        return NORIPAN_MATCH3_OUTCOME_WON
    return NORIPAN_MATCH3_OUTCOME_ENDLESS if wave.number == MOST_WAVES else NORIPAN_MATCH3_OUTCOME_PLAYING


cdef inline int offer_moves(const Level *level, Game *game, Trace *trace) noexcept nogil:
    if rarely(not find_moves(level, game)) and not shuffle(level, game, trace):
        return NORIPAN_MATCH3_OUTCOME_NO_MOVES
    return NORIPAN_MATCH3_OUTCOME_PLAYING


cdef inline int resolve(const Level *level, Game *game, int origin, int target, Trace *trace) noexcept nogil:
    """Play a legal move, and return the outcome that it would have with no move limit. PLAYING is 0."""
    cdef Wave wave
    open_move(level, game, origin, target, &wave, trace)
    cdef int outcome = cascade(level, game, &wave, False, trace)
    if not outcome and has(level, CONVEYS):
        convey(level, game, trace)
        outcome = cascade(level, game, &wave, True, trace)
    if outcome:
        return outcome
    if traits(level).timed and run_timers(level, game, trace):
        return NORIPAN_MATCH3_OUTCOME_EXPLODED
    if traits(level).spreading:
        spread(level, game, &wave, trace)
    if has(level, STIRS):
        outcome = cascade(level, game, &wave, True, trace)
    return outcome or offer_moves(level, game, trace)


cdef inline void conclude(const Level *level, Game *game, int outcome) noexcept nogil:
    if outcome == NORIPAN_MATCH3_OUTCOME_WON:
        add_score(game, <int64_t>level.rules.move_points * (game.move_limit - game.moves_used))
    elif outcome == NORIPAN_MATCH3_OUTCOME_PLAYING and game.moves_used >= game.move_limit:
        outcome = NORIPAN_MATCH3_OUTCOME_OUT_OF_MOVES
    game.outcome = outcome
    game.actions += 1


cdef inline void play(const Level *level, Game *game, int origin, int target, Trace *trace) noexcept nogil:
    conclude(level, game, resolve(level, game, origin, target, trace))


cdef inline void set_up(const Level *level, Game *game, uint64_t seed, uint64_t index) noexcept nogil:
    copy_game(level, game, &level.start)
    game.rng = stream(seed, index)


cdef inline void deal_start(const Level *level, Game *game) noexcept nogil:
    cdef Game trial
    cdef Plane cells = takes_color(level, game) & ~colored(game)
    cdef bint playable = deal(level, game, cells, &trial)
    adopt(level, game, &trial)
    if not playable and (any_cell(cells & ~colored(game)) or not shuffle(level, game, NULL)):
        game.outcome = NORIPAN_MATCH3_OUTCOME_NO_MOVES
