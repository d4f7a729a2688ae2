/**
 * Yut Nori. Station 0 is waiting, 1 to 19 the ring, 20 the start corner, 21 to 29 the diagonals, and 30 finished.
 * A throw is its steps: -1 for back-do, 1 to 5 for do to mo, and 0 for nak.
 */

import { Block, defaultsOf, described, listed } from "./memory.js";
import * as native from "./native.g.js";
import { bytesOf, type Data, type Item, type Seed } from "./values.js";

export { YUT_FINISHED as FINISHED, YUT_WAITING as WAITING } from "./native.g.js";
export type { YutEvent as Event, YutMove as Move, YutResult as Result } from "./native.g.js";

/** The house rules. One that is left out takes the kernel's default. */
export type Rules = native.YutRulesOptions;
export type Bot = Exclude<native.YutBot, "policy">;
type Event = native.YutEvent;
type Move = native.YutMove;

/** The exact winning chances of a game of two sides. */
export class Table {
  /** @internal */
  readonly options: { table: Block; tableSize: number };

  private constructor(table: Block) {
    native.yutTableCheck(null, table, null, null, 0);
    this.options = { table, tableSize: table.length };
  }

  /** Checks and keeps what `noripan yut solve --out` wrote. */
  static fromBytes(data: Data): Table {
    return new Table(Block.of(bytesOf(data)));
  }
}

export interface BotOptions extends Pick<native.YutBotOptions, "skill"> {
  bot?: Bot;
  /** What the "perfect" bot needs. */
  table?: Table;
}

export interface SimulateOptions extends BotOptions, Pick<native.YutSimulateOptions, "alternate"> {
  games: number;
  seed: Seed;
  /** The index of the first game. */
  first?: Seed;
  /** One for each player, in place of `bot` and `skill`. */
  bots?: readonly Bot[];
  skills?: readonly number[];
}

/** Has bots play whole games. */
export function simulate(
  rules: Rules,
  { games, seed, first = 0, bots, table, ...rest }: SimulateOptions,
): native.YutResult[] {
  native.yutRulesCheck(rules);
  const players = rules.players ?? defaultsOf(native.YUT_RULES_OPTIONS).players;
  if ([bots, rest.skills].some((each) => each && each.length !== players)) {
    throw new TypeError(`bots and skills must each have one item for each of the ${players} players`);
  }
  const options = { ...rest, ...table?.options, bots: bots?.map((bot) => native.YUT_BOT.code("a bot", bot)) };
  return listed(native.YUT_RESULT, games, (into) => {
    native.yutSimulateGames(rules, options, seed, first, games, into, null);
    return games;
  });
}

/** The stations that a throw can take a piece to, shortcut first. With 1 as `steps`, it gives the lines of the board. */
export function destinations(rules: Rules, station: number, steps: number): number[] {
  const targets = new Int32Array(2);
  return [...targets.subarray(0, native.yutRulesDestinations(rules, station, steps, native.UNSET, targets))];
}

/** A game. While it is not `over`: `throw` when `mustThrow`, and otherwise `play` one of `legalMoves`. */
export class Game {
  readonly #state: Block;

  /** Its throws are those that every host gives for that seed and index. */
  constructor(rules: Rules, item: Item);
  /** @internal */
  constructor(state: Block);
  constructor(given: Rules | Block, { seed, index = 0 }: Partial<Item> = {}) {
    this.#state = given instanceof Block ? given : native.yutGameStart(given, seed as Seed, index);
  }

  /** Loads what any host saved. */
  static fromBytes(data: Data): Game {
    return new Game(native.yutGameLoad(bytesOf(data)));
  }

  /** The rules, the position and the throws to come, as every host loads them. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return native.yutGameSave(this.#state);
  }

  /** A game of its own, with the same throws to come. Keep one to undo. */
  clone(): Game {
    return new Game(this.#state.clone());
  }

  /** Throws the game's own sticks, or takes the `steps` of real ones. */
  throw(steps: number = native.YUT_OWN_STICKS): Event[] {
    return listed(native.YUT_EVENT, native.YUT_MAX_EVENTS, (into) => native.yutGameThrow(this.#state, steps, into));
  }

  /** Makes a move. An illegal one throws, and changes nothing. */
  play({ steps, source, target }: Move): Event[] {
    return listed(native.YUT_EVENT, native.YUT_MAX_EVENTS, (into) =>
      native.yutGamePlay(this.#state, steps, source, target, into),
    );
  }

  /** There are none when a throw is due or the game is over. */
  legalMoves(): Move[] {
    return listed(native.YUT_MOVE, native.YUT_MAX_MOVES, (into) => native.yutGameLegalMoves(this.#state, into));
  }

  /** The move that a bot would make. */
  hint({ table, ...options }: BotOptions = {}): Move {
    return described(native.YUT_MOVE, (into) =>
      native.yutGameHint({ ...options, ...table?.options }, this.#state, into),
    );
  }

  /** The legal moves, best first, each with the winning chance of its side: the expert's estimate, or a table's. */
  rankMoves(table?: Table): (Move & { chance: number })[] {
    const [now, chances] = [new Float64Array(1), new Float64Array(native.YUT_MAX_MOVES)];
    const moves = listed(native.YUT_MOVE, native.YUT_MAX_MOVES, (into) =>
      native.yutGameAdvise(table?.options ?? null, this.#state, now, into, chances),
    );
    return moves.map((move, i) => ({ ...move, chance: chances[i] })).sort((a, b) => b.chance - a.chance);
  }

  /** The expert was not trained for these rules. It still plays, but its chances are rough. */
  get chancesAreRough(): boolean {
    return native.yutExpertCovers(this.rules) === 0;
  }

  get rules(): Required<Rules> {
    return described(native.YUT_RULES_OPTIONS, (into) => native.yutGameRules(this.#state, into)) as Required<Rules>;
  }

  /** For each side, how many pieces it has on each station. */
  get pieces(): Uint8Array[] {
    const [{ sides }, stations] = [this.#info, native.YUT_STATIONS];
    const counts = new Uint8Array(sides * stations);
    native.yutGameBoard(this.#state, counts, null);
    return Array.from({ length: sides }, (_, side) => counts.subarray(side * stations, (side + 1) * stations));
  }

  /** The throws that the player has yet to spend. */
  get bank(): number[] {
    return this.#info.bank.flatMap((count, steps) => new Array<number>(count).fill(steps || -1));
  }

  get player(): number {
    return this.#info.player;
  }

  get side(): number {
    return this.#info.side;
  }

  get mustThrow(): boolean {
    return this.#info.mustThrow !== 0;
  }

  /** The side that has won. */
  get winner(): number | null {
    const { winner } = this.#info;
    return winner < 0 ? null : winner;
  }

  get over(): boolean {
    return this.winner !== null;
  }

  get #info(): native.YutGameInfo {
    return described(native.YUT_GAME_INFO, (into, size) => native.yutGameDescribe(this.#state, into, size));
  }
}
