# The random stream itself, for a host that makes choices of its own.

from libc.stdint cimport int32_t, int64_t, uint64_t

from common.checks cimport check_limit, check_output
from common.rng cimport Rng, draw, stream
from noripan_api cimport NORIPAN_OK, noripan_error


cdef public int32_t noripan_draw_numbers(
    uint64_t seed, uint64_t index, uint64_t *numbers, int64_t count, noripan_error *error
) noexcept nogil:
    cdef Rng rng = stream(seed, index)
    cdef int32_t i, status = (
        check_output(error, "numbers", numbers, count) or check_limit(error, "count", count, 0, 1 << 24)
    )
    for i in range(count if status == NORIPAN_OK else 0):
        numbers[i] = draw(&rng)
    return status
