import numpy as np
import pytest

from noripan import InputError, LimitError, crossword, flood, grid, maps, match3

ON_A_GRID = [
    lambda cells: grid.flood_fill(cells, (0, 0)),
    lambda cells: grid.distances(cells, [(0, 0)]),
    lambda cells: crossword.empty_runs(cells, 0, 0, 1, True),
    grid.is_connected,
    grid.label,
    flood.Game,
    match3.scan,
    match3.run_lengths,
    match3.match_types,
]
OPEN = np.zeros((3, 4), int)


def scatter(**changes):
    return maps.scatter(**{"width": 8, "height": 8, "fraction": 0.4, "seed": 1} | changes)


@pytest.mark.parametrize("function", ON_A_GRID)
@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([0, 1], "shape"),
        (5, "shape"),
        (np.zeros((1, 1, 1, 1), int), "shape"),
        ([[0.0, 1.0]], "float64"),
        ([["a"]], "str"),
        (None, "object"),
        ([[2**70]], "64 bits"),
        ([[0, 1], [0]], "ragged"),
        ([[]], "empty"),
        (np.zeros((0, 3), int), "empty"),
        (np.ma.masked_equal([[0, 1]], 1), "masked"),
    ],
)
def test_bad_grids(function, cells, cause):
    with pytest.raises(InputError, match=cause):
        function(cells)


@pytest.mark.parametrize("function", ON_A_GRID)
def test_a_grid_past_the_limit(function):
    with pytest.raises(LimitError, match="16385x1, past the limit"):
        function(np.zeros((1, 16385), np.int8))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: grid.flood_fill(OPEN, (-1, 0)), r"start \(-1, 0\) is outside"),
        (lambda: grid.flood_fill(OPEN, (0, 4)), "columns 0 to 3"),
        (lambda: grid.flood_fill(OPEN, (0.0, 1)), "pair of integers"),
        (lambda: grid.flood_fill(OPEN, 3), "pair of integers"),
        (lambda: grid.label(OPEN, connectivity=6), "4 or 8"),
        (lambda: grid.is_connected(OPEN, threads=0), "threads"),
        (lambda: match3.scan(OPEN, threads=-1), "threads"),
        (lambda: grid.distances(OPEN, (0, 0)), "list of"),
        (lambda: grid.distances(OPEN, [(0, 0), (2**32, 0)]), r"sources\[1\].*outside"),
        (lambda: flood.Game([[0, 256]]), "0 to 255, not 256"),
        (lambda: flood.Game([[0, -1]]), "0 to 255, not -1"),
        (lambda: flood.Game(OPEN, start=(3, 0)), "outside"),
        (lambda: flood.Game(OPEN, move_limit=-1), "move_limit"),
        (lambda: flood.Game(OPEN).play(256), "color"),
        (lambda: scatter(width=0), "width"),
        (lambda: scatter(height=2.0), "height must be an integer"),
        (lambda: scatter(fraction=float("nan")), "fraction"),
        (lambda: scatter(fraction=1.01), "fraction"),
        (lambda: scatter(fraction="0.4"), "fraction"),
        (lambda: scatter(seed=-1), "seed"),
        (lambda: scatter(seed=2**64), "seed"),
        (lambda: scatter(seed=10**5000), "seed"),
        (lambda: scatter(count=-1), "count"),
        (lambda: scatter(count=2, first=2**64 - 1), "first"),
        (lambda: scatter(rng="mt"), "'native' or 'dotnet'"),
        (lambda: scatter(exact="no"), "exact"),
        (lambda: scatter(rng="dotnet", seed=2**31), "seed"),
        (lambda: scatter(rng="dotnet", seed=2**31 - 1, count=2), "past int32"),
        (lambda: scatter(rng="dotnet", seed=-1, count=3), "cross zero"),
        (lambda: crossword.layout(size=2, seed=1), "size"),
        (lambda: crossword.layout(size=8, seed=1, min_length=5), "max_length"),
        (lambda: crossword.empty_runs([[2]], 0, 0, 1, True), "marks"),
        (lambda: crossword.empty_runs(OPEN, 3, 0, 1, True), "row"),
        (lambda: crossword.empty_runs(OPEN, 0, 0, 0, True), "length"),
        (lambda: crossword.empty_runs(OPEN, 0, [0, 2], 3, True), r"across slot of length 3 at \(0, 2\) runs off"),
        (lambda: crossword.empty_runs(OPEN, 1, 0, 3, False), "down slot .* runs off"),
        (lambda: crossword.empty_runs(OPEN, [0, 1], [0, 1, 2], 1, True), "broadcast"),
        (lambda: crossword.empty_runs([OPEN] * 3, [0, 1], 0, 1, True), "first axis"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: scatter(width=16385),
        lambda: scatter(count=10**13),
        lambda: scatter(count=10**30),
        lambda: crossword.layout(size=65, seed=1),
        lambda: crossword.layout(size=8, seed=1, count=10**13),
        lambda: match3.scan(np.broadcast_to(OPEN, (10**13, 3, 4))),
        lambda: grid.is_connected(np.broadcast_to(OPEN, (10**13, 3, 4))),
    ],
)
def test_limits(call):
    with pytest.raises(LimitError):
        call()
