"""Time the Flood-It solver on a public set of boards, on one thread, beside ColorFill if its command is given.

python benchmarks/flood_sets.py floodtest1000 --boards 0:200 --peer "java -Xmx6G -jar colorfill.jar"
"""

import argparse
import re
import resource
import sys
import time
from dataclasses import dataclass

import numpy as np
import peers
from suite import DATA

from noripan import flood
from noripan._core.arrays import Array


@dataclass(frozen=True)
class BoardSet:
    texts: list[str]
    boards: Array
    optima: Array
    start: tuple[int, int]

    @classmethod
    def load(cls, name: str, part: slice) -> "BoardSet":
        path = DATA / "flood" / f"{name}.tsv"
        records = [line.split("\t") for line in path.read_text().splitlines()[part]]
        boards = np.stack([puzzle.board for puzzle in flood.load_boards(path)[part]])
        start = (9, 9) if name == "floodtest1000" else (0, 0)
        return cls([each[0] for each in records], boards, np.array([int(each[1]) for each in records]), start)

    def solve(self, mode: str) -> flood.Solutions:
        return flood.solve(self.boards, start=self.start, mode=mode, threads=1)

    def check(self, solutions: flood.Solutions) -> None:
        if not ((solutions.lower_bound <= self.optima) & (self.optima <= solutions.length)).all():
            raise SystemExit("a known optimum lies outside the solver's bounds")
        for board, solution in zip(self.boards, solutions, strict=True):
            game = flood.Game(board, start=self.start)
            if not (all(game.play(color) for color in solution.moves) and game.won):
                raise SystemExit("a solution does not flood its board")

    def run_colorfill(self, command: str) -> tuple[Array, float]:
        """The lengths of ColorFill's optimal solutions, and the seconds by its own clock, which leaves out start-up."""
        # It starts in the center on boards written as rows of 19, and otherwise in the corner.
        texts = self.texts if self.start == (0, 0) else [re.sub("(.{19})", r"\1\n", each) for each in self.texts]
        output = peers.colorfill(command, texts)
        (milliseconds,) = re.findall(r"total=(\d+)", output)
        return np.array([int(length) for length in re.findall(r"_{12}(\d+)", output)]), int(milliseconds) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", help="the name of a .tsv file under NORIPAN_DATA/flood, such as pc19")
    parser.add_argument("--boards", default=":", metavar="FROM:TO", help="a slice of the set")
    parser.add_argument("--modes", nargs="+", default=["optimal", "fast"])
    parser.add_argument("--peer", default=peers.COLORFILL, help="ColorFill's command line (default: NORIPAN_COLORFILL)")
    arguments = parser.parse_args()
    boards = BoardSet.load(arguments.set, slice(*(int(end) if end else None for end in arguments.boards.split(":"))))
    count, peer_seconds = len(boards.boards), None
    print(f"{arguments.set}: {count:,} boards, whose optima add up to {boards.optima.sum():,} moves")
    if arguments.peer:
        lengths, peer_seconds = boards.run_colorfill(arguments.peer)
        if not np.array_equal(lengths, boards.optima):
            raise SystemExit("ColorFill's lengths are not the known optima")
        print(f"ColorFill {lengths.sum():7,} moves {1000 * peer_seconds / count:9.3f} ms a board")
    for mode in arguments.modes:
        began = time.perf_counter()
        solutions = boards.solve(mode)
        seconds = time.perf_counter() - began
        boards.check(solutions)
        ratio = f", {peer_seconds / seconds:,.1f}x ColorFill" if peer_seconds else ""
        figures = f"{solutions.optimal.sum():,} proven, {solutions.work.mean():,.0f} positions a board{ratio}"
        print(f"{mode:9} {solutions.length.sum():7,} moves {1000 * seconds / count:9.3f} ms a board, {figures}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak memory of this process: {peak / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
