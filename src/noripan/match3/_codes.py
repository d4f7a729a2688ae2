"""The kernels' codes, by name."""

from enum import IntEnum

from noripan._core import _kernels

BOTS: dict[str, int] = {
    "random": _kernels.MATCH3_BOT_RANDOM,
    "greedy": _kernels.MATCH3_BOT_GREEDY,
    "search": _kernels.MATCH3_BOT_SEARCH,
}
# In the order of the kernels' goal indexes.
GOALS = ("score", *(f"color{color}" for color in range(1, 8)), "ingredients", "jelly", "blockers")
CLEAR_ALL_GOALS = ("jelly", "blockers")


class Special(IntEnum):
    """What a tile is besides its color. COLOR and INGREDIENT tiles have no color."""

    NONE = _kernels.MATCH3_SPECIAL_NONE
    ROW = _kernels.MATCH3_SPECIAL_ROW
    COLUMN = _kernels.MATCH3_SPECIAL_COLUMN
    AREA = _kernels.MATCH3_SPECIAL_AREA
    HOMING = _kernels.MATCH3_SPECIAL_HOMING
    COLOR = _kernels.MATCH3_SPECIAL_COLOR
    INGREDIENT = _kernels.MATCH3_SPECIAL_INGREDIENT


class Outcome(IntEnum):
    """How a game stands. NO_MOVES: no shuffle gave a legal move. ENDLESS: one move cascaded 256 times."""

    PLAYING = _kernels.MATCH3_OUTCOME_PLAYING
    WON = _kernels.MATCH3_OUTCOME_WON
    OUT_OF_MOVES = _kernels.MATCH3_OUTCOME_OUT_OF_MOVES
    NO_MOVES = _kernels.MATCH3_OUTCOME_NO_MOVES
    ENDLESS = _kernels.MATCH3_OUTCOME_ENDLESS


class EventKind(IntEnum):
    """What an event tells of. The manual has a table of them."""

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
