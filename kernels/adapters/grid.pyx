# The grid functions of the first release.

from libc.stdint cimport int32_t, int64_t, uint8_t

from adapters.statuses cimport as_released
from common.context cimport is_grid, is_inside
from grid.descent cimport descend
from grid.options cimport grid_defaults
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_NO_SOLUTION, noripan_context, noripan_grid_check_connected, noripan_grid_fill_region,
    noripan_grid_find_distances, noripan_grid_label_regions, noripan_grid_options,
)


cdef inline noripan_grid_options connected_by(int32_t connectivity) noexcept nogil:
    cdef noripan_grid_options options = grid_defaults()
    options.connectivity = connectivity
    return options


cdef public int32_t noripan_grid_flood_fill(
    noripan_context *context, const void *cells, int32_t cell_size, int32_t height, int32_t width, int32_t row,
    int32_t col, int32_t connectivity, uint8_t *mask,
) noexcept nogil:
    cdef noripan_grid_options options = connected_by(connectivity)
    return as_released(
        noripan_grid_fill_region(context, &options, cells, cell_size, height, width, row, col, mask, NULL)
    )


cdef public int32_t noripan_grid_is_connected(
    noripan_context *context, const uint8_t *walls, int64_t count, int32_t height, int32_t width,
    int32_t connectivity, uint8_t *connected,
) noexcept nogil:
    cdef noripan_grid_options options = connected_by(connectivity)
    return as_released(noripan_grid_check_connected(context, &options, walls, count, height, width, connected, NULL))


cdef public int32_t noripan_grid_label(
    noripan_context *context, const uint8_t *mask, int32_t height, int32_t width, int32_t connectivity, int32_t *labels
) noexcept nogil:
    cdef noripan_grid_options options = connected_by(connectivity)
    return as_released(noripan_grid_label_regions(context, &options, mask, height, width, labels, NULL))


cdef public int32_t noripan_grid_distances(
    noripan_context *context, const uint8_t *walls, int32_t height, int32_t width, const int32_t *sources,
    int64_t source_count, int32_t *steps,
) noexcept nogil:
    return as_released(noripan_grid_find_distances(context, walls, height, width, sources, source_count, steps, NULL))


cdef public int32_t noripan_grid_path(
    const int32_t *steps, int32_t height, int32_t width, int32_t row, int32_t col, int32_t *path, int64_t capacity
) noexcept nogil:
    if steps == NULL or path == NULL or not is_grid(height, width) or not is_inside(row, col, height, width):
        return NORIPAN_BAD_ARGUMENT
    if steps[row * width + col] < 0:
        return NORIPAN_NO_SOLUTION
    if steps[row * width + col] >= min(capacity, <int64_t>height * width):
        return NORIPAN_BAD_ARGUMENT
    return descend(steps, height, width, row, col, path)
