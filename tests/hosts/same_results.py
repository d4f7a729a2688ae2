"""What the conformance vectors leave out gives the same numbers and text in Python, C# and JavaScript."""

import json
import subprocess
from dataclasses import replace

import conformance
import numpy as np
import pytest
from support import resealed

from noripan import crossword, flood, grid, maps, match3, yut

ROOMS = maps.rooms(width=40, height=30, seed=3, clearance=2)
START, GOAL = (tuple(np.argwhere(~ROOMS)[at].tolist()) for at in (0, -1))
COSTS = 1.0 + np.arange(ROOMS.size).reshape(ROOMS.shape) % 5
WORDS = ["APPLE", "PEAR", "LEMON", "PLUM", "QQQ"]
RULES = yut.Rules(pieces=1)
LEVEL = conformance.level_with_pieces()

CSHARP = """
using System; using System.Collections; using System.Collections.Generic;
using System.IO; using System.Linq; using Noripan;
static class Same {
    static IEnumerable<string> Flat(object value) =>
        value is string ? new[] { (string)value } : value is Cell ? Flat(new[] { ((Cell)value).Row, ((Cell)value).Col })
        : value is IEnumerable ? ((IEnumerable)value).Cast<object>().SelectMany(Flat)
        : new[] { Math.Floor(1000 * Convert.ToDouble(value)).ToString("F0") };
    static object[] L(params object[] items) => items;
    static object With<T>(T value, Func<T, object> use) => use(value);
    static void Main() {
        Func<string, byte[]> file = File.ReadAllBytes;
        bool[,] rooms = Maps.Rooms(40, 30, 3, clearance: 2);
        Cell start = new Cell START, goal = new Cell GOAL;
        var costs = new double[30, 40];
        for (int i = 0; i < costs.Length; i++) costs[i / 40, i % 40] = 1 + i % 5;
        string[] fruit = "APPLE PEAR LEMON PLUM QQQ".Split(' ');
        WordList words = WordList.FromBytes(file("words.nwl"));
        Match3Level level = Match3Level.FromBytes(file("pieces.bytes"));
        YutTable table = YutTable.FromBytes(file("table"));
        var rules = new YutRules(pieces: 1);
        bool[] placed;
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        foreach (object each in L(CASES)) Console.WriteLine(string.Join("|", Flat(each)));
    }
}"""
JAVASCRIPT = """
import { readFileSync as file } from "node:fs";
import { crossword, flood, grid, init, maps, match3, yut } from "noripan";
await init();
const flat = (value) =>
  typeof value === "string" ? [value] : value.cells ? flat(value.cells)
  : typeof value === "object" ? [...value].flatMap(flat) : [String(Math.floor(1000 * Number(value)))];
const use = (value, how) => how(value);
const rooms = maps.rooms({ width: 40, height: 30, seed: 3, clearance: 2 });
const [start, goal] = [START, GOAL];
const costs = { ...rooms, cells: Array.from(rooms.cells, (_, i) => 1 + (i % 5)) };
const fruit = "APPLE PEAR LEMON PLUM QQQ".split(" ");
const words = crossword.WordList.fromBytes(file("words.nwl"));
const level = match3.Level.fromBytes(file("pieces.bytes"));
const [table, rules] = [yut.Table.fromBytes(file("table")), { pieces: 1 }];
for (const each of [CASES]) console.log(flat(each).join("|"));"""


def codes(rows, width=0, height=0):
    rows = [row.ljust(width, "#") for row in (*rows, *[""] * (height - len(rows)))]
    return [[0 if letter == "#" else ord(letter) for letter in row] for row in rows]


def populated():
    level = maps.populate(ROOMS, seed=5, locks=2, spawns={"enemy": 4, "chest": (2, "dead_ends")})
    return level.start, level.goal, level.keys, level.doors, [*level.spawns.values()], level.solution_length


def edited():
    editor = maps.Editor(ROOMS)
    done = [editor.place(START), editor.can_place(START), editor.place(GOAL), editor.remove(START)]
    return done, editor.walls, editor.placeable


def forged():
    """A stored game with a booster, added moves and a special, whose last swap is not legal."""
    game = match3.Game(LEVEL, seed=2**64 - 1, index=2)
    game.add_special("area"), game.add_moves(7), game.use("hammer", (7, 0)), game.swap(*game.hint())
    game.swap(*game.hint())
    data = game.to_bytes()
    return resealed(data[:-12] + bytes([0, 0, 0, 0]) + data[-8:])


