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

    def sheet(self, rows: list[Row], seed: int) -> "Image":
        return tooling.contact_sheet([(self.game(row, seed), str(row["index"])) for row in rows])


class Generate(_Boards):
    """`level` is the JSON of a level file, less its format, version and name."""

    version = 2
    content = ("level",)
    axes = ("move_limit", "cells")
    shard_items = 16

    def __init__(self, /, **parameters: Any) -> None:
        self.parameters = recorded(with_defaults(match3.generate, parameters))

    def columns(self, seed: int, first: int, count: int, threads: int | None) -> Columns:
        made = match3.generate(**self.parameters, seed=seed, first=first, count=count, threads=threads)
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


class Simulate(_Boards):
    """A row is a game's result. Its moves are not stored: the bot plays it again when they are wanted.

    The parameters hold the level itself, and so neither its file nor that file's encoding.
    """

    formats = ("json", "gif")
    axes = ("moves_used", "score")
    written_out = ("level",)

    def __init__(self, /, encoding: str | None = None, **parameters: Any) -> None:
        given = with_defaults(match3.simulate, parameters)
        level, self._bot = given["level"], tooling.checked_bot(given["bot"])
        if isinstance(level, str | os.PathLike):
            level = match3.Level.load(level, encoding=encoding)
        self._level = tooling.from_content(level) if isinstance(level, dict) else tooling.require_level(level)
        self._skill = checks.share("skill", given["skill"])
        self.parameters = recorded({"level": tooling.to_content(self._level), "bot": self._bot, "skill": self._skill})
        self.shard_items = max(1, MOVES_PER_SHARD[self._bot] // max(self._level.move_limit, 32))

    def columns(self, seed: int, first: int, count: int, threads: int | None) -> Columns:
        player: dict[str, Any] = {"bot": self._bot, "skill": self._skill}
        played = match3.simulate(self._level, games=count, seed=seed, first=first, threads=threads, **player)
        names = "won", "outcome", "moves_used", "tiles_cleared", "score", "shuffles"
        left = dict(zip(_goal_columns(played.goals), played.goals_left.T, strict=True))
        stars = {"stars": played.stars.astype(np.int32)} if self._level.stars else {}
        return {name: getattr(played, name) for name in names} | stars | left

    def item(self, row: Row, seed: int) -> match3.Replay:
        moves = tooling.moves_played(self._level, self._bot, self._skill, checks.seed(seed), row["index"])
        replay = match3.Replay(level=self._level, seed=seed, index=row["index"], moves=moves)
        if (replay.verify().result.score, len(replay.moves)) != (row["score"], row["moves_used"]):
            raise InputError(
                f"this release's {self._bot} bot plays game {row['index']} differently, so its moves are not known"
            )
        return replay

    def export(self, row: Row, seed: int, path: Path) -> None:
        replay = self.item(row, seed)
        (replay.save_gif if path.suffix == ".gif" else replay.save)(path)
