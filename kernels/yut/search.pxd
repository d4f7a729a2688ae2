# The heuristic and search bots: one integer score, read after the move or at the leaves of an expectimax.
#
# A score is in hundredths of a throw: the effort that the other sides still need, less our own. With more than two
# sides, the search takes all the others to be against us.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from common.bits cimport bit, lowest_bit
from noripan_api cimport NORIPAN_YUT_MAX_MOVES, NORIPAN_YUT_MAX_SIDES, noripan_yut_board, noripan_yut_state
from yut.board cimport CHANCE_BITS, DO, KINDS, NAK, WAITING, weight_of
from yut.turn cimport Choice, bank_throw, list_choices, move_stack, must_throw, settle, ways_from

cdef enum:
    A_THROW = 100
    A_WIN = 1 << 30
    A_STEP = 35  # of a throw in the bank
    # In sixteenths.
    RIDER = 5  # of a lone piece's effort, for each further piece of a stack: it rides free, but is at risk
    WAITER = 13  # of a lone piece's effort, for each waiting piece after the first: it may yet get a ride
    THREAT_NOW = 14  # of a capture's worth, for the side to play
    THREAT_LATER = 6  # and for a side whose target may move away first

    # A move takes two units of depth and a throw one, which keeps both long banks and long runs of yut in bounds.
    MOVE_DEPTH = 2
    SEARCH_DEPTH = 6  # after the move being weighed: a throw and a move, twice

cdef struct Search:
    const noripan_yut_board *board
    int side
    int64_t nodes


cdef inline int64_t stack_effort(const noripan_yut_board *board, int station, int pieces) noexcept nogil:
    return board.effort[station] * (16 + RIDER * (pieces - 1)) // 16


cdef inline int64_t effort_left(
    const noripan_yut_board *board, const noripan_yut_state *state, int side
) noexcept nogil:
    cdef uint64_t stations = state.stations[side] & ~<uint32_t>1
    cdef int64_t effort = 0
    if state.waiting[side]:
        effort = board.effort[WAITING] * (16 + WAITER * (state.waiting[side] - 1)) // 16
    while stations:
        effort += stack_effort(board, lowest_bit(stations), state.stack[lowest_bit(stations)])
        stations &= stations - 1
    return effort


cdef inline void add_threats(
    const noripan_yut_board *board, const noripan_yut_state *state, int attacker, int64_t *efforts
) noexcept nogil:
    """Charge the other sides for what the attacker's next throw may capture."""
    cdef int kind, side, station
    cdef int share = THREAT_NOW if attacker == state.side else THREAT_LATER
    cdef uint64_t ways, reach, hit, own = state.stations[attacker]
    cdef int64_t loss
    for kind in range(KINDS):
        ways = ways_from(board, own, kind)
        reach = 0
        while ways:
            reach |= bit(board.target[kind][lowest_bit(ways)] & 31)
            ways &= ways - 1
        for side in range(board.rules.sides):
            hit = reach & state.stations[side] & ~own
            while hit:
                station = lowest_bit(hit)
                hit &= hit - 1
                loss = A_THROW + board.effort[WAITING] * WAITER * state.stack[station] // 16
                loss -= stack_effort(board, station, state.stack[station])
                efforts[side] += loss * share * weight_of(board, kind) // <int64_t>bit(CHANCE_BITS + 4)


cdef inline int64_t score(const Search *search, const noripan_yut_state *state) noexcept nogil:
    cdef const noripan_yut_board *board = search.board
    cdef int64_t[NORIPAN_YUT_MAX_SIDES] efforts
    cdef int64_t others = 0
    cdef int side, kind, sides = board.rules.sides
    for side in range(sides):
        efforts[side] = effort_left(board, state, side) - (board.effort[WAITING] if side == state.winner else 0)
    if state.winner < 0:
        for side in range(sides):
            add_threats(board, state, side, efforts)
        efforts[state.side] -= A_THROW * state.owed - A_THROW // 2
        for kind in range(DO, KINDS):
            efforts[state.side] -= A_STEP * kind * state.bank[kind]
    for side in range(sides):
        others += efforts[side]
    return others - sides * efforts[search.side]


cdef inline int64_t expectimax(Search *search, const noripan_yut_state *state, int depth) noexcept nogil:
    cdef const noripan_yut_board *board = search.board
    cdef noripan_yut_state after
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef bint throwing = must_throw(board, state), ours = state.side == search.side
    cdef int i
    cdef int64_t value, result = 0
    search.nodes += 1
    if state.winner >= 0 or depth < MOVE_DEPTH + throwing:
        return score(search, state)
    if throwing:
        for i in range(NAK + 1):
            if weight_of(board, i):
                after = state[0]
                bank_throw(&after, i)
                settle(board, &after)
                result += weight_of(board, i) * expectimax(search, &after, depth - 1)
        return result // <int64_t>bit(CHANCE_BITS)
    result = -(1 << 24) if ours else 1 << 24
    for i in range(list_choices(board, state, choices, NORIPAN_YUT_MAX_MOVES)):
        after = state[0]
        move_stack(board, &after, choices[i].kind, choices[i].way)
        settle(board, &after)
        value = expectimax(search, &after, depth - MOVE_DEPTH)
        result = max(result, value) if ours else min(result, value)
    return result


cdef inline void score_choices(
    Search *search, const noripan_yut_state *state, const Choice *choices, int count, int depth, int64_t *worths
) noexcept nogil:
    cdef noripan_yut_state after
    cdef int i
    for i in range(count):
        after = state[0]
        move_stack(search.board, &after, choices[i].kind, choices[i].way)
        settle(search.board, &after)
        worths[i] = A_WIN if after.winner >= 0 else expectimax(search, &after, depth)
