"""The levels and the bots that match-3 commands name."""

import os
from typing import Annotated, Any

import typer

from noripan import match3
from noripan._core.errors import InputError
from noripan.cli import _shared
from noripan.match3 import tooling

LEVEL_HELP = "A level file, or the name of an example (see `noripan match3 examples`)."
LevelName = Annotated[str, typer.Argument(metavar="LEVEL", help=LEVEL_HELP)]
LevelNames = Annotated[list[str], typer.Argument(metavar="LEVEL...", help=LEVEL_HELP)]
Bot = Annotated[str, typer.Option(help="random, greedy or search; or your own @njit one, as MODULE:FUNCTION.")]
Skill = Annotated[float, typer.Option(help="From 0, which is random play, to 1, the bot at its best.")]
Games = Annotated[int, typer.Option(help="Games a level.")]
WinRate = Annotated[float, typer.Option(help="The target, from 0 to 1.")]


def load(name: str, encoding: str | None) -> match3.Level:
    if os.path.exists(name):
        return match3.Level.load(name, encoding=encoding)
    if name not in (paths := tooling.example_paths()):
        raise InputError(f"cannot read {name}: there is no such file, and the examples are {', '.join(paths)}")
    return tooling.load_example(name)


def load_all(names: list[str], encoding: str | None) -> dict[str, match3.Level]:
    return tooling.load_levels(names, lambda name: load(name, encoding), encoding)


def bot_of(name: str) -> Any:
    return _shared.function_named("--bot", name) if ":" in name else name
