"""A lean engine for the plain match-3 game under Numba: random legal swaps, runs of three, falls and refills.

The board is flat, with two empty cells around it, so that no look at a neighbor needs a bounds test.
"""

from typing import Any

import numpy as np
from numba import njit

inlined = njit(forceinline=True, error_model="numpy")


@inlined
def next_random(state: Any, bound: int) -> int:
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(state[0] >> np.uint64(33)) * bound >> 31


@inlined
def lands_in_a_run(board: Any, cell: int, color: int, onward: int, aside: int) -> bool:
    """For a tile that has just come one step `onward`."""
    left, right = board[cell - aside] == color, board[cell + aside] == color
    ahead = (board[cell + onward] == color) & (board[cell + 2 * onward] == color)
    return ahead | left & (right | (board[cell - 2 * aside] == color)) | right & (board[cell + 2 * aside] == color)


@inlined
def list_swaps(board: Any, cells: Any, stride: int, swaps: Any) -> int:
    count = 0
    for cell in cells:
        for down, (step, aside) in enumerate(((1, stride), (stride, 1))):
            own, other = board[cell], board[cell + step]
            swaps[count] = 2 * cell + down
            legal = lands_in_a_run(board, cell + step, own, step, aside)
            legal |= lands_in_a_run(board, cell, other, -step, aside)
            count += legal & (other != 0)
    return count


@inlined
def deal(board: Any, cells: Any, stride: int, colors: int, state: Any) -> None:
    for cell in cells:
        color = 0
        while (
            not color
            or board[cell - 1] == board[cell - 2] == color
            or board[cell - stride] == board[cell - 2 * stride] == color
        ):
            color = 1 + next_random(state, colors)
        board[cell] = color


@inlined
def wave(board: Any, matched: Any, cells: Any, stride: int, colors: int, state: Any) -> int:
    """Clear the runs, let tiles fall and refill. Return how many were cleared."""
    found = False
    for cell in cells:
        for step in (1, stride):
            if (board[cell - step] == board[cell]) & (board[cell] == board[cell + step]):
                matched[cell - step] = matched[cell] = matched[cell + step] = found = True
    cleared = 0
    for top in cells[: (stride - 2) * found]:
        free = bottom = top + (cells[-1] - cells[0]) // stride * stride
        for cell in range(bottom, top - 1, -stride):
            board[free] = board[cell]
            free -= stride * (1 - matched[cell])
            matched[cell] = False
        for cell in range(free, top - 1, -stride):
            board[cell] = 1 + next_random(state, colors)
            cleared += 1
    return cleared


@njit(error_model="numpy")
def random_games(games: int, height: int, width: int, colors: int, moves: int, seed: int) -> Any:
    """The tiles that each game clears. A board with no legal swap is dealt again."""
    stride, state, cleared = width + 2, np.full(1, seed, np.uint64), np.zeros(games, np.int64)
    board, matched = np.zeros((height + 6) * stride, np.uint8), np.zeros((height + 6) * stride, np.bool_)
    cells = (np.arange(3, height + 3).reshape(-1, 1) * stride + np.arange(width)).ravel()
    swaps = np.zeros(2 * len(cells) + 1, np.int64)
    for game in range(games):
        deal(board, cells, stride, colors, state)
        for _ in range(moves):
            count = list_swaps(board, cells, stride, swaps)
            while count == 0:
                deal(board, cells, stride, colors, state)
                count = list_swaps(board, cells, stride, swaps)
            swap = swaps[next_random(state, count)]
            cell, other = swap // 2, swap // 2 + (stride if swap % 2 else 1)
            board[cell], board[other] = board[other], board[cell]
            tiles = 1
            while tiles > 0:
                tiles = wave(board, matched, cells, stride, colors, state)
                cleared[game] += tiles
    return cleared
