"""Time Flood-It's player and a pack, and judge the pack on games that it was not made with."""

import argparse
import time

import numpy as np

from noripan import flood


def player() -> None:
    levels = flood.generate(width=14, height=14, colors=6, seed=1, count=100)
    print("100 boards of 14x14 with 6 colors, 1,000 games on each")
    for skill in np.linspace(0, 1, 6).tolist():
        began = time.process_time()
        moves = [flood.simulate(board, games=1000, seed=1, skill=skill, threads=1).moves_used for board in levels.board]
        seconds, over = time.process_time() - began, np.array(moves) - levels.par[:, None]
        figures = f"{over.mean():4.1f} moves over par, wins {(over <= 4).mean():4.0%} with 4 to spare"
        print(f"skill {skill:.1f}: {figures}, {1e6 * seconds / over.size:.1f} µs a game")


def pack(count: int, skill: float, games: int) -> None:
    began = time.process_time()
    made = flood.pack(levels=count, seed=1, skill=skill, threads=1)
    print(f"{made} at skill {skill}: {time.process_time() - began:.1f} CPU-seconds")
    rates = [
        flood.simulate(level.board, games=games, seed=seed, skill=skill, move_limit=level.move_limit).won.mean()
        for seed, level in enumerate(made, 2)
    ]
    misses = 100 * np.abs(rates - made.target)
    figures = f"{misses.mean():.1f} points off on average, and {misses.max():.1f} at most"
    print(f"on {games:,} fresh games each, {(misses <= 5).mean():.1%} are within 5 points of their target: {figures}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=1000)
    parser.add_argument("--skills", type=float, nargs="+", default=[1.0, 0.5])
    parser.add_argument("--games", type=int, default=1000, help="the fresh games on each level")
    arguments = parser.parse_args()
    player()
    for skill in arguments.skills:
        pack(arguments.levels, skill, arguments.games)


if __name__ == "__main__":
    main()
