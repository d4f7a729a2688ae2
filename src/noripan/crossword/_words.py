"""Word lists, held in the flat buffer that the kernels read."""

import math
import numbers
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, files, memory, states, text
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.crossword import _letters, _word_files, _wordnet
from noripan.crossword._layout import MAX_SIDE

BUILTIN = ("ko", "en")
MAGIC = b"\0NWL"


class WordList:
    """Distinct words, in capitals and without spaces, each with a score and perhaps a clue.

    Parameters
    ----------
    words : iterable or mapping
        Words, `(word, score or clue, ...)` tuples, or a mapping from each word to its score or its clue.

    Attributes
    ----------
    skipped : dict of str to tuple of int
        For each reason, the lines (or items, counted from 1) that were left out.

    Examples
    --------
    >>> words = WordList({"new york": "The Big Apple", "cat": "A pet", "x": "Too short"})
    >>> list(words), "New York" in words, words.clue("cat"), words.skipped
    (['CAT', 'NEWYORK'], True, 'A pet', {'under 2 letters': (3,)})
    """

    skipped: dict[str, tuple[int, ...]]

    @memory.guarded
    def __init__(self, words: Iterable[Any] | Mapping[str, Any]) -> None:
        self._index(collect(words), "words")

    def _index(self, found: _word_files.Collected, name: str) -> None:
        self.skipped = {reason: tuple(lines) for reason, lines in found.skipped.items()}
        require_words(found, name)
        self._buffer, self._clues = _build(found.scores, name), found.clues
        self._look_up: Callable[[str], str] | None = None

    @classmethod
    @memory.guarded
    def load(cls, path: files.PathLike) -> "WordList":
        """Read a word list.

        Parameters
        ----------
        path : str or os.PathLike
            A text list or table, or a file that `save` wrote.

        Returns
        -------
        WordList
            The list.
        """
        data, words = text.read_bytes(path), cls.__new__(cls)
        if data.startswith(MAGIC):
            words._buffer, words._clues, words._look_up, words.skipped = _checked(data, str(path)), {}, None, {}
        else:
            words._index(_word_files.parse(text.decode(data, str(path)), str(path)), str(path))
        return words

    @staticmethod
    def builtin(name: str) -> "WordList":
        """Get one of the lists that come with Noripan.

        Parameters
        ----------
        name : {"ko", "en"}
            Common Korean nouns, or English words with clues from WordNet where it is installed.

        Returns
        -------
        WordList
            The list, which is loaded only once.
        """
        return _builtin(checks.choice("the built-in list", name, BUILTIN))

    def save(self, path: files.PathLike) -> None:
        """Write the indexed buffer that the C library takes. It has the words and their order, and no clues.

        Parameters
        ----------
        path : str or os.PathLike
            A name that ends in .nwl.
        """
        if Path(path).suffix.lower() != ".nwl":
            raise InputError(f"cannot write {path}: a word list is saved as .nwl")
        with files.replacing(path) as file:
            file.write(self._buffer.data)

    def to_bytes(self) -> bytes:
        """Give the indexed buffer that the C library takes.

        Returns
        -------
        bytes
            What `save` writes.
        """
        return self._buffer.tobytes()

    def clue(self, word: str) -> str:
        """Look up a word's clue.

        Parameters
        ----------
        word : str
            The word, in any case and spacing.

        Returns
        -------
        str
            The clue with the word itself masked, or "" when it has none.
        """
        return self._clue_of(_letters.spelled(word))

    def _clue_of(self, answer: str) -> str:
        clue = self._look_up(answer) if self._look_up else self._clues.get(answer, "")
        return clue and _letters.masked(clue, answer)

    def _count(self, length: int) -> int:
        return _kernels.crossword_list_count(self._buffer, length)

    def __len__(self) -> int:
        return sum(map(self._count, range(2, MAX_SIDE + 1)))

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        codes = _letters.encode(_letters.spelled(word))
        return _kernels.crossword_list_find(self._buffer, codes, len(codes)) > 0

    def __iter__(self) -> Iterator[str]:
        """By length, and then the commonest first."""
        for length in range(2, MAX_SIDE + 1):
            if count := self._count(length):
                codes = np.empty((count, length), np.uint32)
                _kernels.crossword_list_get(self._buffer, length, 0, count, codes)
                yield from _letters.decode_grid(codes)

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,} words{f'; {describe_skipped(self.skipped)}' if self.skipped else ''}>"


