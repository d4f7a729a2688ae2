import math

import numpy as np
import pytest
from support import Heap, layouts_of, public_data

from noripan import InputError, LimitError, flood
from noripan._core import _kernels

from .support import brute_force, floods


def random_boards(count, side, colors, seed=1):
    return np.random.default_rng(seed).integers(0, colors, (count, side, side), np.uint8)


def test_small_boards_match_brute_force():
    rng = np.random.default_rng(1)
    for _ in range(400):
        shape = rng.integers(1, 7, 2)
        board = rng.choice(rng.choice(256, rng.integers(1, 8)), shape)
        start = tuple(rng.integers(shape).tolist())
        best = brute_force(board, start)
        for beam in (None, 1):  # a poor first beam leaves the work to the exhaustive passes
            solution = flood.solve(board, start=start, beam=beam)
            assert (len(solution.moves), solution.lower_bound, solution.optimal) == (best, best, True)
            assert floods(board, solution.moves, start)
        for options in ({"mode": "fast", "beam": 1}, {"work_budget": 3}, {"memory_budget": 1}):
            solution = flood.solve(board, start=start, **options)
            assert solution.lower_bound <= best <= len(solution.moves)
            assert floods(board, solution.moves, start)


def test_a_board_and_its_mirror_images_need_the_same_moves():
    boards = random_boards(150, 12, 8)
    lengths = flood.solve(boards).length
    assert np.array_equal(flood.solve(7 - boards.transpose(0, 2, 1), beam=1).length, lengths)
    assert np.array_equal(flood.solve(boards[:, ::-1] * 3 % 8, start=(11, 0), beam=2).length, lengths)


PUBLIC = {"pc19": 60, "floodtest1000": 6, "b10c15": 20, "b10c35": 20, "b12c12": 8, "b14c8": 8, "b18c6": 8, "b24c4": 8}


@pytest.mark.parametrize(("name", "count"), [*PUBLIC.items(), ("99problems", 20)])
def test_public_boards_reach_their_known_optimum(name, count):
    path = public_data(f"flood/{name}.tsv")
    start = (9, 9) if name == "floodtest1000" else (0, 0)
    for puzzle, line in zip(flood.load_boards(path)[:count], path.read_text("utf-8").splitlines(), strict=False):
        best = int(line.split("\t")[1])
        solution, fast = (flood.solve(puzzle.board, start=start, mode=mode) for mode in ("optimal", "fast"))
        assert solution.optimal and len(solution.moves) == best
        assert fast.lower_bound <= best <= len(fast.moves) <= best + 2
        assert floods(puzzle.board, solution.moves, start) and floods(puzzle.board, fast.moves, start)


@pytest.mark.parametrize("budget", [{"work_budget": 1}, {"work_budget": 5000}, {"memory_budget": 120_000}])
def test_a_spent_budget_gives_a_solution_and_a_true_bound(budget):
    board = random_boards(1, 20, 7)[0]
    best, solution = len(flood.solve(board).moves), flood.solve(board, **budget)
    assert not solution.optimal and solution.lower_bound <= best <= len(solution.moves)
    assert solution.work <= budget.get("work_budget", math.inf) + 256
    assert floods(board, solution.moves)


def test_boards_at_the_limits():
    rows, cols = np.indices((64, 64))
    assert flood.solve((rows + cols) % 2).lower_bound == 126  # 4,096 regions
    assert flood.solve([np.arange(64) % 35]).moves == tuple(np.arange(1, 64) % 35)
    assert flood.solve(np.where(rows % 2 * cols % 2, 1 + cols % 34, 0)).lower_bound == 17  # 1,024 neighbors
    assert flood.solve(np.full((64, 64), 255)) == flood.Solution((), True, 0, 0)
    board = random_boards(1, 64, 35)[0]
    game = flood.Game(board, start=(63, 63))
    assert all(game.play(color) for color in flood.solve(board, start=(63, 63), work_budget=3000).moves) and game.won


