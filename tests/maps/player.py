"""Plays levels by their rules alone. It searches over cells and sets of keys, and assumes no order of the locks."""

import numba
import numpy as np


def fewest_steps(needs, gives, start, goal, allowed):
    """`needs` holds the keys that a cell takes to enter, as bits, and `gives` those that lie on it."""
    height, width = needs.shape
    seen = np.zeros((allowed + 1, height, width), np.bool_)
    queue = np.empty((seen.size, 4), np.int32)
    queue[0, 0], queue[0, 1], queue[0, 2], queue[0, 3] = 0, start[0], start[1], 0
    seen[0, start[0], start[1]], head, tail = True, 0, 1
    while head < tail:
        keys, row, col, steps = queue[head, 0], queue[head, 1], queue[head, 2], queue[head, 3]
        head += 1
        if row == goal[0] and col == goal[1]:
            return steps
        for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            r, c = row + down, col + right
            if 0 <= r < height and 0 <= c < width and needs[r, c] & ~keys == 0:
                held = keys | gives[r, c] & allowed
                if not seen[held, r, c]:
                    seen[held, r, c] = True
                    queue[tail, 0], queue[tail, 1], queue[tail, 2], queue[tail, 3] = held, r, c, steps + 1
                    tail += 1
    return -1


search = numba.njit(fewest_steps)
WALL = 1 << 20


def check(level):
    things = [level.start, level.goal, *level.keys, *sum(level.doors, ()), *sum(level.spawns.values(), ())]
    assert len(set(things)) == len(things) and min(map(min, things)) >= 0
    assert not any(level.walls[cell] for cell in things)
    side, (height, width) = level.clearance, level.walls.shape
    cells = np.full((height + side, width + side), WALL)
    cells[:height, :width] = level.walls * WALL
    gives = np.zeros((height, width), np.int64)
    for lock, (key, door) in enumerate(zip(level.keys, level.doors, strict=True)):
        gives[key] = 1 << lock
        for cell in door:
            cells[cell] = 1 << lock
    needs = np.bitwise_or.reduce([cells[r : r + height, c : c + width] for r, c in np.ndindex(side, side)])
    assert not any(needs[cell] for cell in (level.start, level.goal, *level.keys, *sum(level.spawns.values(), ())))

    every = (1 << len(level.keys)) - 1
    assert search(needs, gives, level.start, level.goal, every) == level.solution_length
    direct = search(needs & WALL, gives, level.start, level.goal, 0)
    assert level.solution_length == direct + 2 * level.backtracking
    for lock in range(len(level.keys)):
        assert search(needs & (WALL | 1 << lock), gives, level.start, level.goal, 0) == -1
