import { Block, core, defaultsOf, described, packed, textAt, unpacked } from "./memory.js";
import * as native from "./native.g.js";
import { bytesOf, type Cell, type Data, flatCells, type Grid, gridLike, type Numbers, pairs, shown } from "./values.js";

/** A kind of piece, by its traits. Those that name another piece give its number, as `Level.pieceNumber` does. */
export type Kind = native.Match3Kind & { name: string };
export type Spawner = native.Match3Spawner;

const LAYERS = {
  board: "color",
  specialTiles: "special",
  durability: "armor",
  cages: "cage",
  jelly: "jelly",
  crates: "crate",
  spreaders: "spreader",
} as const;
const LATER_LAYERS = {
  timers: native.MATCH3_PART_TIMERS,
  directions: native.MATCH3_PART_DIRECTIONS,
  spawnCells: native.MATCH3_PART_SPAWN_CELLS,
  exits: native.MATCH3_PART_EXITS,
};
const GRIDS = ["cells", ...Object.keys(LAYERS), ...Object.keys(LATER_LAYERS)] as (keyof typeof LAYERS)[];

type Lists = "weights" | "goals" | "points" | "stars" | "kinds" | "pieces" | "portals" | "conveyors" | "spawners";

/** A layer has a number for each cell, row after row. */
export interface LevelOptions extends Omit<native.Match3LevelOptions, Lists | `${string}Count` | `${string}Size`> {
  /** Each color's share of the refills, up to 1,000. */
  weights?: readonly number[];
  /** By name, such as `{ color2: 15, jelly: 1 }`. For a kind, -1 is all of it. */
  goals?: Record<string, number>;
  /** For each thing that a goal could count, by the same names. */
  points?: Record<string, number>;
  /** The rising scores that earn each star. */
  stars?: readonly number[];
  /** The level's own kinds of piece. */
  kinds?: readonly Kind[];
  /** A layer for each of `kinds`. An edge has those to a cell's right, plus 16 times those below it. */
  pieces?: readonly Numbers[];
  /** What falls out of the first cell enters the second. */
  portals?: readonly (readonly [Cell, Cell])[];
  /** Each cell of a conveyor, and the next. */
  conveyors?: readonly (readonly [Cell, Cell])[];
  spawners?: readonly Spawner[];
}

/** By a goal's index. A piece's is MATCH3_GOAL_PIECE past its number. */
function goalNames(kinds: readonly Kind[]): string[] {
  const known = native.MATCH3_GOAL_PIECE + native.MATCH3_PIECE_OWN;
  const names = Array.from({ length: known }, (_, goal) => textAt(core().noripan_match3_goal_name(goal)));
  return [...names, ...kinds.map((kind) => kind.name)];
}

function indexOf(names: string[], what: string, name: string, start = 0): number {
  const index = names.indexOf(name, start);
  if (index < 0) throw new TypeError(`the level has no ${what} named ${shown(name)}`);
  return index;
}

function byIndex(names: string[], amounts: Record<string, number>): number[] {
  const list = names.map(() => 0);
  for (const [name, amount] of Object.entries(amounts)) list[indexOf(names, "goal", name)] = amount;
  return list;
}

function byName(names: string[], amounts: number[]): Record<string, number> {
  return Object.fromEntries(amounts.flatMap((amount, goal) => (amount ? [[names[goal], amount]] : [])));
}

function made({
  weights,
  goals,
  points,
  stars,
  kinds,
  pieces,
  portals,
  conveyors,
  spawners,
  ...rest
}: LevelOptions): Block {
  const usual = defaultsOf(native.MATCH3_LEVEL_OPTIONS);
  const { width = usual.width, height = usual.height } = rest;
  for (const [name, layer] of [...GRIDS.map((name) => [name, rest[name]] as const), ...(pieces ?? []).entries()]) {
    if (layer && layer.length !== width * height) {
      throw new TypeError(`the layer ${name} must have ${height} rows of ${width} cells, not ${layer.length} cells`);
    }
  }
  if (pieces && pieces.length !== kinds?.length) throw new TypeError("pieces must have a layer for each of kinds");
  const names = goalNames(kinds ?? []);
  return native.match3LevelMake({
    ...rest,
    ...(weights && { weights, weightCount: weights.length }),
    ...(goals && { goals: byIndex(names, goals), goalCount: names.length }),
    ...(points && { points: byIndex(names, points), pointCount: names.length }),
    ...(stars && { stars, starCount: stars.length }),
    ...(kinds && { kinds: packed(native.MATCH3_KIND, kinds), kindCount: kinds.length }),
    ...(pieces && { pieces: pieces.flatMap((layer) => Array.from(layer as ArrayLike<number>)) }),
    ...(portals && { portals: flatCells("portals", portals.flat()), portalCount: portals.length }),
    ...(conveyors && { conveyors: flatCells("conveyors", conveyors.flat()), conveyorCount: conveyors.length }),
    ...(spawners && { spawners: packed(native.MATCH3_SPAWNER, spawners), spawnerCount: spawners.length }),
    kindSize: native.MATCH3_KIND.size,
    spawnerSize: native.MATCH3_SPAWNER.size,
  });
}

