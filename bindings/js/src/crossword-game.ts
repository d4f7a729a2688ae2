import { codesOf, type Entry, Puzzle } from "./crossword-puzzle.js";
import { Block, described } from "./memory.js";
import * as native from "./native.g.js";
import { bytesOf, type Cell, type Data, type Grid, gridLike, shown } from "./values.js";

function wayOf(entry: Entry): number {
  return entry.across ? native.CROSSWORD_ACROSS : native.CROSSWORD_DOWN;
}

/** Moves letters between a puzzle's tray and its blanks. A move that is refused changes nothing. */
export class Game {
  readonly #state: Block;

  constructor(puzzle: Puzzle, options?: Pick<native.CrosswordGameOptions, "hints">);
  /** @internal */
  constructor(puzzle: Puzzle, state: Block);
  constructor(
    readonly puzzle: Puzzle,
    given: native.CrosswordGameOptions | Block = {},
  ) {
    this.#state =
      given instanceof Block ? given : native.crosswordGameStart({ ...given, history: true }, puzzle.stored);
  }

  /** Loads what any host saved. */
  static fromBytes(data: Data): Game {
    const state = native.crosswordGameLoad({ history: true }, bytesOf(data));
    return new Game(Puzzle.fromBytes(native.crosswordGamePuzzle(state)), state);
  }

  /** The game with its puzzle and its moves, as every host loads it. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return native.crosswordGameSave(this.#state);
  }

  clone(): Game {
    return new Game(this.puzzle, this.#state.clone());
  }

  /** Puts a letter from the tray, or a tile by its index, on a blank. Returns the words through it that are complete. */
  place([row, col]: Cell, what: string | number): Entry[] {
    const codes = typeof what === "string" ? codesOf(what) : undefined;
    if (codes && codes.length !== 1) throw new TypeError(`a letter must be one code point, not ${shown(what)}`);
    const ways = codes
      ? native.crosswordGamePlaceLetter(this.#state, row, col, codes[0])
      : native.crosswordGamePlace(this.#state, row, col, what as number);
    return this.puzzle.entries.filter(
      (each) => ways & wayOf(each) && each.cells.some(([r, c]) => r === row && c === col),
    );
  }

  /** Takes the tile on a blank back to the tray, and returns it, or null when there is none. */
  remove([row, col]: Cell): number | null {
    const tile = native.crosswordGameRemove(this.#state, row, col);
    return tile === native.CROSSWORD_NONE ? null : tile;
  }

  /** Spends a hint on a cell, or on the first empty or wrong blank. Returns that cell, or null if it needs none. */
  hint(cell?: Cell): Cell | null {
    return this.#cell(
      cell ? native.crosswordGameHintAt(this.#state, cell[0], cell[1]) : native.crosswordGameHint(this.#state),
    );
  }

  /** Takes back the last move, and returns its cell. A hint is given back too. */
  undo(): Cell {
    return this.puzzle.cellAt(native.crosswordGameUndo(this.#state));
  }

  /** Where a tile lies, or null when it is in the tray. */
  cellOf(tile: number): Cell | null {
    return this.#cell(native.crosswordGameCellOf(this.#state, tile));
  }

  /** Whether a cell is a blank that no hint has filled. */
  isMovable([row, col]: Cell): boolean {
    return (native.crosswordGameCellFlags(this.#state, row, col) & native.CROSSWORD_MOVABLE) !== 0;
  }

  /** Whether a word shows all its right letters. */
  isComplete(entry: Entry): boolean {
    return (native.crosswordGameCellFlags(this.#state, ...entry.cells[0]) & wayOf(entry)) !== 0;
  }

  /** The code point that each cell shows, or 0. */
  get board(): Grid<Uint32Array> {
    const board = gridLike(this.puzzle, Uint32Array);
    native.crosswordGameRead(this.#state, board.cells, null, null);
    return board;
  }

  get movesUsed(): number {
    return native.crosswordGameMoves(this.#state, null, 0);
  }

  get hintsLeft(): number {
    return described(native.CROSSWORD_GAME_INFO, (into, size) => native.crosswordGameDescribe(this.#state, into, size))
      .hintsLeft;
  }

  get won(): boolean {
    return native.crosswordGameWon(this.#state) === 1;
  }

  #cell(index: number): Cell | null {
    return index === native.CROSSWORD_NONE ? null : this.puzzle.cellAt(index);
  }
}
