"""Place walls one at a time without cutting the floor."""

import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from noripan._core import _kernels, arrays, batch, checks, memory, states, values
from noripan._core.arrays import Mask
from noripan._core.errors import InputError, NoSolutionError
from noripan._core.values import Cell
from noripan.maps._native import NativeEditor

COST_PER_CELL = 10


class Editor(NativeEditor, states.Owner):
    """A map whose floor stays one region as walls come and go. Threads that share one take turns.

    Parameters
    ----------
    walls : array_like
        The map to start from, which is copied. Its floor must be one region.
    keep_open : array_like, optional
        A list of the (row, col) of floor cells that never take a wall.

    Examples
    --------
    >>> editor = Editor([[0, 0, 0], [0, 0, 0]], keep_open=[(0, 0)])
    >>> editor.place((0, 1)), editor.can_place((1, 1)), editor.remove((0, 1)), editor.can_place((1, 1))
    (True, False, True, True)
    """

    def __init__(self, walls: ArrayLike, *, keep_open: ArrayLike = ()) -> None:
        given = arrays.grids("walls", walls)
        self._shape = height, width = given.shape
        self._cost = COST_PER_CELL * given.size
        size = _kernels.maps_edit_start(None, None, height, width, None)
        state = memory.empty((size,), np.uint8, scratch=2 * given.size)
        try:
            batch.call(_kernels.maps_edit_start, self._cost, _marked(given, keep_open), height, width, state)
        except NoSolutionError as error:
            raise InputError(str(error)) from None
        self._take_memory(state)

    def remove(self, cell: Cell) -> bool:
        """Remove a wall that has floor beside it. This may read the whole map.

        Parameters
        ----------
        cell : (int, int)
            The row and the column.

        Returns
        -------
        bool
            Whether a wall was removed.
        """
        return batch.call(_kernels.maps_edit_remove, self._cost, self, *values.cell("cell", cell)) == 1

    @property
    def walls(self) -> Mask:
        """A read-only copy of the map."""
        walls = memory.empty(self._shape, np.bool_)
        batch.call(_kernels.maps_edit_read, self._cost, self, walls, None)
        return arrays.frozen(walls)

    @property
    def placeable(self) -> Mask:
        """A read-only mask of the cells for which `can_place` is true."""
        placeable = memory.empty(self._shape, np.bool_)
        batch.call(_kernels.maps_edit_read, self._cost, self, None, placeable)
        return arrays.frozen(placeable)

    def clone(self) -> Self:
        """Make an editor that goes its own way from here: a snapshot for undo.

        Returns
        -------
        Editor
            The copy.
        """
        return copy.deepcopy(self)

    def _pickled(self) -> object:
        """The released C functions take this very layout, so it never changes."""
        return self._copy_memory()

    def _unpickle(self, pickled: Any) -> None:
        self._take_memory(pickled.copy())

    def _migrate(self, attributes: dict[str, Any]) -> None:
        self._unpickle(attributes.pop("_state"))


def _marked(walls: arrays.Array, keep_open: ArrayLike) -> arrays.Array:
    """A NORIPAN_CELL_ value for each cell."""
    cells = np.ascontiguousarray((walls != 0) * np.uint8(_kernels.CELL_WALL))
    kept = arrays.cell_list("keep_open", keep_open)
    for index in np.flatnonzero(((kept < 0) | (kept >= walls.shape)).any(axis=1))[:1]:
        checks.cell(f"keep_open[{index}]", kept[index], *walls.shape)
    for row, col in kept[walls[tuple(kept.T)] != 0][:1].tolist():
        raise InputError(f"keep_open has ({row}, {col}), which is a wall")
    cells[tuple(kept.T)] = _kernels.CELL_FLOOR
    return cells