/** A level. It never changes, so any number of games may share it. */
export class Level {
  readonly width: number;
  readonly height: number;
  readonly moveLimit: number;
  /** The amount of each goal, by its name. */
  readonly goals: Readonly<Record<string, number>>;
  /** The level's own kinds of piece. */
  readonly kinds: readonly Required<Kind>[];
  /** @internal */
  readonly state: Block;
  readonly #names: string[];

  /** With no options, it is a full board that is played to the move limit. */
  constructor(options?: LevelOptions);
  /** @internal */
  constructor(state: Block);
  constructor(given: LevelOptions | Block = {}) {
    this.state = given instanceof Block ? given : made(given);
    const info = this.#info;
    ({ width: this.width, height: this.height, moveLimit: this.moveLimit } = info);
    this.kinds = unpacked(native.MATCH3_KIND, this.#part(native.MATCH3_PART_KINDS)) as Required<Kind>[];
    this.#names = goalNames(this.kinds);
    this.goals = byName(this.#names, info.goals);
  }

  /** Loads what `noripan match3 export` wrote, or the level of a saved game. */
  static fromBytes(data: Data): Level {
    return new Level(native.match3LevelLoad(bytesOf(data)));
  }

  /** The level as every host and command loads it. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return native.match3LevelSave(this.state);
  }

  /** The options that make this level, as a copy to change. */
  options(): LevelOptions {
    const { width, height, colors, moveLimit, ...info } = this.#info;
    const numbers = (part: number): number[] => Array.from(new BigInt64Array(this.#part(part).buffer), Number);
    const links = (part: number): [Cell, Cell][] => {
      const cells = pairs(new Int32Array(this.#part(part).buffer));
      return Array.from({ length: cells.length / 2 }, (_, i) => [cells[2 * i], cells[2 * i + 1]]);
    };
    const [placed, area] = [this.#part(native.MATCH3_PART_PIECES), width * height];
    const lists = {
      stars: numbers(native.MATCH3_PART_STARS),
      kinds: structuredClone(this.kinds),
      pieces: this.kinds.map((_, i) => (placed.length ? placed.slice(i * area, (i + 1) * area) : new Uint8Array(area))),
      portals: links(native.MATCH3_PART_PORTALS),
      conveyors: links(native.MATCH3_PART_CONVEYORS),
      spawners: unpacked(native.MATCH3_SPAWNER, this.#part(native.MATCH3_PART_SPAWNERS)),
      ...Object.fromEntries(Object.entries(LATER_LAYERS).map(([name, part]) => [name, this.#part(part)])),
    };
    const points = numbers(native.MATCH3_PART_POINTS);
    const flags = ["specials", "homing", "slide", "throughHoles", "tap"] as const;
    return {
      ...{ width, height, colors, moveLimit, cells: this.cells.cells, goals: { ...this.goals } },
      ...{ tilePoints: info.tilePoints, cascadePoints: info.cascadePoints, movePoints: info.movePoints },
      ...Object.fromEntries(flags.map((name) => [name, info[name] !== 0])),
      ...Object.fromEntries(Object.entries(LAYERS).map(([name, layer]) => [name, this.read(layer).cells])),
      ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length)),
      ...(points.length > 0 && { points: byName(this.#names, points) }),
      durability: this.read("armor").cells.map((armor) => armor + 1),
      weights: info.weights.slice(0, colors),
    };
  }

  /** 1 for each cell, and 0 for a hole. */
  get cells(): Grid {
    const shape = gridLike(this, Uint8Array);
    native.match3LevelShape(this.state, shape.cells, null);
    return shape;
  }

  /** One layer, as it is before the deal. */
  read(layer: native.Match3Layer): Grid {
    const grid = gridLike(this, Uint8Array);
    native.match3LevelRead(this.state, native.MATCH3_LAYER.code("layer", layer), grid.cells);
    return grid;
  }

  /** 1 where refills enter ("spawns") or pieces leave ("exits"); or 16 * row + col of where a tile falls ("next"). */
  flow(which: native.Match3Flow): Grid {
    const grid = gridLike(this, Uint8Array);
    native.match3LevelFlow(this.state, native.MATCH3_FLOW.code("which", which), grid.cells);
    return grid;
  }

  /** The name of an event's `special`: "tile" for a plain one, a special, or a kind. */
  pieceName(piece: number): string {
    return this.#names[native.MATCH3_GOAL_PIECE + piece];
  }

  pieceNumber(name: string): number {
    return indexOf(this.#names, "piece", name, native.MATCH3_GOAL_PIECE) - native.MATCH3_GOAL_PIECE;
  }

  /** @internal */
  goalIndex(name: string): number {
    return this.#names.indexOf(name);
  }

  get #info(): native.Match3LevelInfo {
    return described(native.MATCH3_LEVEL_INFO, (into, size) => native.match3LevelDescribe(this.state, into, size));
  }

  #part(part: number): Uint8Array<ArrayBuffer> {
    return native.match3LevelPart(this.state, part);
  }
}
