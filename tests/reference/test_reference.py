import numpy as np
import pytest
from support import ROOT, digits, drawn, golden

from noripan.reference import compiled, crossword, dotnet, flood, maps, match3


@pytest.fixture(params=["plain", "njit"])
def build(request):
    return compiled if request.param == "njit" else lambda module: module


def test_dotnet_random(build):
    rng = build(dotnet)
    for case in golden("dotnet_random"):
        state = rng.seeded(case["seed"])
        assert [rng.next_sample(state) for _ in case["next"]] == case["next"]
        for draws in case["ranges"]:
            state = rng.seeded(case["seed"])
            assert [rng.next_between(state, draws["lo"], draws["hi"]) for _ in range(20)] == draws["values"]
        assert rng.shuffled(20, case["seed"]).tolist() == case["shuffle20"]


def test_flood(build):
    for case in golden("flood"):
        board = digits(case["board"])
        selected = np.zeros(board.shape, bool)
        build(flood).play(board, selected, int(board[0, 0]))
        assert np.array_equal(selected, digits(case["initial_selected"]))
        for color, step in zip(case["moves"], case["steps"], strict=True):
            build(flood).play(board, selected, color)
            assert np.array_equal(board, digits(step["board"]))
            assert np.array_equal(selected, digits(step["selected"]))


def test_maps(build):
    for case in golden("maps"):
        size = case["width"], case["height"], float(case["fraction"])
        assert build(maps).attempts(*size) == case["attempts"]
        if build is compiled or case["width"] * case["height"] <= 200:  # the plain one is quadratic, and slow
            assert np.array_equal(build(maps).scatter(*size, case["seed"]), drawn(case["walls"]))


def test_match_scan(build):
    for case in golden("match_scan"):
        boards = digits(case["board"])[None]
        matched = build(match3).scan(boards)[0]
        assert np.array_equal(matched, digits(case["matched"]))
        assert matched.any() == case["found"]
        assert build(match3).match_types(boards)[0].tolist() == case["match_type"]


@pytest.mark.parametrize("fixed", [False, True])
def test_crossword_blocking(build, fixed):
    for case in golden("crossword_erase"):
        marks = np.array(case["before"], np.int8)
        build(crossword).block(marks, fixed)
        assert marks.tolist() == ((fixed and case["after_fixed"]) or case["after"])


@pytest.mark.parametrize("fixed", [False, True])
def test_crossword_empty_runs(build, fixed):
    for case in golden("crossword_runs"):
        slots = np.array([[list(case["slot"].values())]], np.int8)
        room = build(crossword).empty_runs(np.array([case["marks"]], np.int8), slots, fixed)
        assert room[0, 0].tolist() == ((fixed and case["empty_fixed"]) or case["empty"])


@pytest.mark.parametrize(
    ("size", "as_posted", "when_fixed"), [(8, 10.0, 10.3), (9, 8.2, 12.4), (10, 14.0, 15.0), (11, 10.5, 17.1)]
)
def test_crossword_layout_has_the_posts_mean_slots(size, as_posted, when_fixed):
    for fixed, mean in ((False, as_posted), (True, when_fixed)):
        assert compiled(crossword).layout(size, 1, 5000, fixed, False)[2].mean() == pytest.approx(mean, abs=0.3)


def test_crossword_layout_is_the_same_plain_and_compiled():
    for plain, fast in zip(crossword.layout(9, 4, 20), compiled(crossword).layout(9, 4, 20, False, True), strict=True):
        assert np.array_equal(plain, fast)


def test_references_import_no_kernel():
    for path in (ROOT / "src" / "noripan" / "reference").glob("*.py"):
        imports = [line for line in path.read_text("utf-8").splitlines() if "import " in line and "noripan" in line]
        assert all("noripan.reference" in line for line in imports)
