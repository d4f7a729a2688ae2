# What the solver works out once: every placing's moves, and the states that a turn can be in.
#
# A "layer" holds a value for each of the mover's placings, at one state of the turn. Layer 0 is the turn's end. With
# `at_once`, layer k has k throws owed. With a bank, a layer is a pair: what is pending (throws owed, and throws under
# yut in the bank), and the run of yuts and mos in the bank.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t

from noripan_api cimport (
    NORIPAN_YUT_CAPTURE_NONE, NORIPAN_YUT_CAPTURE_UNDER_YUT, noripan_yut_rules, noripan_yut_solver_layout,
)
from yut.board cimport is_at_once
from yut.table cimport MOST_OF_A_KIND

cdef enum:
    SOLVER_MARK = 0x59555431
    WON = 0  # two placings of block 0
    NO_MOVE = 1

    # Pending throws are a number in base 6. From the lowest digit: back-dos, dos, gaes, geols, throws owed.
    BASE = 6
    ONE_OWED = 1296
    PENDING_CODES = 7776
    MAX_PENDINGS = 252

cdef struct Placing:
    uint32_t stations  # on the board
    float rethrows  # makes up for a yut or mo that cannot be played, and is thrown again
    uint8_t station[4]  # of each stack, then zeros
    uint8_t height[4]
    uint16_t without[4]  # the placing after that stack is captured

cdef struct Solver:
    # Followed by a Placing for each placing, and then by uint16 moves[placing][kind][width].
    uint32_t mark
    int32_t width  # moves for a throw; short lists repeat a move
    noripan_yut_rules rules
    noripan_yut_solver_layout layout
    double chances[7]
    int32_t runs
    uint8_t run[(MOST_OF_A_KIND + 1) * (MOST_OF_A_KIND + 1)][2]
    int16_t run_index[MOST_OF_A_KIND + 2][MOST_OF_A_KIND + 2]  # -1 past the cap
    int16_t pending[MAX_PENDINGS]
    uint8_t pending_index[PENDING_CODES]
    int32_t layers[5]  # by the opponent's waiting pieces, which bound what captures can have earned


cdef inline const Placing *placings_of(const Solver *solver) noexcept nogil:
    return <const Placing *>(solver + 1)


cdef inline const uint16_t *moves_of(const Solver *solver) noexcept nogil:
    return <const uint16_t *>(placings_of(solver) + 16 * solver.layout.blocks)


cdef inline bint is_plain(const noripan_yut_rules *rules) noexcept nogil:
    """Whether a capture always leads to a position in the table, so that nothing in mid-turn has to be stored."""
    return is_at_once(rules) and rules.capture_throws == NORIPAN_YUT_CAPTURE_UNDER_YUT


cdef inline int most_pending(const noripan_yut_rules *rules, int captured) noexcept nogil:
    if rules.capture_throws == NORIPAN_YUT_CAPTURE_UNDER_YUT or rules.capture_throws == NORIPAN_YUT_CAPTURE_NONE:
        return 1
    return 1 + captured


cdef inline int one_of(int kind) noexcept nogil:
    """The pending code of one throw under yut."""
    return 1 if kind == 0 else BASE if kind == 1 else BASE * BASE if kind == 2 else BASE * BASE * BASE
