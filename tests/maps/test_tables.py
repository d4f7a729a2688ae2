import io

import numpy as np
import pytest
from support import ROOT, drawn
from typer.testing import CliRunner

from noripan import InputError, maps
from noripan.cli import _maps_files, _maps_generate, _shared

CASES = ROOT / "tests" / "maps" / "cases"
MAP = ["#.##", "...#", "##.."]
BODY = "1,0,1,1\n0,0,0,1\n1,1,0,0\n"
NUMBERED = "0,1,0,1,1\n1,0,0,0,1\n2,1,1,0,0\n"


@pytest.fixture
def load(tmp_path):
    def load(content, **options):
        (tmp_path / "a.csv").write_bytes(content.encode(options.get("encoding", "utf-8")))
        return ["".join(row) for row in np.where(maps.load(tmp_path / "a.csv", **options), "#", ".")]

    return load


def test_the_stored_cases():
    assert np.array_equal(maps.load(CASES / "map-savetxt.csv", wall_tiles="1"), drawn(["####", "#..#", "####"]))
    assert np.array_equal(maps.load(CASES / "map-row-of-spaces.txt"), drawn(["#.#.#", ".....", "#.#.#"]))
    with pytest.warns(UserWarning, match="no tile 'X', and '#' or '.' is read as floor.*--wall-tile") as caught:
        assert not maps.load(CASES / "map-wall-tile-absent.txt", wall_tiles="X").any()
    assert caught[0].filename == __file__


