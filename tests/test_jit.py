"""Compiled code gets what the Python API gives, and is refused what the kernels would misread."""

from dataclasses import asdict

import numpy as np
import pytest
from numba import njit
from numba.core.errors import TypingError
from support import ROOT, python

from noripan import InputError, NoSolutionError, crossword, flood, grid, jit, maps, match3, yut
from noripan._core import _kernels

WALLS = maps.scatter(width=13, height=9, fraction=0.4, seed=1)
NOISE = np.random.default_rng(1).integers(0, 3, (9, 13))


def test_grids():
    assert np.array_equal(jit.grid.flood_fill(NOISE, (2, 3), 8), grid.flood_fill(NOISE, (2, 3), connectivity=8))
    assert jit.grid.is_connected(WALLS) and not jit.grid.is_connected(NOISE > 0)
    np.testing.assert_equal(jit.grid.label(WALLS), grid.label(WALLS))
    floor = np.argwhere(~WALLS)
    assert np.array_equal(jit.grid.distances(WALLS, floor[::20]), grid.distances(WALLS, floor[::20]))
    ends = tuple(floor[0].tolist()), tuple(floor[-1].tolist())
    assert np.array_equal(jit.grid.shortest_path(WALLS, *ends), grid.shortest_path(WALLS, *ends))
    with pytest.raises(NoSolutionError, match="no path"):
        jit.grid.shortest_path(np.array([[False, True, False]]), (0, 0), (0, 2))
    assert np.array_equal(jit.match3.scan(NOISE), match3.scan(NOISE))


@pytest.mark.parametrize("name", ["scatter", "caves", "rooms", "maze"])
def test_generators(name):
    settings = {"width": 31, "height": 17, "seed": 2**64 - 1, **({"fraction": 0.3} if name == "scatter" else {})}
    assert np.array_equal(getattr(jit.maps, name)(index=5, **settings), getattr(maps, name)(first=5, **settings))


def test_metrics_repair_and_the_editor():
    assert jit.maps.measure(WALLS)._asdict() == asdict(maps.measure(WALLS))
    assert np.array_equal(jit.maps.repair(NOISE > 0), maps.repair(NOISE > 0))
    ours, theirs = jit.maps.edit(WALLS), maps.Editor(WALLS)
    for cell in np.ndindex(WALLS.shape):
        assert jit.maps.can_place(ours, cell) == theirs.can_place(cell)
        assert (jit.maps.remove(ours, cell) or jit.maps.place(ours, cell)) == (
            theirs.remove(cell) or theirs.place(cell)
        )
    assert np.array_equal(jit.maps.walls_of(ours), theirs.walls)


def test_flood():
    level = flood.generate(width=8, height=6, colors=4, seed=3, first=2, par=9)
    board, solution = jit.flood.generate(8, 6, 4, 3, 2, 9)
    assert np.array_equal(board, level.board) and tuple(solution) == level.solution
    moves, bound = jit.flood.solve(board)
    ours, theirs = jit.flood.start(board), flood.Game(board)
    untouched = jit.flood.clone(ours)
    for color in moves.tolist():
        assert not jit.flood.won(ours) and jit.flood.play(ours, color) == theirs.play(color)
        assert np.array_equal(jit.flood.board_of(ours), theirs.board)
    assert jit.flood.won(ours) and len(moves) == bound == 9 and not jit.flood.won(untouched)


def test_crosswords():
    marks, slots = jit.crossword.layout(9, 1, 4)
    made = crossword.layout(size=9, seed=1, first=4, count=1)
    assert np.array_equal(marks, made.marks[0]) and np.array_equal(slots, made.slots[0, : made.slot_counts[0]])
    letters, blanks, tray = jit.crossword.generate(jit.crossword.prepare("ko"), 50, 1, 2)
    puzzle = crossword.generate(stage=50, seed=1, first=2)
    assert ["".join(chr(code) if code else "#" for code in row) for row in letters] == list(puzzle.grid)
    assert tuple(map(chr, tray)) == puzzle.tray and list(zip(*blanks.nonzero(), strict=True)) == list(puzzle.blanks)


