// The level editor. A change stands only if the kernel takes the level, and otherwise its sentence is shown.

import { type Cell, match3 } from "noripan";
import { goalsText, legend, match3Board } from "./match3-board.js";
import { button, h, row, statusLine, toBytes, toText, type Visit } from "./page.js";
import type { Rate } from "./worker.js";

const MAX_BYTES = 1 << 20;

type Painted = "cells" | "board" | "specialTiles" | "durability" | "jelly" | "crates" | "cages" | "spreaders";
type Layers = Required<Omit<match3.LevelOptions, Painted | "pieces">> &
  Record<Painted, Uint8Array> & { pieces?: Uint8Array[] };

/** The address holds a level as its stored bytes, deflated. */
async function textOf(level: match3.Level): Promise<string> {
  const packed = new Blob([level.toBytes()]).stream().pipeThrough(new CompressionStream("deflate"));
  return toText(new Uint8Array(await new Response(packed).arrayBuffer()));
}

export async function levelIn(text: string): Promise<match3.Level> {
  if (!text) return new match3.Level();
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, out) => ((size += chunk.length) > MAX_BYTES ? out.error() : out.enqueue(chunk)),
  });
  let bytes;
  try {
    const stream = new Blob([toBytes(text)]).stream().pipeThrough(new DecompressionStream("deflate"));
    bytes = await new Response(stream.pipeThrough(limit)).arrayBuffer();
  } catch {
    throw new Error("The level in this address is damaged. Was the link cut short?");
  }
  return match3.Level.fromBytes(bytes);
}

async function levelOf(file: File): Promise<match3.Level> {
  try {
    return match3.Level.fromBytes(await file.slice(0, MAX_BYTES).arrayBuffer());
  } catch (error) {
    const advice = "For a level in JSON, open the file that `noripan match3 export` writes.";
    throw new Error(`${file.name} was not opened: ${(error as Error).message}. ${advice}`, { cause: error });
  }
}

function clear(options: Layers, i: number, withFloor: boolean): void {
  const own = (options.pieces ?? []).filter((_, kind) => withFloor || options.kinds[kind].where === "tile");
  const { board, specialTiles, crates, cages, spreaders, jelly } = options;
  for (const layer of [board, specialTiles, crates, cages, spreaders, ...own, ...(withFloor ? [jelly] : [])])
    layer[i] = 0;
  options.durability[i] = 1;
}

/** Each brush changes one cell. One that adds layers goes round to none. */
function brushesFor({ kinds }: match3.Level): Map<string, (options: Layers, i: number) => unknown> {
  const block = (options: Layers, i: number, layer: Uint8Array, layers: number) => {
    clear(options, i, false);
    layer[i] = layers;
  };
  const brushes = new Map<string, (options: Layers, i: number) => unknown>([
    ["jelly", ({ jelly }, i) => (jelly[i] = (jelly[i] + 1) % 4)],
    ["crate", (options, i) => block(options, i, options.crates, (options.crates[i] + 1) % 4)],
    ["cage", ({ cages }, i) => (cages[i] ^= 1)],
    ["spreader", (options, i) => block(options, i, options.spreaders, options.spreaders[i] ^ 1)],
    ["hole", (options, i) => (clear(options, i, true), (options.cells[i] = 0))],
    ["plain", (options, i) => clear(options, i, true)],
  ]);
  kinds.forEach(({ name, where, layers, width, height }, kind) => {
    if (where === "edge" || width * height > 1) return;
    brushes.set(brushes.has(name) ? `${name} (own)` : name, (options, i) => {
      const layer = options.pieces![kind];
      if (where === "tile") block(options, i, layer, layer[i] ? 0 : layers);
      else layer[i] = layer[i] ? 0 : layers;
    });
  });
  return brushes;
}

/** What is painted becomes a goal, and what is wiped out stops being one. */
function fitGoals({ goals, jelly, crates, cages, spreaders, kinds, pieces }: Layers, brush: string): void {
  const any = (...layers: Uint8Array[]) => layers.some((layer) => layer.some(Boolean));
  if (brush === "jelly") goals.jelly = 1;
  if (["crate", "cage", "spreader"].includes(brush)) goals.blockers = 1;
  if (!any(jelly)) delete goals.jelly;
  if (!any(crates, cages, spreaders, ...(pieces ?? []))) delete goals.blockers;
  for (const [kind, { name, spreads }] of kinds.entries()) {
    if (pieces && goals[name] === -1 && spreads === "never" && !any(pieces[kind])) delete goals[name];
  }
}

