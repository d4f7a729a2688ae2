"""A game that one host starts from a pack and saves goes on in every other, to the same bytes.

Each host's program takes GAME start|resume SOURCE TARGET STEPS. One that resumes first undoes a move, where it can.
"""

import itertools
import subprocess
from functools import cache
from pathlib import Path

import pytest
from embedding_support import c_program

from noripan import crossword, flood, match3, yut

HERE = Path(__file__).parent
HOSTS, SEED = ("python", "c", "mono", "dotnet", "javascript"), 2**64 - 3
FIRST_LEG, LAST_LEG = 5, 1000
GAMES = {"flood": flood, "match3": match3, "crossword": crossword, "yut": yut}


@cache
def pack_of(name):
    if name == "match3":
        return match3.Pack([match3.Level(), match3.Level.examples()["finale"]], [0, 1]).to_bytes()
    if name == "crossword":
        return crossword.Pack(crossword.generate(stage=300, seed=1, count=2), [0, 1]).to_bytes()
    return b"" if name == "yut" else flood.pack(levels=2, seed=1).to_bytes()


def started(name, data):
    if name == "yut":
        return yut.Game(yut.Rules(players=3), seed=SEED)
    level = GAMES[name].Pack.from_bytes(data)[1]
    if name == "flood":
        return flood.Game.from_bytes(flood.Pack._stored(level))  # which knows its solution, as in the other hosts
    return match3.Game(level, seed=SEED) if name == "match3" else crossword.Game(level, hints=1000)


def step(name, game):
    if name == "flood":
        game.play((game.color + 1) % 4)
    elif name == "crossword":
        game.hint()
    elif name == "yut":
        game.throw() if game.must_throw else game.play(game.hint("expert", skill=0.5))
    else:
        game.swap(*game.hint(skill=0.5))
        if not game.over and game.moves_used % 3 == 0:
            game.use("hammer", (2, 2))


def python_leg(name, action, data, steps):
    game = started(name, data) if action == "start" else GAMES[name].Game.from_bytes(data)
    if action == "resume" and name != "yut":
        game.undo()
    for _ in range(steps):
        if not game.over:
            step(name, game)
    return game.to_bytes()


@pytest.fixture(scope="module")
def leg(tmp_path_factory, csharp, npm_project):
    folder = tmp_path_factory.mktemp("relay")
    commands = {runtime: csharp(runtime, HERE / "Relay.cs") for runtime in ("mono", "dotnet")}
    commands |= {"c": [c_program(folder, HERE / "relay.c")], "javascript": ["node", npm_project / "relay.mjs"]}

    def play(host, name, action, data, steps):
        if host == "python":
            return python_leg(name, action, data, steps)
        (folder / "source").write_bytes(data)
        subprocess.run([*commands[host], name, action, folder / "source", folder / "target", str(steps)], check=True)
        return (folder / "target").read_bytes()

    return play


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("first", "second"), list(itertools.product(HOSTS, repeat=2)))
def test_a_saved_game_goes_on(leg, name, first, second):
    saved = leg(first, name, "start", pack_of(name), FIRST_LEG)
    ended = leg(second, name, "resume", saved, LAST_LEG)
    assert ended == python_leg(name, "resume", python_leg(name, "start", pack_of(name), FIRST_LEG), LAST_LEG)
    assert GAMES[name].Game.from_bytes(ended).over and not GAMES[name].Game.from_bytes(saved).over
