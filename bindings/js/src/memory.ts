// The module's memory, and how a call's arguments get there and back.
//
// Nothing has to be freed by hand. State lives in a Block, which the garbage collector owns, and the module's memory is
// only a cache of the Blocks that were used last. So a move copies no state, and a game that is dropped leaves nothing.

import { type Numbers, shown } from "./values.js";

interface Core {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(at: number): void;
  noripan_status_message(status: number): number;
  noripan_match3_goal_name(goal: number): number;
}

/** What this file needs of the header. */
export interface Statuses {
  messageSize: number;
  noMemory: number;
  names: Record<number, string>;
}

/** A kernel's refusal, with its sentence. */
export class NoripanError extends Error {
  override name = "NoripanError";

  /** @param status As in noripan.h: "bad_argument", "game_over", "past_limit", "no_solution", "not_found" and so on. */
  constructor(
    message: string,
    readonly status: string,
  ) {
    super(message);
  }
}

const CACHED_BLOCKS = 64;
const CACHED_BYTES = 64 << 20;
const BLOCKS_IN_A_CALL = 4;

let wasm: Core | undefined;
let statuses: Statuses;
let error = 0;
let bytes = new Uint8Array();
let view = new DataView(bytes.buffer);

export function start(exports: WebAssembly.Exports, known: Statuses): void {
  wasm = exports as unknown as Core;
  wasm._initialize();
  statuses = known;
  error = allocate(known.messageSize);
}

export function core(): Core {
  if (!wasm) throw new Error("Noripan is not loaded yet: call `await init()` first");
  return wasm;
}

/** Memory that grows leaves its old views empty. */
function heapBytes(): Uint8Array<ArrayBuffer> {
  if (bytes.length === 0) {
    bytes = new Uint8Array(core().memory.buffer);
    view = new DataView(bytes.buffer);
  }
  return bytes;
}

function heapView(): DataView {
  heapBytes();
  return view;
}

function allocate(size: number): number {
  const at = size < 2 ** 32 ? core().malloc(size) >>> 0 : 0;
  if (at === 0) throw failure(statuses.noMemory, core().noripan_status_message(statuses.noMemory));
  return at;
}

function failure(status: number, sentenceAt: number): NoripanError {
  return new NoripanError(textAt(sentenceAt), statuses.names[status]);
}

/** Opaque state, or stored bytes that many calls read. */
export class Block {
  static readonly #cached: Block[] = [];
  static #cachedBytes = 0;
  static #clock = 0;

  length: number;
  size: bigint;
  #home: Uint8Array | undefined;
  #at = 0;
  #used = 0;

  constructor(length: number) {
    this.length = length;
    this.size = BigInt(length);
  }

  static of(content: Uint8Array): Block {
    const block = new Block(content.length);
    block.#home = new Uint8Array(content);
    return block;
  }

