"""The crossing between Python and the kernels: numbers, arrays, options, opaque state and errors."""

import time

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.float cimport PyFloat_AsDouble, PyFloat_CheckExact
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_CheckExact, PyTuple_GetItem, PyTuple_Size
from libc.stdint cimport INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN, uintptr_t
from libc.string cimport memcpy, memset, strlen

from noripan_api cimport (
    NORIPAN_BUDGET_SPENT, NORIPAN_CANCELED, NORIPAN_NO_MEMORY, NORIPAN_NO_ROOM, NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND,
    NORIPAN_PAST_LIMIT, NORIPAN_UNSET,
)

from noripan._core import values
from noripan._core.errors import InputError, LimitError, NoRoomError, NoSolutionError

# NumPy's C API makes an array in a third of the time that calling numpy.empty takes. No other module uses it.
cdef extern from *:
    """
    #define NPY_NO_DEPRECATED_API NPY_1_25_API_VERSION
    #include <numpy/arrayobject.h>
    """
    ctypedef struct PyArrayObject
    ctypedef Py_ssize_t npy_intp
    enum: NPY_BOOL, NPY_INT8, NPY_UINT8, NPY_INT32, NPY_UINT32, NPY_INT64
    int _import_array() except -1
    bint PyArray_Check(object value)
    bint PyArray_CheckExact(object value)
    bint PyArray_ISCARRAY_RO(PyArrayObject *array)
    bint PyArray_IS_C_CONTIGUOUS(PyArrayObject *array)
    bint PyArray_ISWRITEABLE(PyArrayObject *array)
    bint PyArray_ISBOOL(PyArrayObject *array)
    bint PyArray_ISINTEGER(PyArrayObject *array)
    bint PyArray_ISSIGNED(PyArrayObject *array)
    int PyArray_NDIM(PyArrayObject *array)
    npy_intp PyArray_DIM(PyArrayObject *array, int axis)
    npy_intp PyArray_ITEMSIZE(PyArrayObject *array)
    npy_intp PyArray_NBYTES(PyArrayObject *array)
    void *PyArray_DATA(PyArrayObject *array)
    object PyArray_SimpleNew(int dimensions, npy_intp *shape, int kind)

_import_array()

cdef int[6] ARRAY_KINDS = [NPY_BOOL, NPY_INT8, NPY_UINT8, NPY_INT32, NPY_UINT32, NPY_INT64]
cdef double SECONDS_BETWEEN_LOOKS = 0.0002


cdef int64_t as_int64(str name, object value) except? -1:
    """A number that is too large becomes the largest that fits, and the kernel words the refusal."""
    cdef int overflow
    if not PyLong_CheckExact(value):
        value = values.integer(name, value)
    cdef int64_t number = PyLong_AsLongLongAndOverflow(value, &overflow)
    return number if overflow == 0 else INT64_MAX if overflow > 0 else INT64_MIN


cdef inline int32_t narrowed(int64_t number) noexcept:
    return max(<int64_t>INT32_MIN, min(number, <int64_t>INT32_MAX))


cdef int32_t as_int32(str name, object value) except? -1:
    return narrowed(as_int64(name, value))


cdef uint64_t as_uint64(str name, object value) except? 1:
    cdef int overflow
    cdef int64_t number = PyLong_AsLongLongAndOverflow(value, &overflow) if PyLong_CheckExact(value) else -1
    return <uint64_t>number if number >= 0 else <uint64_t>values.unsigned(name, value)


cdef double as_double(str name, object value) except? -1:
    return PyFloat_AsDouble(value if PyFloat_CheckExact(value) else values.real(name, value))


cdef int as_flag(str name, object value) except -1:
    return value is True or (value is not False and <bint>values.flag(name, value))


cdef int as_cell(str name, object value, Cell *cell) except -1:
    if not (
        PyTuple_CheckExact(value) and PyTuple_Size(value) == 2
        and PyLong_CheckExact(<object>PyTuple_GetItem(value, 0))
        and PyLong_CheckExact(<object>PyTuple_GetItem(value, 1))
    ):
        value = values.cell(name, value)
    cell.row = as_int32(name, <object>PyTuple_GetItem(value, 0))
    cell.col = as_int32(name, <object>PyTuple_GetItem(value, 1))
    return 0


cdef bint is_plain_grid(object value, Grid *grid) noexcept:
    """Whether a value is one grid of integers or bools that a kernel can read where it lies."""
    cdef PyArrayObject *array = <PyArrayObject *><PyObject *>value
    if not PyArray_CheckExact(value) or PyArray_NDIM(array) != 2 or not PyArray_ISCARRAY_RO(array):
        return False
    if not (PyArray_ISINTEGER(array) or PyArray_ISBOOL(array)):
        return False
    cdef npy_intp height = PyArray_DIM(array, 0), width = PyArray_DIM(array, 1)
    grid[0] = Grid(PyArray_DATA(array), height, width, PyArray_ITEMSIZE(array), PyArray_ISSIGNED(array))
    return 0 < height <= INT32_MAX and 0 < width <= INT32_MAX


cdef bint is_small_grid(object value, Grid *grid) noexcept:
    return is_plain_grid(value, grid) and <int64_t>grid.height * grid.width <= SMALL_CELLS


cdef object new_array(Item item, bint zeroed, void **at, Py_ssize_t first, Py_ssize_t second, Py_ssize_t third):
    """An array with an axis for each length before the first that is -1. Its items are at `at[0]`."""
    cdef npy_intp[3] shape = [first, second, third]
    array = PyArray_SimpleNew(1 if second < 0 else 2 if third < 0 else 3, shape, ARRAY_KINDS[<int>item])
    at[0] = PyArray_DATA(<PyArrayObject *><PyObject *>array)
    if zeroed:
        memset(at[0], 0, PyArray_NBYTES(<PyArrayObject *><PyObject *>array))
    return array


