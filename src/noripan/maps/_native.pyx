"""The calls that an engine makes once a frame or a move: one small scatter, and an editor's placements."""

from libc.stdint cimport uint8_t, uint64_t

from noripan._core._bridge cimport (
    BOOL, SMALL_CELLS, Cell, State, as_cell, as_double, as_flag, as_int64, as_uint64, await_turn, checked, new_array,
)
from noripan._core._kernels cimport (
    noripan_maps_edit_can_place, noripan_maps_edit_place, noripan_maps_make_scatter, noripan_maps_scatter_defaults,
)
from noripan_api cimport noripan_error, noripan_maps_scatter_options


def scatter_small(width, height, fraction, seed, exact, first, /):
    """One small map with no fixed cells, or None for any other size."""
    cdef noripan_maps_scatter_options options
    cdef noripan_error error
    cdef void *at
    noripan_maps_scatter_defaults(&options, sizeof(options))
    options.height, options.width = as_int64("height", height), as_int64("width", width)
    if min(options.height, options.width) < 1 or options.height > SMALL_CELLS // options.width:
        return None
    options.fraction, options.exact = as_double("fraction", fraction), as_flag("exact", exact)
    cdef uint64_t item = as_uint64("first", first), stream = as_uint64("seed", seed)
    walls = new_array(BOOL, False, &at, options.height, options.width, -1)
    checked(noripan_maps_make_scatter(NULL, &options, stream, item, 1, <uint8_t *>at, &error), &error)
    return walls


cdef class NativeEditor(State):
    def can_place(self, cell):
        """Tell whether a wall may go on a cell. It takes no search.

        Parameters
        ----------
        cell : (int, int)
            The row and the column.

        Returns
        -------
        bool
            Whether the cell is floor, not kept open and not the last, and cuts nothing off.
        """
        cdef noripan_error error
        cdef Cell at
        as_cell("cell", cell, &at)
        await_turn(self)
        return checked(noripan_maps_edit_can_place(self.at, self.size, at.row, at.col, &error), &error) == 1

    def place(self, cell):
        """Place a wall if it may go there. It takes no search.

        Parameters
        ----------
        cell : (int, int)
            The row and the column.

        Returns
        -------
        bool
            Whether the wall was placed.
        """
        cdef noripan_error error
        cdef Cell at
        as_cell("cell", cell, &at)
        await_turn(self)
        return checked(noripan_maps_edit_place(self.at, self.size, at.row, at.col, &error), &error) == 1
