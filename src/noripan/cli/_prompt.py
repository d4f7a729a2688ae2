"""What the games in the terminal share: reading a command, and saving a game."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Protocol

import typer

from noripan._core import files
from noripan._core.errors import InputError
from noripan._core.phrases import printable
from noripan.cli._command import OVERWRITE, overwrite_asked, updated

Load = Annotated[Path | None, typer.Option(help="Go on with a saved game.", callback=updated)]
Save = Annotated[Path | None, typer.Option(help="Keep the game in this file as it goes.")]


class Savable(Protocol):
    def save(self, path: Path) -> None: ...


def ask(prompt: str = "> ", moves: Collection[str] = ()) -> str:
    """A line of standard input. Raises EOFError at its end, and at a word for quitting that is not one of `moves`."""
    while True:
        try:
            answer = input(prompt).strip()
        except UnicodeDecodeError:
            print("that was not text in this terminal's encoding")
            continue
        if answer.lower() in ("quit", "q", "exit") and answer.lower() not in moves:
            raise EOFError
        return answer


def save(game: Savable, name: str, typed: str) -> None:
    """Obey `save FILE` in the game called `name`."""
    first, _, rest = typed.strip().partition(" ")
    if not (typed := (rest if first == OVERWRITE else typed).strip()):
        raise InputError("name a file, as in: save game.json")
    path = Path.home() / typed[2:] if typed.startswith(("~/", f"~{os.sep}")) else Path(typed)
    _write(game, path, first == OVERWRITE, f"type `save {OVERWRITE} {printable(typed)}` to replace it")
    print(f"Saved. Go on with: noripan {name} play --load {printable(typed)}")


def keep(game: Savable, path: Path | None) -> None:
    """Obey `--save`."""
    if path is not None:
        advice = f"{OVERWRITE} replaces it, and --load {path} goes on with a game that is saved there"
        _write(game, path, overwrite_asked(), advice)


def _write(game: Savable, path: Path, overwrite: bool, advice: str) -> None:
    """Unasked, a game replaces only the file that it came from, its own earlier saves, and an empty file."""
    if (
        files.require_replaceable(path) is not None
        and path.stat().st_size
        and not (overwrite or files.is_updated(path))
    ):
        raise InputError(f"there is already a file {path}; {advice}")
    game.save(path)
    files.updating(path)
