"""Generators and bots as users write them, in a module that other processes can import."""

import os
import time
from typing import NamedTuple

import numba
import numpy as np


def tiles(seed, first, count, unlucky=()):
    if any(first <= index < first + count for index in unlucky):
        raise ValueError("unlucky")
    index = np.arange(first, first + count)
    walls = np.arange(15).reshape(3, 5) < (index[:, None, None] + seed - 1) % 16
    heights = (index[:, None] + np.arange(4)).astype(np.int16).reshape(-1, 2, 2)
    return {"walls": walls, "heights": heights, "count": walls.sum(axis=(1, 2)), "name": [f"tile {i}" for i in index]}


class Noise(NamedTuple):
    walls: np.ndarray
    share: np.ndarray


@numba.njit
def noise(seed, first, count, shape=(4, 4)):
    walls, share = np.empty((count, shape[0], shape[1]), np.bool_), np.empty(count)
    for row in range(count):
        np.random.seed(seed + first + row)
        walls[row] = np.random.random(shape) < 0.5
        share[row] = walls[row].mean()
    return Noise(walls, share)


def slow(seed, first, count, crash_at=None):
    if crash_at is not None and first <= crash_at < first + count:
        os._exit(1)
    time.sleep(0.002 * count)
    return {"process": np.full(count, os.getpid()), "square": np.arange(first, first + count) ** 2}


@numba.njit
def last_swap(game, board, moves, random):
    return len(moves) - 1


@numba.njit
def last_move(game, moves, random):
    return len(moves) - 1
