import hashlib

import numpy as np
import pytest
from PIL import Image, ImageSequence

from noripan import InputError, LimitError, NoSolutionError, flood
from noripan._core import _kernels
from noripan.flood import _palette, tooling

from .support import brute_force, floods


@pytest.mark.parametrize("par", [None, 0, 1, 3, 7, 10])
def test_par_is_the_true_optimum(par):
    for level in flood.generate(width=6, height=5, colors=4, seed=2, par=par, start=(1, 0), count=15):
        assert level.board.shape == (5, 6) and level.board.max() < 4
        assert level.par == len(level.solution) == brute_force(level.board, (1, 0))
        assert par in (None, level.par) and floods(level.board, level.solution, (1, 0))


@pytest.mark.parametrize("par", [2, 10, 20, 26])
def test_pars_far_from_a_random_board(par):
    level = flood.generate(width=14, height=14, colors=6, seed=1, par=par)
    assert level.par == par == flood.solve(level.board).lower_bound


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize(
    ("par", "expected"), [(None, "c57bb74d2c634215"), (9, "52a6d83aa0595f16"), (16, "a4f69abb7c43ce29")]
)
def test_golden_hash(par, expected, threads):
    levels = flood.generate(width=9, height=8, colors=5, seed=2**64 - 1, par=par, count=60, threads=threads)
    assert hashlib.sha256(levels.board.tobytes() + levels.par.tobytes()).hexdigest()[:16] == expected


def test_a_level_depends_only_on_its_index():
    recipe = {"width": 7, "height": 7, "colors": 4, "seed": 3, "par": 10}
    for first in (0, 2**64 - 10):
        whole, part = flood.generate(**recipe, first=first, count=10), flood.generate(**recipe, first=first + 6)
        assert np.array_equal(whole[6].board, part.board) and whole[6].solution == part.solution
    assert len(flood.generate(**recipe, count=0)) == 0


def test_the_board_to_play_is_the_generated_one():
    assert np.array_equal(tooling.random_board(9, 12, 6, 5), flood.generate(width=12, height=9, colors=6, seed=5).board)


@pytest.mark.parametrize(
    ("options", "proved", "message"),
    [
        ({"par": 10**12}, True, "none needs more than"),
        ({"par": 1, "colors": 1}, True, "more than 0 moves"),
        ({"par": 27, "colors": 2}, True, "more than 26 moves"),
        ({"par": 60, "attempts": 5, "first": 4}, False, "level 4 did not reach par 60 in 5 attempts"),
        ({"work_budget": 1, "count": 3, "threads": 1}, False, "before the par of level 0 was proven"),
    ],
)
def test_no_such_level(options, proved, message):
    with pytest.raises(NoSolutionError, match=message) as caught:
        flood.generate(**{"width": 14, "height": 14, "colors": 6, "seed": 1, **options})
    assert caught.value.proved == proved


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [("width", 65, LimitError), ("colors", 36, LimitError), ("colors", 0, InputError), ("par", -1, InputError)],
)
def test_bad_input(name, value, error):
    with pytest.raises(error, match=name):
        flood.generate(**{"width": 5, "height": 5, "colors": 3, "seed": 1, name: value})


def test_a_gif_shows_every_move(tmp_path):
    level = flood.generate(width=7, height=5, colors=4, seed=1, start=(2, 3))
    flood.save_gif(level.board + 200, np.add(level.solution, 200), tmp_path / "game.gif", start=(2, 3))
    game = flood.Game(level.board, start=(2, 3))
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == level.par + 1
        for frame, color in zip(ImageSequence.Iterator(gif), (game.color, *level.solution), strict=True):
            game.play(color)
            corners = np.asarray(frame.convert("RGB"))[:200:40, ::40]
            assert np.array_equal(corners, np.array(_palette.PALETTE)[game.board])


def test_no_two_colors_look_the_same():
    assert len(set(_palette.PALETTE[:35])) == 35


def test_boards_that_need_no_search_still_spend_the_budget():
    context = np.zeros(1, _kernels.context_dtype)
    context["budget"] = 1000
    recipe = 5, 5, 1, 0, 0, 3, 100_000, None, 1
    outputs = np.empty(25, np.uint8), np.empty(1, np.int32), np.empty(25, np.uint8)
    assert _kernels.flood_generate(context, *recipe, 0, 1, *outputs) == _kernels.BUDGET_SPENT
