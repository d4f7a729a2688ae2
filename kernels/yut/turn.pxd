# A turn: throwing, moving, and passing the sticks on.
#
# A side's pieces are a mask of stations, with the stack heights in one array that all sides share. The moves for a
# throw are then one AND with the board's mask of playable ways. Both throw modes are the same machine: a player owes
# throws and holds a bank, and the mode only says which comes first when there are both.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, lowest_bit, rarely
from common.rng cimport Rng, draw, mix, stream
from noripan_api cimport (
    NORIPAN_YUT_BACK_DO_RETRACES, NORIPAN_YUT_MAX_BANKED, NORIPAN_YUT_MAX_SIDES, noripan_yut_board, noripan_yut_move,
    noripan_yut_state,
)
from yut.board cimport (
    BACK_DO, CHANCE_BITS, FINISHED, KINDS, LONG_WAY, NAK, WAITING, follow, is_at_once, steps_of, throws_again,
    throws_earned,
)

cdef struct Choice:
    uint8_t kind
    uint8_t way


cdef inline void clear_state(const noripan_yut_board *board, noripan_yut_state *state, int player) noexcept nogil:
    cdef int side
    memset(state, 0, sizeof(noripan_yut_state))
    for side in range(board.rules.sides):
        state.stations[side] = 1
        state.waiting[side] = board.rules.pieces
    state.owed = 1
    state.player = player
    state.side = player % board.rules.sides
    state.winner = -1


cdef inline Rng stick_stream(uint64_t seed, uint64_t item) noexcept nogil:
    return stream(seed, item)


cdef inline Rng choice_stream(uint64_t seed, uint64_t item) noexcept nogil:
    """Apart from the sticks, so that a seed gives the same throws whoever chooses the moves."""
    return stream(mix(~seed), item)


cdef inline bint must_throw(const noripan_yut_board *board, const noripan_yut_state *state) noexcept nogil:
    return state.held == 0 or (state.owed > 0 and not is_at_once(&board.rules))


cdef inline uint64_t ways_from(const noripan_yut_board *board, uint64_t stations, int kind) noexcept nogil:
    return (stations | stations << LONG_WAY) & board.playable[kind]


cdef inline uint64_t ways_for(const noripan_yut_board *board, const noripan_yut_state *state, int kind) noexcept nogil:
    return ways_from(board, state.stations[state.side], kind)


cdef inline int list_choices(
    const noripan_yut_board *board, const noripan_yut_state *state, Choice *choices, int room
) noexcept nogil:
    cdef int kind, count = 0
    cdef uint64_t ways, kinds = state.held
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        ways = ways_for(board, state, kind)
        while ways and count < room:
            choices[count].kind = kind
            choices[count].way = lowest_bit(ways)
            ways &= ways - 1
            count += 1
    return count


cdef inline int target_of(
    const noripan_yut_board *board, const noripan_yut_state *state, int kind, int way
) noexcept nogil:
    cdef int trail
    if rarely(board.rules.flags & NORIPAN_YUT_BACK_DO_RETRACES) and kind == BACK_DO:
        trail = state.trail[way % LONG_WAY]
        return follow(board.rules.flags, way, kind, &trail) & 31
    return board.target[kind][way] & 31


cdef inline noripan_yut_move move_of(
    const noripan_yut_board *board, const noripan_yut_state *state, Choice choice
) noexcept nogil:
    cdef noripan_yut_move move
    move.steps = steps_of(choice.kind)
    move.source = choice.way % LONG_WAY
    move.target = target_of(board, state, choice.kind, choice.way)
    return move


cdef inline int kind_drawn(const noripan_yut_board *board, uint32_t drawn) noexcept nogil:
    cdef int i, kind = 0
    for i in range(KINDS):
        kind += drawn >= board.limits[i]
    return kind


cdef inline int throw_sticks(const noripan_yut_board *board, Rng *sticks) noexcept nogil:
    return kind_drawn(board, draw(sticks) >> (64 - CHANCE_BITS))


