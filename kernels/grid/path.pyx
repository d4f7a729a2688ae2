# Shortest paths, one or many, and the lengths from some sources to every cell.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t

from common.checks cimport (
    check_cell, check_cell_size, check_cells, check_given, check_grid, check_least, check_output, check_sides, fail,
    refuse, say_more,
)
from common.context cimport allocate, release, spend
from common.options cimport write_defaults
from grid.clearance cimport mark_blocked
from grid.finder cimport (
    Finder, add_source, close_finder, find_way, follow, open_finder, path_defaults, read_path_options, start_over,
    write_path,
)
from grid.terrain cimport Terrain, is_free, is_wall
from noripan_api cimport (
    NORIPAN_MAX_SIDE, NORIPAN_NO_MEMORY, NORIPAN_NO_ROOM, NORIPAN_NO_SOLUTION, NORIPAN_OK, noripan_context,
    noripan_error, noripan_grid_find_distances, noripan_grid_path_options,
)


cdef public int32_t noripan_grid_path_defaults(noripan_grid_path_options *options, int32_t size) noexcept nogil:
    cdef noripan_grid_path_options full = path_defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t blame_end(
    noripan_error *error, Terrain *terrain, const char *name, int32_t row, int32_t col
) noexcept nogil:
    if is_wall(terrain, <int64_t>row * terrain.width + col):
        return fail(error, NORIPAN_NO_SOLUTION, "there is no path: the {} ({}, {}) is a wall", name, row, col)
    if not is_free(terrain, row, col):
        return fail(
            error, NORIPAN_NO_SOLUTION, "there is no path: a unit of {}x{} cells does not fit with its top left at the "
            "{} ({}, {})", terrain.clearance, terrain.clearance, name, row, col,
        )
    return NORIPAN_OK


cdef int32_t lack_room(noripan_error *error, int64_t capacity, int32_t cells) noexcept nogil:
    return fail(error, NORIPAN_NO_ROOM, "capacity is {}, and the path has {} cells", capacity, cells)


cdef public int32_t noripan_grid_find_path(
    noripan_context *context, const noripan_grid_path_options *given, const void *walls, int32_t cell_size,
    const double *costs, int32_t height, int32_t width, int32_t row, int32_t col, int32_t goal_row, int32_t goal_col,
    int32_t *path, int64_t capacity, double *length, noripan_error *error,
) noexcept nogil:
    cdef noripan_grid_path_options options
    cdef int32_t found = (
        read_path_options(error, given, &options) or check_grid(error, "walls", walls, height, width)
        or check_cell_size(error, cell_size) or check_given(error, "path", path)
        or check_cell(error, "start", row, col, height, width)
        or check_cell(error, "goal", goal_row, goal_col, height, width)
    )
    if found != NORIPAN_OK:
        return found
    cdef Finder finder
    cdef Terrain *terrain = &finder.frontier.terrain
    found = (
        open_finder(context, &finder, &options, walls, cell_size, costs, height, width, False)
        or find_way(&finder, row, col, goal_row, goal_col, error)
    )
    if found == NORIPAN_NO_SOLUTION:
        if not (blame_end(error, terrain, "start", row, col) or blame_end(error, terrain, "goal", goal_row, goal_col)):
            fail(error, found, "there is no path: walls part ({}, {}) from ({}, {})", row, col, goal_row, goal_col)
            if options.clearance > 1:
                say_more(error, " for a unit of {}x{} cells", options.clearance, options.clearance)
    elif found > max(capacity, 0):
        found = lack_room(error, capacity, found)
    elif found > 0:
        write_path(&finder, found, path)
        if length != NULL:
            length[0] = finder.length
    close_finder(&finder)
    return found


