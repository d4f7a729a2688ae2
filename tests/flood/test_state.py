"""A game stays whole when it is copied, subclassed, shared by threads or stopped in a call."""

import copy
import inspect
import pickle
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import layouts_of

from noripan import InputError, LimitError, NoSolutionError, flood
from noripan._core import _kernels

from .support import position

BOARD = np.random.default_rng(1).integers(0, 6, (9, 9))


class Scored(flood.Game):
    def __init__(self, name):
        super().__init__(BOARD, move_limit=30)
        self.name, self.gains = name, []

    def play(self, color):
        self.gains.append(super().play(color))
        return self.gains[-1]


def pickled(protocol):
    return lambda game: pickle.loads(pickle.dumps(game, protocol))


@pytest.mark.parametrize("twin_of", [Scored.clone, copy.copy, copy.deepcopy, *map(pickled, range(6))])
def test_a_subclass_is_copied_with_attributes_of_its_own(twin_of):
    game = Scored("a")
    game.play(color=game.hint())
    twin = twin_of(game)
    assert (type(twin), vars(twin), position(twin)) == (Scored, vars(game), position(game))
    twin.play(twin.hint())
    assert (len(game.gains), game.moves_used, twin.moves_used) == (1, 1, 2) and weakref.ref(twin)() is twin


def test_a_game_that_never_started_raises_and_one_may_start_again():
    game = flood.Game.__new__(flood.Game)
    for use in (lambda: game.play(1), game.undo, game.hint, game.to_bytes, lambda: game.board, lambda: game.moves):
        with pytest.raises(InputError):
            use()
    game.__init__(BOARD)
    game.__init__([[0, 1]])
    with pytest.raises(InputError, match="outside"):
        game.__init__(BOARD, start=(9, 9))
    assert game.play(1) == 1 and game.won


def test_native_methods_have_signatures():
    assert list(inspect.signature(flood.Game([[0]]).play).parameters) == ["color"]


def test_every_array_type_gives_the_same_game_or_refusal():
    assert {position(flood.Game(each)) for each in layouts_of(BOARD)} == {position(flood.Game(BOARD.tolist()))}
    for dtype, value in (("i1", -1), ("i2", -256), ("u2", 256), ("i4", 65536), ("i8", 2**32), ("u8", 2**63)):
        with pytest.raises(InputError, match=f"0 to 255, not {value}"):
            flood.Game(np.array([[0, value]], dtype))


@pytest.mark.parametrize("side", [3, 170])
def test_a_game_takes_any_number_of_moves(side):
    game, moves = flood.Game(np.arange(side * side).reshape(side, side) % 7), (8, 9) * 3000
    assert not any(map(game.play, moves)) and game.moves == moves
    assert game.play(1) == 1 and game.undo() == 1 and flood.Game.from_bytes(game.to_bytes()).moves == moves


def test_a_hint_never_repeats_a_wasted_move_that_was_undone():
    game = flood.Game([[0, 1, 2]])
    game.play(9)
    assert game.hint() == 1 and game.undo() == 9 and game.hint() == 1


def test_following_hints_takes_one_search():
    game, context = flood.Game(BOARD), np.zeros(1, _kernels.context_dtype)
    game.play(_kernels.flood_game_hint(context, None, game))
    work = context["progress"].item()
    while not game.won:
        game.play(_kernels.flood_game_hint(context, None, game))
    assert 0 < work == context["progress"].item() and game.moves == flood.solve(BOARD).moves


@pytest.mark.parametrize(
    ("board", "message"), [(np.eye(2, 65, dtype=int), "65x2, past"), (np.arange(40).reshape(5, 8), "40 colors")]
)
def test_a_hint_has_the_solvers_limits(board, message):
    with pytest.raises(LimitError, match=message):
        flood.Game(board).hint()


@pytest.mark.parametrize("side", [12, 200])
def test_threads_that_share_a_game_leave_it_whole(side):
    board = np.random.default_rng(2).integers(0, 4, (side, side))
    game, interval = flood.Game(board), sys.getswitchinterval()

    def use(seed):
        for step, color in enumerate(np.random.default_rng(seed).integers(0, 5, 600).tolist()):
            game.play(color)
            if step % 50 == 49:
                game.undo()
                snapshot = game.clone()
                assert position(flood.Game.from_bytes(snapshot.to_bytes())) == position(snapshot)
                assert side > 64 or game.hint() in (None, 0, 1, 2, 3)

    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(use, range(4)))
    finally:
        sys.setswitchinterval(interval)
    twin = flood.Game(board)
    for color in game.moves:
        twin.play(color)
    assert position(twin) == position(game) and game.moves_used > 1000


def small_budget():
    context = np.zeros(1, _kernels.context_dtype)
    context["budget"] = 1000
    return context


def test_a_stopped_move_undo_or_load_changes_nothing():
    board = np.ones((400, 400), np.uint8)
    board[0, 0], board[-1, -1] = 0, 2
    game = flood.Game(board)
    before = position(game)
    with pytest.raises(NoSolutionError):
        _kernels.flood_game_play(small_budget(), game, 1)
    assert not game.won and position(game) == before
    assert (game.play(1), game.play(2)) == (board.size - 2, 1)
    before, data = position(game), game.to_bytes()
    with pytest.raises(NoSolutionError):
        _kernels.flood_game_undo(small_budget(), game)
    assert game.won and game.to_bytes() == data and position(game) == before
    state = np.zeros(_kernels.flood_game_load(None, data, None), np.uint8)
    with pytest.raises(NoSolutionError):
        _kernels.flood_game_load(small_budget(), data, state)
    with pytest.raises(InputError, match="game must be all the memory"):
        _kernels.flood_game_outcome(state)


def test_a_game_without_history_plays_and_hints_but_cannot_go_back():
    start = None, _kernels.flood_game_options(history=False), np.array([[0, 1, 2]], np.uint8), 1, 3, 0, 0
    state = np.zeros(_kernels.flood_game_start(*start, None), np.uint8)
    _kernels.flood_game_start(*start, state)
    assert _kernels.flood_game_play(None, state, 1) == 1 and _kernels.flood_game_hint(None, None, state) == 2
    for use in (lambda: _kernels.flood_game_undo(None, state), lambda: _kernels.flood_game_save(None, state, None)):
        with pytest.raises(InputError, match="keeps no moves"):
            use()
