"""Letters: how a word is spelled in cells, and how text becomes the code points that kernels take."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from noripan._core import checks
from noripan._core.errors import InputError, LimitError
from noripan.crossword._layout import MAX_SIDE

BLOCK = "#"
EMPTY = "."  # a blank with no letter on it
MASK = "○"  # for each letter of an answer in its own clue
BLANK = "___"  # for a whole word that would give the answer away
Codes = NDArray[np.uint32]

# Spaces, hyphens, dashes, apostrophes, periods and zero-width marks take no cell.
_UNWRITTEN = re.compile(r"[\s\-\u2010-\u2015'\u2018\u2019.\u00b7\u00ad\u200b-\u200f\ufeff]+")
# A letter or digit, but not of Korean, Chinese or Japanese, whose particles follow a foreign word with no space.
_WORD = re.compile(r"[^\W_\u1100-\u11ff\u2e80-\ud7ff]+")


def spelled(word: str) -> str:
    """A word as a grid holds it: composed, in capitals, and without what takes no cell."""
    if word.isascii() and word.isalpha():
        return word.upper()
    return unicodedata.normalize("NFC", _UNWRITTEN.sub("", word).upper())


def is_letters(text: str) -> bool:
    """Letters of any script, with their combining marks, and digits."""
    return text.isalnum() or all(unicodedata.category(letter)[0] in "LMN" for letter in text)


def fault(word: str) -> str | None:
    """Why a spelled word cannot be an entry."""
    if not word.isalpha() and (not is_letters(word) or word.isdigit() or not word):
        return "not a word"
    if len(word) < 2:
        return "under 2 letters"
    return f"over {MAX_SIDE} letters" if len(word) > MAX_SIDE else None


def encode(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def decode(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le")


def encode_words(words: Collection[str]) -> tuple[Codes, NDArray[np.uint8]]:
    """All the letters in a row, and each word's length."""
    return encode("".join(words)), np.fromiter(map(len, words), np.uint8, len(words))


def encode_grid(rows: Sequence[str]) -> Codes:
    return encode("".join(rows).replace(BLOCK, "\0")).reshape(len(rows), -1)


def decode_grid(codes: Codes) -> tuple[str, ...]:
    text, width = decode(codes).replace("\0", BLOCK), codes.shape[1]
    return tuple([text[start : start + width] for start in range(0, len(text), width)])


def checked_rows(name: str, rows: object) -> tuple[str, ...]:
    """Row strings that make a rectangle of a size that the kernels take."""
    if not isinstance(rows, list | tuple) or not all(isinstance(row, str) for row in rows):
        raise InputError(f"{name} must be a list of strings, one for each row, not {checks.shown(rows)}")
    rows = tuple(unicodedata.normalize("NFC", row) for row in rows)
    if not any(rows):
        raise InputError(f"{name} is empty")
    width = len(rows[0])
    for index, row in enumerate(rows):
        if len(row) != width:
            raise InputError(f"{name} is ragged: row {index} has {len(row)} cells, and row 0 has {width}")
    if max(width, len(rows)) > MAX_SIDE:
        raise LimitError(f"{name} is {width}x{len(rows)}, past the limit of {MAX_SIDE}x{MAX_SIDE}")
    return rows


@lru_cache(maxsize=4096)
def capital(letter: str) -> str:
    """A letter whose capital would take two cells stays as it is."""
    return letter.upper() if len(letter.upper()) == 1 else letter


def holds(word: str, answer: str) -> bool:
    """Whether a word shows an answer. A short one turns up by chance: ART is not seen in "part", nor AN in "ant"."""
    if len(answer) > 3:
        return answer in word
    if len(answer) < 3:
        return word == answer
    return word.startswith(answer) or (len(word) > 5 and word.endswith(answer)) or word.lower() == "un" + answer.lower()


def masked(clue: str, answer: str) -> str:
    """Hide an answer in its own clue. In scripts with capitals, hide the whole of a longer word that holds it.

    >>> masked("A cat's catnip, no bobcat", "CAT"), masked("학교에 가는 길", "학교")
    ("A ○○○'s ___, no ___", '○○에 가는 길')
    """
    if not clue or answer not in spelled(clue):
        return clue
    clue, mask = unicodedata.normalize("NFC", clue), MASK * len(answer)
    spread = r"[ \-.'\u2019]?".join(map(re.escape, answer))
    if not all(letter != letter.lower() or letter.isdigit() for letter in answer):
        return re.sub(spread, mask, clue, flags=re.IGNORECASE)

    def whole_words(found: re.Match[str]) -> str:
        start, end = found.span()
        if _WORD.match(clue[start - 1 : start]) or _WORD.match(clue, end):
            return found[0]
        return BLANK if found[1] else mask

    hidden = re.sub(spread + "(s?)", whole_words, clue, flags=re.IGNORECASE)
    return _WORD.sub(lambda word: BLANK if holds(word[0].upper(), answer) else word[0], hidden)
