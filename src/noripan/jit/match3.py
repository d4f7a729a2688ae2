"""`noripan.match3` for compiled code. A move is four integers: row, col, row, col."""

from typing import Any

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan._core.numba_calls import blank, compiled, inlined, kernel, size
from noripan._core.numba_options import with_options
from noripan.jit._unowned import borrowed, on_stack
from noripan.match3 import Level
from noripan.match3.tooling import CompiledGame as Game
from noripan.match3.tooling import compiled_form, require_level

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
    "USE_COLOR",
    "USE_COLUMN",
    "USE_FREE_SWAP",
    "USE_HAMMER",
    "USE_ROW",
    "USE_SHUFFLE",
    "Game",
    "add_moves",
    "add_special",
    "clone",
    "goals_left",
    "guess",
    "hint",
    "layer",
    "legal_moves",
    "moves_left",
    "moves_used",
    "outcome",
    "over",
    "pieces",
    "prepare",
    "scan",
    "score",
    "stars",
    "start",
    "swap",
    "swap_events",
    "tap",
    "tile_ids",
    "tiles_cleared",
    "timers",
    "use",
]

COLOR, SPECIAL, ARMOR, CAGE, JELLY, CRATE, SPREADER = (
    getattr(_kernels, f"MATCH3_LAYER_{name}")
    for name in ("COLOR", "SPECIAL", "ARMOR", "CAGE", "JELLY", "CRATE", "SPREADER")
)
RANDOM, GREEDY, SEARCH = (getattr(_kernels, f"MATCH3_BOT_{name}") for name in ("RANDOM", "GREEDY", "SEARCH"))
USE_HAMMER, USE_ROW, USE_COLUMN, USE_COLOR, USE_FREE_SWAP, USE_SHUFFLE = (
    getattr(_kernels, f"MATCH3_USE_{name}") for name in ("HAMMER", "ROW", "COLUMN", "COLOR", "FREE_SWAP", "SHUFFLE")
)

_find_matches = kernel("match3_find_matches")
_tap, _use, _add_moves, _add_special, _read_pieces = (
    kernel(f"match3_game_{name}") for name in ("tap", "use", "add_moves", "add_special", "read_pieces")
)
_start, _legal_moves, _can_swap, _swap, _reseed = (
    kernel(f"match3_game_{name}") for name in ("start", "legal_moves", "can_swap", "swap", "reseed")
)
_describe, _read, _tile_ids, _goals_left, _hint = (
    kernel(f"match3_game_{name}") for name in ("describe", "read", "tile_ids", "goals_left", "hint")
)
_EVENT, _GOALS, _PLAYING = _kernels.match3_event_dtype, _kernels.MATCH3_GOALS, _kernels.MATCH3_OUTCOME_PLAYING
_MAX_MOVES, _USUAL_EVENTS = _kernels.MATCH3_MAX_LEGAL_MOVES, 256
_ALL_GOALS, _OWN, _MOST_CELLS = _kernels.MATCH3_ALL_GOALS, _kernels.MATCH3_PIECE_OWN, _kernels.MATCH3_MAX_SIDE**2
_game_info = on_stack(_kernels.match3_game_info_dtype)


@inlined
def _game(level: Array, state: Array, events: bool) -> Game:
    """The ids are inside the state, so `tiles` only tells whether there are any."""
    return Game(level, state, state[:1] if events else borrowed(state)[:0])


@inlined
def _parts(game: Game) -> tuple[Array, Array]:
    return borrowed(game.level), borrowed(game.state)


@inlined
def _info(level: Array, state: Array) -> tuple[int, ...]:
    """The outcome, the score, the moves used, the tiles cleared, the moves left and the stars."""
    info = _game_info()
    _describe(level, state, info, info.itemsize)
    it = info[0]
    return int(it.outcome), int(it.score), int(it.moves_used), int(it.tiles_cleared), int(it.moves_left), int(it.stars)


@inlined
def _grid_in(cells: Array, level: Array) -> Any:
    """`cells` has room for any board, so that no damage to a level's sizes can make a kernel write past it."""
    height, width = np.intp(level[compiled_form.HEIGHT]), np.intp(level[compiled_form.WIDTH])
    return cells[: height * width].reshape(height, width)


def prepare(level: Level) -> Array:
    """Give a level the form that `start` takes. Call this from Python, and pass the result in.

    Parameters
    ----------
    level : noripan.match3.Level
        The level.

    Returns
    -------
    ndarray
        Its opaque bytes, read-only.
    """
    return compiled_form.prepared(require_level(level))


@compiled
def scan(board: Array) -> Any:
    """Find the cells in runs of 3 or more.

    Parameters
    ----------
    board : ndarray
        A grid of any integer type, in which 0 is empty.

    Returns
    -------
    ndarray of bool
        The mask of those cells.
    """
    height, width = size(board)
    matched = blank(height, width, np.bool_)
    _find_matches(None, board, board.itemsize, 1, height, width, matched)
    return matched


