"""A play session."""

import copy
from typing import Any, Self

import numpy as np

from noripan._core import _kernels, checks, documents, memory
from noripan._core.checks import Cell
from noripan._core.errors import InputError, naming
from noripan._core.files import PathLike
from noripan.crossword import _json, _letters
from noripan.crossword._puzzle import Entry, Puzzle, entry_cells

EMPTY = "."
FORMAT, VERSION = "noripan-crossword-game", 1


class Game:
    """Move letters between a puzzle's tray and its blanks. Of a cell with several letters, only the first is played.

    >>> from noripan import crossword
    >>> game = Game(crossword.arrange(["ox"], seed=1), hints=1)
    >>> game.hint(), game.board, game.tray
    ((0, 0), ('O.',), ('X',))
    >>> [entry.answer for entry in game.place((0, 1), "x")], game.won
    (['OX'], True)
    """

    def __init__(self, puzzle: Puzzle, *, hints: int = 3) -> None:
        if not isinstance(puzzle, Puzzle):
            raise InputError(f"puzzle must be a Puzzle, not {checks.shown(puzzle)}")
        hints = checks.integer("hints", hints, 0, 2**31 - 1)
        codes = _letters.encode_grid(_letters.checked_rows("the puzzle's grid", puzzle.grid))
        height, width = codes.shape
        blanks, tray = np.zeros(codes.shape, np.bool_), _letters.encode("".join(puzzle.tray))
        for cell in puzzle.blanks:
            blanks[checks.cell("a blank", cell, height, width)] = True
        self._puzzle, self._state = puzzle, np.zeros(1, _kernels.crossword_game_dtype)
        self._hints = hints
        self._moves: list[tuple[Any, ...]] = []
        if len(tray) != blanks.sum() or _kernels.crossword_start(
            self._state, codes, blanks, tray, height, width, hints
        ):
            raise InputError("the puzzle's tray must hold just the letters of its blanks")

    def _field(self, name: str) -> Any:
        return self._state[name][0]

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    @property
    def board(self) -> tuple[str, ...]:
        """The rows as the player sees them, with "." for an empty blank."""
        shown = np.where((self._field("shown") == 0) & (self._field("answers") != 0), ord(EMPTY), self._field("shown"))
        height, width = self._puzzle.height, self._puzzle.width
        return _letters.decode_grid(shown[: height * width].astype(np.uint32).reshape(height, width))

    @property
    def tray(self) -> tuple[str, ...]:
        """The letters not yet placed."""
        return tuple(_letters.decode(self._field("tray")[self._field("cell_of") < 0]))

    @property
    def hints_left(self) -> int:
        return int(self._field("hints_left"))

    @property
    def won(self) -> bool:
        return bool(self._field("unsolved") == 0)

    @property
    def over(self) -> bool:
        """A crossword cannot be lost."""
        return self.won

    def clone(self) -> Self:
        """A game of its own, in the same position."""
        return copy.deepcopy(self, {id(self._puzzle): self._puzzle})

    __copy__ = clone

    def save(self, path: PathLike) -> None:
        """Write the game as JSON: its puzzle, the hints that it began with, and its moves."""
        documents.write(
            path, FORMAT, VERSION, {**_json.content(self._puzzle), "hints": self._hints, "moves": self._moves}
        )

    @classmethod
    @memory.guarded
    def load(cls, path: PathLike) -> Self:
        document = documents.read(path, FORMAT, VERSION)
        with naming(path):
            if not isinstance(moves := document.get("moves"), list):
                raise InputError(f'"moves" must be a list, not {checks.shown(moves)}')
            game = cls(_json.from_content(document), hints=checks.integer('"hints"', document.get("hints"), 0))
            for move in moves:
                game._repeat(move)
        return game

    def _repeat(self, move: Any) -> None:
        match move:
            case ["place", row, col, letter]:
                self.place((row, col), letter)
            case ["remove", row, col]:
                self.remove((row, col))
            case ["hint", row, col]:
                self.hint((row, col))
            case _:
                raise InputError(f'a move must be "place", "remove" or "hint" with its cell, not {checks.shown(move)}')

    def place(self, cell: Cell, letter: str) -> tuple[Entry, ...]:
        """Put a tray letter on a blank, whose own letter goes back. Return the words there that are now complete."""
        index = self._movable(cell)
        code = _letters.encode(_letters.spelled(letter) if isinstance(letter, str) else "")
        if len(code) != 1:
            raise InputError(f"letter must be one letter, not {checks.shown(letter)}")
        cells, has_letter = self._field("cell_of"), self._field("tray") == code[0]
        tiles = [*np.flatnonzero(has_letter & (cells == index)), *np.flatnonzero(has_letter & (cells < 0))]
        if not tiles:
            raise InputError(f"the tray has no {checks.shown(letter)}")
        _kernels.crossword_place(self._state, tiles[0], index)
        row, col = divmod(index, self._puzzle.width)
        self._moves.append(("place", row, col, chr(code[0])))
        through = (entry for entry in self._puzzle.entries if (row, col) in entry_cells(self._puzzle, entry))
        return tuple(filter(self.is_complete, through))

    def remove(self, cell: Cell) -> str | None:
        """Take a blank's letter back to the tray, and return it, or None if it had none."""
        index = self._movable(cell)
        if (tile := _kernels.crossword_remove(self._state, index)) < 0:
            return None
        self._moves.append(("remove", *divmod(index, self._puzzle.width)))
        return chr(self._field("tray")[tile])

    def is_movable(self, cell: Cell) -> bool:
        """Whether a cell is a blank that no hint has filled."""
        return bool(self._field("movable")[self._index(cell)])

    def is_complete(self, entry: Entry) -> bool:
        """Whether a word shows all its right letters."""
        if entry not in self._puzzle.entries:
            raise InputError(f"entry must be one of the puzzle's entries, not {checks.shown(entry)}")
        ways = _kernels.crossword_complete(self._state, self._index((entry.row, entry.col)))
        return bool(ways & (_kernels.CROSSWORD_ACROSS if entry.across else _kernels.CROSSWORD_DOWN))

    def hint(self, cell: Cell | None = None) -> Cell | None:
        """Spend a hint to fix the right letter on `cell`, or on the first empty or wrong blank, and return that cell.

        Return None, and spend nothing, when there is nothing to put right.
        """
        index = _kernels.crossword_hint(self._state, -1 if cell is None else self._index(cell))
        if index == _kernels.BUDGET_SPENT:
            raise InputError("no hints are left")
        if index < 0:
            return None
        row, col = divmod(index, self._puzzle.width)
        self._moves.append(("hint", row, col))
        return row, col

    def _index(self, cell: Cell) -> int:
        row, col = checks.cell("cell", cell, self._puzzle.height, self._puzzle.width)
        return row * self._puzzle.width + col

    def _movable(self, cell: Cell) -> int:
        index = self._index(cell)
        if not self.is_movable(cell):
            what = "shows a given letter" if self._field("answers")[index] else "is a block"
            raise InputError(f"cell {divmod(index, self._puzzle.width)} {what}")
        return index
