import hashlib
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise, product

import numpy as np
import pytest
from support import noripan, public_data

from noripan import InputError, LimitError, NoSolutionError, crossword
from noripan.crossword import tooling

from .checker import Solver, Stepper, assert_valid, builtin_scores, family_words

NAMES = pytest.mark.parametrize("name", ["ko", "en"])
MADE_UP = ["".join(letters) for length in (3, 4) for letters in product("가나다라마바", repeat=length)][::2]


@cache
def thousand(name):
    return crossword.pack(levels=1000, seed=1, words=name)


def answers(stage):
    return {entry.answer for entry in stage.entries}


def least_distance(pack):
    last, distances = {}, []
    for number, stage in enumerate(pack):
        distances += [number - last[word] for word in answers(stage) if word in last]
        last |= dict.fromkeys(answers(stage), number)
    return min(distances)


@NAMES
def test_a_thousand_stages(name):
    pack, stepper, solver = thousand(name), Stepper(builtin_scores(name)), Solver(builtin_scores(name))
    for stage in pack:
        assert_valid(stage, family_words(name))
        assert all(line.strip("#") for line in (*stage.grid, *map("".join, zip(*stage.grid, strict=True))))
    assert all(stepper.rounds(stage) for stage in pack[::7])
    assert all(solver.ways(stage.grid, stage.blanks, stage.tray) == 1 for stage in pack[::99])
    uses = Counter(word for stage in pack for word in answers(stage))
    assert least_distance(pack) > 50 and max(uses.values()) <= 4 and len(uses) > 5000

    assert all(len(stage.entries) == 3 and len(stage.blanks) <= 5 for stage in pack[:5])
    assert all(answers(stage) <= family_words(name, "1") for stage in pack[:30])
    assert all(early < late for early, late in pairwise(pack.difficulty.reshape(5, -1).mean(axis=1)))
    assert pack.difficulty[0] < 0.05 and np.corrcoef(pack.difficulty, range(1000))[0, 1] > 0.9


def test_difficulty_counts_each_blank_for_its_round():
    """With no scores, every word is of middling rarity, and a blank weighs 2.5."""
    pack, stepper = crossword.pack(levels=30, seed=1, words=MADE_UP, gap=2, ramp=30, size=8), Stepper(MADE_UP)
    efforts = [2.5 * sum(n * len(cells) for n, cells in enumerate(stepper.rounds(stage), 1)) for stage in pack]
    assert pack.difficulty.tolist() == pytest.approx([effort / (effort + 100) for effort in efforts], abs=1e-4)


@pytest.mark.skipif(tooling.wordnet_advice() is not None, reason="WordNet is not installed")
def test_english_stages_have_all_their_clues():
    assert all(map(crossword.WordList.builtin("en").clue, family_words("en")))
    assert all(entry.clue for stage in thousand("en") for entry in stage.entries)


@pytest.mark.parametrize("gap", [0, 1, 7])
def test_a_word_rests_for_just_the_gap(gap):
    assert least_distance(crossword.pack(levels=150, seed=1, words=MADE_UP[:200], gap=gap, ramp=1, size=8)) == gap + 1


@NAMES
def test_a_longer_pack_starts_with_the_shorter_one(name, tmp_path):
    crossword.pack(levels=70, seed=1, words=name).save(tmp_path)
    assert crossword.Pack.load(tmp_path).extended(levels=140) == thousand(name)[:140]


def test_an_extension_keeps_the_stages_whatever_else_changes():
    first, second = thousand("ko")[:40], thousand("ko")[40:80]
    edited = crossword.Pack([replace(first[0], title="Hello"), *first[1:]], first.difficulty, first.settings)
    longer = edited.extended(levels=80, exclude=answers(second[0])).extended(levels=400, seed=2, exclude=["선생님"])
    assert longer[:40] == edited != first and longer[40:80] != second and least_distance(longer) > 50
    assert not any(answers(stage) & (answers(second[0]) | {"선생님"}) for stage in longer[40:])
    with pytest.raises(InputError, match="counts the 40 stages"):
        first.extended(levels=39)


