import copy
import json
import pickle
import random
import sys
import weakref
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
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


class Scored(crossword.Game):
    def __init__(self, puzzle, player):
        super().__init__(puzzle, hints=1)
        self.player, self.placed = player, []

    def place(self, cell, letter):
        self.placed.append(letter)
        return super().place(cell=cell, letter=letter)


PICKLES = [lambda game, at=at: pickle.loads(pickle.dumps(game, at)) for at in range(pickle.HIGHEST_PROTOCOL + 1)]


@pytest.mark.parametrize("twin_of", [Scored.clone, copy.copy, copy.deepcopy, *PICKLES])
def test_a_subclass_is_copied_whole(twin_of):
    game = Scored(crossword.Puzzle.load(SAMPLE), "Mina")
    game.place((0, 2), "장")
    twin = twin_of(game)
    assert (type(twin), twin.player, position(twin)) == (Scored, "Mina", position(game))
    twin.place((0, 2), "수")
    assert (twin.placed, game.placed, game.board[0]) == (["장", "수"], ["장"], "가로장")
    assert weakref.ref(twin)() is twin


def test_a_game_that_never_started_raises_and_one_started_again_is_new():
    game = crossword.Game.__new__(crossword.Game)
    for use in (game.hint, lambda: game.board, lambda: game.won, lambda: game.place((0, 0), "A"), game.clone):
        with pytest.raises((InputError, AttributeError)):
            use()
    for puzzle in (crossword.generate(seed=1), crossword.Puzzle.load(SAMPLE)):
        game.__init__(puzzle)
        assert position(game) == position(crossword.Game(puzzle))
        game.hint()


def test_threads_that_share_a_game_leave_it_whole(tmp_path):
    puzzle = crossword.generate(stage=900, words="en", seed=1)
    game = crossword.Game(puzzle, hints=4)

    def play(seed):
        rng, moves = random.Random(seed), 0
        for step in range(2000):
            cell = rng.choice(puzzle.blanks)
            with suppress(InputError):
                moves += game.remove(cell) is not None
                game.place(cell, rng.choice(puzzle.tray))
                moves += 1
                moves += step % 400 == 0 and game.hint() is not None
            if step % 250 == 0:
                twin = crossword.Game.from_bytes(game.to_bytes())
                placed = [twin.board[row][col] for row, col in puzzle.blanks if twin.board[row][col] != "."]
                assert sorted([*twin.tray, *placed]) == sorted(puzzle.tray)
        return moves

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            moves = sum(pool.map(play, range(4)))
    finally:
        sys.setswitchinterval(interval)
    game.save(path := tmp_path / "game.json")
    assert len(json.loads(path.read_bytes())["moves"]) == moves > 2000
    assert position(crossword.Game.load(path)) == position(game)


@pytest.mark.parametrize("seed", range(5))
def test_undo_goes_back_through_every_position(seed):
    puzzle, rng = crossword.generate(stage=300, seed=seed), random.Random(seed)
    game, earlier = crossword.Game(puzzle, hints=4), []
    for _ in range(80):
        before, cell = (game.to_bytes(), game.board, game.tray, game.hints_left), rng.choice(puzzle.blanks)
        if game.is_movable(cell) and game.hints_left and rng.random() < 0.1:
            game.hint(cell)
        elif game.is_movable(cell):
            game.place(cell, rng.choice(game.tray)) if game.tray and rng.random() < 0.8 else game.remove(cell)
        earlier += [before] * (game.to_bytes() != before[0])
    while earlier:
        game.undo()
        assert (game.to_bytes(), game.board, game.tray, game.hints_left) == earlier.pop()
    assert all(map(game.is_movable, puzzle.blanks))
    with pytest.raises(InputError, match="no move to undo"):
        game.undo()
