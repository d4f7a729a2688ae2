# The checked door to labels.pxd.

from libc.stdint cimport int32_t, uint8_t

from common.context cimport is_connectivity, is_grid
from grid.labels cimport label_regions
from noripan_api cimport NORIPAN_BAD_ARGUMENT, noripan_context


cdef public int32_t noripan_grid_label(
    noripan_context *context, const uint8_t *mask, int32_t height, int32_t width, int32_t connectivity, int32_t *labels
) noexcept nogil:
    if mask == NULL or labels == NULL or not is_grid(height, width) or not is_connectivity(connectivity):
        return NORIPAN_BAD_ARGUMENT
    return label_regions(context, mask, height, width, connectivity == 8, labels)
