"""A game as a Python object: subclasses, copies, pickles and threads."""

import copy
import inspect
import pickle
import sys
import weakref
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from noripan import InputError
from noripan.yut import Event, EventKind, Game, Move, Rules


class Resignable(Game):
    def __init__(self, name):
        super().__init__(Rules(pieces=2), seed=3)
        self.name, self.resigned = name, False

    @property
    def winner(self):
        return 1 - self.side if self.resigned else super().winner


def test_over_and_must_throw_follow_a_subclass():
    game = Resignable("mine")
    assert game.must_throw and not game.over and weakref.ref(game)() is game
    game.resigned = True
    assert game.over and not game.must_throw


@pytest.mark.parametrize("protocol", [*range(pickle.HIGHEST_PROTOCOL + 1), copy.copy, copy.deepcopy])
def test_a_twin_keeps_its_class_attributes_and_luck(protocol):
    game = Resignable("mine")
    game.throw("gae")
    twin = protocol(game) if callable(protocol) else pickle.loads(pickle.dumps(game, protocol))
    assert (type(twin), twin.name, twin.rules, twin.to_bytes()) == (Resignable, "mine", game.rules, game.to_bytes())
    twin.play(move=twin.hint())
    assert game.bank == (2,) and twin.bank == ()


def test_results_have_their_released_types():
    game = Game(Rules(), seed=1)
    (event,), (move,) = game.throw(result=3), game.legal_moves()
    assert (type(event), type(move), event.kind) == (Event, Move, EventKind.THROW) and event.kind is EventKind.THROW
    assert game.play(["걸", 0, 3]) == [(EventKind.MOVE, 0, 0, 3, 0, 3, 1), (EventKind.TURN, 1, 1, 0, 0, 0, 0)]
    assert str(inspect.signature(game.throw)) == "(result=None)"


def test_a_game_that_never_started_raises_and_one_started_twice_works():
    game = Game.__new__(Game)
    for use in (game.throw, game.legal_moves, game.hint, game.to_bytes, lambda: game.position, lambda: game.over):
        with pytest.raises(InputError, match="game must"):
            use()
    game.__init__(Rules(players=4), seed=1)
    game.__init__(Rules(pieces=1), seed=2)
    assert game.to_bytes() == Game(Rules(pieces=1), seed=2).to_bytes()


def test_threads_take_turns_and_leave_the_game_whole():
    def play(game):
        events = []
        while not game.over:
            with suppress(InputError):  # another thread came first
                events += game.throw() if game.must_throw else game.play(game.hint("heuristic"))
            assert [len(side) for side in game.position.pieces] == [4, 4]
            assert Game.from_bytes(game.to_bytes()).rules == game.rules
        return events

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            for seed in range(8):
                game = Game(Rules(), seed=seed)
                events = [event for part in pool.map(play, [game] * 4) for event in part]
                finished = Counter()
                for event in events:
                    finished[event.side] += event.pieces * (event.kind is EventKind.FINISH)
                assert [finished[0], finished[1]] == [side.count(30) for side in game.position.pieces]
                assert [event.side for event in events if event.kind is EventKind.WIN] == [game.winner]
    finally:
        sys.setswitchinterval(interval)
