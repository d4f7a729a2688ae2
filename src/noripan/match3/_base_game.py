"""A game on the kernels' state. Replays and pictures are built on it, and `Game` adds those."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, memory, states, values
from noripan._core.arrays import Array, Mask
from noripan.match3 import _layers
from noripan.match3._codes import BOTS, GOALS, Move, bot_named, checked_bot
from noripan.match3._level import Level, require_level, require_size, state_of
from noripan.match3._native import Game as NativeGame

WORST_MOVE_COST = 1_000_000
HINTS = {name: _kernels.match3_hint_options(bot=code) for name, code in BOTS.items()}
HINT_BOT = bot_named(_kernels.match3_hint_options().bot)


class BaseGame(NativeGame, states.StoredGame):
    _level: Level

    def __init__(self, level: Level, *, seed: int, board: ArrayLike | None = None, index: int = 0) -> None:
        self._start(level, seed, index, board)

    def hint(self, bot: str = HINT_BOT) -> Move | None:
        """Find the move that a bot would play.

        Parameters
        ----------
        bot : {"random", "greedy", "search"}, default "greedy"
            Which bot. None of them sees the refills to come.

        Returns
        -------
        ((int, int), (int, int)) or None
            The two cells to swap, or None when the game is over.
        """
        move = bytearray(4)
        found = _kernels.match3_game_hint(None, HINTS[checked_bot(bot)], state_of(self._level), self, move)
        return _as_move(move) if found else None

    def undo(self) -> Move:
        """Take back the last move. Playing it again gives the same refills.

        Returns
        -------
        ((int, int), (int, int))
            That move.

        Raises
        ------
        InputError
            If no move has been played.
        """
        move = bytearray(4)
        batch.call(_kernels.match3_game_undo, self.moves_used * WORST_MOVE_COST, state_of(self._level), self, move)
        return _as_move(move)

    @property
    def level(self) -> Level:
        """The level that is played."""
        return self._level

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played, in order."""
        found = np.empty((0, 4), np.uint8)
        while (count := _kernels.match3_game_read_moves(state_of(self._level), self, found, len(found))) > len(found):
            found = np.empty((2 * count, 4), np.uint8)
        return tuple(map(_as_move, found[:count].tolist()))

    @property
    def goals_left(self) -> dict[str, int]:
        """What remains of each goal. Jelly and blockers count layers."""
        left = np.empty(len(GOALS), np.int32)
        _kernels.match3_game_goals_left(state_of(self._level), self, left, len(left))
        return {name: int(left[GOALS.index(name)]) for name in self._level.goals}

    @property
    def tile_ids(self) -> NDArray[np.uint32]:
        """The ids that events name; 0 where there is no tile."""
        level = self._level
        ids = np.empty(level.cells.shape, np.uint32)
        _kernels.match3_game_tile_ids(state_of(level), self, ids)
        return ids

    @property
    def board(self) -> NDArray[np.uint8]:
        """Colors from 1 up, and 0 where there is none. This and the other layers are new arrays."""
        return self._layer("board")

    @property
    def special_tiles(self) -> NDArray[np.uint8]:
        """The `Special` on each cell."""
        return self._layer("special_tiles")

    @property
    def durability(self) -> NDArray[np.uint8]:
        """The hits that clear each tile."""
        return self._layer("durability")

    @property
    def cages(self) -> Mask:
        """Where the cages are."""
        return self._layer("cages")

    @property
    def jelly(self) -> NDArray[np.uint8]:
        """The layers of jelly on each cell."""
        return self._layer("jelly")

    @property
    def crates(self) -> NDArray[np.uint8]:
        """The layers of crate on each cell."""
        return self._layer("crates")

    @property
    def spreaders(self) -> Mask:
        """Where the spreaders are."""
        return self._layer("spreaders")

    def _layer(self, name: str) -> Array:
        level, layer = self._level, _layers.LAYERS[name]
        grid = np.empty(level.cells.shape, np.uint8)
        _kernels.match3_game_read(state_of(level), self, layer.code or 0, grid)
        return layer.shown(grid)

    @classmethod
    def _holding(cls, level: Level, state: Array) -> Self:
        game = cls.__new__(cls)
        game._hold(level, state)
        return game

    def _hold(self, level: Level, state: Array) -> None:
        self._take_memory(state)
        self._take_level(state_of(level))
        self._level = level

    def _start(self, level: Level, seed: Any, index: Any, board: Any, *, spare: int = 0, bare: bool = False) -> None:
        """`spare` is bytes for a longer history. A `bare` game is faster, and has neither that nor events."""
        deal = state_of(require_level(level)), values.unsigned("seed", seed), values.unsigned("index", index)
        given: dict[str, Any] = {"events": False, "history": False} if bare else {}
        if board is not None:
            given["board"] = _layers.parse("board", board)
            require_size("board", given["board"], level.cells.shape)
        start = partial(_kernels.match3_game_start, _kernels.match3_game_options(**given) if given else None, *deal)
        state = memory.empty((start(None) + spare,), np.uint8)
        start(state)
        self._hold(level, state)

    def _play_from_start(self, level: Level, seed: int, index: int, board: Any, moves: Any, *, bare: bool) -> int:
        """Deal, play moves until one is not legal, and return how many were."""
        cells = np.array(moves[: level.move_limit + 1], float).clip(-1, _layers.MAX_SIDE).astype(np.int8)
        self._start(level, seed, index, board, spare=0 if bare else cells.nbytes, bare=bare)
        cost = len(cells) * WORST_MOVE_COST
        return batch.call(_kernels.match3_game_replay, cost, state_of(level), self, cells, len(cells))

    def _deal_arguments(self) -> dict[str, Any]:
        """The seed, the index and the board that the game started with."""
        level, (seed, index) = self._level, np.empty((2, 1), np.uint64)
        board = np.empty(level.cells.shape, np.uint8)
        has_board = _kernels.match3_game_read_deal(state_of(level), self, seed, index, board)
        return {"seed": seed.item(), "index": index.item(), "board": arrays.frozen(board) if has_board else None}

    def _save(self, data: states.Bytes | None) -> int:
        return _kernels.match3_game_save(state_of(self._level), self, data)

    def _restore(self, data: bytes) -> None:
        level = Level.from_bytes(data) if data.startswith(states.MAGIC) else Level()  # the game words any other bytes
        load = partial(batch.call, _kernels.match3_game_load)
        state = memory.empty((load(0, state_of(level), data, None),), np.uint8)
        load((len(data) - len(level.to_bytes())) // 4 * WORST_MOVE_COST, state_of(level), data, state)
        self._hold(level, state)

    def _set_attributes(self, attributes: Any) -> None:
        super()._set_attributes(attributes)
        if "_level" in vars(self):
            self._take_level(state_of(self._level))

    def _migrate(self, attributes: dict[str, Any]) -> None:
        seed, index, board, moves, *_ = map(
            attributes.pop, ("_seed", "_index", "_first_board", "_moves", "_state", "_tiles")
        )
        self._play_from_start(self._level, seed, index, board, moves, bare=False)


def _as_move(numbers: Any) -> Move:
    row, col, to_row, to_col = numbers
    return (row, col), (to_row, to_col)
