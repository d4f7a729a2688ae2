import hashlib
import random
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from support import public_data

from noripan import InputError, LimitError, NoSolutionError, crossword

from .checker import Solver, Stepper, assert_valid, builtin_scores, cells_of, family_words, letters_of


def test_the_checker_sees_a_second_way():
    grid, words = ("CAT", "#R#", "#E#"), ["CAT", "ARE", "ACT", "CRE"]
    every = list(letters_of(grid))
    assert Solver(words).ways(grid, every, "CATRE") == 2
    assert Solver(words).ways(grid, every[1:], "ATRE") == 1


def test_the_checker_sees_a_stall():
    whole = crossword.fill(["CAT", "#R#", "#E#"], ["CAT", "ARE"], seed=1)
    assert len(Stepper(["CAT", "ARE"]).rounds(whole)) == 2
    with pytest.raises(AssertionError, match="no step"):
        Stepper(["CAT", "ARE", "TAC"]).rounds(replace(whole, blanks=((0, 0), (0, 2)), tray=("C", "T")))


def test_ten_thousand_korean_stages_are_valid():
    words, solver = family_words("ko"), Solver(builtin_scores("ko"))
    counts = []
    for seed in range(10_000):
        puzzle = crossword.generate(size=11, seed=seed)
        assert_valid(puzzle, words)
        counts.append(len(puzzle.entries))
        if seed < 400:
            assert solver.ways(puzzle.grid, puzzle.blanks, puzzle.tray) == 1
    assert min(counts) >= 12 and np.mean(counts) >= 17


@pytest.mark.parametrize(("name", "stage", "count"), [("ko", 1000, 100), ("en", 1, 60), ("en", 1000, 12)])
def test_the_tray_fits_in_one_way(name, stage, count):
    solver, stepper = Solver(builtin_scores(name)), Stepper(builtin_scores(name))
    for puzzle in crossword.generate(stage=stage, words=name, seed=5, count=count):
        assert_valid(puzzle, family_words(name))
        assert solver.ways(puzzle.grid, puzzle.blanks, puzzle.tray) == 1 and stepper.rounds(puzzle)


def test_lists_full_of_anagrams():
    rng = random.Random(1)
    every = ["".join(letters) for length in (2, 3, 4) for letters in product("ABCD", repeat=length)]
    for seed in range(150):
        words = rng.sample(every, rng.choice([25, 80, len(every)]))
        puzzle = crossword.generate(size=rng.randint(4, 7), stage=1000, words=words, seed=seed)
        assert_valid(puzzle, words)
        assert Solver(words).ways(puzzle.grid, puzzle.blanks, puzzle.tray) == 1 and Stepper(words).rounds(puzzle)


def test_forced_steps_finish_a_grid_of_more_than_64_distinct_letters():
    stepper = Stepper(builtin_scores("ko"))
    for puzzle in crossword.generate(size=24, stage=1000, seed=1, count=5):
        assert len(set("".join(puzzle.grid))) > 100 and stepper.rounds(puzzle)


@pytest.mark.parametrize("name", ["ko", "en"])
def test_each_stage_of_a_seed_is_another(name):
    grids = {crossword.generate(stage=stage, words=name, seed=1, count=1).grid.tobytes() for stage in range(1, 1001)}
    assert len(grids) == 1000


def test_min_score_moves_the_floor():
    scores = builtin_scores("en")

    def lowest(**options):
        made = crossword.generate(stage=1000, words="en", seed=1, count=10, **options)
        return min(scores[entry.answer] for puzzle in made for entry in puzzle.entries)

    assert lowest(min_score=0) < 50 <= lowest() < 85 <= lowest(min_score=85)


def test_min_score_is_exact_among_more_scores_than_the_kernels_tell_apart():
    every = ["".join(letters) for letters in product("ABCDEF", repeat=4)]
    scores = dict(zip(every, random.Random(1).sample(range(len(every)), len(every)), strict=True))
    made = crossword.generate(size=9, stage=1000, words=scores, min_score=1233, seed=1, count=100)
    assert {scores[entry.answer] for puzzle in made for entry in puzzle.entries} == set(range(1233, len(every)))


def test_a_stage_has_one_form_of_a_word():
    stems = ["".join(letters) for letters in product("ABKOT", repeat=3)]
    for puzzle in crossword.generate(size=11, words=stems + [stem + "S" for stem in stems], seed=1, count=50):
        assert len({entry.answer[:3] for entry in puzzle.entries}) == len(puzzle.entries)


