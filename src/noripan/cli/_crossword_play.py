"""`noripan crossword play`: read commands, one a line, until the puzzle is solved."""

import re
from pathlib import Path

from noripan._core import checks
from noripan._core.checks import Cell
from noripan._core.errors import InputError
from noripan.cli import _crossword_text as _text
from noripan.cli import _prompt
from noripan.crossword import Entry, Game
from noripan.crossword.tooling import EMPTY, entry_cells, spelled

HELP = """\
b3 LETTER   put a tray letter on a cell     2a WORD     write 2 Across (2d for Down)
b3 -        take it back                    2a -        take its letters back
hint [b3]   fix a right letter              save FILE, quit"""


def run(game: Game, save: Path | None) -> None:
    _prompt.keep(game, save)
    print(HELP)
    _show(game)
    saved = save is not None
    while not game.won:
        try:
            command = _prompt.ask()
        except EOFError:
            print("" if saved else "\nThe solution:\n" + _text.grid(game.puzzle.grid, labels=True))
            return
        word, _, rest = command.partition(" ")
        complete = set(filter(game.is_complete, game.puzzle.entries))
        try:
            if word.lower() == "save":
                _prompt.save(game, "crossword", rest)
                saved = True
                continue
            _obey(game, command)
        except InputError as error:
            print(error)
            continue
        _prompt.keep(game, save)
        _show(game)
        for entry in filter(game.is_complete, game.puzzle.entries):
            if entry not in complete:
                print(f"{_text.entry_name(entry)} is complete: {entry.answer}")
    print("Solved!")


def _show(game: Game) -> None:
    board, open_entries = game.board, [entry for entry in game.puzzle.entries if not game.is_complete(entry)]

    def describe(entry: Entry) -> str:
        shown = "".join(board[row][col] for row, col in entry_cells(game.puzzle, entry))
        return f"{shown.replace(EMPTY, '_')}  {entry.clue}"

    print(f"\n{_text.grid(board, labels=True)}\n")
    if not game.won:
        print(_text.clue_lists(open_entries, describe))
        print(f"\n{_text.tray(game.tray) or 'The tray is empty, but some letters are wrong.'}")
        print(f"Hints: {game.hints_left}")


def _obey(game: Game, command: str) -> None:
    target, _, rest = command.lower().partition(" ")
    rest = rest.strip()
    if target in ("h", "hint"):
        if game.hint(_cell(game, rest) if rest else None) is None:
            raise InputError("that cell needs no hint")
    elif not rest:
        raise InputError(HELP)
    elif named := re.fullmatch(r"(\d{1,4})([ad])", target):
        _write(game, _entry(game, int(named[1]), named[2] == "a"), rest)
    elif not game.is_movable(cell := _cell(game, target)):
        raise InputError(f"{target} is not a blank that you can change")
    elif rest == "-":
        game.remove(cell)
    else:
        game.place(cell, rest)


def _cell(game: Game, name: str) -> Cell:
    height, width = game.puzzle.height, game.puzzle.width
    cells = {_text.cell_name(row, col): (row, col) for row in range(height) for col in range(width)}
    if name not in cells:
        raise InputError(f"{checks.shown(name)} is not a cell from a1 to {_text.cell_name(height - 1, width - 1)}")
    return cells[name]


def _entry(game: Game, number: int, across: bool) -> Entry:
    for entry in game.puzzle.entries:
        if (entry.number, entry.across) == (number, across):
            return entry
    raise InputError(f"there is no {number} {'Across' if across else 'Down'}")


def _write(game: Game, entry: Entry, word: str) -> None:
    """Write a whole word, or change nothing."""
    cells, board = entry_cells(game.puzzle, entry), game.board
    movable = {(row, col): board[row][col] for row, col in cells if game.is_movable((row, col))}
    letters = {} if word == "-" else dict(zip(cells, spelled(word), strict=False))
    if word != "-" and len(spelled(word)) != len(cells):
        raise InputError(f"{_text.entry_name(entry)} has {len(cells)} letters")
    at_hand = [*game.tray, *movable.values()]
    for (row, col), letter in letters.items():
        if (row, col) not in movable:
            if letter != board[row][col]:
                raise InputError(f"{_text.cell_name(row, col)} is {board[row][col]}, not {checks.shown(letter)}")
        elif letter in at_hand:
            at_hand.remove(letter)
        else:
            raise InputError(f"the tray has no {checks.shown(letter)} left")
    for cell in movable:
        game.remove(cell)
    for cell in movable.keys() & letters.keys():
        game.place(cell, letters[cell])
