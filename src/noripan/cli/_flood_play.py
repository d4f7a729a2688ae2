"""Flood-It in the terminal."""

from pathlib import Path

import numpy as np
from rich.console import Console
from rich.text import Text

from noripan._core import checks
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.cli import _prompt
from noripan.flood import Game
from noripan.flood.tooling import PALETTE, first_board, is_light, slots, symbol

HELP = "Type a color's symbol, or hint, undo, save FILE or quit, then Enter."
COMMANDS = ("hint", "undo", "save")


def run(game: Game, save_to: Path | None) -> None:
    """Take a command from each line of standard input, until the game is won or the player leaves."""
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    screen = _Screen(game)
    _prompt.keep(game, save_to)
    console.print(HELP)
    console.print(screen.drawn())
    while not game.won:
        try:
            word, _, rest = _prompt.ask(moves=screen.colors).partition(" ")
        except EOFError:
            return
        word = word.lower()
        command = next((each for each in COMMANDS if word in (each, each[0])), None)
        try:
            if word in screen.colors:
                if screen.colors[word] == game.color:
                    raise InputError(f"you already have {word}")
                game.play(screen.colors[word])
                console.print(screen.drawn())
            elif command == "undo":
                game.undo()
                console.print(screen.drawn())
            elif command == "hint":
                console.print(f"Try {symbol(game.hint() or 0)}.")
            elif command == "save":
                _prompt.save(game, "flood", rest)
            else:
                console.print(f"{checks.shown(word)} is not on the board. {HELP}" if word else HELP)
        except InputError as error:
            console.print(f"{str(error)[0].upper()}{str(error)[1:]}.")
        _prompt.keep(game, save_to)


class _Screen:
    def __init__(self, game: Game) -> None:
        self._game = game
        first = first_board(game)
        self.colors = {symbol(color): color for color in np.unique(first).tolist()}
        self._slots = slots(first)
        self._width = max(map(len, self.colors))

    def _cell(self, color: int, label: str) -> tuple[str, str]:
        shade = PALETTE[self._slots[color]]
        ink = "#000000" if is_light(shade) else "#ffffff"
        return f"{label:>{self._width}} ", f"{ink} on #{bytes(shade).hex()}"

    def drawn(self) -> Text:
        """The board, with a dot on each owned cell, above a line on how the game stands."""
        game, text = self._game, Text("\n")
        for colors, owned in zip(game.board.tolist(), game.owned.tolist(), strict=True):
            for color, mine in zip(colors, owned, strict=True):
                text.append(*self._cell(color, "." if mine else symbol(color)))
            text.append("\n")
        played = game.moves_used
        if game.won:
            return text.append(f"Flooded in {counted(played, 'move')}.")
        if game.over:
            return text.append("Out of moves. You can undo or quit.")
        text.append(f"Moves: {played}{'' if game.move_limit is None else f' of {game.move_limit}'}. ")
        text.append(f"You have {symbol(game.color)}. Play: ")
        for label, color in self.colors.items():
            if color != game.color:
                text.append(*self._cell(color, label))
        return text
