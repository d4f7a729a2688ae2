"""What the environments have in common."""

import secrets
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import gymnasium
import numpy as np

from noripan._core import checks
from noripan._core.arrays import Array, Mask
from noripan._core.errors import InputError

ILLEGAL_LIMIT = 100

Observation = dict[str, Array]
Info = dict[str, Any]
Game = TypeVar("Game")


class Deals:
    """After `reset(seed=s)`, the episodes are items 0, 1, 2 and so on of the seed `s`."""

    def __init__(self) -> None:
        self._seed, self._dealt = secrets.randbits(64), 0

    def take(self, seed: int | None) -> tuple[int, int]:
        if seed is not None:
            self._seed, self._dealt = checks.seed(seed), 0
        self._dealt += 1
        return self._seed, self._dealt - 1


def render_mode(mode: str | None, metadata: Mapping[str, Any]) -> str | None:
    return None if mode is None else str(checks.choice("render_mode", mode, metadata["render_modes"]))


def started(game: Game | None) -> Game:
    if game is None:
        raise gymnasium.error.ResetNeeded("call reset() first")
    return game


class SoloEnv(gymnasium.Env[Any, Any], Generic[Game]):
    """A game for one. An illegal action changes nothing, and `illegal_limit` of them in a row truncate the episode."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, actions: int, illegal_limit: int, mode: str | None) -> None:
        self.action_space = gymnasium.spaces.Discrete(actions)
        self.render_mode = render_mode(mode, self.metadata)
        self._actions, self._illegal_limit = actions, checks.integer("illegal_limit", illegal_limit, 1)
        self._deals, self._illegal_run = Deals(), 0
        self._game: Game | None = None

    @property
    def game(self) -> Game:
        """The game in progress, for hints and replays."""
        return started(self._game)

    def action_masks(self) -> Mask:
        """Tell which actions are legal, under the name that sb3-contrib looks for.

        Returns
        -------
        ndarray of bool
            A flag for each action.
        """
        return self._observe()[1].view(np.bool_)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Start an episode.

        Parameters
        ----------
        seed : int, optional
            From here on, the episodes are items 0, 1, 2 and so on of this seed.
        options : dict, optional
            `{"board": ...}` starts from that board.

        Returns
        -------
        observation : dict of str to ndarray
            What the agent sees.
        info : dict
            "action_mask", "illegal" and "won".
        """
        self._game = self._deal(*self._deals.take(seed), (options or {}).get("board"))
        super().reset(seed=None if seed is None else int(seed))
        self._illegal_run = 0
        observation, legal = self._observe()
        return observation, {"action_mask": legal, "illegal": False, "won": self._ending()[1]}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Play one action. An illegal one changes nothing.

        Parameters
        ----------
        action : int
            An item of the action space.

        Returns
        -------
        observation : dict of str to ndarray
            What the agent sees.
        reward : float
            What the action earned.
        terminated, truncated : bool
            Whether the game is over, and whether `illegal_limit` illegal actions have come in a row.
        info : dict
            "action_mask", "illegal" and "won".
        """
        if type(action) is np.int64:  # what a space samples, and the check is quickest on an int
            action = int(action)
        reward, illegal = self._play(checks.integer("action", action, 0, self._actions - 1))
        self._illegal_run = self._illegal_run + 1 if illegal else 0
        (observation, legal), (over, won) = self._observe(), self._ending()
        stuck = not over and self._illegal_run >= self._illegal_limit
        return observation, reward, over, stuck, {"action_mask": legal, "illegal": illegal, "won": won}

    def _deal(self, seed: int, item: int, board: Any) -> Game:
        raise NotImplementedError

    def _play(self, action: int) -> tuple[float, bool]:
        """The reward, and whether the action was illegal."""
        raise NotImplementedError

    def _observe(self) -> tuple[Observation, Array]:
        """The observation and the action mask, as new arrays."""
        raise NotImplementedError

    def _ending(self) -> tuple[bool, bool]:
        """Whether the game is over, and whether it is won."""
        raise NotImplementedError


def require_shape(name: str, array: Array, shape: tuple[int, ...]) -> Array:
    if array.shape != shape:
        raise InputError(f"{name} must have the shape {shape}, not {array.shape}")
    return array
