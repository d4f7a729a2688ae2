"""A level: its shape, what starts on it, its rules and its goals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any

import numpy as np

from noripan._core import _kernels, arrays, checks
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.files import PathLike
from noripan.match3 import _layers
from noripan.match3._codes import CLEAR_ALL_GOALS, GOALS, Special
from noripan.match3._layers import LAYERS, MAX_SIDE, refuse
from noripan.match3._scan import scan

MAX_MOVE_LIMIT: int = _kernels.MATCH3_MAX_MOVE_LIMIT
USUAL_SIDE = 9


@dataclass(frozen=True, kw_only=True, eq=False)
class Level:
    """A level never changes; make a variant with `dataclasses.replace`.

    Each layer, from `cells` on, is given as a grid or as rows of symbols, and is read back as an array. The size
    follows from any layer, and is otherwise 9x9. With no goals, a game is played to the move limit and is never won.

    >>> level = Level(cells=["#...#", ".....", "....."], colors=4, goals={"color2": 10})
    >>> level.width, level.height, int(level.cells.sum())
    (5, 3, 13)
    """

    name: str = ""
    width: int = None  # type: ignore[assignment]
    height: int = None  # type: ignore[assignment]
    colors: int = 6
    weights: Sequence[int] | None = None
    move_limit: int = 30
    specials: bool = True
    homing: bool = False
    gravity: str = "straight"
    goals: Mapping[str, int] = field(default_factory=dict)
    cells: Any = field(default=None, repr=False)
    board: Any = field(default=None, repr=False)
    special_tiles: Any = field(default=None, repr=False)
    durability: Any = field(default=None, repr=False)
    cages: Any = field(default=None, repr=False)
    jelly: Any = field(default=None, repr=False)
    crates: Any = field(default=None, repr=False)
    spreaders: Any = field(default=None, repr=False)

    def __post_init__(self) -> None:
        vars(self).update(self._checked_settings())
        vars(self).update(self._checked_layers())
        self._check_overlaps()
        vars(self)["goals"] = MappingProxyType(self._checked_goals())
        if _kernels.match3_prepare(self._design, self._prepared) < 0:
            raise self._match_error(self.board)

    @classmethod
    def load(cls, path: PathLike) -> "Level":
        """Read one of our level files, or a BingleStarter or CookieCrunch one."""
        from noripan.match3 import _level_files

        return _level_files.load(path)

    @classmethod
    def examples(cls) -> dict[str, "Level"]:
        """The levels that ship with Noripan, by name."""
        from noripan.match3 import _level_files

        return {name: cls.load(path) for name, path in _level_files.example_paths().items()}

    def save(self, path: PathLike) -> None:
        from noripan.match3 import _level_files

        _level_files.save(self, path)

    def to_bytes(self) -> bytes:
        """The level as the C library's `noripan_match3_design`."""
        return self._design.tobytes()

    def __eq__(self, other: object) -> bool:
        """Levels are equal when they play the same, whatever their names."""
        return isinstance(other, Level) and self.to_bytes() == other.to_bytes()

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        values["goals"] = dict(self.goals)
        return partial(Level, **values), ()

    @cached_property
    def _prepared(self) -> Array:
        return np.zeros(1, _kernels.match3_level_dtype)

    @cached_property
    def _design(self) -> Array:
        record = np.zeros(1, _kernels.match3_design_dtype)
        design = record[0]
        design["version"], design["slide"] = _kernels.MATCH3_DESIGN_VERSION, self.gravity == "slide"
        for name in ("height", "width", "move_limit", "specials", "homing"):
            design[name] = getattr(self, name)
        design["weights"][: self.colors] = self.weights or 1
        design["goals"] = [self.goals.get(name, 0) for name in GOALS]
        for name, layer in LAYERS.items():
            grid = design["cells"] if layer.code is None else design["layers"][layer.code]
            grid[: self.height, : self.width] = getattr(self, name) - layer.lowest
        return record

    def _checked_settings(self) -> dict[str, Any]:
        if not isinstance(self.name, str):
            raise InputError(f"name must be text, not {checks.shown(self.name)}")
        colors = checks.integer("colors", self.colors, 2, _kernels.MATCH3_MAX_COLORS, limit=True)
        if checks.flag("homing", self.homing) and not checks.flag("specials", self.specials):
            raise InputError("homing needs specials to be on")
        return {
            "colors": colors,
            "weights": None if self.weights is None else _checked_weights(self.weights, colors),
            "move_limit": checks.integer("move_limit", self.move_limit, 1, MAX_MOVE_LIMIT, limit=True),
            "specials": checks.flag("specials", self.specials),
            "homing": bool(self.homing),
            "gravity": checks.choice("gravity", self.gravity, ("straight", "slide")),
        }

    def _checked_layers(self) -> dict[str, Any]:
        given = {name: _layers.parse(name, value) for name in LAYERS if (value := getattr(self, name)) is not None}
        implied = next((grid.shape for grid in given.values()), (USUAL_SIDE, USUAL_SIDE))
        stated = (side if side is not None else implied[axis] for axis, side in enumerate((self.height, self.width)))
        height, width = checks.size(*stated, max_side=MAX_SIDE)  # type: ignore[misc]
        found: dict[str, Any] = {"height": height, "width": width}
        for name, layer in LAYERS.items():
            grid = given[name] if name in given else np.full((height, width), layer.default, layer.dtype)
            if grid.shape != (height, width):
                raise InputError(f"{name} is {grid.shape[1]}x{grid.shape[0]}, and the level is {width}x{height}")
            found[name] = arrays.frozen(grid)
        return found

    def _check_overlaps(self) -> None:
        if not self.cells.any():
            raise InputError("cells has only holes")
        used = {name: getattr(self, name) != layer.default for name, layer in LAYERS.items() if name != "cells"}
        for name, grid in used.items():
            refuse(name, grid & ~self.cells, "is on a hole")
            for solid in ("crates", "spreaders"):
                if name not in (solid, "jelly"):
                    refuse(name, grid & used[solid], f"shares its cell with {solid}")
        refuse("durability", used["durability"] & used["special_tiles"], "is on a special tile")
        self._check_colors(self.board)

    def _check_colors(self, board: Array) -> None:
        colorless = ~self.cells | (self.crates > 0) | self.spreaders | (self.special_tiles >= Special.COLOR)
        refuse("board", board > self.colors, f"is past the level's {self.colors} colors")
        refuse("board", (board > 0) & colorless, "colors a cell that can hold no color")

    def _match_error(self, board: Array) -> InputError:
        """Say where the match is for which the kernel refused a board."""
        matched = scan(board)
        if not matched.any():
            corner = board[:-1, :-1]
            matched = (corner > 0) & (corner == board[1:, :-1]) & (corner == board[:-1, 1:]) & (corner == board[1:, 1:])
        row, col = np.argwhere(matched)[0]
        return InputError(f"board at ({row}, {col}) is in a match already, and a game starts with none")

    def _checked_goals(self) -> dict[str, int]:
        if not isinstance(self.goals, Mapping):
            raise InputError(f'goals must be a mapping such as {{"score": 5000}}, not {checks.shown(self.goals)}')
        known = [name for index, name in enumerate(GOALS) if not self.colors < index <= _kernels.MATCH3_MAX_COLORS]
        goals: dict[str, int] = {}
        for name, amount in self.goals.items():
            if checks.choice("a goal", name, known) in CLEAR_ALL_GOALS:
                goals[name] = checks.flag(f"the goal {name}", amount)
            else:
                goals[name] = checks.integer(f"the goal {name}", amount, 0, 2**31 - 1)
        for name, there in {"jelly": self.jelly, "blockers": self.crates | self.cages | self.spreaders}.items():
            if goals.get(name) and not there.any():
                raise InputError(f"the goal {name} is set, and the level has no {name}")
        return {name: goals[name] for name in GOALS if goals.get(name)}


def _checked_weights(weights: Any, colors: int) -> tuple[int, ...]:
    values = arrays.within("weights", arrays.integers("weights", weights), 0, _kernels.MATCH3_MAX_WEIGHT, np.int32)
    if values.shape != (colors,) or np.count_nonzero(values) < 2:
        raise InputError(
            f"weights must be {colors} integers, at least two of them above 0, not {checks.shown(weights)}"
        )
    return tuple(values.tolist())


def require_level(level: object) -> Level:
    if not isinstance(level, Level):
        raise InputError(f"level must be a match3.Level, such as Level.load(path), not {checks.shown(level)}")
    return level
