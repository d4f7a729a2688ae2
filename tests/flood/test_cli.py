import json

import pytest
from PIL import Image
from support import ROOT, noripan

from noripan import flood

from .support import floods

pytestmark = pytest.mark.subprocess
SAMPLES = ROOT / "tests" / "samples" / "flood"
RECIPE = ("--size", "9x4", "--colors", 4, "--seed", 1, "--start", "center")


@pytest.mark.parametrize("suffix", [".txt", ".jsonl", ".json"])
def test_generated_files_solve_to_their_par(tmp_path, suffix):
    out = tmp_path / f"levels{suffix}"
    assert noripan("flood", "generate", *RECIPE, "--count", 3, "--par", 7, "--out", out).returncode == 0
    results = [json.loads(line) for line in noripan("flood", "solve", out, "--json").stdout.splitlines()]
    assert [(result["length"], result["optimal"]) for result in results] == [(7, True)] * 3
    for puzzle, result in zip(flood.load_boards(out), results, strict=True):
        assert floods(puzzle.board, result["moves"], (2, 4))
    if suffix == ".json":
        assert [level["par"] for level in json.loads(out.read_text("utf-8"))] == [7] * 3


def test_solve_reads_standard_input():
    result = noripan("flood", "solve", "-", input="012\n\n2x2:0111,3\n")
    assert result.stdout.splitlines() == [
        "line 1: 2 moves (optimal) 12",
        "line 3: 1 move (optimal, limit 3) 1",
        "2 boards, 3 moves, 2 proven optimal",
    ]


def test_pictures(tmp_path):
    noripan("flood", "generate", *RECIPE, "--count", 4, "--out", tmp_path / "sheet.png")
    noripan("flood", "solve", "-", "--gif", tmp_path / "game.gif", input="012\n")
    with Image.open(tmp_path / "sheet.png") as sheet, Image.open(tmp_path / "game.gif") as gif:
        assert (sheet.format, gif.n_frames) == ("PNG", 3)


def test_playthrough():
    transcript = (SAMPLES / "playthrough.txt").read_text("utf-8").splitlines()
    typed = "".join(f"{line[2:]}\n" for line in transcript if line.startswith("> "))
    shown = noripan("flood", "play", SAMPLES / "playthrough-board.txt", input=typed).stdout.replace("> ", "")
    assert [line.rstrip() for line in shown.splitlines()] == [line for line in transcript if not line.startswith("> ")]


def test_a_game_is_saved_and_resumed(tmp_path):
    path = tmp_path / "my [game].json"
    noripan("flood", "play", *RECIPE, input=f"0\n1\nsave {path}\nquit\n")
    game = flood.Game.load(path)
    assert game.moves[-1] == 1
    assert f"Moves: {len(game.moves)} of {game.move_limit}" in noripan("flood", "play", "--load", path, input="").stdout
    noripan("flood", "play", "--load", path, "--save", path, input="undo\n")
    assert flood.Game.load(path).moves == game.moves[:-1]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("solve", "-"), 2, "standard input, line 2: this row has 2 cells"),
        (("solve", SAMPLES / "levels-v1.txt", "--start", "4,0"), 2, "line 1: --start (4, 0) is outside"),
        (("solve", SAMPLES / "levels-v1.txt", "--gif", "x.gif"), 2, "--gif draws one board"),
        (("generate", *RECIPE, "--out", "x.bmp"), 2, "the suffix of --out"),
        (("generate", *RECIPE, "--par", 99), 1, "no 9x4 board of 4 colors has par 99"),
    ],
)
def test_errors_are_one_line(tmp_path, arguments, status, message):
    result = noripan("flood", *arguments, input="123\n12\n", cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (status, 1) and message in result.stderr
    assert not list(tmp_path.iterdir())
