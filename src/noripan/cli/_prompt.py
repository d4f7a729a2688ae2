"""What the games in the terminal share: reading a command, and saving a game."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Protocol

import typer

from noripan._core.errors import InputError
from noripan._core.phrases import printable

Load = Annotated[Path | None, typer.Option(help="Go on with a saved game.")]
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
    if not (typed := typed.strip()):
        raise InputError("name a file, as in: save game.json")
    game.save(Path.home() / typed[2:] if typed.startswith("~/") else Path(typed))
    print(f"Saved. Go on with: noripan {name} play --load {printable(typed)}")


def keep(game: Savable, path: Path | None) -> None:
    """Obey `--save`."""
    if path is not None:
        game.save(path)
