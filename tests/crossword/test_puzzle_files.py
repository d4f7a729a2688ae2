"""Puzzle files and patterns as other programs write them."""

import json
import pickle
from dataclasses import replace

import ipuz
import puz
import pytest
from support import ROOT

from noripan import InputError, crossword
from noripan.crossword import Game, Puzzle, tooling

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CASES, SAMPLES = ROOT / "tests/crossword/cases", ROOT / "tests/samples/crossword"
CORNER = {"CAT": "Pet", "TOE": "Digit"}
RING = {**CORNER, "WOE": "Grief", "COW": "Milker"}
CAT, COW, TOE, WOE = (0, 0, True), (0, 0, False), (0, 2, False), (2, 0, True)
TOP, BOTTOM, RIGHT = [[1, 1], [2, 1], [3, 1]], [[1, 3], [2, 3], [3, 3]], [[3, 1], [3, 2], [3, 3]]
RICH = {
    "intro": "Read <i>this</i> &amp; that",
    "editor": "A &amp; B",
    "date": "12/21/1913",
    "puzzle": [[10, "x", 20], [0, "#", 0], ["B", 0, 0]],
    "clues": {
        "Across": [
            {"number": 10, "clue": "Paw", "enumeration": "3,3", "continued": [{"direction": "Down", "number": 20}]},
            {"number": "B", "clue": "Grief", "enumeration": 3},
        ],
        "Down": [[10, "Milker"]],
    },
}


def clues(puzzle):
    return {entry.answer: entry.clue for entry in puzzle.entries}


@pytest.fixture
def written(tmp_path):
    def write(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def ring(written):
    """Load the ring of CAT, COW, TOE and WOE, with some keys of its ipuz changed."""
    document = json.loads((CASES / "puzzle-listed-solution.ipuz").read_text("utf-8"))
    return lambda **changes: Puzzle.load(written("ring.ipuz", json.dumps(document | changes)))


def assert_saves_whole(puzzle, folder):
    for name in ("a.ipuz", "a.json"):
        puzzle.save(folder / name)
        assert Puzzle.load(folder / name) == puzzle
    unknown = {"cells", "continued"}  # the ipuz package refuses a clue that has these keys
    known = json.loads((folder / "a.ipuz").read_bytes(), object_hook=lambda it: {k: it[k] for k in it.keys() - unknown})
    ipuz.read(json.dumps(known))
    Game(puzzle).save(folder / "game.json")
    assert Game.load(folder / "game.json").puzzle == Game.from_bytes(Game(puzzle).to_bytes()).puzzle == puzzle
    assert Puzzle.from_bytes(puzzle.to_bytes()) == pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dot-blocks.xd", CORNER),
        ("lowercase-rebus.xd", {"ADOTB": "An address"}),
        ("colon-block.puz", CORNER),
        ("clues-by-cells.ipuz", RING),
        ("listed-solution.ipuz", RING),
    ],
)
def test_cases(name, expected, tmp_path):
    puzzle = Puzzle.load(CASES / f"puzzle-{name}")
    assert clues(puzzle) == expected and (expected != CORNER or puzzle.grid == ("CAT", "##O", "##E"))
    assert_saves_whole(puzzle, tmp_path)


def test_all_of_an_ipuz_is_kept(ring, tmp_path):
    puzzle = ring(**RICH)
    assert (puzzle.intro, puzzle.metadata) == ("Read this & that", {"editor": "A & B", "date": "1913-12-21"})
    assert (puzzle.enumerations, puzzle.links) == ({CAT: "3,3", WOE: "3"}, {CAT: (TOE,)})
    assert ([entry.number for entry in puzzle.entries], puzzle.labels) == ([10, 10, 20, 1], {(0, 1): "x", (2, 0): "B"})
    assert_saves_whole(puzzle, tmp_path)
    assert Puzzle.load(SAMPLES / "puzzle-v2.json") == Game.load(SAMPLES / "game-v2.json").puzzle == puzzle


def test_json_is_version_2_only_when_it_must_be(ring, tmp_path):
    renumbered = {"puzzle": [[1, 0, 7], [0, "#", 0], [3, 0, 0]], "clues": {}}
    for changes in ({}, {"intro": "Hi"}, {"editor": "Ed"}, renumbered):
        for saved in (ring(**changes), Game(ring(**changes))):
            saved.save(tmp_path / "a.json")
            assert json.loads((tmp_path / "a.json").read_text("utf-8"))["version"] == 1 + bool(changes)
        assert tooling.document(ring(**changes))["version"] == 1 + bool(changes)


