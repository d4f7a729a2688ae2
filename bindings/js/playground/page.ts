// What each game's page is, and what they all build with.

import type { Cell } from "noripan";

/** A setting is one of some choices, a number in a range, a seed, or any text that the form does not show. */
export type Setting = { label?: string; value: string; when?: (settings: Settings) => boolean } & (
  { choices: readonly string[] } | { range: readonly [number, number]; step?: number } | { seed: true } | { text: true }
);
export type Settings = Record<string, string>;

export interface Visit {
  settings: Settings;
  /** Ends when the page is shown anew. */
  signal: AbortSignal;
  /** What the last `save` at this address was given. */
  saved?: string;
  save(this: void, state: string | Uint8Array): void;
  /** Changes the address, and unless `quietly` shows the page anew. */
  go(this: void, changes: Settings, quietly?: boolean): void;
  show(this: void, board: Element, ...beside: Child[]): void;
  /** Tells how Python makes the same item. */
  python(this: void, code: string): void;
}

export interface Page {
  title: string;
  settings: Record<string, Setting>;
  open(visit: Visit): void | Promise<void>;
}

export const SEED: Setting = { label: "Seed", value: "1", seed: true };

export function warn(problem: unknown): void {
  document.querySelector("[role=alert]")!.textContent = problem instanceof Error ? problem.message : String(problem);
}

type Child = Node | string;

/** An element. Text is always set as text, and never parsed. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label: string, onclick: () => unknown) => h("button", { type: "button", onclick }, label);
export const row = (...children: Child[]) => h("div", { className: "row" }, ...children);
export const statusLine = () => h("p", { role: "status" });
export const toText = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
export const toBytes = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} was not loaded: ${response.status}`);
  return response;
}

/** The saved game, unless there is none or it is damaged. */
export function resumed<Game>({ saved }: Visit, load: (bytes: Uint8Array) => Game): Game | undefined {
  try {
    return saved === undefined ? undefined : load(toBytes(saved));
  } catch (error) {
    warn(`The saved game was not loaded, so this is a new one: ${(error as Error).message}`);
  }
}

export const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A grid of buttons, which the arrow keys move over. `drag` gets each cell that a pointer is dragged into. */
export function board(
  className: string,
  { width, height }: { width: number; height: number },
  pick: (cell: Cell) => unknown,
  drag?: (from: Cell, to: Cell) => unknown,
) {
  const cellAt = (index: number): Cell => [Math.floor(index / width), index % width];
  const cells = Array.from({ length: width * height }, (_, i) => h("button", { type: "button", tabIndex: i ? -1 : 0 }));
  const indexOf = (target: EventTarget | null) => cells.indexOf((target as Element | null)?.closest("button") as never);
  const element = h("div", { className: `board ${className} ${drag ? "dragged" : ""}` }, ...cells);
  element.style.setProperty("--width", String(width));
  element.style.setProperty("--height", String(height));
  let [held, dragged] = [-1, false];
  element.addEventListener("focusin", ({ target }) =>
    cells.forEach((each) => (each.tabIndex = each === target ? 0 : -1)),
  );
  element.onpointerdown = ({ target }) => ([held, dragged] = [indexOf(target), false]);
  element.onpointermove = ({ buttons, clientX, clientY }) => {
    const index = indexOf(document.elementFromPoint(clientX, clientY));
    if (!drag || !buttons || held < 0 || index < 0 || index === held) return;
    drag(cellAt(held), cellAt(index));
    [held, dragged] = [index, true];
  };
  element.onclick = ({ target, detail }) => {
    if (indexOf(target) >= 0 && !(dragged && detail)) pick(cellAt(indexOf(target)));
  };
  element.onkeydown = (event) => {
    const [step, [row, col]] = [ARROWS[event.key], cellAt(indexOf(event.target))];
    if (!step) return;
    event.preventDefault();
    if (col + step[1] >= 0 && col + step[1] < width) cells[(row + step[0]) * width + col + step[1]]?.focus();
  };
  return { element, cells, cellAt, indexOf };
}
