"""The indexed buffer of a word list, in which a score on any scale becomes a place from 0 to 255."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, states, values
from noripan._core.errors import InputError
from noripan.crossword import _letters
from noripan.crossword._layout import MAX_SIDE

MAGIC = b"\0NWL"
PLACES = 256
Scores = NDArray[np.float64]  # with NaN for none


@contextmanager
def called(name: str) -> Iterator[None]:
    """A kernel calls a list `words`. Give the complaints that start so the name that the user knows it by."""
    try:
        yield
    except InputError as error:
        subject, _, rest = str(error).partition(" ")
        raise type(error)(f"{name} {rest}") if subject == "words" else error from None


def build(words: Mapping[str, float], name: str) -> tuple[states.Bytes, Scores]:
    """The buffer, and the words' own scores in its order."""
    scores = np.fromiter(words.values(), np.float64, len(words))
    ranked, lengths = _percentiles(scores), np.fromiter(map(len, words), np.uint8, len(words))
    with called(name):
        return _indexed(words, ranked), scores[np.lexsort((~ranked, lengths))]


def _indexed(words: Collection[str], ranked: states.Bytes) -> states.Bytes:
    letters, lengths = _letters.encode_words(words)
    inputs = letters, lengths, ranked, len(lengths)
    return states.filled(partial(batch.call, _kernels.crossword_list_build, 20 * len(letters), *inputs)).copy()


def _percentiles(scores: Scores) -> states.Bytes:
    """Each score's place among the others. A word with none is in the middle."""
    known = ~np.isnan(scores)
    _, levels, counts = np.unique(scores[known], return_inverse=True, return_counts=True)
    middles = (2 * np.cumsum(counts) - counts) * (PLACES // 2) // max(1, len(levels))
    if len(counts) <= PLACES:  # then even the rarest score has a place of its own
        steps = np.arange(len(counts))
        middles = np.minimum(np.maximum.accumulate(middles - steps), PLACES - len(counts)) + steps
    ranked = np.full(len(scores), PLACES // 2, np.uint8)
    ranked[known] = middles[levels]
    return ranked


def checked(data: bytes, name: str) -> states.Bytes:
    buffer = np.frombuffer(data, np.uint8).copy()
    with called(name):
        batch.call(_kernels.crossword_list_check, 5 * len(buffer), buffer)
    return buffer


def count_below(buffer: states.Bytes, length: int = MAX_SIDE + 1) -> int:
    """How many words are shorter."""
    return sum(_kernels.crossword_list_count(buffer, each) for each in range(2, length))


def words_of(buffer: states.Bytes) -> Iterator[str]:
    for length in range(2, MAX_SIDE + 1):
        if count := _kernels.crossword_list_count(buffer, length):
            codes = np.empty((count, length), np.uint32)
            _kernels.crossword_list_get(buffer, length, 0, count, codes)
            yield from _letters.decode_grid(codes)


def places(buffer: states.Bytes) -> tuple[states.Bytes, int]:
    """Each word's place, and the list's floor."""
    found = np.empty(count_below(buffer), np.uint8)
    return found, _kernels.crossword_list_scores(buffer, found)


def cut(buffer: states.Bytes, scores: Scores, min_score: float) -> tuple[states.Bytes, int]:
    """A buffer, and the place in it that just the words of at least `min_score` reach.

    It is a new buffer only where words on both sides of that score share a place.
    """
    reaching = scores >= values.real("min_score", min_score)
    if not reaching.any():
        best = "its words have no scores" if np.isnan(scores).all() else f"its best score is {np.nanmax(scores):g}"
        raise InputError(f"no word of the list reaches a min_score of {min_score:g}: {best}")
    ranked = places(buffer)[0]
    least = int(ranked[reaching].min())
    if (ranked[~reaching] >= least).any():
        least = max(least, 1)
        ranked = np.where(reaching, np.maximum(ranked, least), np.minimum(ranked, least - 1))
        buffer = _indexed(list(words_of(buffer)), ranked)
    return buffer, least