@pytest.mark.parametrize("moved", [lambda x, y: [x, y], lambda x, y: [x - 1, y - 1], lambda x, y: [y - 1, x - 1]])
def test_cells_from_any_origin(ring, moved):
    def clue(text, cells):
        return {"clue": text, "cells": [moved(*cell) for cell in cells]}

    puzzle = ring(clues={"Across": [clue("Grief", BOTTOM), clue("Pet", TOP)], "Down": [clue("Digit", RIGHT)]})
    assert clues(puzzle) == RING | {"COW": ""}


@pytest.mark.parametrize(
    "names",
    [
        {"numbers": [1, 2]},
        {"number": "1/2"},
        {"number": "1, 2 down"},
        {"number": "1,2d"},
        {"cells": TOP + RIGHT},
        {"number": 1, "continued": [{"direction": "Down", "cells": RIGHT}]},
    ],
)
def test_linked_clues(ring, names, tmp_path):
    puzzle = ring(clues={"Across": [{"clue": "Paw", **names}], "Down": [[2, "See 1"]]})
    assert puzzle.links == {CAT: (TOE,)} and clues(puzzle) == {"CAT": "Paw", "TOE": "See 1", "COW": "", "WOE": ""}
    assert_saves_whole(puzzle, tmp_path)


def test_numbers_that_are_missing_or_repeated(ring, tmp_path):
    puzzle = ring(puzzle=[[5, 0, 0], [0, "#", 0], [5, 0, 0]], clues={"Across": [[5, "Pet"], [5, "Grief"]]})
    assert [(entry.number, entry.clue) for entry in puzzle.entries] == [(5, "Pet"), (5, ""), (0, ""), (5, "Grief")]
    assert_saves_whole(puzzle, tmp_path)


def test_empty(ring):
    shown = [[1, {"cell": "-", "value": "-"}, 2], ["-", "#", "-"], [3, "-", "-"]]
    assert ring(empty="-", puzzle=shown, solution=[list("CAT"), list("O-O"), list("WOE")]) == ring()
    with pytest.raises(InputError, match=r"leaves cell \(0, 1\) empty"):
        ring(empty="-", puzzle=shown, solution=[list("C-T"), list("O#O"), list("WOE")])
    assert ring(solution=[list("007"), list("O#O"), list("WOE")]).grid[0] == "007"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"solution": [[["C", "B"], "A", "T"], list("O#O"), list("WOE")]}, "several solutions"),
        ({"solution": [[{"Across": "C", "Down": "B"}, "A", "T"], list("O#O"), list("WOE")]}, "several solutions"),
        ({"clues": {"Across": [[1, "Pet"], [1, "Feline"]]}}, "two clues"),
        ({"clues": {"Across": [["1, 9", "Pet"]]}}, "link is left out"),
        ({"clues": {"Across": [{"number": 1, "clue": "Pet", "cells": TOP[:2]}]}}, "goes by its number"),
    ],
)
def test_doubts_are_named(ring, changes, message):
    with pytest.warns(UserWarning, match=message):
        assert ring(**changes).grid == ("CAT", "O#O", "WOE")


def test_links_must_name_entries(ring, tmp_path):
    with pytest.raises(InputError, match="not whole words"):
        ring(clues={"Across": [{"clue": "Pet", "cells": TOP[:2]}]})
    wrong = replace(ring(), links={CAT: ((1, 1, True),)})
    for save in (wrong.to_bytes, lambda: wrong.save(tmp_path / "a.html")):
        with pytest.raises(InputError, match="no entry's"):
            save()


@pytest.mark.parametrize("suffix", [".xd", ".puz"])
def test_plainer_formats_tell_what_they_can(ring, suffix, tmp_path):
    with pytest.warns(UserWarning, match="numbered afresh"):
        ring(**RICH).save(tmp_path / f"a{suffix}")
    puzzle = Puzzle.load(tmp_path / f"a{suffix}")
    assert clues(puzzle) == {"CAT": "Paw (3,3)", "COW": "Milker", "TOE": "See 1 Across", "WOE": "Grief (3)"}
    assert (puzzle.intro or puzzle.notes) == "Read this & that"


def test_the_sections_of_an_xd(written):
    content = (
        "## Grid\n\n❶AT\n..O\n..E\n\n## Clues\n\n<!-- easy -->\nA1. Pet ~ BOBCAT ~ TOMCAT\nA1 ^Hint: Wild\n\n"
        "D2. Digit ~ T|OE\n\n## Design\n\n<style>O { background: circle }</style>\n\nO..\n##.\n##O\n\n"
        "## Start\n\n.A.\n##.\n##.\n\n## Notes\n\nHello\n\n## Metadata\n\nREBUS: ❶=BOBC\neditor: Ed\n"
    )
    puzzle = Puzzle.load(written("a.xd", content))
    assert clues(puzzle) == {"BOBCAT": "Pet", "TOE": "Digit"} and tooling.givens(puzzle) == {(0, 1)}
    assert (puzzle.circles, puzzle.notes, puzzle.metadata) == (((0, 0), (2, 2)), "Hello", {"editor": "Ed"})