Words = WordList | files.PathLike | Iterable[Any]


def resolve(words: Words, name: str = "words") -> WordList:
    """The list that an argument stands for: a WordList, a built-in name, a path, or the words themselves."""
    if isinstance(words, WordList):
        return words
    if isinstance(words, str) and words in BUILTIN:
        return _builtin(words)
    if isinstance(words, str) and not os.path.exists(words):
        raise InputError(f"{name} must be 'ko', 'en' or a word list's path, and there is no file {words!r}")
    return WordList.load(words) if isinstance(words, str | os.PathLike) else WordList(words)


def collect(words: Any) -> _word_files.Collected:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise InputError(f"words must be a list of words, not {checks.shown(words)}")
    if isinstance(words, set | frozenset):
        words = sorted(words, key=str)  # a set's own order changes from one run to the next
    found = _word_files.Collected()
    for place, item in enumerate(words.items() if isinstance(words, Mapping) else words, 1):
        word, *details = item if isinstance(item, tuple | list) and item else (item,)
        score, clue = math.nan, ""
        if not isinstance(word, str):
            raise InputError(f"word {place} must be a string, not {checks.shown(word)}")
        for detail in details:
            if isinstance(detail, str):
                clue = detail
            elif isinstance(detail, numbers.Real) and abs(detail) < 1e300:  # type: ignore[operator]
                score = float(detail)
            elif detail is not None:
                raise InputError(f"{checks.shown(word)} must come with a score or a clue, not {checks.shown(detail)}")
        found.add(place, word, score, clue)
    return found


def require_words(found: _word_files.Collected, name: str) -> None:
    if not found.scores:
        why = f"; {describe_skipped(found.skipped)}" if found.skipped else ""
        raise InputError(f"{name} has no word of 2 to {MAX_SIDE} letters{why}")


def describe_skipped(skipped: Mapping[str, Any]) -> str:
    total = sum(map(len, skipped.values()))
    reasons = ", ".join(
        f"{len(lines):,} {reason} ({'first at ' if len(lines) > 1 else ''}line {lines[0]})"
        for reason, lines in skipped.items()
    )
    return f"skipped {counted(total, 'line')}: {reasons}"


@contextmanager
def called(name: str) -> Iterator[None]:
    """A kernel calls a list `words`. Give the complaints that start so the name that the user knows it by."""
    try:
        yield
    except InputError as error:
        subject, _, rest = str(error).partition(" ")
        raise type(error)(f"{name} {rest}") if subject == "words" else error from None


def _build(scores: dict[str, float], name: str) -> NDArray[np.uint8]:
    letters, lengths = _letters.encode_words(scores)
    ranked = _percentiles(np.fromiter(scores.values(), np.float64, len(scores)))
    inputs = letters, lengths, ranked, len(lengths)
    with called(name):
        return states.filled(partial(batch.call, _kernels.crossword_list_build, 20 * len(letters), *inputs)).copy()


def _percentiles(scores: NDArray[np.float64]) -> NDArray[np.uint8]:
    """Scores on any scale as places from 0 to 255 among the others. A word with none is in the middle."""
    known = ~np.isnan(scores)
    _, levels, counts = np.unique(scores[known], return_inverse=True, return_counts=True)
    places = np.full(len(scores), 128, np.uint8)
    places[known] = ((2 * np.cumsum(counts) - counts) * 128 // max(1, len(levels)))[levels]
    return places


def _checked(data: bytes, name: str) -> NDArray[np.uint8]:
    buffer = np.frombuffer(data, np.uint8).copy()
    with called(name):
        batch.call(_kernels.crossword_list_check, 5 * len(buffer), buffer)
    return buffer


@cache
def _builtin(name: str) -> WordList:
    words = WordList.load(Path(__file__).with_name("data") / f"{name}.txt")
    if name == "en":
        words._look_up = _wordnet.clue
    return words
