import { Block, described, listed, textOf } from "./memory.js";
import * as native from "./native.g.js";
import { bytesOf, type Cell, cellsOf, type Data, type Grid, gridLike, type Numbers } from "./values.js";

/** The clue for an answer, if there is one. */
export type Clues = (answer: string) => string | undefined;

/** One word of a puzzle. */
export interface Entry {
  number: number;
  across: boolean;
  cells: Cell[];
  answer: string;
  /** Empty if it has none. */
  clue: string;
}

export function codesOf(word: string): number[] {
  return Array.from(word, (letter) => letter.codePointAt(0) ?? 0);
}

function cellsIn({ row, col, length, across }: native.CrosswordEntry): Cell[] {
  return Array.from({ length }, (_, i) => (across ? [row, col + i] : [row + i, col]));
}

/** A solution, its blanks, a tray with their letters, and the clues. */
export class Puzzle {
  readonly width: number;
  readonly height: number;
  readonly grid: Grid<Uint32Array>;
  /** 1 for each cell that the player fills. */
  readonly blanks: Grid;
  /** A tile is an index into it. */
  readonly tray: readonly string[];
  readonly entries: readonly Entry[];
  /** @internal */
  readonly stored: Block;

  private constructor(data: Uint8Array) {
    const stored = (this.stored = Block.of(data));
    const info = described(native.CROSSWORD_PUZZLE_INFO, (into, size) =>
      native.crosswordPuzzleOpen(stored, into, size),
    );
    ({ width: this.width, height: this.height } = info);
    [this.grid, this.blanks] = [gridLike(info, Uint32Array), gridLike(info, Uint8Array)];
    const tray = new Uint32Array(info.tiles);
    const entries = listed(native.CROSSWORD_ENTRY, info.entries, (into) => {
      native.crosswordPuzzleRead(stored, this.grid.cells, this.blanks.cells, tray, into, null);
      return info.entries;
    });
    this.tray = Array.from(tray, (code) => String.fromCodePoint(code));
    this.entries = entries.map((entry, i) => ({
      number: entry.number,
      across: entry.across !== 0,
      cells: cellsIn(entry),
      answer: this.text("answer", i),
      clue: this.text("clue", i),
    }));
  }

  /** Loads what any host stored. */
  static fromBytes(data: Data): Puzzle {
    return new Puzzle(bytesOf(data));
  }

  /** By default every letter is blank, and the tray has the blanks' code points in rising order. */
  static fromGrid(grid: Grid<Numbers>, given: { blanks?: Grid<Numbers>; tray?: Numbers; clues?: Clues } = {}): Puzzle {
    const codes = Array.from(cellsOf("grid", grid) as ArrayLike<number>);
    const blanks = given.blanks ? cellsOf("blanks", given.blanks, grid) : codes.map(Boolean);
    const tray = given.tray ?? codes.filter((_, i) => blanks[i]).sort((a, b) => a - b);
    const save = (options: native.CrosswordPuzzleOptions): Puzzle =>
      new Puzzle(native.crosswordPuzzleSave(options, codes, blanks, grid.height, grid.width, tray, tray.length));
    const bare = save({});
    const clues = bare.entries.map(({ answer }) => new TextEncoder().encode(given.clues?.(answer) ?? ""));
    const keys = clues.flatMap(({ length }, i) => (length ? [[native.CROSSWORD_TEXT_CLUE, i, length]] : []));
    const texts = clues.flatMap((clue) => [...clue]);
    return keys.length ? save({ texts, textKeys: keys.flat(), textCount: keys.length }) : bare;
  }

  /** The puzzle with all its texts, as every host loads it. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.stored.read();
  }

  /** Any text, such as the "title", an entry's "enumeration", or the "rebus" of the cell `row * width + col`. */
  text(kind: native.CrosswordText, index = 0): string {
    return textOf(
      native.crosswordPuzzleText(this.stored, native.CROSSWORD_TEXT.code("kind", kind), index).subarray(0, -1),
    );
  }

  get circles(): Cell[] {
    const cells = new Int32Array(this.width * this.height);
    const count = native.crosswordPuzzleCells(this.stored, native.CROSSWORD_CELLS_CIRCLED, cells, cells.length);
    return Array.from(cells.subarray(0, count), (index) => this.cellAt(index));
  }

  /** @internal */
  cellAt(index: number): Cell {
    return [Math.floor(index / this.width), index % this.width];
  }
}
