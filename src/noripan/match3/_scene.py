"""A board kept up to date from events alone, as a game's view would keep it."""

from collections.abc import Iterable
from dataclasses import dataclass

from noripan._core.arrays import Array
from noripan._core.checks import Cell
from noripan.match3._base_game import BaseGame
from noripan.match3._codes import Event, EventKind, Special


@dataclass
class Tile:
    cell: Cell
    color: int
    special: Special
    durability: int = 1


class Scene:
    def __init__(self, game: BaseGame, tile_ids: Array | None = None) -> None:
        """A scene that will see no events may have any `tile_ids`, in place of the game's."""
        self.cells = game.level.cells
        self.cages, self.jelly, self.crates, self.spreaders = game.cages, game.jelly, game.crates, game.spreaders
        board, special, durability = game.board.tolist(), game.special_tiles.tolist(), game.durability.tolist()
        self.tiles = {
            tile: Tile((row, col), board[row][col], Special(special[row][col]), durability[row][col])
            for row, ids in enumerate((game.tile_ids if tile_ids is None else tile_ids).tolist())
            for col, tile in enumerate(ids)
            if tile
        }

    def apply(self, events: Iterable[Event]) -> None:
        for event in events:
            match event.kind:
                case EventKind.SWAP:
                    next(tile for tile in self.tiles.values() if tile.cell == event.to).cell = event.cell
                    self.tiles[event.tile].cell = event.to
                case EventKind.FALL | EventKind.SHUFFLE:
                    self.tiles[event.tile].cell = event.to
                case EventKind.SPAWN | EventKind.CHANGE:
                    tile = self.tiles.setdefault(event.tile, Tile(event.cell, event.color, event.special))
                    tile.color, tile.special = event.color, event.special
                case EventKind.CLEAR | EventKind.COLLECT:
                    del self.tiles[event.tile]
                case EventKind.SPREAD:
                    del self.tiles[event.tile]
                    self.spreaders[event.cell] = True
                case EventKind.CRACK:
                    self.tiles[event.tile].durability = event.left
                case EventKind.UNCAGE:
                    self.cages[event.cell] = False
                case EventKind.UNSPREAD:
                    self.spreaders[event.cell] = False
                case EventKind.JELLY:
                    self.jelly[event.cell] = event.left
                case EventKind.CRATE:
                    self.crates[event.cell] = event.left
