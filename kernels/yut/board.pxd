# The board and the sticks: where a throw leads, and how likely it is.
#
#     10   9   8   7   6   5
#     11  26          21   4
#     12     27    22      3
#               23
#     13     24    28      2
#     14  25          29   1
#     15  16  17  18  19  20
#
# A throw's "kind" is its index in the tables: 0 for back-do, 1 to 5 for its steps, and 6 for nak.

from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit
from noripan_api cimport (
    NORIPAN_YUT_AT_ONCE, NORIPAN_YUT_BACK_DO, NORIPAN_YUT_BACK_DO_ENTERS, NORIPAN_YUT_BACK_DO_FINISHES,
    NORIPAN_YUT_BY_25, NORIPAN_YUT_BY_27, NORIPAN_YUT_BY_29, NORIPAN_YUT_CAPTURE_EVERY, NORIPAN_YUT_CAPTURE_PER_PIECE,
    NORIPAN_YUT_CAPTURE_UNDER_YUT, NORIPAN_YUT_EXACT_FINISH, NORIPAN_YUT_FINISH_ON_LANDING,
    NORIPAN_YUT_OPTIONAL_SHORTCUTS, noripan_yut_board, noripan_yut_rules,
)

cdef enum:
    WAITING = 0
    CORNER = 20
    CENTER = 23
    FINISHED = 30
    STATIONS = 29  # on the board
    NOWHERE = -1
    LONG_WAY = 32  # added to a station: pass its shortcut by

    BACK_DO = 0
    DO = 1
    YUT = 4
    MO = 5
    NAK = 6
    KINDS = 6  # that can be banked

    CHANCE_BITS = 31


cdef inline bint is_at_once(const noripan_yut_rules *rules) noexcept nogil:
    return rules.flags & NORIPAN_YUT_AT_ONCE != 0


cdef inline int kind_of(int steps) noexcept nogil:
    return BACK_DO if steps < 0 else NAK if steps == 0 else steps


cdef inline int steps_of(int kind) noexcept nogil:
    return -1 if kind == BACK_DO else 0 if kind == NAK else kind


cdef inline bint throws_again(int kind) noexcept nogil:
    return YUT <= kind <= MO


cdef inline int throws_earned(const noripan_yut_rules *rules, int kind, int captured) noexcept nogil:
    if rules.capture_throws == NORIPAN_YUT_CAPTURE_UNDER_YUT:
        return kind < YUT
    if rules.capture_throws == NORIPAN_YUT_CAPTURE_PER_PIECE:
        return captured
    return rules.capture_throws == NORIPAN_YUT_CAPTURE_EVERY


cdef inline int station_in_order(int place) noexcept nogil:
    """The stations from place 0 to 28, in an order where every step forward leads to a later one."""
    cdef const char *order = [
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 21, 12, 22, 13, 26, 14, 27, 23, 24, 25, 15, 16, 17, 18, 28, 19, 29, 20
    ]
    return order[place]


cdef inline int shortcut_from(int station) noexcept nogil:
    return 21 if station == 5 else 26 if station == 10 else 28 if station == CENTER else NOWHERE


cdef inline int straight_on(int station, int previous) noexcept nogil:
    if station == CENTER:
        return 28 if previous == 27 else 24
    if station == 25:
        return 15
    if station == 27:
        return CENTER
    return CORNER if station == 29 else FINISHED if station == CORNER else station + 1


cdef inline int step_back(int station, int trail) noexcept nogil:
    if station == 15 and trail & NORIPAN_YUT_BY_25:
        return 25
    if station == CENTER and trail & NORIPAN_YUT_BY_27:
        return 27
    if station == CORNER and trail & NORIPAN_YUT_BY_29:
        return 29
    if station <= 1:
        return CORNER
    return 5 if station == 21 else 10 if station == 26 else CENTER if station == 28 else station - 1


cdef inline int trail_after(int trail, int previous, int station) noexcept nogil:
    if station == 15:
        return trail | NORIPAN_YUT_BY_25 if previous == 25 else trail & ~NORIPAN_YUT_BY_25
    if station == CENTER:
        return trail | NORIPAN_YUT_BY_27 if previous == 27 else trail & ~NORIPAN_YUT_BY_27
    if station == CORNER:
        return trail | NORIPAN_YUT_BY_29 if previous == 29 else trail & ~NORIPAN_YUT_BY_29
    return trail