def test_a_crossword_game():
    cw, puzzle = jit.crossword, crossword.generate(stage=50, seed=1)
    letters, blanks, tray = cw.generate(cw.prepare("ko"), 50, 1)
    ours, theirs = cw.start(letters, blanks, tray, 1), crossword.Game(puzzle, hints=1)
    untouched, last = cw.clone(ours), puzzle.blanks[-1]
    assert cw.remove(ours, last) == -1
    cw.place(ours, last, 2)
    assert cw.board_of(ours)[last] == tray[2] and cw.remove(ours, last) == 2
    fixed = cw.hint(ours)
    assert fixed == theirs.hint()
    with pytest.raises(InputError, match="no hints"):
        cw.hint(ours)
    with pytest.raises(InputError, match="outside"):
        cw.place(ours, (0, 8), 0)
    with pytest.raises(InputError, match="a letter for each blank"):
        cw.start(letters, blanks, tray[1:].copy())
    tiles = tray.tolist()
    for cell in puzzle.blanks:
        tile = tiles.index(letters[cell])
        tiles[tile] = 0
        if cell != fixed:
            assert cw.place(ours, cell, tile) == bool(theirs.place(cell, chr(letters[cell])))
    assert cw.won(ours) and np.array_equal(cw.board_of(ours), letters) and not cw.won(untouched)


@pytest.mark.parametrize("events", [False, True])
def test_match3(events):
    m3, level = jit.match3, match3.Level.examples()["everything"]
    ours, theirs = m3.start(m3.prepare(level), 4, 2, events), match3.Game(level, seed=4, index=2)
    first = m3.clone(ours)
    assert not m3.swap(ours, np.uint8([0, 0, 5, 5]))
    while not m3.over(ours):
        assert m3.legal_moves(ours).tolist() == [[*a, *b] for a, b in theirs.legal_moves()]
        move, expected = m3.hint(ours), theirs.swap(*theirs.hint())
        if events and theirs.moves_used % 2:
            assert m3.swap_events(ours, move)[["kind", "wave", "tile"]].tolist() == [each[:3] for each in expected]
            assert np.array_equal(m3.tile_ids(ours), theirs.tile_ids)
        else:
            assert m3.swap(ours, move)
        assert np.array_equal(m3.layer(ours), theirs.board) and np.array_equal(m3.layer(ours, m3.JELLY), theirs.jelly)
    assert (m3.score(ours), m3.tiles_cleared(ours)) == (theirs.score, theirs.tiles_cleared)
    assert (m3.outcome(ours), m3.moves_used(ours), m3.moves_used(first)) == (theirs.outcome, theirs.moves_used, 0)
    assert m3.goals_left(ours).sum() == sum(theirs.goals_left.values())


def test_a_guess_changes_only_the_refills():
    m3 = jit.match3
    game = m3.start(m3.prepare(match3.Level()), 4, 0, False)
    twins = m3.clone(game), m3.guess(game, 1), m3.guess(game, 1), m3.guess(game, 2)
    assert len({m3.layer(twin).tobytes() for twin in twins}) == 1
    assert all(m3.swap(twin, m3.hint(game)) for twin in twins)
    assert len({m3.layer(twin).tobytes() for twin in twins}) == 3


def test_yut():
    rules = yut.Rules(players=3)
    ours, theirs = jit.yut.start(jit.yut.prepare(rules), 5, 1), yut.Game(rules, seed=5, index=1)
    while jit.yut.winner(ours) < 0:
        assert (jit.yut.player(ours), jit.yut.side(ours)) == (theirs.player, theirs.side)
        assert all(jit.yut.banked(ours, steps) == theirs.bank.count(steps) for steps in range(-1, 6))
        if jit.yut.must_throw(ours):
            events, expected = jit.yut.throw(ours), theirs.throw()
        else:
            move = jit.yut.legal_moves(ours)[jit.yut.hint(ours, jit.yut.HEURISTIC)]
            events, expected = jit.yut.play(ours, move), theirs.play(theirs.hint("heuristic"))
        assert events.tolist() == expected
        for side, stations in enumerate(theirs.position.pieces):
            assert [jit.yut.pieces(ours, side, at) for at in range(31)] == np.bincount(stations, minlength=31).tolist()
    assert jit.yut.winner(ours) == theirs.winner
    with pytest.raises(InputError, match="not legal"):
        jit.yut.play(ours, move)


