# Exact winning chances in mid-turn. A table holds only the starts of turns, so the rest of this turn is searched.
#
# A bank can be spent in many orders that meet again, so a search that grows takes a memo. An entry is a pure function
# of its key, and what the memo happens to hold never changes a result.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.context cimport allocate, release, spend
from common.rng cimport mix
from noripan_api cimport (
    NORIPAN_NO_MEMORY, NORIPAN_OK, NORIPAN_YUT_MAX_MOVES, noripan_context, noripan_yut_board,
    noripan_yut_solver_layout, noripan_yut_state,
)
from yut.board cimport FINISHED, MO, NAK, YUT, is_at_once, list_chances, throws_again
from yut.table cimport BankCap, bank_cap, is_within, lay_out_table, look_up, placing_of
from yut.turn cimport Choice, bank_throw, list_choices, move_stack, must_throw, settle, ways_for

cdef enum:
    MEMO_ENTRIES = 1 << 17
    NODES_WITHOUT_MEMO = 256

cdef struct Entry:
    uint64_t bank
    uint64_t rest  # both placings and the throws owed; never zero
    double value

cdef struct Oracle:
    noripan_context *context
    const noripan_yut_board *board
    const uint8_t *table
    noripan_yut_solver_layout layout
    double chances[7]
    BankCap cap
    Entry *memo
    int64_t nodes
    int32_t status


cdef inline void open_oracle(
    Oracle *oracle, noripan_context *context, const noripan_yut_board *board, const void *table
) noexcept nogil:
    """`table` is the values, for rules that can be solved."""
    oracle.context, oracle.board, oracle.table = context, board, <const uint8_t *>table
    oracle.memo, oracle.nodes, oracle.status = NULL, 0, NORIPAN_OK
    oracle.cap = bank_cap(&board.rules)
    list_chances(&board.rules, oracle.chances)
    lay_out_table(&board.rules, &oracle.layout)


cdef inline void close_oracle(Oracle *oracle) noexcept nogil:
    release(oracle.context, oracle.memo)


cdef inline bint pieces_add_up(const noripan_yut_board *board, const noripan_yut_state *state) noexcept nogil:
    """Whether a caller's state is one that the table has a place for."""
    cdef int side, station, pieces
    cdef uint32_t occupied = 0
    for side in range(2):
        pieces = state.waiting[side] + state.finished[side]
        for station in range(1, FINISHED):
            pieces += state.stack[station] * (state.stations[side] >> station & 1)
            occupied |= <uint32_t>(state.stack[station] != 0) << station
        if pieces != board.rules.pieces or state.stations[side] & 1 != (state.waiting[side] != 0):
            return False
    return (
        state.stack[0] | state.stack[FINISHED] == 0 and state.stations[2] | state.stations[3] == 0
        and (state.stations[0] & state.stations[1]) >> 1 == 0
        and (state.stations[0] | state.stations[1]) >> 1 == occupied >> 1
    )


cdef inline double after_throwing(Oracle *oracle, const noripan_yut_state *state) noexcept nogil:
    cdef noripan_yut_state after
    cdef double total = 0, kept = 1
    cdef int kind
    for kind in range(NAK + 1):
        if throws_again(kind) and (
            not ways_for(oracle.board, state, kind) if is_at_once(&oracle.board.rules)
            else not is_within(oracle.cap, state.bank[YUT] + (kind == YUT), state.bank[MO] + (kind == MO))
        ):
            kept -= oracle.chances[kind]  # this throw is thrown again, with nothing changed
        elif oracle.chances[kind] > 0:
            after = state[0]
            bank_throw(&after, kind)
            settle(oracle.board, &after)
            total += oracle.chances[kind] * chance_for(oracle, &after, state.side)
    return total / kept


cdef inline double after_moving(Oracle *oracle, const noripan_yut_state *state, Choice choice) noexcept nogil:
    cdef noripan_yut_state after = state[0]
    move_stack(oracle.board, &after, choice.kind, choice.way)
    settle(oracle.board, &after)
    return chance_for(oracle, &after, state.side)


cdef inline Entry *memo_entry(Oracle *oracle, const Entry *key) noexcept nogil:
    oracle.nodes += 1
    oracle.status = spend(oracle.context, 1)
    if oracle.memo == NULL and oracle.nodes > NODES_WITHOUT_MEMO:
        oracle.memo = <Entry *>allocate(oracle.context, MEMO_ENTRIES * sizeof(Entry))
        if oracle.memo == NULL:
            oracle.status = NORIPAN_NO_MEMORY
        else:
            memset(oracle.memo, 0, MEMO_ENTRIES * sizeof(Entry))
    return NULL if oracle.memo == NULL else oracle.memo + mix(mix(key.bank) ^ key.rest) % MEMO_ENTRIES


cdef inline double chance_of_mover(Oracle *oracle, const noripan_yut_state *state) noexcept nogil:
    cdef int mover = placing_of(&oracle.layout, state, state.side)
    cdef int opponent = placing_of(&oracle.layout, state, 1 - state.side)
    if state.held == 0 and state.owed <= 1:
        return 0.5 + <double>look_up(&oracle.layout, oracle.table, mover, opponent)
    if oracle.status != NORIPAN_OK:
        return 0
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef Entry found
    cdef int i
    memcpy(&found.bank, state.bank, sizeof(found.bank))
    found.rest = <uint64_t>state.owed << 32 | <uint64_t>mover << 16 | opponent
    found.value = 0
    cdef Entry *entry = memo_entry(oracle, &found)
    if entry != NULL and entry.rest == found.rest and entry.bank == found.bank:
        return entry.value
    if must_throw(oracle.board, state):
        found.value = after_throwing(oracle, state)
    else:
        for i in range(list_choices(oracle.board, state, choices, NORIPAN_YUT_MAX_MOVES)):
            found.value = max(found.value, after_moving(oracle, state, choices[i]))
            if found.value >= 1:
                break
    if entry != NULL:
        entry[0] = found
    return found.value


cdef inline double chance_for(Oracle *oracle, const noripan_yut_state *state, int side) noexcept nogil:
    if state.winner >= 0:
        return state.winner == side
    cdef double chance = min(1.0, chance_of_mover(oracle, state))
    return chance if state.side == side else 1 - chance


cdef inline int rate_choices(
    Oracle *oracle, const noripan_yut_state *state, const Choice *choices, int count, double *chances
) noexcept nogil:
    """Returns the first of the best."""
    cdef int i, best = 0
    for i in range(count):
        chances[i] = after_moving(oracle, state, choices[i])
        if chances[i] > chances[best]:
            best = i
    return best
