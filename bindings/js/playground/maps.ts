import { type Cell, type Grid, grid, maps, NoripanError } from "noripan";
import { ARROWS, button, h, type Page, row, SEED, statusLine, warn } from "./page.js";

const PIXELS = 16;
const KEY_COLORS = ["#d1403a", "#2f6fd0", "#c98f00", "#8b4cc2"];

export default {
  title: "Maps",
  settings: {
    kind: { label: "Kind", value: "rooms", choices: ["rooms", "caves", "maze", "scatter"] },
    width: { label: "Width", value: "36", range: [5, 128] },
    height: { label: "Height", value: "28", range: [5, 128] },
    fraction: {
      label: "Walls",
      value: "0.45",
      range: [0, 1],
      step: 0.01,
      when: ({ kind }) => /caves|scatter/.test(kind),
    },
    loops: { label: "Loops", value: "0.05", range: [0, 1], step: 0.01, when: ({ kind }) => /rooms|maze/.test(kind) },
    locks: { label: "Locks", value: "2", range: [0, KEY_COLORS.length] },
    seed: SEED,
  },
  open(visit) {
    const { kind, seed: digits, locks, ...rest } = visit.settings;
    const options = Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, +value]));
    const [{ width, height }, seed] = [options, BigInt(digits)];
    const walls: Grid = maps[kind as "scatter"]({ ...(options as { fraction: number }), width, height, seed });
    const level = populated(walls, seed, +locks);
    const indexOf = ([r, c]: Cell) => r * width + c;

    // A save is the cells that the player went to, which are walked again.
    let [player, steps, keys, walked] = [level.start, 0, new Set<number>(), [] as Cell[]];
    const canvas = h("canvas", { width: width * PIXELS, height: height * PIXELS, tabIndex: 0, ariaLabel: "The map" });
    const status = statusLine();

    function walkTo(goal: Cell): boolean {
      const shut = { ...walls, cells: walls.cells.slice() };
      level.doors.forEach((door, i) => door.forEach((cell) => (shut.cells[indexOf(cell)] = +!keys.has(i))));
      const inside = goal[0] >= 0 && goal[0] < height && goal[1] >= 0 && goal[1] < width;
      const path = inside && !shut.cells[indexOf(goal)] && grid.shortestPath(shut, player, goal);
      if (!path) return false;
      level.keys.forEach((key, i) => path.some((cell) => indexOf(cell) === indexOf(key)) && keys.add(i));
      [player, steps] = [goal, steps + path.length - 1];
      walked.push(goal);
      return true;
    }

    function draw(): void {
      const pen = canvas.getContext("2d")!;
      const square = ([r, c]: Cell, color: string) => {
        pen.fillStyle = color;
        pen.fillRect(c * PIXELS, r * PIXELS, PIXELS, PIXELS);
      };
      const disc = ([r, c]: Cell, color: string, radius: number) => {
        pen.fillStyle = color;
        pen.beginPath();
        pen.arc((c + 0.5) * PIXELS, (r + 0.5) * PIXELS, radius * PIXELS, 0, 2 * Math.PI);
        pen.fill();
      };
      walls.cells.forEach((wall, i) => square([Math.floor(i / width), i % width], wall ? "#4b4f58" : "#f1e7cd"));
      level.doors.forEach((door, i) => keys.has(i) || door.forEach((cell) => square(cell, KEY_COLORS[i])));
      level.keys.forEach((key, i) => keys.has(i) || disc(key, KEY_COLORS[i], 0.38));
      square(level.goal, "#2e8b46");
      disc(player, "#111", 0.48);
      disc(player, "white", 0.22);
      const won = indexOf(player) === indexOf(level.goal) ? "You are there! " : "";
      status.textContent = `${won}Steps: ${steps}. Fewest: ${level.solutionLength}. Keys: ${keys.size} of ${level.keys.length}.`;
    }

    function change(action: () => unknown): void {
      action();
      visit.save(walked.join(" "));
      draw();
    }

    canvas.onclick = ({ offsetX, offsetY }) => {
      const side = Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
      change(
        () => walkTo([Math.floor(offsetY / side), Math.floor(offsetX / side)]) || warn("There is no way there yet."),
      );
    };
    const step = ([down, right]: Cell) => change(() => walkTo([player[0] + down, player[1] + right]));
    const onKey = (event: KeyboardEvent) => {
      const arrow = ARROWS[event.key];
      if (!arrow || (event.target as Element).closest("form")) return;
      event.preventDefault();
      step(arrow);
    };
    addEventListener("keydown", onKey, { signal: visit.signal });
    for (const [, r, c] of visit.saved?.matchAll(/(\d+),(\d+)/g) ?? []) walkTo([+r, +c]);
    draw();

    const { deadEnds, loops, chokepoints } = maps.measure(walls);
    const arrows = Object.values(ARROWS).map((arrow, i) => button("↑↓←→"[i], () => step(arrow!)));
    const restart = () => ([player, steps, keys, walked] = [level.start, 0, new Set(), []]);
    visit.show(
      canvas,
      status,
      row(
        ...arrows,
        button("Start again", () => change(restart)),
      ),
      h(
        "small",
        {},
        "Walk the black ring to the green square. Click a cell, or use the arrows. A round key opens the door of its color.",
      ),
      h("small", {}, `Dead ends: ${deadEnds}. Loops: ${loops}. Chokepoints: ${chokepoints}.`),
    );
    const given = Object.entries(options).map(([name, value]) => `${name}=${value}`);
    visit.python(
      `maps.populate(maps.${kind}(${given.join(", ")}, seed=${seed}), seed=${seed}, locks=${level.keys.length})`,
    );
  },
} satisfies Page;

/** A map that has no room for the locks is still shown. */
function populated(walls: Grid, seed: bigint, locks: number): maps.Level {
  try {
    return maps.populate(walls, { seed, locks });
  } catch (error) {
    if (!(error instanceof NoripanError) || !locks) throw error;
    warn(`This map is shown with no locks: ${error.message}`);
    return maps.populate(walls, { seed });
  }
}
