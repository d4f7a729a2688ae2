import { flood } from "noripan";
import { board, button, h, type Page, resumed, row, SEED, statusLine } from "./page.js";

const WORK_BUDGET = 2_000_000; // a second or two of search

export default {
  title: "Flood-It",
  settings: {
    width: { label: "Width", value: "12", range: [2, 18] },
    height: { label: "Height", value: "12", range: [2, 18] },
    colors: { label: "Colors", value: "6", range: [2, 7] },
    seed: SEED,
  },
  open(visit) {
    const { seed, ...numbers } = visit.settings;
    const [width, height, colors] = [+numbers.width, +numbers.height, +numbers.colors];
    const level = flood.generate({ width, height, colors, seed: BigInt(seed), workBudget: WORK_BUDGET });
    let game = resumed(visit, (bytes) => flood.Game.fromBytes(bytes)) ?? new flood.Game(level);

    const status = statusLine();
    const grid = board("flood", level.board, ([r, c]) => play(game.board.cells[r * width + c]));
    const palette = Array.from({ length: colors }, (_, color) => button(`${color + 1}`, () => play(color)));
    const undo = button("Undo", () => change(() => game.undo()));
    const hint = button("Hint", () => draw(game.hint({ workBudget: WORK_BUDGET })));

    function change(action: () => unknown): void {
      action();
      visit.save(game.toBytes());
      draw();
    }

    function play(color: number): void {
      if (!game.over) change(() => game.play(color));
    }

    function draw(hinted: number | null = null): void {
      const [shown, owned] = [game.board.cells, game.owned.cells];
      grid.cells.forEach((cell, i) => {
        cell.dataset.color = cell.textContent = `${shown[i] + 1}`;
        cell.className = owned[i] ? "owned" : "";
      });
      palette.forEach((each, color) => {
        each.dataset.color = `${color + 1}`;
        each.ariaPressed = String(color === hinted);
      });
      [undo.disabled, hint.disabled] = [game.movesUsed === 0, game.over];
      const advice = hinted === null ? "" : ` Try ${hinted + 1}.`;
      status.textContent = `${game.won ? "Flooded! " : ""}Moves: ${game.movesUsed}. Par: ${level.par}.${advice}`;
    }

    const onKey = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
      (target as Element).closest("form") || ctrlKey || metaKey || altKey || palette[+key - 1]?.click();
    addEventListener("keydown", onKey, { signal: visit.signal });
    draw();
    visit.show(
      grid.element,
      status,
      h("div", { className: "row palette" }, ...palette),
      row(
        hint,
        undo,
        button("Start again", () => change(() => (game = new flood.Game(level)))),
      ),
      h(
        "small",
        {},
        "Grow the top left region until it fills the board. Pick a color, or press its number. The par is the proven least number of moves.",
      ),
    );
    visit.python(`flood.generate(width=${width}, height=${height}, colors=${colors}, seed=${BigInt(seed)})`);
  },
} satisfies Page;
