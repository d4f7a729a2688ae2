"""A sample of each stored format opens, with the content that it was saved with."""

import json
import re

import pytest
from support import ROOT

from noripan import crossword, flood, maps, match3, runs, yut

from .records import SAMPLES


def match3_level(path):
    level = match3.Level.load(path)
    assert (level.name, level.width, level.move_limit) == ("All of it on a large board", 12, 35)
    assert level.goals == {"color3": 40, "ingredients": 1, "jelly": True, "blockers": True}


def match3_replay(path):
    game = match3.Game.load(path)
    assert (game.score, game.moves_used) == (12640, 19)


def match3_design(path):
    """The released C and C# programs play this file."""
    assert path.read_bytes() == match3.Level.load(path.with_suffix(".json")).to_bytes()


def match3_later_level(path):
    level = match3.Level.load(path)
    assert (level.gravity, level.tap, level.stars, level.scores["chest"]) == ("both", True, (100, 2000, 4000), 500)
    assert level.goals == {"line+area": 1, "얼음": True, "log": 3} and level.portals == (((5, 0), (1, 6)),)
    assert level.pieces["얼음"][3, :3].tolist() == [0, 2, 1] and level.pieces["fence"][:, 3].sum(1).tolist() == [2, 1]
    assert level.to_bytes() == path.with_suffix(".bytes").read_bytes()


def match3_kinds(path):
    kinds = match3.Level(kinds=path, goals={"chest": 1}).kinds
    assert list(kinds) == ["key", "chest"]
    assert kinds["chest"] == {"layers": 3, "height": 2, "width": 2, "key": "key", "blast": "area"}


def match3_later_game(path):
    game = match3.Game.load(path)
    assert game.moves[:4] == (("add_special", "area"), ("add_moves", 5), ((0, 3), (0, 3)), ("hammer", (3, 1)))
    assert (game.score, game.moves_used) == (120, 2)
    assert game.to_bytes() == path.with_name("game-v2.bytes").read_bytes()


def maps_level(path):
    level = maps.Level.load(path)
    assert (level.start, level.keys, level.doors) == ((1, 1), ((3, 1),), (((1, 4), (3, 4)),))
    assert level.spawns == {"적": ((1, 6), (3, 6)), "007": ((2, 2),)} and level.rooms.tolist() == [[1, 1, 3, 3]]


def match3_pack(path):
    pack = match3.Pack.load(path)
    assert pack.difficulty.tolist() == [0.25, 0.5] and pack.to_bytes() == path.with_suffix(".bin").read_bytes()
    assert list(pack) == [match3.Level.load(path.with_name(f"level-v{version}.json")) for version in (1, 2)]


def flood_levels(path):
    first, second = flood.load_boards(path)
    assert first.board[0].tolist() == [0, 3, 3, 1, 3, 2, 3, 0, 2] and second.start == (2, 4)
    assert len(flood.solve(second.board, start=second.start).moves) == 7


def flood_game(path):
    game = flood.Game.load(path)
    assert (game.board.tolist(), game.moves, game.move_limit) == ([[0, 2, 2], [2, 2, 0], [2, 0, 200]], (2,), 4)


def flood_pack(path):
    pack = flood.Pack.load(path)
    assert [(level.par, level.move_limit, level.solution) for level in pack] == [(2, 3, (1, 2)), (2, 2, (0, 7))]
    assert pack.to_bytes() == path.with_suffix(".bin").read_bytes()


def crossword_puzzle(path):
    puzzle = crossword.Puzzle.load(path)
    assert (puzzle.grid, puzzle.blanks, puzzle.tray) == (("가로수", "##영", "##장"), ((0, 2), (2, 2)), ("장", "수"))
    assert puzzle.entries[1].clue == "물놀이하는 곳"


def crossword_game(path):
    game = crossword.Game.load(path)
    assert (game.board, game.tray, game.hints_left) == (("가로수", "##영", "##."), ("장",), 1)


def word_list(path):
    assert list(crossword.WordList.load(path)) == ["학교", "TOE", "ACE", "CAT", "TACT"]


def word_list_with_floor(path):
    assert list(crossword.WordList.load(path)) == ["CAT", "TOE", "ACT", "TAT"]
    made = crossword.generate(size=3, words=path, seed=1, count=20)
    assert {entry.answer for puzzle in made for entry in puzzle.entries} == {"CAT", "TOE"}


def crossword_pack(path):
    pack = crossword.Pack.load(path)
    assert len(pack) == 2 and pack.difficulty.tolist() == [0.25, 0.5] and pack[1].entries[1].clue == "물놀이하는 곳"
    assert pack.to_bytes() == path.with_suffix(".bin").read_bytes()


def yut_game(path):
    pieces, came_by = ((0, 0, 5, 16), (3, 3, 23, 30)), ((16, 25), (23, 27))
    assert yut.Game.load(path).position == yut.Position(pieces, player=1, bank=(4,), owed=1, came_by=came_by)


def yut_table(path):
    assert yut.Solution.load(path, yut.Rules(pieces=1)).first_player_wins == pytest.approx(0.509730, abs=1e-6)


def run(path):
    stored = runs.Run(path)
    assert (stored.job, stored.rows, stored.complete) == ("maps.generate", 20, True)
    assert (stored.item(7) == maps.scatter(width=13, height=9, fraction=0.4, seed=5, first=7)).all()


