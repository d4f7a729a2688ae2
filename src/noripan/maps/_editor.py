"""Place walls one at a time without cutting the floor."""

import copy
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from noripan import grid
from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Mask
from noripan._core.errors import InputError
from noripan.grid._regions import cell_list


class Editor:
    """A map whose floor stays one region as walls come and go. `keep_open` lists cells that never take a wall.

    >>> editor = Editor([[0, 0, 0], [0, 0, 0]], keep_open=[(0, 0)])
    >>> editor.place((0, 1)), editor.can_place((1, 1)), editor.remove((0, 1)), editor.can_place((1, 1))
    (True, False, True, True)
    """

    def __init__(self, walls: ArrayLike, *, keep_open: ArrayLike = ()) -> None:
        given = arrays.grids("walls", walls)
        self._shape = height, width = given.shape
        length = _kernels.maps_editor_length(height, width)
        self._state = memory.empty((length,), np.uint32, scratch=2 * given.size)
        cells = np.ascontiguousarray((given != 0) * np.uint8(_kernels.CELL_WALL))
        kept = cell_list("keep_open", keep_open, height, width)
        for row, col in kept[given[tuple(kept.T)] != 0][:1].tolist():
            raise InputError(f"keep_open has ({row}, {col}), which is a wall")
        cells[tuple(kept.T)] = _kernels.CELL_FLOOR
        self._cost = 10 * given.size
        if batch.call(_kernels.maps_editor_open, self._cost, self._state, length, cells, height, width) != _kernels.OK:
            regions = grid.label(given == 0)[1]
            hint = "; maps.repair joins them" if regions else ""
            raise InputError(f"walls must leave one region of floor, not {regions:,}{hint}")

    def can_place(self, cell: checks.Cell) -> bool:
        """Whether a wall may go on a cell: it is floor, not kept open and not the last, and cuts nothing off."""
        return bool(_kernels.maps_editor_can_place(self._state, *checks.cell("cell", cell, *self._shape)) == 1)

    def place(self, cell: checks.Cell) -> bool:
        """Place a wall if it may go there, and return whether it did. Both this and `can_place` take no search."""
        return bool(_kernels.maps_editor_place(self._state, *checks.cell("cell", cell, *self._shape)) == 1)

    def remove(self, cell: checks.Cell) -> bool:
        """Remove a wall that has floor beside it, and return whether it did. This may read the whole map."""
        row, col = checks.cell("cell", cell, *self._shape)
        return batch.call(_kernels.maps_editor_remove, self._cost, self._state, row, col) == 1

    @property
    def walls(self) -> Mask:
        """A read-only copy of the map."""
        walls = memory.empty(self._shape, np.bool_)
        batch.call(_kernels.maps_editor_read, self._cost, self._state, walls, None)
        return arrays.frozen(walls)

    @property
    def placeable(self) -> Mask:
        """`can_place` for every cell."""
        placeable = memory.empty(self._shape, np.bool_)
        batch.call(_kernels.maps_editor_read, self._cost, self._state, None, placeable)
        return arrays.frozen(placeable)

    def clone(self) -> Self:
        """An editor that goes its own way from here: a snapshot for undo."""
        return copy.deepcopy(self)

    __copy__ = clone
