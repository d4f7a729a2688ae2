"""Packs: the numbered stages of a game, from a tutorial to the hardest."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks, documents, packs, values
from noripan._core.errors import InputError
from noripan.crossword import _generate, _index, _json, _wordnet, _words
from noripan.crossword._puzzle import Puzzle
from noripan.crossword._words import WordList, Words

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

DEFAULTS = _kernels.crossword_pack_options()
STAGES_PER_CALL = 16
KEPT_OUT = -1
OWN = True  # in `settings`, for a list of the user's, which a pack does not hold


class Pack(packs.Pack[Puzzle]):
    """Crossword stages in the order of play. It indexes to a `Puzzle`, and slices to a pack.

    Parameters
    ----------
    levels : iterable of Puzzle
        The stages.
    difficulty : array_like
        A number from 0 to 1 for each stage. It is kept as the attribute `difficulty`, a read-only array.
    settings : mapping, optional
        What the pack was made with. It is kept as the attribute `settings`.
    """

    _GAME, _TITLE, _NOUN = "crossword", "crossword", "stage"
    _stored, _from_stored = staticmethod(Puzzle.to_bytes), staticmethod(Puzzle.from_bytes)

    @staticmethod
    def _document(level: Puzzle) -> dict[str, Any]:
        return {"format": _json.FORMAT, **_json.content(level)}

    @staticmethod
    def _from_document(document: dict[str, Any]) -> Puzzle:
        documents.require_format(document, "it", _json.FORMAT, _json.VERSION)
        return Puzzle(**vars(_json.from_content(document)))

    def _summary(self) -> Iterable["Element"]:
        from noripan.crossword import _pack_page

        return _pack_page.summary(self, self.difficulty)

    def _picture(self, index: int) -> Iterable["Element"]:
        from noripan.crossword import _pack_page

        return _pack_page.stage(self[index])

    def extended(self, *, levels: int, **changes: Any) -> "Pack":
        """Make a longer pack, which starts with this one's stages as they are.

        Parameters
        ----------
        levels : int
            How many stages it has in all.
        **changes
            Keywords of `pack` for the new stages. The others are as in `settings`, and words that were excluded stay
            so. A pack does not hold your own `words` or `clues`, so give those again.

        Returns
        -------
        Pack
            The longer pack.

        Raises
        ------
        InputError
            If `levels` is fewer than this pack has, or a setting is missing.
        """
        if packs.level_count(levels) < len(self):
            raise InputError(f"levels counts the {len(self):,} stages that the pack has, so it cannot be {levels:,}")
        known = {name: each for name, each in self.settings.items() if name in SETTINGS}
        for name in ("seed", "words", "clues"):
            if name not in changes and known.get(name, None if name == "clues" else OWN) is OWN:
                raise InputError(f"the pack does not hold the {name} that it was made with, so give {name} again")
        exclude = {*_spelled(known.get("exclude", ())), *_spelled(changes.pop("exclude", ()))}
        settings: dict[str, Any] = SETTINGS | known | changes | {"exclude": exclude}
        return _make(self, levels, **settings)


def pack(
    *,
    levels: int,
    seed: int,
    words: Words = "ko",
    gap: int = DEFAULTS.gap,
    exclude: Words = (),
    clues: Words | None = None,
    require_clues: bool = False,
    ramp: int = DEFAULTS.ramp,
    size: int = DEFAULTS.size,
    min_length: int | None = None,
    max_length: int | None = None,
    min_score: float | None = None,
) -> Pack:
    """Make the stages of a game, which rise from a tutorial. Forced steps finish each, so it has one answer.

    A stage does not depend on those after it, so a longer pack with the same settings starts with the shorter one.

    Parameters
    ----------
    levels : int
        How many stages to make.
    seed : int
        From 0 to 2**64 - 1.
    words : WordList, str, os.PathLike or iterable, optional
        A word list, "ko" or "en" for a built-in one, a list's file, or what `WordList` takes.
    gap : int, optional
        A word stays out of so many stages after one that has it.
    exclude : WordList, str, os.PathLike or iterable, optional
        Words that no stage may have. They still count as words when a step is judged.
    clues : WordList, str, os.PathLike or mapping, optional
        A dictionary, whose clues come before those of `words`.
    require_clues : bool, optional
        Whether to use only words that have a clue.
    ramp : int, optional
        The number of the first stage that is as hard as they get. Lower it for a short pack.
    size : int, optional
        The most rows and columns of a stage.
    min_length, max_length : int, optional
        The lengths of the shortest and the longest word. The defaults suit the list.
    min_score : float, optional
        The least score of a word in a stage. The default is 50 for a built-in list, which keeps to its family words.

    Returns
    -------
    Pack
        The stages, each cut to the rows and columns that it uses.

    Raises
    ------
    InputError
        If the list is too small for the size.
    NoSolutionError
        If too few words are left for a stage. The message names it.

    Examples
    --------
    >>> stages = pack(levels=30, seed=1)
    >>> len(stages), len(stages[0].entries), bool(stages.difficulty[0] < stages.difficulty[-1])
    (30, 3, True)
    """
    limits = {"gap": gap, "ramp": ramp, "size": size, "min_length": min_length, "max_length": max_length}
    total = packs.level_count(levels)
    return _make(Pack((), ()), total, seed, words, _spelled(exclude), clues, require_clues, min_score, **limits)


SETTINGS: dict[str, Any] = {"seed": None, **(pack.__kwdefaults__ or {})}


def _spelled(words: Words) -> Collection[str]:
    is_empty = isinstance(words, list | tuple | set | frozenset | dict) and not words
    return () if is_empty else set(_words.resolve(words, "exclude"))


def _make(
    earlier: Pack,
    levels: int,
    /,
    seed: int,
    words: Words,
    exclude: Collection[str],
    clues: Words | None,
    require_clues: bool,
    min_score: float | None,
    **limits: Any,
) -> Pack:
    seed, require_clues = checks.seed(seed), checks.flag("require_clues", require_clues)
    word_list = _words.resolve(words)
    buffer, least = word_list._scored(min_score)
    options = _kernels.crossword_pack_options(**limits, min_score=least)
    clue_of = _clues(word_list, clues)
    # Every family word has a clue in WordNet, so only a pack that goes past them has to look each word up.
    past_family = word_list._look_up is not None and _wordnet.folder() and min_score is not None
    listed = list(_index.words_of(buffer))
    uses = _uses(listed, earlier, exclude)
    if require_clues or past_family:
        places, floor = _index.places(buffer)
        _keep_unclued_out(uses, listed, clue_of, np.flatnonzero(places >= (floor if least is None else least)))

    def make(first: int, count: int) -> _generate.Puzzles:
        shape = count, options.size, options.size
        made = _generate.Puzzles(np.empty(shape, np.uint32), np.empty(shape, np.bool_), np.empty(shape, np.uint32))
        outputs = made.grid, made.blanks, made.tray, difficulty[first:]
        cost = count * (500 * options.size**4 + 100 * len(listed))
        with batch.reporting(None):
            batch.call(_kernels.crossword_make_pack_stages, cost, options, buffer, seed, first, count, uses, *outputs)
        return made

    difficulty, stages = np.resize(earlier.difficulty, levels), list(earlier)
    with _generate.blaming_the_list():  # with no stages to make, it only checks
        _kernels.crossword_make_pack_stages(None, options, buffer, seed, 0, 0, uses, None, None, None, None)
    while len(stages) < levels:
        made = make(len(stages), min(STAGES_PER_CALL, levels - len(stages)))
        stages += map(_cropped, made.grid, made.blanks, made.tray, repeat(clue_of))
        batch.listener()(len(made))
    settings: dict[str, Any] = {"seed": seed, "words": word_list._name or OWN, "clues": None if clues is None else OWN}
    settings["require_clues"] = require_clues
    settings |= {name: None if each is None else getattr(options, name) for name, each in limits.items()}
    settings["min_score"] = None if min_score is None else values.real("min_score", min_score)
    return Pack(stages, difficulty, settings | {"exclude": sorted(exclude)})


def _clues(word_list: WordList, clues: Words | None) -> Callable[[str], str]:
    if clues is None:
        return word_list._clue_of
    dictionary = _words.resolve(clues, "clues")
    if not dictionary._clues and dictionary._look_up is None:
        raise InputError("clues has a clue for none of its words; give a mapping, or a file with a column of clues")
    return lambda answer: dictionary._clue_of(answer) or word_list._clue_of(answer)


def _uses(listed: Sequence[str], earlier: Pack, exclude: Collection[str]) -> NDArray[np.void]:
    """The kernel's record of each word."""
    uses = np.zeros(len(listed), _kernels.crossword_word_use_dtype)
    places = {word: index for index, word in enumerate(listed)}
    counts, lasts = uses["count"], uses["last"]
    for number, stage in enumerate(earlier, 1):
        used = [places[entry.answer] for entry in stage.entries if entry.answer in places]
        counts[used] += 1
        lasts[used] = number
    counts[[places[word] for word in exclude if word in places]] = KEPT_OUT
    return uses


def _keep_unclued_out(
    uses: NDArray[np.void], listed: Sequence[str], clue_of: Callable[[str], str], drawn: NDArray[np.intp]
) -> None:
    unclued = [index for index in drawn.tolist() if not clue_of(listed[index])]
    if len(unclued) == len(drawn):
        raise InputError("require_clues is set, and no word has a clue; give a dictionary as clues")
    uses["count"][unclued] = KEPT_OUT


def _cropped(
    grid: NDArray[np.uint32], blanks: NDArray[np.bool_], tray: NDArray[np.uint32], clue_of: Callable[[str], str]
) -> Puzzle:
    used = np.ix_(grid.any(axis=1), grid.any(axis=0))
    return _generate.stage_of(grid[used], blanks[used], tray.ravel(), clue_of)