cdef inline void bank_throw(noripan_yut_state *state, int kind) noexcept nogil:
    state.owed -= not throws_again(kind)
    if kind != NAK:
        state.bank[kind] += state.bank[kind] < NORIPAN_YUT_MAX_BANKED
        state.held |= 1 << kind


cdef inline int owner_of(const noripan_yut_state *state, int station) noexcept nogil:
    """The side on a station that is not empty."""
    cdef int side, owner = 0
    for side in range(1, NORIPAN_YUT_MAX_SIDES):
        owner |= side * (state.stations[side] >> station & 1)
    return owner


cdef inline int carry_stack(
    const noripan_yut_board *board, noripan_yut_state *state, int side, int kind, uint32_t source, uint32_t target
) noexcept nogil:
    """Move the pieces, and return how many they capture. Only a capture and a win take a branch."""
    cdef uint32_t enters = source == WAITING
    cdef uint32_t pieces = state.stack[source] + enters
    cdef uint32_t waiting = state.waiting[side] - enters
    cdef uint32_t own = state.stations[side] ^ (<uint32_t>(waiting * enters == 0) << source)
    cdef uint32_t there = state.stack[target]
    cdef int victim, captured = 0
    state.waiting[side] = waiting
    state.stack[source] = 0
    if rarely(there & ((own >> target & 1) - 1)):  # someone is there, and it is not us
        victim = owner_of(state, target)
        captured, there = there, 0
        state.stations[victim] = (state.stations[victim] & ~<uint32_t>bit(target)) | 1
        state.waiting[victim] += captured
        state.owed += throws_earned(&board.rules, kind, captured)
    state.stack[target] = there + pieces
    state.stations[side] = (own | <uint32_t>bit(target)) & ~<uint32_t>bit(FINISHED)
    state.finished[side] += state.stack[FINISHED]
    state.stack[FINISHED] = 0
    if rarely(state.finished[side] >= board.rules.pieces):
        state.winner = side
    return captured


cdef inline void spend_throw(noripan_yut_state *state, int kind) noexcept nogil:
    state.bank[kind] -= 1
    state.held &= ~((state.bank[kind] == 0) << kind)


cdef inline int move_stack(const noripan_yut_board *board, noripan_yut_state *state, int kind, int way) noexcept nogil:
    """Spend a throw on a playable way. Returns the pieces captured."""
    cdef int trail, source = way & (LONG_WAY - 1), target = target_of(board, state, kind, way)
    spend_throw(state, kind)
    if rarely(board.rules.flags & NORIPAN_YUT_BACK_DO_RETRACES):
        trail = state.trail[source]
        follow(board.rules.flags, way, kind, &trail)
        state.trail[source] = 0
        state.trail[target] = trail if target != FINISHED else 0
    return carry_stack(board, state, state.side, kind, source, target)


cdef inline bint can_move(const noripan_yut_board *board, const noripan_yut_state *state) noexcept nogil:
    cdef uint64_t kinds = state.held
    while kinds:
        if ways_for(board, state, lowest_bit(kinds)):
            return True
        kinds &= kinds - 1
    return False


cdef inline void empty_bank(noripan_yut_state *state) noexcept nogil:
    memset(state.bank, 0, sizeof(state.bank))
    state.held = 0


cdef inline int next_side(const noripan_yut_board *board, int side) noexcept nogil:
    return (side + 1) & -(side + 1 != board.rules.sides)


cdef inline void pass_turn(const noripan_yut_board *board, noripan_yut_state *state) noexcept nogil:
    state.player = (state.player + 1) * (state.player + 1 != board.rules.players)
    state.side = next_side(board, state.side)
    state.owed = 1


cdef inline int settle(const noripan_yut_board *board, noripan_yut_state *state) noexcept nogil:
    """Go on from a throw or a move to the next decision. Returns the mask of the kinds that lapsed."""
    cdef int lapsed = 0
    if state.winner >= 0:
        empty_bank(state)
        state.owed = 0
        return 0
    if not must_throw(board, state) and not can_move(board, state):
        lapsed = state.held
        empty_bank(state)
    if state.held | state.owed == 0:
        pass_turn(board, state)
    return lapsed
