# .NET's seeded System.Random: Knuth's subtractive generator, with the lag that .NET ships.

from libc.stdint cimport INT32_MAX, INT32_MIN, int32_t, uint32_t

cdef struct DotnetRng:
    int32_t table[56]
    int32_t near
    int32_t far


cdef inline int32_t wrapped_difference(int32_t left, int32_t right) noexcept nogil:
    cdef int32_t difference = <int32_t>(<uint32_t>left - <uint32_t>right)
    return difference + INT32_MAX if difference < 0 else difference


cdef inline void seed_dotnet(DotnetRng *rng, int32_t seed) noexcept nogil:
    cdef int32_t magnitude = INT32_MAX if seed == INT32_MIN else max(seed, -seed)
    cdef int32_t previous = 161803398 - magnitude
    cdef int32_t current = 1
    cdef int i, _sweep
    rng.table[55] = previous
    for i in range(1, 55):
        rng.table[21 * i % 55] = current
        previous, current = current, wrapped_difference(previous, current)
    for _sweep in range(4):
        for i in range(1, 56):
            rng.table[i] = wrapped_difference(rng.table[i], rng.table[1 + (i + 30) % 55])
    rng.near = 0
    rng.far = 21


cdef inline uint32_t dotnet_below(DotnetRng *rng, uint32_t bound) noexcept nogil:
    rng.near = rng.near + 1 if rng.near < 55 else 1
    rng.far = rng.far + 1 if rng.far < 55 else 1
    cdef int32_t sample = <int32_t>(<uint32_t>rng.table[rng.near] - <uint32_t>rng.table[rng.far])
    sample = wrapped_difference(sample, sample == INT32_MAX)
    rng.table[rng.near] = sample
    return min(<uint32_t>(<int32_t>(sample * (1.0 / INT32_MAX) * bound)), bound - 1)
