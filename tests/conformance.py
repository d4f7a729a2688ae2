"""The conformance vectors, worked out through the Python API. tests/vectors has the same in C, C# and JavaScript.

A vector is a line of `kind seed index width height option hash`. The hash covers every integer of the result.

- `permanent.txt` has those that may never change: maps, grid results, replays, and games of the random bots.
- `searches.txt` has those that depend on what a solver, a bot or a stage maker chooses. Run this file to renew them.

A new permanent vector is written with `?` as its hash, and running this file fills that in.
"""

import itertools
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from noripan import crossword, flood, grid, maps, match3, yut
from noripan.yut.tooling import advise

TESTS = Path(__file__).parent
PERMANENT, SEARCHES = TESTS / "vectors" / "permanent.txt", TESTS / "vectors" / "searches.txt"
SIMULATED_GAMES, ADDED_MOVES = 5, 3
BOOSTERS = {"hammer": 1, "row": 1, "column": 1, "color": 1, "free_swap": 2, "shuffle": 0}  # and their cells


@dataclass(frozen=True)
class Vector:
    seed: int
    index: int
    width: int
    height: int
    option: int

    def item(self, generate, **options):
        return generate(width=self.width, height=self.height, seed=self.seed, first=self.index, **options)


@cache
def exported_level():
    return match3.Level.load(TESTS / "samples" / "match3" / "level-v1.json")


@cache
def level_with_pieces():
    return match3.Level.load(TESTS / "vectors" / "level-v2.json")


