"""What every game's packs have in common."""

import json
import pickle
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser

import pytest

from noripan import InputError, crossword, flood, match3

MARKUP = "<script>alert(1)</script>"
MAKERS = {
    "crossword": lambda: crossword.pack(levels=4, seed=1),
    "match3": lambda: match3.pack(levels=4, seed=1, curve=(0.99, 0.97), moves=(8, 20)),
    "flood": lambda: flood.pack(levels=4, seed=1, sizes=(5, 8)),
}
made = cache(lambda game: MAKERS[game]())
GAMES = pytest.mark.parametrize("game", MAKERS)


@GAMES
def test_a_pack_is_a_sequence(game):
    pack = made(game)
    assert len(pack) == len(pack.difficulty) == 4 and pack[-1] is list(pack)[3] and "4 " in repr(pack)
    assert type(pack[1:3]) is type(pack) and pack[1:3].difficulty.tolist() == pack.difficulty[1:3].tolist()
    assert pack == MAKERS[game]() != pack[::-1] and not pack.difficulty.flags.writeable


@GAMES
def test_it_comes_back_whole(game, tmp_path):
    pack, kind = made(game), type(made(game))
    pack.save(tmp_path / "a" / "b")
    assert {path.name for path in (tmp_path / "a" / "b").iterdir()} == {"pack.json", "pack.bin", "pack.html"}
    assert all(kind.load(tmp_path / "a" / "b" / name) == pack for name in ("", "pack.json", "pack.bin"))
    assert kind.load(tmp_path / "a" / "b").settings == pack.settings
    assert kind.from_bytes(pack.to_bytes()) == pack == pickle.loads(pickle.dumps(pack))


@GAMES
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda document: document.update(version=2), "upgrade"),
        (lambda document: document.update(game="chess"), "chess"),
        (lambda document: document.update(levels=3), '"levels" must be a list'),
        (lambda document: document["levels"].pop(), "4 numbers, for 3 levels"),
        (lambda document: document["levels"].insert(2, []), " 3: it must be an object"),
        (lambda document: document["levels"][1].update(version=99), " 2: .*upgrade"),
        (lambda document: document["difficulty"].insert(0, "hard"), "a difficulty"),
        (lambda document: document.update(difficulty=[[0, 0]] * 4), "a difficulty"),
        (lambda document: document.update(settings=[]), '"settings" must be an object'),
    ],
)
def test_a_damaged_document_is_refused(game, change, message, tmp_path):
    made(game).save(tmp_path)
    document = json.loads((tmp_path / "pack.json").read_text("utf-8"))
    change(document)
    (tmp_path / "pack.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        type(made(game)).load(tmp_path)


@GAMES
def test_damaged_bytes_are_refused(game):
    data = made(game).to_bytes()
    for damaged in (data[:-1], data[:100] + bytes([data[100] ^ 1]) + data[101:], b""):
        with pytest.raises(InputError, match=r"damaged|not a pack"):
            type(made(game)).from_bytes(damaged)


def test_a_save_that_cannot_finish_changes_nothing(tmp_path):
    made("crossword").save(tmp_path)
    (tmp_path / "pack.html").chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        made("crossword")[:2].save(tmp_path)
    with pytest.raises(InputError, match="no levels"):
        made("crossword")[:0].save(tmp_path)
    assert crossword.Pack.load(tmp_path) == made("crossword")


def test_a_clue_stays_text_on_the_page(tmp_path):
    stage = made("crossword")[0]
    stage = replace(stage, entries=tuple(entry._replace(clue=MARKUP) for entry in stage.entries))
    crossword.Pack([stage], [0.5]).save(tmp_path)
    parser, texts = HTMLParser(), []
    parser.handle_data = texts.append
    parser.feed(page := (tmp_path / "pack.html").read_text("utf-8"))
    assert "<script" not in page and sum(MARKUP in text for text in texts) == len(stage.entries)
