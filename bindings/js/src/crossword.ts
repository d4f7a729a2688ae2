/** Crosswords. A letter is one code point, and fills one cell. A grid holds code points, with 0 where there is none. */

import { codesOf, Puzzle, type Clues } from "./crossword-puzzle.js";
import { Block, defaultsOf } from "./memory.js";
import * as native from "./native.g.js";
import { Pack } from "./packs.js";
import { bytesOf, cellsOf, type Data, type Grid, gridLike, type Item, type Numbers, type Seed } from "./values.js";

export { Game } from "./crossword-game.js";
export { type Clues, type Entry, Puzzle } from "./crossword-puzzle.js";
export { CROSSWORD_OPEN as OPEN } from "./native.g.js";

/** An indexed list of words. */
export class WordList {
  readonly size: number;

  private constructor(/** @internal */ readonly stored: Block) {
    this.size = native.crosswordListCheck(stored);
  }

  /** Loads what Python's `WordList.save` wrote. The package has "noripan/words/ko.nwl" and "noripan/words/en.nwl". */
  static fromBytes(data: Data): WordList {
    return new WordList(Block.of(bytesOf(data)));
  }

  /** From distinct words, spelled as a grid is to show them. A higher score, up to 255, marks a commoner word. */
  static fromWords(words: readonly string[], scores: Numbers = new Uint8Array(words.length)): WordList {
    if (scores.length !== words.length) throw new TypeError("scores must have one number for each word");
    const codes = words.map(codesOf);
    const lengths = codes.map((word) => word.length);
    return WordList.fromBytes(native.crosswordListBuild(codes.flat(), lengths, scores, words.length));
  }

  has(word: string): boolean {
    const codes = codesOf(word);
    return native.crosswordListFind(this.stored, codes, codes.length) > 0;
  }
}

export interface GenerateOptions extends native.CrosswordStageOptions, Item {
  words: WordList;
  clues?: Clues;
}

/** Makes a stage that forced steps finish, so that its tray fits its blanks in exactly one way. */
export function generate({ words, clues, seed, index = 0, ...options }: GenerateOptions): Puzzle {
  const side = native.crosswordStageSize(options);
  const grid = gridLike({ width: side, height: side }, Uint32Array);
  const [blanks, tray] = [gridLike(grid, Uint8Array), new Uint32Array(side * side)];
  native.crosswordMakeStages(options, words.stored, seed, index, 1, grid.cells, blanks.cells, tray);
  return Puzzle.fromGrid(grid, { blanks, tray: tray.filter(Boolean), clues });
}

/** Fills each cell of a pattern that is OPEN, so that every run of letters is a word. */
export function fill(
  pattern: Grid<Numbers>,
  words: WordList,
  { seed, ...options }: native.CrosswordFillOptions & { seed: Seed },
): Grid<Uint32Array> {
  const cells = Uint32Array.from(cellsOf("pattern", pattern) as ArrayLike<number>);
  native.crosswordFillPattern(options, words.stored, seed, cells, pattern.height, pattern.width);
  return { width: pattern.width, height: pattern.height, cells };
}

export interface ArrangeOptions extends native.CrosswordArrangeOptions {
  seed: Seed;
  /** A list from which words may be added to link the others. */
  bridges?: WordList;
}

/** Lays out as many of the words as it can in one compact piece, at the top left of the grid. */
export function arrange(
  words: readonly string[],
  { seed, bridges, ...options }: ArrangeOptions,
): Grid<Uint32Array> & { unplaced: string[] } {
  const usual = defaultsOf(native.CROSSWORD_ARRANGE_OPTIONS);
  const { width = usual.width, height = usual.height } = options;
  const [codes, placed] = [words.map(codesOf), new Uint8Array(words.length)];
  const cells = new Uint32Array(native.CROSSWORD_MAX_CELLS);
  const lengths = codes.map((word) => word.length);
  native.crosswordArrangeWords(
    options,
    codes.flat(),
    lengths,
    words.length,
    bridges?.stored ?? null,
    seed,
    cells,
    placed,
  );
  return { width, height, cells: cells.slice(0, width * height), unplaced: words.filter((_, i) => !placed[i]) };
}

/** Opens what `noripan crossword pack` wrote as pack.bin. */
export function openPack(data: Data): Pack<Puzzle> {
  return new Pack(data, native.PACK_CROSSWORD, (stored) => Puzzle.fromBytes(stored));
}