cdef int as_span(object value, Py_ssize_t itemsize, bint writable, Span *span) except -1:
    """The memory of a buffer or a State, or null for None. The caller's reference keeps it alive."""
    cdef PyArrayObject *array = <PyArrayObject *><PyObject *>value
    cdef Py_buffer view
    cdef Py_ssize_t found = itemsize
    if value is None:
        span[0] = Span(NULL, 0)
    elif PyArray_Check(value) and PyArray_IS_C_CONTIGUOUS(array) and (PyArray_ISWRITEABLE(array) or not writable):
        span[0], found = Span(PyArray_DATA(array), PyArray_NBYTES(array)), PyArray_ITEMSIZE(array)
    elif not itemsize and isinstance(value, State):
        await_turn(<State>value)
        span[0] = Span((<State>value).at, (<State>value).size)
    else:
        PyObject_GetBuffer(value, &view, PyBUF_WRITABLE if writable else PyBUF_SIMPLE)
        span[0], found = Span(view.buf, view.len), view.itemsize
        PyBuffer_Release(&view)
    if itemsize and found != itemsize:
        raise TypeError(f"a kernel needs items of {itemsize} bytes, not {found}")
    return 0


cdef int raise_failure(int64_t status, const noripan_error *error) except -1:
    """A canceled call is no error of the caller's: whoever canceled it knows what to raise."""
    if status == NORIPAN_CANCELED:
        return 0
    raise failure(status, error.message[:strlen(error.message)])


def failure(int64_t status, bytes message):
    """The exception for a status and its sentence."""
    sentence = message.decode(errors="replace")
    if status == NORIPAN_NO_MEMORY:
        return LimitError("the kernel ran out of memory; use a smaller grid or fewer threads")
    if status == NORIPAN_PAST_LIMIT:
        return LimitError(sentence)
    if status == NORIPAN_NO_ROOM:
        return NoRoomError(sentence)
    if status in (NORIPAN_NO_SOLUTION, NORIPAN_NOT_FOUND, NORIPAN_BUDGET_SPENT):
        return NoSolutionError(sentence, status == NORIPAN_NO_SOLUTION)
    return InputError(sentence)


cdef class State:
    # The base of each object that owns a kernel's opaque state. `_kernels` takes one wherever it takes a `void *`.
    #
    # Threads take turns. A short call keeps the GIL. A long one sets `busy` while it runs without it, and whoever else
    # comes for the state waits.

    def _take_memory(self, memory):
        """Own a writable array from now on."""
        take_memory(self, memory)

    def _copy_memory(self):
        """A new array of the state's bytes, as they stand between two calls."""
        cdef void *at
        cdef int64_t size = -1
        while size != self.size:
            size = self.size
            copy = new_array(UINT8, False, &at, size, -1, -1)
            await_turn(self)
        if size > 0:
            memcpy(at, self.at, size)
        return copy


cdef int take_memory(State state, object memory) except -1:
    cdef Span span
    as_span(memory, 0, True, &span)
    await_turn(state)
    state.at, state.size = span.at, span.size
    state.memory = memory
    return 0


cdef int wait_while_busy(State state) except -1:
    """The holder is inside a kernel, so it comes back. Sleeping lets Ctrl-C through, as a lock might not."""
    while state.busy:
        time.sleep(SECONDS_BETWEEN_LOOKS)
    return 0


cdef class Options:
    # The base of the classes in `_kernels` that each hold one struct of options. A subclass has `_defaults`, the
    # struct's bytes, and `_fields`, each name's offset and kind. An option that is unset is None.

    def __init__(self, **given):
        cdef Span defaults
        as_span(self._defaults, 0, False, &defaults)
        memcpy(self.words, defaults.at, min(defaults.size, <int64_t>sizeof(self.words)))
        self.arrays = []
        cdef dict fields = self._fields
        for name, value in given.items():
            if name not in fields:
                raise TypeError(f"{type(self).__name__} has no option {name}")
            offset, kind = fields[name]
            set_option(self, <char *>self.words + <Py_ssize_t>offset, name, kind, value)

    def __getattr__(self, name):
        if name not in self._fields:
            raise AttributeError(name)
        offset, kind = self._fields[name]
        cdef char *at = <char *>self.words + <Py_ssize_t>offset
        if kind == "flag":
            return (<int64_t *>at)[0] != 0
        if kind == "pointer":
            return (<uintptr_t *>at)[0]
        if kind == "uint64_t":
            return (<uint64_t *>at)[0]
        value = <object>(<double *>at)[0] if kind == "double" else <object>(<int64_t *>at)[0]
        return None if value == NORIPAN_UNSET else value

    def _bytes(self):
        return (<char *>self.words)[:self.words[0]]


cdef int set_option(Options options, char *at, str name, str kind, object value) except -1:
    cdef Span span
    if kind == "int64_t":
        if value is not None or (<int64_t *>at)[0] != NORIPAN_UNSET:
            (<int64_t *>at)[0] = as_int64(name, value)
    elif kind == "double":
        (<double *>at)[0] = as_double(name, value)
    elif kind == "flag":
        (<int64_t *>at)[0] = as_flag(name, value)
    elif kind == "uint64_t":
        (<uint64_t *>at)[0] = as_uint64(name, value)
    elif isinstance(value, int):  # the address of a callback, or of its data
        (<uintptr_t *>at)[0] = value
    else:
        as_span(value, 0, False, &span)
        (<void **>at)[0] = span.at
        options.arrays.append(value)
    return 0
