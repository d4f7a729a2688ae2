"""Scenes, pictures and text of levels with their own kinds and flow."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from noripan import LimitError
from noripan.cli import _match3_play
from noripan.match3 import EventKind, Game, Level, Outcome, _fonts, _legend, _pictures
from noripan.match3._motion import Paths, phases
from noripan.match3._piece_art import hues_of
from noripan.match3._scene import Scene

from .showcase import LEVEL, OPENING, grid

SMALL = Level(width=4, height=4, colors=4, tap=True, special_tiles=grid((1, 1, "-"), side=4))


def cell_pixels(level, cell):
    game = Game(level, seed=1)
    painter = _pictures.Painter(Scene(game), game)
    left, top, right, bottom = painter.box(cell)
    return _pictures.draw(game).convert("RGB").crop((left, top, right, bottom)).tobytes()


def play(monkeypatch, capsys, game, *lines):
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
    _match3_play.run(game, None)
    return capsys.readouterr().out


def test_events_rebuild_every_place_and_timer():
    seen = set()
    for seed in range(4):
        game = Game(LEVEL, seed=seed)
        scene, actions = Scene(game), list(OPENING)
        while not game.over:
            for event in game._act(actions.pop(0) if actions else game.hint()):
                scene.apply([event])
                seen.add(event.kind)
            assert scene == Scene(game)
        assert scene != Scene(Game(LEVEL, seed=seed))
    assert seen == set(EventKind)


def test_every_kind_has_its_own_letter_and_hue():
    names = [f"얼음{'가' * count}" for count in range(31)] + ["ßeta"]
    assert len(set(_legend.letters_of(names).values()) - {""}) == len(set(hues_of(names).values())) == 32
    assert hues_of(["log", "ice"])["ice"] == hues_of(["ice"])["ice"]


def test_each_place_trait_and_sign_looks_different():
    base, here = replace(SMALL, board=grid((2, 2, "1"), side=4)), grid((2, 2, "x"), side=4)
    kinds = [
        *({"where": where} for where in ("cover", "floor", "buried")),
        {"where": "cover", "holds": True},
        {"where": "floor", "layers": 2},
        *({"colored": True, "countdown": moves} for moves in (3, 4)),
    ]
    blockers = [{}, {"layers": 2}, {"falls": True}, {"falls": True, "exits": True}, {"color": 1}, {"emits": "area"}]
    jelly = grid((2, 2, "1"), side=4)
    levels = [
        base,
        *(
            replace(base, kinds={"a": kind}, pieces={"a": here}, jelly=jelly if "buried" in kind.values() else None)
            for kind in kinds
        ),
        *(replace(SMALL, kinds={"a": kind}, pieces={"a": here}) for kind in blockers),
        replace(base, kinds={"a": {"where": "edge"}}, pieces={"a": {"right": here}}),
        replace(base, exits=here),
        replace(base, spawn_cells=here),
        replace(base, directions=grid((2, 2, "<"), side=4)),
        replace(base, portals=[((2, 2), (0, 0))]),
        replace(base, portals=[((3, 0), (2, 2))]),
        replace(base, conveyors=[[(2, 1), (2, 2), (2, 3)]]),
        replace(base, conveyors=[[(2, 3), (2, 2), (2, 1)]]),
    ]
    assert len({cell_pixels(level, (2, 2)) for level in levels}) == len(levels)


def test_long_names_stay_in_the_picture_and_a_sheet_has_one_legend():
    name = "W" * 47
    kind = {
        "falls": True,
        "stops_blasts": True,
        "becomes": "color",
        "blast": "cross",
        "countdown": 5,
        "unless_hit": True,
    }
    level = replace(SMALL, kinds={name: kind}, pieces={name: grid((3, 0, "x"), side=4)}, goals={name: True})
    picture = _pictures.draw(game := Game(level, seed=1))
    pixels = np.array(picture.convert("RGB"))
    assert (pixels[:, -4:] == pixels[0, 0]).all()
    assert picture.height < _pictures.contact_sheet([(game, "0")] * 4).height < 2 * picture.height


def test_a_name_that_no_font_has_is_escaped(monkeypatch):
    monkeypatch.setattr(_fonts, "SYSTEM_FONTS", ("no such font.ttf",))
    assert _fonts.legible("a얼", 12)[0] == "a\\uc5bc"
    assert _fonts._has(_fonts.built_in(12), "a") and not _fonts._has(_fonts.built_in(12), "얼")


def test_paths_lead_from_the_last_picture_to_the_next():
    game, seen = Game(LEVEL, seed=1), set()
    scene = Scene(game)
    for events in (each for action in [*OPENING, None] for each in phases(game._act(action or game.hint()))):
        before = {tile: each.cell for tile, each in scene.tiles.items()}
        scene.apply(events)
        if kinds := {event.kind for event in events} & set(_pictures.GLIDES):
            seen |= kinds
            paths = Paths(events)
            for tile, each in scene.tiles.items():
                assert (paths.at(each.cell, 0), paths.at(each.cell, 1)) == (before.get(tile), each.cell)
    assert seen == set(_pictures.GLIDES)


def test_a_gif_plays_every_action_and_glides_if_there_is_room(tmp_path, monkeypatch):
    def frames():
        game.replay().save_gif(tmp_path / "game.gif")
        with Image.open(tmp_path / "game.gif") as gif:
            found = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
        assert found[-1][0].tobytes() == _pictures.draw(game).convert("RGB").tobytes()
        return [milliseconds for _, milliseconds in found]

    game = Game(replace(SMALL, conveyors=[[(3, 0), (3, 1)]], portals=[((3, 2), (0, 3))]), seed=1)
    game.add_moves(2), game.add_special("area"), game.tap((1, 1)), game.use("hammer", (3, 3)), game.use("shuffle")
    times, picture = frames(), _pictures.draw(game)
    assert _pictures.GLIDE_MS in times
    monkeypatch.setattr(_pictures, "MAX_GIF_PIXELS", (len(times) - 1) * picture.width * picture.height)
    assert _pictures.GLIDE_MS not in frames()
    monkeypatch.setattr(_pictures, "MAX_GIF_PIXELS", picture.width * picture.height)
    with pytest.raises(LimitError, match="too long"):
        frames()


def test_text_shows_pieces_flow_and_names():
    text = str(Game(LEVEL, seed=1))
    for part in (
        "B:15",
        "#F2",
        "~G2_N",
        "K4",
        "p2>",
        ">p2",
        "in s2",
        "out",
        ">>",
        "stars 0/2",
        "얼음: cover",
        "[red]: falls",
    ):
        assert part in text
    assert "stars" not in str(Game(Level(), seed=1))


def test_the_player_types_every_action(monkeypatch, capsys):
    game = Game(replace(SMALL, move_limit=1), seed=1)
    typed = [
        "special area",
        "undo",
        "hammer z9",
        "shuffle b2",
        "moves many",
        "special cake",
        "tap a1",
        "help",
        "TAP b2",
    ]
    boosters = ["hammer a1", "row a2", "column b1", "color a1", "free_swap a1 a2", "shuffle"]
    out = play(
        monkeypatch, capsys, game, *typed, "undo", "tap b2", "moves 0", "moves 1", *boosters, "auto", "auto", "moves 3"
    )
    assert [action[0] for action in game.moves[:-1]] == [(1, 1), "add_moves", *(each.split()[0] for each in boosters)]
    for part in (
        "took back special area",
        "hammer takes one cell",
        "shuffle takes no cell",
        "how many",
        "no special to",
    ):
        assert part in out
    assert out.endswith("out of moves\n")


def test_a_hint_may_be_a_tap_and_a_countdown_ends_the_game(monkeypatch, capsys):
    level = Level(
        cells=["...", "###", ".##"],
        tap=True,
        special_tiles=["-..", "...", "..."],
        kinds={"[red]": {"countdown": 1}},
        pieces={"[red]": ["...", "...", "x.."]},
        board=["123", "...", "..."],
        weights=[1, 1, 1, 1, 1, 1],
    )
    out = play(monkeypatch, capsys, game := Game(level, seed=1), "auto", "moves 5")
    assert game.outcome is Outcome.EXPLODED and "exploded" in str(game)
    assert "tap a1\n" in out and "[red]: fixed" in out and out.endswith("exploded\n")
