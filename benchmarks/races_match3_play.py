"""Match-3 play against tile-match-gym.

The two engines' rules differ in detail, so a race checks only that both played all of their moves.
"""

import atexit
import random
import subprocess
import timeit
from functools import cache, partial
from pathlib import Path

from peers import TILE_MATCH_PYTHON
from race import OURS, Race, Side

from noripan import match3

GYM = "tile-match-gym"
GYM_MOVES, GAMES, LIMIT = 300, 10_000, 30


@cache
def gym(specials: bool) -> dict[str, Side]:
    if not TILE_MATCH_PYTHON:
        return {}
    command = [TILE_MATCH_PYTHON, Path(__file__).with_name("gym_peer.py"), "specials" if specials else "plain"]
    peer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    atexit.register(peer.communicate)

    def play() -> int:
        peer.stdin.write(b"\n")
        while not (line := peer.stdout.readline()).strip().isdigit():  # its imports print a greeting
            if not line:
                raise RuntimeError("tile-match-gym stopped")
        return int(line)

    return {GYM: Side(play, GYM_MOVES, lambda moves: [moves / GYM_MOVES])}


def simulated(level: match3.Level, games: int, bot: str = "random") -> Side:
    def play() -> int:
        return int(match3.simulate(level, games=games, seed=1, bot=bot, threads=1).moves_used.sum())

    moves = play()
    return Side(play, moves, lambda played: [played / moves])


def simulation(specials: bool) -> dict[str, Side]:
    return {OURS: simulated(match3.Level(specials=specials), GAMES), **gym(specials)}


def from_python() -> dict[str, Side]:
    level, chance = match3.Level(specials=False), random.Random(1)

    def play() -> int:
        played = 0
        for seed in range(100):
            game = match3.Game(level, seed=seed)
            while moves := game.legal_moves():
                played += bool(game.swap(*chance.choice(moves)))
        return played

    return {OURS: Side(play, 100 * LIMIT, lambda moves: [moves / (100 * LIMIT)]), **gym(False)}


def seconds_per_move(side: Side) -> float:
    return min(timeit.repeat(side.run, number=1, repeat=3)) / side.items


def greedy_cost() -> dict[str, Side]:
    """On the example where a greedy move costs the most random ones."""

    def cost(level: match3.Level) -> float:
        return seconds_per_move(simulated(level, 30, "greedy")) / seconds_per_move(simulated(level, 300))

    level = max(match3.Level.examples().values(), key=cost)
    return {OURS: simulated(level, 300, "greedy"), "random bot": simulated(level, 3000)}


def many_mechanics() -> dict[str, Side]:
    examples = match3.Level.examples()
    return {OURS: simulated(examples["factory"], 3000), "plain level": simulated(examples["plain"], 3000)}


RACES = [
    Race("match3.simulate, plain, a move", (GYM,), partial(simulation, False), 1500),
    Race("match3.simulate, specials, a move", (GYM,), partial(simulation, True), 2000),
    Race("match3 legal_moves and swap from Python", (GYM,), from_python, 20),
    Race("match3 greedy move, on the costliest example", ("random bot",), greedy_cost, 1 / 20),
    Race("match3 move with portals, a conveyor, spawners and blockers", ("plain level",), many_mechanics, 1 / 4),
]
