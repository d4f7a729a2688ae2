/** Regions, distances and paths. Among walls, any nonzero cell is a wall. */

import { NoripanError, typed } from "./memory.js";
import * as native from "./native.g.js";
import { type Cell, cellsOf, flatCells, type Grid, gridLike, type Numbers, pairs } from "./values.js";

export type RegionOptions = native.GridOptions;

export interface PathOptions extends native.GridPathOptions {
  /** A step costs its length times the cost of the cell that it enters. */
  costs?: Grid<Numbers>;
}

/** 1 over the region of equal cells around `start`. */
export function floodFill(grid: Grid<Numbers>, [row, col]: Cell, options: RegionOptions = {}): Grid {
  const cells = typed("grid", cellsOf("grid", grid), grid.cells instanceof Uint8Array ? Uint8Array : Float64Array);
  const region = gridLike(grid, Uint8Array);
  native.gridFillRegion(options, cells, cells.BYTES_PER_ELEMENT, grid.height, grid.width, row, col, region.cells);
  return region;
}

/** Whether the floor has at most one region. */
export function isConnected(walls: Grid<Numbers>, options: RegionOptions = {}): boolean {
  const connected = new Uint8Array(1);
  native.gridCheckConnected(options, cellsOf("walls", walls), 1, walls.height, walls.width, connected);
  return connected[0] !== 0;
}

/** Numbers the regions of nonzero cells from 1 in raster order, with 0 elsewhere. */
export function label(mask: Grid<Numbers>, options: RegionOptions = {}): Grid<Int32Array> & { count: number } {
  const cells = cellsOf("mask", mask);
  const labels = gridLike(mask, Int32Array);
  return { ...labels, count: native.gridLabelRegions(options, cells, mask.height, mask.width, labels.cells) };
}

/** The length of a shortest walk from the nearest source, or -1 where none reaches. */
export function distances(
  walls: Grid<Numbers>,
  sources: readonly Cell[],
  { costs, ...options }: PathOptions = {},
): Grid<Float64Array> {
  const [cells, weights] = [cellsOf("walls", walls), costs ? cellsOf("costs", costs, walls) : null];
  const { height, width } = walls;
  const found = gridLike(walls, Float64Array);
  const starts = flatCells("sources", sources);
  native.gridMeasureDistances(options, cells, weights, 1, height, width, starts, sources.length, null, found.cells);
  return found;
}

/** The cells of a shortest walk, both ends included, or null when there is none. */
export function shortestPath(
  walls: Grid<Numbers>,
  [row, col]: Cell,
  [goalRow, goalCol]: Cell,
  { costs, ...options }: PathOptions = {},
): Cell[] | null {
  const cells = typed("walls", cellsOf("walls", walls), Uint8Array);
  const { height, width } = walls;
  const given = [options, cells, 1, costs ? cellsOf("costs", costs, walls) : null, height, width] as const;
  for (let capacity = 4 * (height + width); ; capacity *= 8) {
    const path = new Int32Array(2 * capacity);
    try {
      return pairs(path, native.gridFindPath(...given, row, col, goalRow, goalCol, path, capacity, null));
    } catch (error) {
      if (error instanceof NoripanError && error.status === "no_solution") return null;
      if (!(error instanceof NoripanError && error.status === "no_room")) throw error;
    }
  }
}
