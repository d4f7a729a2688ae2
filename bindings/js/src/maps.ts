/** Maps whose floor is one region, with 1 for a wall. An option that is left out takes the kernel's default. */

import { type Block, defaultsOf, described } from "./memory.js";
import * as native from "./native.g.js";
import { type Cell, cellsOf, type Grid, gridLike, int32, type Item, type Numbers, pairs, type Seed } from "./values.js";

export type { Bias, Chunk as ChunkKind, Symmetry } from "./native.g.js";

interface Size {
  width: number;
  height: number;
}

type Generator<Options> = (
  options: Options,
  seed: Seed,
  first: Seed,
  count: number,
  walls: Uint8Array | null,
) => unknown;

/** The options are checked before any memory is taken for them. */
function generated<Options>(make: Generator<Options>, options: Options & Size, seed: Seed, index: Seed = 0): Grid {
  make(options, seed, index, 0, null);
  const walls = gridLike(options, Uint8Array);
  make(options, seed, index, 1, walls.cells);
  return walls;
}

export interface ScatterOptions extends Omit<native.MapsScatterOptions, "fixed" | keyof Size>, Size, Item {
  fraction: number;
  /** For each cell, 0 to leave it free, 1 to keep it floor, or 2 for a wall. */
  fixed?: Grid<Numbers>;
}

/** Scatters walls in random order, skipping any cell that would cut the floor. */
export function scatter({ seed, index, fixed, ...options }: ScatterOptions): Grid {
  const given = { ...options, fixed: fixed && cellsOf("fixed", fixed, options) };
  return generated(native.mapsMakeScatter, given, options.dotnet ? signed(seed) : seed, index);
}

/** .NET's seeds may be negative. */
function signed(seed: Seed): Seed {
  return seed < 0 ? BigInt.asUintN(64, BigInt(int32("seed", Number(seed)))) : seed;
}

/** Smooths random walls, and joins the caverns by tunnels. */
export function caves({ seed, index, ...options }: native.MapsCavesOptions & Size & Item): Grid {
  return generated(native.mapsMakeCaves, options, seed, index);
}

export interface Room extends Size {
  row: number;
  col: number;
}

/** Digs rooms, and joins them by corridors. */
export function rooms({
  seed,
  index = 0,
  ...options
}: native.MapsRoomsOptions & Size & Item): Grid & { rooms: Room[] } {
  const capacity = native.mapsMaxRooms(options);
  const [walls, sides, count] = [gridLike(options, Uint8Array), new Int32Array(4 * capacity), new Int32Array(1)];
  native.mapsMakeRooms(options, seed, index, 1, walls.cells, sides, capacity, count);
  const found = Array.from({ length: count[0] }, (_, i) => sides.subarray(4 * i, 4 * i + 4));
  return { ...walls, rooms: found.map(([row, col, height, width]) => ({ row, col, height, width })) };
}

/** Digs a maze. With `openings`, the result has the cells of its entrance and its exit. */
export function maze({ seed, index, ...options }: native.MapsMazeOptions & Size & Item): Grid & { openings: Cell[] } {
  const walls = generated(native.mapsMakeMaze, options, seed, index);
  const cells = new Int32Array(options.openings ? 4 : 0);
  if (options.openings) native.mapsMazeOpenings(options, cells);
  return { ...walls, openings: pairs(cells) };
}

export interface ChunkOptions extends Omit<native.MapsChunkOptions, keyof Size>, Size {
  /** Counted in chunks, and perhaps negative. */
  row: number | bigint;
  col: number | bigint;
  seed: Seed;
}

/** A piece of an endless world. Any rectangle of chunks is one region. */
export function chunk(kind: native.Chunk, { row, col, seed, ...options }: ChunkOptions): Grid {
  const code = native.CHUNK.code("kind", kind);
  const make: Generator<native.MapsChunkOptions> = (_options, _seed, _first, count, walls) =>
    native.mapsMakeChunks(options, code, seed, [row, col] as number[], count, walls);
  return generated(make, options, seed);
}

export type Metrics = Omit<native.MapsMetrics, "start" | "goal"> & Record<"start" | "goal", Cell>;

/** Counts a map's regions, dead ends, loops and chokepoints, and finds two cells that are far apart. */
export function measure(walls: Grid<Numbers>, options: native.MapsMetricsOptions = {}): Metrics {
  const cells = cellsOf("walls", walls);
  const found = described(native.MAPS_METRICS, (into) =>
    native.mapsFindMetrics(options, cells, 1, walls.height, walls.width, into),
  );
  return { ...found, start: pairs(found.start)[0], goal: pairs(found.goal)[0] };
}

