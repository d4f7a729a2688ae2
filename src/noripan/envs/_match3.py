"""Match-3 for Gymnasium: one game, and many in one call."""

import secrets
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError
from noripan.envs import _shared
from noripan.envs._shared import ILLEGAL_LIMIT, Info, Observation, SoloEnv, require_shape
from noripan.match3 import Game, Level, Outcome
from noripan.match3._codes import CLEAR_ALL_GOALS, GOALS
from noripan.match3._game import Move
from noripan.match3._level import require_level
from noripan.match3._simulate import slowdown

REWARDS = ("score", "tiles", "win")
GRIDS: int = _kernels.MATCH3_OBSERVED_GRIDS
DEAL: int = _kernels.MATCH3_ACTION_DEAL
LEAVE_ALONE = -2  # any illegal action would do
MOST_LAYERS_A_CELL = 3
NANOSECONDS_A_STEP = 400


class Match3Env(SoloEnv[Game]):
    """Action `(down * height + row) * width + col` swaps a cell with the one to its right, or with the one below it.

    `reward` is "score" (points gained), "tiles" (tiles cleared) or "win" (1 for the winning move).
    """

    def __init__(
        self,
        level: Level | None = None,
        *,
        reward: str = "score",
        illegal_limit: int = ILLEGAL_LIMIT,
        render_mode: str | None = None,
    ) -> None:
        self.level = Level() if level is None else require_level(level)
        super().__init__(2 * self.level.cells.size, illegal_limit, render_mode)
        self._reward = checks.choice("reward", reward, REWARDS)
        self.observation_space = _observation_space(self.level)

    def move_of(self, action: int) -> Move:
        """The two cells that an action swaps."""
        action = checks.integer("action", action, 0, self._actions - 1)
        down, row, col = map(int, np.unravel_index(action, (2, *self.level.cells.shape)))
        return (row, col), (row + down, col + 1 - down)

    def action_of(self, move: Move) -> int:
        """The action that swaps two neighbors, such as those of `game.hint()`."""
        height, width = self.level.cells.shape
        (row, col), other = sorted(checks.cell("a move's cell", cell, height, width) for cell in move)
        if other not in ((row, col + 1), (row + 1, col)):
            raise InputError(f"{row, col} and {other} are not neighbors")
        return int(np.ravel_multi_index((other[0] - row, row, col), (2, height, width)))

    def render(self) -> Any:
        return _drawn(self.game, self.render_mode) if self.render_mode else None

    def _deal(self, seed: int, item: int, board: Any) -> Game:
        return Game(self.level, seed=seed, index=item, board=board)

    def _play(self, action: int) -> tuple[float, bool]:
        if not self.action_masks()[action]:
            return 0.0, True
        before = self._earned()
        self.game.swap(*self.move_of(action))
        return float(self._earned() - before), False

    def _earned(self) -> int:
        game = self.game
        return game.score if self._reward == "score" else game.tiles_cleared if self._reward == "tiles" else game.won

    def _observe(self) -> tuple[Observation, Array]:
        grids, legal, goals_left = _blanks(self.level)
        batch.checked(_kernels.match3_observe(self.level._prepared, self.game._state, 1, grids, legal, goals_left))
        moves_left = np.array([self.level.move_limit - self.game.moves_used], np.int32)
        return {"goals_left": goals_left, "layers": grids, "moves_left": moves_left}, legal

    def _ending(self) -> tuple[bool, bool]:
        return self.game.over, self.game.won