def test_an_extension_asks_for_what_the_pack_does_not_hold():
    own = crossword.pack(levels=3, seed=1, words=MADE_UP, clues={MADE_UP[0]: "A clue"})
    with pytest.raises(InputError, match="give words again"):
        own.extended(levels=4)
    with pytest.raises(InputError, match="give clues again"):
        own.extended(levels=4, words=MADE_UP)
    with pytest.raises(InputError, match="give seed again"):
        crossword.Pack.from_bytes(own.to_bytes()).extended(levels=4)
    assert len(own.extended(levels=4, words=MADE_UP, clues=None)) == 4


def test_clues_from_a_dictionary():
    own, dictionary = dict.fromkeys(MADE_UP[:200], "own"), dict.fromkeys(MADE_UP[100:400], "looked up")
    options = {"levels": 40, "seed": 1, "words": dict.fromkeys(MADE_UP, "") | own, "clues": dictionary, "gap": 1}
    for required, clues in ((False, {"", "own", "looked up"}), (True, {"own", "looked up"})):
        pack = crossword.pack(**options, require_clues=required, ramp=9)
        entries = [entry for stage in pack for entry in stage.entries]
        assert {entry.clue for entry in entries} == clues
        assert all(entry.clue == (own | dictionary).get(entry.answer, "") for entry in entries)


def test_a_real_dictionary_clues_a_whole_pack():
    pack = crossword.pack(levels=1000, seed=1, clues=public_data("crossword/ko_krdict_nouns.tsv"), require_clues=True)
    assert all(entry.clue and entry.answer not in entry.clue for stage in pack for entry in stage.entries)
    assert least_distance(pack) > 50


def test_golden_hash():
    pack = crossword.pack(levels=40, seed=2**64 - 1, words=MADE_UP, gap=5, ramp=30)
    assert hashlib.sha256(pack.to_bytes()).hexdigest()[:16] == "9fb32f2f29c254c6"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"levels": 0}, InputError, "levels"),
        ({"levels": 10**6}, LimitError, "levels"),
        ({"gap": -1}, InputError, "gap"),
        ({"ramp": 0}, InputError, "ramp"),
        ({"size": 10**6}, LimitError, "size"),
        ({"size": -1}, InputError, "size"),
        ({"exclude": "nowhere.txt"}, InputError, "exclude must be"),
        ({"require_clues": True}, InputError, "no word has a clue"),
        ({"clues": ["사과"]}, InputError, "a clue for none"),
        ({"words": ["cat"]}, InputError, "too small"),
        ({"words": MADE_UP[:30]}, NoSolutionError, r"stage \d+ could not be made.*smaller gap"),
        ({"words": MADE_UP, "exclude": MADE_UP}, NoSolutionError, "stage 1 could not be made: 0 words"),
    ],
)
def test_errors(options, error, message):
    with pytest.raises(error, match=message):
        crossword.pack(**{"levels": 30, "seed": 1} | options)


@pytest.mark.subprocess
def test_the_command_makes_extends_and_plays_a_pack(tmp_path):
    command = "crossword", "pack", "--out", tmp_path / "new/pack", "--levels"
    assert noripan(*command, 5, "--seed", 1, "--gap", 9).returncode == 0
    again = noripan(*command, 5, "--seed", 2)
    assert again.returncode == 2 and "--extend" in again.stderr
    assert noripan(*command, 12, "--extend").returncode == 0
    pack = crossword.Pack.load(tmp_path / "new/pack")
    assert pack == crossword.pack(levels=12, seed=1, gap=9)
    played = noripan("crossword", "play", tmp_path / "new/pack", "--stage", 12, "--hints", 99, input="hint\n" * 99)
    assert "Solved!" in played.stdout and all(word in played.stdout for word in answers(pack[11]))
