# The random stream of every generator. Its output is part of the product: it never changes.
#
# The generator is xoroshiro128++. (seed, item) maps to its 128-bit state one to one, through three Feistel rounds of
# the SplitMix64 finalizer, so that item i needs nothing from the items before it.

from libc.stdint cimport uint32_t, uint64_t

cdef struct Rng:
    uint64_t low
    uint64_t high


cdef inline uint64_t mix(uint64_t word) noexcept nogil:
    word += 0x9E3779B97F4A7C15ULL
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t rotate(uint64_t word, int by) noexcept nogil:
    return (word << by) | (word >> (64 - by))


cdef inline Rng stream(uint64_t seed, uint64_t item) noexcept nogil:
    cdef Rng rng
    rng.high = item ^ mix(seed)
    rng.low = seed ^ mix(rng.high)
    rng.high ^= mix(rng.low)
    rng.low |= (rng.low | rng.high) == 0  # the one state that would stay zero
    return rng


cdef inline uint64_t draw(Rng *rng) noexcept nogil:
    cdef uint64_t result = rotate(rng.low + rng.high, 17) + rng.low
    cdef uint64_t both = rng.low ^ rng.high
    rng.low = rotate(rng.low, 49) ^ both ^ (both << 21)
    rng.high = rotate(both, 28)
    return result


cdef inline uint32_t below(Rng *rng, uint32_t bound) noexcept nogil:
    """An unbiased draw from 0 to bound - 1, by Lemire's multiply and reject."""
    cdef uint64_t scaled = (draw(rng) >> 32) * bound
    if <uint32_t>scaled < bound:
        while <uint32_t>scaled < <uint32_t>(0U - bound) % bound:
            scaled = (draw(rng) >> 32) * bound
    return scaled >> 32
