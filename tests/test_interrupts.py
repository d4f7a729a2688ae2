"""Ctrl-C stops every long call."""

import signal
import threading

import numpy as np
import pytest

from noripan import crossword, flood, grid, maps, match3, runs, yut
from noripan._core import _kernels, arrays, batch

FOREVER = 10**6
COLORS = np.random.default_rng(1).integers(0, 9, (64, 64))
WIDE = {"width": 16, "height": 16, "move_limit": FOREVER}


def ctrl_c():
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)


@pytest.fixture
def interrupt(monkeypatch):
    """Press Ctrl-C once a kernel is at work, wait for its threads, and return the statuses that the kernels gave."""
    contexts, statuses, over = [], [], threading.Event()
    on_threads, checked = batch._on_threads, batch.checked
    monkeypatch.setattr(batch, "_on_threads", lambda given, *rest: contexts.extend(given) or on_threads(given, *rest))
    monkeypatch.setattr(batch, "checked", lambda status: statuses.append(status) or checked(status))

    def watch():
        while not over.wait(0.001):
            if any(context["progress"][0] and not context["cancel"][0] for context in contexts):
                return ctrl_c()

    def run(call):
        before = set(threading.enumerate())
        threading.Thread(target=watch).start()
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
    "crossword.fill": lambda: crossword.fill(["." * 9] * 9, "en", seed=1, budget=10**15),
    "yut.simulate": lambda: yut.simulate(yut.Rules(), games=10**7, seed=1, bots="search"),
    "yut.solve": lambda: yut.solve(yut.Rules(pieces=3)),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_search_or_a_batch_stops(name, interrupt):
    interrupt(ENDLESS[name])


def test_one_searched_game_on_a_wide_board_stops(interrupt):
    interrupt(simulate("search", games=1, colors=4, homing=True, move_limit=10))


def test_a_run_stops_and_still_reads(interrupt, tmp_path):
    interrupt(lambda: runs.write("maps.generate", tmp_path, count=10**8, seed=1, width=64, height=64, fraction=0.4))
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


@pytest.fixture
def deaf(monkeypatch):
    """Make a kernel do its work, meet Ctrl-C, and then ignore the cancel flag until the test ends."""
    released, ended = threading.Event(), []
    monkeypatch.setattr(batch, "TOO_LONG_TO_BLOCK", 0)

    def deafen(name):
        def kernel(*arguments):
            monkeypatch.setattr(_kernels, name, real)
            status = real(*arguments)
            released.wait(0.05)
            ctrl_c()
            ended.append(released.wait(20))
            return status

        real = getattr(_kernels, name)
        monkeypatch.setattr(_kernels, name, kernel)

    yield deafen
    assert not ended
    released.set()


@pytest.mark.parametrize(
    ("kernel", "call"),
    [
        ("match3_run_lengths", lambda: match3.run_lengths(COLORS)),
        ("match3_match_types", lambda: match3.match_types([COLORS])),
        ("grid_distances", lambda: grid.distances(COLORS, [(0, 0)])),
        ("maps_scatter", lambda: maps.scatter(width=8, height=8, fraction=0.4, seed=1)),
        ("flood_start", lambda: flood.Game(COLORS)),
    ],
)
def test_a_long_step_of_a_kernel_is_not_waited_for(kernel, call, deaf):
    deaf(kernel)
    with pytest.raises(KeyboardInterrupt):
        call()


def test_an_interrupted_flood_move_is_not_played(deaf):
    game = flood.Game([[0, 1, 2, 3]])
    game.play(1)
    deaf("flood_play")
    with pytest.raises(KeyboardInterrupt):
        game.play(2)
    assert game.moves == (1,) and game.board.tolist() == [[1, 1, 2, 3]]
    assert (game.play(2), game.play(3), game.won) == (1, 1, True)


def test_a_copy_in_parts_is_whole(monkeypatch):
    monkeypatch.setattr(arrays, "CELLS_A_COPY", 5)
    stack = COLORS.reshape(4, 32, 32)[:3].swapaxes(1, 2)
    assert np.array_equal(arrays.comparable(stack), stack) and np.array_equal(arrays.nonzero(stack), stack != 0)
