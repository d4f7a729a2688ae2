"""Across Lite .puz files, through the puzpy package."""

import re
import struct
from collections.abc import Collection
from dataclasses import replace

from noripan._core import documents, files, text
from noripan._core.errors import InputError, warn
from noripan.crossword import _assembly, _contents, _letters
from noripan.crossword._contents import Contents

UTF_8_AS_LATIN_1 = re.compile("[\xc2\xc3][\x80-\xbf]|[\xe2-\xed][\x80-\xbf]{2}")


def _is_latin_1(content: str) -> bool:
    return all(letter <= "\x7f" or "\xa0" <= letter <= "\xff" for letter in content)


def write(puzzle: Contents, path: files.PathLike) -> None:
    """Version 1.3, which every program reads, unless a text needs the UTF-8 of version 2.0."""
    puzzle = _assembly.flattened(puzzle, path)
    cells, notes = _contents.cell_texts(puzzle), "\n\n".join(filter(None, (puzzle.intro, puzzle.notes)))
    texts = [puzzle.title, puzzle.author, puzzle.copyright, notes, *(entry.clue for entry in puzzle.entries)]
    is_old = _is_latin_1("".join(texts))
    for letters in cells.values():
        if not (_is_latin_1(letters) if is_old else letters.isascii()):
            raise InputError(
                f"cannot write {path}: a .puz cell is one byte, too small for {letters!r}; save it as .ipuz"
            )
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in "".join(texts)):
        raise InputError(f"cannot write {path}: a clue or title has a character that .puz lacks; save it as .ipuz")
    puz = _assembly.library("puz", ".puz")
    document = puz.Puzzle("1.3" if is_old else "2.0")
    document.title, document.author, document.copyright, document.notes, *document.clues = texts
    document.height, document.width = puzzle.height, puzzle.width
    document.solution = "".join(puzzle.grid).replace(_letters.BLOCK, puz.BLACKSQUARE)
    places, givens = [divmod(index, puzzle.width) for index in range(len(document.solution))], _contents.givens(puzzle)
    document.fill = "".join(
        puz.BLANKSQUARE if place in cells and place not in givens else letter
        for place, letter in zip(places, document.solution, strict=True)
    )
    if givens or puzzle.circles:
        document.markup().markup = [
            puz.GridMarkup.Revealed * (place in givens) | puz.GridMarkup.Circled * (place in puzzle.circles)
            for place in places
        ]
    for (row, col), letters in puzzle.rebus.items():
        document.rebus().add_rebus_squares(row * puzzle.width + col, letters)
    with files.replacing(path) as file:
        file.write(document.tobytes())


def read(path: files.PathLike, encoding: str | None) -> Contents:
    puz = _assembly.library("puz", ".puz")
    data = text.read_bytes(path, documents.MAX_BYTES)
    try:
        document = puz.load(data)
        cells = ["" if letter == puz.BLACKSQUARE else letter for letter in document.solution]
        for index in document.rebus().get_rebus_squares():
            cells[index] = document.rebus().get_rebus_solution(index) or cells[index]
        marks = {divmod(index, document.width): mark for index, mark in enumerate(document.markup().markup)}
    except (puz.PuzzleFormatError, struct.error, ValueError, LookupError, ZeroDivisionError) as error:
        raise InputError(f"it is damaged, or is not a .puz file ({getattr(error, 'message', error)})") from None
    if document.solution_state:
        raise InputError("its solution is locked or left out")

    all_text = " ".join([document.title, document.author, document.copyright, document.notes, *document.clues])
    if encoding is None and document.encoding == puz.ENCODING and UTF_8_AS_LATIN_1.search(all_text):
        warn(f"{path} is read as Latin-1 but looks like UTF-8; if so, give encoding='utf-8' (--encoding)")

    def decoded(content: str) -> str:
        """Before version 2.0 the text is Latin-1, in whose gaps Windows programs put their dashes and quotes."""
        if document.encoding != puz.ENCODING:
            return content
        raw = content.encode("latin-1")
        return raw.decode("cp1252", "replace") if encoding is None else text.decode(raw, str(path), encoding)

    def assembled(blocks: Collection[int]) -> Contents:
        letters = ["" if index in blocks else decoded(cell) for index, cell in enumerate(cells)]
        rows = [letters[row * document.width : (row + 1) * document.width] for row in range(document.height)]
        return _assembly.from_cells(rows, {cell for cell, mark in marks.items() if mark & puz.GridMarkup.Revealed})

    # A colon is a block. It is a letter only where the player has a cell to fill, in a word that has a clue.
    colons = {index for index, cell in enumerate(cells) if cell == ":"}
    puzzle = assembled({index for index in colons if document.fill[index : index + 1] in ".:"})
    if len(document.clues) != len(puzzle.entries) or not any(":" in entry.answer for entry in puzzle.entries):
        puzzle = assembled(colons)
    if len(document.clues) != len(puzzle.entries):
        raise InputError(f"it has {len(document.clues)} clues for {len(puzzle.entries)} words")
    clues = {entry[:3]: decoded(clue) for entry, clue in zip(puzzle.entries, document.clues, strict=True)}
    circles = tuple(cell for cell, mark in marks.items() if mark & puz.GridMarkup.Circled)
    texts = {name: decoded(getattr(document, name)) for name in ("title", "author", "copyright", "notes")}
    return _assembly.with_texts(_assembly.with_clues(replace(puzzle, circles=circles), clues), texts)
