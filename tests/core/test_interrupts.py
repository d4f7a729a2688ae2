"""Ctrl-C stops every long call."""

import signal
import threading
from functools import partial

import numpy as np
import pytest

from noripan import crossword, flood, grid, maps, match3, runs, yut
from noripan._core import _kernels, arrays, batch

FOREVER = 10**6
COLORS = np.random.default_rng(1).integers(0, 9, (64, 64))
WIDE = {"width": 16, "height": 16, "move_limit": FOREVER}


@pytest.fixture
def interrupt(monkeypatch):
    """Press Ctrl-C once a kernel is at work, wait for its threads, and return the statuses that the kernels gave."""
    contexts, statuses, over = [], [], threading.Event()
    on_threads = batch._on_threads
    monkeypatch.setattr(batch, "SECONDS_BETWEEN_LOOKS", 0.001)
    monkeypatch.setattr(batch, "_on_threads", lambda given, *rest: contexts.extend(given) or on_threads(given, *rest))

    def noting(kernel, *arguments):
        statuses.append(status := kernel(*arguments))
        return status

    for name in _kernels.SIGNATURES:
        monkeypatch.setattr(_kernels, name, partial(noting, getattr(_kernels, name)))

    def watch(ready):
        while not over.wait(0.001):
            if ready() and any(context["progress"][0] and not context["cancel"][0] for context in contexts):
                return signal.raise_signal(signal.SIGINT)

    def run(call, ready=lambda: True):
        before = set(threading.enumerate())
        threading.Thread(target=watch, args=(ready,)).start()
        try:
            with pytest.raises(KeyboardInterrupt):
                call()
        finally:
            over.set()
        for thread in set(threading.enumerate()) - before:
            if thread.is_alive():  # or else it has ended, or is yet to start and will find itself canceled
                thread.join(30)
                assert not thread.is_alive()
        return statuses

    return run


def simulate(bot, games=FOREVER, **level):
    return lambda: match3.simulate(match3.Level(**WIDE | level), games=games, seed=1, bot=bot)


# Each would take many minutes.
ENDLESS = {
    "flood.solve": lambda: flood.solve(COLORS),
    "flood.solve of a batch": lambda: flood.solve([COLORS] * 4),
    "flood.generate": lambda: flood.generate(width=40, height=40, colors=8, seed=1, count=20),
    "match3.simulate": simulate("greedy", colors=6),
    "match3.simulate of two colors": simulate("search", colors=2),
    "match3.simulate of skewed weights": simulate("search", colors=3, weights=[1000, 1, 1]),
    "match3.report": lambda: match3.report(match3.Level(**WIDE), seed=1),
    "match3.tune": lambda: match3.tune(match3.Level(goals={"score": 10**9}), win_rate=0.5, seed=1, bot="search"),
    "match3.generate": lambda: match3.generate(win_rate=0.5, seed=1, bot="search", count=100),
    "crossword.generate": lambda: crossword.generate(size=64, seed=1, count=2000),
    "crossword.fill": lambda: crossword.fill(["." * 9] * 9, "en", seed=1, work_budget=10**15),
    "yut.simulate": lambda: yut.simulate(yut.Rules(), games=10**7, seed=1, bots="search"),
    "yut.solve": lambda: yut.solve(yut.Rules(pieces=3)),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_search_or_a_batch_stops(name, interrupt):
    interrupt(ENDLESS[name])


def test_one_searched_game_on_a_wide_board_stops(interrupt):
    interrupt(simulate("search", games=1, colors=4, homing=True, move_limit=10))


def test_a_run_stops_and_still_reads(interrupt, tmp_path):
    write = partial(runs.write, "maps.generate", tmp_path, count=10**8, seed=1, width=64, height=64, fraction=0.4)
    interrupt(write, (tmp_path / "_manifest.json").exists)
    assert not runs.Run(tmp_path).complete and not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    "call",
    [
        lambda floor: grid.distances(floor, [(0, 0)]),
        lambda floor: maps.measure(floor),
        lambda floor: maps.scatter(width=6000, height=6000, fraction=0.4, seed=1),
        lambda floor: maps.maze(width=6001, height=6001, seed=1),
    ],
)
def test_a_kernel_on_one_large_grid_is_canceled(call, interrupt):
    assert _kernels.CANCELED in interrupt(lambda: call(np.zeros((6000, 6000), bool)))


@pytest.mark.parametrize("function", [match3.scan, match3.run_lengths, match3.match_types, flood.Game])
def test_a_kernel_on_one_board_of_one_color_is_canceled(function, interrupt, monkeypatch):
    monkeypatch.setattr(batch, "TOO_LONG_TO_BLOCK", 0)
    assert _kernels.CANCELED in interrupt(lambda: function(np.broadcast_to(np.uint8(1), (12000, 12000))))


def test_an_interrupted_flood_move_is_not_played(interrupt):
    board = np.full((6000, 6000), 2, np.uint8)
    board[0, :2] = 0, 1
    game = flood.Game(board)
    game.play(1)
    assert _kernels.CANCELED in interrupt(lambda: game.play(2))
    assert game.moves == (1,) and game.owned.sum() == 2
    assert (game.play(2), game.won) == (board.size - 2, True)


def test_a_flood_move_that_a_budget_stops_is_finished_by_its_color():
    board = np.ones((600, 600), np.uint8)
    board[0, 0] = 0
    state, links = np.zeros(1, _kernels.flood_game_dtype), np.empty(board.shape, np.int32)
    context = np.zeros(1, _kernels.context_dtype)
    context["budget"] = 1000
    assert _kernels.flood_start(None, state, board, links, 600, 600, 0, 0) == 1
    assert _kernels.flood_play(context, state, board, links, 1) == _kernels.BUDGET_SPENT
    assert _kernels.flood_play(None, state, board, links, 1) > 0
    assert state["owned"] == board.size and (links == _kernels.FLOOD_OWNED).all()


def test_a_copy_in_parts_is_whole(monkeypatch):
    monkeypatch.setattr(arrays, "CELLS_A_COPY", 5)
    stack = COLORS.reshape(4, 32, 32)[:3].swapaxes(1, 2)
    assert np.array_equal(arrays.comparable(stack), stack) and np.array_equal(arrays.nonzero(stack), stack != 0)
