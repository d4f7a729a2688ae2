"""Runs of match-3 levels, and of match-3 games."""

import json
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from noripan import InputError, match3
from noripan._core import checks
from noripan.match3 import tooling
from noripan.runs import _code
from noripan.runs._job import Columns, Job, Row, recorded, with_defaults

if TYPE_CHECKING:
    from PIL.Image import Image

MOVES_PER_SHARD = {"random": 1 << 22, "greedy": 1 << 19, "search": 1 << 12}


def _goal_columns(goals: tuple[str, ...]) -> list[str]:
    """Names that Parquet and SQL take with no quotes, and that differ in more than case."""
    columns: dict[str, str] = {}
    for goal in goals:
        stem = "_".join(re.findall(r"[^\W_]+", goal))
        stem = stem if stem[:1].isalpha() else f"goal_{stem}".rstrip("_")
        names = (f"{stem}{f'_{number}' if number > 1 else ''}_left" for number in range(1, len(goals) + 1))
        name = next(name for name in names if name.casefold() not in columns)
        columns[name.casefold()] = name
    return list(columns.values())


class _Boards(Job):
    """Items that show as a board."""

    def game(self, row: Row, seed: int) -> match3.Game:
        item = self.item(row, seed)
        return match3.Game(item, seed=seed) if isinstance(item, match3.Level) else tooling.played(item)

    def text(self, row: Row, seed: int) -> str:
        return f"{self.game(row, seed)}\n"

    def sheet(self, rows: list[Row], seed: int) -> "Image | None":
        return tooling.contact_sheet([(self.game(row, seed), str(row["index"])) for row in rows])


class Generate(_Boards):
    """`level` is the JSON of a level file, less its format, version and name."""

    version = 2
    content = ("level",)
    axes = ("move_limit", "cells")
    shard_items = 16

    def __init__(self, /, **parameters: Any) -> None:
        self.parameters = self._arguments = recorded(with_defaults(match3.generate, parameters))

    def columns(self, seed: int, first: int, count: int) -> Columns:
        made = match3.generate(**self._arguments, seed=seed, first=first, count=count)
        contents = ({k: v for k, v in tooling.to_content(level).items() if k != "name"} for level in made.level)
        return {
            "level": [json.dumps(content, separators=(",", ":")) for content in contents],
            "win_rate": made.win_rate,
            "move_limit": np.array([level.move_limit for level in made.level], np.int32),
            "colors": np.array([level.colors for level in made.level], np.int32),
            "cells": np.array([level.cells.sum() for level in made.level], np.int32),
            "goals": [" ".join(level.goals) for level in made.level],
        }

    def item(self, row: Row, seed: int) -> match3.Level:
        return tooling.from_content(json.loads(row["level"]) | {"name": f"level {seed}-{row['index']}"})

    def export(self, row: Row, seed: int, path: Path) -> None:
        self.item(row, seed).save(path)


class _Played(_Boards):
    """The parameters hold the level itself, and so neither its file nor that file's encoding."""

    written_out = ("level",)
    takes_bots = ("bot",)

    def _fix(self, given: dict[str, Any], encoding: str | None, games: int) -> None:
        level, (name,) = given["level"], self.named_bots([given["bot"]], tooling.checked_bot)
        if isinstance(level, str | os.PathLike):
            level = match3.Level.load(level, encoding=encoding)
        self._level = tooling.from_content(level) if isinstance(level, dict) else tooling.require_level(level)
        self._player: dict[str, Any] = {"bot": given["bot"], "skill": checks.share("skill", given["skill"])}
        self.parameters = recorded({"level": tooling.to_content(self._level), **self._player, "bot": name})
        moves = MOVES_PER_SHARD.get(name, MOVES_PER_SHARD["greedy"])
        self.shard_items = max(1, moves // max(self._level.move_limit, 32) // games)

    def input_hashes(self) -> dict[str, str]:
        return {"bot": _code.version_of(*self.functions)} if self.functions else {}


class RateDeals(_Played):
    """An item is a deal, with the share of `games` on it that are won. It shows as its opening board."""

    def __init__(self, /, encoding: str | None = None, **parameters: Any) -> None:
        given = with_defaults(match3.rate_deals, parameters, ("deals", "seed", "first", "threads"))
        self._games = checks.integer("games", given["games"], 1)
        self._fix(given, encoding, self._games)
        self.parameters["games"] = self._games

    def columns(self, seed: int, first: int, count: int) -> Columns:
        batch: dict[str, Any] = {"deals": count, "games": self._games, "seed": seed, "first": first}
        return {"win_rate": match3.rate_deals(self._level, **batch, **self._player)}

    def game(self, row: Row, seed: int) -> match3.Game:
        return match3.Game(self._level, seed=seed, index=row["index"])


class Simulate(_Played):
    """A row is a game's result. Its moves are not stored: the bot plays it again when they are wanted."""

    formats = ("json", "gif")
    axes = ("moves_used", "score")

    def __init__(self, /, encoding: str | None = None, **parameters: Any) -> None:
        self._fix(with_defaults(match3.simulate, parameters), encoding, 1)

    def text(self, row: Row, seed: int) -> str:
        return "" if self.missing else super().text(row, seed)

    def sheet(self, rows: list[Row], seed: int) -> "Image | None":
        return None if self.missing else super().sheet(rows, seed)

    def columns(self, seed: int, first: int, count: int) -> Columns:
        played = match3.simulate(self._level, games=count, seed=seed, first=first, **self._player)
        names = "won", "outcome", "moves_used", "tiles_cleared", "score", "shuffles"
        left = dict(zip(_goal_columns(played.goals), played.goals_left.T, strict=True))
        stars = {"stars": played.stars.astype(np.int32)} if self._level.stars else {}
        return {name: getattr(played, name) for name in names} | stars | left

    def item(self, row: Row, seed: int) -> match3.Replay:
        if self.missing:
            raise InputError(f"the moves of a game need its bot, {self.missing[0]}: open the run with that function")
        moves = tooling.moves_played(self._level, seed=checks.seed(seed), index=row["index"], **self._player)
        replay = match3.Replay(level=self._level, seed=seed, index=row["index"], moves=moves)
        if (replay.verify().result.score, len(replay.moves)) != (row["score"], row["moves_used"]):
            raise InputError(
                f"the bot {self.parameters['bot']} now plays game {row['index']} in another way: its moves are lost"
            )
        return replay

    def export(self, row: Row, seed: int, path: Path) -> None:
        replay = self.item(row, seed)
        (replay.save_gif if path.suffix == ".gif" else replay.save)(path)