def verified():
    verdict = match3.Replay.from_bytes(forged()).verify()
    assert verdict.boosters == {"hammer": 1, "moves": 7, "area_special": 1} and verdict.illegal_move == 4
    return verdict.valid, verdict.illegal_move, verdict.reason, verdict.result.score, 1, 7, 1


def puzzle():
    made = crossword.arrange({"사과": "<b>빨간</b> 과일", "과자": "a snack"}, seed=1)
    return replace(made, title="제목 & title", circles=(made.blanks[1],))


def advised():
    game = yut.Game(RULES, seed=1)
    game.throw("geol")
    return [chance for _, chance in yut.solve(RULES).rank_moves(game.position)], game.hint("expert")


# For each: Python, C# and JavaScript.
CASES = {
    "symmetry": (
        lambda: maps.scatter(width=9, height=8, fraction=0.4, seed=1, symmetry="both", keep_open=(1, 2), clearance=2),
        "Maps.Scatter(9, 8, 0.4, 1, symmetry: MapSymmetry.Both, keep: new Cell(1, 2), clearance: 2)",
        'maps.scatter({ width: 9, height: 8, fraction: 0.4, seed: 1, symmetry: "both", keepRow: 1, keepCol: 2,'
        " clearance: 2 })",
    ),
    "fixed cells": (
        lambda: maps.scatter(width=3, height=1, fraction=1, seed=1, fixed_floor=[[1, 0, 0]], fixed_walls=[[0, 0, 1]]),
        "Maps.Scatter(3, 1, 1, 1, fixedCells: new[,] { { MapCell.Floor, MapCell.Free, MapCell.Wall } })",
        "maps.scatter({ width: 3, height: 1, fraction: 1, seed: 1, fixed: { width: 3, height: 1, cells: [1, 0, 2] } })",
    ),
    "a negative seed of .NET": (
        lambda: maps.scatter(width=9, height=8, fraction=0.4, seed=-5, rng="dotnet"),
        "Maps.ScatterDotNet(9, 8, 0.4, -5)",
        "maps.scatter({ width: 9, height: 8, fraction: 0.4, seed: -5, dotnet: true })",
    ),
    "rooms": (
        lambda: maps.room_layout(width=40, height=30, seed=3, clearance=2).rooms,
        "With(new List<MapRoom>(), found => With(Maps.Rooms(40, 30, 3, clearance: 2, rooms: found),"
        " _ => found.Select(r => L(r.Corner, r.Height, r.Width))))",
        "rooms.rooms.map(Object.values)",
    ),
    "openings": (
        lambda: (maps.maze(width=9, height=7, seed=1, openings=True), maps.maze_openings(width=9, height=7)),
        "With(new Cell[2], cells => L(Maps.Maze(9, 7, 1, openings: cells), cells))",
        "use(maps.maze({ width: 9, height: 7, seed: 1, openings: true }), (maze) => [maze, maze.openings])",
    ),
    "clearance": (
        lambda: (maps.repair(ROOMS, clearance=3), maps.measure(ROOMS, clearance=2).path_length),
        "L(Maps.Repair(rooms, clearance: 3), Maps.Measure(rooms, clearance: 2).PathLength)",
        "[maps.repair(rooms, { clearance: 3 }), maps.measure(rooms, { clearance: 2 }).pathLength]",
    ),
    "paths": (
        lambda: (grid.shortest_path(ROOMS, START, GOAL, connectivity=8, costs=COSTS), 1),
        "L(Grids.ShortestPath(rooms, start, goal, 8, costs, into: new Cell[2]),"
        " Grids.ShortestPath(rooms, start, goal, clearance: 9).Count == 0)",
        "[grid.shortestPath(rooms, start, goal, { connectivity: 8, costs }),"
        " grid.shortestPath(rooms, start, goal, { clearance: 9 }) === null]",
    ),
    "distances": (
        lambda: [grid.distances(ROOMS, [START], **each) for each in ({"clearance": 2}, {"costs": COSTS})],
        "L(Grids.Distances(rooms, new[] { start }, clearance: 2), Grids.Lengths(rooms, new[] { start }, costs: costs))",
        "[grid.distances(rooms, [start], { clearance: 2 }), grid.distances(rooms, [start], { costs })]",
    ),
    "populate": (
        populated,
        "With(Maps.Populate(rooms, 5, locks: 2,"
        " spawns: new[] { new MapSpawn(4), new MapSpawn(2, SpawnBias.DeadEnds) }),"
        " l => L(l.Start, l.Goal, l.Keys, l.Doors, l.Spawns, l.SolutionLength))",
        'use(maps.populate(rooms, { seed: 5, locks: 2, spawns: { enemy: 4, chest: [2, "dead_ends"] } }),'
        " (l) => [l.start, l.goal, l.keys, l.doors, Object.values(l.spawns), l.solutionLength])",
    ),
    "editor": (
        edited,
        "With(new MapEditor(rooms), e => L(e.Place(start), e.CanPlace(start), e.Place(goal), e.Remove(start), e.Read(),"
        " e.ReadPlaceable()))",
        "use(new maps.Editor(rooms), (e) => [e.place(start), e.canPlace(start), e.place(goal), e.remove(start),"
        " e.walls, e.placeable])",
    ),
    "a flood pack": (
        lambda: [
            (e.board, e.par, e.solution, e.move_limit, hard) for e, hard in zip(PACK, PACK.difficulty, strict=True)
        ],
        'With(Flood.OpenPack(file("pack")), p => p.Select((l, i) => L(l.Board, l.Par, l.Solution, l.MoveLimit,'
        " p.Difficulty(i))))",
        'use(flood.openPack(file("pack")), (p) => [...p].map((l, i) => [l.board, l.par, l.solution, l.moveLimit,'
        " p.difficulty(i)]))",
    ),
    "flood players": (
        lambda: flood.simulate(PACK[1].board, games=9, seed=1, skill=0.3).moves_used,
        'Flood.Simulate(Flood.OpenPack(file("pack"))[1].Board, 9, 1, 0.3).MovesUsed',
        'flood.simulate(flood.openPack(file("pack")).level(1).board, { games: 9, seed: 1, skill: 0.3 }).movesUsed',
    ),
    "scan": (
        lambda: match3.scan([[1, 1, 1, 2]]),
        "Match3.FindMatches(new byte[,] { { 1, 1, 1, 2 } })",
        "match3.findMatches({ width: 4, height: 1, cells: [1, 1, 1, 2] })",
    ),
    "a level": (
        lambda: ([*LEVEL.kinds], LEVEL.stars, LEVEL.portals, sorted(LEVEL.goals), [*LEVEL.to_bytes()]),
        "L(level.Kinds.Select(k => k.Name), level.StarScores(), level.Portals().Select(p => L(p.From, p.To)),"
        " level.Goals.Keys.OrderBy(k => k, StringComparer.Ordinal), level.ToBytes())",
        "[level.kinds.map((k) => k.name), level.options().stars, level.options().portals,"
        " Object.keys(level.goals).sort(), level.toBytes()]",
    ),
    "a forged replay": (
        verified,
        'With(Match3Replay.FromBytes(file("replay"), level).Verify(), v => L(v.Valid, v.IllegalMove, v.Reason,'
        " v.Game.Score, v.Boosters[Match3Booster.Hammer], v.AddedMoves, v.AddedSpecials[Match3Special.Area]))",
        'use(match3.Replay.fromBytes(file("replay"), level).verify(), (v) => [v.valid, v.illegalMove, v.reason,'
        " v.game.result.score, v.boosters.hammer, v.boosters.moves, v.boosters.area_special])",
    ),
    "a puzzle": (
        lambda: (puzzle().title, puzzle().circles, [(e.number, e.answer, e.clue) for e in puzzle().entries]),
        'With(CrosswordStage.FromBytes(file("puzzle")), p => L(p.Text(CrosswordText.Title), p.Circles(),'
        " p.Entries.Select(e => L(e.Number, e.Answer, e.Clue))))",
        'use(crossword.Puzzle.fromBytes(file("puzzle")), (p) => [p.text("title"), p.circles,'
        " p.entries.map((e) => [e.number, e.answer, e.clue])])",
    ),
    "a stage with clues": (
        lambda: [
            *crossword.generate(words=conformance.exported_words(), seed=1).tray,
            *(e.answer + "?" for e in crossword.generate(words=conformance.exported_words(), seed=1).entries),
        ],
        'With(Crossword.Generate(words, 1, clues: answer => answer + "?"),'
        " p => L(p.Tray.Select(char.ConvertFromUtf32), p.Entries.Select(e => e.Clue)))",
        'use(crossword.generate({ words, seed: 1, clues: (answer) => answer + "?" }),'
        " (p) => [p.tray, p.entries.map((e) => e.clue)])",
    ),
    "fill": (
        lambda: codes(crossword.fill(["...", ".#.", "..."], conformance.exported_words(), seed=1).grid),
        "Crossword.Fill(new[,] { { 1, 1, 1 }, { 1, 0, 1 }, { 1, 1, Crossword.Open } }, words, 1)",
        "crossword.fill({ width: 3, height: 3, cells: [1, 1, 1, 1, 0, 1, 1, 1, crossword.OPEN] }, words, { seed: 1 })",
    ),
    "arrange": (
        lambda: (codes(crossword.arrange(WORDS, seed=1, width=8, height=7).grid, 8, 7), "QQQ"),
        "L(Crossword.Arrange(fruit, 1, out placed, 8, 7), fruit.Where((_, i) => !placed[i]))",
        "use(crossword.arrange(fruit, { seed: 1, width: 8, height: 7 }), (made) => [made, made.unplaced])",
    ),
    "a list of one's own": (
        lambda: (5, True, False),
        'With(WordList.FromWords(fruit), list => L(list.Count, list.Contains("PLUM"), list.Contains("FIG")))',
        'use(crossword.WordList.fromWords(fruit), (list) => [list.size, list.has("PLUM"), list.has("FIG")])',
    ),
    "a table": (
        advised,
        "With(new YutGame(rules, 1), g => With(g.Throw(YutThrow.Geol), _ => With(g.Hint(YutBot.Perfect, table: table),"
        " m => L(g.MoveChances(table), (int)m.Throw, m.Source, m.Target))))",
        "use(new yut.Game(rules, { seed: 1 }), (g) => g.throw(3) && [g.rankMoves(table).map((m) => m.chance),"
        ' Object.values(g.hint({ bot: "perfect", table }))])',
    ),
    "yut bots": (
        lambda: [
            (each.winner, each.turns)
            for each in yut.simulate(RULES, games=9, seed=1, bots=("expert", "random"), skills=(0.5, 1))
        ],
        "rules.Simulate(9, 1, new[] { YutBot.Expert, YutBot.Random }, new[] { 0.5, 1 })"
        ".Select(r => L(r.Winner, r.Turns))",
        'yut.simulate(rules, { games: 9, seed: 1, bots: ["expert", "random"], skills: [0.5, 1] })'
        ".map((r) => [r.winner, r.turns])",
    ),
    "destinations": (
        lambda: yut.Rules(optional_shortcuts=True).destinations(5, 2),
        "new YutRules(options: YutOptions.OptionalShortcuts).Destinations(5, YutThrow.Gae)",
        "yut.destinations({ optionalShortcuts: true }, 5, 2)",
    ),
}
PACK = flood.pack(levels=2, seed=1)


