/** Generate, check, solve and simulate tile games. Call `await init()` once in each page, worker or process. */

import { start } from "./memory.js";
import { STATUSES } from "./native.g.js";
import type { Data } from "./values.js";

export * as crossword from "./crossword.js";
export * as flood from "./flood.js";
export * as grid from "./grid.js";
export * as maps from "./maps.js";
export * as match3 from "./match3.js";
export * as yut from "./yut.js";
export { NoripanError } from "./memory.js";
export type { Pack } from "./packs.js";
export type { Cell, Data, Grid, Item, Numbers, Seed } from "./values.js";

type Source = URL | string | Data | WebAssembly.Module;

let loading: Promise<void> | undefined;

/**
 * Loads the kernels. A later call waits for the first, unless that failed.
 *
 * @param source Where noripan.wasm is, or its bytes, or its module. By default it lies beside this file.
 */
export function init(source: Source = new URL("./noripan.wasm", import.meta.url)): Promise<void> {
  return (loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
}

async function load(source: Source): Promise<void> {
  const content = source instanceof URL || typeof source === "string" ? await read(source) : source;
  const module = content instanceof WebAssembly.Module ? content : await WebAssembly.compile(content);
  start((await WebAssembly.instantiate(module)).exports, STATUSES);
}

async function read(address: URL | string): Promise<Data> {
  if (String(address).startsWith("file:") && "process" in globalThis) {
    return process.getBuiltinModule("node:fs/promises").readFile(new URL(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${String(address)} was not loaded: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}
