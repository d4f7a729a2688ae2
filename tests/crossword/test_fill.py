import random
import re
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
    assert_fills(crossword.fill(pattern, "en", seed=1, work_budget=10**9), pattern, builtin_scores("en"))


def test_high_scores_are_preferred():
    scores, pattern = builtin_scores("en"), ["#....", ".....", ".....", ".....", "....#"]

    def mean_score(words):
        fills = [crossword.fill(pattern, words, seed=seed) for seed in range(5)]
        return np.mean([scores[entry.answer] for puzzle in fills for entry in puzzle.entries])

    assert mean_score("en") > mean_score(crossword.WordList(list(scores))) + 5


def test_the_least_score_is_the_highest_that_has_a_fill():
    rng, outcomes = random.Random(3), Counter()
    for seed in range(60):
        words = sorted({"".join(rng.choices("ABC", k=rng.choice([2, 3, 3, 4]))) for _ in range(rng.randint(20, 50))})
        scores, pattern = {word: rng.choice([-2, 0.5, 7, 30, 1000]) for word in words}, rng.choice(PATTERNS)
        levels = sorted(set(scores.values()), reverse=True)
        best = next((low for low in levels if has_fill(pattern, [w for w in words if scores[w] >= low])), None)
        outcomes[best] += 1
        for min_score in (None, 0.4, 7, 7.1, 1001):
            if best is None or (min_score or -2) > best:
                with pytest.raises(NoSolutionError, match="no fill exists") as caught:
                    crossword.fill(pattern, scores, seed=seed, min_score=min_score)
                assert caught.value.proved
            else:
                puzzle = crossword.fill(pattern, scores, seed=seed, min_score=min_score)
                assert_fills(puzzle, pattern, words)
                assert min(scores[entry.answer] for entry in puzzle.entries) == best
    assert len(outcomes) == 6


@pytest.mark.parametrize("pattern", [["....."], ["#....", ".....", ".....", ".....", "....#"], ["....."] * 5])
def test_one_good_word_among_thousands_is_found(pattern):
    words = crossword.WordList({word: 1 for word in builtin_scores("en") if len(word) < 6} | {"STARE": 100})
    for seed in range(5):
        assert "STARE" in [entry.answer for entry in crossword.fill(pattern, words, seed=seed).entries]


def test_a_slot_that_needs_a_poor_word_does_not_lower_the_rest():
    scores = {word: 1 if "Q" in word or score < 65 else 50 for word, score in builtin_scores("en").items()}
    words = crossword.WordList(scores)
    for seed in range(5):
        puzzle = crossword.fill(["Q...#....", "#####....", "#####....", "#####...."], words, seed=seed)
        assert [scores[entry.answer] for entry in puzzle.entries] == [1] + [50] * 8


def test_a_fixed_entry_may_have_any_score():
    scores = {"CAT": 1, "TOE": 9, "TEA": 5}
    assert crossword.fill(["CAT", "##.", "##."], scores, seed=1, min_score=9).grid == ("CAT", "##O", "##E")
    assert crossword.fill(["CAT"], scores, seed=1, min_score=99).grid == ("CAT",)
    with pytest.raises(NoSolutionError, match=r'at this min_score: no word fits 1 Across "CA\."'):
        crossword.fill(["CA.", "##.", "##."], scores, seed=1, min_score=9)


def test_a_budget_that_finds_a_fill_never_loses_it():
    pattern, filled = ["....."] * 5, []
    for budget in (10**power for power in range(3, 9)):
        try:
            assert_fills(crossword.fill(pattern, "en", seed=1, work_budget=budget), pattern, builtin_scores("en"))
            filled.append(True)
        except NoSolutionError as error:
            assert not error.proved
            filled.append(False)
    assert filled == sorted(filled) and not filled[0] and filled[-2]


