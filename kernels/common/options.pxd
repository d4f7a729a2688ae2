# A struct of options starts with its own size, and later releases only append to it. So a kernel works on a full copy:
# its defaults, overwritten by as much as the caller's header knew.
#
#   cdef noripan_maps_caves_options options = caves_defaults()
#   status = read_options(error, given, &options, sizeof(options)) or check_...

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from common.checks cimport check_given, refuse
from noripan_api cimport NORIPAN_BAD_ARGUMENT, NORIPAN_OK, noripan_error


cdef inline bint is_known_size(int64_t size, int64_t newest) noexcept nogil:
    return <int64_t>sizeof(int64_t) <= size <= newest and size % sizeof(void *) == 0


cdef inline int32_t write_defaults(void *options, int64_t size, const void *defaults, int64_t newest) noexcept nogil:
    """A caller with a newer header gets only its size written, so that `read_options` can word the refusal."""
    if options == NULL or size < <int64_t>sizeof(int64_t):
        return NORIPAN_BAD_ARGUMENT
    if is_known_size(size, newest):
        memcpy(options, defaults, size)
    memcpy(options, &size, sizeof(size))
    return NORIPAN_OK if is_known_size(size, newest) else <int32_t>NORIPAN_BAD_ARGUMENT


cdef inline int32_t read_options(noripan_error *error, const void *given, void *options, int64_t newest) noexcept nogil:
    if given == NULL:
        return NORIPAN_OK
    cdef int64_t size = (<const int64_t *>given)[0]
    if size == newest:  # a constant length lets the compiler inline the usual case
        memcpy(options, given, newest)
    elif is_known_size(size, newest):
        memcpy(options, given, size)
    else:
        return refuse(
            error, "options.struct_size is {}, and this library's is {}: fill the struct by its defaults function, "
            "and use a library no older than your header", size, newest,
        )
    return NORIPAN_OK


cdef inline int32_t check_info_size(noripan_error *error, const char *name, int32_t size, int newest) noexcept nogil:
    if 0 < size <= newest:
        return NORIPAN_OK
    return refuse(
        error, "{}_size is {}, and this library's struct has {} bytes: give its sizeof, and use a library no older "
        "than your header", name, size, newest,
    )


cdef inline int32_t write_info(
    noripan_error *error, const char *name, void *out, int32_t size, const void *info, int newest
) noexcept nogil:
    """A struct that the caller only reads grows likewise, and it gets as much as its header knew."""
    cdef int32_t status = check_given(error, name, out) or check_info_size(error, name, size, newest)
    if status == NORIPAN_OK and size == newest:
        memcpy(out, info, newest)
    elif status == NORIPAN_OK:
        memcpy(out, info, size)
    return status
