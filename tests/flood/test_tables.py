import pytest
from support import ROOT

from noripan import InputError, flood
from noripan.flood import tooling

CASES = ROOT / "tests" / "flood" / "cases"
BOARD = ["01201", "12012", "20120"]
BODY = "0,1,2,0,1\n1,2,0,1,2\n2,0,1,2,0\n"
NUMBERED = "0,0,1,2,0,1\n1,1,2,0,1,2\n2,2,0,1,2,0\n"


def spelled(puzzles):
    return [[tooling.spelled(row) for row in puzzle.board.tolist()] for puzzle in puzzles]


def parse(content, **options):
    return spelled(tooling.parse(content, "a.csv", **options))


def test_the_stored_cases():
    assert spelled(flood.load_boards(CASES / "flood-doubled-returns.csv")) == [["0120", "1201", "2012", "0120"]]
    assert spelled(flood.load_boards(CASES / "flood-pandas-header.csv", header=True)) == [BOARD]
    with pytest.warns(UserWarning, match="header=True"):
        assert spelled(flood.load_boards(CASES / "flood-pandas-header.csv")) == [["01234", *BOARD]]


@pytest.mark.parametrize("header", [None, True])
@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize(
    "content",
    [
        "c0,c1,c2,c3,c4\n" + BODY,
        "one,two,three,four,five\n" + BODY,
        "# one,two,three,four,five\n" + BODY,
        ",0,1,2,3,4\n" + NUMBERED,
        "My board\n\n,0,1,2,3,4\n" + NUMBERED,
        ",A,B,C,D,E\n" + NUMBERED,
        "index,one,two,three,four,five\n" + NUMBERED,
        '"","V1","V2","V3","V4","V5"\n"1",0,1,2,0,1\n"2",1,2,0,1,2\n"3",2,0,1,2,0\n',
    ],
)
def test_clear_labels_are_left_out(content, separator, header):
    assert parse(content.replace(",", separator), header=header) == [BOARD]


@pytest.mark.parametrize(
    ("content", "kept", "dropped"),
    [
        ("0,1,2,3,4\n" + BODY, ["01234", *BOARD], BOARD),
        ("1\t2\t3\t4\t5\n" + BODY, ["12345", *BOARD], BOARD),
        ("A,B,C,D,E\n" + BODY, ["abcde", *BOARD], BOARD),
        ("board\n" + "\n".join(BOARD), ["board", *BOARD], BOARD),
        ("0,1,2\n2,1,0\n", ["012", "210"], ["210"]),
        ("0,1,1\n1,0,1\n2,1,0\n", ["011", "101", "210"], ["11", "01", "10"]),
    ],
)
def test_doubtful_labels_stay_with_a_warning(content, kept, dropped):
    with pytest.warns(UserWarning, match=r"a\.csv, line 1: .*header=True \(--header\).*--no-header"):
        assert parse(content) == [kept]
    assert parse(content, header=False) == [kept]
    assert parse(content, header=True) == [dropped]


def test_several_boards_with_labels():
    assert parse("\n".join([",0,1,2,3,4\n" + NUMBERED] * 2)) == [BOARD] * 2
    assert parse("\n".join(["0,1,2,3,4\n" + BODY] * 2), header=True) == [BOARD] * 2
    assert parse(f"0,1,2,3,4\n{BODY}\n{BODY}", header=True) == [BOARD] * 2
    assert parse(f"{BODY}\n0,1,2\n2,1,0\n") == [BOARD, ["012", "210"]]


@pytest.mark.parametrize("header", [None, True])
def test_a_table_with_a_board_in_each_row(header):
    boards = [["012", "120", "201"], ["111", "222", "000"]]
    assert parse("board,moves\n012120201,4\n111222000,2\n", header=header) == boards
    assert parse(",board,moves\n0,012120201,4\n1,111222000,2\n", header=header) == boards


def test_decimal_commas_do_not_part_cells():
    assert parse("1,0;2,0\n2,0;0,0\n") == [["12", "20"]]


def test_options(tmp_path):
    (tmp_path / "a.txt").write_text(BODY, "cp500")
    assert spelled(flood.load_boards(tmp_path / "a.txt", encoding="cp500")) == [BOARD]
    with pytest.raises(InputError, match="header must be"):
        parse(BODY, header="no")
