/** Flood-It. A board has a color from 0 to 255 in each cell. An option that is left out takes the kernel's default. */

import { Block, described } from "./memory.js";
import * as native from "./native.g.js";
import { Pack } from "./packs.js";
import {
  bytesOf,
  type Cell,
  cellsOf,
  type Data,
  type Grid,
  gridLike,
  type Item,
  type Numbers,
  type Seed,
} from "./values.js";

interface Start {
  /** The cell whose region the player owns at first. By default it is the top left one. */
  start?: Cell;
}

export interface Solution {
  /** The colors to play. */
  moves: number[];
  /** No solution is shorter. */
  lowerBound: number;
  optimal: boolean;
}

/** A shortest solution, or with `fast` a short one. When a budget runs out, it is the best one so far. */
export function solve(
  board: Grid<Numbers>,
  { start = [0, 0], ...options }: native.FloodSolveOptions & Start = {},
): Solution {
  const cells = cellsOf("board", board);
  const moves = new Uint8Array(cells.length);
  const { length, lowerBound } = described(native.FLOOD_RESULT, (into) =>
    native.floodFindSolutions(options, cells, 1, board.height, board.width, start[0], start[1], moves, into),
  );
  return { moves: [...moves.subarray(0, length)], lowerBound, optimal: length === lowerBound };
}

/** A board that `solution` floods in `par` moves, and that nothing floods in fewer. */
export interface Level {
  board: Grid;
  par: number;
  solution: number[];
  /** Only a level of a pack has one. */
  moveLimit?: number;
}

export interface GenerateOptions extends Omit<native.FloodGenerateOptions, "startRow" | "startCol">, Start, Item {
  width: number;
  height: number;
  colors: number;
}

/** Makes a level, and proves its par. That takes long on a large board: give it a `workBudget`, or a worker. */
export function generate({ seed, index = 0, start, ...given }: GenerateOptions): Level {
  const options = { ...given, startRow: start?.[0], startCol: start?.[1] };
  native.floodMakeLevels(options, seed, index, 0, null, null, null);
  const board = gridLike(given, Uint8Array);
  const [par, moves] = [new Int32Array(1), new Uint8Array(board.cells.length)];
  native.floodMakeLevels(options, seed, index, 1, board.cells, par, moves);
  return { board, par: par[0], solution: [...moves.subarray(0, par[0])] };
}

export interface SimulateOptions extends native.FloodSimulateOptions, Start {
  games: number;
  seed: Seed;
  /** The index of the first game. */
  first?: Seed;
}

/** Has a model of a person play, and tells how each game ended. */
export function simulate(
  board: Grid<Numbers>,
  { games, seed, first = 0, start = [0, 0], ...options }: SimulateOptions,
): { won: Uint8Array; movesUsed: Int32Array } {
  const given = [options, cellsOf("board", board), board.height, board.width, start[0], start[1], seed, first] as const;
  const [won, movesUsed] = [new Uint8Array(Math.max(games, 0)), new Int32Array(Math.max(games, 0))];
  native.floodSimulateGames(...given, games, won, movesUsed);
  return { won, movesUsed };
}

/** Opens what `noripan flood pack` wrote as pack.bin. */
export function openPack(data: Data): Pack<Level> {
  return new Pack(data, native.PACK_FLOOD, (stored) => {
    const game = Game.fromBytes(stored);
    return { board: game.board, par: game.finish.length, solution: game.finish, moveLimit: game.moveLimit };
  });
}

/** A game in which the player owns a region. A move recolors it, and takes in the cells of that color beside it. */
export class Game {
  readonly #state: Block;

  /** A game of a level knows its solution, so that hints need no search while play follows it. */
  constructor(board: Grid<Numbers> | Level, options?: Start & { moveLimit?: number });
  /** @internal */
  constructor(state: Block);
  constructor(
    given: Grid<Numbers> | Level | Block,
    { start = [0, 0], ...options }: Start & { moveLimit?: number } = {},
  ) {
    if (given instanceof Block) {
      this.#state = given;
      return;
    }
    const { board, solution = [], moveLimit } = "board" in given ? given : { board: given, moveLimit: undefined };
    const cells = cellsOf("board", board);
    this.#state = native.floodGameStart(
      { moveLimit, ...options },
      cells,
      board.height,
      board.width,
      start[0],
      start[1],
    );
    if (solution.length) native.floodGameSetFinish(this.#state, solution, solution.length);
  }

  /** Loads what any host saved. */
  static fromBytes(data: Data): Game {
    return new Game(native.floodGameLoad(bytesOf(data)));
  }

  /** The game with its first board and its moves, as every host loads it. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return native.floodGameSave(this.#state);
  }

  clone(): Game {
    return new Game(this.#state.clone());
  }

  /** Plays a color, and returns the cells gained. The color already owned uses no move. */
  play(color: number): number {
    return native.floodGamePlay(this.#state, color);
  }

  /** Takes back the last move, and returns its color. */
  undo(): number {
    return native.floodGameUndo(this.#state);
  }

  /** The next color of the shortest finish that a search finds, or null once the game is won. */
  hint(options: native.FloodHintOptions = {}): number | null {
    const color = native.floodGameHint(options, this.#state);
    return color === native.FLOOD_NO_HINT ? null : color;
  }

  /** The colors that would gain a cell. */
  usefulColors(): number[] {
    const useful = new Uint8Array(256);
    native.floodGameUsefulColors(this.#state, useful, useful.length);
    return [...useful.keys()].filter((color) => useful[color]);
  }

  /** What is left of the finish that the game knows. It is empty when play has left that. */
  get finish(): number[] {
    return this.#colors(native.floodGameFinish);
  }

  /** The colors played. */
  get moves(): number[] {
    return this.#colors(native.floodGameMoves);
  }

  /** The colors as they stand. */
  get board(): Grid {
    const board = gridLike(this.#info, Uint8Array);
    native.floodGameRead(this.#state, board.height, board.width, board.cells, null, null);
    return board;
  }

  /** 1 for each cell that the player owns. */
  get owned(): Grid {
    const owned = gridLike(this.#info, Uint8Array);
    native.floodGameRead(this.#state, owned.height, owned.width, null, owned.cells, null);
    return owned;
  }

  /** That of the owned region. */
  get color(): number {
    return this.#info.color;
  }

  get movesUsed(): number {
    return this.#info.movesUsed;
  }

  get moveLimit(): number | undefined {
    const { moveLimit } = this.#info;
    return moveLimit === native.UNSET ? undefined : moveLimit;
  }

  get won(): boolean {
    return native.floodGameOutcome(this.#state) === native.FLOOD_WON;
  }

  /** Won, or out of moves. */
  get over(): boolean {
    return native.floodGameOutcome(this.#state) !== native.FLOOD_PLAYING;
  }

  get #info(): native.FloodGameInfo {
    return described(native.FLOOD_GAME_INFO, (into, size) => native.floodGameDescribe(this.#state, into, size));
  }

  #colors(read: typeof native.floodGameMoves): number[] {
    const colors = new Uint8Array(read(this.#state, null, 0));
    read(this.#state, colors, colors.length);
    return [...colors];
  }
}
