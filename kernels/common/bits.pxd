# Word and vector primitives; primitives.h describes each.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "common/primitives.h" nogil:
    const uint64_t BYTE_LOWS
    const uint64_t BYTE_HIGHS
    bint rarely(bint condition)
    void prefetch(const void *address)
    int64_t load_shared(int64_t *address)
    void store_shared(int64_t *address, int64_t value)
    int lowest_bit(uint64_t word)
    int highest_bit(uint64_t word)
    int count_bits(uint64_t word)
    int nth_bit(uint64_t word, int n)
    uint64_t load_word(const void *data)
    uint32_t bytes_equal(const int8_t *data, int8_t value)
    void shift_in_equal(uint16_t *lanes, const int8_t *data, int8_t value)
    uint64_t nonzero_bytes(const uint8_t *data)
    void bytes_of_bits(uint8_t *data, uint64_t word)
    uint32_t zeros_of_three(const uint32_t *values)
    void paint_runs(int32_t *out, const int32_t *values, uint8_t starts, uint8_t present)

# Cells are only compared for equality, so one unsigned type serves every integer type of its size.
ctypedef fused cell_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef inline uint64_t bit(int index) noexcept nogil:
    return <uint64_t>1 << index


cdef inline uint64_t bits_through(int index) noexcept nogil:
    return (<uint64_t>2 << index) - 1


# The first release shipped these two, so a user's kernel may cimport them.
cdef inline uint64_t bits_of_flags(const uint8_t *flags) noexcept nogil:
    return nonzero_bytes(flags)


cdef inline void spread_values(int32_t *out, const int32_t *values, uint8_t steps, uint8_t present) noexcept nogil:
    cdef int i
    for i in range(8):
        out[i] = values[count_bits(steps & bits_through(i))] if present >> i & 1 else 0
