// Reads vectors from standard input, and prints each one's hash from the package. See tests/conformance.py.
import { readFileSync } from "node:fs";
import { crossword, flood, grid, init, maps, match3, yut } from "noripan";

const EVENTS = "swap fire clear crack uncage jelly crate unspread spawn change fall collect spread shuffle hit place";
const CODES = {
  event: `${EVENTS} tick teleport carry use`.split(" "),
  outcome: ["playing", "won", "out_of_moves", "no_moves", "endless", "exploded"],
  yut: ["throw", "move", "stack", "capture", "finish", "lapse", "turn", "win"],
};
const BOOSTERS = ["hammer", "row", "column", "color", "free_swap", "shuffle"];

await init();
const [levelBytes, wordBytes, piecesBytes] = process.argv.slice(2).map((path) => readFileSync(path));

const numbersOf = (events) =>
  events.map((e) => [
    CODES.event.indexOf(e.kind),
    e.wave,
    e.tile,
    e.row,
    e.col,
    e.toRow,
    e.toCol,
    e.color,
    e.special,
    e.left,
  ]);

function* playMatch3(level, item) {
  const game = new match3.Game(level, item);
  for (let moves; (moves = game.legalMoves()).length;) {
    yield numbersOf(game.swap(...moves[(7 * game.result.movesUsed) % moves.length]));
  }
  yield [game.read().cells, game.result.score, CODES.outcome.indexOf(game.result.outcome)];
}

const KINDS = {
  scatter: (v, option) => maps.scatter({ ...v, fraction: option / 100 }).cells,
  scatter_exact: (v, option) => maps.scatter({ ...v, fraction: option / 100, exact: true }).cells,
  scatter_dotnet: (v, option) => maps.scatter({ ...v, fraction: option / 100, dotnet: true }).cells,
  caves: (v, corridorWidth) => maps.caves({ ...v, corridorWidth }).cells,
  rooms: (v, corridorWidth) => maps.rooms({ ...v, corridorWidth }).cells,
  maze: (v, corridorWidth) => maps.maze({ ...v, corridorWidth, loops: 0.1 }).cells,
  chunks: ({ index, ...v }, clearance) =>
    ["scatter", "caves", "rooms", "maze"].map(
      (kind) => maps.chunk(kind, { ...v, row: -index, col: index, clearance }).cells,
    ),
  measure(v, option) {
    const m = maps.measure(maps.scatter({ ...v, fraction: 0.5 }), { exact: option === 1 });
    return [m.regions, m.deadEnds, m.loops, m.chokepoints, m.start, m.goal, m.pathLength];
  },
  grid(v, connectivity) {
    const [walls, center] = [maps.scatter({ ...v, fraction: 0.5 }), [v.height >> 1, v.width >> 1]];
    const [labels, steps] = [grid.label(walls, { connectivity }), grid.distances(walls, [center])];
    const rings = { ...steps, cells: steps.cells.map((each) => (Math.max(each, 0) >> 3) % 2) };
    const region = grid.floodFill(rings, center, { connectivity });
    return [grid.isConnected(walls, { connectivity }), labels.count, labels.cells, steps.cells, region.cells];
  },
  flood(v, colors) {
    const { board, par } = flood.generate({ ...v, colors });
    const [{ moves, lowerBound }, game] = [flood.solve(board), new flood.Game(board)];
    return [board.cells, par, lowerBound, moves.map((color) => [color, game.play(color)])];
  },
  match3: ({ width, height, ...item }, colors) => playMatch3(new match3.Level({ width, height, colors }), item),
  match3_level: ({ seed, index }) => playMatch3(match3.Level.fromBytes(levelBytes), { seed, index }),
  *match3_pieces({ seed, index }, option) {
    const level = match3.Level.fromBytes(piecesBytes);
    const game = new match3.Game(level, { seed, index });
    game.addMoves(3);
    yield numbersOf(game.addSpecial("area"));
    for (let n = 0, moves; (moves = game.legalMoves()).length; n++) {
      yield numbersOf(game.swap(...moves.at(n % 3 ? (7 * n) % moves.length : -1)));
      const [row, col] = [(5 * n) % level.height, n % (level.width - 1)];
      if (n % option === 0 && !game.over)
        yield numbersOf(game.use(BOOSTERS[(n / option) % 6], [row, col], [row, col + 1]));
    }
    const { score, stars, movesLeft, outcome } = game.result;
    yield [game.read().cells, game.readTimers().cells, score, stars, movesLeft, CODES.outcome.indexOf(outcome)];
    yield [level.kinds.map(({ name }) => game.readPieces(name).cells), Object.values(game.goalsLeft).filter(Boolean)];
  },
  match3_bots: ({ seed, index: first }, option) =>
    match3
      .simulate(match3.Level.fromBytes(levelBytes), {
        games: 5,
        seed,
        first,
        bot: ["random", "greedy", "search"][option],
      })
      .map((each) => [CODES.outcome.indexOf(each.outcome), each.movesUsed, each.score, each.tilesCleared]),
  crossword({ seed, index, width: size }, stage) {
    const made = crossword.generate({ words: crossword.WordList.fromBytes(wordBytes), seed, index, size, stage });
    return [made.grid.cells, made.blanks.cells, made.tray.map((letter) => letter.codePointAt(0))];
  },
  *yut({ width: players, height: pieces, ...item }, option) {
    for (const game = new yut.Game({ players, pieces, flat: 0.6 }, item); !game.over;) {
      const events = game.mustThrow
        ? game.throw()
        : game.play(game.hint({ bot: ["random", "heuristic", "search"][option] }));
      yield events.map((e) => [CODES.yut.indexOf(e.kind), e.player, e.side, e.steps, e.source, e.target, e.pieces]);
    }
  },
  *yut_expert({ width: players, height: pieces, ...item }, option) {
    for (const game = new yut.Game({ players, pieces }, item); !game.over;) {
      if (game.mustThrow && game.throw()) continue;
      const chances = new Map(game.rankMoves().map(({ chance, ...move }) => [JSON.stringify(move), chance]));
      yield game.legalMoves().map((move) => Math.floor(chances.get(JSON.stringify(move)) * 2 ** 24));
      const move = game.hint({ bot: "expert", skill: option / 100 });
      yield Object.values(move);
      game.play(move);
    }
  },
};

function hashed(word, value) {
  if (typeof value === "object") return [...value].reduce(hashed, word);
  return BigInt.asUintN(64, (((word << 5n) | (word >> 59n)) ^ BigInt(value)) * 0x100000001b3n);
}

console.log("baseline");
for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const [kind, seed, index, width, height, option] = line.split(" ");
  const found = KINDS[kind]({ seed: BigInt(seed), index: BigInt(index), width: +width, height: +height }, +option);
  console.log(hashed(1n, found).toString(16).padStart(16, "0"));
}
