import html.parser
import json
from dataclasses import replace

import ipuz
import puz
import pytest
import xdformat
from support import ROOT, public_data

from noripan import InputError, crossword
from noripan.crossword import Puzzle

SAMPLE = ROOT / "tests/samples/crossword/stage-v1.json"
CLUES = {"bad": "Not “good” — at all", "ace": '<b>1 & "best"</b> ~ top. A1'}


@pytest.fixture
def small():
    return replace(crossword.fill(["####A", "B..#.", "####."], CLUES, seed=1), title="<Tiny>", author="Zoë")


def test_numbering(small):
    assert [(entry.number, entry.across, entry.answer) for entry in small.entries] == [
        (1, False, "ACE"),
        (2, True, "BAD"),
    ]


@pytest.mark.parametrize("suffix", [".json", ".ipuz", ".xd", ".puz"])
def test_round_trip(small, suffix, tmp_path):
    stage = crossword.generate(words="en", seed=1)
    for puzzle in (small, replace(small, circles=((1, 1),), notes="A note", copyright="© Us"), stage):
        puzzle.save(tmp_path / f"a{suffix}")
        loaded = Puzzle.load(tmp_path / f"a{suffix}")
        if puzzle is stage and suffix != ".json":
            assert loaded.blanks == stage.blanks or suffix == ".xd"
            loaded = replace(loaded, tray=stage.tray, blanks=stage.blanks)
        assert loaded == puzzle


def test_the_formats_own_libraries_read_ours(small, tmp_path):
    for suffix in ("ipuz", "xd", "puz"):
        small.save(tmp_path / f"a.{suffix}")
    document = ipuz.read((tmp_path / "a.ipuz").read_text("utf-8"))
    assert document["clues"]["Down"] == [[1, '&lt;b&gt;1 &amp; "best"&lt;/b&gt; ~ top. A1']]
    assert document["puzzle"][1] == [2, 0, 0, "#", 0]
    assert list(xdformat.xdfile((tmp_path / "a.xd").read_text("utf-8")).iteranswers()) == [
        ("D", 1, "ACE"),
        ("A", 2, "BAD"),
    ]
    across = puz.read(tmp_path / "a.puz").clue_numbering().across
    assert [(clue.number, clue.solution, clue.text) for clue in across] == [(2, "BAD", CLUES["bad"])]


def test_hangul(tmp_path):
    stage = crossword.generate(seed=1)
    for suffix in (".ipuz", ".xd"):
        stage.save(tmp_path / f"a{suffix}")
        assert Puzzle.load(tmp_path / f"a{suffix}").entries == stage.entries
    ipuz.read((tmp_path / "a.ipuz").read_text("utf-8"))
    with pytest.raises(InputError, match=r"save it as \.ipuz"):
        stage.save(tmp_path / "a.puz")
    assert not (tmp_path / "a.puz").exists()


@pytest.mark.parametrize(
    ("name", "answer", "clue"),
    [
        ("3x.ipuz", "BANANA", "Treat for a monkey"),
        ("3x.puz", "BANANA", "Treat for a monkey"),
        ("first.ipuz", "NEIF", "A fist"),
        ("own_ko_3x3.ipuz", "수영장", "헤엄치는 곳"),
        ("own_ko_3x3.xd", "가로수", "길가의 나무"),
        ("unicode.puz", "PHI", "φ"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*numbered afresh")
def test_public_samples(name, answer, clue, tmp_path):
    puzzle = Puzzle.load(public_data(f"crossword/formats/{name}"))
    assert {entry.answer: entry.clue for entry in puzzle.entries}[answer] == clue
    for suffix in (".json", ".ipuz", ".xd", ".puz")[: 3 if "ko" in name else 4]:
        puzzle.save(tmp_path / f"a{suffix}")
        loaded = Puzzle.load(tmp_path / f"a{suffix}")
        if name == "first.ipuz" and suffix in (".xd", ".puz"):  # they cannot hold its author's numbers
            pairs = zip(loaded.entries, puzzle.entries, strict=True)
            loaded = replace(loaded, entries=tuple(new._replace(number=old.number) for new, old in pairs))
        assert (loaded.entries, loaded.rebus, loaded.title) == (puzzle.entries, puzzle.rebus, puzzle.title)


def test_the_stored_sample():
    puzzle = Puzzle.load(SAMPLE)
    assert (
        puzzle.grid == ("가로수", "##영", "##장") and puzzle.tray == ("장", "수") and puzzle.blanks == ((0, 2), (2, 2))
    )


def test_the_page_keeps_text_as_text(small, tmp_path):
    small.save(tmp_path / "a.html")
    tags, texts, parser = [], [], html.parser.HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed((tmp_path / "a.html").read_text("utf-8"))
    assert "b" not in tags and "tiny" not in tags and tags.count("td") == 30
    assert f"{CLUES['ace']} (3)" in texts and "<Tiny>" in texts
    assert "".join(text for text in texts if len(text) == 1 and text.strip()) == "12" + "1A2BADCE"


@pytest.mark.parametrize(
    ("suffix", "change", "message"),
    [
        (".ipuz", {"dimensions": {"width": 4, "height": 3}}, "3 rows of 4 cells"),
        (".ipuz", {"solution": None}, 'no "solution"'),
        (".ipuz", {"kind": ["http://ipuz.org/sudoku#1"]}, "not a crossword"),
        (".ipuz", {"clues": {"Across": [[9, "Lost"]]}}, "no cell has"),
        (".json", {"tray": ["A"]}, '"tray"'),
        (".json", {"blanks": [[0, 0]]}, '"blanks"'),
        (".json", {"grid": ["AB", "C"]}, "ragged"),
        (".json", {"version": 3}, "upgrade"),
    ],
)
def test_refusals(small, suffix, change, message, tmp_path):
    small.save(path := tmp_path / f"a{suffix}")
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | change))
    with pytest.raises(InputError, match=message) as caught:
        Puzzle.load(path)
    assert str(path) in str(caught.value)
