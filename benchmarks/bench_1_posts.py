"""The four hot paths of the posts, at the sizes of their games, against the posts' own algorithms."""

from functools import partial
from typing import Any

import numba
import numpy as np
from suite import MEMORY, MORE, NJIT, OURS, PLAIN, POSTS, Benchmark, Side, on_each

from noripan import crossword, flood, grid, jit, maps, match3
from noripan._core.arrays import Array
from noripan.reference import compiled
from noripan.reference import crossword as crossword_post
from noripan.reference import flood as flood_post
from noripan.reference import maps as maps_post
from noripan.reference import match3 as match3_post

CALLS, BATCH = 2000, 20_000
BOTH = (NJIT, PLAIN)
compiled_play, compiled_check = compiled(flood_post).play, compiled(maps_post).is_accessible


def flooded(count: int) -> Array:
    """Boards at each point of a game, from its start to its end."""
    boards = np.random.default_rng(1).integers(0, 6, (count, 14, 14), np.uint8)
    for index, board in enumerate(boards):
        game = flood.Game(board)
        for move in range(index * 7 % 50):
            game.play(move % 6)
        board[:] = game.board
    return boards


def post_fill(play: Any, cells: Array, start: tuple[int, int] = (0, 0)) -> Array:
    selected = np.zeros(cells.shape, np.bool_)
    play(cells, selected, cells[start], *start)
    return selected


@numba.njit
def compiled_fill(cells: Array, start: tuple[int, int]) -> Array:
    selected = np.zeros(cells.shape, np.bool_)
    compiled_play(cells, selected, cells[start], *start)
    return selected


@numba.njit
def fill_all(fill: Any, boards: Array) -> Array:
    """The size of each board's region."""
    return np.array([fill(boards[i], (0, 0)).view(np.uint8).sum() for i in range(len(boards))])


@numba.njit
def our_fill(cells: Array, start: tuple[int, int]) -> Array:
    return jit.grid.flood_fill(cells, start)


@numba.njit
def compiled_checks(stack: Array, counts: Array) -> Array:
    return np.array([compiled_check(stack[index], counts[index]) for index in range(len(stack))])


def fill_calls() -> dict[str, Side]:
    inputs = [(board, (0, 0)) for board in flooded(CALLS)]
    plain = on_each(partial(post_fill, flood_post.play), inputs[:100])
    return {OURS: on_each(grid.flood_fill, inputs), NJIT: on_each(compiled_fill, inputs), PLAIN: plain}


def fill_batch() -> dict[str, Side]:
    """A flood fill takes one grid, so each side's batch is a compiled loop."""
    boards, fills = flooded(CALLS), {OURS: our_fill, NJIT: compiled_fill}
    return {name: Side(partial(fill_all, fill, boards), CALLS) for name, fill in fills.items()}


def tried_maps(count: int) -> tuple[Array, Array]:
    """Maps as the post checks them: with one more wall, which may have cut the floor. And their counts of walls."""
    stack = maps.scatter(width=32, height=32, fraction=0.4, seed=1, count=count)
    stack[np.arange(count), np.arange(count) % 16, np.arange(count) % 31] = True
    return stack, stack.sum(axis=(1, 2))


def check_calls() -> dict[str, Side]:
    inputs = [(walls, int(count)) for walls, count in zip(*tried_maps(CALLS), strict=True)]
    ours = on_each(grid.is_connected, [each[:1] for each in inputs])
    return {OURS: ours, NJIT: on_each(compiled_check, inputs), PLAIN: on_each(maps_post.is_accessible, inputs[:40])}


def check_batch() -> dict[str, Side]:
    stack, counts = tried_maps(5000)
    ours = Side(partial(grid.is_connected, stack, threads=1), len(stack))
    return {OURS: ours, NJIT: Side(partial(compiled_checks, stack, counts), len(stack))}


def boards(count: int) -> Array:
    return np.random.default_rng(1).integers(1, 7, (count, 9, 9), np.uint8)


def scan_calls() -> dict[str, Side]:
    stacks = [(board[None],) for board in boards(CALLS)]
    return {
        OURS: on_each(match3.scan, [(stack[0],) for (stack,) in stacks]),
        NJIT: on_each(compiled(match3_post).scan, stacks, np.squeeze),
        PLAIN: on_each(match3_post.scan, stacks[:200], np.squeeze),
    }