/** A copy of any map, with a few walls opened so that its floor is one region. */
export function repair(walls: Grid<Numbers>, options: native.MapsRepairOptions = {}): Grid {
  const cells = cellsOf("walls", walls);
  const repaired = gridLike(walls, Uint8Array);
  native.mapsRepairBatch(options, cells, 1, walls.height, walls.width, repaired.cells);
  return repaired;
}

export interface PopulateOptions extends Omit<native.MapsPopulateOptions, "skipUnfit">, Item {
  /** How many there are of each kind, and perhaps where they go first. */
  spawns?: Record<string, number | readonly [count: number, bias: native.Bias]>;
}

export interface Level extends Omit<native.MapsLevel, "start" | "goal"> {
  start: Cell;
  goal: Cell;
  /** `keys[i]` opens the cells `doors[i]`. */
  keys: Cell[];
  doors: Cell[][];
  spawns: Record<string, Cell[]>;
}

/** Places a start, a goal, doors with their keys, and spawns on a connected map. */
export function populate(walls: Grid<Numbers>, { seed, index = 0, spawns = {}, ...options }: PopulateOptions): Level {
  const wanted = Object.values(spawns).map((each) => (typeof each === "number" ? ([each, "anywhere"] as const) : each));
  const kinds = wanted.flatMap(([count, bias]) => [count, native.BIAS.code("a bias", bias)]);
  const cells = cellsOf("walls", walls);
  const given = [walls.height, walls.width, kinds, wanted.length, seed, index] as const;
  const placed = new Int32Array(2 * native.mapsPopulate(options, cells, 0, ...given, null, null, null, null));
  const usual = defaultsOf(native.MAPS_POPULATE_OPTIONS);
  const { locks = usual.locks, maxDoor = usual.maxDoor } = options;
  const [keys, doors] = [new Int32Array(2 * locks), new Int32Array(2 * locks * maxDoor)];
  const level = described(native.MAPS_LEVEL, (into) =>
    native.mapsPopulate(options, cells, 1, ...given, into, keys, doors, placed),
  );
  const [doorCells, spawnCells] = [pairs(doors), pairs(placed)];
  return {
    ...level,
    start: pairs(level.start)[0],
    goal: pairs(level.goal)[0],
    keys: pairs(keys),
    doors: Array.from({ length: locks }, () => doorCells.splice(0, maxDoor).filter(([row]) => row >= 0)),
    spawns: Object.fromEntries(Object.keys(spawns).map((name, i) => [name, spawnCells.splice(0, wanted[i][0])])),
  };
}

/** Keeps a map's floor in one region as walls come and go. */
export class Editor {
  readonly width: number;
  readonly height: number;
  readonly #state: Block;

  /** @param keepOpen Cells of floor that take no wall. */
  constructor(walls: Grid<Numbers>, keepOpen?: Grid<Numbers>) {
    const kept = keepOpen ? cellsOf("keepOpen", keepOpen, walls) : [];
    const cells = Uint8Array.from(cellsOf("walls", walls) as ArrayLike<unknown>, (wall, i) =>
      wall ? native.CELL_WALL : kept[i] ? native.CELL_FLOOR : native.CELL_FREE,
    );
    ({ width: this.width, height: this.height } = walls);
    this.#state = native.mapsEditStart(cells, this.height, this.width);
  }

  /** Whether a wall may go on a cell. It takes near-constant time. */
  canPlace([row, col]: Cell): boolean {
    return native.mapsEditCanPlace(this.#state, row, col) === 1;
  }

  /** Places a wall if it cuts nothing off, and tells whether it did. */
  place([row, col]: Cell): boolean {
    return native.mapsEditPlace(this.#state, row, col) === 1;
  }

  /** Removes a wall that has floor beside it, and tells whether it did. */
  remove([row, col]: Cell): boolean {
    return native.mapsEditRemove(this.#state, row, col) === 1;
  }

  get walls(): Grid {
    const walls = gridLike(this, Uint8Array);
    native.mapsEditRead(this.#state, walls.cells, null);
    return walls;
  }

  /** 1 for each cell where a wall may go. */
  get placeable(): Grid {
    const placeable = gridLike(this, Uint8Array);
    native.mapsEditRead(this.#state, null, placeable.cells);
    return placeable;
  }
}
