using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// Regions, distances and paths. A method given <c>into</c> fills that array in place of a new one.
    /// </summary>
    public static unsafe class Grids {
        static noripan_grid_options Options(int? connectivity) {
            noripan_grid_options options;
            noripan_grid_defaults(&options, sizeof(noripan_grid_options));
            options.connectivity = connectivity ?? options.connectivity;
            return options;
        }

        /// <summary>The region of equal cells around <c>start</c>.</summary>
        public static bool[,] FloodFill(byte[,] cells, Cell start, int? connectivity = null, bool[,] into = null,
                                        WorkContext context = null) {
            Size(cells, nameof(cells), out int height, out int width);
            noripan_grid_options options = Options(connectivity);
            noripan_error error;
            bool[,] region = Output(into, height, width);
            if (into != null) Array.Clear(region, 0, region.Length);
            fixed (noripan_context* steer = context?.State) fixed (byte* values = cells) fixed (bool* mask = region) {
                Check(noripan_grid_fill_region(steer, &options, values, 1, height, width, start.Row, start.Col,
                                               (byte*)mask, &error), &error);
            }
            return region;
        }

        /// <summary>Whether the floor has at most one region.</summary>
        public static bool IsConnected(bool[,] walls, int? connectivity = null, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            noripan_grid_options options = Options(connectivity);
            noripan_error error;
            byte connected;
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_grid_check_connected(steer, &options, (byte*)cells, 1, height, width, &connected, &error),
                      &error);
            }
            return connected != 0;
        }

        /// <summary>Numbers the regions of true cells from 1 in raster order, with 0 elsewhere.</summary>
        public static int[,] Label(bool[,] mask, out int count, int? connectivity = null, int[,] into = null,
                                   WorkContext context = null) {
            Size(mask, nameof(mask), out int height, out int width);
            noripan_grid_options options = Options(connectivity);
            noripan_error error;
            int[,] labels = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = mask) fixed (int* numbers = labels) {
                count = Check(noripan_grid_label_regions(steer, &options, (byte*)cells, height, width, numbers, &error),
                              &error);
            }
            return labels;
        }

        /// <summary>The steps from the nearest source, or -1 where none reaches.</summary>
        public static int[,] Distances(bool[,] walls, Cell[] sources, int[,] into = null, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            NotNull(sources, nameof(sources));
            noripan_error error;
            int[,] steps = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) fixed (Cell* pairs = sources)
            fixed (int* numbers = steps) {
                Check(noripan_grid_find_distances(steer, (byte*)cells, height, width, (int*)pairs, sources.Length,
                                                  numbers, &error), &error);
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
                if (noripan_grid_path(numbers, height, width, start.Row, start.Col, (int*)pairs, path.Length) < 0) {
                    throw new ArgumentException("steps must be a result of Distances");
                }
            }
            return path;
        }
    }
}
