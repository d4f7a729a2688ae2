# The checked door to labels.pxd.

from libc.stdint cimport int32_t, uint8_t

from common.checks cimport check_given, check_grid
from grid.labels cimport label_regions
from grid.options cimport read_grid_options
from noripan_api cimport noripan_context, noripan_error, noripan_grid_options


cdef public int32_t noripan_grid_label_regions(
    noripan_context *context, const noripan_grid_options *given, const uint8_t *mask, int32_t height, int32_t width,
    int32_t *labels, noripan_error *error,
) noexcept nogil:
    cdef noripan_grid_options options
    return (
        check_grid(error, "mask", mask, height, width) or read_grid_options(error, given, &options)
        or check_given(error, "labels", labels)
        or label_regions(context, mask, height, width, options.connectivity == 8, labels)
    )
