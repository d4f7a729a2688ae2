"""Laying out the caller's own words."""

import os

import numpy as np

from noripan._core import _kernels, batch, checks, text
from noripan._core.errors import InputError, LimitError
from noripan.crossword import _letters, _puzzle, _word_files, _words
from noripan.crossword._layout import MAX_SIDE
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import WordList, Words

EFFORT = 100_000_000
BRIDGING_EFFORT = 250_000_000


def arrange(
    words: Words,
    *,
    seed: int,
    bridges: Words | None = None,
    width: int | None = None,
    height: int | None = None,
    effort: int | None = None,
) -> Puzzle:
    """Lay out words, or a file of them, as one connected and compact puzzle of at most `width` by `height`.

    Words that found no place are in `unplaced`. With `bridges`, as few and as common words of that list as it can find
    link the others, each marked as a `bridge`. `effort` counts steps of roughly a nanosecond.

    >>> puzzle = arrange({"cat": "It purrs", "trout": "A fish", "bee": "It hums"}, seed=1)
    >>> sorted(entry.clue for entry in puzzle.entries), puzzle.unplaced
    (['A fish', 'It purrs'], ('BEE',))
    """
    return arrange_collected(read_own(words), seed, bridges, width, height, effort)


def read_own(words: Words) -> _word_files.Collected:
    if isinstance(words, str | os.PathLike):
        name, own = str(words), _word_files.parse(text.read_text(words), str(words))
    else:
        name, own = "words", _words.collect(words)
        if places := own.skipped.get("not a word"):
            raise InputError(f"word {places[0]} must have only letters, digits, spaces, hyphens and apostrophes")
    _words.require_words(own, name)
    if len(own.scores) > (most := _kernels.CROSSWORD_MAX_ARRANGED):
        raise LimitError(f"{name} has {len(own.scores):,} words to arrange, past the limit of {most:,}")
    if isinstance(words, WordList):
        own.clues = {word: words._clue_of(word) for word in own.scores}
    return own


def arrange_collected(
    own: _word_files.Collected,
    seed: int,
    bridges: Words | None,
    width: int | None,
    height: int | None,
    effort: int | None,
) -> Puzzle:
    seed = checks.seed(seed)
    shape = checks.size(MAX_SIDE if height is None else height, MAX_SIDE if width is None else width, MAX_SIDE)
    links = None if bridges is None else _words.resolve(bridges, "bridges")
    usual = EFFORT if links is None else BRIDGING_EFFORT
    effort = usual if effort is None else checks.integer("effort", effort, 1)
    letters, lengths = _letters.encode_words(own.scores)
    if lengths.min() > max(shape):
        raise InputError(f"no word fits in {shape[1]}x{shape[0]}: the shortest has {lengths.min()} letters")
    codes, placed = np.empty(shape, np.uint32), np.empty(len(lengths), np.bool_)
    inputs = letters, lengths, len(lengths), *((None, 0) if links is None else links._handle)
    batch.call(_kernels.crossword_arrange, batch.TOO_LONG_TO_BLOCK, *inputs, *shape, effort, seed, codes, placed)
    codes = np.ascontiguousarray(codes[codes.any(axis=1)][:, codes.any(axis=0)])

    def clue(answer: str) -> str:
        if links is None or answer in own.scores:
            return _letters.masked(own.clues.get(answer, ""), answer)
        return links._clue_of(answer)

    entries = tuple(
        entry._replace(bridge=entry.answer not in own.scores) for entry in _puzzle.find_entries(codes, clue)
    )
    unplaced = [word for word, is_placed in zip(own.scores, placed, strict=True) if not is_placed]
    return _puzzle.all_blank(codes, entries, (*unplaced, *dict.fromkeys(own.misfits)))
