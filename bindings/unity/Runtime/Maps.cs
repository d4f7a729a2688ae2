using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// Maps whose floor is one region; true is a wall. Map <c>index</c> of a seed is that item of Python's generator.
    /// An option that is null takes the kernel's default. A method given <c>into</c> fills that array in place of a
    /// new one.
    /// </summary>
    public static unsafe class Maps {
        /// <summary>
        /// Tries walls on <c>fraction</c> of the cells in random order, skipping the center and any that would cut the
        /// floor. With <c>exact</c>, goes on until that fraction of the cells are walls.
        /// </summary>
        public static bool[,] Scatter(int width, int height, double fraction, ulong seed, ulong index = 0,
                                      bool? exact = null, bool[,] into = null, WorkContext context = null) =>
            Scatter(width, height, fraction, exact, false, seed, index, into, context);

        /// <summary>
        /// Scatter in the order of a shuffle by <c>new System.Random(seed)</c>, to keep existing maps.
        /// </summary>
        public static bool[,] ScatterDotNet(int width, int height, double fraction, int seed, bool[,] into = null,
                                            WorkContext context = null) =>
            Scatter(width, height, fraction, null, true, unchecked((ulong)seed), 0, into, context);

        static bool[,] Scatter(int width, int height, double fraction, bool? exact, bool dotNet, ulong seed,
                               ulong index, bool[,] into, WorkContext context) {
            noripan_maps_scatter_options options;
            noripan_maps_scatter_defaults(&options, sizeof(noripan_maps_scatter_options));
            options.width = width;
            options.height = height;
            options.fraction = fraction;
            options.exact = Flag(exact) ?? options.exact;
            options.dotnet = Flag(dotNet).Value;
            noripan_error error;
            Check(noripan_maps_make_scatter(null, &options, seed, index, 0, null, &error), &error);
            bool[,] walls = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_make_scatter(steer, &options, seed, index, 1, (byte*)cells, &error), &error);
            }
            return walls;
        }

        /// <summary>Random walls, smoothed <c>steps</c> times, with the caverns joined by tunnels.</summary>
        public static bool[,] Caves(int width, int height, ulong seed, ulong index = 0, double? fraction = null,
                                    int? steps = null, int? corridorWidth = null, bool[,] into = null,
                                    WorkContext context = null) {
            noripan_maps_caves_options options;
            noripan_maps_caves_defaults(&options, sizeof(noripan_maps_caves_options));
            options.width = width;
            options.height = height;
            options.fraction = fraction ?? options.fraction;
            options.steps = steps ?? options.steps;
            options.corridor_width = corridorWidth ?? options.corridor_width;
            noripan_error error;
            Check(noripan_maps_make_caves(null, &options, seed, index, 0, null, &error), &error);
            bool[,] walls = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_make_caves(steer, &options, seed, index, 1, (byte*)cells, &error), &error);
            }
            return walls;
        }

        /// <summary>
        /// Rooms joined by corridors, and cut to fit a narrow map. <c>loops</c> is the chance of a second corridor
        /// between two parts.
        /// </summary>
        public static bool[,] Rooms(int width, int height, ulong seed, ulong index = 0, int? minRoom = null,
                                    int? maxRoom = null, int? corridorWidth = null, double? loops = null,
                                    bool[,] into = null, WorkContext context = null) {
            noripan_maps_rooms_options options;
            noripan_maps_rooms_defaults(&options, sizeof(noripan_maps_rooms_options));
            options.width = width;
            options.height = height;
            options.min_room = minRoom ?? options.min_room;
            options.max_room = maxRoom ?? options.max_room;
            options.corridor_width = corridorWidth ?? options.corridor_width;
            options.loops = loops ?? options.loops;
            options.shrink_rooms = 1;
            noripan_error error;
            Check(noripan_maps_make_rooms(null, &options, seed, index, 0, null, null, 0, null, &error), &error);
            bool[,] walls = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_make_rooms(steer, &options, seed, index, 1, (byte*)cells, null, 0, null, &error),
                      &error);
            }
            return walls;
        }

        /// <summary>A maze, with the share <c>loops</c> of its inner walls opened.</summary>
        public static bool[,] Maze(int width, int height, ulong seed, ulong index = 0, double? loops = null,
                                   int? corridorWidth = null, bool[,] into = null, WorkContext context = null) {
            noripan_maps_maze_options options;
            noripan_maps_maze_defaults(&options, sizeof(noripan_maps_maze_options));
            options.width = width;
            options.height = height;
            options.loops = loops ?? options.loops;
            options.corridor_width = corridorWidth ?? options.corridor_width;
            noripan_error error;
            Check(noripan_maps_make_maze(null, &options, seed, index, 0, null, &error), &error);
            bool[,] walls = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_make_maze(steer, &options, seed, index, 1, (byte*)cells, &error), &error);
            }
            return walls;
        }

        /// <summary>
        /// The piece of an endless world at a row and column of chunks. Any rectangle of chunks is one region, also for
        /// a square unit of side <c>clearance</c>. A setting of another kind is refused.
        /// </summary>
        public static bool[,] Chunk(ChunkKind kind, long row, long col, int width, int height, ulong seed,
                                    int? clearance = null, double? fraction = null, bool? exact = null,
                                    int? steps = null, int? corridorWidth = null, int? minRoom = null,
                                    int? maxRoom = null, double? loops = null, bool[,] into = null,
                                    WorkContext context = null) {
            noripan_maps_chunk_options options;
            noripan_maps_chunk_defaults(&options, sizeof(noripan_maps_chunk_options));
            options.width = width;
            options.height = height;
            options.clearance = clearance ?? options.clearance;
            options.fraction = fraction ?? options.fraction;
            options.exact = Flag(exact) ?? options.exact;
            options.steps = steps ?? options.steps;
            options.corridor_width = corridorWidth ?? options.corridor_width;
            options.min_room = minRoom ?? options.min_room;
            options.max_room = maxRoom ?? options.max_room;
            options.loops = loops ?? options.loops;
            long* at = stackalloc long[2];
            at[0] = row;
            at[1] = col;
            noripan_error error;
            Check(noripan_maps_make_chunks(null, &options, (int)kind, seed, null, 0, null, &error), &error);
            bool[,] walls = Output(into, height, width);
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_make_chunks(steer, &options, (int)kind, seed, at, 1, (byte*)cells, &error), &error);
            }
            return walls;
        }

        /// <summary>With <c>exact</c>, Start and Goal are as far apart as any two cells of their region.</summary>
        public static MapMetrics Measure(bool[,] walls, bool? exact = null, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            noripan_maps_metrics_options options;
            noripan_maps_metrics_defaults(&options, sizeof(noripan_maps_metrics_options));
            options.exact = Flag(exact) ?? options.exact;
            noripan_maps_metrics metrics;
            noripan_error error;
            fixed (noripan_context* steer = context?.State) fixed (bool* cells = walls) {
                Check(noripan_maps_find_metrics(steer, &options, (byte*)cells, 1, height, width, &metrics, &error),
                      &error);
            }
            return new MapMetrics(&metrics);
        }

        /// <summary>A copy of any map, with a few walls opened so that its floor is one region.</summary>
        public static bool[,] Repair(bool[,] walls, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var repaired = new bool[height, width];
            noripan_error error;
            fixed (noripan_context* steer = context?.State) fixed (bool* before = walls, after = repaired) {
                Check(noripan_maps_join_regions(steer, (byte*)before, height, width, (byte*)after, &error), &error);
            }
            return repaired;
        }
    }

    /// <summary>What an endless world is made of.</summary>
    public enum ChunkKind { Scatter, Caves, Rooms, Maze }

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