def flat(value):
    if isinstance(value, str):
        return [value]
    if isinstance(value, list | tuple | np.ndarray):
        return [text for each in value for text in flat(each)]
    return [str(int(np.floor(1000 * float(value))))]


@pytest.fixture(scope="module", params=["mono", "dotnet", "javascript"])
def printed(request, tmp_path_factory, csharp, npm_project):
    folder = tmp_path_factory.mktemp("same")
    conformance.export(folder)
    yut.solve(RULES).save(folder / "table")
    for name, data in {"pack": PACK.to_bytes(), "replay": forged(), "puzzle": puzzle().to_bytes()}.items():
        (folder / name).write_bytes(data)
    in_csharp = request.param != "javascript"
    program, spelled = (CSHARP, str) if in_csharp else (JAVASCRIPT, json.dumps)
    program = program.replace("START", spelled(START)).replace("GOAL", spelled(GOAL))
    source = folder / "Same.cs" if in_csharp else npm_project / "same.mjs"
    source.write_text(program.replace("CASES", ",\n".join(case[1 if in_csharp else 2] for case in CASES.values())))
    command = csharp(request.param, source) if in_csharp else ["node", source]
    return dict(zip(CASES, subprocess.check_output(command, cwd=folder, text=True).splitlines(), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_the_same_result(printed, name):
    assert printed[name].split("|") == flat(CASES[name][0]())
