"""A native game: moves without events, a long history, threads, and all that a plain Python class allows."""

import copy
import inspect
import pickle
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from noripan import InputError
from noripan._core import _kernels
from noripan.match3 import Event, Game, Level
from noripan.match3.tooling import act, state_of

from .random_levels import random_games

LONG = Level(move_limit=100_000)


class Counting(Game):
    __slots__ = ("swaps",)

    def __init__(self, note):
        super().__init__(Level(name="mine"), seed=1)
        self.note, self.swaps = note, 0

    def swap(self, a, b):
        self.swaps += 1
        return super().swap(a, b)


def test_tiles_keep_their_ids_with_or_without_events():
    chance = np.random.default_rng(1)
    for game, moves in random_games(3, 150):
        mixed = game.clone()
        for move in moves:
            events = act(game, move)
            if chance.random() < 0.6:
                assert act(mixed, move, events=False) is (bool(events) or move[0] == "add_moves")
            else:
                assert act(mixed, move) == events
            assert np.array_equal(mixed.tile_ids, game.tile_ids)
        assert mixed.to_bytes() == game.to_bytes() and mixed.score == game.score


def test_without_events_a_vain_swap_is_false_and_a_wrong_one_is_refused():
    game = Game(Level(board=["1231", "3112", "1233"]), seed=1)
    assert game.swap(a=(0, 1), b=np.array([0, 2]), events=False) is False and not game.moves
    with pytest.raises(InputError, match=r"\(0, 0\) and \(1, 1\) are not neighbors"):
        game.swap((0, 0), (1, 1), events=False)
    with pytest.raises(InputError, match="events must be True or False"):
        game.swap((0, 1), (0, 2), events="no")


def test_an_event_is_the_named_tuple_of_its_fields():
    game = Game(Level(), seed=1)
    for event in game.swap(*game.hint()):
        assert type(event) is Event and hash(event) == hash(Event(*event))
        assert pickle.loads(pickle.dumps(event)) == event


def test_a_history_grows():
    game, played = Game(LONG, seed=1), []
    for _ in range(1000):
        played.append(game.legal_moves()[0])
        game.swap(*played[-1], events=len(played) % 2 == 0)
    assert list(game.moves) == played and Game.from_bytes(game.to_bytes()).score == game.score
    assert game.undo() == played[-1] and game.replay().verify().result.score == game.score


def test_a_stopped_undo_changes_nothing():
    game, context = Game(Level(), seed=1), np.zeros(1, _kernels.context_dtype)
    for _ in range(3):
        game.swap(*game.hint())
    before = game.to_bytes(), str(game)
    context["cancel"] = 1
    assert _kernels.match3_game_undo(context, state_of(game.level), game, None) == _kernels.CANCELED
    assert (game.to_bytes(), str(game)) == before


def test_a_board_may_use_only_colors_that_can_match():
    with pytest.raises(InputError, match=r"board at \(0, 1\) has a color that the level never deals"):
        Game(Level(width=2, height=1, colors=3, weights=[1, 1, 0]), seed=1, board=[[0, 3]])


def test_threads_that_share_a_game_leave_it_whole():
    game, interval = Game(LONG, seed=1), sys.getswitchinterval()

    def play(worker):
        net = 0
        for turn in range(400):
            net += bool(game.swap(*(game.hint() if turn % 3 else game.legal_moves()[-1]), events=worker % 2 == 0))
            if turn % 40 == 39:
                with suppress(InputError):
                    game.undo()
                    net -= 1
                assert Game.from_bytes(game.clone().to_bytes()).level == LONG
        return net

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            net = sum(pool.map(play, range(4)))
    finally:
        sys.setswitchinterval(interval)
    again = Game.from_bytes(game.to_bytes())
    assert game.moves_used == net > 300 and str(again) == str(game) and np.array_equal(again.tile_ids, game.tile_ids)


@pytest.mark.parametrize(
    "twin_of",
    [
        copy.copy,
        copy.deepcopy,
        *(lambda game, n=n: pickle.loads(pickle.dumps(game, n)) for n in range(pickle.HIGHEST_PROTOCOL + 1)),
    ],
)
def test_a_subclass_is_copied_with_its_attributes(twin_of):
    game = Counting("note")
    game.swap(*game.hint())
    twin = twin_of(game)
    assert (type(twin), twin.note, twin.swaps, twin.level.name) == (Counting, "note", 1, "mine")
    assert twin.swap(*game.hint()) == game.swap(*game.hint()) and weakref.ref(twin)() is twin


def test_a_game_that_never_started_raises_and_one_that_starts_again_works():
    game = Game.__new__(Game)
    for use in (Game.legal_moves, Game.hint, Game.undo, Game.to_bytes, lambda game: game.swap((0, 0), (0, 1))):
        with pytest.raises((InputError, AttributeError)):
            use(game)
    for side in (12, 5):
        game.__init__(Level(width=side, height=side), seed=1)
        assert game.swap(*game.legal_moves()[-1]) and game.moves_used == 1 and game.board.shape == (side, side)


def test_signatures_show():
    assert str(inspect.signature(Game(Level(), seed=1).swap)) == "(a, b, *, events=True)"
    assert list(inspect.signature(Game).parameters) == ["level", "seed", "board", "index"]
