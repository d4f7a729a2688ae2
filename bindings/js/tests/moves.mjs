// For benchmarks/bench_9_hosts.py. For each line of "swap GAMES" or "list GAMES", it plays so many games of random moves
// with their events, and prints the seconds that they took. With "swap", the moves are chosen beforehand.
import { createInterface } from "node:readline";
import { init, match3 } from "noripan";

await init();
const level = new match3.Level();
const newGame = (index) => new match3.Game(level, { seed: 1, index });
const chosen = [];

function play(index, moves = []) {
  const game = newGame(index);
  for (let legal; (legal = game.legalMoves()).length;) {
    moves.push(legal[Math.floor(Math.random() * legal.length)]);
    game.swap(...moves.at(-1));
  }
  return moves;
}

function repeat(index) {
  const game = newGame(index);
  for (const [from, to] of chosen[index]) if (!game.swap(from, to).length) throw new Error("a move was not legal");
}

for await (const line of createInterface({ input: process.stdin })) {
  const [what, games] = line.split(" ");
  while (chosen.length < +games) chosen.push(play(chosen.length));
  const began = process.hrtime.bigint();
  for (let index = 0; index < +games; index++) (what === "swap" ? repeat : play)(index);
  console.log(`=${Number(process.hrtime.bigint() - began) / 1e9}`);
}
