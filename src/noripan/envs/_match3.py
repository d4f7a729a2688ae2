"""Match-3 for Gymnasium: one game, and many in one call."""

import secrets
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from noripan._core import _kernels, arrays, batch, checks, memory
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError
from noripan.envs import _shared
from noripan.envs._native_match3 import Observer
from noripan.envs._shared import ILLEGAL_LIMIT, Info, Observation, SoloEnv, require_shape
from noripan.match3 import Game, Level, Outcome, tooling
from noripan.match3.tooling import CLEAR_ALL_GOALS, GOALS, Move, require_level, slowdown, state_of

FIGURES = {"score": "score", "tiles": "tiles_cleared", "win": "won"}  # rewards that are the gain in a game's figure
REWARDS = (*FIGURES, "goals")
DEAL: int = _kernels.MATCH3_ACTION_DEAL
LEAVE_ALONE = -2  # any illegal action would do
# By the level's version. In version 2 a cell may have a piece, a cover and two edges.
MOST_LAYERS_PER_CELL = {1: 3, 2: 4 * _kernels.MATCH3_MAX_LAYERS}
COST_PER_STEP = 400
BARE = _kernels.match3_game_options(events=False, history=False)


class Match3Env(SoloEnv[Game]):
    """One game of match-3.

    Action `(down * height + row) * width + col` swaps a cell with the one to its right, or with the one below it.
    In a level with `tap`, a `down` of 2 taps the cell.

    Parameters
    ----------
    level : noripan.match3.Level, optional
        The level to play. By default, `Level()`.
    reward : {"score", "tiles", "win", "goals"}, default "score"
        The points gained, the tiles cleared, 1 for the winning move, or the mean share of each goal that was gained.
    illegal_limit : int, default 100
        So many illegal actions in a row truncate an episode.
    render_mode : {"ansi", "rgb_array"}, optional
        What `render` gives.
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
        super().__init__(_planes(self.level) * self.level.cells.size, illegal_limit, render_mode)
        self._reward = checks.choice("reward", reward, REWARDS)
        if self._reward == "goals" and not self.level.goals:
            raise InputError('the reward "goals" needs a level that has goals')
        self.observation_space = _observation_space(self.level)

    def __getstate__(self) -> dict[str, Any]:
        return {name: each for name, each in vars(self).items() if name != "_observer"}

    def move_of(self, action: int) -> Move:
        """Find the cells that an action swaps.

        Parameters
        ----------
        action : int
            An item of the action space.

        Returns
        -------
        ((int, int), (int, int))
            The upper or left cell, and the other. A tap has the same cell twice.
        """
        action = checks.integer("action", action, 0, self._actions - 1)
        down, row, col = map(int, np.unravel_index(action, (_planes(self.level), *self.level.cells.shape)))
        return (row, col), _partners(row, col)[down]

    def action_of(self, move: Move) -> int:
        """Find the action that swaps two neighbors, or taps a cell that is given twice.

        Parameters
        ----------
        move : ((int, int), (int, int))
            The cells, such as those of `game.hint()`.

        Returns
        -------
        int
            The action.
        """
        height, width = self.level.cells.shape
        (row, col), other = sorted(checks.cell("a move's cell", cell, height, width) for cell in move)
        partners = _partners(row, col)[: _planes(self.level)]
        if other not in partners:
            raise InputError(f"{row, col} and {other} are not neighbors")
        return int((partners.index(other) * height + row) * width + col)

    def render(self) -> Any:
        """Draw the game.

        Returns
        -------
        str, ndarray or None
            Text or a picture, as `render_mode` says.
        """
        return _drawn(self.game, self.render_mode) if self.render_mode else None

    def _deal(self, seed: int, item: int, board: Any) -> Game:
        game = Game(self.level, seed=seed, index=item, board=board)
        vars(self).pop("_observer", None)  # `level` may have been replaced
        return game

    @cached_property
    def _observer(self) -> Observer:
        return Observer(state_of(self.game.level))

    @cached_property
    def _goal_sizes(self) -> Array:
        """What a game starts with of each goal."""
        return np.maximum(_goals_left(Game(self.level, seed=0)), 1)

    def _progress(self, before: Array, after: Array) -> Any:
        """The reward "goals", from what was and is left of them, for one game or for a row of each."""
        return ((before - after) / self._goal_sizes).mean(axis=-1)

    @cached_property
    def _moves(self) -> list[Move | None]:
        """Each action's move, or None where it leaves the board."""
        height, width = self.level.cells.shape
        return [(a, b) if b[0] < height and b[1] < width else None for a, b in map(self.move_of, range(self._actions))]

    def _play(self, action: int) -> tuple[float, bool]:
        game = self._game or self.game  # the property raises when there is none
        if type(self) is Match3Env:
            move = self._moves[action]
        else:  # it may have masks or moves of its own
            move = self.move_of(action) if self.action_masks()[action] else None
        if move is None or game.over:
            return 0.0, True
        if self._reward == "goals":
            left = _goals_left(game)
            legal = game.swap(move[0], move[1], events=False)
            return float(self._progress(left, _goals_left(game))), not legal
        figure = FIGURES[self._reward]
        before = getattr(game, figure)
        legal = game.swap(move[0], move[1], events=False)
        return float(getattr(game, figure) - before), not legal

    def _observe(self) -> tuple[Observation, Array]:
        return self._observer.observe(self._game or self.game)

    def _ending(self) -> tuple[bool, bool]:
        game = self._game or self.game
        return (True, game.won) if game.over else (False, False)


