"""Yut Nori for PettingZoo."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from noripan._core import _kernels, checks
from noripan._core.errors import InputError
from noripan.envs import _shared
from noripan.envs._shared import Info, Observation
from noripan.yut import Game, Move, Rules, _text
from noripan.yut._position import BANKED_THROWS, MOST_OF_A_THROW, TRAIL_BITS
from noripan.yut._rules import FINISHED, checked_rules

STATIONS = FINISHED + 1
ACTION_SHAPE = (2, len(BANKED_THROWS), FINISHED)
ACTIONS = int(np.prod(ACTION_SHAPE))


class YutEnv(AECEnv):  # type: ignore[misc]
    """The environment throws the sticks, and an agent acts whenever it has a move, so often several times in a row.

    Action `(way * 6 + throw) * 30 + source` spends a throw (0 for back-do) on a station's stack. `way` is 1 only for
    the second of two legal moves that share the throw and the source. An illegal action raises, and changes nothing.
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
            + [MOST_OF_A_THROW] * len(BANKED_THROWS)
            + [_kernels.YUT_MAX_PENDING, rules.players - 1]
            + [sum(TRAIL_BITS.values())] * (STATIONS * rules.back_do_retraces),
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
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def action_of(self, move: Move) -> int:
        """The action that makes a legal move, such as that of `game.hint()`."""
        for action, legal in self._moves.items():
            if legal == tuple(move):
                return action
        raise InputError(f"{checks.shown(tuple(move))} is not a legal move")

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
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
        player = self.possible_agents.index(checks.choice("agent", agent, self.possible_agents))
        rules, state = self.rules, self.game._state
        sides = (player + np.arange(rules.sides)) % rules.sides
        pieces = (state["stations"][sides, None] >> np.arange(STATIONS) & 1) * state["stack"][:STATIONS]
        pieces[:, 0], pieces[:, FINISHED] = state["waiting"][sides], state["finished"][sides]
        turn = state["owed"], (self.game.player - player) % rules.players
        trails = state["trail"][: STATIONS * rules.back_do_retraces]
        seen = np.concatenate([pieces.ravel(), state["bank"][: len(BANKED_THROWS)], turn, trails]).astype(np.uint8)
        legal = np.zeros(ACTIONS, np.int8)
        legal[list(self._moves)] = player == self.game.player
        return {"observation": seen, "action_mask": legal}

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        game = self.game
        mover = f"{_text.player_name(game.player, self.rules)} has {', '.join(map(_text.throw_name, game.bank))}"
        text = f"{game}\n{mover if game.winner is None else _text.LETTERS[game.winner] + ' wins'}"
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
