# The match type of a cell, from the lengths of the runs through it.

from libc.stdint cimport int32_t, uint8_t

from noripan_api cimport NORIPAN_MATCH_FIVE_FIVE, NORIPAN_MATCH_FOUR_FOUR


cdef inline uint8_t match_type(int32_t across, int32_t down) noexcept nogil:
    """Lengths are 0 where there is no run. A code is their sum, except where two sums would collide."""
    across, down = min(across, 5), min(down, 5)
    if across == down == 4:
        return NORIPAN_MATCH_FOUR_FOUR
    if across == down == 5:
        return NORIPAN_MATCH_FIVE_FIVE
    return across + down
