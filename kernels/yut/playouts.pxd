# Games in which every player is the random bot. They are move for move those of the general loop, found with less work.
#
# Seven throws in eight are under yut and fall into an empty bank, so they are played without ever being banked, and a
# throw is read from a table of its top bits. Trails are not kept, nor is the player of a team.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from common.bits cimport count_bits, lowest_bit, nth_bit, rarely
from common.context cimport spend
from common.rng cimport Rng, below, draw
from noripan_api cimport NORIPAN_OK, noripan_context, noripan_yut_board, noripan_yut_result, noripan_yut_state
from yut.board cimport CHANCE_BITS, LONG_WAY, YUT
from yut.turn cimport (
    bank_throw, carry_stack, kind_drawn, must_throw, next_side, settle, spend_throw, ways_for, ways_from,
)

cdef enum:
    TOP_BITS = 10
    UNDECIDED = 255
    TURNS_A_CHECK = 1024  # lopsided sticks with an exact finish can make one game very long

cdef struct Tally:
    int64_t moves
    int64_t turns
    int64_t captures


cdef inline void write_result(noripan_yut_result *result, int winner, Tally tally) noexcept nogil:
    result.winner = winner
    result.moves_used = min(tally.moves, INT32_MAX)
    result.turns = min(tally.turns, INT32_MAX)
    result.captures = min(tally.captures, INT32_MAX)


cdef inline void list_kinds(const noripan_yut_board *board, uint8_t *kinds) noexcept nogil:
    """The throw for each value of a draw's top bits, where those settle it."""
    cdef uint32_t top, span = 1 << (CHANCE_BITS - TOP_BITS)
    for top in range(1 << TOP_BITS):
        kinds[top] = kind_drawn(board, top * span)
        if kinds[top] != kind_drawn(board, top * span + span - 1):
            kinds[top] = UNDECIDED


cdef inline int take_way(
    const noripan_yut_board *board, noripan_yut_state *state, int side, int kind, uint32_t way
) noexcept nogil:
    return carry_stack(board, state, side, kind, way % LONG_WAY, board.target[kind][way])


cdef inline int spend_at_random(const noripan_yut_board *board, noripan_yut_state *state, Rng *choices) noexcept nogil:
    """Make one move from the bank, and return the pieces captured."""
    cdef uint64_t ways, kinds = state.held
    cdef int kind, index, count = 0
    # Nearly every bank has one or two kinds. Taking two at once, with no branch, saves a misprediction a move.
    cdef uint64_t later = kinds & (kinds - 1)
    cdef int first = lowest_bit(kinds), second = lowest_bit(later | kinds * (later == 0))
    cdef uint64_t first_ways = ways_for(board, state, first)
    cdef uint64_t second_ways = ways_for(board, state, second) * (later != 0)
    cdef int passed
    if not rarely(later & (later - 1)):
        count = count_bits(first_ways)
        index = below(choices, count + count_bits(second_ways))
        passed = index >= count
        ways = first_ways ^ ((first_ways ^ second_ways) * passed)
        kind = first + (second - first) * passed
        index -= count * passed
    else:
        while kinds:
            count += count_bits(ways_for(board, state, lowest_bit(kinds)))
            kinds &= kinds - 1
        index = below(choices, count)
        kinds = state.held
        kind, ways = first, first_ways
        while index >= count_bits(ways):
            index -= count_bits(ways)
            kinds &= kinds - 1
            kind = lowest_bit(kinds)
            ways = ways_for(board, state, kind)
    spend_throw(state, kind)
    return take_way(board, state, state.side, kind, nth_bit(ways, index))


cdef inline uint64_t play_small_throws(
    const noripan_yut_board *board, const uint8_t *kinds, noripan_yut_state *state, Rng *sticks, Rng *choices,
    Tally *tally,
) noexcept nogil:
    """From an empty bank and one throw owed, go on while that stays so. Returns the draw of the first throw left."""
    cdef int kind, side = state.side
    cdef uint64_t ways, drawn = draw(sticks)
    while kinds[drawn >> (64 - TOP_BITS)] < YUT:
        kind = kinds[drawn >> (64 - TOP_BITS)]
        drawn = draw(sticks)
        ways = ways_from(board, state.stations[side], kind)
        if not rarely(ways == 0):
            tally.moves += 1
            if rarely(take_way(board, state, side, kind, nth_bit(ways, below(choices, count_bits(ways))))):
                tally.captures += 1
                state.owed -= 1
                if state.owed == 1:
                    continue
                if state.owed:
                    break
                state.owed = 1
            if rarely(state.winner >= 0):
                break
        side = next_side(board, side)
        tally.turns += 1
    state.side = side
    return drawn


cdef inline int32_t play_at_random(
    noripan_context *context, const noripan_yut_board *board, const uint8_t *kinds, noripan_yut_state *state,
    Rng sticks, Rng choices, noripan_yut_result *result,
) noexcept nogil:
    cdef Tally tally = Tally(0, 1, 0)
    cdef int kind, side, status
    cdef int64_t reported = 0
    cdef uint64_t drawn
    while state.winner < 0:
        if rarely(tally.turns - reported >= TURNS_A_CHECK):
            status = spend(context, tally.turns - reported)
            reported = tally.turns
            if status != NORIPAN_OK:
                return status
        if state.held == 0 and state.owed == 1:
            drawn = play_small_throws(board, kinds, state, &sticks, &choices, &tally)
            if state.winner >= 0:
                break
        else:
            drawn = draw(&sticks)
        kind, side = kinds[drawn >> (64 - TOP_BITS)], state.side
        bank_throw(state, kind_drawn(board, drawn >> (64 - CHANCE_BITS)) if rarely(kind == UNDECIDED) else kind)
        settle(board, state)
        while not must_throw(board, state):
            tally.captures += spend_at_random(board, state, &choices) != 0
            tally.moves += 1
            settle(board, state)
        tally.turns += state.side != side
    write_result(result, state.winner, tally)
    return spend(context, tally.turns - reported)
