// Draws a match-3 game: its fixtures on the cells, and its tiles above them, which events move.

import type { Cell, match3 } from "noripan";
import { board, h, pause } from "./page.js";

const SHAPES = " ●■▲◆★♥✚";
const SPECIALS = new Map(
  Object.entries({ row: "↔", column: "↕", area: "✸", homing: "➤", color: "✺", ingredient: "▼" }),
);
const STEP = matchMedia("(prefers-reduced-motion)").matches ? 0 : 150;

/** The layers that every level has, and where on a cell each is. */
const LAYERS = { jelly: "floor", crate: "tile", cage: "cover", spreader: "tile" } as const;

const initials = (name: string) => [...name].slice(0, 2).join("");

export function match3Board(
  level: match3.Level,
  pick: (cell: Cell) => unknown,
  drag: (from: Cell, to: Cell) => unknown,
) {
  const grid = board("match3", level, pick, drag);
  const tiles = new Map<number, HTMLElement>();

  function dress(id: number, color: number, piece: string): HTMLElement {
    const tile = tiles.get(id) ?? grid.element.appendChild(h("span"));
    tiles.set(id, tile);
    tile.className = piece === "tile" ? "tile" : "tile special";
    tile.dataset.color = String(color);
    tile.textContent = piece === "tile" ? SHAPES[color] : (SPECIALS.get(piece) ?? initials(piece));
    return tile;
  }

  function put(tile: HTMLElement | undefined, row: number, col: number): void {
    tile?.style.setProperty("--row", String(row));
    tile?.style.setProperty("--col", String(col));
  }

  function draw(game: match3.Game): void {
    const { level } = game;
    const [ids, colors, specials, armor, timers, shape] = [
      game.tileIds,
      game.read(),
      game.read("special"),
      game.read("armor"),
      game.readTimers(),
      level.cells,
    ].map(({ cells }) => cells);
    const [spawns, next] = [level.flow("spawns").cells, level.flow("next").cells];
    const pieces = [
      ...Object.entries(LAYERS).map(([name, where]) => ({
        name,
        where,
        layers: game.read(name as match3.Layer).cells,
      })),
      ...level.kinds.map(({ name, where }) => ({ name, where, layers: game.readPieces(name).cells })),
    ];
    for (const [id, tile] of tiles) if (!ids.includes(id) && tiles.delete(id)) tile.remove();
    grid.cells.forEach((cell, i) => {
      const here = pieces.filter(({ layers }) => layers[i]);
      const layersOf = (place: string) => here.find(({ where }) => where === place)?.layers[i] ?? 0;
      const marks = {
        hole: !shape[i],
        floor: layersOf("floor"),
        block: layersOf("tile") && !ids[i],
        cover: layersOf("cover"),
        right: layersOf("edge") & 15,
        below: layersOf("edge") >> 4,
      };
      cell.className = Object.keys(marks)
        .filter((name) => marks[name as "hole"])
        .join(" ");
      cell.style.setProperty("--floor", String(marks.floor));
      const notes = here
        .filter(({ name, where }) => where !== "edge" && name !== "jelly" && name !== "cage")
        .map(({ name, layers }) => initials(name) + (layers[i] > 1 ? layers[i] : ""));
      const [row, col] = grid.cellAt(i);
      const way = shape[i] && !spawns[i] && next[i] < 16 * row + col ? "↑←"[+(next[i] >> 4 === row)] : "";
      cell.replaceChildren(
        h(
          "small",
          {},
          [...notes, armor[i] ? `×${armor[i] + 1}` : "", timers[i] ? `⏱${timers[i]}` : "", way].join(" ").trim(),
        ),
      );
      const piece = here.find(({ where }) => where === "tile")?.name ?? level.pieceName(specials[i]);
      const names = !shape[i]
        ? ["hole"]
        : [...(colors[i] ? [`color ${colors[i]}`] : []), ...here.map(({ name }) => name)];
      cell.ariaLabel =
        cell.title = `${[...names, ...(specials[i] ? [level.pieceName(specials[i])] : [])].join(", ")} at row ${row + 1}, column ${col + 1}`;
      if (ids[i]) put(dress(ids[i], colors[i], piece), row, col);
    });
  }

  /** Events come in order. It pauses between what clears and what moves. */
  async function animate(events: match3.Event[]): Promise<void> {
    let moving = true;
    for (const { kind, tile, row, col, toRow, toCol, color, special } of events) {
      const clears = kind === "clear" || kind === "collect" || kind === "spread";
      const moves = ["swap", "fall", "shuffle", "teleport", "carry"].includes(kind);
      if ((clears && moving) || (moves && !moving)) await pause(STEP);
      if (clears || moves) moving = moves;
      if (clears) tiles.get(tile)?.classList.add("gone");
      if (moves) put(tiles.get(tile), toRow, toCol);
      if (kind === "swap") {
        const other = [...tiles].find(
          ([id, { style }]) =>
            id !== tile &&
            `${style.getPropertyValue("--row")},${style.getPropertyValue("--col")}` === `${toRow},${toCol}`,
        );
        put(other?.[1], row, col);
      }
      if (kind === "spawn" || kind === "change") put(dress(tile, color, level.pieceName(special)), row, col);
    }
    await pause(STEP);
  }

  return { ...grid, draw, animate };
}

export function goalsText(goals: Record<string, number>): string {
  const named = (name: string) => (/^color\d$/.test(name) ? SHAPES[+name[5]] : name);
  return (
    Object.entries(goals)
      .map(([name, left]) => `${named(name)} ${left}`)
      .join(", ") || "none"
  );
}

/** What the letters on a level's cells stand for. */
export function legend({ kinds }: match3.Level): HTMLElement {
  const names = [...kinds.filter(({ where }) => where !== "edge").map(({ name }) => name), "crate", "spreader"];
  const letters = names.map((name) => `${initials(name)}: ${name}`).join(", ");
  return h("small", {}, `Pink is a floor such as jelly, and bars are a cover. A number counts layers. ${letters}.`);
}
