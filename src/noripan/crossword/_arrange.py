"""Laying out the caller's own words."""

from typing import Any

import numpy as np

from noripan._core import _kernels, batch, checks
from noripan._core.errors import InputError
from noripan.crossword import _contents, _index, _letters, _puzzle, _word_files, _word_objects, _words
from noripan.crossword._layout import MAX_SIDE
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._word_columns import Choice
from noripan.crossword._word_tables import Collected, Options
from noripan.crossword._words import WordList, Words

DEFAULT = _kernels.crossword_arrange_options()


def arrange(
    words: Words,
    *,
    seed: int,
    bridges: Words | None = None,
    min_score: float | None = None,
    width: int | None = None,
    height: int | None = None,
    effort: int | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    columns: Choice | None = None,
    sheet: str | None = None,
) -> Puzzle:
    """Lay out your own words as one connected and compact puzzle.

    The order of the words plays no part.

    Parameters
    ----------
    words : WordList, str, os.PathLike or iterable
        The words, a mapping from each to its clue, a file of them, or whatever else `WordList` takes.
    seed : int
        From 0 to 2**64 - 1.
    bridges : WordList, str, os.PathLike or iterable, optional
        A list, such as "ko" or "en", from which as few and as common words as can be found link the others. Each is
        marked as a `bridge`, and none is a form of another entry, as CATS is of CAT.
    min_score : float, optional
        The least score of a bridge, on its list's own scale. The default is to draw on the words of a built-in list
        that are fit for a family game, and on all of any other list.
    width, height : int, optional
        The most columns and rows to take, up to 64.
    effort : int, optional
        The steps of search, each roughly a nanosecond. The default is 100 million, or 250 million with bridges.
    encoding : str, optional
        The encoding of the files, such as "cp1251". The default is to detect it.
    header : bool, optional
        Whether a table's first row names its columns. The default is to tell from the rows, and warn of a doubt.
    columns : str, sequence or mapping, optional
        What each column holds, as in "clue,-,word", of "word", "clue", "score", "rank" and "-" for none; or each
        one's name or index, as in `{"word": "Front", "clue": 2}`; or "words" if every cell is a word.
    sheet : str, optional
        The sheet to read, in a workbook that has several.

    Returns
    -------
    Puzzle
        The layout, in which every letter is a blank. Words that found no place are in its `unplaced`, sorted.

    Examples
    --------
    >>> puzzle = arrange({"cat": "It purrs", "trout": "A fish", "bee": "It hums"}, seed=1)
    >>> sorted(entry.clue for entry in puzzle.entries), puzzle.unplaced
    (['A fish', 'It purrs'], ('BEE',))
    """
    own, name = read_own(words, encoding=encoding, header=header, columns=columns, sheet=sheet)
    links = None if bridges is None else _words.resolve(bridges, "bridges", encoding=encoding)
    return arrange_collected(own, name, seed, links, min_score, width, height, effort)


def read_own(words: Words, **options: Any) -> tuple[Collected, str]:
    """The words, and what to call them in a complaint."""
    if _word_files.is_file(words):
        data, name = _word_files.read(words)
        own = _word_files.collect(data, name, Options(**options))
    else:
        name, own = "words", _word_objects.collect(words, Options(**options))
        if own.is_literal and (places := own.skipped.get("not a word")):
            raise InputError(f"word {places[0]} must have only letters, digits, spaces, hyphens and apostrophes")
    _words.accept(own, name)
    if isinstance(words, WordList):
        own.clues = {word: words._clue_of(word) for word in own.scores}
    return own, name


def arrange_collected(
    own: Collected,
    name: str,
    seed: int,
    links: WordList | None,
    min_score: float | None,
    width: int | None,
    height: int | None,
    effort: int | None,
) -> Puzzle:
    seed = checks.seed(seed)
    if links is None:  # there is no scale for a score, which the kernel refuses
        buffer, place = None, None if min_score is None else 0
    else:
        buffer, place = links._scored(min_score)
    options = _kernels.crossword_arrange_options(
        height=DEFAULT.height if height is None else height,
        width=DEFAULT.width if width is None else width,
        effort=effort,
        min_score=place,
    )
    letters, lengths = _letters.encode_words(own.scores)
    cells, placed = np.empty(MAX_SIDE**2, np.uint32), np.empty(len(lengths), np.bool_)
    inputs = options, letters, lengths, len(lengths), buffer, seed
    with _index.called(name):
        count = batch.call(_kernels.crossword_arrange_words, batch.TOO_LONG_TO_BLOCK, *inputs, cells, placed)
    if not count:
        raise InputError(f"no word fits in {options.width}x{options.height}: the shortest has {lengths.min()} letters")
    codes = cells[: options.height * options.width].reshape(options.height, options.width)
    codes = np.ascontiguousarray(codes[codes.any(axis=1)][:, codes.any(axis=0)])

    def clue(answer: str) -> str:
        if links is None or answer in own.scores:
            return _letters.masked(own.clues.get(answer, ""), answer)
        return links._clue_of(answer)

    entries = tuple(
        entry._replace(bridge=entry.answer not in own.scores) for entry in _contents.find_entries(codes, clue)
    )
    unplaced = [word for word, is_placed in zip(own.scores, placed, strict=True) if not is_placed]
    return _puzzle.all_blank(codes, entries, (*sorted(unplaced), *sorted(set(own.misfits))))
