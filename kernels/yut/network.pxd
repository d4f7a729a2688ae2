# A learned winning chance for the start of a turn between two sides. scripts/yut_network.py is its twin in floats.
#
#     rows for what is on the board, times amounts  ->  64 units  ->  32 units  ->  log2 of the thrower's odds
#
# A game of fewer pieces is one of four in which the rest have finished. Each throw mode has its own last layer. What
# the next throw can reach is an input, worked out by the game's own rules, so house rules are not wholly lost on it.

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, lowest_bit
from noripan_api cimport NORIPAN_YUT_MAX_PIECES, noripan_yut_board, noripan_yut_state
from yut.board cimport CHANCE_BITS, FINISHED, KINDS, STATIONS, is_at_once, weight_of
from yut.turn cimport ways_from

cdef extern from "yut/weights.h" nogil:
    const int8_t *YUT_ROWS  # in 128ths
    const int16_t *YUT_SECOND  # in 256ths
    const int16_t *YUT_BIASES  # in 2,048ths, as the units of both layers are
    const int16_t *YUT_OUTPUTS  # in 1,024ths

cdef enum:
    FIRST_UNITS = 64
    SECOND_UNITS = 32
    WHOLE = 16  # the amount of one thing, and of a certain throw

    # The rows of a side. Those of the side to throw come first, then the other's, and last BANKED_ROW.
    STACK_ROWS = 0
    RIDER_ROWS = STACK_ROWS + STATIONS  # for each piece of a stack but the first
    EXPOSED_ROWS = RIDER_ROWS + STATIONS  # for each piece, by the chance that the other side's throw can capture it
    WAITING_ROWS = EXPOSED_ROWS + STATIONS
    FINISHED_ROWS = WAITING_ROWS + 5
    HEIGHT_ROWS = FINISHED_ROWS + 4
    ANY_EXPOSED_ROW = HEIGHT_ROWS + 3
    JOINABLE_ROW = ANY_EXPOSED_ROW + 1  # by the chance that the side's own throw can land on a stack
    SIDE_ROWS = JOINABLE_ROW + 1
    BANKED_ROW = 2 * SIDE_ROWS

    DOUBLING = 1 << 16  # of the odds
    MOST_DOUBLINGS = 20
    CERTAIN = 1 << 24


cdef inline void add_row(int16_t *units, int row, int16_t amount) noexcept nogil:
    cdef const int8_t *weights = YUT_ROWS + row * FIRST_UNITS
    cdef int unit
    for unit in range(FIRST_UNITS):
        units[unit] += amount * weights[unit]


cdef inline void find_reach(const noripan_yut_board *board, uint32_t stations, uint32_t *reach) noexcept nogil:
    cdef uint64_t ways
    cdef int kind
    for kind in range(KINDS):
        ways, reach[kind] = ways_from(board, stations, kind), 0
        while ways:
            reach[kind] |= <uint32_t>bit(board.target[kind][lowest_bit(ways)] & 31)
            ways &= ways - 1


cdef inline int64_t odds_of(
    const noripan_yut_board *board, const noripan_yut_state *state, int thrower, int other
) noexcept nogil:
    """In doublings. Counts are held to their rows, since a caller's state may be damaged."""
    cdef int16_t[FIRST_UNITS] units
    cdef uint32_t[2][KINDS] reach
    cdef int[KINDS] shares
    cdef int i, kind, unit, side, first, station, height, exposed, any_exposed, joinable, finished
    cdef bint banked = not is_at_once(&board.rules)
    cdef uint32_t stations
    cdef int64_t total, odds = 0
    cdef int32_t dot
    memset(units, 0, sizeof(units))
    for kind in range(KINDS):
        shares[kind] = (<uint64_t>weight_of(board, kind) * WHOLE + bit(CHANCE_BITS - 1)) >> CHANCE_BITS
    for i in range(2):
        find_reach(board, state.stations[other if i else thrower], reach[i])
    if banked:
        add_row(units, BANKED_ROW, WHOLE // 2)
    for i in range(2):
        side, first, any_exposed, joinable = other if i else thrower, i * SIDE_ROWS, 0, 0
        finished = state.finished[side] + NORIPAN_YUT_MAX_PIECES - board.rules.pieces
        add_row(units, first + WAITING_ROWS + min(state.waiting[side], 4), 2 * WHOLE)
        add_row(units, first + FINISHED_ROWS + min(finished, 3), 2 * WHOLE)
        stations = state.stations[side] & (bit(FINISHED) - 2)
        while stations:
            station = lowest_bit(stations)
            stations &= stations - 1
            height, exposed = min(state.stack[station], 4), 0
            for kind in range(KINDS):
                exposed += shares[kind] * (reach[1 - i][kind] >> station & 1)
                joinable += shares[kind] * (reach[i][kind] >> station & 1)
            any_exposed += exposed
            add_row(units, first + STACK_ROWS + station - 1, WHOLE)
            add_row(units, first + EXPOSED_ROWS + station - 1, exposed * height)
            if height > 1:
                add_row(units, first + RIDER_ROWS + station - 1, WHOLE * (height - 1))
                add_row(units, first + HEIGHT_ROWS + height - 2, WHOLE)
        add_row(units, first + ANY_EXPOSED_ROW, any_exposed)
        add_row(units, first + JOINABLE_ROW, joinable)
    for unit in range(FIRST_UNITS):
        units[unit] = max(units[unit], <int16_t>0)
    for i in range(SECOND_UNITS):
        dot = 0  # 64 units of 15 bits, times weights of 10
        for unit in range(FIRST_UNITS):
            dot += units[unit] * YUT_SECOND[i * FIRST_UNITS + unit]
        total = <int64_t>dot + 256 * YUT_BIASES[i]
        odds += max(total, 0) * YUT_OUTPUTS[banked * SECOND_UNITS + i]
    return odds // (2048 * 256 * 1024 // DOUBLING)


cdef inline int64_t chance_at(int64_t odds) noexcept nogil:
    """Between 0 and CERTAIN, and never either. A cubic stands for the power of two between whole doublings."""
    cdef uint64_t size = min(odds if odds > 0 else -odds, <int64_t>MOST_DOUBLINGS * DOUBLING), part = size % DOUBLING
    cdef uint64_t power = DOUBLING + (part * (45576 + (part * (14873 + (part * 5087 >> 16)) >> 16)) >> 16)
    cdef int64_t lesser = <uint64_t>CERTAIN * DOUBLING // (DOUBLING + (power << size // DOUBLING))
    return CERTAIN - lesser if odds > 0 else lesser
