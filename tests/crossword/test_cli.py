import json

import pytest
from rich.cells import cell_len
from support import ROOT, noripan
from systems import WINDOWS

from noripan import crossword

pytestmark = pytest.mark.subprocess

SAMPLES = ROOT / "tests/samples/crossword"
MOVES = ["c1 장", "a1 수", "2d 수영복", "z9 수", "c1 -", "hint c3", "1a 가로수"]


def test_generate_prints_aligned_hangul():
    done = noripan("crossword", "generate", "--stage", 450, "--seed", 1)
    puzzle = crossword.generate(stage=450, seed=1)
    assert all(entry.answer in done.stdout for entry in puzzle.entries)
    for line in done.stdout.splitlines()[1:11]:
        assert all(cell_len(line[:at]) % 3 == 0 for at, letter in enumerate(line) if letter >= "가")


def test_json_lines_and_numbered_files(tmp_path):
    done = noripan(
        "crossword", "generate", "--size", 9, "--seed", 1, "--count", 2, "--json", "--out", tmp_path / "s.json"
    )
    expected = crossword.generate(size=9, seed=1, first=1)
    assert json.loads(done.stdout.splitlines()[1])["tray"] == list(expected.tray)
    assert crossword.Puzzle.load(tmp_path / "s-1.json") == expected


def test_it_says_how_to_get_wordnet(tmp_path):
    done = noripan("crossword", "generate", "--words", "en", "--seed", 1, env={"WNSEARCHDIR": str(tmp_path)})
    assert done.returncode == 0 and "wordnet-base" in done.stderr


def test_arrange_reports_what_it_left_out(tmp_path):
    (tmp_path / "words.txt").write_text("cat\ntrout\nbee\n???\n")
    done = noripan("crossword", "arrange", tmp_path / "words.txt", "--seed", 1, "--out", tmp_path / "a.html")
    assert "1 not a word (line 4)" in done.stderr and "could not place 1: BEE" in done.stderr
    assert "TROUT" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("rows", "code", "message"), [("c..\n##.\n##.", 0, ""), ("qx.", 1, "no fill"), ("...\n..", 2, "ragged")]
)
def test_fill(rows, code, message, tmp_path):
    (tmp_path / "pattern.txt").write_text(rows)
    done = noripan("crossword", "fill", tmp_path / "pattern.txt", "--seed", 1)
    assert done.returncode == code and message in done.stderr and ("Across" in done.stdout) == (code == 0)


def test_words_exports(tmp_path):
    done = noripan("crossword", "words", "ko", "--out", tmp_path / "ko.nwl", "--json")
    assert json.loads(done.stdout)["words"] == len(crossword.WordList.load(tmp_path / "ko.nwl"))


def playthrough():
    done = noripan("crossword", "play", SAMPLES / "stage-v1.json", input="\n".join(MOVES) + "\n")
    opening, *replies = done.stdout.split("> ")
    return opening + "".join(f"> {move}\n{reply}" for move, reply in zip(MOVES, replies, strict=True))


def test_playthrough():
    assert playthrough() == (SAMPLES / "playthrough.txt").read_text("utf-8")


def test_a_saved_game_goes_on_and_is_not_spoiled(tmp_path):
    first = noripan("crossword", "play", SAMPLES / "stage-v1.json", input="hint\nsave a.json\nquit\n", cwd=tmp_path)
    second = noripan("crossword", "play", "--load", "a.json", "--save", "b.json", input="hint\n", cwd=tmp_path)
    assert "play --load a.json" in first.stdout and "The solution" not in first.stdout + second.stdout
    assert crossword.Game.load(tmp_path / "b.json").hints_left == 1
    assert noripan("crossword", "play", "--load", "a.json", "--stage", 3, cwd=tmp_path).returncode == 2


def test_korean_prints_in_an_ascii_locale():
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    plain |= {"PYTHONIOENCODING": "ascii"} if WINDOWS else {}
    done = noripan("crossword", "convert", SAMPLES / "stage-v1.json", env=plain)
    assert done.returncode == 0 and "\\uac00" in done.stdout