@cache
def exported_words():
    """Made-up words of 2 to 4 Hangul syllables, so that no change to a built-in list moves a hash."""
    spellings = (word for length in (2, 3, 4) for word in itertools.product("가나다라마바사아자차카타", repeat=length))
    return crossword.WordList(["".join(word) for n, word in enumerate(spellings) if n * n // 7 % 5 == 0])


def measure(v):
    m = maps.measure(v.item(maps.scatter, fraction=0.5), exact=v.option == 1)
    return [m.regions, m.dead_ends, m.loops, m.chokepoints, m.start, m.goal, m.path_length]


def chunks(v):
    place = {"row": -v.index, "col": v.index, "width": v.width, "height": v.height, "seed": v.seed}
    return [maps.chunk(kind, **place, clearance=v.option) for kind in ("scatter", "caves", "rooms", "maze")]


def regions(v):
    walls, center = v.item(maps.scatter, fraction=0.5), (v.height // 2, v.width // 2)
    labels, count = grid.label(walls, connectivity=v.option)
    steps = grid.distances(walls, [center])
    region = grid.flood_fill(steps.clip(0) // 8 % 2, center, connectivity=v.option)
    return [grid.is_connected(walls, connectivity=v.option), count, labels, steps, region]


def play_flood(v):
    level = v.item(flood.generate, colors=v.option)
    solution, game = flood.solve(level.board), flood.Game(level.board)
    return [level.board, level.par, solution.lower_bound, *((color, game.play(color)) for color in solution.moves)]


def numbers_of(events):
    return [(e.kind, e.wave, e.tile, *e.cell, *e.to, e.color, e.special, e.left) for e in events]


def play_match3(v, level):
    game = match3.Game(level, seed=v.seed, index=v.index)
    while moves := game.legal_moves():
        yield numbers_of(game.swap(*moves[7 * game.moves_used % len(moves)]))
    yield from (game.board, game.score, game.outcome)


def play_match3_pieces(v):
    """The next booster follows each `option` moves. Every third move is the last legal one, and so often a tap."""
    level = level_with_pieces()
    game = match3.Game(level, seed=v.seed, index=v.index)
    game.add_moves(ADDED_MOVES)
    yield numbers_of(game.add_special("area"))
    while moves := game.legal_moves():
        n = game.moves_used
        yield numbers_of(game.swap(*moves[7 * n % len(moves) if n % 3 else -1]))
        if n % v.option == 0 and not game.over:
            booster, row, col = [*BOOSTERS][n // v.option % len(BOOSTERS)], 5 * n % level.height, n % (level.width - 1)
            yield numbers_of(game.use(booster, *[(row, col), (row, col + 1)][: BOOSTERS[booster]]))
    yield from (game.board, game.timers, game.score, game.stars, game.moves_left, game.outcome)
    yield from (layers[0] + 16 * layers[1] if layers.ndim == 3 else layers for layers in game.pieces.values())
    yield from filter(None, game.goals_left.values())


def simulate_match3(v):
    bot = ("random", "greedy", "search")[v.option]
    results = match3.simulate(exported_level(), games=SIMULATED_GAMES, seed=v.seed, first=v.index, bot=bot)
    return [(each.outcome, each.moves_used, each.score, each.tiles_cleared) for each in results]


def make_stage(v):
    made = crossword.generate(size=v.width, stage=v.option, words=exported_words(), seed=v.seed, first=v.index, count=1)
    return [made.grid, made.blanks, made.tray[made.tray > 0]]


def play_yut(v):
    game = yut.Game(yut.Rules(players=v.width, pieces=v.height, flat=0.6), seed=v.seed, index=v.index)
    bot = ("random", "heuristic", "search")[v.option]
    while not game.over:
        yield from game.throw() if game.must_throw else game.play(game.hint(bot))


def play_yut_expert(v):
    game = yut.Game(yut.Rules(players=v.width, pieces=v.height), seed=v.seed, index=v.index)
    while not game.over:
        if game.must_throw:
            game.throw()
            continue
        chances = dict(advise(game, None)[1])
        yield [int(chances[move] * 2**24) for move in game.legal_moves()]
        yield (move := game.hint("expert", skill=v.option / 100))
        game.play(move)


KINDS = {
    "scatter": lambda v: [v.item(maps.scatter, fraction=v.option / 100)],
    "scatter_exact": lambda v: [v.item(maps.scatter, fraction=v.option / 100, exact=True)],
    "scatter_dotnet": lambda v: [v.item(maps.scatter, fraction=v.option / 100, rng="dotnet")],
    "caves": lambda v: [v.item(maps.caves, corridor_width=v.option)],
    "rooms": lambda v: [v.item(maps.rooms, corridor_width=v.option)],
    "maze": lambda v: [v.item(maps.maze, corridor_width=v.option, loops=0.1)],
    "chunks": chunks,
    "measure": measure,
    "grid": regions,
    "flood": play_flood,
    "match3": lambda v: play_match3(v, match3.Level(width=v.width, height=v.height, colors=v.option)),
    "match3_level": lambda v: play_match3(v, exported_level()),
    "match3_pieces": play_match3_pieces,
    "match3_bots": simulate_match3,
    "crossword": make_stage,
    "yut": play_yut,
    "yut_expert": play_yut_expert,
}


def stored(file):
    return dict(line.rsplit(" ", 1) for line in file.read_text("utf-8").splitlines())


def expected():
    """Each vector's hash."""
    return stored(PERMANENT) | stored(SEARCHES)


def python_hash(vector):
    kind, *numbers = vector.split()
    word = 1
    for part in KINDS[kind](Vector(*map(int, numbers))):
        for value in np.ravel(part).tolist():
            word = ((word << 5 | word >> 59) ^ value) * 0x100000001B3 % 2**64
    return f"{word:016x}"


def export(folder):
    """Write the levels and the word list that a program in another language loads."""
    (folder / "level.bytes").write_bytes(exported_level().to_bytes())
    exported_words().save(folder / "words.nwl")
    (folder / "pieces.bytes").write_bytes(level_with_pieces().to_bytes())
    return [folder / "level.bytes", folder / "words.nwl", folder / "pieces.bytes"]


def program_hashes(command, folder, env=None):
    """The instruction level of one of the programs in tests/vectors, and its hash for each vector."""
    text = "".join(f"{vector}\n" for vector in expected())
    level, *hashes = subprocess.check_output([*command, *export(folder)], input=text, text=True, env=env).split()
    return level, dict(zip(expected(), hashes, strict=True))


if __name__ == "__main__":
    filled = {vector: python_hash(vector) if kept == "?" else kept for vector, kept in stored(PERMANENT).items()}
    PERMANENT.write_text("".join(f"{vector} {kept}\n" for vector, kept in filled.items()))
    SEARCHES.write_text("".join(f"{vector} {python_hash(vector)}\n" for vector in stored(SEARCHES)))
