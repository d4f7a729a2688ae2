import { Level } from "./match3-level.js";
import { Block, described, listed, type Struct } from "./memory.js";
import * as native from "./native.g.js";
import { bytesOf, type Cell, cellsOf, type Data, type Grid, gridLike, type Item, type Numbers } from "./values.js";

type Event = native.Match3Event;

/** The two cells to swap. For a tap they are the same. */
export type Move = readonly [from: Cell, to: Cell];
export type Booster = Exclude<native.Match3Use, "moves" | "special">;

/** One thing that a player did. */
export type Action =
  | { kind: "swap" | Booster; from: Cell; to: Cell }
  | { kind: "moves"; count: number }
  | { kind: "special"; special: native.Match3Special };

const MOVE: Struct<Move> = {
  size: 4,
  read: (heap, at) => [
    [heap.getUint8(at), heap.getUint8(at + 1)],
    [heap.getUint8(at + 2), heap.getUint8(at + 3)],
  ],
};

function actionsIn(bytes: Uint8Array): Action[] {
  return Array.from({ length: bytes.length / MOVE.size }, (_, i) => {
    const [first, col, toRow, toCol] = bytes.subarray(MOVE.size * i, MOVE.size * (i + 1));
    const kind = first >> 4 ? native.MATCH3_USE.name(first >> 4) : "swap";
    if (kind === "moves") return { kind, count: col | (toRow << 8) | (toCol << 16) };
    if (kind === "special") return { kind, special: native.MATCH3_SPECIAL.name(col) };
    return { kind, from: [first & 15, col], to: [toRow, toCol] };
  });
}

let eventRoom = 4096;

/** A call that has more events than room changes nothing. */
function eventsOf(act: (into: Block, capacity: number) => number): Event[] {
  for (let count = 0; ; eventRoom = 2 * count) {
    const events = listed(native.MATCH3_EVENT, eventRoom, (into) =>
      (count = act(into, eventRoom)) > eventRoom ? 0 : count,
    );
    if (count <= eventRoom) return events;
  }
}

export interface Deal extends Item {
  /** Fixes the colors of its nonzero cells. They must form no match. */
  board?: Grid<Numbers>;
}

/** One game of a level. What acts on it returns the events to show, in order, and none if it was not legal. */
export class Game {
  /** @internal */
  readonly state: Block;

  /** Deals the game that every host deals for that seed and index. */
  constructor(level: Level, deal: Deal);
  /** @internal */
  constructor(level: Level, state: Block);
  constructor(
    readonly level: Level,
    given: Deal | Block,
  ) {
    if (given instanceof Block) {
      this.state = given;
      return;
    }
    const { seed, index = 0, board, ...others } = given;
    const options = { ...others, board: board && cellsOf("board", board, level) };
    this.state = native.match3GameStart(options, level.state, seed, index);
  }

  /** Loads what any host saved. With a `level`, a game of any other is refused. */
  static fromBytes(data: Data, level = Level.fromBytes(data)): Game {
    return new Game(level, native.match3GameLoad(level.state, bytesOf(data)));
  }

  /** The game with its level, its deal and its actions, as every host loads it. That is its replay too. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return native.match3GameSave(this.level.state, this.state);
  }

  clone(): Game {
    return new Game(this.level, this.state.clone());
  }

  /** Upper or left cell first, and then any taps. A game that is over has none. */
  legalMoves(): Move[] {
    return listed(MOVE, native.MATCH3_MAX_LEGAL_MOVES, (into) =>
      native.match3GameLegalMoves(this.level.state, this.state, into),
    );
  }

  /** Whether swapping any two cells is a legal move. */
  canSwap(from: Cell, to: Cell): boolean {
    return native.match3GameCanSwap(this.level.state, this.state, from[0], from[1], to[0], to[1]) === 1;
  }

  /** Moves a tile to its neighbor's cell. */
  swap(from: Cell, to: Cell): Event[] {
    return eventsOf((into, room) =>
      native.match3GameSwap(this.level.state, this.state, from[0], from[1], to[0], to[1], into, room),
    );
  }

  /** Fires the special on a cell, in a level that allows it. That is a move. */
  tap([row, col]: Cell): Event[] {
    return eventsOf((into, room) => native.match3GameTap(this.level.state, this.state, row, col, into, room));
  }

  /** Uses a booster, which takes no move. A free swap has two cells, and a shuffle none. */
  use(booster: "shuffle"): Event[];
  use(booster: Booster, cell: Cell, to?: Cell): Event[];
  use(booster: Booster, cell: Cell | [] = booster === "shuffle" ? [0, 0] : [], to = cell): Event[] {
    const [code, [row, col], [toRow, toCol]] = [native.MATCH3_USE.code("booster", booster), cell as Cell, to as Cell];
    return eventsOf((into, room) =>
      native.match3GameUse(this.level.state, this.state, code, row, col, toRow, toCol, into, room),
    );
  }

  /** Before the first move, turns a random ordinary tile into a special. */
  addSpecial(special: native.Match3Special): Event[] {
    const code = native.MATCH3_SPECIAL.code("special", special);
    return eventsOf((into, room) => native.match3GameAddSpecial(this.level.state, this.state, code, into, room));
  }

  /** Raises the move limit. A game that is out of moves goes on. */
  addMoves(count: number): void {
    native.match3GameAddMoves(this.level.state, this.state, count);
  }

