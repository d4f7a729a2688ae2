using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// Regions, distances and paths. A method given <c>into</c> fills that array in place of a new one.
    /// </summary>
    public static unsafe class Grids {
        const string Connectivities = "connectivity must be 4 or 8";

        /// <summary>The region of equal cells around <c>start</c>.</summary>
        public static bool[,] FloodFill(byte[,] cells, Cell start, int connectivity = 4, bool[,] into = null,
                                        WorkContext context = null) {
            Size(cells, nameof(cells), out int height, out int width);
            start.Inside(height, width, nameof(start));
            bool[,] region = Output(into, height, width);
            if (into != null) Array.Clear(region, 0, region.Length);
            fixed (noripan_context* steer = context?.State) fixed (byte* values = cells) fixed (bool* mask = region) {
                Check(noripan_grid_flood_fill(steer, values, 1, height, width, start.Row, start.Col, connectivity,
                                              (byte*)mask), Connectivities);
            }
            return region;
        }

        /// <summary>Whether the floor has at most one region.</summary>
        public static bool IsConnected(bool[,] walls, int connectivity = 4, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            byte connected;
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_grid_is_connected(steer, (byte*)cells, 1, height, width, connectivity, &connected),
                      Connectivities);
            }
            return connected != 0;
        }

        /// <summary>Numbers the regions of true cells from 1 in raster order, with 0 elsewhere.</summary>
        public static int[,] Label(bool[,] mask, out int count, int connectivity = 4, int[,] into = null,
                                   WorkContext context = null) {
            Size(mask, nameof(mask), out int height, out int width);
            int[,] labels = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = mask) fixed (int* numbers = labels) {
                count = Check(noripan_grid_label(steer, (byte*)cells, height, width, connectivity, numbers),
                              Connectivities);
            }
            return labels;
        }

        /// <summary>The steps from the nearest source, or -1 where none reaches.</summary>
        public static int[,] Distances(bool[,] walls, Cell[] sources, int[,] into = null, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            foreach (Cell source in NotNull(sources, nameof(sources))) source.Inside(height, width, nameof(sources));
            int[,] steps = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) fixed (Cell* pairs = sources)
            fixed (int* numbers = steps) {
                Check(noripan_grid_distances(steer, (byte*)cells, height, width, (int*)pairs, sources.Length, numbers));
            }
            return steps;
        }

        /// <summary>
        /// A shortest way from <c>start</c> to a source of Distances, both ends included, or else null.
        /// </summary>
        public static Cell[] Path(int[,] steps, Cell start) {
            Size(steps, nameof(steps), out int height, out int width);
            start.Inside(height, width, nameof(start));
            if (steps[start.Row, start.Col] < 0) return null;
            var path = new Cell[Math.Min(steps[start.Row, start.Col], steps.Length) + 1];
            fixed (int* numbers = steps) fixed (Cell* pairs = path) {
                Check(noripan_grid_path(numbers, height, width, start.Row, start.Col, (int*)pairs, path.Length),
                      "steps must be a result of Distances");
            }
            return path;
        }
    }
}
