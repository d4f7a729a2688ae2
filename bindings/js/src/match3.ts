/** Match-3: levels, games with their events, bots and replays. Colors count from 1, and 0 is none. */

import { listed, typed } from "./memory.js";
import { Level } from "./match3-level.js";
import * as native from "./native.g.js";
import { Pack } from "./packs.js";
import { cellsOf, type Data, type Grid, gridLike, type Numbers, type Seed } from "./values.js";

export { type Action, type Booster, Game, type Move, Replay, type Verdict } from "./match3-game.js";
export { type Kind, Level, type LevelOptions, type Spawner } from "./match3-level.js";
export type {
  Match3Bot as Bot,
  Match3Event as Event,
  Match3GameInfo as Result,
  Match3Layer as Layer,
  Match3Outcome as Outcome,
  Match3Special as Special,
} from "./native.g.js";

/** 1 where a cell is in a run of 3 or more. */
export function findMatches(board: Grid<Numbers>): Grid {
  const cells = typed("board", cellsOf("board", board), Uint8Array);
  const matched = gridLike(board, Uint8Array);
  native.match3FindMatches(cells, 1, 1, board.height, board.width, matched.cells);
  return matched;
}

export interface SimulateOptions extends Omit<native.Match3SimulateOptions, "user"> {
  games: number;
  seed: Seed;
  /** The index of the first game. */
  first?: Seed;
}

/** Has a bot play games to their end, and tells how each ended. */
export function simulate(
  level: Level,
  { games, seed, first = 0, ...options }: SimulateOptions,
): native.Match3GameInfo[] {
  const struct = native.MATCH3_GAME_INFO;
  return listed(struct, games, (into) => {
    native.match3SimulateGames(options, level.state, seed, first, games, into, struct.size, null, 0, null);
    return games;
  });
}

/** Opens what `noripan match3 pack` wrote as pack.bin. */
export function openPack(data: Data): Pack<Level> {
  return new Pack(data, native.PACK_MATCH3, (stored) => Level.fromBytes(stored));
}