cdef inline int follow(int flags, int way, int kind, int *trail) noexcept nogil:
    """Where a throw takes a stack, or NOWHERE. `trail` is brought up to date."""
    cdef int station = way % LONG_WAY
    cdef int previous = NOWHERE
    cdef int ahead = shortcut_from(station)
    cdef int last = CORNER if flags & NORIPAN_YUT_FINISH_ON_LANDING else FINISHED
    if station >= FINISHED:
        return NOWHERE
    if way >= LONG_WAY and (ahead == NOWHERE or kind == BACK_DO or not flags & NORIPAN_YUT_OPTIONAL_SHORTCUTS):
        return NOWHERE
    if kind == BACK_DO:
        if not flags & (NORIPAN_YUT_BACK_DO_ENTERS if station == WAITING else NORIPAN_YUT_BACK_DO):
            return NOWHERE
        ahead = step_back(station, trail[0])
        return FINISHED if ahead == last or (station == 1 and flags & NORIPAN_YUT_BACK_DO_FINISHES) else ahead
    if way >= LONG_WAY or ahead == NOWHERE:
        ahead = straight_on(station, NOWHERE)
    while True:
        previous, station = station, ahead
        trail[0] = trail_after(trail[0], previous, station)
        kind -= 1
        if station == last or station == FINISHED:
            return NOWHERE if kind > 0 and flags & NORIPAN_YUT_EXACT_FINISH else FINISHED
        if kind == 0:
            return station
        ahead = straight_on(station, previous)


cdef inline void list_chances(const noripan_yut_rules *rules, double *chances) noexcept nogil:
    cdef double flat = rules.flat, curved = 1 - rules.flat, lands = 1 - rules.nak
    cdef double one_stick = lands * flat * curved * curved * curved
    chances[BACK_DO] = one_stick if rules.flags & NORIPAN_YUT_BACK_DO else 0
    chances[DO] = 4 * one_stick - chances[BACK_DO]
    chances[2] = 6 * lands * flat * flat * curved * curved
    chances[3] = 4 * lands * flat * flat * flat * curved
    chances[YUT] = lands * flat * flat * flat * flat
    chances[MO] = lands * curved * curved * curved * curved
    chances[NAK] = rules.nak


cdef inline uint64_t both(uint64_t chance, uint64_t other) noexcept nogil:
    return chance * other >> CHANCE_BITS


cdef inline void set_limits(noripan_yut_board *board) noexcept nogil:
    """The same chances in integers, which decide the throws of a replay."""
    cdef uint64_t certain = bit(CHANCE_BITS)
    cdef uint64_t flat = <uint64_t>(board.rules.flat * certain)
    cdef uint64_t lands = certain - <uint64_t>(board.rules.nak * certain)
    cdef uint64_t flats = both(flat, flat), curves = both(certain - flat, certain - flat)
    cdef uint64_t mixed = both(flat, certain - flat)
    cdef uint64_t one_stick = both(lands, both(mixed, curves))
    board.limits[BACK_DO] = one_stick if board.rules.flags & NORIPAN_YUT_BACK_DO else 0
    board.limits[DO] = 4 * one_stick
    board.limits[2] = board.limits[DO] + 6 * both(lands, both(mixed, mixed))
    board.limits[3] = board.limits[2] + 4 * both(lands, both(mixed, flats))
    board.limits[YUT] = board.limits[3] + both(lands, both(flats, flats))
    board.limits[MO] = lands


cdef inline uint32_t weight_of(const noripan_yut_board *board, int kind) noexcept nogil:
    cdef uint32_t upper = <uint32_t>bit(CHANCE_BITS) if kind == NAK else board.limits[kind]
    return upper - (board.limits[kind - 1] if kind else 0)


cdef inline void set_effort(noripan_yut_board *board) noexcept nogil:
    """One pass from the finish back. Back-do is left out, and the cap keeps lopsided sticks within range."""
    cdef int place, station, kind
    cdef int64_t total, weights
    for place in range(STATIONS - 1, -2, -1):
        station = station_in_order(place) if place >= 0 else WAITING
        total = 100 * <int64_t>board.limits[MO]
        weights = 1
        for kind in range(DO, KINDS):
            if board.playable[kind] & bit(station):
                total += <int64_t>weight_of(board, kind) * board.effort[board.target[kind][station]]
                weights += weight_of(board, kind)
        board.effort[station] = <int16_t>min(total // weights, 5000)


cdef inline void build_board(noripan_yut_board *board, const noripan_yut_rules *rules) noexcept nogil:
    cdef int kind, way, target, trail
    cdef noripan_yut_rules kept = rules[0]  # the rules may be this board's own
    memset(board, 0, sizeof(noripan_yut_board))
    board.rules = kept
    for kind in range(KINDS):
        for way in range(2 * LONG_WAY):
            trail = 0
            target = follow(kept.flags, way, kind, &trail)
            if target != NOWHERE:
                board.playable[kind] |= bit(way)
                board.target[kind][way] = target
    set_limits(board)
    set_effort(board)
