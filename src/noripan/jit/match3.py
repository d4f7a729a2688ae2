"""`noripan.match3` for compiled code. A move is four integers: row, col, row, col."""

from typing import Any, NamedTuple

import numpy as np

from noripan._core import _kernels, arrays
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.numba_calls import NO_SOLUTION, blank, checked, compiled, kernel, size
from noripan.match3 import Level
from noripan.match3._game import USUAL_EVENTS
from noripan.match3._level import require_level

__all__ = [
    "ARMOR",
    "CAGE",
    "COLOR",
    "CRATE",
    "GREEDY",
    "JELLY",
    "RANDOM",
    "SEARCH",
    "SPECIAL",
    "SPREADER",
    "Game",
    "clone",
    "goals_left",
    "guess",
    "hint",
    "layer",
    "legal_moves",
    "moves_used",
    "outcome",
    "over",
    "prepare",
    "scan",
    "score",
    "start",
    "swap",
    "swap_events",
    "tile_ids",
    "tiles_cleared",
]

COLOR, SPECIAL, ARMOR, CAGE, JELLY, CRATE, SPREADER = (
    getattr(_kernels, f"MATCH3_LAYER_{name}")
    for name in ("COLOR", "SPECIAL", "ARMOR", "CAGE", "JELLY", "CRATE", "SPREADER")
)
RANDOM, GREEDY, SEARCH = (getattr(_kernels, f"MATCH3_BOT_{name}") for name in ("RANDOM", "GREEDY", "SEARCH"))

_scan, _start, _legal_moves, _swap = (kernel(f"match3_{name}") for name in ("scan", "start", "legal_moves", "swap"))
_read, _goals_left, _hint, _reseed = (kernel(f"match3_{name}") for name in ("read", "goals_left", "hint", "reseed"))
_GAME, _TILES, _EVENT = _kernels.match3_game_dtype, _kernels.match3_tiles_dtype, _kernels.match3_event_dtype
_MAX_MOVES, _GOALS, _ILLEGAL = _kernels.MATCH3_MAX_LEGAL_MOVES, _kernels.MATCH3_GOALS, _kernels.MATCH3_ILLEGAL_MOVE
_NO_GAME = "game must come from start"


class Game(NamedTuple):
    """What `start` gives. `tiles` is empty unless the game reports events."""

    level: Array
    state: Array
    tiles: Array


def prepare(level: Level) -> Array:
    """A level in the form that `start` takes. Call this from Python, and pass the result in."""
    return arrays.frozen(require_level(level)._prepared.copy())


@compiled
def scan(board: Array) -> Any:
    """The mask of the cells in runs of 3 or more, for a grid of any integer type in which 0 is empty."""
    height, width = size(board)
    matched = blank(height, width, np.bool_)
    checked(_scan(None, board, board.itemsize, 1, height, width, matched), "board is no grid")
    return matched


@compiled
def start(level: Array, seed: int, index: int = 0, events: bool = False) -> Game:
    """Game number `index` of a seed. With `events`, its tiles have ids, and it can `swap_events`."""
    game = Game(level, np.empty(1, _GAME), np.empty(1 if events else 0, _TILES))
    status = _start(level, game.state, game.tiles, seed, index, None)
    checked(status, "level must come from prepare, and seed and index must be at least 0")
    return game


@compiled
def clone(game: Game) -> Game:
    """A game of its own, with the same refills to come."""
    return Game(game.level, game.state.copy(), game.tiles.copy())


@compiled
def guess(game: Game, seed: int) -> Game:
    """A copy whose refills come from `seed`: a fair way to look ahead."""
    twin = clone(game)
    checked(_reseed(twin.state, seed), "seed must be at least 0")
    return twin


@compiled
def legal_moves(game: Game) -> Array:
    """A row for each move, upper or left cell first."""
    moves = np.empty((_MAX_MOVES, 4), np.uint8)
    return moves[: checked(_legal_moves(game.state, moves), _NO_GAME)]


@compiled
def swap(game: Game, move: Any) -> bool:
    """Play a move, and return True. One that is not legal changes nothing, and returns False."""
    if len(game.tiles):
        return len(swap_events(game, move)) > 0
    row, col, to_row, to_col = move
    status = _swap(game.level, game.state, None, row, col, to_row, to_col, None, 0)
    return status != _ILLEGAL and checked(status, "the move is outside the board") == 0


@compiled
def swap_events(game: Game, move: Any) -> Array:
    """Play a move, and return its events: none if it is not legal. They are rows of `noripan_match3_event`."""
    if not len(game.tiles):
        raise InputError("this game keeps no tile ids; start it with events=True")
    row, col, to_row, to_col = move
    events = np.empty(USUAL_EVENTS, _EVENT)
    while True:
        count = _swap(game.level, game.state, game.tiles, row, col, to_row, to_col, events, len(events))
        count = 0 if count == _ILLEGAL else checked(count, "the move is outside the board")
        if count <= len(events):
            return events[:count]
        events = np.empty(count, _EVENT)


@compiled
def hint(game: Game, bot: int = GREEDY) -> Array:
    """The move that the RANDOM, GREEDY or SEARCH bot would play."""
    move = np.empty(4, np.uint8)
    status = _hint(game.level, game.state, bot, move)
    if status == NO_SOLUTION:
        raise InputError("the game is over")
    checked(status, "bot must be RANDOM, GREEDY or SEARCH")
    return move


@compiled
def layer(game: Game, which: int = COLOR) -> Any:
    """A new grid of one layer. ARMOR is the durability less 1."""
    grid = blank(game.level[0].height, game.level[0].width, np.uint8)
    checked(_read(game.level, game.state, which, grid), "which must be a layer, such as COLOR or JELLY")
    return grid


@compiled
def tile_ids(game: Game) -> Array:
    """The ids that events name; 0 where there is no tile."""
    if not len(game.tiles):
        raise InputError("this game keeps no tile ids; start it with events=True")
    ids: Array = game.tiles[0].ids[: game.level[0].height, : game.level[0].width].copy()
    return ids


@compiled
def goals_left(game: Game) -> Array:
    """What is left of the score, colors 1 to 7, the ingredients, the jelly and the blockers; 0 where it is no goal."""
    left = np.empty(_GOALS, np.int32)
    checked(_goals_left(game.level, game.state, left), _NO_GAME)
    return left


@compiled
def outcome(game: Game) -> int:
    """A `match3.Outcome`'s value."""
    return int(game.state[0].outcome)


@compiled
def over(game: Game) -> bool:
    return outcome(game) != 0


@compiled
def score(game: Game) -> int:
    return int(game.state[0].score)


@compiled
def moves_used(game: Game) -> int:
    return int(game.state[0].moves_used)


@compiled
def tiles_cleared(game: Game) -> int:
    return int(game.state[0].tiles_cleared)
