# The options that the grid functions share.

from libc.stdint cimport int32_t, int64_t

from common.checks cimport refuse
from common.context cimport is_connectivity
from common.options cimport read_options
from noripan_api cimport NORIPAN_OK, noripan_error, noripan_grid_options


cdef inline noripan_grid_options grid_defaults() noexcept nogil:
    return noripan_grid_options(struct_size=sizeof(noripan_grid_options), connectivity=4)


cdef inline int32_t check_connectivity(noripan_error *error, int64_t connectivity) noexcept nogil:
    if not is_connectivity(connectivity):
        return refuse(error, "connectivity must be 4 or 8, not {}", connectivity)
    return NORIPAN_OK


cdef inline int32_t read_grid_options(
    noripan_error *error, const noripan_grid_options *given, noripan_grid_options *options
) noexcept nogil:
    options[0] = grid_defaults()
    cdef int32_t status = read_options(error, given, options, sizeof(noripan_grid_options))
    return status or check_connectivity(error, options.connectivity)
