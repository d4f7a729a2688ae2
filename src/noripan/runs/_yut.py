"""Runs of Yut Nori games."""

import hashlib
from dataclasses import asdict
from functools import cached_property
from typing import Any

from noripan import yut
from noripan._core import checks
from noripan.runs import _code
from noripan.runs._job import Columns, Job, input_path, with_defaults
from noripan.yut import tooling

NANOSECONDS_PER_SHARD, MOST_ITEMS = 2_000_000_000, 1 << 19


class Simulate(Job):
    """`solution` is the path of a solved table."""

    axes = ("turns", "captures")
    takes_bots = ("bots",)

    def __init__(self, /, **parameters: Any) -> None:
        given = with_defaults(yut.simulate, parameters)
        rules = given["rules"]
        self._rules = tooling.rules_from_settings(rules) if isinstance(rules, dict) else tooling.checked_rules(rules)
        given_bots = list(given["bots"]) if isinstance(given["bots"], list | tuple) else [given["bots"]]
        names = self.named_bots(given_bots, lambda bot: checks.choice("a bot of a run", bot, tooling.BOTS))
        bots, self._bots = (list(tooling.seated(self._rules, "bot", each)) for each in (names, given_bots))
        table = None if given["solution"] is None else input_path("solution", given["solution"])
        self.parameters = self._arguments = given | {"rules": asdict(self._rules), "bots": bots, "solution": table}
        skills = tooling.skills_for_each_player(self._rules, self.parameters.pop("skills"))
        if min(skills) < 1:  # so that a run from before there were skills is the same run
            self.parameters["skills"] = list(skills)
        cost = tooling.game_cost(self._rules, [bot if bot in tooling.BOTS else "search" for bot in bots])
        self.shard_items = min(MOST_ITEMS, NANOSECONDS_PER_SHARD // cost)

    @cached_property
    def _solution(self) -> yut.Solution | None:
        path = self.parameters["solution"]
        return None if path is None else yut.Solution.load(path, self._rules, verify=False)

    def input_hashes(self) -> dict[str, str]:
        hashes = {"bots": _code.version_of(*self._bots)} if self.functions else {}
        if self._solution is None:
            return hashes
        with open(self.parameters["solution"], "rb") as file:
            return hashes | {"solution": hashlib.file_digest(file, "sha256").hexdigest()}

    def columns(self, seed: int, first: int, count: int) -> Columns:
        arguments: dict[str, Any] = self._arguments | {
            "rules": self._rules,
            "solution": self._solution,
            "bots": self._bots,
        }
        played = yut.simulate(**arguments, games=count, seed=seed, first=first)
        columns = {name: getattr(played, name) for name in ("winner", "moves_used", "turns", "captures")}
        if played.given_away is not None:
            columns |= {f"given_away_{side}": lost for side, lost in enumerate(played.given_away.T)}
        return columns
