"""The time that a match-3 pack takes on one thread, and how near its levels are to their targets on fresh games."""

import argparse
import time
from functools import partial

import numpy as np

from noripan import match3
from noripan.match3._mechanics import mechanics_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=1000)
    parser.add_argument("--games", type=int, default=2000, help="fresh games for each level")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", help="a folder to save the pack in")
    options = parser.parse_args()

    start = time.process_time()
    pack = match3.pack(levels=options.levels, seed=options.seed, threads=1)
    print(f"{pack}: {time.process_time() - start:.0f} CPU-seconds")
    if options.out:
        pack.save(options.out)

    play = partial(match3.simulate, games=options.games, bot="greedy", threads=1)
    gaps = 100 * np.abs([play(level, seed=index).won.mean() for index, level in enumerate(pack)] - pack.target)
    print(f"within 5 points of the target, on {options.games:,} fresh games: {(gaps <= 5).mean():.1%}")
    print(f"points off: {gaps.mean():.1f} on average, and {gaps.max():.1f} at most")
    print(f"levels with a flaw: {sum(bool(match3.check(level)) for level in pack)}")
    print(f"levels by how many mechanics they have, from 0: {np.bincount([len(mechanics_in(each)) for each in pack])}")


if __name__ == "__main__":
    main()