def own_run(path):
    stored = runs.Run(path)
    assert (stored.job, stored.rows, list(stored.failures())) == ("generators:tiles", 5, [(3, "ValueError: unlucky")])
    item = stored.item(4)
    assert item["walls"].shape == (3, 5) and item["walls"].sum() == item["count"] == 4 and item["name"] == "tile 4"
    assert item["heights"].tolist() == [[4, 5], [6, 7]] and item["heights"].dtype == "int16"


def run_row(path):
    """A row has all that it takes to play its game again."""
    row = json.loads(path.read_text("utf-8"))
    rules, bots = yut.Rules(**row["parameters"]["rules"]), row["parameters"]["bots"]
    (again,) = yut.simulate(rules, games=1, seed=row["seed"], first=row["index"], bots=bots)
    figures = "winner", "moves_used", "turns", "captures"
    assert [row[name] for name in figures] == [getattr(again, name) for name in figures] == [1, 61, 42, 7]


def crossword_extras(load):
    def check(path):
        puzzle = load(path)
        assert (puzzle.intro, puzzle.links) == ("Read this & that", {(0, 0, True): ((0, 2, False),)})

    return check


def stored(kind):
    """Each game's own tests check the content of these."""

    def check(path):
        assert kind.load(path).to_bytes() == path.read_bytes()

    return check


# A row for each version of each format in docs/formats.md: its sample, and the check of that.
FORMATS = [
    ("noripan-match3-level", 1, "match3/level-v1.json", match3_level),
    ("noripan-match3-replay", 1, "match3/replay-v1.json", match3_replay),
    ("noripan-match3-level", 2, "match3/level-v2.json", match3_later_level),
    ("noripan-match3-replay", 2, "match3/replay-v2.json", match3_later_game),
    ("noripan-match3-kinds", 1, "match3/kinds-v1.json", match3_kinds),
    ("noripan_match3_design", 1, "match3/level-v1.bytes", match3_design),
    ("noripan-maps-level", 1, "maps/level-v1.json", maps_level),
    ("noripan-flood-level", 1, "flood/levels-v1.json", flood_levels),
    ("noripan-flood-level", 1, "flood/levels-v1.jsonl", flood_levels),
    ("noripan-flood-game", 1, "flood/game-v1.json", flood_game),
    ("noripan-pack", 1, "flood/pack-v1.json", flood_pack),
    ("PACK", 1, "flood/pack-v1.bin", flood_pack),
    ("noripan-crossword", 1, "crossword/stage-v1.json", crossword_puzzle),
    ("noripan-crossword-game", 1, "crossword/game-v1.json", crossword_game),
    ("noripan-crossword", 2, "crossword/puzzle-v2.json", crossword_extras(crossword.Puzzle.load)),
    ("noripan-crossword-game", 2, "crossword/game-v2.json", crossword_extras(lambda p: crossword.Game.load(p).puzzle)),
    (".nwl", 1, "crossword/words-v1.nwl", word_list),
    (".nwl", 2, "crossword/words-v2.nwl", word_list_with_floor),
    ("noripan-pack", 1, "crossword/pack-v1.json", crossword_pack),
    ("PACK", 1, "crossword/pack-v1.bin", crossword_pack),
    ("noripan-pack", 1, "match3/pack-v1.json", match3_pack),
    ("PACK", 1, "match3/pack-v1.bin", match3_pack),
    ("noripan-yut-game", 1, "yut/game-v1.json", yut_game),
    ("noripan-yut-table", 1, "yut/one-piece-v1.table", yut_table),
    ("FLOD", 1, "flood/game-v1.bytes", stored(flood.Game)),
    ("MAT3", 1, "match3/game-v1.bytes", stored(match3.Game)),
    ("MAT3", 2, "match3/game-v2.bytes", match3_later_game),
    ("M3LV", 2, "match3/level-v2.bytes", match3_later_level),
    ("XWPZ", 1, "crossword/puzzle-v1.bytes", stored(crossword.Puzzle)),
    ("XWGM", 1, "crossword/game-v1.bytes", stored(crossword.Game)),
    ("YUTG", 1, "yut/game-v1.bytes", stored(yut.Game)),
    ("noripan-run", 1, "run-v1", run),
    ("noripan-run", 2, "run-v2", own_run),
    ("noripan-run-row", 1, "run-row-v1.json", run_row),
]


@pytest.mark.parametrize(("sample", "check"), [pytest.param(*row[2:], id=row[2]) for row in FORMATS])
def test_a_sample_opens(sample, check):
    check(SAMPLES / sample)


def test_each_version_of_each_documented_format_has_a_sample():
    page = (ROOT / "docs" / "formats.md").read_text("utf-8")
    rows = re.search(r"^\| Format \| Version .*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)[1].splitlines()
    documented = set()
    for _, names, versions, *_ in (row.split("|") for row in rows):
        listed = list(map(int, re.findall(r"\d+", versions)))
        named = re.findall(r"`(.+?)`", names) or [names.strip()]
        documented |= {(name, version) for name in named for version in range(min(listed), max(listed) + 1)}
    assert documented == {(name, version) for name, version, _, _ in FORMATS}
