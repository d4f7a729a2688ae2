"""With little memory to spare, whatever is past a limit or does not fit is a LimitError."""

import itertools
import json
import sys
from pathlib import Path

import numpy as np
import pytest
from support import python

from noripan import crossword, flood, grid, maps, match3, yut

SIDE, SPARE_BYTES, MANY = 16_384, 48 << 20, 10**9
ON_A_GRID = {
    "flood_fill": lambda cells: grid.flood_fill(cells, (0, 0)),
    "distances": lambda cells: grid.distances(cells, [(0, 0)]),
    "shortest_path": lambda cells: grid.shortest_path(cells, (0, 0), (0, 1)),
    "empty_runs": lambda cells: crossword.empty_runs(cells, 0, 0, 2, True),
    "save": lambda cells: maps.save(cells, "saved.png"),
    "match3.Level": lambda cells: match3.Level(cells=cells),
    **{
        f"{each.__module__}.{each.__name__}": each
        for each in (
            *(grid.label, maps.measure, maps.repair, maps.Editor, flood.Game, flood.solve),
            *(match3.scan, match3.run_lengths, match3.match_types),
        )
    },
}
GENERATORS = {
    "scatter": lambda **size: maps.scatter(**size, fraction=0.4, seed=1),
    "scatter with a fixed cell": lambda **size: maps.scatter(**size, fraction=0.4, seed=1, keep_open=(0, 0)),
    "caves": lambda **size: maps.caves(**size, seed=1),
    "rooms": lambda **size: maps.rooms(**size, seed=1),
    "room_layout": lambda **size: maps.room_layout(**size, seed=1),
    "maze": lambda **size: maps.maze(**size, seed=1),
    "flood.generate": lambda **size: flood.generate(**size, colors=3, seed=1),
    "match3.generate": lambda **size: match3.generate(**size, win_rate=0.5, seed=1),
}
READERS = {
    "map.txt": maps.load,
    "map.png": maps.load,
    "map.tmx": maps.load,
    "boards.txt": flood.load_boards,
    "words.txt": crossword.WordList.load,
    "puzzle.puz": crossword.Puzzle.load,
    "level.json": match3.Level.load,
}


def words(alphabet, length, count):
    return map("".join, itertools.islice(itertools.product(alphabet, repeat=length), count))


def cases():
    """Each is a name and a call. Their inputs are made before the cap is set."""
    grids = {
        "at the limit": np.zeros((SIDE, SIDE), np.uint8),
        "strided": np.broadcast_to(np.int32(0), (SIDE, SIDE)),
        "past the limit": np.zeros((1, SIDE + 1), np.uint8),
    }
    for (name, function), (kind, cells) in itertools.product(ON_A_GRID.items(), grids.items()):
        yield f"{name} {kind}", lambda function=function, cells=cells: function(cells)
    sizes = ({"width": SIDE - 1, "height": SIDE - 1}, {"width": SIDE + 1, "height": 15})
    for name, function in GENERATORS.items():
        for size in (*sizes, {"width": 15, "height": 15, "count": MANY}):
            yield f"{name} {size}", lambda function=function, size=size: function(**size)
    for name, read in READERS.items():
        with open(name, "wb") as file:
            file.truncate(60 << 20)
        yield name, lambda read=read, name=name: read(name)
    Path("lists.json").write_text('{"a": [' + "[]," * 2_000_000 + "0]}")
    game = flood.Game(np.tile(np.arange(8001).astype(np.uint8), (8001, 1)))
    ideographs = [chr(code) for code in (*range(0x4E00, 0x9FA0), *range(0xAC00, 0xD7A0), *range(0x20000, 0x29000))]
    yield from {
        "a file that grows when parsed": lambda: flood.Game.load("lists.json"),
        "a huge game's board": lambda: game.board,
        "a huge game's hint": game.hint,
        "a solver's board": lambda: flood.solve(np.zeros((65, 64), int)),
        "a solver's colors": lambda: flood.solve(np.arange(36).reshape(6, 6)),
        "a solver's batch": lambda: flood.solve(np.broadcast_to(np.uint8(0), (MANY, 8, 8))),
        "a match-3 board": lambda: match3.Level(width=17),
        "match-3 colors": lambda: match3.Level(colors=8),
        "match-3 games": lambda: match3.simulate(match3.Level(), games=MANY, seed=1),
        "a stage": lambda: crossword.generate(size=65, words=["ab", "bc"], seed=1),
        "stages": lambda: crossword.generate(size=8, words=["ab", "bc"], seed=1, count=MANY),
        "layouts": lambda: crossword.layout(size=8, seed=1, count=MANY),
        "a pattern": lambda: crossword.fill(["." * 65] * 65, ["ab"], seed=1),
        "an arrangement": lambda: crossword.arrange(["ab", "bc"], seed=1, width=65),
        "distinct letters": lambda: crossword.WordList(map("".join, zip(*[iter(ideographs)] * 32, strict=False))),
        "words": lambda: crossword.WordList(words("abcdefghijklmnopqrstuvwxyz", 5, 2_000_001)),
        "Yut games": lambda: yut.simulate(yut.Rules(), games=MANY, seed=1),
        "a Yut table": lambda: yut.solve(yut.Rules()),
    }.items()


def outcomes():
    import resource

    found = {}
    for name, call in list(cases()):
        mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (mapped + SPARE_BYTES, resource.RLIM_INFINITY))
        try:
            call()
            found[name] = "no error"
        except Exception as error:
            found[name] = type(error).__name__
    return found


@pytest.mark.subprocess
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_every_limit_under_a_memory_cap(tmp_path):
    folders = [str(folder) for folder in Path(__file__).parents[:2]]
    code = f"import sys; sys.path += {folders!r}; import test_memory_cap as t; print(t.json.dumps(t.outcomes()))"
    done = python("-c", code, cwd=tmp_path, env={"MALLOC_ARENA_MAX": "1"})
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert found == dict.fromkeys(found, "LimitError") and len(found) > 90
