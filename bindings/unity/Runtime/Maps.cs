using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// Maps whose floor is one region; true is a wall. Map <c>index</c> of a seed is that item of Python's generator.
    /// A method given <c>into</c> fills that array in place of a new one.
    /// </summary>
    public static unsafe class Maps {
        /// <summary>
        /// Tries walls on <c>fraction</c> of the cells in random order, skipping the center and any that would cut the
        /// floor. With <c>exact</c>, goes on until that fraction of the cells are walls.
        /// </summary>
        public static bool[,] Scatter(int width, int height, double fraction, ulong seed, ulong index = 0,
                                      bool exact = false, bool[,] into = null, WorkContext context = null) =>
            Scatter(Output(into, height, width), fraction, exact ? NORIPAN_SCATTER_EXACT : 0, seed, index, context);

        /// <summary>
        /// Scatter in the order of a shuffle by <c>new System.Random(seed)</c>, to keep existing maps.
        /// </summary>
        public static bool[,] ScatterDotNet(int width, int height, double fraction, int seed, bool[,] into = null,
                                            WorkContext context = null) =>
            Scatter(Output(into, height, width), fraction, NORIPAN_SCATTER_DOTNET, unchecked((ulong)seed), 0, context);

        static bool[,] Scatter(bool[,] walls, double fraction, int flags, ulong seed, ulong index,
                               WorkContext context) {
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_scatter(steer, walls.GetLength(0), walls.GetLength(1), fraction, flags, seed, index,
                                           1, (byte*)cells),
                      "fraction must be from 0 to 1");
            }
            return walls;
        }

        /// <summary>Random walls, smoothed <c>steps</c> times, with the caverns joined by tunnels.</summary>
        public static bool[,] Caves(int width, int height, ulong seed, ulong index = 0, double fraction = 0.45,
                                    int steps = 4, int corridorWidth = 1, bool[,] into = null,
                                    WorkContext context = null) {
            InRange(steps, 0, NORIPAN_CAVES_MAX_STEPS, nameof(steps));
            bool[,] walls = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_caves(steer, height, width, fraction, steps, corridorWidth, seed, index, 1,
                                         (byte*)cells),
                      "fraction must be from 0 to 1, and corridorWidth must be positive and fit inside the border");
            }
            return walls;
        }

        /// <summary>
        /// Rooms joined by corridors. <c>loops</c> is the chance of a second corridor between two parts.
        /// </summary>
        public static bool[,] Rooms(int width, int height, ulong seed, ulong index = 0, int minRoom = 4,
                                    int maxRoom = 10, int corridorWidth = 1, double loops = 0.2, bool[,] into = null,
                                    WorkContext context = null) {
            bool[,] walls = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_rooms(steer, height, width, minRoom, maxRoom, corridorWidth, loops, seed, index, 1,
                                         (byte*)cells, null, 0, null),
                      "loops must be from 0 to 1, and 1 <= corridorWidth <= minRoom <= maxRoom must fit the map");
            }
            return walls;
        }

        /// <summary>A maze, with the share <c>loops</c> of its inner walls opened.</summary>
        public static bool[,] Maze(int width, int height, ulong seed, ulong index = 0, double loops = 0,
                                   int corridorWidth = 1, bool[,] into = null, WorkContext context = null) {
            bool[,] walls = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_maze(steer, height, width, corridorWidth, loops, seed, index, 1, (byte*)cells),
                      "loops must be from 0 to 1, and corridorWidth must be positive and fit inside the border");
            }
            return walls;
        }

        /// <summary>With <c>exact</c>, Start and Goal are as far apart as any two cells of their region.</summary>
        public static MapMetrics Measure(bool[,] walls, bool exact = false, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            noripan_maps_metrics metrics;
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_measure(steer, (byte*)cells, 1, height, width, exact ? 1 : 0, &metrics));
            }
            return new MapMetrics(&metrics);
        }

        /// <summary>A copy of any map, with a few walls opened so that its floor is one region.</summary>
        public static bool[,] Repair(bool[,] walls, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var repaired = new bool[height, width];
            fixed (noripan_context* steer = context?.State) fixed (bool* before = walls, after = repaired) {
                Check(noripan_maps_repair(steer, (byte*)before, height, width, (byte*)after));
            }
            return repaired;
        }
    }

    /// <summary>Start and Goal are far-apart cells of the largest region, PathLength steps from each other.</summary>
    public struct MapMetrics {
        public readonly int Walls, Regions, DeadEnds, Loops, Chokepoints, PathLength;
        public readonly Cell Start, Goal;

        internal unsafe MapMetrics(noripan_maps_metrics* metrics) {
            Walls = metrics->walls;
            Regions = metrics->regions;
            DeadEnds = metrics->dead_ends;
            Loops = metrics->loops;
            Chokepoints = metrics->chokepoints;
            PathLength = metrics->path_length;
            Start = new Cell(metrics->start[0], metrics->start[1]);
            Goal = new Cell(metrics->goal[0], metrics->goal[1]);
        }
    }
}
