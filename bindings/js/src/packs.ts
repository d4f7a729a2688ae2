import { Block } from "./memory.js";
import * as native from "./native.g.js";
import { bytesOf, type Data } from "./values.js";

/** A game's levels in the order of play, from the pack.bin that `noripan GAME pack` writes. */
export class Pack<Level> {
  readonly length: number;
  readonly #stored: Block;
  readonly #load: (data: Uint8Array) => Level;

  /** @internal */
  constructor(data: Data, game: number, load: (data: Uint8Array) => Level) {
    this.#stored = Block.of(bytesOf(data));
    this.#load = load;
    this.length = native.packOpen(this.#stored, game);
  }

  /** Loads the level at an index from 0. */
  level(index: number): Level {
    return this.#load(native.packLevel(this.#stored, index, null));
  }

  /** From 0 to 1. */
  difficulty(index: number): number {
    const difficulty = new Float64Array(1);
    native.packLevel(this.#stored, index, difficulty);
    return difficulty[0];
  }

  *[Symbol.iterator](): Iterator<Level> {
    for (let index = 0; index < this.length; index++) yield this.level(index);
  }
}
