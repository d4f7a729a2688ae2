"""Match-3 in the terminal."""

import re
from pathlib import Path
from typing import Any

from rich.console import Console

from noripan._core.errors import InputError
from noripan.cli import _prompt
from noripan.match3 import Game, Outcome, tooling

COMMANDS = "hint, auto, undo, help, save FILE or quit"
EXTRAS = (
    "Boosters: hammer b2, row b2, column b2, color b2, free_swap b2 b3, shuffle.\n"
    "`moves 5` adds moves. Before the first move, `special area` adds a row, column, area, homing or color special."
)
OFFER = "No moves are left. Type moves 5 to go on, undo or save FILE; anything else ends the game.\n> "
CELL = re.compile(r"([a-z])\s*(\d{1,2})")


def run(game: Game, save_to: Path | None) -> None:
    """Take a command from each line of standard input, until the game is over or the player leaves."""
    _prompt.keep(game, save_to)
    _explain(game)
    show(game)
    while game.outcome in (Outcome.PLAYING, Outcome.OUT_OF_MOVES):
        try:
            word, _, rest = _prompt.ask(OFFER if game.over else "> ").partition(" ")
            word = word.lower()
            if game.over and word not in ("moves", "undo", "save"):
                break
            if word == "save":
                _prompt.save(game, "match3", rest)
                continue
            if word == "help":
                _explain(game)
            else:
                _obey(game, word, rest.strip().lower())
        except EOFError:
            break
        except InputError as error:
            print(error)
            continue
        show(game)
        _prompt.keep(game, save_to)
    if game.over:
        print(game.outcome.name.lower().replace("_", " "))


def show(game: Game) -> None:
    Console(soft_wrap=True).print(tooling.board_text(game))
    print(tooling.status(game), end="\n\n")


def _explain(game: Game) -> None:
    tap = ", tap b2 to fire a special" if game.level.tap else ""
    print(f"{tooling.legend(game.level)}\nType a swap such as b2 b3{tap}, or {COMMANDS}.\n{EXTRAS}\n")


def _obey(game: Game, word: str, rest: str) -> None:
    if word == "undo" and not rest:
        if isinstance((action := game.undo())[0], str):
            print(f"took back {_typed(action)}")
    elif word in ("hint", "auto") and not rest and (move := game.hint("search")):
        print(_typed(move))
        if word == "auto":
            game.swap(*move)
    elif word == "moves":
        if not re.fullmatch("[0-9]{1,9}", rest):
            raise InputError("type how many moves to add, as in: moves 5")
        game.add_moves(int(rest))
    elif word == "special":
        if not game.add_special(rest):
            raise InputError("there is no ordinary tile to turn into a special")
    elif word == "tap":
        if not game.level.tap:
            raise InputError("this level has no tapping: swap a special to fire it")
        if not game.tap(*_cells(game, word, rest, 1)):
            raise InputError("there is no special to tap there, or it has a cover")
    elif word in tooling.BOOSTERS:
        if not game.use(word, *_cells(game, word, rest, tooling.BOOSTERS[word][1])):
            raise InputError(f"{word} finds nothing to act on")
    elif not game.swap(*_cells(game, "", f"{word} {rest}", 2)):
        raise InputError("that swap makes no match")


def _cells(game: Game, word: str, typed: str, count: int) -> list[tuple[int, int]]:
    cells = [(int(row) - 1, ord(col) - ord("a")) for col, row in CELL.findall(typed)]
    if len(cells) == count and all(0 <= row < game.level.height and col < game.level.width for row, col in cells):
        return cells
    if not word:
        raise InputError(f"type two neighbors on the board, such as b2 b3; or {COMMANDS}")
    wanted = ("no cell", "one cell on the board", "two neighbors on the board")[count]
    raise InputError(f"{word} takes {wanted}, as in: {' '.join([word, 'b2', 'b3'][: count + 1])}")


def _typed(action: tuple[Any, ...]) -> str:
    """As the player would type it."""
    if len(action) == 2 and action[0] == action[1]:
        action = "tap", action[0]
    return " ".join(
        f"{chr(ord('a') + part[1])}{part[0] + 1}" if isinstance(part, tuple) else str(part).removeprefix("add_")
        for part in action
    )
