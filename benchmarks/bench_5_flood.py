"""Flood-It against ColorFill's solver, and against the post's search over the whole owned area."""

from functools import partial
from operator import itemgetter

import numpy as np
from bench_1_posts import compiled_play
from flood_sets import BoardSet
from peers import COLORFILL
from suite import DATA, MORE, NJIT, OURS, PEERS, Benchmark, Side, on_each

from noripan import flood
from noripan._core.arrays import Array

MOVES = [move % 6 for move in range(60)]


def our_game(board: Array) -> Array:
    game = flood.Game(board)
    for color in MOVES:
        game.play(color)
    return game.owned


def post_game(board: Array) -> Array:
    board, selected = board.copy(), np.zeros(board.shape, bool)
    for color in (int(board[0, 0]), *MOVES):
        compiled_play(board, selected, color, 0, 0)
    return selected


def games(side: int) -> dict[str, Side]:
    boards = [(board,) for board in np.random.default_rng(1).integers(0, 6, (50, side, side), np.uint8)]
    return {OURS: on_each(our_game, boards), NJIT: on_each(post_game, boards)}


def seeded(side: int, count: int) -> BoardSet:
    boards = np.random.default_rng(1).integers(0, 6, (count, side, side), np.uint8)
    texts = ["".join(map(str, board.ravel() + 1)) for board in boards]
    return BoardSet(texts, boards, np.zeros(0), (9, 9) if side == 19 else (0, 0))


def solving(table: str, name: str, side: int, count: int) -> Benchmark:
    is_public = (DATA / "flood" / f"{name}.tsv").exists()

    def sides() -> dict[str, Side]:
        boards = BoardSet.load(name, slice(count)) if is_public else seeded(side, count)
        found = {OURS: Side(partial(boards.solve, "optimal"), count, lambda solutions: solutions.length)}
        theirs = Side(partial(boards.run_colorfill, COLORFILL), count, itemgetter(0), itemgetter(1))
        return found | ({"ColorFill": theirs} if COLORFILL else {})

    title = f"Solve {side}×{side} Flood-It optimally, one of {count:,} {'public' if is_public else 'seeded'} boards"
    return Benchmark(table, title, ("ColorFill",), sides, checked="same lengths", slow=bool(COLORFILL))


BENCHMARKS = [
    solving(PEERS, "pc19", 14, 1000),
    solving(MORE, "floodtest1000", 19, 20),
    *(Benchmark(MORE, f"60 Flood-It moves on {side}×{side}", (NJIT,), partial(games, side)) for side in (14, 64)),
]
