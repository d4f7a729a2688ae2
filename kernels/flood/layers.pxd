# The positions that the search holds after one number of steps, in memory that keeps to a budget.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.context cimport allocate, release
from flood.vectors cimport LANES, Bits, aligned
from noripan_api cimport noripan_context

cdef enum:
    # Besides a status of the header, a part of the search ends with one of these.
    OUT_OF_WORK = 1
    OUT_OF_MEMORY = 2

cdef struct Pool:
    noripan_context *context
    int64_t room  # bytes of the memory budget that are free
    bint failed  # the allocator, not the budget, said no

cdef struct Buffer:
    void *block
    void *data
    int64_t size

cdef struct Link:
    uint32_t parent  # in the trail
    uint16_t bound  # on the steps still needed
    uint8_t color  # of the step from the parent

cdef struct Note:
    Link link
    uint64_t colors  # left to clear
    uint64_t worth_trying
    int32_t rank  # lower is more promising

cdef struct Layer:
    Buffer positions
    Buffer notes
    int64_t count


cdef inline void drop(Pool *pool, Buffer *buffer) noexcept nogil:
    release(pool.context, buffer.block)
    pool.room += buffer.size
    memset(buffer, 0, sizeof(Buffer))


cdef inline bint reserve(Pool *pool, Buffer *buffer, int64_t size, int64_t used) noexcept nogil:
    """Make a buffer hold `size` bytes, and keep its first `used`. False when the memory is not there."""
    if size <= buffer.size:
        return True
    if used == 0:
        drop(pool, buffer)
    if size > pool.room:
        return False
    size += min(size, (pool.room - size) >> 2)
    cdef void *block = allocate(pool.context, size + 64)
    if block == NULL:
        pool.failed = True
        return False
    if used:
        memcpy(aligned(block), buffer.data, used)
    drop(pool, buffer)
    buffer.block, buffer.data, buffer.size = block, aligned(block), size
    pool.room -= size
    return True


cdef inline Bits *position_at(const Layer *layer, int64_t index, int chunks) noexcept nogil:
    return <Bits *>layer.positions.data + 2 * chunks * index


cdef inline Note *note_at(const Layer *layer, int64_t index) noexcept nogil:
    return <Note *>layer.notes.data + index


cdef inline bint make_room(Pool *pool, Layer *layer, int chunks) noexcept nogil:
    """Make room for one more batch, and for `transpose` to read past its end."""
    cdef int64_t wanted = layer.count + LANES + 64, each = 2 * chunks * sizeof(Bits)
    return (
        reserve(pool, &layer.positions, wanted * each, layer.count * each)
        and reserve(pool, &layer.notes, wanted * sizeof(Note), layer.count * sizeof(Note))
    )
