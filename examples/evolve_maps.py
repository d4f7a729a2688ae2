"""Evolve maps toward a spread of two metrics, write them as a run, and draw an even choice of them.

Scatter alone gives maps that are much alike. Here each item draws a path length and a number of dead ends to aim for,
and toggles walls for as long as that brings it no further from them. It needs no other item, so the run can be
resumed, extended, or shared among a cluster.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from noripan import jit, runs

SIDE = 16
LONGEST_PATH, MOST_DEAD_ENDS = 100, 40


class Maps(NamedTuple):
    walls: NDArray[np.bool_]
    path_length: NDArray[np.int32]
    dead_ends: NDArray[np.int32]


@numba.njit  # type: ignore[untyped-decorator]
def toggle(editor: jit.maps.Editor, cell: tuple[int, int]) -> bool:
    """The editor refuses what would cut the floor in two."""
    return jit.maps.remove(editor, cell) or jit.maps.place(editor, cell)


@numba.njit  # type: ignore[untyped-decorator]
def miss(editor: jit.maps.Editor, path_length: int, dead_ends: int) -> int:
    metrics = jit.maps.measure(jit.maps.walls_of(editor))
    return int(abs(metrics.path_length - path_length) + abs(metrics.dead_ends - dead_ends))


@numba.njit  # type: ignore[untyped-decorator]
def climb(editor: jit.maps.Editor, path_length: int, dead_ends: int, steps: int) -> None:
    least = miss(editor, path_length, dead_ends)
    for _ in range(steps):
        cell = np.random.randint(SIDE), np.random.randint(SIDE)
        if least and toggle(editor, cell):
            now = miss(editor, path_length, dead_ends)
            if now > least:
                toggle(editor, cell)
            least = min(least, now)


@numba.njit  # type: ignore[untyped-decorator]
def evolve(seed: int, first: int, count: int, steps: int = 2000) -> Maps:
    made = Maps(np.empty((count, SIDE, SIDE), np.bool_), np.empty(count, np.int32), np.empty(count, np.int32))
    for row in range(count):
        np.random.seed((seed * 1_000_003 + first + row) % 2**32)  # Numba keeps a generator for each thread
        editor = jit.maps.edit(jit.maps.scatter(SIDE, SIDE, 0.3, seed, first + row))
        climb(editor, np.random.randint(2 * SIDE, LONGEST_PATH), np.random.randint(MOST_DEAD_ENDS), steps)
        made.walls[row] = jit.maps.walls_of(editor)
        metrics = jit.maps.measure(made.walls[row])
        made.path_length[row], made.dead_ends[row] = metrics.path_length, metrics.dead_ends
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--out", type=Path, default=Path("out/evolved"))
    options = parser.parse_args()

    run = runs.write(evolve, options.out, count=options.count, seed=1)
    for metric in "path_length", "dead_ends":
        least, most = (run.item(run.select(best=sign + metric, count=1)[0])[metric] for sign in ("-", ""))
        print(f"{metric}: {least} to {most}", flush=True)
    choice = ["--distinct", "--spread", "path_length", "dead_ends", "--count", "36"]
    command = [sys.executable, "-m", "noripan", "runs", "show", options.out, *choice]
    subprocess.run([*command, "--out", options.out / "_sheet.png"], check=True)


if __name__ == "__main__":
    main()
