import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from support import ROOT

from noripan import InputError, crossword

from .checker import cells_of, letters_of

SAMPLE = ROOT / "tests/samples/crossword/stage-v1.json"


@pytest.mark.parametrize("words", ["ko", "en"])
def test_random_play_agrees_with_a_plain_model(words):
    rng = random.Random(1)
    for puzzle in crossword.generate(stage=1, words=words, seed=1, count=12):
        game, answers = crossword.Game(puzzle, hints=5), letters_of(puzzle.grid)
        shown, fixed = answers | dict.fromkeys(puzzle.blanks, "."), set()
        while not game.won:
            cell, roll = rng.choice([cell for cell in puzzle.blanks if cell not in fixed]), rng.random()
            if roll < 0.05 and game.hints_left:
                first_wrong = min(cell for cell in shown if shown[cell] != answers[cell])
                assert game.hint() == first_wrong
                fixed.add(first_wrong)
                now = letters_of(game.board)
                moved = [cell for cell in now if now[cell] != shown[cell] and cell != first_wrong]
                assert all(shown[cell] == answers[first_wrong] != answers[cell] for cell in moved) and len(moved) < 2
                shown |= dict.fromkeys(moved, ".") | {first_wrong: answers[first_wrong]}
            elif (roll < 0.4 or not game.tray) and shown[cell] != answers[cell]:
                assert (game.remove(cell) or ".") == shown[cell]
                shown[cell] = "."
            elif game.tray and shown[cell] != answers[cell]:
                shown[cell] = answers[cell] if answers[cell] in game.tray and roll < 0.8 else rng.choice(game.tray)
                through = [entry for entry in puzzle.entries if cell in cells_of(*entry[:4])]
                right = [entry for entry in through if "".join(map(shown.get, cells_of(*entry[:4]))) == entry.answer]
                assert list(game.place(cell, shown[cell])) == right
            assert letters_of(game.board) == shown and game.won == (shown == answers)
            assert Counter(game.tray) == Counter(puzzle.tray) - Counter(shown[cell] for cell in puzzle.blanks)
        assert game.hint() is None and game.hints_left == 5 - len(fixed)


def test_refused_moves_change_nothing():
    game = crossword.Game(crossword.Puzzle.load(SAMPLE), hints=1)
    assert game.hint((2, 2)) == (2, 2)
    for move, message in [
        (lambda: game.place((0, 0), "수"), "given"),
        (lambda: game.place((1, 0), "수"), "block"),
        (lambda: game.place((0, 2), "장"), "tray has no"),
        (lambda: game.place((0, 2), "수수"), "one letter"),
        (lambda: game.place((3, 0), "수"), "outside"),
        (lambda: game.remove((2, 2)), "given"),
        (game.hint, "no hints"),
    ]:
        with pytest.raises(InputError, match=message):
            move()
        assert (game.board, game.tray) == (("가로.", "##영", "##장"), ("수",))


@pytest.mark.parametrize("change", [{"tray": ("수",)}, {"tray": ("수", "수")}, {"blanks": ((0, 2), (1, 0))}])
def test_a_tray_must_match_its_blanks(change):
    with pytest.raises(InputError, match="tray"):
        crossword.Game(replace(crossword.Puzzle.load(SAMPLE), **change))


def position(game):
    return game.puzzle, game.board, game.tray, game.hints_left, [game.is_movable(cell) for cell in game.puzzle.blanks]


def test_a_game_loads_as_it_was_saved(tmp_path):
    rng = random.Random(2)
    for puzzle in crossword.generate(stage=900, words="en", seed=1, count=10):
        game = crossword.Game(puzzle, hints=6)
        for _ in range(80):
            cell, roll = rng.choice(puzzle.blanks), rng.random()
            with suppress(InputError):
                if roll < 0.1:
                    game.hint(rng.choice([cell, None]))
                elif roll < 0.3:
                    game.remove(cell)
                else:
                    game.place(cell, rng.choice(puzzle.tray))
        game.save(tmp_path / "game.json")
        assert position(crossword.Game.load(tmp_path / "game.json")) == position(game)


def test_a_version_1_game_opens():
    game = crossword.Game.load(SAMPLE.with_name("game-v1.json"))
    assert game.puzzle == crossword.Puzzle.load(SAMPLE) and game.hints_left == 1
    assert ("/".join(game.board), "".join(game.tray)) == ("가로수/##영/##.", "장")


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"moves": [["jump", 0, 0]]}, "a move must be"), ({"moves": 3}, "must be a list"), ({"hints": 0}, "no hints")],
)
def test_a_damaged_game_is_refused(change, cause, tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps(json.loads(SAMPLE.with_name("game-v1.json").read_bytes()) | change))
    with pytest.raises(InputError, match=rf"bad\.json: .*{cause}"):
        crossword.Game.load(tmp_path / "bad.json")
