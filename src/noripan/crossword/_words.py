"""Word lists, held in the flat buffer that the kernels read."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, checks, files, memory
from noripan._core.errors import InputError, warn
from noripan._core.phrases import counted
from noripan.crossword import _index, _letters, _word_files, _word_objects, _wordnet
from noripan.crossword._layout import MAX_SIDE
from noripan.crossword._word_columns import Choice
from noripan.crossword._word_tables import Collected, Options

BUILTIN = ("ko", "en")
FAMILY_SCORE = 50  # in a built-in list, the least score of a word that is fit for a family game


class WordList:
    """Distinct words, in capitals and without spaces, each with a score and perhaps a clue.

    Parameters
    ----------
    words : iterable or mapping
        Words, `(word, score or clue, ...)` tuples, or a mapping from each word to its score or its clue. Also
        records, a pandas DataFrame or Series, or an open file.
    encoding : str, optional
        A file's encoding, such as "cp1251". The default is to detect it.
    header : bool, optional
        Whether a table's first row names its columns. The default is to tell from the rows, and warn of a doubt.
    columns : str, sequence or mapping, optional
        What each column holds, as in "clue,-,word", of "word", "clue", "score", "rank" and "-" for none; or each
        one's name or index, as in `{"word": "Front", "clue": 2}`; or "words" if every cell is a word.
    sheet : str, optional
        The sheet to read, in a workbook that has several.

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
    _own_scores: NDArray[np.float64] | None = None  # in the list's order; an indexed buffer comes without them
    _name: str | None = None  # of a built-in list

    @memory.guarded
    def __init__(
        self,
        words: Iterable[Any] | Mapping[str, Any],
        *,
        encoding: str | None = None,
        header: bool | None = None,
        columns: Choice | None = None,
        sheet: str | None = None,
    ) -> None:
        options = Options(encoding, header, columns, sheet)
        if hasattr(words, "read"):
            self._read(words, options)
        else:
            self._build(_word_objects.collect(words, options), "words")

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle's own buffer may be unaligned or read-only, which the kernels do not take."""
        vars(self).update(state, _buffer=np.array(state["_buffer"]))

    def _read(self, source: Any, options: Options) -> None:
        data, name = _word_files.read(source)
        if isinstance(data, bytes) and data.startswith(_index.MAGIC):
            self._adopt(_index.checked(data, name), Collected())
        else:
            self._build(_word_files.collect(data, name, options), name)

    def _build(self, found: Collected, name: str) -> None:
        accept(found, name)
        buffer, self._own_scores = _index.build(found.scores, name)
        self._adopt(buffer, found)

    def _adopt(self, buffer: NDArray[np.uint8], found: Collected) -> None:
        self.skipped = {reason: tuple(lines) for reason, lines in found.skipped.items()}
        self._buffer, self._clues = buffer, found.clues
        self._look_up: Callable[[str], str] | None = None

    @classmethod
    @memory.guarded
    def load(
        cls,
        path: files.PathLike | IO[Any],
        *,
        encoding: str | None = None,
        header: bool | None = None,
        columns: Choice | None = None,
        sheet: str | None = None,
    ) -> "WordList":
        """Read a word list.

        Parameters
        ----------
        path : str, os.PathLike or file
            A text list or table, JSON, an .xlsx workbook, an Anki export, a Hunspell .dic, or what `save` wrote.
        encoding : str, optional
            A file's encoding, such as "cp1251". The default is to detect it.
        header : bool, optional
            Whether a table's first row names its columns. The default is to tell from the rows, and warn of a doubt.
        columns : str, sequence or mapping, optional
            What each column holds, as in "clue,-,word", of "word", "clue", "score", "rank" and "-" for none; or each
            one's name or index, as in `{"word": "Front", "clue": 2}`; or "words" if every cell is a word.
        sheet : str, optional
            The sheet to read, in a workbook that has several.

        Returns
        -------
        WordList
            The list.
        """
        words = cls.__new__(cls)
        words._read(path, Options(encoding, header, columns, sheet))
        return words

    @staticmethod
    def builtin(name: str) -> "WordList":
        """Get one of the lists that come with Noripan.

        Parameters
        ----------
        name : {"ko", "en"}
            Common Korean nouns, or English words with clues from WordNet where it is installed. The words that score
            50 or more are model-labelled as fit for a family game, and stages, packs and bridges draw on only those.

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

    def score(self, word: str) -> float | None:
        """Look up a word's score.

        Parameters
        ----------
        word : str
            The word, in any case and spacing.

        Returns
        -------
        float or None
            The score that the word came with, or None if it has none or the list lacks it. A .nwl file's scores are
            from 0 to 255.
        """
        codes = _letters.encode(_letters.spelled(word))
        if not (found := _kernels.crossword_list_find(self._buffer, codes, len(codes))):
            return None
        score = float(self._scores()[_index.count_below(self._buffer, len(codes)) + found - 1])
        return None if math.isnan(score) else score

    def _scores(self) -> NDArray[np.float64]:
        if self._own_scores is None:
            self._own_scores = _index.places(self._buffer)[0].astype(np.float64)
        return self._own_scores

    def _scored(self, min_score: float | None) -> tuple[NDArray[np.uint8], int | None]:
        """A buffer of the list, and the score in it that just the words of at least `min_score` reach."""
        if min_score is None:
            return self._buffer, None
        return _index.cut(self._buffer, self._scores(), min_score)

    def __len__(self) -> int:
        return _index.count_below(self._buffer)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        codes = _letters.encode(_letters.spelled(word))
        return _kernels.crossword_list_find(self._buffer, codes, len(codes)) > 0

    def __iter__(self) -> Iterator[str]:
        """By length, and then the commonest first."""
        return _index.words_of(self._buffer)

    def __repr__(self) -> str:
        return f"<WordList of {len(self):,} words{f'; {describe_skipped(self.skipped)}' if self.skipped else ''}>"


Words = WordList | files.PathLike | Iterable[Any]


def resolve(words: Words, name: str = "words", **options: Any) -> WordList:
    """The list that an argument stands for: a WordList, a built-in name, a path, or the words themselves."""
    if isinstance(words, WordList):
        return words
    if isinstance(words, str) and words in BUILTIN:
        return _builtin(words)
    if isinstance(words, str) and not os.path.exists(words):
        raise InputError(f"{name} must be 'ko', 'en' or a word list's path, and there is no file {words!r}")
    return WordList.load(words, **options) if isinstance(words, str | os.PathLike) else WordList(words, **options)


def accept(found: Collected, name: str) -> None:
    """Refuse a list with no words, and warn of each doubt about its reading."""
    if not found.scores:
        why = f"; {describe_skipped(found.skipped)}" if found.skipped else ""
        raise InputError(f"{name} has no word of 2 to {MAX_SIDE} letters{'; '.join([why, *found.doubts])}")
    for doubt in found.doubts:
        warn(f"{name}: {doubt}")


def describe_skipped(skipped: Mapping[str, Any]) -> str:
    total = sum(map(len, skipped.values()))
    reasons = ", ".join(
        f"{len(lines):,} {reason} ({'first at ' if len(lines) > 1 else ''}line {lines[0]})"
        for reason, lines in skipped.items()
    )
    return f"skipped {counted(total, 'line')}: {reasons}"


@cache
def _builtin(name: str) -> WordList:
    words = WordList.load(Path(__file__).with_name("data") / f"{name}.txt", encoding="utf-8", header=False)
    _kernels.crossword_list_set_floor(words._buffer, words._scored(FAMILY_SCORE)[1] or 0)
    words._name = name
    if name == "en":
        words._look_up = _wordnet.clue
    return words