class Match3VectorEnv(VectorEnv[Observation, Array, Array]):
    """Many games in the kernels. It plays as a `SyncVectorEnv` of `Match3Env` does, with next-step resets.

    Parameters
    ----------
    num_envs : int
        How many games.
    level : noripan.match3.Level, optional
        The level to play. By default, `Level()`.
    reward : {"score", "tiles", "win", "goals"}, default "score"
        The points gained, the tiles cleared, 1 for the winning move, or the mean share of each goal that was gained.
    illegal_limit : int, default 100
        So many illegal actions in a row truncate an episode.
    render_mode : {"ansi", "rgb_array"}, optional
        What `render` gives.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.
    max_episode_steps : int, optional
        Truncate an episode after so many steps, legal or not, as Gymnasium's `TimeLimit` does. -1 is no limit too.
    """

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
        max_episode_steps: int | None = None,
    ) -> None:
        one = Match3Env(level, reward=reward, illegal_limit=illegal_limit, render_mode=render_mode)
        self.level, self.render_mode, self._one = one.level, one.render_mode, one
        self.num_envs = count = checks.integer("num_envs", num_envs, 1)
        self._threads = None if threads is None else batch.thread_count(threads)
        no_limit = max_episode_steps in (None, -1)
        self._step_limit = checks.MAX_COUNT if no_limit else checks.integer("max_episode_steps", max_episode_steps, 1)
        game_size = _kernels.match3_game_start(BARE, state_of(self.level), 0, 0, None)
        self._grids = tooling.info_of(state_of(self.level))["observed_grids"]
        # The batched space keeps four arrays of bounds, each the size of an observation.
        memory.require(count * (game_size + 8 * self._grids * self.level.cells.size + 500))
        self.single_observation_space, self.single_action_space = one.observation_space, one.action_space
        self.observation_space = batch_space(one.observation_space, count)
        self.action_space = batch_space(one.action_space, count)
        self._games = np.zeros((count, game_size), np.uint8)
        self._seeds = np.frombuffer(secrets.token_bytes(8 * count), np.uint64).copy()
        self._dealt = np.zeros(count, np.uint64)
        self._illegal_runs = np.zeros(count, np.int64)
        self._steps = np.zeros(count, np.int64)
        self._ended = np.zeros(count, bool)
        self._goals_left = np.zeros((count, len(self.level.goals)), np.int32)  # kept only for the reward "goals"
        self._legal: Array | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The kernels write to the arrays, which may have come read-only or unaligned."""
        vars(self).update({name: each.copy() if isinstance(each, np.ndarray) else each for name, each in state.items()})

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Start an episode in each game.

        Parameters
        ----------
        seed : int or sequence, optional
            Game `i` takes the seed `seed + i`, or `seed[i]`.
        options : dict, optional
            `{"reset_mask": mask}` resets only some games.

        Returns
        -------
        observations, infos : dict of str to ndarray
            Those of `Match3Env`, with a row for each game.
        """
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
        self._illegal_runs[chosen], self._steps[chosen], self._ended[chosen] = 0, 0, False
        observations, steps = self._advance(np.where(chosen, np.int32(DEAL), np.int32(LEAVE_ALONE)))
        return observations, self._infos(np.zeros(self.num_envs, bool), steps["outcome"] == Outcome.WON, chosen)

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, Info]:
        """Play one action in each game. A game that has ended starts again, and ignores its action.

        Parameters
        ----------
        actions : array_like
            An action for each game.

        Returns
        -------
        observations, rewards, terminated, truncated, infos
            Those of `Match3Env`, with a row for each game.
        """
        _shared.started(self._legal)
        given = require_shape("actions", arrays.integers("actions", actions), (self.num_envs,))
        actions = arrays.within("actions", np.where(self._ended, 0, given), 0, self._one._actions - 1, np.int32)
        actions[self._ended] = DEAL
        left = self._goals_left
        observations, steps = self._advance(actions)
        illegal, won = steps["illegal"] != 0, steps["outcome"] == Outcome.WON.value
        # A deal with no move ends at its first step, as it does in a game of its own.
        over = (steps["outcome"] != Outcome.PLAYING.value) & ~self._ended
        self._illegal_runs = (self._illegal_runs + 1) * illegal
        self._steps = (self._steps + 1) * ~self._ended
        truncated = (self._illegal_runs >= self._one._illegal_limit) & ~over | (self._steps >= self._step_limit)
        self._ended = over | truncated
        if self._one._reward == "goals":
            earned = np.where(actions == DEAL, 0, self._one._progress(left, self._goals_left))
        else:
            earned = {"score": steps["score"], "tiles": steps["tiles_cleared"], "win": won}[self._one._reward]
        return observations, earned.astype(np.float64), over, truncated, self._infos(illegal, won, np.ones_like(won))

    def action_masks(self) -> Mask:
        """Tell which actions are legal.

        Returns
        -------
        ndarray of bool
            A row of flags for each game.
        """
        legal = np.empty_like(_shared.started(self._legal))
        _kernels.match3_batch_observe(None, state_of(self.level), self._games, self.num_envs, None, 0, legal, None, 0)
        return legal.view(np.bool_)

    def render(self) -> Any:
        """Draw the games.

        Returns
        -------
        tuple or None
            Each game's text or picture, as `render_mode` says.
        """
        if self.render_mode is None:
            return None
        _shared.started(self._legal)
        return tuple(_drawn(tooling.game_in(self.level, state), self.render_mode) for state in self._games)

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
        level, steps = state_of(self.level), np.empty(self.num_envs, _kernels.match3_step_dtype)
        shown = _shown_goals(self.level)
        grids = np.empty((self.num_envs, self._grids, self.level.height, self.level.width), np.uint8)
        legal = np.empty((self.num_envs, _planes(self.level) * self.level.cells.size), np.int8)
        goals_left = np.empty((self.num_envs, shown[-1] + 1), np.int32)

        def work(context: batch.Context, start: int, stop: int) -> Any:
            games, count = self._games[start:stop], stop - start
            plays = actions[start:], self._seeds[start:], self._dealt[start:], steps[start:]
            seen = grids[start:], self._grids, legal[start:], goals_left[start:], goals_left.shape[1]
            status = _kernels.match3_batch_step(context, level, games, count, *plays)
            return status or _kernels.match3_batch_observe(context, level, games, count, *seen)

        batch.run(work, self.num_envs, COST_PER_STEP * slowdown(self.level), self._threads)
        self._legal = legal
        if self._one._reward == "goals":
            self._goals_left = goals_left.take(tooling.goal_indexes(self.level), axis=1)
        if len(shown) < goals_left.shape[1]:
            goals_left = goals_left.take(shown, axis=1)
        return {"goals_left": goals_left, "layers": grids, "moves_left": steps["moves_left"][:, None].copy()}, steps

    def _infos(self, illegal: Mask, won: Mask, present: Mask) -> Info:
        infos = {"action_mask": self._legal, "illegal": illegal, "won": won}
        return infos | {f"_{name}": present.copy() for name in infos}