@with_options(_kernels.match3_game_options, history=False)
def start(options: Any, level: Array, seed: int, index: int = 0, events: bool = False) -> Game:
    """Deal a game.

    Parameters
    ----------
    level : ndarray
        What `prepare` gave.
    seed : int
        The seed of the deal and of the refills.
    index : int, default 0
        Which game of the seed.
    events : bool, default False
        Give the tiles ids, so that the game can `swap_events`.

    Returns
    -------
    Game
        The game before its first move.
    """
    state = np.empty(_start(options, level, seed, index, None), np.uint8)
    _start(options, level, seed, index, state)
    return _game(level, state, events)


@compiled
def clone(game: Game) -> Game:
    """Copy a game.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    Game
        A game of its own, with the same refills to come.
    """
    return _game(game.level, game.state.copy(), len(game.tiles) > 0)


@compiled
def guess(game: Game, seed: int) -> Game:
    """Copy a game with other refills to come: a fair way to look ahead.

    Parameters
    ----------
    game : Game
        What `start` gave.
    seed : int
        The seed of those refills.

    Returns
    -------
    Game
        The copy.
    """
    events, kept, (level, original) = len(game.tiles) > 0, game.level, _parts(game)
    state = original.copy()
    _reseed(level, borrowed(state), seed)
    return _game(kept, state, events)


@compiled
def legal_moves(game: Game) -> Array:
    """List the moves that can be played.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    ndarray of uint8
        A row for each move, upper or left cell first. A tap has the same cell twice.
    """
    (level, state), moves = _parts(game), np.empty((_MAX_MOVES, 4), np.uint8)
    return moves[: _legal_moves(level, state, moves)]


@compiled
def swap(game: Game, move: Any) -> bool:
    """Play a move. One that is not legal changes nothing.

    Parameters
    ----------
    game : Game
        What `start` gave.
    move : sequence of int
        The row and the column of a tile, and then of its neighbor, or for a tap its own again.

    Returns
    -------
    bool
        Whether it was legal.
    """
    row, col, to_row, to_col = move
    level, state = _parts(game)
    if not _can_swap(level, state, row, col, to_row, to_col):
        return False
    _swap(level, state, row, col, to_row, to_col, None, 0)
    return True


@compiled
def swap_events(game: Game, move: Any) -> Array:
    """Play a move, and report what happened.

    Parameters
    ----------
    game : Game
        What `start` gave.
    move : sequence of int
        The row and the column of a tile, and then of its neighbor, or for a tap its own again.

    Returns
    -------
    ndarray
        Rows of `noripan_match3_event`: none if the move is not legal.

    Raises
    ------
    InputError
        If the game was started without `events`.
    """
    row, col, to_row, to_col = move
    events = np.empty(_USUAL_EVENTS, _EVENT)
    # Given events, the kernel refuses a game without ids before it looks at the move.
    if len(game.tiles) and not _can_swap(game.level, game.state, row, col, to_row, to_col):
        return events[:0]
    while True:
        count = _swap(game.level, game.state, row, col, to_row, to_col, events, len(events))
        if count <= len(events):
            return events[:count]
        events = np.empty(count, _EVENT)


@compiled
def tap(game: Game, row: int, col: int) -> bool:
    """Fire the special on a cell, in a level with `tap`. That is a move.

    Parameters
    ----------
    game : Game
        What `start` gave.
    row, col : int
        The cell.

    Returns
    -------
    bool
        Whether it had a special with no cover. If not, nothing has changed.

    Raises
    ------
    InputError
        If the level has no tapping, the cell is off the board, or the game is over.
    """
    level, state = _parts(game)
    return bool(_tap(level, state, row, col, None, 0))


@compiled
def use(game: Game, booster: int, row: int = 0, col: int = 0, to_row: int = 0, to_col: int = 0) -> bool:
    """Use a booster. It takes no move.

    Parameters
    ----------
    game : Game
        What `start` gave.
    booster : int
        USE_HAMMER, USE_ROW, USE_COLUMN, USE_COLOR, USE_FREE_SWAP or USE_SHUFFLE.
    row, col : int, default 0
        Its cell. A shuffle has none.
    to_row, to_col : int, default 0
        The neighbor, for a free swap.

    Returns
    -------
    bool
        Whether it was used: not on a hole, a cell with no color to take, or tiles that cannot swap.

    Raises
    ------
    InputError
        If a cell is off the board, or the game is over.
    """
    level, state = _parts(game)
    return bool(_use(level, state, booster, row, col, to_row, to_col, None, 0))


@compiled
def add_special(game: Game, special: int) -> bool:
    """Before the first move, turn a random ordinary tile into a special.

    Parameters
    ----------
    game : Game
        What `start` gave.
    special : noripan.match3.Special or int
        Which one.

    Returns
    -------
    bool
        Whether there was such a tile.

    Raises
    ------
    InputError
        If a move has been played, or the level has no specials.
    """
    level, state = _parts(game)
    return bool(_add_special(level, state, special + 0, None, 0))  # the sum makes an integer of a Special


