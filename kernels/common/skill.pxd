# Skill: how a bot of any game errs. It weighs its moves as it does at its best, and then draws one.
#
# A move's chance halves for each `unit * (1 - skill) / skill` by which it falls short of the best. So moves that look
# alike are often mixed up and blunders are rare, skill 0 is random play, and toward 1 only the best is left. A game
# chooses its `unit` so that win rates rise about evenly. All is in integers, so that every host plays alike.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from common.checks cimport check_real
from common.rng cimport Rng, below
from noripan_api cimport noripan_error

cdef enum:
    FULL_SKILL = 1 << 16  # here a bot plays its own choice, and draws nothing more
    HALVING = 256  # in the units of a shortfall
    FINEST = 20  # halvings, past which a move is never drawn. The chances of 2,047 moves add up within 32 bits


cdef inline int32_t check_skill(noripan_error *error, const char *name, double skill) noexcept nogil:
    return check_real(error, name, skill, 0, 1)


cdef inline int32_t skill_of(double skill) noexcept nogil:
    """From 0 to FULL_SKILL."""
    return <int32_t>(skill * <double>FULL_SKILL)


cdef inline uint32_t chance_of(int64_t shortfall, int64_t sharpness, int64_t unit) noexcept nogil:
    """Between two halvings it falls in a straight line."""
    cdef int64_t units = min(shortfall, <int64_t>1 << 46) * HALVING // unit
    cdef uint64_t steps = min(units, <int64_t>1 << 30) * sharpness >> 16
    if steps >= FINEST * HALVING:
        return 0
    return ((2 * HALVING - steps % HALVING) << 11) >> steps // HALVING


cdef inline int32_t draw_move(Rng *rng, int64_t *worths, int32_t count, int32_t skill, int64_t unit) noexcept nogil:
    """The index of one of `count` moves, for a skill under FULL_SKILL. It overwrites `worths`."""
    cdef int64_t sharpness = <int64_t>skill * FULL_SKILL // (FULL_SKILL - skill), best = worths[0], total = 0
    cdef int32_t move
    for move in range(1, count):
        best = max(best, worths[move])
    for move in range(count):
        total += chance_of(best - worths[move], sharpness, unit)
        worths[move] = total
    total, move = below(rng, <uint32_t>total), 0
    while worths[move] <= total:
        move += 1
    return move
