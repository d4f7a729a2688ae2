import pytest
from support import ROOT

from noripan import InputError, LimitError, flood

BOARD = [[1, 2, 3], [3, 10, 1], [2, 2, 0]]


@pytest.fixture
def load(tmp_path):
    def load(content, encoding="utf-8", **options):
        (tmp_path / "boards.txt").write_bytes(content.encode(encoding))
        return flood.load_boards(tmp_path / "boards.txt", **options)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "content",
    [
        "123\n3a1\n220",
        "\r\n 123 \r\n3A1\r\n220\r\n\r\n",
        "1233a1220\n",
        "board\tmoves\tsolution\n1233a1220\t4\t32a0\n",
        "3x3:1233A1220,7",
        "3x3c6m5:1233A1220",
        "1 2 3\n3 10 1\n2 2 0",
        "sep=,\nLevel 1\n1.0,2.0,3.0\n3,1.000000000000000000e+01,1\n2,2,0",
        '[{"format": "noripan-flood-level", "version": 1,\n"board": [\n[1, 2, 3], [3, 10, 1], [2, 2, 0]\n]}]',
        "My boards, 2024\n1,2,3,\n3,a,1,\n2,2,0,\n,,,",
        '놀이판\n\n"1";"2";"3"\n# a comment\n3;a;1\n2;2;0',
    ],
)
def test_each_way_to_write_a_board(load, content, encoding):
    assert [puzzle.board.tolist() for puzzle in load(content, encoding)] == [BOARD]


def test_several_boards(load):
    puzzles = load("12\n21\n\n\n1234\n4321\n\n3x2:010101,5\n1x1:0,0\n\n2 4 2\n1 2 1 2\n2 1 2 1\n4\n")
    found = [(puzzle.line, puzzle.board.shape, puzzle.move_limit) for puzzle in puzzles]
    assert found == [(1, (2, 2), None), (5, (2, 4), None), (8, (2, 3), 5), (9, (1, 1), 0), (11, (2, 4), None)]
    assert [puzzle.board.shape for puzzle in load("1" * 81 + "\n" + "2" * 100)] == [(9, 9), (10, 10)]


def test_a_file_that_reads_both_ways_needs_a_layout(load):
    with pytest.raises(InputError, match="line 1: this could be one board of 4x2 or 2 boards of 2x2"):
        load("1234\n4321")
    assert [puzzle.board.shape for puzzle in load("1234\n4321", layout="rows")] == [(2, 4)]
    assert [puzzle.board.shape for puzzle in load("1234\n4321", layout="lines")] == [(2, 2), (2, 2)]


@pytest.mark.parametrize("name", ["levels-v1.txt", "levels-v1.jsonl", "levels-v1.json"])
def test_stored_levels(name):
    levels = flood.generate(width=9, height=4, colors=4, seed=1, start=(2, 4), count=2)
    puzzles = flood.load_boards(ROOT / "tests" / "samples" / "flood" / name)
    assert [(each.board.tolist(), each.start) for each in puzzles] == [
        (board, (2, 4)) for board in levels.board.tolist()
    ]


@pytest.mark.parametrize(
    ("content", "error", "message"),
    [
        ("", InputError, "holds no board"),
        ("123\n12\n123", InputError, "line 2: this row has 2 cells, and the one on line 1 has 3"),
        ("1234\n123\n1234", InputError, "line 2: this row has 3 cells"),
        ("123\n123\n\n12\n1?", InputError, r"line 5: '\?' is not a color"),
        ("12\n1²", InputError, "line 2: '²' is not a color"),
        ("1 2\n1 256", InputError, "line 2: '256' is not a color"),
        ("1,,2\n1,2,3", InputError, "line 1: '' is not a color"),
        ("\n3x3:1234,5", InputError, "line 2: a 3x3 board has 9 cells, not 4"),
        ("0x0:,5", InputError, "line 1: the board has no cells"),
        ("# level 0, 2x2, start 0,0, par 1: 1\n01", InputError, "line 1: the rows that follow"),
        ("# level 0, 2x1, start 0,2, par 1: 1\n01", InputError, "line 1: the start 0,2 is outside"),
        ("NaN,2,3\n1,2,3", InputError, "line 1: 'NaN' is not a color"),
        ("#DIV/0!,2,3\n1,2,3", InputError, "line 1: '#DIV/0!' is not a color"),
        ("1.5,2\n1,2", InputError, r"line 1: '1\.5' is not a color"),
        ('\n[\n{"board": ', InputError, "line 3: the level that starts here is not valid JSON"),
        ("[[0, 1]]", InputError, "line 1: a level must be a JSON object"),
        ('{"format": "noripan-flood-level", "version": 2}', InputError, "line 1: .*upgrade"),
        ("65x1:" + "1" * 65, LimitError, "line 1: the board is 65 cells wide"),
        ("12\n" * 70, LimitError, "line 65: the board is 70 rows high"),
        ("1" * 81 + "\n" + "1" * 80, LimitError, "line 2: 80 cells make no square board"),
        ("1" * 65**2, LimitError, "line 1: the board is 65 cells wide"),
        ("0123456789abcdefghijklmnopqrstuvwxyz", LimitError, "line 1: the board has 36 colors"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_errors_name_the_line(load, content, error, message):
    with pytest.raises(error, match=message):
        load(content)


@pytest.mark.parametrize(
    "caption",
    ["#\xa0level\xa0 0,\xa03x2,\xa0start\xa01,2,\xa0par 1", "# Level 0, 3 x 2, start 1, 2", "# level 0;3x2;start 1;2;"],
)
def test_a_retyped_caption_keeps_its_start(caption, tmp_path):
    (tmp_path / "levels.txt").write_text(f"{caption}\n012\n120\n", "utf-8")
    assert [each.start for each in flood.load_boards(tmp_path / "levels.txt")] == [(1, 2)]
