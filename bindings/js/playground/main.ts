// Shows the page that the address names, with a form for its settings.

import { init } from "noripan";
import crossword from "./crossword.js";
import flood from "./flood.js";
import maps from "./maps.js";
import match3 from "./match3.js";
import { h, type Page, type Setting, type Settings, toText, warn } from "./page.js";
import yut from "./yut.js";

const PAGES = new Map<string, Page>(Object.entries({ match3, flood, maps, crossword, yut }));
const [nav, form, main, footer] = ["nav", "form", "main", "footer"].map((tag) => document.querySelector(tag)!);
const address = new URLSearchParams(location.search);
const game = address.get("game") ?? "match3";
const page = PAGES.get(game);
let visit = new AbortController();

function problemWith(setting: Setting, value: string): string | undefined {
  if ("choices" in setting && !setting.choices.includes(value)) return `one of ${setting.choices.join(", ")}`;
  if ("seed" in setting && !(/^\d+$/.test(value) && BigInt(value) < 2n ** 64n)) {
    return `a whole number from 0 to ${2n ** 64n - 1n}`;
  }
  if (!("range" in setting)) return;
  const [[low, high], spelling] = [setting.range, setting.step ? /^\d*\.?\d+$/ : /^\d+$/];
  if (!spelling.test(value) || +value < low || +value > high) {
    return `a ${setting.step ? "" : "whole "}number from ${low} to ${high}`;
  }
}

/** The settings that apply, from the address or else their defaults. */
function settingsOf({ title, settings }: Page): Settings {
  for (const name of address.keys()) {
    if (name !== "game" && !Object.hasOwn(settings, name)) throw new Error(`${title} has no setting "${name}".`);
  }
  const chosen: Settings = {};
  for (const [name, setting] of Object.entries(settings)) {
    const applies = setting.when?.(chosen) ?? true;
    form.querySelector(`[name=${name}]`)?.parentElement?.style.setProperty("display", applies ? "" : "none");
    if (!applies) continue;
    const problem = problemWith(setting, (chosen[name] = address.get(name) ?? setting.value));
    if (problem) throw new Error(`The ${name} must be ${problem}, not "${chosen[name]}".`);
  }
  return chosen;
}

function field(name: string, setting: Setting): HTMLElement[] {
  if ("text" in setting) return [];
  const input =
    "choices" in setting
      ? h("select", { name }, ...setting.choices.map((choice) => h("option", {}, choice)))
      : "range" in setting
        ? h("input", {
            name,
            type: "number",
            step: `${setting.step ?? 1}`,
            min: `${setting.range[0]}`,
            max: `${setting.range[1]}`,
          })
        : h("input", { name, inputMode: "numeric" });
  input.value = address.get(name) ?? setting.value;
  input.oninput = () => go({ [name]: input.value });
  return [h("label", {}, setting.label ?? name, input)];
}

function go(changes: Settings, quietly = false): void {
  for (const name of [...address.keys()])
    if (name !== "game" && !Object.hasOwn(page!.settings, name)) address.delete(name);
  for (const [name, value] of Object.entries(changes)) {
    address.set(name, value);
    const input = form.querySelector<HTMLInputElement>(`[name=${name}]`);
    if (input && input.value !== value) input.value = value;
  }
  history.replaceState(null, "", `?${address}`);
  if (!quietly) open().catch(warn);
}

/** Each game keeps its latest save: the address, a line break, and the state. A browser may forbid storage. */
function stored(name: string, value?: string): string[] {
  try {
    if (value !== undefined) localStorage.setItem(`noripan-${name}`, value);
    return localStorage.getItem(`noripan-${name}`)?.split("\n") ?? [];
  } catch {
    if (value !== undefined) warn("This browser keeps no saves, so a reload will start the game again.");
    return [];
  }
}

async function open(): Promise<void> {
  visit.abort();
  const { signal } = (visit = new AbortController());
  warn("");
  for (const part of [main, footer]) part.replaceChildren();
  if (!page) throw new Error(`There is no game "${game}". Choose one above.`);
  const settings = settingsOf(page);
  const query = String(new URLSearchParams({ game, ...settings }));
  history.replaceState(null, "", `?${query}`);
  await init();
  const [savedAt, saved] = stored(game);
  if (signal.aborted) return;
  await page.open({
    settings,
    signal,
    saved: savedAt === query ? saved : undefined,
    save: (state) => stored(game, `${query}\n${typeof state === "string" ? state : toText(state)}`),
    go,
    show: (board, ...beside) => signal.aborted || main.replaceChildren(board, h("aside", {}, ...beside)),
    python: (code) => signal.aborted || footer.replaceChildren("The same in Python: ", h("code", {}, code)),
  });
}

for (const [name, { title }] of PAGES) {
  const link = h(
    "a",
    { href: `?${stored(name)[0] ?? `game=${name}`}`, ariaCurrent: name === game ? "page" : null },
    title,
  );
  nav.append(link);
}
form.append(...Object.entries(page?.settings ?? {}).flatMap(([name, setting]) => field(name, setting)));
form.addEventListener("submit", (event) => event.preventDefault());
// A refused move throws the kernel's sentence, which stands until the player does something else.
addEventListener("error", ({ error }) => warn(error));
addEventListener("unhandledrejection", ({ reason }) => warn(reason));
for (const type of ["click", "keydown"]) main.addEventListener(type, () => warn(""), { capture: true });
open().catch(warn);
