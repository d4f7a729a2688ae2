import random

import pytest
from support import public_data

from noripan import InputError, crossword

from .checker import assert_valid, builtin_scores, cells_of

QUICK = 2_000_000


def assert_arranged(puzzle, words, dictionary=()):
    own = [entry.answer for entry in puzzle.entries if not entry.bridge]
    bridges = [entry for entry in puzzle.entries if entry.bridge]
    assert_valid(puzzle, {*words, *(entry.answer for entry in bridges)})
    assert sorted([*own, *puzzle.unplaced]) == sorted(words)
    for bridge in bridges:
        assert bridge.answer in dictionary and bridge.answer not in words
        crossed = [
            set(cells_of(*entry[:4])) & set(cells_of(*bridge[:4])) for entry in puzzle.entries if entry != bridge
        ]
        assert sum(map(bool, crossed)) >= 2
    edges = puzzle.grid[0], puzzle.grid[-1], [row[0] for row in puzzle.grid], [row[-1] for row in puzzle.grid]
    assert all(set(edge) != {"#"} for edge in edges)


@pytest.mark.parametrize(
    ("name", "bridges", "least", "density"),
    [
        ("en20", None, 20, 0.4),
        ("en50", None, 50, 0.45),
        ("ko50", None, 7, 0),
        ("ko20", "ko", 20, 0),
        ("ko50", "ko", 48, 0),
    ],
)
def test_teachers_lists(name, bridges, least, density):
    path = public_data(f"crossword/layout_lists/{name}.txt")
    words, puzzle = path.read_text("utf-8").split(), crossword.arrange(path, seed=1, bridges=bridges)
    assert_arranged(puzzle, words, builtin_scores("ko") if bridges else ())
    assert len(words) - len(puzzle.unplaced) >= least
    assert len(puzzle.blanks) / (puzzle.width * puzzle.height) >= density


def test_random_lists_in_random_boxes():
    rng = random.Random(1)
    for seed in range(150):
        alphabet = rng.choice(["AB", "ABCDE", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"])
        lengths = [2, *rng.choices([2, 3, 4, 5, 9, 30, 64], k=rng.choice([0, 3, 40]))]
        words = sorted({"".join(rng.choices(alphabet, k=length)) for length in lengths})
        width, height, bridges = rng.choice([2, 5, 12, 64]), rng.choice([1, 5, 12, 64]), rng.choice([None, "en"])
        puzzle = crossword.arrange(words, seed=seed, width=width, height=height, bridges=bridges, effort=QUICK // 4)
        assert_arranged(puzzle, words, builtin_scores("en") if bridges else ())
        assert puzzle.width <= width and puzzle.height <= height


@pytest.mark.parametrize("words", ["ARIZONA NEWYORK ATHENS PARIS AGRA", "BABY CAT NICOTINE CHOCOLATE", "CAT CATS SCAT"])
def test_words_never_run_together(words):
    for seed in range(10):
        puzzle = crossword.arrange(words.lower().split(), seed=seed, effort=QUICK)
        assert_arranged(puzzle, words.split())
        assert not puzzle.unplaced


def test_no_word_is_dropped():
    puzzle = crossword.arrange([("학교", "배우는 곳"), "교실", "바나나", "물"], seed=1)
    assert puzzle.unplaced == ("바나나", "물")
    assert {entry.answer: entry.clue for entry in puzzle.entries} == {"학교": "배우는 곳", "교실": ""}


def test_bridges_are_few_and_common():
    links = {"axxxb": 1, "ayyyb": 9, "aqc": 9, "cqb": 9}
    assert {
        entry.answer for entry in crossword.arrange(["aa", "bb"], seed=1, bridges=links).entries if entry.bridge
    } == {"AYYYB"}
    chain = crossword.arrange(["aa", "bb"], seed=1, bridges={"aqc": "one", "crb": "two"})
    assert {entry.clue for entry in chain.entries if entry.bridge} == {"one", "two"}
    assert not any(entry.bridge for entry in crossword.arrange(["cat", "tea"], seed=1, bridges="en").entries)


def test_bridges_keep_to_their_least_score():
    links = {"axb": 1, "aqc": 9, "cqb": 9}

    def bridges(**options):
        puzzle = crossword.arrange(["aa", "bb"], seed=1, bridges=links, **options)
        return {entry.answer for entry in puzzle.entries if entry.bridge}

    assert bridges() == bridges(min_score=1) == {"AXB"}
    assert bridges(min_score=1.5) == bridges(min_score=9) == {"AQC", "CQB"}
    with pytest.raises(InputError, match="its best score is 9"):
        bridges(min_score=9.5)


def test_bridges_of_a_built_in_list_are_fit_for_a_family():
    scores, words = builtin_scores("en"), ["qq", "jj"]

    def least(**options):
        puzzles = [crossword.arrange(words, seed=seed, bridges="en", effort=QUICK, **options) for seed in range(5)]
        return min(scores[entry.answer] for puzzle in puzzles for entry in puzzle.entries if entry.bridge)

    assert least(min_score=0) < 50 <= least()


def test_a_bridge_is_no_form_of_another_entry():
    for seed in range(5):
        puzzle = crossword.arrange(["cat", "sun"], seed=seed, bridges={"cats": 9, "suns": 9, "tiny": 1})
        assert {entry.answer for entry in puzzle.entries} == {"CAT", "SUN", "TINY"}
        puzzle = crossword.arrange(["dd", "ss", "gg"], seed=seed, bridges=["baked", "bakes", "baking"])
        assert len(puzzle.entries) == 1


@pytest.mark.parametrize("bridges", [None, "en"])
def test_the_order_of_the_words_plays_no_part(bridges):
    rng = random.Random(4)
    words = [*rng.sample(sorted(builtin_scores("en")), 12), "CAT", "CATS", "학교", "바다", "x", "물"]
    first, *others = (
        crossword.arrange(rng.sample(words, len(words)), seed=1, bridges=bridges, effort=QUICK) for _ in range(5)
    )
    assert {"학교", "바다"} <= set(first.unplaced)
    assert all(other == first and other.unplaced == first.unplaced for other in others)


def test_more_words_than_any_grid_holds():
    words = random.Random(1).sample(sorted(builtin_scores("en")), 3000)
    puzzle = crossword.arrange(words, seed=1, effort=QUICK)
    assert_arranged(puzzle, words)
    assert len(puzzle.entries) > 300


def test_a_seed_repeats():
    words = {"planet", "orbit", "comet", "star", "moon", "rocket"}
    assert crossword.arrange(words, seed=7).grid == (
        "###P##",
        "C##L##",
        "O##A##",
        "MOON##",
        "E##E#O",
        "T#STAR",
        "#####B",
        "#####I",
        "ROCKET",
    )


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [([], {}, "no word"), (["a"], {}, "under 2"), (["ok", "?!"], {}, "word 2"), ([3], {}, "string"),
     (["planet"], {"width": 3, "height": 4}, "no word fits"), (["ok"], {"bridges": "xx"}, "bridges"),
     (["ok"], {"min_score": 5}, "needs bridges")],
)  # fmt: skip
def test_errors(words, options, message):
    with pytest.raises(InputError, match=message):
        crossword.arrange(words, seed=1, **options)
