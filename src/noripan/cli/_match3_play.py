"""Match-3 in the terminal."""

import re
from pathlib import Path

from rich.console import Console

from noripan._core.errors import InputError
from noripan.cli import _prompt
from noripan.match3 import Game, tooling

COMMANDS = "hint, auto, undo, save FILE or quit"
LEGEND = (
    "1-7 color   - | line   + area   h homing   * color special   i ingredient   x2 durability\n"
    "[ ] cage   ~ jelly   C2 crate   @@ spreader"
)


def run(game: Game, save_to: Path | None) -> None:
    """Take a command from each line of standard input, until the game is over or the player leaves."""
    _prompt.keep(game, save_to)
    print(f"{LEGEND}\nType a swap such as b2 b3, or {COMMANDS}.\n")
    show(game)
    while not game.over:
        try:
            command = _prompt.ask()
            word, _, rest = command.partition(" ")
            if word.lower() == "save":
                _prompt.save(game, "match3", rest)
                continue
            _obey(game, command.lower())
        except EOFError:
            return
        except InputError as error:
            print(error)
            continue
        show(game)
        _prompt.keep(game, save_to)
    print(game.outcome.name.lower().replace("_", " "))


def show(game: Game) -> None:
    Console(soft_wrap=True).print(tooling.board_text(game))
    print(tooling.status(game), end="\n\n")


def _obey(game: Game, command: str) -> None:
    cells = [(int(row) - 1, ord(col) - ord("a")) for col, row in re.findall(r"([a-z])\s*(\d{1,2})", command)]
    if command == "undo":
        game.undo()
    elif command in ("hint", "auto") and (move := game.hint("search")):
        print(" ".join(f"{chr(ord('a') + col)}{row + 1}" for row, col in move))
        if command == "auto":
            game.swap(*move)
    elif len(cells) != 2 or not all(0 <= row < game.level.height and col < game.level.width for row, col in cells):
        raise InputError(f"type two neighbors on the board, such as b2 b3; or {COMMANDS}")
    elif not game.swap(*cells):
        raise InputError("that swap makes no match")