def _planes(level: Level) -> int:
    """Of actions."""
    return 3 if level.tap else 2


def _partners(row: int, col: int) -> tuple[tuple[int, int], ...]:
    """A move's other cell, in each plane of actions."""
    return (row, col + 1), (row + 1, col), (row, col)


def _goals_left(game: Game) -> Array:
    return np.array([*game.goals_left.values()], np.int32)


def _shown_goals(level: Level) -> list[int]:
    """The kernels' indexes of the goals in an observation."""
    return [*range(len(GOALS)), *tooling.later_goals(level)]


def _observation_space(level: Level) -> spaces.Dict:
    info, traits = tooling.info_of(state_of(level)), tooling.traits(level).values()
    highest = np.full(info["observed_grids"], _kernels.MATCH3_MAX_LAYERS, np.uint8)
    highest[: _kernels.MATCH3_OBSERVED_GRIDS] = level.colors, 6, 3, 1, 3, 3, 1, 1
    if any(kind["emits"] or kind["countdown"] for kind in traits):
        highest[-1] = _kernels.MATCH3_MAX_TIMER
    layers = MOST_LAYERS_PER_CELL[info["version"]] * level.cells.size
    amounts = dict.fromkeys(GOALS, 1) | dict(level.goals) | dict.fromkeys(CLEAR_ALL_GOALS, True)
    goals = np.array([layers if amount is True else amount for amount in amounts.values()], np.int32)
    return spaces.Dict(
        goals_left=spaces.Box(0, goals, dtype=np.int32),
        layers=spaces.Box(0, np.tile(highest[:, None, None], level.cells.shape), dtype=np.uint8),
        moves_left=spaces.Box(0, level.move_limit, (1,), np.int32),
    )


def _drawn(game: Game, mode: str) -> Any:
    if mode == "ansi":
        return str(game)
    return np.array(tooling.draw(game).convert("RGB"))
