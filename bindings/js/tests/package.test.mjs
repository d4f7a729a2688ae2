// What is JavaScript's own: types, errors, memory and workers. tests/hosts holds the results to those of Python.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { crossword, flood, grid, init, maps, match3, NoripanError, yut } from "noripan";

const SIZE = { width: 9, height: 7 };

assert.throws(() => maps.caves({ ...SIZE, seed: 1 }), /await init\(\)/);
await assert.rejects(init(new Uint8Array(9)), WebAssembly.CompileError);
let memory;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (module) => {
  const instance = await instantiate(module);
  memory = instance.exports.memory;
  return instance;
};
await Promise.all([init(), init()]);

// This comes first, while the memory is still small.
test("games that outnumber the cache play as they do alone, while memory grows", () => {
  const level = new match3.Level();
  const start = (_, index) => new match3.Game(level, { seed: 1, index });
  const [together, before] = [Array.from({ length: 200 }, start), memory.buffer.byteLength];
  for (let move = 1; move <= 5; move++) {
    for (const game of together) game.swap(...game.hint());
    new maps.Editor(maps.maze({ width: 500 * move, height: 1500, seed: 1 }));
  }
  assert.ok(memory.buffer.byteLength > before);
  together.forEach((game, index) => {
    const alone = start(null, index);
    for (let move = 0; move < 5; move++) alone.swap(...alone.hint());
    assert.deepEqual(game.read(), alone.read());
  });
});

test("a seed keeps all 64 bits", () => {
  const walls = (seed) => maps.maze({ width: 21, height: 21, seed }).cells.join("");
  assert.equal(walls(5), walls(5n));
  assert.equal(new Set([2n ** 63n, 2n ** 63n + 1n, 2n ** 64n - 1n, 1n].map(walls)).size, 4);
  for (const seed of [2 ** 53, -1, 2n ** 64n, 1.5, "1", undefined]) assert.throws(() => walls(seed), /seed must be/);
});

test("a value of the wrong type or shape is named", () => {
  const [walls, game] = [maps.caves({ ...SIZE, seed: 1 }), new match3.Game(new match3.Level(), { seed: 1 })];
  const refused = [
    [() => maps.caves({ ...SIZE, seed: 1, step: 2 }), /no option "step"/],
    [() => maps.caves({ ...SIZE, seed: 1, steps: 1.5 }), /steps must be an integer/],
    [() => maps.caves({ ...SIZE, seed: 1, fraction: "0.5" }), /fraction must be a number/],
    [() => maps.scatter({ ...SIZE, seed: 1, fraction: 0.5, exact: 1 }), /exact must be true or false/],
    [() => maps.scatter({ ...SIZE, seed: 1, fraction: 0.5, symmetry: "x" }), /one of "none", "left_right"/],
    [() => maps.measure({ ...walls, width: 10 }), /7 rows of 10 cells/],
    [() => maps.measure([[0, 1]]), /walls must be \{ width, height, cells \}/],
    [() => grid.distances(walls, [[1, 1, 1]]), /\[row, col\] pairs/],
    [() => grid.shortestPath(walls, [1, 1], [2, 2], { costs: { width: 1, height: 1, cells: [1] } }), /costs must be/],
    [() => new flood.Game({ width: 2, height: 1, cells: [0, 256] }), /256 at 1/],
    [() => new match3.Level({ jelly: [1] }), /jelly must have 9 rows of 9 cells/],
    [() => new match3.Level({ goals: { pie: 1 } }), /no goal named "pie"/],
    [() => new match3.Level({ kinds: [{ name: "x".repeat(48) }] }), /under 48 bytes/],
    [() => game.use("hammer"), /row must be an integer/],
    [() => game.swap([0, NaN], [0, 1]), /col must be an integer/],
    [() => match3.Game.fromBytes("NORI"), /ArrayBuffer or a typed array/],
    [() => yut.simulate({ players: 3 }, { games: 1, seed: 1, bots: ["random"] }), /each of the 3 players/],
  ];
  for (const [call, message] of refused)
    assert.throws(call, (error) => error instanceof TypeError && message.test(error.message), String(call));
});

