"""The player of `flood.simulate`, and hints of less than full skill."""

from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from scipy import ndimage

from noripan import InputError, LimitError, flood, jit


def random_play(board, start):
    """The exact chance of each number of moves, for a player who takes any color that gains a cell."""

    def grown(owned, color):
        return ndimage.binary_propagation(owned, mask=owned | (board == color))

    @cache
    def chances(cells):
        owned, found = np.frombuffer(cells, bool).reshape(board.shape), defaultdict(float)
        colors = set(board[ndimage.binary_dilation(owned) & ~owned].tolist())
        for color in colors:
            for moves, chance in chances(grown(owned, color).tobytes()).items():
                found[moves + 1] += chance / len(colors)
        return found or {0: 1}

    first = np.zeros(board.shape, bool)
    first[start] = True
    return chances(grown(first, board[start]).tobytes())


@pytest.mark.parametrize(
    ("shape", "colors", "start"),
    [((4, 4), 4, (0, 0)), ((3, 5), 3, (1, 2)), ((1, 60), 5, (0, 55)), ((40, 2), 3, (0, 1))],
)
def test_skill_0_is_random_play(shape, colors, start):
    board = np.random.default_rng(1).integers(0, colors, shape) * 50
    exact = random_play(board, start)
    counts = Counter(flood.simulate(board, games=20_000, seed=1, skill=0, start=start).moves_used.tolist())
    assert counts.keys() <= exact.keys()
    assert all(counts[moves] / 20_000 == pytest.approx(chance, abs=0.012) for moves, chance in exact.items())


def test_the_player_looks_past_the_largest_gain():
    board = np.array([[0, 1, 1, 1], [2, 4, 4, 4], [3, 3, 3, 3], *[[3, 3, 3, 3]] * 9, [1, 2, 3, 4]]).T
    greedy = flood.Game(board)
    greedy.play(1)
    par = len(flood.solve(board).moves)
    assert 1 + len(flood.solve(greedy.board).moves) > par
    assert (flood.simulate(board, games=100, seed=1).moves_used == par).all()


def test_the_win_rate_rises_evenly_with_skill():
    levels = flood.generate(width=12, height=12, colors=5, seed=1, count=20)

    def rate(level, skill):
        return flood.simulate(level.board, games=200, seed=1, skill=skill, move_limit=level.par + 3).won.mean()

    rates = [np.mean([rate(level, skill) for level in levels]) for skill in np.linspace(0, 1, 6)]
    assert rates[0] < 0.05 and rates[-1] > 0.7 and all(0.03 < high - low < 0.3 for low, high in pairwise(rates))
    for level in levels:
        moves = flood.simulate(level.board, games=200, seed=2).moves_used
        assert level.par <= moves.min() < moves.max()


def test_a_game_depends_only_on_its_index():
    board = np.random.default_rng(2).integers(0, 35, (64, 64))
    free = flood.simulate(board, games=12, seed=5, skill=0.5, threads=1)
    assert list(flood.simulate(board, games=9, seed=5, skill=0.5, first=3, threads=3)) == list(free[3:])
    limit = int(np.median(free.moves_used))
    held = flood.simulate(board, games=12, seed=5, skill=0.5, move_limit=limit)
    assert free.won.all() and np.array_equal(held.won, free.moves_used <= limit) and not held.won.all()
    assert np.array_equal(held.moves_used, np.minimum(free.moves_used, limit))


def test_the_least_of_everything():
    assert list(flood.simulate([[7]], games=1, seed=0, move_limit=0)) == [flood.Result(True, 0)]
    assert list(flood.simulate([[7, 255]], games=1, seed=0, move_limit=0)) == [flood.Result(False, 0)]
    assert len(flood.simulate([[7]], games=0, seed=0)) == 0


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"skill": 1.5}, InputError, "skill must be"),
        ({"skill": float("nan")}, InputError, "skill must be"),
        ({"move_limit": -1}, InputError, "move_limit must be at least 0"),
        ({"games": -1}, InputError, "games"),
        ({"start": (0, 2)}, InputError, "outside"),
        ({"board": np.zeros((65, 2), int)}, LimitError, "64"),
        ({"board": [list(range(36))]}, LimitError, "36 colors"),
    ],
)
def test_bad_arguments_are_named(changes, error, message):
    with pytest.raises(error, match=message):
        flood.simulate(**{"board": [[0, 1]], "games": 1, "seed": 1} | changes)


def test_hints_get_better_with_skill():
    level = flood.generate(width=9, height=9, colors=5, seed=1)

    def moves(skill, seed):
        game = flood.Game(level.board)
        while (color := game.hint(skill=skill, seed=seed)) is not None:
            assert game.hint(skill=skill, seed=seed) == color and game.play(color) > 0
        return game.moves_used

    means = [np.mean([moves(skill, seed) for seed in range(20)]) for skill in (0, 0.1, 0.99, 1)]
    assert means[0] > means[1] > means[2] and means[2] < level.par + 0.2 and means[3] == level.par
    game = flood.Game([[0, 1, 0], [2, 3, 4], [0, 2, 5]], start=(1, 1))
    assert {game.hint(skill=0, seed=seed) for seed in range(50)} == {1, 2, 4}
    with pytest.raises(InputError, match="skill must be"):
        game.hint(skill=-1)


def test_compiled_code_gets_the_same():
    board = flood.generate(width=9, height=7, colors=5, seed=1).board
    won, moves_used = jit.flood.simulate(board, 50, 3, 2, (1, 1), skill=0.5, move_limit=13)
    expected = flood.simulate(board, games=50, seed=3, first=2, start=(1, 1), skill=0.5, move_limit=13)
    assert np.array_equal(won, expected.won) and np.array_equal(moves_used, expected.moves_used)
    ours, theirs = jit.flood.start(board), flood.Game(board)
    while (color := jit.flood.hint(ours, skill=0.0, seed=4)) >= 0:
        assert color == theirs.hint(skill=0, seed=4) and jit.flood.play(ours, color) == theirs.play(color)
    assert theirs.won