@pytest.mark.parametrize("header", [None, True])
@pytest.mark.parametrize("wall_tiles", [None, "1"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "content",
    [
        "a,b,c,d\n" + BODY,
        "c0,c1,c2,c3\n" + BODY,
        "Level one,,,\n\nwest,mid,hall,east\n" + BODY,
        ",0,1,2,3\n" + NUMBERED,
        "Level one\n,0,1,2,3\n" + NUMBERED,
        ",a,b,c,d\n" + NUMBERED,
        ",10,20,30,40\n" + NUMBERED,
        "Unnamed: 0,0,1,2,3\n" + NUMBERED,
        "y,x0,x1,x2,x3\n" + NUMBERED,
        "row,west,mid,hall,east\n" + NUMBERED,
        ",0,1,2,3\n5,1,0,1,1\n7,0,0,0,1\n8,1,1,0,0\n",
        '"","V1","V2","V3","V4"\n"1",1,0,1,1\n"2",0,0,0,1\n"3",1,1,0,0\n',
        ",0,1,2,3\n0,True,False,True,True\n1,False,False,False,True\n2,True,True,False,False\n",
        ",0,1,2,3\n0,1.0,,1.0,1.0\n1,,,,1.0\n2,1.0,1.0,,\n",
    ],
)
def test_clear_labels_are_left_out(load, content, separator, wall_tiles, header):
    assert load(content.replace(",", separator), wall_tiles=wall_tiles, header=header) == MAP


def test_numbers_that_are_no_tiles_are_labels(load):
    assert load("0,1,2,3\n" + BODY) == load("   0  1  2  3\n" + NUMBERED.replace(",", "  ")) == MAP
    assert load(NUMBERED + "3,1,1,1,1\n") == [*MAP, "####"]


@pytest.mark.parametrize(
    ("content", "walls", "kept", "dropped"),
    [
        ("0,1,2,3\n" + BODY, "1", [".#..", *MAP], MAP),
        (NUMBERED, "1", [".#.##", "#...#", ".##.."], MAP),
        ("Level\nX...X\n", "X", [".....", "#...#"], ["#...#"]),
        ("key,door,pit\nwall,grass,wall\n", ["wall"], ["...", "#.#"], ["#.#"]),
    ],
)
def test_doubtful_labels_stay_with_a_warning(load, content, walls, kept, dropped):
    with pytest.warns(UserWarning, match=r"a\.csv, line 1: .*header=True \(--header\)"):
        assert load(content, wall_tiles=walls) == kept
    assert load(content, wall_tiles=walls, header=False) == kept
    assert load(content, wall_tiles=walls, header=True) == dropped


def test_one_stray_number_is_not_taken_for_a_label(load):
    with pytest.raises(InputError, match=r"'0 1 2', may be a header, or may hold a mistake.*header=True"):
        load("0,1,2\n1,0,1\n")
    assert load("0,1,2\n1,0,1\n", header=True) == ["#.#"]


@pytest.mark.parametrize(
    ("content", "walls", "expected"),
    [
        ("   \n# #\n   \n", None, ["...", "#.#", "..."]),
        ("###\n   \n###\n", None, ["###", "...", "###"]),
        ("## \n  #\n#  \n", None, ["##.", "..#", "#.."]),
        ("# # \n# # \n", "#", ["#.#.", "#.#."]),
        ("###  \n# #\n###\n \n", None, ["###", "#.#", "###"]),
        ("## \n#  \n", None, ["##.", "#.."]),
        ("#@ #\n#$ #\n", "#", ["#..#", "#..#"]),
        ("X X\n   \nX X\n", "X", ["#.#", "...", "#.#"]),
        ("#####\n#@  #\n# $ #\n", "#", ["#####", "#...#", "#...#"]),
        ("#,,#\n,,\n#,,\n", None, ["#.#", "...", "#.."]),
        (",,\nX,,\nX,X,\n,,\n", "X", ["...", "#..", "##.", "..."]),
        ("\tX\t\n\t\t\nX\t\t\n", "X", [".#.", "...", "#.."]),
        ("X\tX\tX\n\tX\t\n\t\tX\n", "X", ["###", ".#.", "..#"]),
        ("7,3,\n7,3,7\n", "7", ["#..", "#.#"]),
        ("wall,,\nwall,grass,wall\n", ["wall"], ["#..", "#.#"]),
        ("7,3,\n3,7,\n", "7", ["#.", ".#"]),
        ("7,3,\n3,7\n", "7", ["#.", ".#"]),
        (",,\n,1,0\n,0,1\n", None, ["#.", ".#"]),
        ("\t#.\n\t.#\n", None, ["#.", ".#"]),
        ("1,0;0,0\n0,0;1,0\n", [1.0], ["#.", ".#"]),
        ("Level 1\n1 0 1 1\n", "1", ["#.##"]),
        ("#.\n.#\n", "#T", ["#.", ".#"]),
    ],
)
def test_floor_and_margins(load, content, walls, expected):
    assert load(content, wall_tiles=walls) == expected


@pytest.mark.parametrize(
    ("content", "walls", "doubt", "expected"),
    [
        ("# #\n\n# #\n", None, "line 2 is blank", ["#.#", "#.#"]),
        ("#.#\n   \n#.#\n", None, "line 2 is blank", ["#.#", "#.#"]),
        ("7,3\n,\n3,7\n", "7", "line 2 is blank", ["#.", ".#"]),
        ("# # \n### \n", None, "end every row.*wall_tiles", ["#.#", "###"]),
        ("#.t\n", "#T", "no tile 'T'", ["#.."]),
        ("10,0\n0,10\n", "10", "no tile '1'", [".#", "#."]),
        ("type octile\nheight 1\nwidth 2\nmap\n@.\n", "#", "no tile '#'", [".."]),
    ],
)
def test_other_doubts_are_named(load, content, walls, doubt, expected):
    with pytest.warns(UserWarning, match=doubt):
        assert load(content, wall_tiles=walls) == expected


@pytest.mark.parametrize("delimiter", " ,\t")
def test_floats_match_wall_tiles(load, delimiter):
    np.savetxt(file := io.StringIO(), [[12, -1], [3, 250]], delimiter=delimiter)
    assert load(file.getvalue(), wall_tiles=[12, 250]) == ["#.", ".#"]


def test_bad_options(load, tmp_path):
    with pytest.raises(InputError, match="header must be True, False or None"):
        load(BODY, header=0)
    with pytest.raises(InputError, match="no rows of tiles under its header"):
        load("1,0\n", header=True)
    with pytest.raises(InputError, match="header is for"):
        maps.load(tmp_path / "a.png", header=True)


def test_encoding_and_header_reach_the_reader(load, tmp_path):
    assert load("0,1,2\nЖ,.,Ж\n", wall_tiles="Ж", encoding="cp1251", header=True) == ["#.#"]
    app, path = _shared.commands(), str(tmp_path / "a.csv")
    for command in (_maps_files.check, _maps_files.repair, _maps_files.measure, _maps_generate.generate):
        app.command()(command)
    options = [path, "--wall-tile", "Ж", "--encoding", "cp1251", "--header"]
    for name, output in [("check", "1 floor cell in 3x1"), ("repair", "#.#\n"), ("measure", "regions")]:
        assert output in CliRunner().invoke(app, [name, *options]).output
    (tmp_path / "a.csv").write_text("#..\n...\n...\n", "cp500")
    options = ["--size", "3x3", "--fraction", "0", "--seed", "1", "--fixed-walls", path, "--encoding", "cp500"]
    assert CliRunner().invoke(app, ["generate", *options]).stdout == "#..\n...\n...\n"
