import { type Cell, match3 } from "noripan";
import names from "./data/levels.json";
import packAt from "./data/levels.bin?url&no-inline";
import { goalsText, legend, match3Board } from "./match3-board.js";
import { edit, levelIn } from "./match3-editor.js";
import { button, download, h, type Page, resumed, row, SEED, statusLine, type Visit } from "./page.js";

export default {
  title: "Match-3",
  settings: {
    level: { label: "Level", value: "jelly", choices: [...names, "custom"] },
    data: { value: "", text: true, when: ({ level }) => level === "custom" },
    seed: SEED,
    mode: { label: "Mode", value: "play", choices: ["play", "edit"] },
  },
  async open(visit) {
    const { level: name, data, seed, mode } = visit.settings;
    const level =
      name === "custom"
        ? await levelIn(data)
        : match3.openPack(await (await download(packAt)).arrayBuffer()).level(names.indexOf(name));
    if (visit.signal.aborted) return;
    (mode === "edit" ? edit : play)(visit, level);
    const source = name === "custom" ? 'load("level.bytes")' : `examples()["${name}"]`;
    visit.python(`match3.Game(match3.Level.${source}, seed=${BigInt(seed)})`);
  },
} satisfies Page;

function play(visit: Visit, level: match3.Level): void {
  const newGame = () => new match3.Game(level, { seed: BigInt(visit.settings.seed) });
  let game = resumed(visit, (bytes) => match3.Game.fromBytes(bytes, level)) ?? newGame();
  let [marked, hammering, busy] = [[] as readonly Cell[], false, false];

  const grid = match3Board(level, pick, (from, to) => game.canSwap(from, to) && change(() => game.swap(from, to)));
  const [status, goals] = [statusLine(), h("p")];
  const hint = button("Hint", () => draw(game.hint() ?? []));
  const undo = button("Undo", () => change(() => void game.undo()));
  const hammer = button("Hammer", () => ((hammering = !hammering), draw()));
  const shuffle = button("Shuffle", () => change(() => game.use("shuffle")));
  const more = button("+5 moves", () => change(() => game.addMoves(5)));

  function pick(cell: Cell): unknown {
    if (game.over) return;
    if (hammering) return change(() => game.use("hammer", cell));
    if (marked.length === 1 && game.canSwap(marked[0], cell)) return change(() => game.swap(marked[0], cell));
    draw(String(marked) === String(cell) ? [] : [cell]);
  }

  async function change(action: () => match3.Event[] | void): Promise<void> {
    if (busy) return;
    const events = action();
    visit.save(game.toBytes());
    [hammering, busy, grid.element.ariaBusy] = [false, true, "true"];
    if (events?.length) await grid.animate(events);
    [busy, grid.element.ariaBusy] = [false, "false"];
    draw();
  }

  function draw(cells: readonly Cell[] = []): void {
    if (busy) return;
    marked = cells;
    grid.draw(game);
    grid.cells.forEach((cell, i) => (cell.ariaPressed = String(cells.map(String).includes(String(grid.cellAt(i))))));
    const { outcome, movesLeft, score, stars, actions } = game.result;
    const ending =
      outcome === "playing" ? "" : outcome === "won" ? "Won! " : `Game over: ${outcome.replaceAll("_", " ")}. `;
    status.textContent = `${ending}Moves left: ${movesLeft}. Score: ${score}. ${"★".repeat(stars)}`;
    goals.textContent = `Goals left: ${goalsText(game.goalsLeft)}`;
    hammer.ariaPressed = String(hammering);
    hint.disabled = hammer.disabled = shuffle.disabled = game.over;
    [undo.disabled, more.disabled] = [actions === 0, game.over && outcome !== "out_of_moves"];
  }

  draw();
  visit.show(
    grid.element,
    status,
    goals,
    row(hint, undo, hammer, shuffle, more),
    row(
      button("Start again", () => change(() => void (game = newGame()))),
      button("Edit this level", () => visit.go({ mode: "edit" })),
    ),
    legend(level),
    h(
      "small",
      {},
      "Swap two neighbors to line up three. Drag a tile, or pick one and then the other: the arrow keys and Enter do that too.",
    ),
  );
}
