import base64
import json
import tracemalloc

import pytest
import zstandard
from support import ROOT

from noripan import InputError, LimitError, maps
from noripan.maps import _tiled_read

ROOM = "1111 1001 1111"
BOX = '<objectgroup><object width="16" height="16"/></objectgroup>'


def rows(walls):
    return " ".join("".join(map(str, row)) for row in walls.astype(int))


def says(name, value):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def tileset(*tiles, size=16, more=""):
    described = "".join(f'<tile id="{gid - 1}">{content}</tile>' for gid, content in tiles)
    attributes = f'firstgid="1" tilecount="9" tilewidth="{size}" tileheight="{size}" {more}'
    return f'<tileset {attributes}><image source="t.png"/>{described}</tileset>'


def layer(name, cells, more="", inner=""):
    data = ",".join(cells.replace(" ", ""))
    return f'<layer name="{name}" {more}>{inner}<data encoding="csv">{data}</data></layer>'


def objects(*items, name="Collisions", more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(items)}</objectgroup>'


def box(x, y, width, height, more="", inner=""):
    return f'<object x="{x}" y="{y}" width="{width}" height="{height}" {more}>{inner}</object>'


def tmx(*parts, more='orientation="orthogonal" tilewidth="16"'):
    parts = parts if parts[0].startswith("<tileset") else (tileset(), *parts)
    return f'<map {more} tileheight="16" width="4" height="3">{"".join(parts)}</map>'


GROUND, RING, MIXED = layer("Ground", "1" * 12), "2222 2002 2222", "2222 2112 2222"
SOLID, SOFT = says("solid", "true"), says("solid", "false")


@pytest.fixture
def load(tmp_path):
    def loaded(content, **options):
        path = tmp_path / ("a.tmx" if isinstance(content, str) else "a.tmj")
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return rows(maps.load(path, **options))

    return loaded


@pytest.mark.parametrize(
    ("name", "expected", "options"),
    [
        ("unused-false-mark", ROOM, {}),
        ("collision-shapes", ROOM, {}),
        ("collision-objects", ROOM, {}),
        ("group-named-walls", ROOM, {}),
        ("layer-named-01", ROOM, {"layer": "01"}),
        ("infinite", "010 100", {}),
        ("zstd", "010 100", {}),
    ],
)
def test_the_stored_cases(name, expected, options):
    assert rows(maps.load(ROOT / f"tests/maps/cases/tiled-{name}.tmx", **options)) == expected


@pytest.mark.parametrize(
    ("parts", "name"),
    [
        ([tileset((5, SOLID)), GROUND, layer("Walls", RING)], None),
        ([tileset((5, SOLID)), GROUND, layer("A", RING)], "A"),
        ([tileset((5, SOFT)), layer("A", RING)], None),
        ([tileset((1, SOFT)), layer("Walls", MIXED)], None),
        ([tileset((2, says("walkable", "false"))), layer("A", MIXED)], None),
        ([tileset((2, says("isSolid", "1"))), layer("A", MIXED)], None),
        ([tileset((1, SOFT), more='class="Wall"'), layer("A", MIXED)], None),
        ([tileset((2, BOX), (1, SOFT + BOX)), layer("A", MIXED)], "A"),
        ([tileset((2, BOX)), layer("Collision", MIXED)], None),
        ([tileset((2, BOX), (1, "<objectgroup><object><point/></object></objectgroup>")), layer("A", MIXED)], None),
        ([tileset((3, SOLID)), layer("A", "3333 1111 1111"), layer("Walls", "0000 2002 2222")], None),
        ([tileset((2, SOLID)), layer("A", MIXED), layer("Roof", "2" * 12, inner=SOFT)], None),
        ([GROUND, layer("A", RING, 'class="Collision"')], None),
        ([GROUND, layer("A", RING, 'visible="0"', says("collides", "true"))], None),
        ([GROUND, layer("Collision Layer 2", RING), layer("Wall art", "3" * 12)], None),
        ([f'<group name="G">{SOLID}<group>{layer("A", RING)}</group>{layer("B", "1" * 12, inner=SOFT)}</group>'], None),
        ([f'<group name="1">{GROUND}{layer("Walls", RING)}</group>', layer("Walls", "2" * 12)], "1"),
        ([f'<group name="1">{layer("A", RING)}</group><group name="2">{layer("A", "2" * 12)}</group>'], "1/A"),
        ([GROUND, f'<group name="G">{layer("A", "2222 0000 0000")}{layer("B", "0000 2002 2222")}</group>'], "G"),
        ([layer("1", "1" * 12), layer("01", RING)], "01"),
        ([layer("Walls", "0000 2002 2222"), objects(box(0, 0, 64, 16))], None),
    ],
)
def test_ways_to_mark_a_room(load, parts, name):
    assert load(tmx(*parts), layer=name) == ROOM


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (objects(box(14.5, -1, 35, 18.25)), "0110 0000 0000"),
        (objects(box(-99, 32, 999, 99), box(-40, -40, 43, 70)), "0000 0000 1111"),
        (objects(box(0, 0, 64, 48, inner="<ellipse/>")), "0110 1111 0110"),
        (objects(box(0, 0, 64, 48, inner="<capsule/>")), "1111 1111 1111"),
        (objects('<object x="16" y="0"><polygon points="-16,0 44,0 -16,48"/></object>'), "1110 1100 1000"),
        (objects(box(32, 0, 48, 16, 'rotation="90"')), "0100 0100 0100"),
        ('<group offsetx="32">' + objects(box(0, 0, 16, 16), more='offsety="16.0"') + "</group>", "0000 0010 0000"),
        (objects(box(16, 32, 32, 16, 'gid="3"')), "0000 0110 0000"),
        (objects('<object x="16" y="16" gid="3" rotation="90"/>'), "0000 0100 0000"),
        (objects(box(0, 16, 64, 16, 'gid="2"'), box(0, 48, 64, 16, f'gid="{2 + 2**31}"'), name="A"), "1100 0000 0011"),
        (objects(box(0, 0, 16, 16, 'type="wall"'), box(16, 0, 16, 16, 'type="exit"'), name="A"), "1000 0000 0000"),
        (objects(box(0, 0, 16, 16), box(16, 0, 16, 16, inner=SOFT), '<object x="40" y="8"/>'), "1000 0000 0000"),
    ],
)
def test_objects_cover_the_centers_of_cells(load, drawn, expected):
    assert load(tmx(tileset((2, BOX.replace('width="16"', 'width="8"'))), GROUND, drawn)) == expected


