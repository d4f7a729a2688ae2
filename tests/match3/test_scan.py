import itertools

import numpy as np
import pytest
from support import digits, golden, layouts_of

from noripan import InputError, match3
from noripan.match3 import MatchType


def lengths_by_grouping(board):
    runs = [[(color, len(list(run))) for color, run in itertools.groupby(row)] for row in board.tolist()]
    return np.array([[n if color and n >= 3 else 0 for color, n in row for _ in range(n)] for row in runs])


def named_type(across, down):
    names = {3: "THREE", 4: "FOUR", 5: "FIVE"}
    return MatchType["_".join(names[min(n, 5)] for n in sorted((across, down)) if n) or "NONE"]


def test_golden_masks():
    for case in golden("match_scan"):
        assert np.array_equal(match3.scan(digits(case["board"])), digits(case["matched"]))


def test_runs_agree_with_grouping():
    rng = np.random.default_rng(0)
    for _ in range(250):
        shape = rng.choice([(rng.integers(1, 4), *rng.integers(1, 40, 2)), (90, 9, 9), (40, *rng.integers(1, 5, 2))])
        boards = rng.choice([0, 1, 1, 1, 1, 2, 2, 3], shape).astype(rng.choice(["u1", "u2", "i4", "i8"]))
        across = np.array([lengths_by_grouping(board) for board in boards])
        down = np.array([lengths_by_grouping(board.T).T for board in boards])
        assert np.array_equal(match3.run_lengths(boards), (across, down))
        assert np.array_equal(match3.scan(boards), across + down > 0)
        assert np.array_equal(match3.match_types(boards), np.vectorize(named_type)(across, down))


@pytest.mark.parametrize(
    ("board", "types"),
    [
        ("0111/1110/1110", "0663/3660/3660"),
        ("111111", "555555"),
        ("11111/10000/10000/10000/10000", "b5555/50000/50000/50000/50000"),
        ("1111/1000/1000/1000", "a444/4000/4000/4000"),
    ],
)
def test_types_that_the_post_gets_wrong(board, types):
    expected = [[int(code, 16) for code in row] for row in types.split("/")]
    assert match3.match_types(digits(board.split("/"))).tolist() == expected


@pytest.mark.parametrize("threads", [1, 2, 3])
def test_runs_stay_on_their_own_board(threads):
    assert not match3.scan(np.ones((500_000, 2, 2), np.uint8), threads=threads).any()
    boards = np.random.default_rng(1).integers(0, 4, (50_000, 9, 9), np.uint8)
    assert np.array_equal(match3.scan(boards, threads=threads)[::97], [match3.scan(board) for board in boards[::97]])


@pytest.mark.parametrize("shape", [(530, 510), (5, 32), (7, 64), (4, 128), (3, 7000), (7000, 3), (1, 9000), (9000, 1)])
def test_boards_of_many_words(shape):
    boards = np.random.default_rng(2).integers(0, 3, (2, *shape), np.uint8)
    across = np.array([lengths_by_grouping(board) for board in boards])
    down = np.array([lengths_by_grouping(board.T).T for board in boards])
    assert np.array_equal(match3.run_lengths(boards), (across, down))
    assert np.array_equal(match3.scan(boards), across + down > 0)


def test_every_array_layout_gives_the_same_mask():
    boards = np.random.default_rng(0).integers(-1, 3, (4, 7, 9))
    assert all(np.array_equal(match3.scan(array), match3.scan(boards)) for array in layouts_of(boards))


def test_colors_keep_their_full_width():
    assert match3.scan([[1, 257, 2**32 + 1], [256, 256, 256]]).tolist() == [[False] * 3, [True] * 3]


@pytest.mark.parametrize("shape", [(9, 9), (50, 9, 9), (3, 20, 70)])
def test_out_is_overwritten_whole(shape):
    boards, out = np.random.default_rng(1).integers(0, 4, shape), np.ones(shape, bool)
    assert match3.scan(boards, out=out) is out
    assert np.array_equal(out, match3.scan(boards))


def test_an_unfit_out_is_refused():
    boards = np.ones((2, 4, 4), np.uint8)
    read_only = np.broadcast_to(np.zeros(boards.shape, bool), boards.shape)
    for out in (
        np.zeros((4, 4), bool),
        boards.copy(),
        np.zeros(boards.shape, bool, "F"),
        read_only,
        boards.view(bool),
        [],
    ):
        with pytest.raises(InputError, match="out must"):
            match3.scan(boards, out=out)
