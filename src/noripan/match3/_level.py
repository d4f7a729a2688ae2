"""A level: its shape, what starts on it, its rules and its goals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from types import MappingProxyType
from typing import Any, Self

import numpy as np

from noripan._core import _kernels, arrays, checks, memory, states, values
from noripan._core.arrays import Array
from noripan._core.errors import InputError, naming
from noripan._core.files import PathLike
from noripan.match3 import _layers
from noripan.match3._codes import CLEAR_ALL_GOALS, GOALS
from noripan.match3._layers import LAYERS

MAX_MOVE_LIMIT: int = _kernels.MATCH3_MAX_MOVE_LIMIT
DEFAULTS = _kernels.match3_level_options()
GRAVITIES = ("straight", "slide")


@dataclass(frozen=True, kw_only=True, eq=False)
class Level:
    """A level never changes; make a variant with `dataclasses.replace`.

    Each layer, from `cells` on, is given as a grid or as rows of symbols, and is read back as an array.

    Attributes
    ----------
    name : str
        A title, which plays no part in a game.
    width, height : int
        The size. It follows from any layer, and is otherwise 9x9.
    colors : int
        The number of colors, from 2 to 7.
    weights : sequence of int or None
        How often each color comes in a refill, from 0 to 1,000. None is even.
    move_limit : int
        The moves that a game may use.
    specials, homing : bool
        Whether long matches, and 2x2 squares, make special tiles.
    gravity : {"straight", "slide"}
        Whether tiles fall through holes, or slide around them.
    goals : mapping of str to int
        Numbers for "score", "color1" to "color7" and "ingredients", and True for "jelly" and "blockers". With no goals,
        a game is played to the move limit and is never won.
    cells : ndarray of bool
        False for a hole.
    board : ndarray of uint8
        The colors to start with, and 0 where they are dealt.
    special_tiles : ndarray of uint8
        The `Special` that starts on each cell.
    durability : ndarray of uint8
        The hits that clear each tile, from 1 to 4.
    cages, spreaders : ndarray of bool
        Where they start.
    jelly, crates : ndarray of uint8
        The layers on each cell, up to 3.

    Examples
    --------
    >>> level = Level(cells=["#...#", ".....", "....."], colors=4, goals={"color2": 10})
    >>> level.width, level.height, int(level.cells.sum())
    (5, 3, 13)
    """

    name: str = ""
    width: int = None  # type: ignore[assignment]
    height: int = None  # type: ignore[assignment]
    colors: int = DEFAULTS.colors
    weights: Sequence[int] | None = None
    move_limit: int = DEFAULTS.move_limit
    specials: bool = DEFAULTS.specials
    homing: bool = DEFAULTS.homing
    gravity: str = GRAVITIES[DEFAULTS.slide]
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
        if not isinstance(self.name, str):
            raise InputError(f"name must be text, not {checks.shown(self.name)}")
        grids = {name: _layers.parse(name, value) for name in LAYERS if (value := getattr(self, name)) is not None}
        settings = self._settings(next((grid.shape for grid in grids.values()), (DEFAULTS.height, DEFAULTS.width)))
        plain = _kernels.match3_level_options(**settings)
        _kernels.match3_level_make(plain, None)  # the grids and the goals are read by a size and colors that are sound
        shape = plain.height, plain.width
        for name, grid in grids.items():
            require_size(name, grid, shape)
        goals = _named_goals(self.goals, plain.colors)
        amounts = _int64s([goals.get(name, 0) for name in GOALS])
        settings.update(grids)
        options = _kernels.match3_level_options(**settings, goals=amounts, goal_count=len(amounts))
        state = states.filled(partial(_kernels.match3_level_make, options))
        found = {
            name: getattr(plain, name) for name in ("height", "width", "colors", "move_limit", "specials", "homing")
        }
        for name, layer in LAYERS.items():
            grid = grids[name].astype(layer.dtype) if name in grids else np.full(shape, layer.default, layer.dtype)
            found[name] = arrays.frozen(grid)
        vars(self).update(
            found,
            weights=None if self.weights is None else tuple(settings["weights"].tolist()),
            gravity=GRAVITIES[plain.slide],
            goals=MappingProxyType(goals),
            _state=arrays.frozen(state),
        )

    @classmethod
    def load(cls, path: PathLike, *, encoding: str | None = None) -> "Level":
        """Read a level file.

        Parameters
        ----------
        path : str or path-like
            One of our JSON files, a file of what `to_bytes` gave, or a BingleStarter or CookieCrunch level.
        encoding : str, optional
            The encoding of a text file, such as "cp1251". By default it is detected.

        Returns
        -------
        Level
            The level.

        Raises
        ------
        InputError
            If the file is no level. The message names the field and the cell.
        """
        from noripan.match3 import _level_files

        data = _level_files.stored_bytes(path)
        content = _level_files.read(path, encoding) if data is None else {}
        with naming(path):
            return Level(**content) if data is None else Level.from_bytes(data)

    @classmethod
    def examples(cls) -> dict[str, "Level"]:
        """Load the levels that ship with Noripan.

        Returns
        -------
        dict of str to Level
            Each one by its name.
        """
        from noripan.match3 import _level_files

        return {name: cls.load(path) for name, path in _level_files.example_paths().items()}

    def save(self, path: PathLike) -> None:
        """Write the level as JSON.

        Parameters
        ----------
        path : str or path-like
            The file to write.
        """
        from noripan.match3 import _level_files

        _level_files.save(self, path)

    def to_bytes(self) -> bytes:
        """Give the level in the form that every host loads. Its name is left out.

        Returns
        -------
        bytes
            The stored bytes, which every later release reads too.
        """
        return states.filled(partial(_kernels.match3_level_save, state_of(self))).tobytes()

    @classmethod
    @memory.guarded
    def from_bytes(cls, data: states.Data) -> Self:
        """Load a level that any host saved.

        Parameters
        ----------
        data : bytes-like
            What `to_bytes` gave, or the bytes of a game, which hold its level.

        Returns
        -------
        Level
            A level with no name, equal to the one that was saved.

        Raises
        ------
        InputError
            If the bytes are no level, or are from a later release.
        """
        return cls(**_fields_of(states.filled(partial(_kernels.match3_level_load, states.as_bytes(data)))))

    def __eq__(self, other: object) -> bool:
        """Levels are equal when they play the same, whatever their names."""
        return isinstance(other, Level) and self.to_bytes() == other.to_bytes()

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        given["goals"] = dict(self.goals)
        return partial(Level, **given), ()

    def _settings(self, implied: tuple[int, ...]) -> dict[str, Any]:
        """The kernel's options, but for the grids and the goals."""
        settings = {name: getattr(self, name) for name in ("colors", "move_limit", "homing", "specials")}
        settings["height"] = implied[0] if self.height is None else self.height
        settings["width"] = implied[1] if self.width is None else self.width
        settings["slide"] = checks.choice("gravity", self.gravity, GRAVITIES) == "slide"
        if self.weights is not None:
            weights = arrays.integers("weights", self.weights)
            if weights.ndim != 1:
                wanted = f"{checks.shown(self.colors)} integers, at least two of them above 0"
                raise InputError(f"weights must be {wanted}, not {checks.shown(self.weights)}")
            shortened = weights[: _kernels.MATCH3_MAX_COLORS + 1].tolist()
            settings |= {"weights": _int64s(shortened), "weight_count": len(shortened)}
        return settings


