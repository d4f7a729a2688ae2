# The caller's context (memory, cancel flag, budget) and the argument checks that kernels share.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from common.bits cimport load_shared, store_shared
from noripan_api cimport NORIPAN_BUDGET_SPENT, NORIPAN_CANCELED, NORIPAN_MAX_SIDE, NORIPAN_OK, noripan_context


cdef inline void *allocate(noripan_context *context, uint64_t size) noexcept nogil:
    if size != <size_t>size:
        return NULL
    if context != NULL and context.allocate != NULL:
        return context.allocate(context.user, size)
    return malloc(size)


cdef inline void release(noripan_context *context, void *memory) noexcept nogil:
    if context == NULL or context.release == NULL:
        free(memory)
    elif memory != NULL:
        context.release(context.user, memory)


cdef inline int32_t spend(noripan_context *context, int64_t work) noexcept nogil:
    """Count work done, and return the status that the call must stop with, if any."""
    if context == NULL:
        return NORIPAN_OK
    store_shared(&context.progress, context.progress + work)
    if load_shared(&context.cancel):
        return NORIPAN_CANCELED
    if 0 < context.budget < context.progress:
        return NORIPAN_BUDGET_SPENT
    return NORIPAN_OK


cdef inline int32_t fill_bytes(noripan_context *context, void *memory, int value, int64_t size) noexcept nogil:
    """A memset that can be canceled: the first touch of a gigabyte takes most of a second."""
    cdef int64_t done = 0, part = 1 << 24
    cdef int32_t status = NORIPAN_OK
    while done < size and status == NORIPAN_OK:
        memset(<uint8_t *>memory + done, value, min(part, size - done))
        done += part
        status = spend(context, 0)
    return status


cdef inline bint is_grid(int32_t height, int32_t width) noexcept nogil:
    return 0 < height <= NORIPAN_MAX_SIDE and 0 < width <= NORIPAN_MAX_SIDE


cdef inline bint is_inside(int32_t row, int32_t col, int32_t height, int32_t width) noexcept nogil:
    return 0 <= row < height and 0 <= col < width


cdef inline bint is_cell_size(int32_t size) noexcept nogil:
    return size == 1 or size == 2 or size == 4 or size == 8


cdef inline bint is_connectivity(int64_t connectivity) noexcept nogil:
    return connectivity == 4 or connectivity == 8