  /** Its address, which holds until the end of the call. */
  at(): number {
    if (this.#at === 0) this.#enter();
    this.#used = ++Block.#clock;
    return this.#at;
  }

  /** A copy of its content. */
  read(): Uint8Array<ArrayBuffer> {
    const at = this.at();
    return heapBytes().slice(at, at + this.length);
  }

  clone(): Block {
    return Block.of(this.read());
  }

  grow(): void {
    const content = this.read();
    this.#leave();
    this.#home = content;
    this.length *= 2;
    this.size *= 2n;
  }

  #enter(): void {
    const cached = Block.#cached;
    while (cached.length >= (Block.#cachedBytes + this.length > CACHED_BYTES ? BLOCKS_IN_A_CALL : CACHED_BLOCKS)) {
      const oldest = cached.reduce((a, b) => (a.#used < b.#used ? a : b));
      oldest.#home = oldest.read();
      oldest.#leave();
    }
    this.#at = allocate(this.length);
    if (this.#home) heapBytes().set(this.#home, this.#at);
    this.#home = undefined;
    cached.push(this);
    Block.#cachedBytes += this.length;
  }

  #leave(): void {
    Block.#cached.splice(Block.#cached.indexOf(this), 1);
    Block.#cachedBytes -= this.length;
    core().free(this.#at);
    this.#at = 0;
  }
}

export type Memory = Block | ArrayBufferView;

// ---- One call: begin, its arguments, the function, end. ----

/** What the call in hand has allocated, and the array to copy each result to. */
const temporaries: { at: number; result?: Uint8Array }[] = [];

function release(): void {
  for (let each; (each = temporaries.pop());) core().free(each.at);
}

/** The last call has left its temporaries, if one of its arguments was refused. */
export function begin(): Core {
  release();
  return core();
}

export function errorAt(): number {
  return error;
}

export function end(result: number | bigint): number {
  const number = Number(result);
  if (number < 0) throw failure(number, error);
  for (const { at, result } of temporaries) result?.set(heapBytes().subarray(at, at + result.length));
  release();
  return number;
}

function rawBytes(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

function copiedIn(array: ArrayBufferView, isResult: boolean): number {
  const content = rawBytes(array);
  const at = allocate(content.length);
  temporaries.push({ at, result: isResult ? content : undefined });
  heapBytes().set(content, at);
  return at;
}

export function lent(name: string, memory: unknown): number {
  if (memory instanceof Block) return memory.at();
  if (ArrayBuffer.isView(memory)) return copiedIn(memory, false);
  if (memory === null) return 0;
  throw new TypeError(`${name} must be a typed array, not ${shown(memory)}`);
}

export function sizeOf(memory: Memory | null): bigint {
  return memory instanceof Block ? memory.size : BigInt(memory?.byteLength ?? 0);
}

export function output(into: Memory | null): number {
  return into instanceof Block ? into.at() : into ? copiedIn(into, true) : 0;
}

interface ArrayType {
  new (length: number): ArrayBufferView & ArrayLike<number | bigint>;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

/** An array of another type is converted, unless that would change a number. */
export function typed<Type extends ArrayType>(name: string, values: unknown, type: Type): InstanceType<Type> {
  if (values instanceof type) return values as InstanceType<Type>;
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) throw new TypeError(`${name} must be an array of numbers`);
  const given = values as Numbers;
  const array = new type(given.length);
  const items = array as unknown as (number | bigint)[];
  const wide = type.name.startsWith("Big");
  for (let i = 0; i < given.length; i++) {
    const value = typeof given[i] === "boolean" ? Number(given[i]) : (given[i] as number | bigint);
    items[i] = !wide ? Number(value) : Number.isInteger(Number(value)) ? BigInt(value) : 0n;
    if (items[i] != value || typeof value === "string") {
      throw new TypeError(`${name} has ${shown(value)} at ${i}, which a ${type.name} cannot hold`);
    }
  }
  return array as InstanceType<Type>;
}

export function input(name: string, values: unknown, type: ArrayType): number {
  return values === null ? 0 : copiedIn(typed(name, values, type), false);
}

type Fill = (at: number, size: bigint) => number;

export function filledBlock(fill: Fill): Block {
  const block = new Block(fill(0, 0n));
  fill(block.at(), block.size);
  return block;
}

export function filledBytes(fill: Fill): Uint8Array<ArrayBuffer> {
  const size = fill(0, 0n);
  const at = allocate(size);
  try {
    const used = fill(at, BigInt(size));
    return heapBytes().slice(at, at + used);
  } finally {
    core().free(at);
  }
}

// ---- Structs ----

export interface Struct<Value> {
  size: number;
  read(heap: DataView, at: number): Value;
}

export interface Writable<Value> extends Struct<Value> {
  defaults: string;
  fields: Record<string, (at: number, value: unknown) => void>;
}

function writeDefaults(struct: Writable<unknown>, at: number): void {
  (core() as unknown as Record<string, (at: number, size: number) => number>)[struct.defaults](at, struct.size);
}

function write<Value extends object>(struct: Writable<Value>, at: number, given: Value): void {
  writeDefaults(struct, at);
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(struct.fields, key)) throw new TypeError(`there is no option ${shown(key)}`);
    if (value !== undefined) struct.fields[key](at, value);
  }
}

export function options<Value extends object>(struct: Writable<Value>, given: Value | null): number {
  if (!given) return 0;
  const at = allocate(struct.size);
  temporaries.push({ at });
  write(struct, at, given);
  return at;
}

let scratch = new Block(1 << 16);

/** Room for a call's results, until the next such call. */
function room(size: number): Block {
  if (size > scratch.length) {
    const larger = new Block(size);
    larger.at();
    scratch = larger;
  }
  return scratch;
}

/** The structs that `fill` writes, of which it returns the number. */
export function listed<Value>(struct: Struct<Value>, capacity: number, fill: (into: Block) => number): Value[] {
  const count = fill(room(capacity * struct.size));
  const at = scratch.at();
  const heap = heapView();
  const found: Value[] = [];
  for (let i = 0; i < count; i++) found.push(struct.read(heap, at + i * struct.size));
  return found;
}

/** The one struct that `fill` writes. One that has defaults starts with them. */
export function described<Value>(struct: Struct<Value>, fill: (into: Block, size: number) => unknown): Value {
  const into = room(struct.size);
  if ("defaults" in struct) writeDefaults(struct as Writable<Value>, into.at());
  fill(into, struct.size);
  const at = scratch.at();
  return struct.read(heapView(), at);
}

export function defaultsOf<Value>(struct: Writable<Value>): Required<Value> {
  return described(struct, () => 0) as Required<Value>;
}

export function packed<Value extends object>(struct: Writable<Value>, items: readonly Value[]): Uint8Array {
  const at = room(items.length * struct.size).at();
  items.forEach((item, i) => {
    write(struct, at + i * struct.size, item);
  });
  return heapBytes().slice(at, at + items.length * struct.size);
}

export function unpacked<Value>(struct: Struct<Value>, content: Uint8Array): Value[] {
  return listed(struct, content.length / struct.size, (into) => {
    const at = into.at();
    heapBytes().set(content, at);
    return content.length / struct.size;
  });
}

// ---- Fields ----

type Setter = Extract<keyof DataView, `set${string}`>;

/** Working out a value may grow the memory, so the view is taken after it. */
export function put(setter: Setter, at: number, value: number | bigint): void {
  heapView()[setter](at, value as never, true);
}

export function putNumbers(name: string, values: unknown, type: ArrayType, at: number, count: number): void {
  const array = typed(name, values, type);
  if (array.length !== count) throw new TypeError(`${name} must have ${count} numbers, not ${array.length}`);
  heapBytes().set(rawBytes(array), at);
}

export function putText(name: string, text: unknown, at: number, room: number): void {
  const content = new TextEncoder().encode(`${String(text)}\0`);
  if (typeof text !== "string" || content.indexOf(0) !== content.length - 1 || content.length > room) {
    throw new TypeError(`${name} must be text of under ${room} bytes, not ${shown(text)}`);
  }
  heapBytes().set(content, at);
}

export function numbersAt(type: ArrayType, at: number, count: number): number[] {
  const array = new type(count);
  rawBytes(array).set(heapBytes().subarray(at, at + array.byteLength));
  return Array.from(array, Number);
}

export function textAt(at: number): string {
  return textOf(heapBytes().subarray(at, heapBytes().indexOf(0, at)));
}

export function textOf(content: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(content);
}