  /** Does one of a game's or a replay's `actions`. */
  play(action: Action): Event[] {
    if (action.kind === "swap") return this.swap(action.from, action.to);
    if (action.kind === "special") return this.addSpecial(action.special);
    if (action.kind !== "moves") return this.use(action.kind, action.from, action.to);
    this.addMoves(action.count);
    return [];
  }

  /** Takes back the last action, and returns it. Playing it again gives the same refills. */
  undo(): Action {
    const action = new Uint8Array(MOVE.size);
    native.match3GameUndo(this.level.state, this.state, action);
    return actionsIn(action)[0];
  }

  /** The move that a bot would play, or null when the game is over. */
  hint(options: native.Match3HintOptions = {}): Move | null {
    return listed(MOVE, 1, (into) => native.match3GameHint(options, this.level.state, this.state, into)).at(0) ?? null;
  }

  /** All that was played. */
  get actions(): Action[] {
    const bytes = new Uint8Array(MOVE.size * this.result.actions);
    native.match3GameReadMoves(this.level.state, this.state, bytes, bytes.length / MOVE.size);
    return actionsIn(bytes);
  }

  /** One layer of the board. */
  read(layer: native.Match3Layer = "color"): Grid {
    const grid = gridLike(this.level, Uint8Array);
    native.match3GameRead(this.level.state, this.state, native.MATCH3_LAYER.code("layer", layer), grid.cells);
    return grid;
  }

  /** The layers of a kind on each cell. An edge has those to a cell's right, plus 16 times those below it. */
  readPieces(kind: string): Grid {
    return this.#pieces(this.level.pieceNumber(kind));
  }

  /** The moves until each piece emits or explodes, and 0 elsewhere. */
  readTimers(): Grid {
    return this.#pieces(0);
  }

  /** The ids by which events name the tiles, and 0 where there is none. */
  get tileIds(): Grid<Uint32Array> {
    const ids = gridLike(this.level, Uint32Array);
    native.match3GameTileIds(this.level.state, this.state, ids.cells);
    return ids;
  }

  /** What remains of each goal. One to clear all of something counts layers. */
  get goalsLeft(): Record<string, number> {
    const left = new Int32Array(native.MATCH3_ALL_GOALS);
    native.match3GameGoalsLeft(this.level.state, this.state, left, left.length);
    return Object.fromEntries(Object.keys(this.level.goals).map((name) => [name, left[this.level.goalIndex(name)]]));
  }

  /** The score, the stars, the moves used and left, and the outcome. */
  get result(): native.Match3GameInfo {
    return described(native.MATCH3_GAME_INFO, (into, size) =>
      native.match3GameDescribe(this.level.state, this.state, into, size),
    );
  }

  get over(): boolean {
    return this.result.outcome !== "playing";
  }

  get won(): boolean {
    return this.result.outcome === "won";
  }

  #pieces(piece: number): Grid {
    const grid = gridLike(this.level, Uint8Array);
    native.match3GameReadPieces(this.level.state, this.state, piece, grid.cells);
    return grid;
  }
}

export interface Verdict {
  /** Whether every action is legal. One that uses boosters is too: hold `boosters` against what was bought. */
  valid: boolean;
  /** The index of the first illegal action, and why it is illegal. */
  illegalMove: number | null;
  reason: string | null;
  /** The game before that action. */
  game: Game;
  /** The uses of each booster, the added "moves", and each added special, such as "area_special". */
  boosters: Record<string, number>;
}

/** A saved game whose actions are not yet trusted. */
export class Replay {
  readonly level: Level;
  /** A server compares it with the deal that it gave. */
  readonly deal: { seed: bigint; index: bigint; board?: Grid };
  readonly #actions: Uint8Array;

  private constructor(data: Uint8Array, level: Level) {
    const [seed, index, board] = [new BigUint64Array(1), new BigUint64Array(1), gridLike(level, Uint8Array)];
    const count = native.match3ReadReplay(level.state, data, seed, index, board.cells, null, 0);
    this.#actions = new Uint8Array(MOVE.size * count);
    native.match3ReadReplay(level.state, data, seed, index, null, this.#actions, count);
    this.level = level;
    this.deal = { seed: seed[0], index: index[0], ...(board.cells.some(Boolean) && { board }) };
  }

  /** Reads what any host saved. With a `level`, a replay of any other is refused. */
  static fromBytes(data: Data, level = Level.fromBytes(data)): Replay {
    return new Replay(bytesOf(data), level);
  }

  /** To show them, `play` each on `new Game(replay.level, replay.deal)`. */
  get actions(): Action[] {
    return actionsIn(this.#actions);
  }

  /** Plays the actions, up to the first illegal one. */
  verify(): Verdict {
    const [game, count] = [new Game(this.level, this.deal), this.#actions.length / MOVE.size];
    let played = 0;
    const found = described(native.MATCH3_VERDICT, (into, size) => {
      played = native.match3GameVerify(this.level.state, game.state, this.#actions, count, into, size);
    });
    const used = [
      ...found.boosters.map((uses, code) => [native.MATCH3_USE.name(code), uses] as const),
      ...found.specials.map((uses, code) => [`${native.MATCH3_SPECIAL.name(code)}_special`, uses] as const),
      ["moves", found.addedMoves] as const,
    ];
    const [valid, boosters] = [played === count, Object.fromEntries(used.filter(([, uses]) => uses))];
    return { valid, illegalMove: valid ? null : played, reason: valid ? null : found.reason, game, boosters };
  }
}
