"""Yut Nori for PettingZoo."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from noripan._core import _kernels, checks
from noripan._core.errors import InputError
from noripan.envs import _shared
from noripan.envs._shared import Info, Observation
from noripan.yut import Game, Move, Rules, tooling
from noripan.yut.tooling import BANKED_THROWS, checked_rules

STATIONS, FINISHED = _kernels.YUT_STATIONS, _kernels.YUT_FINISHED
ALL_TRAILS = _kernels.YUT_BY_25 | _kernels.YUT_BY_27 | _kernels.YUT_BY_29
ACTION_SHAPE = (2, len(BANKED_THROWS), FINISHED)
ACTIONS = int(np.prod(ACTION_SHAPE))


class YutEnv(AECEnv):  # type: ignore[misc]
    """The environment throws the sticks, and an agent acts whenever it has a move, so often several times in a row.

    Action `(way * 6 + throw) * 30 + source` spends a throw (0 for back-do) on a station's stack. `way` is 1 only for
    the second of two legal moves that share the throw and the source. An illegal action raises, and changes nothing.

    Parameters
    ----------
    rules : yut.Rules, optional
        The house rules.
    render_mode : {"ansi", "human"}, optional
        Whether `render` returns the board as text, or each step prints it.
    """

    metadata = {  # noqa: RUF012
        "name": "noripan_yut_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(self, rules: Rules | None = None, *, render_mode: str | None = None) -> None:
        super().__init__()
        self.rules = rules = Rules() if rules is None else checked_rules(rules)
        self.render_mode = _shared.render_mode(render_mode, self.metadata)
        self.possible_agents = [f"player_{player}" for player in range(rules.players)]
        highest = np.array(
            [rules.pieces] * (rules.sides * STATIONS)
            + [_kernels.YUT_MAX_BANKED] * len(BANKED_THROWS)
            + [_kernels.YUT_MAX_PENDING, rules.players - 1]
            + [ALL_TRAILS] * (STATIONS * rules.back_do_retraces),
            np.uint8,
        )
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest, dtype=np.uint8), action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8)
            )
            for agent in self.possible_agents
        }
        self._deals = _shared.Deals()
        self._game: Game | None = None
        self._moves: dict[int, Move] = {}

    @property
    def game(self) -> Game:
        """The game in progress, for a bot's advice."""
        return _shared.started(self._game)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Describe what an agent sees.

        Parameters
        ----------
        agent : str
            The agent's name.

        Returns
        -------
        gymnasium.spaces.Dict
            The spaces of "observation" and "action_mask".
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Describe what an agent can do.

        Parameters
        ----------
        agent : str
            The agent's name.

        Returns
        -------
        gymnasium.spaces.Discrete
            All the actions, legal or not.
        """
        return self.action_spaces[agent]

    def action_of(self, move: Move) -> int:
        """Find the action that makes a move.

        Parameters
        ----------
        move : yut.Move
            A legal move, such as that of `game.hint()`.

        Returns
        -------
        int
            The action.
        """
        for action, legal in self._moves.items():
            if legal == tuple(move):
                return action
        raise InputError(f"{checks.shown(tuple(move))} is not a legal move")

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """Start a game, and throw until there is a move.

        Parameters
        ----------
        seed : int, optional
            Start with game 0 of this seed. Without it, the next game of the last seed follows.
        options : dict, optional
            Not used.
        """
        seed, item = self._deals.take(seed)
        self._game = Game(self.rules, seed=seed, index=item)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Info] = {agent: {} for agent in self.agents}
        self._throw_until_a_move()

    def step(self, action: Any) -> None:
        """Make the selected agent's move, and throw until there is another.

        Parameters
        ----------
        action : int or None
            A legal action, or None once the game is over.
        """
        game = self.game
        if game.over:
            self._was_dead_step(action)
            return
        if (move := self._moves.get(checks.integer("action", action, 0, ACTIONS - 1))) is None:
            raise InputError(f"action {action} is not legal: {self.agent_selection} must take one of {[*self._moves]}")
        game.play(move)
        self._throw_until_a_move()
        if game.over:
            for player, agent in enumerate(self.agents):
                self.rewards[agent] = 1.0 if player % self.rules.sides == game.winner else -1 / (self.rules.sides - 1)
                self.terminations[agent] = True
            self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        """Show the game as an agent sees it, with its own side first.

        Parameters
        ----------
        agent : str
            The agent's name.

        Returns
        -------
        dict
            The arrays "observation" and "action_mask". The mask is zero off the agent's turn.
        """
        player = self.possible_agents.index(checks.choice("agent", agent, self.possible_agents))
        rules, info = self.rules, np.empty(1, _kernels.yut_game_info_dtype)
        _kernels.yut_game_describe(self.game, info, info.nbytes)
        pieces, trails = np.empty((info["sides"].item(), STATIONS), np.uint8), np.empty(STATIONS, np.uint8)
        _kernels.yut_game_board(self.game, pieces, trails)
        side, turn = player % rules.sides, (info["owed"].item(), (self.game.player - player) % rules.players)
        parts = pieces[side:], pieces[:side], info["bank"], turn, trails[: STATIONS * rules.back_do_retraces]
        seen = np.concatenate(parts, axis=None).astype(np.uint8)
        legal = np.zeros(ACTIONS, np.int8)
        legal[list(self._moves)] = player == self.game.player
        return {"observation": seen, "action_mask": legal}

    def render(self) -> str | None:
        """Draw the board as text.

        Returns
        -------
        str or None
            The text in the mode "ansi". The mode "human" prints it.
        """
        if self.render_mode is None:
            return None
        game = self.game
        mover = f"{tooling.player_name(game.player, self.rules)} has {', '.join(map(tooling.throw_name, game.bank))}"
        text = f"{game}\n{mover if game.winner is None else tooling.LETTERS[game.winner] + ' wins'}"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _throw_until_a_move(self) -> None:
        game = self.game
        while game.must_throw:
            game.throw()
        self._moves = {}
        for move in game.legal_moves():
            action = BANKED_THROWS.index(move.throw) * FINISHED + move.source
            self._moves[action + ACTIONS // 2 * (action in self._moves)] = move
        self.agent_selection = self.possible_agents[game.player]
        if self.render_mode == "human":
            self.render()
