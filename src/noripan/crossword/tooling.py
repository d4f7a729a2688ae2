"""What Noripan's own commands, runs and compiled calls need of crosswords. It is no part of the public API."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels
from noripan.crossword import _json, _wordnet
from noripan.crossword._arrange import arrange_collected, read_own
from noripan.crossword._contents import direction, entry_cells, givens
from noripan.crossword._fill import load_pattern
from noripan.crossword._generate import STAGE_VERSION
from noripan.crossword._letters import BLOCK, EMPTY, decode, decode_grid, encode, encode_grid, spelled
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import WordList, Words, describe_skipped, resolve

__all__ = [
    "BLOCK",
    "EMPTY",
    "STAGE_VERSION",
    "Words",
    "arrange_collected",
    "count_clues",
    "decode",
    "decode_grid",
    "describe_skipped",
    "direction",
    "document",
    "encode",
    "encode_grid",
    "entry_cells",
    "givens",
    "indexed",
    "load_pattern",
    "read_own",
    "resolve",
    "spelled",
    "wordnet_advice",
]


def document(puzzle: Puzzle, **extras: object) -> dict[str, Any]:
    """What a puzzle's JSON file holds, with `extras` after its format and version."""
    return {"format": _json.FORMAT, "version": _json.VERSION, **extras, **_json.content(puzzle)}


def count_clues(words: WordList) -> int:
    """How many words came with a clue of their own."""
    return sum(word in words._clues for word in words)


def indexed(words: WordList, min_score: float | None) -> NDArray[np.uint8]:
    """A copy of a list's buffer, with `min_score` as its floor."""
    buffer, least = words._scored(min_score)
    buffer = buffer.copy()
    if least is not None:
        _kernels.crossword_list_set_floor(buffer, least)
    return buffer


def wordnet_advice() -> str | None:
    """How to install WordNet, unless it is there."""
    return _wordnet.HOW_TO_INSTALL if _wordnet.folder() is None else None