test("a refusal is the kernel's sentence, with its status", () => {
  const over = new match3.Game(new match3.Level({ moveLimit: 1 }), { seed: 1 });
  over.swap(...over.hint());
  const refused = [
    [() => maps.caves({ width: 2 ** 40, height: 5, seed: 1 }), "past_limit", /width/],
    [() => maps.caves({ width: -3, height: 5, seed: 1 }), "bad_argument", /width/],
    [() => over.swap([0, 2 ** 32], [0, 1]), "bad_argument", /outside/],
    [() => over.swap([0, 0], [0, 1]), "game_over", /over/],
    [() => match3.simulate(over.level, { games: -1, seed: 1 }), "bad_argument", /count/],
    [() => match3.simulate(over.level, { games: 2 ** 40, seed: 1 }), "no_memory", /memory/],
    [() => flood.generate({ width: 5, height: 5, colors: 2, par: 9, seed: 1 }), "no_solution", /more than 8/],
    [() => flood.Game.fromBytes(over.toBytes()), "bad_argument", /Flood-It/],
    [() => yut.Game.fromBytes(new Uint8Array()), "bad_argument", /./],
    [() => crossword.openPack(over.toBytes().subarray(1)), "bad_argument", /pack/],
    [() => match3.Replay.fromBytes(over.toBytes(), new match3.Level()), "bad_argument", /another level/],
  ];
  for (const [call, status, message] of refused) {
    assert.throws(
      call,
      (error) => error instanceof NoripanError && error.status === status && message.test(error.message),
      String(call),
    );
  }
  assert.equal(match3.simulate(over.level, { games: 2, seed: 1 }).length, 2);
});

test("a history grows, and a clone is a game of its own", () => {
  const game = new flood.Game({ width: 3, height: 1, cells: [0, 1, 2] });
  for (let move = 0; move < 5000; move++) game.play(8 + (move % 2));
  const clone = game.clone();
  assert.equal(game.undo(), 9);
  assert.deepEqual([game.movesUsed, flood.Game.fromBytes(clone.toBytes().buffer).moves.length], [4999, 5000]);
  assert.deepEqual(game.usefulColors(), [1]);
});

test("a replay plays back", () => {
  const game = new match3.Game(new match3.Level(), { seed: 2n ** 64n - 1n, index: 3 });
  game.addSpecial("area");
  game.addMoves(300);
  game.swap(...game.hint());
  game.use("shuffle");
  const replay = match3.Replay.fromBytes(game.toBytes());
  const shown = new match3.Game(replay.level, replay.deal);
  for (const action of replay.actions) shown.play(action);
  assert.deepEqual([shown.toBytes(), replay.actions], [game.toBytes(), game.actions]);
  assert.equal(game.undo().kind, "shuffle");
});

test("a million games, and refused calls, leave nothing behind", () => {
  const level = new match3.Level({ width: 6, height: 6, moveLimit: 1 });
  const used = (games) => {
    for (let index = 0; index < games; index++) {
      const game = new match3.Game(level, { seed: 1, index });
      game.swap(...game.legalMoves()[0]);
      if (index % 100 === 0) assert.throws(() => flood.solve(game.read(), { beam: "wide" }));
    }
    globalThis.gc();
    globalThis.gc();
    return { module: memory.buffer.byteLength, ...process.memoryUsage() };
  };
  const [before, after] = [used(10_000), used(1_000_000)];
  assert.equal(after.module, before.module);
  assert.ok(after.heapUsed + after.arrayBuffers < before.heapUsed + before.arrayBuffers + 1e6);
});

test("a worker goes on with a game", async () => {
  const game = new yut.Game({}, { seed: 1 });
  const code = `
    const { parentPort, workerData } = require("node:worker_threads");
    import(${JSON.stringify(import.meta.resolve("noripan"))}).then(async ({ init, yut }) => {
      await init();
      parentPort.postMessage(yut.Game.fromBytes(workerData).throw());
    });`;
  const [events] = await once(new Worker(code, { eval: true, workerData: game.toBytes() }), "message");
  assert.deepEqual(events, game.throw());
});