def test_size_follows_the_stage():
    sizes = [crossword.generate(stage=stage, seed=1).width for stage in (1, 200, 201, 400, 401, 600, 601, 10**12)]
    assert sizes == [8, 8, 9, 9, 10, 10, 11, 11]


@pytest.mark.parametrize("name", ["ko", "en"])
def test_later_stages_are_harder(name):
    scores, commonness, hidden = builtin_scores(name), [], []
    for stage in (1, 500, 1000):
        made = crossword.generate(stage=stage, size=9, words=name, seed=2, count=120)
        commonness.append(np.mean([scores[entry.answer] for puzzle in made for entry in puzzle.entries]))
        hidden.append(made.blanks.sum() / np.count_nonzero(made.grid))
    assert all(early > late for early, late in pairwise(commonness))
    assert all(early < late for early, late in pairwise(hidden))


def test_crossing_words_share_no_two_syllables():
    for puzzle in crossword.generate(size=11, seed=3, count=150):
        for one, other in product(puzzle.entries, repeat=2):
            if one.across > other.across and set(cells_of(*one[:4])) & set(cells_of(*other[:4])):
                assert not set(pairwise(one.answer)) & set(pairwise(other.answer))


@pytest.mark.parametrize(
    ("name", "size", "shortest", "longest"),
    [("ko", 2, 2, 2), ("ko", 3, 3, 4), ("ko", 9, 2, 2), ("ko", 12, 4, 5), ("ko", 15, 2, 64), ("ko", 64, 3, 4),
     ("en", 5, 5, 5), ("en", 21, 8, 15), ("en", 64, 2, 64)],
)  # fmt: skip
def test_any_size_and_lengths(name, size, shortest, longest):
    puzzle = crossword.generate(size=size, words=name, min_length=shortest, max_length=longest, seed=4)
    assert_valid(puzzle, builtin_scores(name))
    assert puzzle.width == size and all(shortest <= len(entry.answer) <= longest for entry in puzzle.entries)


def test_a_real_dictionary_gives_clues():
    path = public_data("crossword/ko_krdict_nouns.tsv")
    words = [line.split("\t")[0] for line in path.read_text("utf-8").splitlines()[1:]]
    solver = Solver(words)
    for puzzle in crossword.generate(stage=700, words=path, seed=1, count=30):
        assert_valid(puzzle, set(words))
        assert solver.ways(puzzle.grid, puzzle.blanks, puzzle.tray) == 1
        assert all(entry.clue and entry.answer not in entry.clue for entry in puzzle.entries)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("name", "count", "expected"), [("ko", 500, "7f84520fd1077d40"), ("en", 40, "9405f58960376a31")]
)
def test_golden_hash(name, count, expected, threads):
    made = crossword.generate(stage=700, words=name, seed=2**64 - 1, count=count, threads=threads)
    assert (
        hashlib.sha256(made.grid.tobytes() + made.blanks.tobytes() + made.tray.tobytes()).hexdigest()[:16] == expected
    )


def test_an_item_depends_only_on_its_index():
    whole = crossword.generate(size=9, seed=3, first=2**64 - 20, count=20)
    assert list(whole[15:]) == [crossword.generate(size=9, seed=3, first=2**64 - 5 + index) for index in range(5)]
    assert len(crossword.generate(seed=3, count=0)) == 0


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"words": []}, InputError, "no word"),
        ({"words": ["cat", "dog"]}, InputError, "too small"),
        ({"words": [letter * 3 for letter in "ABCDEFGHIJKLMN"]}, NoSolutionError, "too few of them cross"),
        ({"words": "fr"}, InputError, "'ko', 'en' or"),
        ({"min_length": 9}, InputError, "too small"),
        ({"min_length": 4, "max_length": 3}, InputError, "min_length"),
        ({"min_score": 101}, InputError, "its best score is"),
        ({"words": ["cat", "cot"], "min_score": 1}, InputError, "have no scores"),
        ({"min_score": "high"}, InputError, "min_score"),
        ({"stage": 0}, InputError, "stage"),
        ({"size": 65}, LimitError, "size"),
    ],
)
def test_errors(options, error, message):
    with pytest.raises(error, match=message):
        crossword.generate(seed=1, **options)