@pytest.mark.parametrize(
    ("walls", "message"),
    [
        (NOISE, "walls must be an array of uint8 or bool"),
        (WALLS[:, ::2], "walls must be C-contiguous"),
        (np.asfortranarray(WALLS), "walls must be C-contiguous"),
        (WALLS[None], r"the shape \(height, width\)"),
    ],
)
def test_a_wrong_dtype_or_layout_does_not_compile(walls, message):
    with pytest.raises(TypingError, match=message):
        njit(lambda walls: jit.grid.is_connected(walls))(walls)


def test_floats_do_not_compile():
    with pytest.raises(TypingError, match="cells must be an array of integers"):
        jit.grid.flood_fill(NOISE / 2, (0, 0), 4)
    with pytest.raises(TypingError, match="row must be an integer"):
        jit.grid.flood_fill(NOISE, (0.5, 0), 4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: jit.grid.flood_fill(NOISE, (2**32, 0), 4), "start must be inside"),
        (lambda: jit.grid.is_connected(WALLS[:0]), "sides must be from 1"),
        (lambda: jit.grid.distances(WALLS, np.array([[2**32, 0]])), "outside the grid"),
        (lambda: jit.maps.scatter(8, 8, 0.5, -1), "seed and index at least 0"),
        (lambda: jit.maps.scatter(8, 10**9, 0.5, 1), "sides must be from 1"),
        (lambda: jit.maps.edit(NOISE > 0), "one region"),
        (lambda: jit.maps.place(jit.maps.edit(WALLS), (9, 0)), "outside the map"),
        (lambda: jit.match3.start(jit.match3.prepare(match3.Level())[:0], 1, 0, False), "must come from prepare"),
    ],
)
def test_bad_values_are_refused_and_never_wrapped(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.subprocess
def test_a_cached_parallel_function_loads_in_a_new_process_and_refuses_another_abi(tmp_path):
    (script := tmp_path / "user.py").write_text("""
import sys
from numba import njit, prange
from noripan._core import _kernels
_kernels.ABI_VERSION = int(sys.argv[1])
from noripan import jit, match3

@njit(cache=True, parallel=True)
def total(level, games):
    score = jit.match3.score(jit.match3.start(level, 1, 0))
    for index in prange(games):
        game = jit.match3.start(level, 1, index)
        while not jit.match3.over(game):
            jit.match3.swap(game, jit.match3.legal_moves(game)[0])
        score += jit.match3.score(game)
    return score

print(total(jit.match3.prepare(match3.Level()), 20), sum(total.stats.cache_hits.values()))
""")
    score = 0
    for index in range(20):
        game = match3.Game(match3.Level(), seed=1, index=index)
        while not game.over:
            game.swap(*game.legal_moves()[0])
        score += game.score
    for hits in (0, 1):
        done = python(script, _kernels.ABI_VERSION)
        assert (done.stdout, done.stderr) == (f"{score} {hits}\n", "")
    assert "InputError: this function was cached under an earlier" in python(script, _kernels.ABI_VERSION + 1).stderr


@pytest.mark.subprocess
@pytest.mark.parametrize(("name", "words"), [("numba_maps", "200 of 200 are connected"), ("numba_bot", "lookahead")])
def test_the_examples_run(name, words, tmp_path):
    done = python(ROOT / "examples" / f"{name}.py", 200, env={"NUMBA_CACHE_DIR": str(tmp_path)})
    assert words in done.stdout and not done.stderr
