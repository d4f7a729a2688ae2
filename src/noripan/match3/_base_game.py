"""A game on the kernels' state. Replays and pictures are built on it, and `Game` adds those."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, memory, states, values
from noripan._core.arrays import Array, Mask
from noripan.match3 import _actions, _layers
from noripan.match3._actions import Action
from noripan.match3._codes import BOTS, KNOWN_PIECES, Move, Special, bot_named, checked_bot
from noripan.match3._kinds import is_edge
from noripan.match3._level import Level, codes_of, goal_indexes, require_level, require_size, state_of
from noripan.match3._native import Game as NativeGame

WORST_MOVE_COST = 1_000_000
HINTS = {name: _kernels.match3_hint_options(bot=code) for name, code in BOTS.items()}
HINT_BOT, FULL_SKILL = bot_named(_kernels.match3_hint_options().bot), _kernels.match3_hint_options().skill


class BaseGame(NativeGame, states.StoredGame):
    _level: Level

    def __init__(self, level: Level, *, seed: int, board: ArrayLike | None = None, index: int = 0) -> None:
        self._start(level, seed, index, board)

    def hint(self, bot: str = HINT_BOT, *, skill: float = FULL_SKILL) -> Move | None:
        """Find the move that a bot would play.

        Parameters
        ----------
        bot : {"random", "greedy", "search"}, default "greedy"
            Which bot. None of them sees the refills to come.
        skill : float, default 1
            From 0, which is random play, to 1, the bot at its best. A position always gives the same hint.

        Returns
        -------
        ((int, int), (int, int)) or None
            The two cells to swap, which for a tap are the same, or None when the game is over.
        """
        move = bytearray(4)
        options = HINTS[checked_bot(bot)]
        if skill is not FULL_SKILL:
            options = _kernels.match3_hint_options(bot=options.bot, skill=skill)
        found = _kernels.match3_game_hint(None, options, state_of(self._level), self, move)
        return _actions.decoded(move) if found else None

    def use(self, booster: str, *cells: Any, events: bool = True) -> Any:
        """Use a booster. It takes no move, so no conveyor, timer or spreader acts after it.

        Parameters
        ----------
        booster : {"hammer", "row", "column", "color", "free_swap", "shuffle"}
            The first four blast a cell, its row, its column, or every tile of its color.
        *cells : (int, int)
            One cell; two neighbors for "free_swap"; none for "shuffle".
        events : bool, default True
            Report what happened.

        Returns
        -------
        list of Event or bool
            As `swap` does: nothing, or False, for a hole, a cell with no color to take, or tiles that cannot swap. The
            booster is then not used.

        Raises
        ------
        InputError
            If a cell is off the board, or the game is over.
        """
        first, second, *_ = *_actions.booster_cells(booster, cells), (0, 0), (0, 0)
        return self._use(_actions.CODES[booster], first, second, events)

    def add_special(self, special: str | Special, *, events: bool = True) -> Any:
        """Before the first move, turn a random ordinary tile into a special.

        Parameters
        ----------
        special : {"row", "column", "area", "homing", "color"} or Special
            Which one.
        events : bool, default True
            Report what happened.

        Returns
        -------
        list of Event or bool
            As `swap` does: nothing, or False, if there is no ordinary tile.

        Raises
        ------
        InputError
            If a move has been played, or the level has no specials.
        """
        number = KNOWN_PIECES.index(_actions.special_name(special))
        return self._use(_kernels.MATCH3_USE_SPECIAL, (number, 0), (0, 0), events)

    def add_moves(self, count: int) -> None:
        """Raise the move limit. A game that is out of moves goes on.

        Parameters
        ----------
        count : int
            How many moves to add.

        Raises
        ------
        InputError
            If the game has ended in any other way.
        """
        self._use(_kernels.MATCH3_USE_MOVES, (values.integer("count", count), 0), (0, 0), False)

    def undo(self) -> Action:
        """Take back the last move, booster or addition. Playing it again gives the same refills.

        Returns
        -------
        tuple
            What it was, as in `moves`.

        Raises
        ------
        InputError
            If nothing has been played.
        """
        move = bytearray(4)
        batch.call(_kernels.match3_game_undo, self._actions * WORST_MOVE_COST, state_of(self._level), self, move)
        return _actions.decoded(move)

    @property
    def level(self) -> Level:
        """The level that is played."""
        return self._level

    @property
    def moves(self) -> tuple[Action, ...]:
        """All that was played, in order: pairs of cells, and others such as ("hammer", (2, 3)) and ("add_moves", 5)."""
        found = np.empty((0, 4), np.uint8)
        while (count := _kernels.match3_game_read_moves(state_of(self._level), self, found, len(found))) > len(found):
            found = np.empty((2 * count, 4), np.uint8)
        return tuple(map(_actions.decoded, found[:count].tolist()))

    @property
    def goals_left(self) -> dict[str, int]:
        """What remains of each goal. One to clear all of something counts layers."""
        level, left = self._level, np.empty(_kernels.MATCH3_ALL_GOALS, np.int32)
        _kernels.match3_game_goals_left(state_of(level), self, left, len(left))
        return {name: int(left[index]) for name, index in zip(level.goals, goal_indexes(level), strict=True)}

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

    @property
    def pieces(self) -> dict[str, NDArray[np.uint8]]:
        """The layers of each of the level's own kinds. An edge has two grids: right of each cell, and below it."""
        numbered = enumerate(self._level.kinds.items(), _kernels.MATCH3_PIECE_OWN)
        return {name: _layers.unpacked(self._pieces(number), is_edge(traits)) for number, (name, traits) in numbered}

    @property
    def timers(self) -> NDArray[np.uint8]:
        """The moves until each piece emits or explodes, and 0 elsewhere."""
        return self._pieces(0)

    def _pieces(self, number: int) -> Array:
        grid = np.empty(self._level.cells.shape, np.uint8)
        _kernels.match3_game_read_pieces(state_of(self._level), self, number, grid)
        return grid

    def _act(self, action: Action, *, events: bool = True) -> Any:
        """Play one of `moves`, with the result of a swap."""
        name, *arguments = action
        if not isinstance(name, str):
            return self.swap(*action, events=events)
        if name == "add_moves":
            self.add_moves(*arguments)
            return [] if events else True
        if name == "add_special":
            return self.add_special(*arguments, events=events)
        return self.use(*action, events=events)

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
        self._take_level(state_of(level), codes_of(level))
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

    def _play_from_start(self, level: Level, seed: int, index: int, board: Any, moves: Any, *, bare: bool) -> Any:
        """Deal, and play moves until one is not legal. Return how many were, and the kernel's verdict."""
        data, verdict = b"".join(map(_actions.encoded, moves)), np.empty(1, _kernels.match3_verdict_dtype)
        self._start(level, seed, index, board, spare=0 if bare else len(data), bare=bare)
        arguments = state_of(level), self, data, len(moves), verdict, verdict.nbytes
        return batch.call(_kernels.match3_game_verify, len(moves) * WORST_MOVE_COST, *arguments), verdict[0]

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
            self._take_level(state_of(self._level), codes_of(self._level))

    def _migrate(self, attributes: dict[str, Any]) -> None:
        seed, index, board, moves, *_ = map(
            attributes.pop, ("_seed", "_index", "_first_board", "_moves", "_state", "_tiles")
        )
        self._play_from_start(self._level, seed, index, board, moves, bare=False)
