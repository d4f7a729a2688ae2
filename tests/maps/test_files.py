import base64
import gzip
import io
import json
import struct
import zlib

import numpy as np
import pytest
import pytiled_parser
import pytmx
from PIL import Image
from support import ROOT, drawn, layouts_of, public_data
from systems import WINDOWS

from noripan import InputError, LimitError, grid, maps

SUFFIXES = [".txt", ".csv", ".tsv", ".npy", ".png", ".map", ".tmx", ".tmj"]
SAMPLES = ROOT / "tests" / "samples" / "maps"
SAMPLE = drawn(["######", "#..#.#", "#.##..", "#....#"])
SMALL = drawn(["#.#", "..#"])


def loaded(folder, name, content, **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return maps.load(folder / name, **options)


def tmx(*layers, tileset="", attributes='orientation="orthogonal" width="3" height="2"'):
    return f"<map {attributes}>{tileset}{''.join(layers)}</map>"


def layer(data, name="ground", how='encoding="csv"'):
    return f'<layer name="{name}"><data {how}>{data}</data></layer>'


def packed(raw, compression):
    return layer(base64.b64encode(raw).decode(), "walls", f'encoding="base64" compression="{compression}"')


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def png_claiming(width, height):
    data = bytearray(png(Image.new("1", (1, 1))))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


PLAIN_SET = '<tileset firstgid="1" tilecount="4"><image source="a.png"/></tileset>'
MARKED = '<tile id="2"><properties><property name="Collides" type="bool" value="true"/></properties></tile>'
MARKED_SET = PLAIN_SET.replace("</tileset>", f"{MARKED}</tileset>")
RAW = SMALL.astype("<u4").tobytes()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_saved_map_loads_the_same(tmp_path, suffix):
    rng, path = np.random.default_rng(1), tmp_path / f"a & {'맵' if WINDOWS else '<맵>'}{suffix.upper()}"
    for shape, share in [((1, 1), 0), ((1, 1), 1), ((1, 9), 0.5), ((9, 1), 0.5), ((4, 4), 1), ((300, 230), 0.3)]:
        maps.save(walls := rng.random(shape) < share, path)
        assert (found := maps.load(path)).dtype == bool and np.array_equal(found, walls)
    for cells in layouts_of(SAMPLE * -3):
        maps.save(cells, path)
        assert np.array_equal(maps.load(path), SAMPLE)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_stored_samples_load(suffix):
    assert np.array_equal(maps.load(SAMPLES / f"level{suffix}"), SAMPLE)


@pytest.mark.parametrize("side", [20, 300])
def test_other_readers_read_our_tiled_files(tmp_path, side):
    walls = maps.caves(width=side + 7, height=side, seed=1)
    metrics = maps.measure(walls)
    for name in ("a.tmx", "a.tmj"):
        maps.save(walls, tmp_path / name)
        level = pytiled_parser.parse_map(tmp_path / name)
        assert np.array_equal(level.layers[0].data, walls + 1)
        assert level.tilesets[1].tiles[1].properties == {"wall": True}
        ends = {
            each.name: (each.coordinates.y // 16, each.coordinates.x // 16) for each in level.layers[1].tiled_objects
        }
        assert ends == {"start": metrics.start, "goal": metrics.goal}
    level = pytmx.TiledMap(str(tmp_path / "a.tmx"))
    assert [[level.tile_properties[gid]["wall"] for gid in row] for row in level.layers[0].data] == walls.tolist()
    assert level.get_object_by_name("goal").x // 16 == metrics.goal[1]
    with Image.open(tmp_path / level.tilesets[0].source) as image:
        assert image.size == (32, 16)


def test_a_given_end_is_kept_and_so_is_a_painted_tileset(tmp_path):
    (tmp_path / "noripan-tiles.png").write_text("painted")
    maps.save(SAMPLE, tmp_path / "a.tmj", goal=(1, 4))
    objects = json.loads((tmp_path / "a.tmj").read_text("utf-8"))["layers"][1]["objects"]
    assert [(each["name"], each["y"] // 16, each["x"] // 16) for each in objects] == [("start", 1, 2), ("goal", 1, 4)]
    assert (tmp_path / "noripan-tiles.png").read_text("utf-8") == "painted"


@pytest.mark.parametrize(
    ("name", "side", "scenarios"),
    [
        ("arena", 49, "arena.map"),
        ("maze512-32-9", 512, "maze512-32-9.map"),
        ("random-32-32-10", 32, "random-32-32-10-random-1"),
    ],
)
def test_moving_ai_maps_hold_their_scenarios(name, side, scenarios):
    walls = maps.load(public_data(f"maps/{name}.map"))
    assert walls.shape == (side, side) and walls.any()
    lines = public_data(f"maps/{scenarios}.scen").read_text("utf-8").splitlines()[1:]
    for line in lines[:: len(lines) // 30]:
        col, row, to_col, to_row, octile = map(float, line.split()[4:])
        steps = len(grid.shortest_path(walls, (int(row), int(col)), (int(to_row), int(to_col)))) - 1
        assert octile - 0.01 <= steps <= octile * 2**0.5 + 0.01


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", "\ufeffLevel 1\r\n\r\n  #.# \r\n\r\n S.#\r\n".encode("utf-16-le"), {}),
        ("a.txt", "첫째 지도\n# . #\n. . #".encode("cp949"), {}),
        ("a.txt", "# #\n  #\n", {}),
        ("a.txt", "T~T\n,~T\n", {"wall_tiles": "T"}),
        ("a.txt", "1.000e+00 0.000e+00 1.000e+00\n0.0 0.0 1.0\n", {}),
        ("a.csv", 'My level;;\na;b;c\n"1"; 0 ;1;\n;;\nFALSE;0;TRUE\n', {}),
        ("a.csv", "7,-1,12\n3,-1,7\n", {"wall_tiles": [7, 12]}),
        ("a.map", "type octile\nwidth 3\nheight 2\nmap\nTSW\nG.O\n\n", {}),
        ("a.npy", npy(np.asfortranarray(SMALL * 1.0)), {}),
        ("a.png", png(Image.fromarray(~SMALL)), {}),
        ("a.png", png(Image.fromarray(np.where(SMALL, 9000, 60000).astype(np.uint16))), {}),
        ("a.png", png(Image.fromarray((SMALL[..., None] * [0, 0, 0, 255]).astype(np.uint8))), {}),
        ("a.png", png(Image.fromarray(~SMALL).resize((12, 8))), {"scale": 4}),
        (
            "a.tmx",
            tmx(layer(f"3,1,{3 | 0xE0000000},0,2,1"), f"<group>{layer('0,0,0,0,4,3')}</group>", tileset=MARKED_SET),
            {},
        ),
        ("a.tmx", tmx(layer("1,1,1,1,1,1"), layer("2,0,3,0,0,4", "Collision"), tileset=PLAIN_SET), {}),
        ("a.tmx", tmx(layer("1,1,1,1,1,1"), layer("2,0,3,0,0,4", "7"), tileset=PLAIN_SET), {"layer": "7"}),
        ("a.tmx", tmx(layer("2,1,3,1,1,2")), {"wall_tiles": [2, 3]}),
        (
            "a.tmx",
            tmx(layer('<tile gid="1"/><tile/><tile gid="1"/><tile/><tile/><tile gid="1"/>', how=""), tileset=PLAIN_SET),
            {},
        ),
        ("a.tmx", tmx(packed(gzip.compress(RAW), "gzip"), tileset=PLAIN_SET), {}),
        ("a.tmx", tmx(packed(RAW, ""), tileset='<tileset firstgid="1" source="gone.tsx"/>'), {}),
        ("a.tmx", tmx(layer("13,11,13,11,11,13"), tileset='<tileset firstgid="11" source="set.tsx"/>'), {}),
    ],
    ids=lambda value: value if value in SUFFIXES else "",
)
def test_files_as_people_make_them(tmp_path, name, content, options):
    (tmp_path / "set.tsx").write_text(MARKED_SET)
    assert np.array_equal(loaded(tmp_path, name, content, **options), SMALL)


@pytest.mark.parametrize(
    ("name", "content", "error", "cause"),
    [
        ("a.txt", "#.#\n\n#.\n", InputError, "line 3: the row has 2 cells, and line 1 has 3"),
        ("a.txt", "#x#\n#.#\n", InputError, "line 1, cell 2: unknown tile 'x'"),
        ("a.txt", "XXX\n...\n", InputError, "line 1, cell 1: unknown tile 'X'"),
        ("a.txt", "#.\n..\n\n.#\n..\n", InputError, "2 maps"),
        ("a.txt", "\n", InputError, "no rows"),
        ("a.txt", "#" * 16385, LimitError, "limit"),
        ("a.csv", "1,,1\n0,0,1", InputError, "cell 2: unknown tile ''"),
        ("a.csv", ",0,1\n1,0,\n0,1,1", InputError, "line 1, cell 1: unknown tile ''"),
        ("a.csv", "1,2\n0,0", InputError, "unknown tile '2'"),
        ("a.map", "type octile\nheight 3\nwidth 2\nmap\n..\n", InputError, "1 rows, and its header says 3"),
        ("a.map", "type octile\nheight 1\nwidth 3\nmap\n..\n", InputError, "header says 3"),
        ("a.map", "type octile\nheight 99999\nwidth 2\nmap\n", LimitError, "height"),
        ("a.npy", npy(np.array([[None]])), InputError, "plain numbers"),
        ("a.npy", npy(SMALL * 0.5), InputError, "floats"),
        ("a.npy", npy(SMALL).replace(b"(2, 3), }      ", b"(9999, 9999), }"), InputError, "damaged"),
        ("a.png", png_claiming(100_000, 100_000), LimitError, "100000x100000 pixels"),
        ("a.png", "GIF89a", InputError, "not a PNG"),
        ("a.tmx", tmx(packed(zlib.compress(bytes(10**7)), "zlib")), LimitError, "expands past the 6 tiles"),
        ("a.tmx", tmx(packed(zlib.compress(RAW)[:-3], "zlib")), InputError, "cut short"),
        ("a.tmx", tmx(packed(RAW, "zstd")), InputError, "zstd"),
        ("a.tmx", tmx(layer("1,2,1,1,2,2"), tileset=PLAIN_SET), InputError, "cannot tell which tiles are walls"),
        ("a.tmx", tmx(layer("1,2,1,1,5,2"), tileset=MARKED_SET), InputError, r"unknown tile 5 at \(1, 1\)"),
        ("a.tmx", tmx(layer("1,0"), tileset=MARKED_SET), InputError, "has 2 tiles"),
        ("a.tmx", tmx(layer("1"), tileset='<tileset firstgid="1" source="gone.tsx"/>'), InputError, "is missing"),
        ("a.tmx", tmx(attributes='orientation="orthogonal" infinite="1"'), InputError, "infinite"),
        ("a.tmx", tmx(attributes='orientation="hexagonal"'), InputError, "hexagonal"),
        ("a.tmx", tmx(attributes='orientation="orthogonal" width="99999" height="1"'), LimitError, "width"),
        ("a.tmx", '<!DOCTYPE m [<!ENTITY a "b">]><map/>', InputError, "entities"),
        ("a.tmj", '{"orientation": "orthogonal", "width": 1, "height": 1, "layers": 3}', InputError, "list of"),
        ("a.bmp", "", InputError, "cannot tell a map format"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_files_name_their_cause(tmp_path, name, content, error, cause):
    with pytest.raises(error, match=cause) as caught:
        loaded(tmp_path, name, content)
    assert name in str(caught.value) and "\n" not in str(caught.value)


def test_a_failed_save_loses_nothing(tmp_path):
    for name, options, cause in [
        ("a.tmx", {"start": (0, 0)}, "is a wall"),
        ("a.png", {"scale": 10**6}, "scale"),
        ("a.txt", {"scale": 2}, "scale is for .png"),
    ]:
        (tmp_path / name).write_text("earlier work")
        with pytest.raises(InputError, match=cause):
            maps.save(SAMPLE, tmp_path / name, **options)
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == ["earlier work"] * 3