@pytest.mark.parametrize("pair", ["FARE FARES", "BAKE BAKING", "CITY CITIES", "STOP STOPPED", "BAKED BAKING"])
def test_two_forms_of_a_word_are_a_last_resort(pair):
    one, other = pair.split()
    spare, pattern = "X" * len(other), ["." * len(one) + "#" + "." * len(other)]
    for seed in range(5):
        assert crossword.fill(pattern, {one: 9, other: 9, spare: 1}, seed=seed).grid == (f"{one}#{spare}",)
    assert crossword.fill(pattern, [one, other], seed=1).grid == (f"{one}#{other}",)
    themed = [one + "#" + "." * len(other)]
    assert crossword.fill(themed, {other: 9, spare: 1}, seed=1, theme=True).grid == (f"{one}#{spare}",)


@pytest.mark.parametrize("pair", ["THE THING", "HOP HOPED", "CAR CARES", "BE BED", "PAS PASS", "학교 학교장"])
def test_words_that_only_start_alike_are_no_pair(pair):
    one, other = pair.split()
    scores = {one: 9, other: 9, "X" * len(one): 1, "X" * len(other): 1}
    assert crossword.fill(["." * len(one) + "#" + "." * len(other)], scores, seed=1).grid == (f"{one}#{other}",)


def test_a_pair_that_cannot_be_avoided_lets_no_other_in():
    scores = {"FARE": 9, "FARES": 9, "CAT": 9, "CATS": 9, "OWLS": 1}
    for seed in range(10):
        assert crossword.fill(["F...#F....#...#...."], scores, seed=seed).grid == ("FARE#FARES#CAT#OWLS",)


def test_no_fill_has_a_word_and_its_plural():
    pattern = ["".join(".#"[(row + col) % 6 == 2] for col in range(15)) for row in range(15)]
    words = crossword.WordList([word for word in builtin_scores("en") if len(word) < 6])
    for seed in range(20):
        answers = {entry.answer for entry in crossword.fill(pattern, words, seed=seed).entries}
        assert not any(len(word) > 2 and word[-1] != "S" and word + "S" in answers for word in answers)


@pytest.mark.parametrize(
    ("pattern", "words", "cause"),
    [
        (["...", "##Q", "##X"], "CAT TOE", 'no word fits 2 Down ".QX" at (0, 2)'),
        (["...", "##.", "##학"], "가나다 다라마", 'no word fits 2 Down "..학" at (0, 2)'),
        (["CAT#CAT"], "CAT TOE", '2 Across "CAT" at (0, 4) repeats 1 Across "CAT" at (0, 0)'),
        (["QXA", "##.", "##."], "ANT", 'allows it as 1 Across "QXA" at (0, 0)'),
        (["C..", "##.", "##G"], "CAT TOE DOG BED", 'no word for 2 Down "..G" at (0, 2) agrees with the words that'),
        (["C.T#C.T"], "CAT TOE DOG", 'the tightest slot with fixed letters is 1 Across "C.T" at (0, 0)'),
    ],
)
def test_the_slot_that_cannot_be_filled_is_named(pattern, words, cause):
    with pytest.raises(NoSolutionError, match=re.escape(cause)) as caught:
        crossword.fill(pattern, words.split(), seed=1)
    assert caught.value.proved


def test_a_named_slot_is_one_of_the_pattern():
    rng, sentences = random.Random(5), Counter()
    for _ in range(150):
        pattern = ["".join(rng.choice("ABCDEGHILMNOPRSTU" + "." * 90) for _ in range(5)) for _ in range(5)]
        try:
            crossword.fill(pattern, "en", seed=1, work_budget=10**6)
        except NoSolutionError as error:
            starts = sorted({run[:2] for run in runs(pattern)})
            slots = [
                f'{starts.index((row, col)) + 1} {"Across" if across else "Down"} "{text}" at ({row}, {col})'
                for row, col, across, text in runs(pattern)
            ]
            sentences[re.sub("|".join(map(re.escape, slots)), "SLOT", str(error))] += 1
    assert not any('"' in sentence for sentence in sentences)
    assert sentences["no fill exists: the words that fit SLOT leave none for SLOT"] > 1


def test_seeds_repeat_and_differ():
    grids = [crossword.fill(["...."] * 4, "en", seed=seed).grid for seed in (1, 1, 2, 3, 4)]
    assert grids[0] == grids[1] == ("TRAY", "WIRE", "IDEA", "NEAR")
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
