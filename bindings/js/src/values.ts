// JavaScript's values as C's. Only types and shapes are checked here: ranges are the kernels' to judge.

/** A place in a grid. Row 0 is on top. */
export type Cell = readonly [row: number, col: number];

/** From 0 to 2 ** 64 - 1. A number is exact only up to 2 ** 53 - 1, so a larger seed must be a BigInt. */
export type Seed = bigint | number;

/** Which item of which seed: the same one that Python gives for `seed` and `first`. */
export interface Item {
  seed: Seed;
  index?: Seed;
}

/** A typed array, or a plain one whose numbers fit. */
export type Numbers = ArrayLike<number> | ArrayLike<bigint> | ArrayLike<boolean>;

/** Stored bytes, as a file or a response gives them. */
export type Data = ArrayBuffer | ArrayBufferView;

/** `height` rows of `width` cells, row 0 first: the cell at (row, col) is `cells[row * width + col]`. */
export interface Grid<Cells extends Numbers = Uint8Array> {
  readonly width: number;
  readonly height: number;
  readonly cells: Cells;
}

const INT32 = 2 ** 31;
const INT64 = 2n ** 63n;

export function shown(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

function whole(name: string, value: unknown): number {
  if (!Number.isInteger(value)) throw new TypeError(`${name} must be an integer, not ${shown(value)}`);
  return value as number;
}

// A number that is too large goes as the largest that fits, which the kernel refuses.
export function int32(name: string, value: unknown): number {
  return Math.min(Math.max(whole(name, value), -INT32), INT32 - 1);
}

export function int64(name: string, value: unknown): bigint {
  const number = BigInt(whole(name, value));
  return number >= INT64 ? INT64 - 1n : number < -INT64 ? -INT64 : number;
}

export function uint64(name: string, value: unknown): bigint {
  const number = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof number === "bigint" && BigInt.asUintN(64, number) === number) return number;
  throw new TypeError(`${name} must be from 0 to 2 ** 64 - 1, and past 2 ** 53 - 1 a BigInt, not ${shown(value)}`);
}

export function double(name: string, value: unknown): number {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number, not ${shown(value)}`);
  return value;
}

export function flag(name: string, value: unknown): number {
  if (typeof value !== "boolean") throw new TypeError(`${name} must be true or false, not ${shown(value)}`);
  return Number(value);
}

export function bytesOf(data: Data): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError(`stored bytes must be an ArrayBuffer or a typed array, not ${typeof data}`);
}

/** The cells of a grid, which the kernels take on trust to be as many as its size says. */
export function cellsOf<Cells extends Numbers>(
  name: string,
  grid: Grid<Cells>,
  size: Omit<Grid, "cells"> = grid,
): Cells {
  const { width, height, cells } = grid as Partial<Grid<Cells>>;
  if (width === size.width && height === size.height && cells?.length === size.width * size.height) return cells;
  throw new TypeError(`${name} must be { width, height, cells }, with ${size.height} rows of ${size.width} cells`);
}

export function gridLike<Cells extends Numbers>(
  { width, height }: Omit<Grid, "cells">,
  type: new (length: number) => Cells,
): Grid<Cells> {
  return { width, height, cells: new type(width * height) };
}

export function flatCells(name: string, cells: readonly Cell[]): number[] {
  if (cells.some((cell: readonly number[]) => cell.length !== 2))
    throw new TypeError(`${name} must be [row, col] pairs`);
  return cells.flat();
}

export function pairs(numbers: ArrayLike<number>, count = numbers.length / 2): Cell[] {
  return Array.from({ length: count }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

/** The values of a C enum, by their names in lower case. */
export class Names<Name extends string> {
  readonly #codes: Map<unknown, number>;
  readonly #names: Name[] = [];

  constructor(codes: Record<Name, number>) {
    this.#codes = new Map(Object.entries(codes));
    for (const [name, code] of this.#codes) this.#names[code] = name as Name;
  }

  code(what: string, name: unknown): number {
    const code = this.#codes.get(name);
    if (code !== undefined) return code;
    throw new TypeError(`${what} must be one of ${[...this.#codes.keys()].map(shown).join(", ")}, not ${shown(name)}`);
  }

  name(code: number): Name {
    return this.#names[code];
  }
}
