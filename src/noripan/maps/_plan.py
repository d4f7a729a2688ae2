"""Turn a scatter's fixed cells into the symmetric plan that its kernel takes, or say why they cannot be met."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan import grid
from noripan._core import _kernels, arrays, checks, memory
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError

# Adding the image under each move in turn makes a mask symmetric.
SYMMETRIES: dict[str | None, tuple[int, tuple[Callable[[Array], Array], ...]]] = {
    None: (_kernels.SYMMETRY_NONE, ()),
    "left_right": (_kernels.SYMMETRY_LEFT_RIGHT, (np.fliplr,)),
    "top_bottom": (_kernels.SYMMETRY_TOP_BOTTOM, (np.flipud,)),
    "both": (_kernels.SYMMETRY_BOTH, (np.fliplr, np.flipud)),
    "rotate_180": (_kernels.SYMMETRY_ROTATE_180, (np.flip,)),
    "rotate_90": (_kernels.SYMMETRY_ROTATE_90, (np.flip, np.rot90)),
}


@dataclass(frozen=True)
class Plan:
    symmetry: int
    cells: NDArray[np.uint8]
    least_walls: int
    most_walls: int

    def require_wall_count(self, fraction: float) -> None:
        wanted = min(int(self.cells.size * fraction + 0.5), self.cells.size - 1)
        if not self.least_walls <= wanted <= self.most_walls:
            raise InputError(
                f"fraction {fraction:g} asks for exactly {wanted:,} walls, and the fixed and open cells allow from "
                f"{self.least_walls:,} to {self.most_walls:,}"
            )


def make(
    height: int,
    width: int,
    symmetry: str | None,
    keep_open: checks.Cell | None,
    fixed_floor: ArrayLike | None,
    fixed_walls: ArrayLike | None,
) -> Plan:
    if symmetry is not None:
        symmetry = checks.choice("symmetry", symmetry, [name for name in SYMMETRIES if name])
    if symmetry == "rotate_90" and height != width:
        raise InputError(f'symmetry "rotate_90" needs a square map, not {width}x{height}')
    memory.require(12 * height * width)
    code, moves = SYMMETRIES[symmetry]

    def with_images(mask: Mask) -> Mask:
        for move in moves:
            mask = mask | arrays.copied(move(mask), np.bool_)
        return mask

    floor = _mask("fixed_floor", fixed_floor, height, width)
    if keep_open is not None:
        floor[checks.cell("keep_open", keep_open, height, width)] = True
    floor, walls = with_images(floor), with_images(_mask("fixed_walls", fixed_walls, height, width))
    mirrored = f' under symmetry "{symmetry}"' if symmetry else ""
    if (floor & walls).any():
        raise InputError(f"the cell {_first_cell(floor & walls)} is fixed as both floor and wall{mirrored}")
    if walls.all():
        raise InputError(f"fixed_walls covers the whole map{mirrored}")
    region = ~walls
    if walls.any():
        labels, _ = grid.label(region)
        region = labels == (labels[_first_cell(floor)] if floor.any() else _largest_label(labels))
    if keep_open is None:
        floor[_nearest_to_center(region)] = True
        floor = with_images(floor)
    if (floor & ~region).any():
        apart = f"{_first_cell(floor & region)} from {_first_cell(floor & ~region)}"
        raise InputError(f"fixed_walls part {apart}, and both must be floor{mirrored}: no connected map exists")
    cells = np.where(walls, np.uint8(_kernels.CELL_WALL), floor * np.uint8(_kernels.CELL_FLOOR))
    return Plan(code, np.ascontiguousarray(cells), int(np.count_nonzero(~region)), int(np.count_nonzero(~floor)))


def _first_cell(mask: Mask) -> checks.Cell:
    return divmod(int(mask.argmax()), int(mask.shape[1]))


def _largest_label(labels: NDArray[np.int32]) -> int:
    return int(np.bincount(labels.ravel())[1:].argmax()) + 1


def _mask(name: str, value: ArrayLike | None, height: int, width: int) -> Mask:
    if value is None:
        return np.zeros((height, width), np.bool_)
    mask = arrays.integers(name, value)
    if mask.shape != (height, width):
        raise InputError(f"{name} must be a mask of the map's shape {(height, width)}, not {mask.shape}")
    return arrays.copied(mask, np.bool_)


def _nearest_to_center(region: Mask) -> checks.Cell:
    if region[center := (len(region) // 2, region.shape[1] // 2)]:
        return center
    rows, cols = (np.abs(np.arange(side, dtype=np.int16) - side // 2) for side in region.shape)
    steps = np.where(region, rows[:, None] + cols, np.iinfo(np.int16).max)
    return _first_cell(steps == steps.min())