def scan_batch() -> dict[str, Side]:
    stack = boards(BATCH)
    ours = Side(partial(match3.scan, stack, threads=1), BATCH)
    return {OURS: ours, NJIT: Side(partial(compiled(match3_post).scan, stack), BATCH)}


def scan_beside_a_copy(count: int) -> dict[str, Side]:
    """Both write to memory that is already there."""
    stack, out = boards(count), np.ones((count, 9, 9), np.bool_)
    ours = Side(partial(match3.scan, stack, threads=1, out=out), len(stack))
    return {OURS: ours, "a copy": Side(lambda: np.copyto(out.view(np.uint8), stack) or out, len(stack))}


def layouts(count: int, slots_per_grid: int) -> tuple[Array, Array]:
    """Grids as the generator meets them: layouts cut off after any number of slots, asked about their latest slots."""
    made = crossword.layout(size=11, seed=1, count=count)
    marks, slots = np.zeros_like(made.marks), np.zeros((count, slots_per_grid, 4), np.int8)
    for index, kept in enumerate(np.random.default_rng(1).integers(slots_per_grid, made.slot_counts + 1)):
        for slot in made.slots[index, :kept]:
            crossword_post._place(marks[index], slot, *slot.tolist())
        slots[index] = made.slots[index, kept - slots_per_grid : kept]
    return marks, slots


def search_calls() -> dict[str, Side]:
    pairs = list(zip(*layouts(CALLS, 1), strict=True))
    stacks, answer = [(marks[None], slots[None], True) for marks, slots in pairs], lambda room: room.ravel().tolist()
    return {
        OURS: on_each(crossword.empty_runs, [(marks, *slots[0].tolist()) for marks, slots in pairs], answer),
        NJIT: on_each(compiled(crossword_post).empty_runs, stacks, answer),
        PLAIN: on_each(crossword_post.empty_runs, stacks[:500], answer),
    }


def search_batch(slots_per_grid: int) -> dict[str, Side]:
    marks, slots = layouts(BATCH, slots_per_grid)
    ours = partial(crossword.empty_runs, marks, *np.moveaxis(slots, -1, 0).copy())
    theirs = partial(compiled(crossword_post).empty_runs, marks, slots, True)
    return {OURS: Side(ours, BATCH * slots_per_grid), NJIT: Side(theirs, BATCH * slots_per_grid)}


def whole_layouts() -> dict[str, Side]:
    return {
        OURS: Side(lambda: crossword.layout(size=11, seed=1, count=BATCH, threads=1).slot_counts, BATCH),
        NJIT: Side(lambda: compiled(crossword_post).layout(11, 1, 2000, True, True)[2], 2000),
    }


def same_start(ours: list[Any], theirs: list[Any]) -> bool:
    return ours[: len(theirs)] == theirs


BENCHMARKS = [
    Benchmark(POSTS, "Flood fill, 14×14, one call", BOTH, fill_calls),
    Benchmark(POSTS, "Flood fill, 14×14, in a batch", (NJIT,), fill_batch),
    Benchmark(POSTS, "Accessibility, 32×32, one call", BOTH, check_calls),
    Benchmark(POSTS, "Accessibility, 32×32, in a batch", (NJIT,), check_batch),
    Benchmark(POSTS, "Match scan, 9×9, one call", BOTH, scan_calls),
    Benchmark(POSTS, "Match scan, 9×9, in a batch", (NJIT,), scan_batch),
    Benchmark(POSTS, "Empty-run search, 11×11, one call", BOTH, search_calls, same_start),
    Benchmark(POSTS, "Empty-run search, 11×11, in a batch", (NJIT,), partial(search_batch, 1), goal=5),
    Benchmark(MORE, "Empty-run search, one of 12 slots on a grid", (NJIT,), partial(search_batch, 12)),
    Benchmark(
        MORE,
        "Lay out an 11×11 crossword",
        (NJIT,),
        whole_layouts,
        lambda ours, theirs: ours.mean() > theirs.mean() - 0.6,
        "other layouts, with about as many words",
    ),
    *(
        Benchmark(
            MEMORY,
            f"Match scan, one of {count:,} boards {where}",
            ("a copy",),
            partial(scan_beside_a_copy, count),
            None,
        )
        for count, where in ((10_000, "that fit the cache"), (100_000, "that do not"))
    ),
]