def test_objects_by_layer_by_tile_and_in_isometric_maps(load):
    assert load(tmx(GROUND, objects(box(0, 0, 32, 16), name="07")), layer="07") == "1100 0000 0000"
    assert load(tmx(GROUND, objects(box(0, 16, 16, 16, 'gid="3"'), name="A")), wall_tiles=[3]) == "1000 0000 0000"
    centered = tileset(more='objectalignment="center"')
    assert load(tmx(centered, objects(box(24, 24, 16, 16, 'gid="3"')))) == "0000 0100 0000"
    drawn = objects(box(0, 0, 32, 16), box(32, 32, 32, 64, 'gid="3"'), more='offsetx="16" offsety="8"')
    assert load(tmx(drawn, more='orientation="isometric" tilewidth="32"')) == "0110 0010 0000"


def test_templates_have_their_own_tilesets(load, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/set.tsx").write_text(tileset((4, SOLID)))
    (tmp_path / "parts/rock.tx").write_text(
        '<template><tileset firstgid="11" source="set.tsx"/><object gid="14" width="16" height="16"/></template>'
    )
    (tmp_path / "bar.tj").write_text(json.dumps({"object": {"type": "wall", "width": 16, "height": 16}}))
    placed = (
        r'<object template="parts\rock.tx" x="0" y="16"/>',
        f'<object template="parts/rock.tx" x="16" y="16">{SOFT}</object>',
        '<object template="bar.tj" x="16" y="32" width="48"/>',
    )
    assert load(tmx(GROUND, objects(*placed, name="Things"))) == "1000 0000 0111"
    linked = '<tileset firstgid="1" source="parts/set.tsx"/>'
    assert load(tmx(linked, GROUND, objects(*placed, name="Things")), wall_tiles=[4]) == "1100 0000 0000"


def test_one_list_of_walls_serves_many_maps(load):
    assert load(tmx(layer("A", MIXED)), wall_tiles=[2, 7]) == ROOM
    with pytest.warns(UserWarning, match="lists 7"):
        load(tmx(layer("A", "2222 2112 2223")), wall_tiles=[2, 7])


def test_json_of_today_and_of_old(load):
    header = {"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8}
    ground = {"type": "tilelayer", "data": [1, 2, 3]}
    shaped = {"objectgroup": {"objects": [{"width": 8, "height": 8}]}}
    old = {"firstgid": 1, "tileproperties": {"0": {"collides": True}}, "tiles": {"2": shaped}}
    assert load({**header, "tilesets": [old], "layers": [ground]}) == "101"
    corners = [{"x": x, "y": y} for x, y in [(0, 0), (8, 0), (8, 8), (0, 8)]]
    drawn = {"type": "objectgroup", "class": "solid", "objects": [{"x": 8, "y": 0, "polygon": corners}]}
    assert load({**header, "layers": [ground, drawn]}) == "010"


@pytest.mark.parametrize(
    ("parts", "options", "expected", "doubt"),
    [
        ([layer("A", MIXED)], {"wall_tiles": [7]}, "0000 0000 0000", "lists 7, but no cell.*tile 2 x10, tile 1 x2"),
        ([tileset((1, SOFT)), layer("A", MIXED)], {}, "0000 0000 0000", "all floor.*--wall-tile"),
        ([tileset((5, SOLID)), layer("A", MIXED)], {}, "0000 0000 0000", "all floor.*--wall-tile"),
        ([tileset((2, SOLID)), layer("Walls", "2232 2002 2222")], {}, "1101 1001 1111", r"unmarked ones \(3\)"),
        ([layer("A", MIXED)], {"layer": "A"}, "1111 1111 1111", "all wall.*--wall-tile"),
        ([layer("Floor", "0000 0110 0000")], {}, "0000 0110 0000", "give 0 in wall_tiles"),
        ([layer("A", RING), objects(box(0, 0, 9, 9), name="B")], {}, ROOM, r"--layer.*'B' \(1 object\)"),
        ([tileset((2, BOX.replace("16", "3"))), layer("A", MIXED)], {}, ROOM, "smaller or larger"),
        ([layer("Walls", RING, 'offsety="-16"')], {}, ROOM, "offset"),
        ([objects(box(16, 14, 32, 2))], {}, "0110 0000 0000", "1 object.*cross"),
        ([objects('<object x="8" y="8"><polyline points="0,0 32,0 32,32"/></object>')], {}, "1110 0010 0010", "cross"),
    ],
)
def test_a_doubtful_reading_says_so(load, parts, options, expected, doubt):
    with pytest.warns(UserWarning, match=f"a.tmx: .*{doubt}") as caught:
        assert load(tmx(*parts), **options) == expected
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize(
    ("parts", "options", "cause"),
    [
        (
            [tileset((5, SOFT)), layer("A", MIXED), layer("B", RING), objects(box(0, 0, 9, 9), name="C")],
            {},
            r"--layer.*--wall-tile.*'A' \(tile 2 x10, tile 1 x2\); 'B' \(tile 2 x10, 2 empty\); 'C' \(1 object\)",
        ),
        ([f'<group name="G">{GROUND}{layer("A", RING)}</group>'], {"layer": "G"}, "cannot tell.*'G/A'"),
        ([layer("01", RING)], {"layer": "1"}, "no layer '1'.*'01'"),
        ([objects('<object template="gone.tx"/>')], {}, "template 'gone.tx' is missing"),
        ([objects(box("nan", 0, 9, 9))], {}, '"x" must be a number'),
        ([objects(box(0, 0, 9, 9, 'gid="77"'))], {}, "unknown tile 77 in an object"),
    ],
)
def test_a_refusal_names_its_cause(load, parts, options, cause):
    with pytest.raises(InputError, match=cause):
        load(tmx(*parts), **options)


def infinite(*chunks, more=()):
    chunks = [{"x": x, "y": y, "width": 2, "height": 2, "data": data} for x, y, data in chunks]
    layers = [{"type": "tilelayer", "name": "Walls", "chunks": chunks}, *more]
    sizes = {"width": 30, "height": 20, "tilewidth": 8, "tileheight": 8}
    return {"orientation": "orthogonal", "infinite": True, **sizes, "tilesets": [{"firstgid": 1}], "layers": layers}


def test_an_infinite_map_is_cut_to_what_is_drawn(load):
    chunks = (-2, -2, [0, 0, 0, 1]), (0, 0, [0, 1, 0, 0]), (900, 900, [0] * 4)
    assert load(infinite(*chunks)) == "100 001"
    bar = {"type": "objectgroup", "name": "Walls", "objects": [{"x": 0, "y": 8, "width": 24, "height": 8}]}
    assert load(infinite(*chunks, more=[bar])) == "1000 0010 0111"
    with pytest.raises(LimitError, match="width"):
        load(infinite(*chunks, (10**9, 0, [1] * 4)))


def test_zstd_never_expands_past_the_map(load):
    def packed(raw):
        data = base64.b64encode(raw).decode()
        return tmx(f'<layer name="Walls"><data encoding="base64" compression="zstd">{data}</data></layer>')

    with pytest.raises(InputError, match="has 0 tiles"):
        load(packed(zstandard.compress(bytes(range(48)))[:8]))
    large = packed(zstandard.compress(bytes(50 << 20)))
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="expands past"):
            load(large)
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("declared", "saved", "given"),
    [
        ("windows-1251", "cp1251", None),
        ("UTF-8", "utf-16", None),
        ("UTF-8", "cp1251", "cp1251"),
        ("", "koi8-r", "koi8-r"),
    ],
)
def test_encodings(tmp_path, declared, saved, given):
    head = f'<?xml version="1.0" encoding="{declared}"?>' if declared else ""
    (tmp_path / "a.tmx").write_bytes((head + tmx(GROUND, layer("Стены", RING))).encode(saved))
    assert rows(_tiled_read.read(tmp_path / "a.tmx", None, "Стены", given)) == ROOM
