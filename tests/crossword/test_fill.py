import random
from collections import Counter

import numpy as np
import pytest
from support import public_data

from noripan import InputError, LimitError, NoSolutionError, crossword

from .checker import assert_valid, builtin_scores, has_fill, letters_of, runs

PATTERNS = [
    ["...", "...", "..."],
    ["...", ".#.", "..."],
    ["..#", "...", "#.."],
    ["....", ".#.#", "...#"],
    ["..#..", "..#.."],
]
FAR_LETTERS = "".join(map(chr, range(0xAC00, 0xAC00 + 70)))


def assert_fills(puzzle, pattern, words):
    assert_valid(puzzle, words, connected=False)
    letters = letters_of(puzzle.grid)
    assert letters.keys() == letters_of(pattern).keys()
    assert all(fixed in (".", letters[cell]) for cell, fixed in letters_of(pattern).items())


# The second alphabet's letters are 32 apart, and so fall in one class of the search.
@pytest.mark.parametrize(
    ("alphabet", "padding"), [("ABCD", []), (FAR_LETTERS[::32] + FAR_LETTERS[1], [FAR_LETTERS[:40], FAR_LETTERS[40:]])]
)
def test_fills_and_proofs_agree_with_brute_force(alphabet, padding):
    rng, outcomes = random.Random(1), Counter()
    for seed in range(400):
        words = sorted({"".join(rng.choices(alphabet, k=rng.choice([2, 3, 3, 4]))) for _ in range(rng.randint(8, 40))})
        pattern = [
            "".join(rng.choice(alphabet) if cell == "." and rng.random() < 0.05 else cell for cell in row)
            for row in rng.choice(PATTERNS)
        ]
        exists = has_fill(pattern, words)
        outcomes[exists] += 1
        if exists:
            assert_fills(crossword.fill(pattern, words + padding, seed=seed), pattern, words)
        else:
            with pytest.raises(NoSolutionError, match="no fill exists") as caught:
                crossword.fill(pattern, words + padding, seed=seed)
            assert caught.value.proved
    assert min(outcomes[True], outcomes[False]) > 60


def test_a_planted_fill_is_never_ruled_out():
    """Large domains, and enough failures for restarts."""
    rng = random.Random(2)
    for seed in range(6):
        planted = ["".join(rng.choices("ABCDEFGHIJKLMNOPQRSTUVWXYZ", k=5)) for _ in range(5)]
        words = {run[3] for run in runs(planted)}
        words |= {"".join(rng.choices("ABCDEFGHIJKLMNOPQRSTUVWXYZ", k=5)) for _ in range(500)}
        assert_fills(crossword.fill(["....."] * 5, words, seed=seed), ["....."] * 5, words)


@pytest.mark.parametrize("number", ["01", "02", "03", "06", "08", "09", "10"])
def test_newspaper_patterns(number):
    pattern = public_data(f"crossword/patterns/15x15_{number}.txt").read_text("utf-8").split()
    assert_fills(crossword.fill(pattern, "en", seed=1), pattern, builtin_scores("en"))


def test_a_ring_takes_four_distinct_words():
    ring = ["...", ".#.", "..."]
    assert len({entry.answer for entry in crossword.fill(ring, "en", seed=1).entries}) == 4
    assert_fills(crossword.fill(ring, "ko", seed=1), ring, builtin_scores("ko"))
    with pytest.raises(NoSolutionError, match="no fill exists"):
        crossword.fill(ring, ["aha", "bob", "did", "eye"], seed=1)


def test_the_widest_grid():
    pattern = ["".join("#" if row % 4 == 3 or col % 5 == 4 else "." for col in range(64)) for row in range(64)]
    pattern = [line if row % 4 != 1 else line.replace("....", ".##.") for row, line in enumerate(pattern[:40])]
    assert_fills(crossword.fill(pattern, "en", seed=1), pattern, builtin_scores("en"))


def test_high_scores_are_preferred():
    scores, pattern = builtin_scores("en"), ["#....", ".....", ".....", ".....", "....#"]

    def mean_score(words):
        fills = [crossword.fill(pattern, words, seed=seed) for seed in range(15)]
        return np.mean([scores[entry.answer] for puzzle in fills for entry in puzzle.entries])

    assert mean_score("en") > mean_score(crossword.WordList(list(scores))) + 5


def test_seeds_repeat_and_differ():
    grids = [crossword.fill(["...."] * 4, "en", seed=seed).grid for seed in (1, 1, 2, 3, 4)]
    assert grids[0] == grids[1] == ("OPUS", "POPE", "ALOE", "LENS")
    assert len(set(grids)) > 2


def test_theme_entries():
    pattern = ["qxa", "##.", "##."]
    with pytest.raises(NoSolutionError, match="QXA is not in the word list"):
        crossword.fill(pattern, ["ant"], seed=1)
    assert crossword.fill(pattern, ["ant"], seed=1, theme=True).grid == ("QXA", "##N", "##T")
    with pytest.raises(NoSolutionError):
        crossword.fill(["QX#QX"], ["ant"], seed=1, theme=True)


def test_a_spent_budget_is_not_a_proof():
    with pytest.raises(NoSolutionError, match="budget") as caught:
        crossword.fill(["........"] * 8, "en", seed=1, work_budget=10**7)
    assert not caught.value.proved


@pytest.mark.parametrize(
    ("pattern", "error", "message"),
    [
        (["...", ".."], InputError, "ragged: row 1 has 2"),
        ([], InputError, "empty"),
        (["##", "##"], InputError, "only blocks"),
        (["..#", "##."], InputError, r"\(1, 2\) is part of no word"),
        ([".?."], InputError, "'\\?' at"),
        ([[".", "."]], InputError, "list of strings"),
        (["." * 65], LimitError, "limit"),
        (["." * 40], NoSolutionError, "40 letters, the pattern needs 1 and the list has 0"),
        (["가.."], NoSolutionError, "no fill exists"),
    ],
)
def test_errors(pattern, error, message):
    with pytest.raises(error, match=message):
        crossword.fill(pattern, "en", seed=1)