@compiled
def add_moves(game: Game, count: int) -> None:
    """Raise the move limit. A game that is out of moves goes on.

    Parameters
    ----------
    game : Game
        What `start` gave.
    count : int
        How many moves to add.

    Raises
    ------
    InputError
        If the game has ended in any other way.
    """
    level, state = _parts(game)
    _add_moves(level, state, count)


@with_options(_kernels.match3_hint_options)
def hint(options: Any, game: Game) -> Array:
    """Find the move that the RANDOM, GREEDY or SEARCH bot would play.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    ndarray of uint8
        The move.

    Raises
    ------
    InputError
        If the game is over.
    """
    move = np.empty(4, np.uint8)
    if not _hint(None, options, game.level, game.state, move):
        raise InputError("the game is over")
    return move


@compiled
def layer(game: Game, which: int = COLOR) -> Any:
    """Read one layer of the board.

    Parameters
    ----------
    game : Game
        What `start` gave.
    which : int, default COLOR
        COLOR, SPECIAL, ARMOR, CAGE, JELLY, CRATE or SPREADER. ARMOR is the durability less 1.

    Returns
    -------
    ndarray of uint8
        A new grid.
    """
    (level, state), cells = _parts(game), np.empty(_MOST_CELLS, np.uint8)
    _read(level, state, which, cells)
    return _grid_in(cells, level)


@compiled
def pieces(game: Game, kind: int, below: bool = False) -> Any:
    """Read the layers of one of the level's own kinds.

    Parameters
    ----------
    game : Game
        What `start` gave.
    kind : int
        Its place in the level's `kinds`, from 0.
    below : bool, default False
        For an edge: read those below each cell, and not those to its right.

    Returns
    -------
    ndarray of uint8
        A new grid.

    Raises
    ------
    InputError
        If the level has no such kind.
    """
    (level, state), cells = _parts(game), np.zeros(_MOST_CELLS, np.uint8)
    if not len(level) or not 0 <= kind < level[compiled_form.KIND_COUNT]:
        raise InputError("kind must be a place in the level's kinds, counted from 0")
    _read_pieces(level, state, _OWN + np.int64(kind), cells)
    for i in range(_MOST_CELLS):
        cells[i] = cells[i] >> 4 if below else cells[i] & 15
    return _grid_in(cells, level)


@compiled
def timers(game: Game) -> Any:
    """Read the moves until each piece emits or explodes.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    ndarray of uint8
        A new grid, with 0 where there is no timer.
    """
    (level, state), cells = _parts(game), np.empty(_MOST_CELLS, np.uint8)
    _read_pieces(level, state, 0, cells)
    return _grid_in(cells, level)


@compiled
def tile_ids(game: Game) -> Any:
    """Read the ids that events name.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    ndarray of uint32
        A new grid, with 0 where there is no tile.

    Raises
    ------
    InputError
        If the game was started without `events`.
    """
    ids = np.empty(_MOST_CELLS, np.uint32)
    _tile_ids(game.level, game.state, ids)
    return _grid_in(ids, game.level)


@compiled
def goals_left(game: Game) -> Array:
    """Tell what is left of the goals.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    ndarray of int32
        The score, colors 1 to 7, the ingredients, the jelly and the blockers; 0 where it is no goal. Any other goals of
        the level follow, in the order of its `goals`.
    """
    (level, state), left = _parts(game), np.empty(_ALL_GOALS, np.int32)
    _goals_left(level, state, left, _ALL_GOALS)
    count = min(_GOALS + level[compiled_form.LATER_COUNT], _ALL_GOALS)
    for i in range(count - _GOALS):
        left[_GOALS + i] = left[level[compiled_form.LATER_GOALS + i] % _ALL_GOALS]
    return left[:count]


@compiled
def outcome(game: Game) -> int:
    """Tell how a game stands.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    int
        A `match3.Outcome`'s value.
    """
    return _info(*_parts(game))[0]


@compiled
def over(game: Game) -> bool:
    """Tell whether a game has ended.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    bool
        Whether its outcome is any but PLAYING.
    """
    return _info(*_parts(game))[0] != _PLAYING


@compiled
def score(game: Game) -> int:
    """Read the score.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    int
        The points so far.
    """
    return _info(*_parts(game))[1]


@compiled
def moves_used(game: Game) -> int:
    """Count the moves.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    int
        How many were played.
    """
    return _info(*_parts(game))[2]


@compiled
def tiles_cleared(game: Game) -> int:
    """Count the cleared tiles.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    int
        How many were cleared so far.
    """
    return _info(*_parts(game))[3]


@compiled
def moves_left(game: Game) -> int:
    """Count the moves up to the limit.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    int
        How many are left, with any that were added.
    """
    return _info(*_parts(game))[4]


@compiled
def stars(game: Game) -> int:
    """Count the stars.

    Parameters
    ----------
    game : Game
        What `start` gave.

    Returns
    -------
    int
        How many of the level's `stars` the score has reached.
    """
    return _info(*_parts(game))[5]