class Match3VectorEnv(VectorEnv[Observation, Array, Array]):
    """`num_envs` games in the kernels. It plays as a `SyncVectorEnv` of `Match3Env` does, with next-step resets."""

    metadata = {**SoloEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        level: Level | None = None,
        *,
        reward: str = "score",
        illegal_limit: int = ILLEGAL_LIMIT,
        render_mode: str | None = None,
        threads: int | None = None,
    ) -> None:
        one = Match3Env(level, reward=reward, illegal_limit=illegal_limit, render_mode=render_mode)
        self.level, self.render_mode, self._one = one.level, one.render_mode, one
        self.num_envs = count = checks.integer("num_envs", num_envs, 1)
        self._threads = None if threads is None else batch.thread_count(threads)
        # The batched space keeps four arrays of bounds, each the size of an observation.
        memory.require(count * (_kernels.match3_game_dtype.itemsize + 8 * GRIDS * self.level.cells.size + 500))
        self.single_observation_space, self.single_action_space = one.observation_space, one.action_space
        self.observation_space = batch_space(one.observation_space, count)
        self.action_space = batch_space(one.action_space, count)
        self._games = np.zeros(count, _kernels.match3_game_dtype)
        self._seeds = np.frombuffer(secrets.token_bytes(8 * count), np.uint64).copy()
        self._dealt = np.zeros(count, np.uint64)
        self._illegal_runs = np.zeros(count, np.int64)
        self._ended = np.zeros(count, bool)
        self._legal: Array | None = None

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Game `i` takes the seed `seed + i`, or `seed[i]`. `options={"reset_mask": mask}` resets only some games."""
        chosen = np.ones(self.num_envs, bool)
        if options and (unknown := options.keys() - {"reset_mask"}):
            raise InputError(f'the only option is "reset_mask", not {checks.shown(unknown.pop())}')
        if options:
            _shared.started(self._legal)
            chosen = (
                require_shape("reset_mask", arrays.integers("reset_mask", options["reset_mask"]), chosen.shape) != 0
            )
        for index, each in enumerate(self._each_seed(seed)):
            if each is not None and chosen[index]:
                self._seeds[index], self._dealt[index] = each, 0
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        self._illegal_runs[chosen], self._ended[chosen] = 0, False
        observations, steps = self._advance(np.where(chosen, np.int32(DEAL), np.int32(LEAVE_ALONE)))
        return observations, self._infos(np.zeros(self.num_envs, bool), steps["outcome"] == Outcome.WON, chosen)

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, Info]:
        _shared.started(self._legal)
        given = require_shape("actions", arrays.integers("actions", actions), (self.num_envs,))
        actions = arrays.within("actions", np.where(self._ended, 0, given), 0, self._one._actions - 1, np.int32)
        actions[self._ended] = DEAL
        observations, steps = self._advance(actions)
        illegal, won = steps["illegal"] != 0, steps["outcome"] == Outcome.WON.value
        # A deal with no move ends at its first step, as it does in a game of its own.
        over = (steps["outcome"] != Outcome.PLAYING.value) & ~self._ended
        self._illegal_runs = (self._illegal_runs + 1) * illegal
        stuck = (self._illegal_runs >= self._one._illegal_limit) & ~over
        self._ended = over | stuck
        earned = {"score": steps["score"], "tiles": steps["tiles_cleared"], "win": won}[self._one._reward]
        return observations, earned.astype(np.float64), over, stuck, self._infos(illegal, won, np.ones_like(won))

    def action_masks(self) -> Mask:
        """Which actions are legal in each game."""
        grids, legal, goals_left = _blanks(self.level, self.num_envs)
        _shared.started(self._legal)
        _kernels.match3_observe(self.level._prepared, self._games, self.num_envs, grids, legal, goals_left)
        return legal.view(np.bool_)

    def render(self) -> Any:
        """A tuple of each game's picture or text."""
        if self.render_mode is None:
            return None
        _shared.started(self._legal)
        shown, frames = Game(self.level, seed=0), []
        ids = np.arange(1, self.level.cells.size + 1).reshape(self.level.cells.shape)
        for state in self._games:
            shown._state[0] = state
            present = (shown.board | shown.special_tiles) != 0
            shown._tiles["ids"][0, : self.level.height, : self.level.width] = ids * present
            frames.append(_drawn(shown, self.render_mode))
        return tuple(frames)

    def _each_seed(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return []
        if not isinstance(seed, list | tuple) and not np.ndim(seed):
            first = checks.integer("seed", seed, 0, 2**64 - self.num_envs)
            return range(first, first + self.num_envs)
        if len(seed) != self.num_envs:
            raise InputError(f"give one seed, or one for each of the {self.num_envs} games, not {len(seed)}")
        return [None if each is None else checks.seed(each) for each in seed]

    def _advance(self, actions: Array) -> tuple[Observation, Array]:
        level, steps = self.level._prepared, np.empty(self.num_envs, _kernels.match3_step_dtype)
        grids, legal, goals_left = _blanks(self.level, self.num_envs)

        def work(context: batch.Context, start: int, stop: int) -> Any:
            games = level, self._games[start:], stop - start
            plays = actions[start:], self._seeds[start:], self._dealt[start:], steps[start:]
            status = _kernels.match3_step_games(context, *games, *plays)
            return status or _kernels.match3_observe(*games, grids[start:], legal[start:], goals_left[start:])

        batch.run(work, self.num_envs, NANOSECONDS_A_STEP * slowdown(self.level), self._threads)
        self._legal = legal
        return {"goals_left": goals_left, "layers": grids, "moves_left": steps["moves_left"][:, None].copy()}, steps

    def _infos(self, illegal: Mask, won: Mask, present: Mask) -> Info:
        infos = {"action_mask": self._legal, "illegal": illegal, "won": won}
        return infos | {f"_{name}": present.copy() for name in infos}


def _blanks(level: Level, *count: int) -> tuple[Array, Array, Array]:
    """Room for the grids, the action mask and the goals."""
    return (
        np.empty((*count, GRIDS, level.height, level.width), np.uint8),
        np.empty((*count, 2 * level.height * level.width), np.int8),
        np.empty((*count, len(GOALS)), np.int32),
    )


def _observation_space(level: Level) -> spaces.Dict:
    highest = np.array([level.colors, 6, 3, 1, 3, 3, 1, 1], np.uint8)
    layers = MOST_LAYERS_A_CELL * level.cells.size
    goals = np.array([layers if name in CLEAR_ALL_GOALS else level.goals.get(name, 1) for name in GOALS], np.int32)
    return spaces.Dict(
        goals_left=spaces.Box(0, goals, dtype=np.int32),
        layers=spaces.Box(0, np.tile(highest[:, None, None], level.cells.shape), dtype=np.uint8),
        moves_left=spaces.Box(0, level.move_limit, (1,), np.int32),
    )


def _drawn(game: Game, mode: str) -> Any:
    from noripan.match3 import _pictures

    if mode == "ansi":
        return str(game)
    return np.array(_pictures.draw(game).convert("RGB"))