export function edit(visit: Visit, level: match3.Level): void {
  const brushes = brushesFor(level);
  const seed = BigInt(visit.settings.seed);
  let [brush, stroke, timer] = ["jelly", new Set<number>(), 0];
  let [worker, written] = [undefined as Worker | undefined, Promise.resolve()];

  const grid = match3Board(
    level,
    (cell) => paint([cell], new Set()),
    (from, to) => paint([from, to], stroke),
  );
  const [status, goals, link] = [statusLine(), h("p"), h("a", { download: "level.bytes" })];
  const tools = [...brushes.keys()].map((name) => button(name, () => ((brush = name), draw())));
  grid.element.addEventListener("pointerdown", () => (stroke = new Set()));

  /** A stroke paints each cell once. */
  function paint(cells: Cell[], painted: Set<number>): void {
    const fresh = cells.map(([r, c]) => r * level.width + c).filter((i) => !painted.has(i) && painted.add(i));
    change((options) => {
      for (const i of fresh) {
        options.cells[i] = 1;
        brushes.get(brush)!(options, i);
      }
      fitGoals(options, brush);
    });
  }

  function change(action: (options: Layers) => unknown): void {
    const options = level.options() as Layers;
    action(options);
    const changed = new match3.Level(options);
    grid.draw(new match3.Game(changed, { seed }));
    level = changed;
    written = written.then(async () => visit.go({ level: "custom", data: await textOf(changed) }, true));
    rate();
  }

  /** A new worker takes over from one that is still at an older level. */
  function rate(): void {
    stop();
    draw();
    status.textContent = "Win rate: …";
    timer = setTimeout(() => {
      worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }: MessageEvent<Rate | string>) => {
        status.textContent =
          typeof data === "string"
            ? data
            : `Win rate: ${Math.round((100 * data.wins) / data.games)}% of ${data.games} games`;
      };
      worker.postMessage(level.toBytes());
    }, 50);
  }

  function stop(): void {
    clearTimeout(timer);
    worker?.terminate();
  }

  function draw(): void {
    for (const tool of tools) tool.ariaPressed = String(tool.textContent === brush);
    goals.textContent = `Goals: ${goalsText(new match3.Game(level, { seed }).goalsLeft)}`;
  }

  function number(
    label: string,
    value: number | undefined,
    set: (options: Layers, value: number) => unknown,
  ): HTMLElement {
    const input = h("input", { type: "number", min: "0", value: String(value ?? 0) });
    input.onchange = () => change((options) => set(options, input.valueAsNumber));
    return h("label", {}, label, input);
  }

  function save(): void {
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([level.toBytes()]));
    link.click();
  }

  const file = h("input", { type: "file", className: "wide" });
  file.onchange = async () =>
    file.files?.length && visit.go({ level: "custom", data: await textOf(await levelOf(file.files[0])) });
  visit.signal.onabort = stop;
  grid.draw(new match3.Game(level, { seed }));
  rate();
  visit.show(
    grid.element,
    status,
    goals,
    row(...tools),
    row(
      number("Moves", level.moveLimit, (options, moveLimit) => Object.assign(options, { moveLimit })),
      number("Colors", level.options().colors, (options, colors) =>
        Object.assign(options, { colors, weights: undefined }),
      ),
      number("Collect ●", level.goals.color1, ({ goals }, amount) => (goals.color1 = amount)),
      number("Score", level.goals.score, ({ goals }, amount) => (goals.score = amount)),
    ),
    row(
      button("Play this level", () => written.then(() => visit.go({ mode: "play" }))),
      button("Download", save),
    ),
    h("label", {}, "Open a level", file),
    legend(level),
    h(
      "small",
      {},
      "The win rate is the greedy bot's. Pick a brush, and click or drag. Painting a cell again adds a layer. The address holds the level, and `noripan match3 check level.bytes` reads the download.",
    ),
  );
}
