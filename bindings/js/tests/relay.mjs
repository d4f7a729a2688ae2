// One leg of a game that passes from host to host. See tests/hosts/saves.py.
import { readFileSync, writeFileSync } from "node:fs";
import { crossword, flood, init, match3, yut } from "noripan";

const SEED = 2n ** 64n - 3n;
const [name, action, source, target, steps] = process.argv.slice(2);
const [bytes, starts] = [readFileSync(source), action === "start"];
await init();

const GAMES = {
  flood: {
    open: () => (starts ? new flood.Game(flood.openPack(bytes).level(1)) : flood.Game.fromBytes(bytes)),
    step: (game) => game.over || game.play((game.color + 1) % 4),
  },
  match3: {
    open: () =>
      starts ? new match3.Game(match3.openPack(bytes).level(1), { seed: SEED }) : match3.Game.fromBytes(bytes),
    step(game) {
      if (!game.over) game.swap(...game.hint({ skill: 0.5 }));
      if (!game.over && game.result.movesUsed % 3 === 0) game.use("hammer", [2, 2]);
    },
  },
  crossword: {
    open: () =>
      starts
        ? new crossword.Game(crossword.openPack(bytes).level(1), { hints: 1000 })
        : crossword.Game.fromBytes(bytes),
    step: (game) => game.hint(),
  },
  yut: {
    open: () => (starts ? new yut.Game({ players: 3 }, { seed: SEED }) : yut.Game.fromBytes(bytes)),
    step: (game) => game.over || (game.mustThrow ? game.throw() : game.play(game.hint({ bot: "expert", skill: 0.5 }))),
  },
};

const game = GAMES[name].open();
if (!starts) game.undo?.();
for (let step = 0; step < +steps; step++) GAMES[name].step(game);
writeFileSync(target, game.toBytes());
