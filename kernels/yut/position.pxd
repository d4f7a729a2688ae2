# Setting up a position from a list of pieces, with all that the rules ask of one.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from common.bits cimport bit
from common.checks cimport check_least, check_range, refuse
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_YUT_BACK_DO, NORIPAN_YUT_BACK_DO_RETRACES, NORIPAN_YUT_FINISH_ON_LANDING,
    NORIPAN_YUT_MAX_BANKED, NORIPAN_YUT_MAX_PENDING, noripan_error, noripan_yut_board, noripan_yut_rules,
    noripan_yut_state,
)
from yut.board cimport BACK_DO, CORNER, FINISHED, KINDS, MO, WAITING, YUT, is_at_once
from yut.turn cimport clear_state, owner_of

cdef enum:
    MOST_PIECES = 16  # of all sides
    ALL_TRAILS = 7

cdef struct Setup:
    uint8_t stations[MOST_PIECES]  # side after side
    uint8_t trails[MOST_PIECES]
    int64_t bank[KINDS]
    int64_t player
    int64_t owed
    int64_t earned  # throws past MAX_PENDING, which captures in this turn may have brought


cdef inline int32_t check_station(noripan_error *error, const char *name, int64_t station) noexcept nogil:
    return check_range(error, name, station, WAITING, FINISHED)


cdef inline int32_t place_piece(
    noripan_error *error, const noripan_yut_rules *rules, noripan_yut_state *state, int side, int station, int trail
) noexcept nogil:
    if station == WAITING or station > FINISHED:
        return check_station(error, "a station", station)
    state.waiting[side] -= 1
    state.stations[side] &= ~(1u if state.waiting[side] == 0 else 0u)
    if station == FINISHED:
        state.finished[side] += 1
        if state.finished[side] == rules.pieces:
            if state.winner >= 0:
                return refuse(error, "only one side can have finished")
            state.winner = side
        return NORIPAN_OK
    if state.stack[station] and owner_of(state, station) != side:
        return refuse(error, "two sides cannot both stand on station {}", station)
    if station == CORNER and rules.flags & NORIPAN_YUT_FINISH_ON_LANDING:
        return refuse(error, "with finish='land', a piece on {} has finished: give it as {}", station, <int>FINISHED)
    state.stations[side] |= <uint32_t>bit(station)
    state.stack[station] += 1
    if rules.flags & NORIPAN_YUT_BACK_DO_RETRACES:
        state.trail[station] |= trail
    return check_range(error, "a trail", trail, 0, ALL_TRAILS)


cdef inline int32_t fill_bank(
    noripan_error *error, const noripan_yut_rules *rules, noripan_yut_state *state, const Setup *setup
) noexcept nogil:
    cdef int64_t small = 0, large = setup.bank[YUT] + setup.bank[MO]
    cdef int kind
    for kind in range(YUT):
        small += setup.bank[kind]
    if setup.bank[BACK_DO] and not rules.flags & NORIPAN_YUT_BACK_DO:
        return refuse(error, "the bank holds a back-do, but the rules have back_do=False")
    if is_at_once(rules) and small + large > 1:
        return refuse(error, "with throws='at_once' the bank holds one throw at most, not {}", small + large)
    if setup.owed > NORIPAN_YUT_MAX_PENDING + setup.earned - small:
        return refuse(
            error, "throws owed, and throws under yut in the bank, may be {} at most", <int>NORIPAN_YUT_MAX_PENDING
        )
    for kind in range(KINDS):
        if setup.bank[kind] > NORIPAN_YUT_MAX_BANKED:
            return refuse(error, "the bank may hold {} of one throw at most", <int>NORIPAN_YUT_MAX_BANKED)
        state.bank[kind] = setup.bank[kind]
        state.held |= (setup.bank[kind] != 0) << kind
    state.owed = max(setup.owed, 1) if is_at_once(rules) and large else setup.owed
    return NORIPAN_OK


cdef inline int32_t set_up(
    noripan_error *error, const noripan_yut_board *board, const Setup *setup, noripan_yut_state *state
) noexcept nogil:
    """`state` is scratch until this succeeds, and is then still to be settled."""
    cdef const noripan_yut_rules *rules = &board.rules
    cdef int i
    cdef int32_t status = (
        check_range(error, "player", setup.player, 0, rules.players - 1) or check_least(error, "owed", setup.owed, 0)
    )
    if status != NORIPAN_OK:
        return status
    clear_state(board, state, setup.player)
    for i in range(rules.sides * rules.pieces):
        status = status or place_piece(error, rules, state, i // rules.pieces, setup.stations[i], setup.trails[i])
    return status or fill_bank(error, rules, state, setup)
