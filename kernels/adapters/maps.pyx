# The map functions of the first release.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr

from adapters.statuses cimport as_released
from common.context cimport is_grid, spend
from maps.fixed cimport exact_walls
from maps.symmetry cimport Place, image_of, largest_orbit
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_CELL_FLOOR, NORIPAN_MAX_SIDE, NORIPAN_NO_SOLUTION, NORIPAN_OK, NORIPAN_SCATTER_DOTNET,
    NORIPAN_SCATTER_EXACT, noripan_context, noripan_maps_caves_defaults, noripan_maps_caves_options,
    noripan_maps_edit_can_place, noripan_maps_edit_place, noripan_maps_edit_read, noripan_maps_edit_remove,
    noripan_maps_edit_start, noripan_maps_find_metrics, noripan_maps_join_regions, noripan_maps_make_caves,
    noripan_maps_make_maze, noripan_maps_make_rooms, noripan_maps_make_scatter, noripan_maps_maze_defaults,
    noripan_maps_maze_options, noripan_maps_metrics, noripan_maps_metrics_defaults, noripan_maps_metrics_options,
    noripan_maps_rooms_defaults, noripan_maps_rooms_options, noripan_maps_scatter_defaults,
    noripan_maps_scatter_options,
)


cdef bint set_scatter(
    noripan_maps_scatter_options *options, int32_t height, int32_t width, double fraction, int32_t flags
) noexcept nogil:
    noripan_maps_scatter_defaults(options, sizeof(options[0]))
    options.height, options.width, options.fraction = height, width, fraction
    options.exact, options.dotnet = flags & NORIPAN_SCATTER_EXACT, flags & NORIPAN_SCATTER_DOTNET
    return flags == options.exact | options.dotnet


cdef public int32_t noripan_maps_scatter(
    noripan_context *context, int32_t height, int32_t width, double fraction, int32_t flags, uint64_t seed,
    uint64_t first, int64_t count, uint8_t *walls,
) noexcept nogil:
    cdef noripan_maps_scatter_options options
    if not set_scatter(&options, height, width, fraction, flags):
        return NORIPAN_BAD_ARGUMENT
    return as_released(noripan_maps_make_scatter(context, &options, seed, first, count, walls, NULL))


cdef int32_t require_symmetric(noripan_context *context, const noripan_maps_scatter_options *options) noexcept nogil:
    cdef int32_t row = 0, col, which, status = NORIPAN_OK
    cdef Place image
    while row < options.height and status == NORIPAN_OK:
        for which in range(1, largest_orbit(options.symmetry)):
            for col in range(options.width):
                image = image_of(Place(row, col), options.height, options.width, options.symmetry, which)
                if options.fixed[row * options.width + col] != options.fixed[image.row * options.width + image.col]:
                    return NORIPAN_BAD_ARGUMENT
        row += 1
        status = spend(context, 0)
    return status


cdef int64_t count_equal(const uint8_t *cells, int64_t length, uint8_t value) noexcept nogil:
    cdef int64_t cell, count = 0
    for cell in range(length):
        count += cells[cell] == value
    return count


cdef int32_t scatter_nearly(
    noripan_context *context, noripan_maps_scatter_options *options, uint64_t seed, uint64_t first, int64_t count,
    uint8_t *walls,
) noexcept nogil:
    """An exact count could ask for more walls than the fixed floor leaves room for, by less than one wall's images."""
    cdef int64_t item, cells = options.height * options.width, wanted = exact_walls(cells, options.fraction)
    cdef int64_t most = cells - count_equal(options.fixed, cells, NORIPAN_CELL_FLOOR) if options.exact else cells
    if wanted > most:
        options.fraction = <double>most / cells
    cdef int32_t status = noripan_maps_make_scatter(context, options, seed, first, count, walls, NULL)
    for item in range(count if status == NORIPAN_OK and wanted > most else 0):
        if wanted - count_equal(walls + item * cells, cells, True) >= largest_orbit(options.symmetry):
            return NORIPAN_NO_SOLUTION
    return status


cdef public int32_t noripan_maps_scatter_around(
    noripan_context *context, int32_t height, int32_t width, double fraction, int32_t flags, int32_t symmetry,
    const uint8_t *fixed, uint64_t seed, uint64_t first, int64_t count, uint8_t *walls,
) noexcept nogil:
    """It added no cell to the fixed ones: neither their images, nor the center."""
    cdef noripan_maps_scatter_options options
    if not set_scatter(&options, height, width, fraction, flags) or fixed == NULL or not is_grid(height, width):
        return NORIPAN_BAD_ARGUMENT
    cdef const uint8_t *floor = <const uint8_t *>memchr(fixed, NORIPAN_CELL_FLOOR, height * width)
    if floor == NULL:
        return NORIPAN_BAD_ARGUMENT
    options.symmetry, options.fixed = symmetry, fixed
    options.keep_row, options.keep_col = (floor - fixed) // width, (floor - fixed) % width
    return as_released(
        noripan_maps_make_scatter(context, &options, seed, first, 0, NULL, NULL) or require_symmetric(context, &options)
        or scatter_nearly(context, &options, seed, first, count, walls)
    )


