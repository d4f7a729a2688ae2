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
from noripan.match3 import _goals, _kinds, _layers, _links, _opened
from noripan.match3._codes import Piece, Special
from noripan.match3._kinds import Traits, is_edge, thawed
from noripan.match3._layers import ALL_LAYERS, LAYERS
from noripan.match3._opened import GRAVITIES

MAX_MOVE_LIMIT: int = _kernels.MATCH3_MAX_MOVE_LIMIT
DEFAULTS = _kernels.match3_level_options()
OWN_LAYERS = {
    "cage": "cages",
    "jelly": "jelly",
    "crate": "crates",
    "spreader": "spreaders",
    "ingredient": "special_tiles",
}
SWITCHES = ("specials", "homing", "tap")

Options = dict[str, Any]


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
    gravity : {"straight", "slide", "both"}
        Whether tiles fall through holes, slide around them, or fall through holes and slide around blockers.
    goals : mapping of str to int
        Numbers for "score", "color1" to "color7", "ingredients", a special, a combo such as "line+area" or a kind. True
        clears all "jelly", all "blockers" or all of a kind. With no goals, a game is played to the move limit and is
        never won.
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
    tap : bool
        Whether tapping a special fires it, as a move.
    kinds : mapping of str to mapping
        The level's own kinds of piece, by their traits. It may be given as the path of a file of kinds, or as a list of
        paths and mappings. Of a file, only the kinds that the level names are taken.
    pieces : mapping of str to ndarray of uint8
        The layers that each kind starts with. An edge has two grids, "right" and "below".
    timers : ndarray of uint8 or None
        Where it is not 0, the moves that a piece's timer starts with.
    directions : ndarray of uint8 or None
        The way that tiles fall from each cell: 0 to 3, or "v^<>".
    spawn_cells, exits : ndarray of bool or None
        Where refills enter, and where ingredients leave. By default they are the ends of the paths of falls.
    portals : sequence of ((int, int), (int, int))
        A tile that falls out of the first cell enters the second.
    conveyors : sequence of sequence of (int, int)
        Paths whose content advances a step after each move. The last cell leads to the first.
    spawners : sequence of mapping
        Each turns some refills into its "piece", by "chance", "every", "least", "most", "limit" and "cells".
    scores : mapping of str to int
        The points for a "tile", a later "cascade", a "leftover_move", and anything that a goal can count.
    stars : sequence of int
        The rising scores that earn each star.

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
    tap: bool = field(default=DEFAULTS.tap, repr=False)
    kinds: Any = field(default_factory=dict, repr=False)
    pieces: Mapping[str, Any] = field(default_factory=dict, repr=False)
    timers: Any = field(default=None, repr=False)
    directions: Any = field(default=None, repr=False)
    spawn_cells: Any = field(default=None, repr=False)
    exits: Any = field(default=None, repr=False)
    portals: Sequence[Any] = field(default=(), repr=False)
    conveyors: Sequence[Any] = field(default=(), repr=False)
    spawners: Sequence[Traits] = field(default=(), repr=False)
    scores: Mapping[str, int] = field(default_factory=dict, repr=False)
    stars: Sequence[int] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise InputError(f"name must be text, not {checks.shown(self.name)}")
        options = self._take_kinds()
        options |= self._take_board()
        options |= self._take_aims() | self._take_flow()
        state = states.filled(partial(_kernels.match3_level_make, _kernels.match3_level_options(**options)))
        names = _kinds.piece_names(self.kinds)
        vars(self).update(
            _state=arrays.frozen(state),
            _codes=(*Special, *(Piece(number, names[number]) for number in range(len(Special), len(names)))),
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

        return {name: load_example(name) for name in _level_files.example_paths()}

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
        state = states.filled(partial(_kernels.match3_level_load, states.as_bytes(data)))
        level = cls(**_opened.fields_of(state))
        if states.filled(partial(_kernels.match3_level_save, state)).tobytes() != level.to_bytes():
            # Another host may list a level's parts in another order, and a saved game fits only its level's own bytes.
            vars(level).update(_state=arrays.frozen(state), _is_foreign=True)
        return level

    def __eq__(self, other: object) -> bool:
        """Levels are equal when they play the same, whatever their names."""
        return isinstance(other, Level) and self.to_bytes() == other.to_bytes()

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        if "_is_foreign" in vars(self):
            return Level.from_bytes, (self.to_bytes(),)
        return partial(Level, **{each.name: thawed(getattr(self, each.name)) for each in fields(self)}), ()

    # Each of these puts some fields into the form that is read back, and returns the kernel's options for them.

    def _take_kinds(self) -> Options:
        given = self.kinds
        if not isinstance(given, Mapping):
            from noripan.match3 import _kind_files

            given = _kind_files.gathered(vars(self))
        records = _kinds.kind_records(given)
        vars(self).update(kinds=_kinds.kinds_in(records))
        return _counted(kind=records) | {"kind_size": records.itemsize}

    def _take_board(self) -> Options:
        grids = {name: _layers.parse(name, value) for name in ALL_LAYERS if (value := getattr(self, name)) is not None}
        placed = _placed(self.pieces, self.kinds)
        shapes = [grid.shape[-2:] for grid in (*grids.values(), *placed.values())]
        settings = self._take_settings(shapes[0] if shapes else (DEFAULTS.height, DEFAULTS.width))
        shape = self.height, self.width
        for name, grid in (*grids.items(), *placed.items()):
            require_size(name, grid, shape)
        for name, layer in ALL_LAYERS.items():
            if name in grids or name in LAYERS:
                grid = grids[name].astype(layer.dtype) if name in grids else np.full(shape, layer.default, layer.dtype)
                vars(self)[name] = arrays.frozen(grid)
        pieces = {
            name: arrays.frozen(placed.get(name, _layers.unpacked(np.zeros(shape, np.uint8), is_edge(traits))))
            for name, traits in self.kinds.items()
        }
        vars(self).update(pieces=MappingProxyType(pieces))
        return settings | grids | {"pieces": np.array([_layers.packed(grid) for grid in pieces.values()], np.uint8)}

    def _take_settings(self, implied: tuple[int, ...]) -> Options:
        settings = {name: getattr(self, name) for name in ("colors", "move_limit", *SWITCHES)}
        settings["height"] = implied[0] if self.height is None else self.height
        settings["width"] = implied[1] if self.width is None else self.width
        gravity = checks.choice("gravity", self.gravity, GRAVITIES)
        settings |= {"slide": gravity != "straight", "through_holes": gravity == "both"}
        if self.weights is not None:
            weights = arrays.integers("weights", self.weights)
            if weights.ndim != 1:
                wanted = f"{checks.shown(self.colors)} integers, at least two of them above 0"
                raise InputError(f"weights must be {wanted}, not {checks.shown(self.weights)}")
            settings |= _counted(weight=_int64s(weights[: _kernels.MATCH3_MAX_COLORS + 1].tolist()))
            vars(self).update(weights=tuple(settings["weights"].tolist()))
        plain = _kernels.match3_level_options(**settings)
        _kernels.match3_level_make(plain, None)  # the grids and the goals are read by a size and colors that are sound
        names = ("height", "width", "colors", "move_limit", *SWITCHES)
        vars(self).update({name: getattr(plain, name) for name in names}, gravity=gravity)
        return settings

    def _take_aims(self) -> Options:
        indexes = _goals.goal_indexes(self.kinds, self.colors)
        goals, scores = _goals.named_goals(self.goals, indexes), _goals.named_points(self.scores, indexes)
        stars = tuple(values.integer("a star", each) for each in _kinds.as_list("stars", self.stars, "[1000, 3000]"))
        vars(self).update(
            goals=MappingProxyType(goals),
            scores=MappingProxyType(scores),
            stars=stars,
            _goal_indexes=tuple(indexes[name] for name in goals),
        )
        amounts = _goals.goal_amounts(goals, indexes)
        return _counted(goal=amounts, star=_int64s(stars)) | _goals.point_options(scores, indexes)

    def _take_flow(self) -> Options:
        names = _kinds.piece_names(self.kinds)
        spawners = _kinds.spawner_records(self.spawners, names, (self.height, self.width))
        portals, conveyors = _links.read_paths("portals", self.portals), _links.read_paths("conveyors", self.conveyors)
        vars(self).update(spawners=_kinds.spawners_in(spawners, names), portals=portals, conveyors=conveyors)
        links = _counted(portal=_links.links(portals, closed=False), conveyor=_links.links(conveyors, closed=True))
        return links | _counted(spawner=spawners) | {"spawner_size": spawners.itemsize}


def _counted(**lists: Array) -> Options:
    """Each under its name's plural, beside its count."""
    counts = {f"{name}_count": len(items) for name, items in lists.items()}
    return counts | {f"{name}s": items for name, items in lists.items()}


def _int64s(numbers: Sequence[int]) -> Array:
    return np.array([_kinds.clipped(each, 64) for each in numbers], np.int64)


def _placed(given: Any, kinds: Mapping[str, Traits]) -> dict[str, Array]:
    pieces = {}
    for name, grid in _kinds.as_mapping("pieces", given, '{"ice": ["..1", ".11"]}').items():
        if name not in kinds and name in OWN_LAYERS:
            raise InputError(f"pieces is for the level's own kinds: place {name} with the layer {OWN_LAYERS[name]}")
        traits = kinds[_kinds.require_known(name, kinds, "one of the level's kinds, as a name in pieces must be")]
        pieces[name] = _layers.parse_pieces(name, grid, traits.get("layers", 1), is_edge(traits))
    return pieces


def goal_indexes(level: Level) -> tuple[int, ...]:
    """The kernels' index of each of its goals."""
    return level._goal_indexes  # type: ignore[attr-defined, no-any-return]


def codes_of(level: Level) -> tuple[Special | Piece, ...]:
    """What events call each of its pieces, by number."""
    return level._codes  # type: ignore[attr-defined, no-any-return]


def state_of(level: Level) -> Array:
    """The level as the kernels take it."""
    return level._state  # type: ignore[attr-defined, no-any-return]


def load_example(name: str) -> Level:
    from noripan.match3 import _level_files

    return Level.load(_level_files.EXAMPLES / f"{name}.json", encoding="utf-8")


def from_content(content: Any) -> Level:
    """From the JSON object of a level file, less its format and version."""
    from noripan.match3 import _level_files

    kinds = _level_files.checked_content(content).get("kinds", [])
    if not all(
        isinstance(each, dict) for each in (kinds if isinstance(kinds, list) else [kinds])
    ):  # it may be anyone's
        raise InputError(
            "the kinds of a level inside another file must be written out, and not be in a file of their own"
        )
    return Level(**content)


def require_size(name: str, grid: Array, shape: tuple[int, ...]) -> None:
    if grid.shape[-2:] != shape:
        raise InputError(f"{name} is {grid.shape[-1]}x{grid.shape[-2]}, and the level is {shape[1]}x{shape[0]}")


def require_level(level: object) -> Level:
    if not isinstance(level, Level):
        raise InputError(f"level must be a match3.Level, such as Level.load(path), not {checks.shown(level)}")
    return level