cdef public int64_t noripan_grid_find_paths(
    noripan_context *context, const noripan_grid_path_options *given, const void *walls, int32_t cell_size,
    const double *costs, int32_t height, int32_t width, const int32_t *starts, const int32_t *goals, int64_t count,
    int32_t *paths, int64_t capacity, int32_t *sizes, double *lengths, noripan_error *error,
) noexcept nogil:
    cdef noripan_grid_path_options options
    cdef int32_t found, status = (
        read_path_options(error, given, &options) or check_grid(error, "walls", walls, height, width)
        or check_cell_size(error, cell_size) or check_output(error, "sizes", sizes, count)
        or check_output(error, "lengths", lengths, count) or check_least(error, "capacity", capacity, 0)
        or check_cells(error, "start", starts, count, height, width)
        or check_cells(error, "goal", goals, count, height, width)
    )
    if status != NORIPAN_OK:
        return status
    cdef Finder finder
    cdef int64_t done = 0, used = 0
    status = open_finder(context, &finder, &options, walls, cell_size, costs, height, width, False)
    while status == NORIPAN_OK and done < count:
        found = find_way(&finder, starts[2 * done], starts[2 * done + 1], goals[2 * done], goals[2 * done + 1], error)
        if found == NORIPAN_NO_SOLUTION:
            found, finder.length = 0, -1
        if found < 0 or paths != NULL and found > capacity - used:
            status = found if found < 0 else 0 if done else lack_room(error, capacity, found)
            break
        if paths != NULL and found:
            write_path(&finder, found, paths + 2 * used)
        sizes[done], lengths[done] = found, finder.length
        done, used, status = done + 1, used + found, spend(context, 8)
    close_finder(&finder)
    return <int64_t>status or done


cdef int32_t measure_lengths(
    noripan_context *context, const noripan_grid_path_options *options, const uint8_t *walls, const double *costs,
    int32_t height, int32_t width, const int32_t *sources, int64_t source_count, double *lengths, noripan_error *error,
) noexcept nogil:
    cdef Finder finder
    cdef int64_t i, row
    cdef int32_t status = open_finder(context, &finder, options, walls, 1, costs, height, width, True)
    if status == NORIPAN_OK:
        start_over(&finder, 0)
    for row in range(height):
        for i in range(width if status == NORIPAN_OK else 0):
            lengths[row * width + i] = -1
        status = status or spend(context, 0)
    for i in range(source_count):
        status = status or add_source(&finder, sources[2 * i], sources[2 * i + 1]) or spend(context, 1)
    status = status or follow(&finder, INT64_MAX, lengths, error)
    close_finder(&finder)
    return <int32_t>NORIPAN_OK if status == NORIPAN_NO_SOLUTION else status


cdef public int32_t noripan_grid_measure_distances(
    noripan_context *context, const noripan_grid_path_options *given, const uint8_t *walls, const double *costs,
    int64_t count, int32_t height, int32_t width, const int32_t *sources, int64_t source_count, int32_t *steps,
    double *lengths, noripan_error *error,
) noexcept nogil:
    cdef noripan_grid_path_options options
    cdef int32_t status = (
        read_path_options(error, given, &options) or check_sides(error, "walls", height, width, NORIPAN_MAX_SIDE)
        or check_output(error, "walls", walls, count) or check_least(error, "source_count", source_count, 0)
    )
    if status != NORIPAN_OK:
        return status
    cdef bint whole = steps != NULL
    if count and (options.connectivity == 8 or costs != NULL if whole else lengths == NULL):
        return refuse(error, "give lengths, or else steps if there are no diagonals and no costs")
    cdef int64_t cells = <int64_t>height * width, item, at
    cdef uint8_t *blocked = <uint8_t *>allocate(context, cells) if whole and options.clearance > 1 else NULL
    cdef const int32_t *own
    if whole and options.clearance > 1 and blocked == NULL:
        return NORIPAN_NO_MEMORY
    for item in range(count):
        at, own = item * cells, sources + 2 * item * source_count if sources != NULL else NULL
        status = check_cells(error, "sources", own, source_count, height, width)
        if blocked != NULL:
            status = status or mark_blocked(context, walls + at, height, width, options.clearance, blocked)
        if whole:
            status = status or noripan_grid_find_distances(
                context, walls + at if blocked == NULL else blocked, height, width, own, source_count, steps + at, error
            )
        else:
            status = status or measure_lengths(
                context, &options, walls + at, costs, height, width, own, source_count, lengths + at, error
            )
        if costs != NULL:
            costs += cells
        if status != NORIPAN_OK:
            break
    release(context, blocked)
    return status