cdef public int32_t noripan_maps_caves(
    noripan_context *context, int32_t height, int32_t width, double fraction, int32_t steps, int32_t corridor_width,
    uint64_t seed, uint64_t first, int64_t count, uint8_t *walls,
) noexcept nogil:
    cdef noripan_maps_caves_options options
    noripan_maps_caves_defaults(&options, sizeof(options))
    options.height, options.width, options.fraction = height, width, fraction
    options.steps, options.corridor_width = steps, corridor_width
    return as_released(noripan_maps_make_caves(context, &options, seed, first, count, walls, NULL))


cdef public int32_t noripan_maps_rooms(
    noripan_context *context, int32_t height, int32_t width, int32_t min_room, int32_t max_room, int32_t corridor_width,
    double loops, uint64_t seed, uint64_t first, int64_t count, uint8_t *walls, int32_t *rooms, int32_t room_capacity,
    int32_t *room_counts,
) noexcept nogil:
    if min(min_room, max_room) < 0 or max_room > NORIPAN_MAX_SIDE:
        return NORIPAN_BAD_ARGUMENT
    cdef noripan_maps_rooms_options options
    noripan_maps_rooms_defaults(&options, sizeof(options))
    options.height, options.width, options.min_room, options.max_room = height, width, min_room, max_room
    options.corridor_width, options.loops, options.shrink_rooms = corridor_width, loops, True
    return as_released(
        noripan_maps_make_rooms(context, &options, seed, first, count, walls, rooms, room_capacity, room_counts, NULL)
    )


cdef public int32_t noripan_maps_maze(
    noripan_context *context, int32_t height, int32_t width, int32_t corridor_width, double loops, uint64_t seed,
    uint64_t first, int64_t count, uint8_t *walls,
) noexcept nogil:
    cdef noripan_maps_maze_options options
    noripan_maps_maze_defaults(&options, sizeof(options))
    options.height, options.width, options.corridor_width, options.loops = height, width, corridor_width, loops
    return as_released(noripan_maps_make_maze(context, &options, seed, first, count, walls, NULL))


cdef public int32_t noripan_maps_measure(
    noripan_context *context, const uint8_t *walls, int64_t count, int32_t height, int32_t width, int32_t exact,
    noripan_maps_metrics *metrics,
) noexcept nogil:
    cdef noripan_maps_metrics_options options
    noripan_maps_metrics_defaults(&options, sizeof(options))
    options.exact = exact
    return as_released(noripan_maps_find_metrics(context, &options, walls, count, height, width, metrics, NULL))


cdef public int32_t noripan_maps_repair(
    noripan_context *context, const uint8_t *walls, int32_t height, int32_t width, uint8_t *repaired
) noexcept nogil:
    return as_released(noripan_maps_join_regions(context, walls, height, width, repaired, NULL))


# These count an editor in words, and take its length on trust once it is open.

cdef public int64_t noripan_maps_editor_length(int32_t height, int32_t width) noexcept nogil:
    cdef int64_t size = as_released(noripan_maps_edit_start(NULL, NULL, height, width, NULL, 0, NULL))
    return size if size < 0 else size // <int64_t>sizeof(uint32_t)


cdef public int32_t noripan_maps_editor_open(
    noripan_context *context, uint32_t *editor, int64_t length, const uint8_t *cells, int32_t height, int32_t width
) noexcept nogil:
    if editor == NULL or length < 0:
        return NORIPAN_BAD_ARGUMENT
    cdef int64_t size = 4 * min(length, INT64_MAX // 4)
    return min(0, as_released(noripan_maps_edit_start(context, cells, height, width, editor, size, NULL)))


cdef public int32_t noripan_maps_editor_can_place(uint32_t *editor, int32_t row, int32_t col) noexcept nogil:
    return as_released(noripan_maps_edit_can_place(editor, INT64_MAX, row, col, NULL))


cdef public int32_t noripan_maps_editor_place(uint32_t *editor, int32_t row, int32_t col) noexcept nogil:
    return as_released(noripan_maps_edit_place(editor, INT64_MAX, row, col, NULL))


cdef public int32_t noripan_maps_editor_remove(
    noripan_context *context, uint32_t *editor, int32_t row, int32_t col
) noexcept nogil:
    return as_released(noripan_maps_edit_remove(context, editor, INT64_MAX, row, col, NULL))


cdef public int32_t noripan_maps_editor_read(
    noripan_context *context, uint32_t *editor, uint8_t *walls, uint8_t *placeable
) noexcept nogil:
    return as_released(noripan_maps_edit_read(context, editor, INT64_MAX, walls, placeable, NULL))
