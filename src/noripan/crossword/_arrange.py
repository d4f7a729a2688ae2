"""Laying out the caller's own words."""

import os

import numpy as np

from noripan._core import _kernels, batch, checks, text
from noripan._core.errors import InputError
from noripan.crossword import _contents, _letters, _puzzle, _word_files, _words
from noripan.crossword._layout import MAX_SIDE
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import WordList, Words

DEFAULT = _kernels.crossword_arrange_options()


def arrange(
    words: Words,
    *,
    seed: int,
    bridges: Words | None = None,
    width: int | None = None,
    height: int | None = None,
    effort: int | None = None,
) -> Puzzle:
    """Lay out your own words as one connected and compact puzzle.

    Parameters
    ----------
    words : WordList, str, os.PathLike or iterable
        The words, a mapping from each to its clue, or a file of them.
    seed : int
        From 0 to 2**64 - 1.
    bridges : WordList, str, os.PathLike or iterable, optional
        A list, such as "ko" or "en", from which as few and as common words as can be found link the others. Each is
        marked as a `bridge`.
    width, height : int, optional
        The most columns and rows to take, up to 64.
    effort : int, optional
        The steps of search, each roughly a nanosecond. The default is 100 million, or 250 million with bridges.

    Returns
    -------
    Puzzle
        The layout, in which every letter is a blank. Words that found no place are in its `unplaced`.

    Examples
    --------
    >>> puzzle = arrange({"cat": "It purrs", "trout": "A fish", "bee": "It hums"}, seed=1)
    >>> sorted(entry.clue for entry in puzzle.entries), puzzle.unplaced
    (['A fish', 'It purrs'], ('BEE',))
    """
    return arrange_collected(*read_own(words), seed, bridges, width, height, effort)


def read_own(words: Words) -> tuple[_word_files.Collected, str]:
    """The words, and what to call them in a complaint."""
    if isinstance(words, str | os.PathLike):
        name, own = str(words), _word_files.parse(text.read_text(words), str(words))
    else:
        name, own = "words", _words.collect(words)
        if places := own.skipped.get("not a word"):
            raise InputError(f"word {places[0]} must have only letters, digits, spaces, hyphens and apostrophes")
    _words.require_words(own, name)
    if isinstance(words, WordList):
        own.clues = {word: words._clue_of(word) for word in own.scores}
    return own, name


def arrange_collected(
    own: _word_files.Collected,
    name: str,
    seed: int,
    bridges: Words | None,
    width: int | None,
    height: int | None,
    effort: int | None,
) -> Puzzle:
    seed = checks.seed(seed)
    options = _kernels.crossword_arrange_options(
        height=DEFAULT.height if height is None else height,
        width=DEFAULT.width if width is None else width,
        effort=effort,
    )
    links = None if bridges is None else _words.resolve(bridges, "bridges")
    letters, lengths = _letters.encode_words(own.scores)
    cells, placed = np.empty(MAX_SIDE**2, np.uint32), np.empty(len(lengths), np.bool_)
    inputs = options, letters, lengths, len(lengths), None if links is None else links._buffer, seed
    with _words.called(name):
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
    return _puzzle.all_blank(codes, entries, (*unplaced, *dict.fromkeys(own.misfits)))