def _int64s(numbers: list[int]) -> Array:
    """A number that is too large becomes the largest that fits, and the kernel words the refusal."""
    return np.array([max(-(2**63), min(each, 2**63 - 1)) for each in numbers], np.int64)


def _named_goals(given: object, colors: int) -> dict[str, int]:
    """The goals that are set, in the kernel's order."""
    if not isinstance(given, Mapping):
        raise InputError(f'goals must be a mapping such as {{"score": 5000}}, not {checks.shown(given)}')
    known = [name for index, name in enumerate(GOALS) if not colors < index <= _kernels.MATCH3_MAX_COLORS]
    goals: dict[str, int] = {}
    for name, amount in given.items():
        convert = values.flag if checks.choice("a goal", name, known) in CLEAR_ALL_GOALS else values.integer
        goals[name] = convert(f"the goal {name}", amount)
    return {name: goals[name] for name in GOALS if goals.get(name)}


def _fields_of(state: Array) -> dict[str, Any]:
    """The arguments of the `Level` that an opaque one was made from."""
    described = np.empty(1, _kernels.match3_level_info_dtype)
    _kernels.match3_level_describe(state, described, described.itemsize)
    info = {name: described[name][0].tolist() for name in described.dtype.names or ()}
    weights = info.pop("weights")[: info["colors"]]
    found = {
        "weights": None if set(weights) == {1} else weights,
        "gravity": GRAVITIES[info.pop("slide")],
        "goals": {name: amount for name, amount in zip(GOALS, info.pop("goals"), strict=True) if amount},
    }
    for name, layer in LAYERS.items():
        grid = np.empty((info["height"], info["width"]), np.uint8)
        if layer.code is None:
            _kernels.match3_level_shape(state, grid, None)
        else:
            _kernels.match3_level_read(state, layer.code, grid)
        found[name] = layer.shown(grid)
    return info | found


def state_of(level: Level) -> Array:
    """The level as the kernels take it."""
    return level._state  # type: ignore[attr-defined, no-any-return]


def from_content(content: Any) -> Level:
    """From the JSON object of a level file, less its format and version."""
    from noripan.match3 import _level_files

    return Level(**_level_files.checked_content(content))


def require_size(name: str, grid: Array, shape: tuple[int, ...]) -> None:
    if grid.shape != shape:
        raise InputError(f"{name} is {grid.shape[1]}x{grid.shape[0]}, and the level is {shape[1]}x{shape[0]}")


def require_level(level: object) -> Level:
    if not isinstance(level, Level):
        raise InputError(f"level must be a match3.Level, such as Level.load(path), not {checks.shown(level)}")
    return level
