"""Flood-It in the terminal."""

import numpy as np
from rich.console import Console
from rich.text import Text

from noripan._core import checks
from noripan._core.errors import InputError
from noripan.flood import Game, _palette
from noripan.flood._boards import symbol

HELP = "Type a color's symbol, or hint, undo, save FILE or quit, then Enter."
COMMANDS = ("hint", "undo", "save", "quit")


def run(game: Game) -> None:
    """Take a command from each line of standard input, until the game is won or the player leaves."""
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    screen = _Screen(game)
    console.print(HELP)
    console.print(screen.drawn())
    while not game.won:
        try:
            word, _, rest = console.input("> ").strip().partition(" ")
        except EOFError:
            return
        except UnicodeDecodeError:
            word = rest = ""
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
                if not rest:
                    raise InputError("name a file, as in: save game.json")
                game.save(rest.strip())
                console.print(f"Saved. Go on with: noripan flood play --load {rest.strip()}")
            elif command == "quit":
                return
            else:
                console.print(f"{checks.shown(word)} is not on the board. {HELP}" if word else HELP)
        except InputError as error:
            console.print(f"{str(error)[0].upper()}{str(error)[1:]}.")


class _Screen:
    def __init__(self, game: Game) -> None:
        self._game = game
        first = game._colors
        self.colors = {symbol(color): color for color in np.unique(first).tolist()}
        self._slots = _palette.slots(first)
        self._width = max(map(len, self.colors))

    def _cell(self, color: int, label: str) -> tuple[str, str]:
        shade = _palette.PALETTE[self._slots[color]]
        ink = "#000000" if _palette.is_light(shade) else "#ffffff"
        return f"{label:>{self._width}} ", f"{ink} on #{bytes(shade).hex()}"

    def drawn(self) -> Text:
        """The board, with a dot on each owned cell, above a line on how the game stands."""
        game, text = self._game, Text("\n")
        for colors, owned in zip(game.board.tolist(), game.owned.tolist(), strict=True):
            for color, mine in zip(colors, owned, strict=True):
                text.append(*self._cell(color, "." if mine else symbol(color)))
            text.append("\n")
        played = len(game.moves)
        if game.won:
            return text.append(f"Flooded in {played} {'move' if played == 1 else 'moves'}.")
        if game.over:
            return text.append("Out of moves. You can undo or quit.")
        text.append(f"Moves: {played}{'' if game.move_limit is None else f' of {game.move_limit}'}. ")
        text.append(f"You have {symbol(game.color)}. Play: ")
        for label, color in self.colors.items():
            if color != game.color:
                text.append(*self._cell(color, label))
        return text
