"""One game, a move at a time."""

from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks
from noripan._core.arrays import Array, Mask
from noripan._core.checks import Cell
from noripan._core.errors import InputError, naming
from noripan._core.files import PathLike
from noripan.match3 import _layers
from noripan.match3._codes import BOTS, GOALS, EventKind, Outcome, Special
from noripan.match3._level import Level, require_level

if TYPE_CHECKING:
    from noripan.match3._replay import Replay

Move = tuple[Cell, Cell]
USUAL_EVENTS = 256

_KINDS, _SPECIALS = tuple(EventKind), tuple(Special)
_CELLS = [[(row, col) for col in range(_layers.MAX_SIDE)] for row in range(_layers.MAX_SIDE)]


class Event(NamedTuple):
    """One thing that happened in a move. `to` equals `cell` for the kinds that involve one cell."""

    kind: EventKind
    wave: int
    tile: int
    cell: Cell
    to: Cell
    color: int
    special: Special
    left: int


class Game:
    """Game number `index` of a seed: the same one that `simulate` plays. `board` fixes the colors of its nonzero cells.

    >>> game = Game(Level(width=2, height=3, colors=3), seed=1, board=[[1, 2], [3, 1], [1, 2]])
    >>> [event.cell for event in game.swap((1, 0), (1, 1)) if event.kind is EventKind.CLEAR and event.wave == 1]
    [(2, 0), (1, 0), (0, 0)]
    """

    def __init__(self, level: Level, *, seed: int, board: ArrayLike | None = None, index: int = 0) -> None:
        self._level = require_level(level)
        self._seed, self._index = checks.seed(seed), checks.integer("index", index, 0, checks.MAX_SEED)
        self._first_board = None if board is None else _checked_board(level, board)
        self._state = np.zeros(1, _kernels.match3_game_dtype)
        self._tiles = np.zeros(1, _kernels.match3_tiles_dtype)
        self._moves: list[Move] = []
        self._start()

    def _start(self) -> None:
        board = self._first_board
        if _kernels.match3_start(self._level._prepared, self._state, self._tiles, self._seed, self._index, board) < 0:
            raise self._level._match_error(np.where(board, board, self._level.board))  # type: ignore[arg-type]

    def legal_moves(self) -> list[Move]:
        """Each pair of cells that can be swapped, upper or left cell first. Empty when the game is over."""
        found = bytearray(4 * _kernels.MATCH3_MAX_LEGAL_MOVES)
        numbers = iter(found[: 4 * _kernels.match3_legal_moves(self._state, found)])
        return [(_CELLS[a][b], _CELLS[c][d]) for a, b, c, d in zip(numbers, numbers, numbers, numbers, strict=False)]

    def swap(self, a: Cell, b: Cell) -> list[Event]:
        """Move the tile at `a` to `b`, and return what happened, in order.

        A swap of neighbors that is not legal is undone: it returns no events, and uses no move.
        """
        level = self._level
        a, b = checks.cell("a", a, level.height, level.width), checks.cell("b", b, level.height, level.width)
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
            raise InputError(f"{a} and {b} are not neighbors")
        capacity, count = 0, USUAL_EVENTS
        while count > capacity:
            capacity = count
            records = np.empty(capacity, _kernels.match3_event_dtype)
            count = _kernels.match3_swap(level._prepared, self._state, self._tiles, *a, *b, records, capacity)
        if count < 0:
            if self.over:
                raise InputError(f"the game is over: {self.outcome.name.lower().replace('_', ' ')}")
            return []
        self._moves.append((a, b))
        make = tuple.__new__  # skips the named tuple's slow constructor
        return [
            make(Event, (_KINDS[kind], wave, tile, _CELLS[r][c], _CELLS[to_r][to_c], color, _SPECIALS[special], left))
            for tile, wave, kind, r, c, to_r, to_c, color, special, left, _ in records[:count].tolist()
        ]

    def hint(self, bot: str = "greedy") -> Move | None:
        """The move that a bot would play, or None when the game is over."""
        move = bytearray(4)
        status = _kernels.match3_hint(self._level._prepared, self._state, BOTS[checks.choice("bot", bot, BOTS)], move)
        return None if batch.checked(status) < 0 else ((move[0], move[1]), (move[2], move[3]))

    def undo(self) -> Move:
        """Take back the last move, and return it. Playing it again gives the same refills."""
        if not self._moves:
            raise InputError("there is no move to undo")
        last = self._moves.pop()
        self._start()
        spare = np.empty(USUAL_EVENTS, _kernels.match3_event_dtype)
        for a, b in self._moves:
            arguments = self._level._prepared, self._state, self._tiles, *a, *b
            while (count := _kernels.match3_swap(*arguments, spare, len(spare))) > len(spare):
                spare = np.empty(count, spare.dtype)
        return last

    def clone(self) -> Self:
        """A game of its own, with the same refills to come."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _state=self._state.copy(), _tiles=self._tiles.copy(), _moves=list(self._moves))
        return twin

    __copy__ = clone

    def replay(self) -> "Replay":
        """The record of the game so far."""
        from noripan.match3._replay import Replay

        return Replay(level=self._level, seed=self._seed, moves=self.moves, index=self._index, board=self._first_board)

    def save(self, path: PathLike) -> None:
        """Write the game so far as a replay file."""
        self.replay().save(path)

    @staticmethod
    def load(path: PathLike) -> "Game":
        """The game after the last move of a replay file."""
        from noripan.match3._replay import Replay

        replay = Replay.load(path)
        with naming(path):
            return replay._played()

    @property
    def level(self) -> Level:
        return self._level

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def moves_used(self) -> int:
        return int(self._state["moves_used"][0])

    @property
    def score(self) -> int:
        return int(self._state["score"][0])

    @property
    def tiles_cleared(self) -> int:
        return int(self._state["tiles_cleared"][0])

    @property
    def shuffles(self) -> int:
        return int(self._state["shuffles"][0])

    @property
    def outcome(self) -> Outcome:
        return Outcome(self._state["outcome"][0])

    @property
    def over(self) -> bool:
        return bool(self._state["outcome"][0])

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def goals_left(self) -> dict[str, int]:
        """What remains of each goal. Jelly and blockers count layers."""
        left = np.empty(len(GOALS), np.int32)
        _kernels.match3_goals_left(self._level._prepared, self._state, left)
        return {name: int(left[GOALS.index(name)]) for name in self._level.goals}

    @property
    def tile_ids(self) -> NDArray[np.uint32]:
        """The ids that events name; 0 where there is no tile."""
        return np.array(self._tiles["ids"][0, : self._level.height, : self._level.width])

    @property
    def board(self) -> NDArray[np.uint8]:
        """Colors from 1 up, and 0 where there is none. This and the other layers are new arrays."""
        return self._layer("board")

    @property
    def special_tiles(self) -> NDArray[np.uint8]:
        return self._layer("special_tiles")

    @property
    def durability(self) -> NDArray[np.uint8]:
        return self._layer("durability")

    @property
    def cages(self) -> Mask:
        return self._layer("cages")

    @property
    def jelly(self) -> NDArray[np.uint8]:
        return self._layer("jelly")

    @property
    def crates(self) -> NDArray[np.uint8]:
        return self._layer("crates")

    @property
    def spreaders(self) -> Mask:
        return self._layer("spreaders")

    def __str__(self) -> str:
        from noripan.match3 import _text

        return f"{_text.board_text(self).plain}\n{_text.status(self)}"

    def _layer(self, name: str) -> Array:
        layer = _layers.LAYERS[name]
        grid: Array = np.empty((self._level.height, self._level.width), layer.dtype)
        _kernels.match3_read(self._level._prepared, self._state, layer.code, grid)
        return grid + np.uint8(layer.lowest) if layer.lowest else grid


def _checked_board(level: Level, board: Any) -> Array:
    colors = _layers.parse("board", board)
    if colors.shape != level.cells.shape:
        raise InputError(f"board is {colors.shape[1]}x{colors.shape[0]}, and the level is {level.width}x{level.height}")
    level._check_colors(colors)
    return arrays.frozen(colors)
