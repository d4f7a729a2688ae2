# The checks that kernels share. Each returns NORIPAN_OK, or a status after it has worded the refusal, so that they
# chain with `or`. Names in a sentence are those of the Python API wherever it has the argument too.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint32_t, uintptr_t

from common.context cimport is_cell_size, is_grid, is_inside
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MAX_SIDE, NORIPAN_NO_ROOM, NORIPAN_OK, NORIPAN_PAST_LIMIT, NORIPAN_UNSET,
    noripan_error,
)

cdef extern from "common/sentences.h" nogil:
    int32_t fail(noripan_error *error, int32_t status, const char *format, ...)
    int32_t refuse(noripan_error *error, const char *format, ...)
    void say_more(noripan_error *error, const char *format, ...)
    void respell_real(char *shown)


cdef inline int32_t check_given(noripan_error *error, const char *name, const void *pointer) noexcept nogil:
    if pointer == NULL:
        return refuse(error, "{} must not be null", name)
    return NORIPAN_OK


cdef inline int32_t check_range(
    noripan_error *error, const char *name, int64_t value, int64_t low, int64_t high
) noexcept nogil:
    if low <= value <= high:
        return NORIPAN_OK
    if high == INT64_MAX:
        return refuse(error, "{} must be at least {d}, not {}", name, low, value)
    return refuse(error, "{} must be from {d} to {d}, not {}", name, low, high, value)


cdef inline int32_t check_least(noripan_error *error, const char *name, int64_t value, int64_t low) noexcept nogil:
    return check_range(error, name, value, low, INT64_MAX)


cdef inline int32_t check_limit(
    noripan_error *error, const char *name, int64_t value, int64_t low, int64_t limit
) noexcept nogil:
    """As `check_range`, where a larger value would make sense and the library only cannot take it."""
    if value > limit:
        return fail(error, NORIPAN_PAST_LIMIT, "{} is {}, past the limit of {,}", name, value, limit)
    return check_range(error, name, value, low, limit)


cdef inline int32_t check_real(
    noripan_error *error, const char *name, double value, double low, double high
) noexcept nogil:
    if low <= value <= high:
        return NORIPAN_OK
    if value == NORIPAN_UNSET:
        return refuse(error, "{} must be set to a number from {} to {}", name, low, high)
    return refuse(error, "{} must be a number from {} to {}, not {}", name, low, high, value)


cdef inline int32_t check_size(noripan_error *error, int64_t height, int64_t width, int64_t max_side) noexcept nogil:
    """For a size that the caller asks for."""
    return check_limit(error, "height", height, 1, max_side) or check_limit(error, "width", width, 1, max_side)


cdef inline int32_t check_sides(
    noripan_error *error, const char *name, int32_t height, int32_t width, int32_t max_side
) noexcept nogil:
    """For the size of a grid that the caller gives."""
    if height < 1 or width < 1:
        return refuse(error, "{} is empty: its height is {} and its width {}", name, height, width)
    if height > max_side or width > max_side:
        return fail(
            error, NORIPAN_PAST_LIMIT, "{} is {}x{}, past the limit of {}x{}", name, width, height, max_side, max_side
        )
    return NORIPAN_OK


cdef inline int32_t check_grid(
    noripan_error *error, const char *name, const void *cells, int32_t height, int32_t width
) noexcept nogil:
    if cells != NULL and is_grid(height, width):
        return NORIPAN_OK
    return check_sides(error, name, height, width, NORIPAN_MAX_SIDE) or check_given(error, name, cells)


cdef inline int32_t say_outside(
    noripan_error *error, int64_t row, int64_t col, int32_t height, int32_t width
) noexcept nogil:
    say_more(error, " ({}, {}) is outside the grid: ", row, col)
    say_more(error, "rows are 0 to {} and columns 0 to {}", height - 1, width - 1)
    return NORIPAN_BAD_ARGUMENT


cdef inline int32_t check_cell(
    noripan_error *error, const char *name, int64_t row, int64_t col, int32_t height, int32_t width
) noexcept nogil:
    if 0 <= row < height and 0 <= col < width:
        return NORIPAN_OK
    refuse(error, "{}", name)
    return say_outside(error, row, col, height, width)


cdef inline int32_t check_cells(
    noripan_error *error, const char *name, const int32_t *pairs, int64_t count, int32_t height, int32_t width
) noexcept nogil:
    cdef int64_t i
    if count > 0 and pairs == NULL:
        return check_given(error, name, pairs)
    for i in range(count):
        if not is_inside(pairs[2 * i], pairs[2 * i + 1], height, width):
            refuse(error, "{}[{}]", name, i)
            return say_outside(error, pairs[2 * i], pairs[2 * i + 1], height, width)
    return NORIPAN_OK


cdef inline int32_t check_cell_size(noripan_error *error, int32_t cell_size) noexcept nogil:
    if not is_cell_size(cell_size):
        return refuse(error, "cell_size must be 1, 2, 4 or 8, not {}", cell_size)
    return NORIPAN_OK


cdef inline int32_t check_output(
    noripan_error *error, const char *name, const void *items, int64_t count
) noexcept nogil:
    """A batch of no items needs no buffer, so that a caller can have its options checked before it allocates."""
    return check_least(error, "count", count, 0) or (check_given(error, name, items) if count else 0)


cdef inline int32_t check_room(noripan_error *error, const char *name, int64_t size, int64_t needed) noexcept nogil:
    if size < needed:
        return fail(error, NORIPAN_NO_ROOM, "{} has {,} bytes, and needs {,}", name, size, needed)
    return NORIPAN_OK


cdef inline int32_t check_aligned(noripan_error *error, const char *name, const void *state, int to) noexcept nogil:
    if <uintptr_t>state & (to - 1):
        return refuse(error, "{} must be aligned to {} bytes", name, to)
    return NORIPAN_OK


cdef inline int32_t refuse_state(noripan_error *error, const char *name, const char *maker) noexcept nogil:
    return refuse(error, "{} must be all the memory that {} filled", name, maker)


cdef inline int32_t check_state(
    noripan_error *error, const char *name, const void *state, int64_t size, int64_t least, uint32_t mark,
    const char *maker,
) noexcept nogil:
    """Opaque state starts with a mark of its kind, which `maker` writes, and has at least `least` bytes."""
    if state != NULL and size >= least and not <uintptr_t>state & 7 and (<const uint32_t *>state)[0] == mark:
        return NORIPAN_OK
    return check_given(error, name, state) or check_aligned(error, name, state, 8) or refuse_state(error, name, maker)