@pytest.mark.parametrize("rest", ["CA.\n##.\n##.\n\n\nA1. Pet ~ CA.", "CA.\n##O\n##E\n\n\nA1. Pet"])
def test_an_xd_that_is_partly_solved(written, rest):
    with pytest.raises(InputError, match="no solution"):
        Puzzle.load(written("a.xd", f"Title: Draft\n\n\n{rest}"))


def test_a_colon_in_a_word_of_a_puz(written, tmp_path):
    puzzle = Puzzle.load(written("a.xd", "Title: Noon\n\n\n12:00\n\n\nA1. Noon ~ 12:00"))
    puzzle.save(tmp_path / "a.puz")
    assert Puzzle.load(tmp_path / "a.puz") == puzzle


def test_encodings(written, tmp_path):
    puzzle = Puzzle.load(written("a.xd", "Title: Дом\n\n\nЩИ\n\n\nA1. Зверь ~ ЩИ", "cp1251"), encoding="cp1251")
    assert clues(puzzle) == {"ЩИ": "Зверь"}
    for name, saved in (("a.ipuz", puzzle), ("a.json", puzzle), ("game.json", Game(puzzle))):
        saved.save(tmp_path / name)
        loaded = type(saved).load(written(name, (tmp_path / name).read_text("utf-8"), "cp1251"), encoding="cp1251")
        assert getattr(loaded, "puzzle", loaded) == puzzle
    assert tooling.load_pattern(written("a.txt", "Щ..", "cp1251"), encoding="cp1251") == ("Щ..",)
    document = puz.Puzzle()
    document.width, document.height, document.fill = 2, 1, "--"
    document.solution, *document.clues = (word.encode("cp1251").decode("latin-1") for word in ("ЩИ", "Зверь"))
    document.save(str(tmp_path / "a.puz"))
    assert Puzzle.load(tmp_path / "a.puz", encoding="cp1251").entries == puzzle.entries
    document.solution, document.clues = "OX", ["Café pet".encode().decode("latin-1")]
    document.save(str(tmp_path / "a.puz"))
    with pytest.warns(UserWarning, match="--encoding"):
        Puzzle.load(tmp_path / "a.puz")
    assert clues(Puzzle.load(tmp_path / "a.puz", encoding="utf-8")) == {"OX": "Café pet"}


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("#,,\n,,\n,,#\n", "#.. ... ..#"),
        ("#;;\r\n#;c;\r\n#;;\r\n", "#.. #C. #.."),
        ("\t\t#\n\t\t\n\t\t\n", "..# ... ..."),
        ('sep=;\n"#";"";""\n"";"";""\n', "#.. ..."),
        (",,\n,,\n", "... ..."),
        (",,,\n,#,.,\n,.,.,\n,,,\n", "#. .."),
        ("#,.,\n.,,.\n", "#.. ..."),
        ("C . .\n\n# # .\n", "C.. ##."),
        ("…;\n##.;\n", "... ##."),
    ],
)
def test_patterns(written, content, rows):
    assert tooling.load_pattern(written("a.csv", content)) == tuple(rows.split())


def test_doubtful_patterns(written):
    for content, message in ((".,.,.\n,,.\n", "blocks or open"), ("#  \n # \n  #\n", "only blocks")):
        with pytest.raises(InputError, match=message):
            tooling.load_pattern(written("a.csv", content))
    with pytest.warns(UserWarning, match="names the columns"):
        tooling.load_pattern(written("a.csv", "0,1,2\n#,,\n"))


@pytest.mark.parametrize(
    ("word", "metadata", "start"),
    [
        ("שלום", {}, 'lang="he" dir="rtl"'),
        ("سلام", {}, 'lang="ar" dir="rtl"'),
        ("학교", {}, 'lang="ko" dir="ltr"'),
        ("cat", {"language": '"><b>'}, 'lang="en" dir="ltr"'),
        ("ação", {}, 'lang="und" dir="ltr"'),
        ("ação", {"language": "pt_BR"}, 'lang="pt-BR" dir="ltr"'),
    ],
)
def test_the_page_has_a_language(word, metadata, start, tmp_path):
    replace(crossword.arrange([word], seed=1), metadata=metadata).save(tmp_path / "a.html")
    assert f"<html {start}>" in (tmp_path / "a.html").read_text("utf-8")


def test_the_page_shows_links_and_gives_no_answer_away(ring, tmp_path):
    replace(ring(**RICH), labels={(2, 0): "<b>"}).save(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert all(text in page for text in ("Read this &amp; that", "10, 20 Down.", "Paw (3,3)", "See 10 Across"))
    assert "TOE" not in page and "<b>" not in page