def test_a_batch_equals_its_boards_for_any_threads():
    boards = random_boards(40, 9, 5)
    singles = [flood.solve(board) for board in boards]
    for threads in (1, 3):
        solutions = flood.solve(boards, threads=threads)
        assert list(solutions) == singles
        assert all((row[length:] == 255).all() for row, length in zip(solutions.moves, solutions.length, strict=True))


def test_a_small_board_that_takes_long_is_still_solved(monkeypatch):
    board = random_boards(1, 14, 6)[0]
    expected, level = flood.solve(board), flood.generate(width=9, height=9, colors=5, seed=1, par=16)
    monkeypatch.setattr("noripan.flood._solve.BRIEF_WORK", 10)
    assert flood.solve(board) == expected
    assert flood.generate(width=9, height=9, colors=5, seed=1, par=16).solution == level.solution


def test_every_array_layout():
    board = random_boards(1, 7, 4)[0]
    assert {flood.solve(each) for each in layouts_of(board)} == {flood.solve(board)}


@pytest.mark.parametrize(
    ("board", "options", "error", "message"),
    [
        (np.zeros((65, 3), int), {}, LimitError, "3x65, past the limit of 64x64"),
        (np.arange(36).reshape(6, 6), {}, LimitError, "36 colors"),
        ([np.zeros((6, 6), int), np.arange(36).reshape(6, 6)], {}, LimitError, "board 1 has 36 colors"),
        ([[0, 256]], {}, InputError, "0 to 255"),
        ([[0, 1]], {"start": (-1, 0)}, InputError, "outside"),
        ([[0, 1]], {"mode": "quick"}, InputError, "'optimal' or 'fast'"),
        ([[0, 1]], {"work_budget": 0}, InputError, "work_budget"),
        ([[0, 1]], {"memory_budget": None}, InputError, "memory_budget"),
        ([[0, 1]], {"beam": 0}, InputError, "beam"),
        ([[0, 1]], {"threads": 0}, InputError, "threads"),
    ],
)
def test_bad_input(board, options, error, message):
    with pytest.raises(error, match=message):
        flood.solve(board, **options)


def kernel_solve(context, board, **settings):
    options, result = np.zeros(1, _kernels.flood_options_dtype), np.zeros(1, _kernels.flood_result_dtype)
    for name, value in settings.items():
        options[name] = value
    moves = np.zeros(board.size, np.uint8)
    status = _kernels.flood_solve(context, board, 1, *board.shape, 0, 0, options, moves, result)
    return status, tuple(moves[: result["length"][0]].tolist())


def test_any_allocation_may_fail():
    board, heap = random_boards(1, 16, 6)[0], Heap()
    assert kernel_solve(heap.context, board) == (_kernels.OK, flood.solve(board).moves)
    assert heap.calls > 6 and not heap.blocks
    for failing in range(1, heap.calls + 1):
        heap = Heap(failing)
        assert kernel_solve(heap.context, board)[0] == _kernels.NO_MEMORY
        assert not heap.blocks


def test_the_memory_budget_holds():
    heap, tables = Heap(), 150_000
    assert kernel_solve(heap.context, random_boards(1, 26, 7)[0], memory=3_000_000)[0] == _kernels.OK
    assert 2_000_000 < heap.peak < 3_000_000 + tables


@pytest.mark.parametrize(("field", "status"), [("cancel", _kernels.CANCELED), ("budget", _kernels.BUDGET_SPENT)])
def test_a_stopped_kernel_still_writes_a_solution(field, status):
    board, context = random_boards(1, 20, 6)[0], np.zeros(1, _kernels.context_dtype)
    context[field] = 1
    returned, moves = kernel_solve(context, board)
    assert returned == status and floods(board, moves)


def test_the_kernel_checks_its_arguments():
    board = np.zeros((6, 6), np.uint8)
    for settings in ({"mode": 2}, {"beam": -1}, {"memory": -1}, {"work": -1}):
        assert kernel_solve(None, board, **settings)[0] == _kernels.BAD_ARGUMENT
    for bad in (np.arange(36, dtype=np.uint8).reshape(6, 6), np.zeros((65, 1), np.uint8), np.zeros((0, 1), np.uint8)):
        assert kernel_solve(None, bad)[0] == _kernels.BAD_ARGUMENT
