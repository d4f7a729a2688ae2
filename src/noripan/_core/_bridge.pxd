# What every native module uses to cross between Python and the kernels. _bridge.pyx describes each function.

from libc.stdint cimport int32_t, int64_t, uint64_t

from noripan_api cimport noripan_error

cdef enum:
    SMALL_CELLS = 4096  # a call on so few cells is over in microseconds, and keeps the GIL
    MOST_OPTIONS = 48  # fields of one struct

cdef enum Item:
    BOOL
    INT8
    UINT8
    INT32
    UINT32
    INT64

cdef struct Cell:
    int32_t row
    int32_t col

cdef struct Span:
    void *at
    int64_t size

cdef struct Grid:
    const void *cells
    int32_t height
    int32_t width
    int32_t cell_size
    bint signed


cdef class State:
    cdef void *at
    cdef int64_t size
    cdef object memory
    cdef bint busy


cdef class Options:
    cdef int64_t words[MOST_OPTIONS]
    cdef list arrays


cdef int64_t as_int64(str name, object value) except? -1
cdef int32_t as_int32(str name, object value) except? -1
cdef uint64_t as_uint64(str name, object value) except? 1
cdef double as_double(str name, object value) except? -1
cdef int as_flag(str name, object value) except -1
cdef int as_cell(str name, object value, Cell *cell) except -1
cdef bint is_plain_grid(object value, Grid *grid) noexcept
cdef bint is_small_grid(object value, Grid *grid) noexcept
cdef object new_array(Item item, bint zeroed, void **at, Py_ssize_t first, Py_ssize_t second, Py_ssize_t third)
cdef int as_span(object value, Py_ssize_t itemsize, bint writable, Span *span) except -1
cdef int take_memory(State state, object memory) except -1
cdef int wait_while_busy(State state) except -1
cdef int raise_failure(int64_t status, const noripan_error *error) except -1


cdef inline int64_t checked(int64_t result, const noripan_error *error) except? -1:
    """A kernel's result, unless it failed: then its sentence is raised."""
    if result < 0:
        raise_failure(result, error)
    return result


cdef inline int await_turn(State state) except -1:
    """Call it last before a kernel gets `state.at`: any Python code in between may let another thread in."""
    return wait_while_busy(state) if state.busy else 0
