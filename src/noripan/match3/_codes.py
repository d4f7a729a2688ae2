"""The kernels' codes by name, and the events that are made of them."""

from enum import IntEnum
from typing import NamedTuple

from noripan._core import _kernels, checks
from noripan._core.values import Cell

Move = tuple[Cell, Cell]

BOTS: dict[str, int] = {
    "random": _kernels.MATCH3_BOT_RANDOM,
    "greedy": _kernels.MATCH3_BOT_GREEDY,
    "search": _kernels.MATCH3_BOT_SEARCH,
}
# In the order of the kernels' indexes and numbers. A level's own kinds follow both.
KNOWN_GOALS = tuple(
    _kernels.match3_goal_name(goal).decode() for goal in range(_kernels.MATCH3_GOAL_PIECE + _kernels.MATCH3_PIECE_OWN)
)
KNOWN_PIECES = KNOWN_GOALS[_kernels.MATCH3_GOAL_PIECE :]
GOALS = KNOWN_GOALS[: _kernels.MATCH3_GOALS]  # of a level of version 1
CLEAR_ALL_GOALS = ("jelly", "blockers")


def checked_bot(bot: object) -> str:
    return checks.choice("bot", bot, BOTS)


def bot_named(code: int) -> str:
    return next(name for name, each in BOTS.items() if each == code)


class Special(IntEnum):
    """What a tile is besides its color.

    Attributes
    ----------
    NONE
        A plain tile.
    ROW, COLUMN
        Clears its row, or its column.
    AREA
        Clears the 3x3 block around it.
    HOMING
        Hits one cell elsewhere, obstacles first.
    COLOR
        Clears all tiles of one color, and has none of its own.
    INGREDIENT
        Is collected at the bottom of the board. It has no color, and never fires.
    """

    NONE = _kernels.MATCH3_SPECIAL_NONE
    ROW = _kernels.MATCH3_SPECIAL_ROW
    COLUMN = _kernels.MATCH3_SPECIAL_COLUMN
    AREA = _kernels.MATCH3_SPECIAL_AREA
    HOMING = _kernels.MATCH3_SPECIAL_HOMING
    COLOR = _kernels.MATCH3_SPECIAL_COLOR
    INGREDIENT = _kernels.MATCH3_SPECIAL_INGREDIENT


class Piece(int):
    """The number of a kind that is no `Special`, which knows its name."""

    name: str

    def __new__(cls, number: int, name: str = "") -> "Piece":
        piece = super().__new__(cls, number)
        piece.name = name
        return piece

    def __repr__(self) -> str:
        return f"<{self.name}: {int(self)}>"


class Outcome(IntEnum):
    """How a game stands.

    Attributes
    ----------
    PLAYING
        It goes on.
    WON
        Every goal is met.
    OUT_OF_MOVES
        The move limit is reached.
    NO_MOVES
        No shuffle gave a legal move.
    ENDLESS
        One move cascaded 256 times.
    EXPLODED
        A countdown reached 0.
    """

    PLAYING = _kernels.MATCH3_OUTCOME_PLAYING
    WON = _kernels.MATCH3_OUTCOME_WON
    OUT_OF_MOVES = _kernels.MATCH3_OUTCOME_OUT_OF_MOVES
    NO_MOVES = _kernels.MATCH3_OUTCOME_NO_MOVES
    ENDLESS = _kernels.MATCH3_OUTCOME_ENDLESS
    EXPLODED = _kernels.MATCH3_OUTCOME_EXPLODED


class EventKind(IntEnum):
    """What an event tells of.

    Attributes
    ----------
    SWAP
        The tiles at `cell` and `to` trade places.
    FIRE
        A special fires, or a piece blasts. `to` is its partner in a combo, or where it homes.
    CLEAR, COLLECT
        A tile, or an ingredient, leaves the board.
    CRACK, JELLY, CRATE
        A tile's durability, or the layers of jelly or of a crate, drop to `left`.
    UNCAGE, UNSPREAD
        A cage, or a spreader, breaks.
    SPAWN
        A new tile appears: a refill, or a special that a match made.
    CHANGE
        A tile takes a new color, special or kind.
    FALL
        One leg of a tile's path: straight on, or one diagonal step.
    SPREAD
        A spreader replaces a tile.
    SHUFFLE
        A tile moves to `to`. The moves of one shuffle happen at once.
    HIT, PLACE
        A fixture is hit, and is gone if no layer is `left`; or a new one appears. A fixture is a piece that has no id.
        `to` is the bottom right cell of a large one, or the other side of an edge.
    TICK
        The timer of the piece at `cell` shows `left`.
    TELEPORT
        A tile goes through a portal.
    CARRY
        A conveyor takes all that is in or over `cell` to `to`. Those of one move happen at once.
    USE
        A booster is used, whose number is `left`, or with 0 a special is tapped.
    """

    SWAP = _kernels.MATCH3_EVENT_SWAP
    FIRE = _kernels.MATCH3_EVENT_FIRE
    CLEAR = _kernels.MATCH3_EVENT_CLEAR
    CRACK = _kernels.MATCH3_EVENT_CRACK
    UNCAGE = _kernels.MATCH3_EVENT_UNCAGE
    JELLY = _kernels.MATCH3_EVENT_JELLY
    CRATE = _kernels.MATCH3_EVENT_CRATE
    UNSPREAD = _kernels.MATCH3_EVENT_UNSPREAD
    SPAWN = _kernels.MATCH3_EVENT_SPAWN
    CHANGE = _kernels.MATCH3_EVENT_CHANGE
    FALL = _kernels.MATCH3_EVENT_FALL
    COLLECT = _kernels.MATCH3_EVENT_COLLECT
    SPREAD = _kernels.MATCH3_EVENT_SPREAD
    SHUFFLE = _kernels.MATCH3_EVENT_SHUFFLE
    HIT = _kernels.MATCH3_EVENT_HIT
    PLACE = _kernels.MATCH3_EVENT_PLACE
    TICK = _kernels.MATCH3_EVENT_TICK
    TELEPORT = _kernels.MATCH3_EVENT_TELEPORT
    CARRY = _kernels.MATCH3_EVENT_CARRY
    USE = _kernels.MATCH3_EVENT_USE


class Event(NamedTuple):
    """One thing that happened in a move.

    Attributes
    ----------
    kind : EventKind
        What happened.
    wave : int
        0 for the swap, then 1 for the first clearing and what falls after it, and so on.
    tile : int
        The id of the tile at `cell`, as in `Game.tile_ids`.
    cell, to : (int, int)
        Where it happened, and the other cell. They are equal for the kinds that involve one cell.
    color : int
        The tile's color, or 0.
    special : Special or int
        What else the tile is, or the fixture that the event is about. Past `Special`, `piece` names it.
    left : int
        The durability or the layers that remain, or a timer.
    """

    kind: EventKind
    wave: int
    tile: int
    cell: Cell
    to: Cell
    color: int
    special: Special
    left: int

    @property
    def piece(self) -> str | None:
        """The name of `special`, such as "area" or one of the level's kinds; None for a plain tile."""
        return (
            self.special.name
            if isinstance(self.special, Piece)
            else KNOWN_PIECES[self.special]
            if self.special
            else None
        )
