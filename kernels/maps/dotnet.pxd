# .NET's seeded System.Random: Knuth's subtractive generator, with the lag that .NET ships.
#
# A sample is the one 55 before it less the one 34 before it. So up to 34 are drawn at once, in a loop that vectorizes.

from libc.stdint cimport INT32_MAX, INT32_MIN, int32_t, uint32_t
from libc.string cimport memmove

cdef enum:
    LONG_LAG = 55
    SHORT_LAG = 34

cdef struct DotnetRng:
    int32_t samples[LONG_LAG + SHORT_LAG]  # the last 55, oldest first, and room for the next


cdef inline int32_t wrapped_difference(int32_t left, int32_t right) noexcept nogil:
    cdef int32_t difference = <int32_t>(<uint32_t>left - <uint32_t>right)
    return difference + (INT32_MAX & difference >> 31)


cdef inline void seed_dotnet(DotnetRng *rng, int32_t seed) noexcept nogil:
    cdef int32_t magnitude = INT32_MAX if seed == INT32_MIN else max(seed, -seed)
    cdef int32_t previous = 161803398 - magnitude
    cdef int32_t current = 1
    cdef int i, _sweep
    rng.samples[54] = previous
    for i in range(1, 55):
        rng.samples[21 * i % 55 - 1] = current
        previous, current = current, wrapped_difference(previous, current)
    for _sweep in range(4):
        for i in range(24):
            rng.samples[i] = wrapped_difference(rng.samples[i], rng.samples[i + 31])
        for i in range(24, 55):
            rng.samples[i] = wrapped_difference(rng.samples[i], rng.samples[i - 24])


cdef inline void draw_dotnet(DotnetRng *rng, int32_t bound, int32_t count, uint32_t *draws) noexcept nogil:
    """Up to 34 draws: the first under `bound`, and each next under one less."""
    cdef int32_t i, sample
    for i in range(count):
        sample = <int32_t>(<uint32_t>rng.samples[i] - <uint32_t>rng.samples[i + LONG_LAG - SHORT_LAG])
        sample = wrapped_difference(sample, sample == INT32_MAX)
        rng.samples[i + LONG_LAG] = sample
        draws[i] = min(<uint32_t>(<int32_t>(sample * (1.0 / INT32_MAX) * (bound - i))), <uint32_t>(bound - i - 1))
    memmove(rng.samples, &rng.samples[count], LONG_LAG * sizeof(int32_t))
