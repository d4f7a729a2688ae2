"""A board kept up to date from events alone, as a game's view would keep it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from noripan._core.arrays import Array
from noripan._core.checks import Cell
from noripan.match3._base_game import BaseGame
from noripan.match3._codes import Event, EventKind
from noripan.match3._kinds import Traits, is_edge, piece_names
from noripan.match3._layers import unpacked
from noripan.match3._level import state_of
from noripan.match3._opened import traits_of

# The hits on the predefined kinds have events of their own.
HIT_KINDS = {
    EventKind.UNCAGE: "cage",
    EventKind.JELLY: "jelly",
    EventKind.CRATE: "crate",
    EventKind.UNSPREAD: "spreader",
}


@dataclass
class Tile:
    """What has an id. `piece` names its special or its kind, and is None for a plain tile."""

    cell: Cell
    color: int
    piece: str | None
    layers: int = 1
    timer: int = 0


@dataclass(order=True)
class Fixture:
    """Any other piece. `to` is the bottom right cell of a large one, or the other side of an edge."""

    cell: Cell
    to: Cell
    piece: str
    layers: int = 1
    timer: int = 0


class Scene:
    """Two scenes are equal when they hold the same tiles and fixtures."""

    def __init__(self, game: BaseGame, *, still: bool = False) -> None:
        """A `still` scene will see no events, so its game need not keep tile ids."""
        self.level, self.traits = game.level, traits_of(state_of(game.level))
        self.fixtures: list[Fixture] = []
        self._carried: list[Fixture] = []
        names, timers = piece_names(self.level.kinds), game.timers.tolist()
        board, pieces, layers = game.board, game.special_tiles, game.durability
        for name, traits in self.traits.items():
            number = names.index(name)
            grid = game._pieces(number)
            if traits["colored"] or traits["falls"] or traits["swaps"]:
                pieces[grid != 0], layers[grid != 0] = number, grid[grid != 0]
                continue
            for (row, col), to, left in _whole_pieces(grid, traits):
                timer = timers[row][col] if traits["where"] == "tile" else 0
                self.fixtures.append(Fixture((row, col), to, name, left, timer))
        present = (board | pieces) != 0
        ids = present.cumsum().reshape(present.shape) * present if still else game.tile_ids
        self.tiles = {
            int(ids[row, col]): Tile(
                (row, col),
                int(board[row, col]),
                names[pieces[row, col]] if pieces[row, col] else None,
                int(layers[row, col]),
                timers[row][col],
            )
            for row, col in np.argwhere(ids).tolist()
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and (self.tiles, sorted(self.fixtures)) == (other.tiles, sorted(other.fixtures))

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"Scene({dict(sorted(self.tiles.items()))}, {sorted(self.fixtures)})"

    def place_of(self, fixture: Fixture) -> str:
        return str(self.traits[fixture.piece]["where"])

    def apply(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind is not EventKind.CARRY:
                self._carried.clear()
            match event.kind:
                case EventKind.SWAP:
                    next(tile for tile in self.tiles.values() if tile.cell == event.to).cell = event.cell
                    self.tiles[event.tile].cell = event.to
                case EventKind.FALL | EventKind.SHUFFLE | EventKind.TELEPORT:
                    self.tiles[event.tile].cell = event.to
                case EventKind.CARRY:
                    self._carry(event)
                case EventKind.SPAWN | EventKind.CHANGE:
                    self.tiles[event.tile] = Tile(event.cell, event.color, event.piece, event.left or 1)
                case EventKind.CLEAR | EventKind.COLLECT:
                    del self.tiles[event.tile]
                case EventKind.CRACK:
                    self.tiles[event.tile].layers = event.left
                case EventKind.SPREAD:
                    del self.tiles[event.tile]
                    self.fixtures.append(Fixture(event.cell, event.cell, "spreader"))
                case EventKind.PLACE:
                    self.fixtures.append(Fixture(event.cell, event.to, event.piece or "", event.left))
                case EventKind.TICK:
                    for each in [self.tiles[event.tile]] if event.tile else self._on(event.cell, "tile"):
                        each.timer = event.left
                case kind if kind is EventKind.HIT or kind in HIT_KINDS:
                    self._hit(HIT_KINDS.get(kind, event.piece), event)

    def _on(self, cell: Cell, *places: str) -> list[Fixture]:
        return [each for each in self.fixtures if each.cell == cell and self.place_of(each) in places]

    def _hit(self, piece: str | None, event: Event) -> None:
        fixture = next(each for each in self.fixtures if (each.cell, each.to, each.piece) == (*event[3:5], piece))
        fixture.layers = event.left
        if not event.left:
            self.fixtures.remove(fixture)

    def _carry(self, event: Event) -> None:
        """All go at once, so a fixture that has just come to a cell stays there."""
        if event.tile:
            self.tiles[event.tile].cell = event.to
        for fixture in self._on(event.cell, "tile", "cover"):
            if not any(fixture is each for each in self._carried):
                fixture.cell = fixture.to = event.to
                self._carried.append(fixture)


def _whole_pieces(grid: Array, traits: Traits) -> Iterator[tuple[Cell, Cell, int]]:
    """The two cells that events know each piece by, and its layers. This empties the grid."""
    if is_edge(traits):
        for side, row, col in np.argwhere(sides := unpacked(grid, True)).tolist():
            yield (row, col), (row + side, col + 1 - side), int(sides[side, row, col])
        return
    for row, col in np.argwhere(grid).tolist():
        if grid[row, col]:
            yield (row, col), (row + traits["height"] - 1, col + traits["width"] - 1), int(grid[row, col])
            grid[row : row + traits["height"], col : col + traits["width"]] = 0
