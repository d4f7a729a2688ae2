using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// Regions, distances and paths. A method given <c>into</c> fills that array in place of a new one. An option that
    /// is null takes the kernel's default.
    /// </summary>
    public static unsafe class Grids {
        static noripan_grid_options Options(int? connectivity) {
            var options = Defaults.Grid();
            options.connectivity = connectivity ?? options.connectivity;
            return options;
        }

        static noripan_grid_path_options Options(int? connectivity, int? clearance) {
            var options = Defaults.GridPath();
            options.connectivity = connectivity ?? options.connectivity;
            options.clearance = clearance ?? options.clearance;
            return options;
        }

        /// <summary>The region of equal cells around <c>start</c>.</summary>
        public static bool[,] FloodFill(byte[,] cells, Cell start, int? connectivity = null, bool[,] into = null,
                                        WorkContext context = null) {
            Size(cells, nameof(cells), out int height, out int width);
            var options = Options(connectivity);
            bool[,] region = Output(into, height, width);
            if (into != null) Array.Clear(region, 0, region.Length);
            fixed (byte* values = cells) fixed (bool* mask = region) {
                Calls.GridFillRegion(context, &options, values, 1, height, width, start.Row, start.Col, (byte*)mask);
            }
            return region;
        }

        /// <summary>Whether the floor has at most one region.</summary>
        public static bool IsConnected(bool[,] walls, int? connectivity = null, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var options = Options(connectivity);
            byte connected;
            fixed (bool* cells = walls) {
                Calls.GridCheckConnected(context, &options, (byte*)cells, 1, height, width, &connected);
            }
            return connected != 0;
        }

        /// <summary>Numbers the regions of true cells from 1 in raster order, with 0 elsewhere.</summary>
        public static int[,] Label(bool[,] mask, out int count, int? connectivity = null, int[,] into = null,
                                   WorkContext context = null) {
            Size(mask, nameof(mask), out int height, out int width);
            var options = Options(connectivity);
            int[,] labels = Output(into, height, width);
            fixed (bool* cells = mask) fixed (int* numbers = labels) {
                count = Calls.GridLabelRegions(context, &options, (byte*)cells, height, width, numbers);
            }
            return labels;
        }

        /// <summary>
        /// The steps up, down, left or right from the nearest source, or -1 where none reaches. With a
        /// <c>clearance</c>, they are those of a square unit of that side, whose place is its top left cell.
        /// </summary>
        public static int[,] Distances(bool[,] walls, Cell[] sources, int[,] into = null, WorkContext context = null,
                                       int? clearance = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var options = Options(null, clearance);
            int[,] steps = Output(into, height, width);
            fixed (bool* cells = walls) fixed (Cell* pairs = NotNull(sources, nameof(sources)))
            fixed (int* found = steps) {
                Calls.GridMeasureDistances(context, &options, (byte*)cells, null, 1, height, width, (int*)pairs,
                                           sources.Length, found, null);
            }
            return steps;
        }

        /// <summary>As Distances, for walks with the options of ShortestPath.</summary>
        public static double[,] Lengths(bool[,] walls, Cell[] sources, int? connectivity = null, double[,] costs = null,
                                        int? clearance = null, double[,] into = null, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var options = Options(connectivity, clearance);
            double[,] lengths = Output(into, height, width);
            fixed (bool* cells = walls) fixed (Cell* pairs = NotNull(sources, nameof(sources)))
            fixed (double* weights = Sized(costs, height, width, nameof(costs)), found = lengths) {
                Calls.GridMeasureDistances(context, &options, (byte*)cells, weights, 1, height, width, (int*)pairs,
                                           sources.Length, null, found);
            }
            return lengths;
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

        /// <summary>
        /// The cells of a shortest walk, both ends included, or none when there is no walk. A <c>connectivity</c> of 8
        /// also steps diagonally, and a step costs its length times the cost of the cell that it enters. The cells are
        /// in <c>into</c> if that is long enough, and the call then allocates no managed memory.
        /// </summary>
        public static View<Cell> ShortestPath(bool[,] walls, Cell start, Cell goal, int? connectivity = null,
                                              double[,] costs = null, int? clearance = null, Cell[] into = null,
                                              WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var options = Options(connectivity, clearance);
            noripan_error error;
            int usual = 4 * (height + width) + 1;
            for (Cell[] path = into?.Length > 0 ? into : new Cell[usual]; ; path = new Cell[8 * path.Length + usual]) {
                fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) fixed (Cell* pairs = path)
                fixed (double* weights = Sized(costs, height, width, nameof(costs))) {
                    int count = noripan_grid_find_path(steer, &options, cells, 1, weights, height, width, start.Row,
                                                       start.Col, goal.Row, goal.Col, (int*)pairs, path.Length, null,
                                                       &error);
                    if (count == NORIPAN_NO_ROOM) continue;
                    return new View<Cell>(path, count == NORIPAN_NO_SOLUTION ? 0 : Check(count, &error));
                }
            }
        }
    }
}
