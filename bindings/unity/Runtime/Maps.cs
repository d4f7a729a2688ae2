using System;
using System.Collections.Generic;
using Noripan.Interop;
using static Noripan.Engine;

namespace Noripan {
    /// <summary>
    /// Maps whose floor is one region; true is a wall. Map <c>index</c> of a seed is that item of Python's generator.
    /// An option that is null takes the kernel's default. A method given <c>into</c> fills that array in place of a
    /// new one. With a <c>clearance</c>, a square unit of that side can go wherever it fits.
    /// </summary>
    public static unsafe partial class Maps {
        /// <summary>
        /// Tries walls on <c>fraction</c> of the cells in random order, skipping any that would cut the floor, and
        /// <c>keep</c> or else the center. With <c>exact</c>, goes on until that fraction of the cells are walls.
        /// </summary>
        public static bool[,] Scatter(int width, int height, double fraction, ulong seed, ulong index = 0,
                                      bool? exact = null, bool[,] into = null, WorkContext context = null,
                                      int? clearance = null, MapSymmetry? symmetry = null, Cell? keep = null,
                                      MapCell[,] fixedCells = null) {
            var options = Defaults.MapsScatter();
            options.exact = Flag(exact) ?? options.exact;
            options.clearance = clearance ?? options.clearance;
            options.symmetry = (long?)symmetry ?? options.symmetry;
            options.keep_row = keep?.Row ?? options.keep_row;
            options.keep_col = keep?.Col ?? options.keep_col;
            fixed (MapCell* cells = Sized(fixedCells, height, width, nameof(fixedCells))) {
                options.@fixed = (byte*)cells;
                return Scatter(options, width, height, fraction, seed, index, into, context);
            }
        }

        /// <summary>
        /// Scatter in the order of a shuffle by <c>new System.Random(seed)</c>, to keep existing maps.
        /// </summary>
        public static bool[,] ScatterDotNet(int width, int height, double fraction, int seed, bool[,] into = null,
                                            WorkContext context = null) {
            var options = Defaults.MapsScatter();
            options.dotnet = 1;
            return Scatter(options, width, height, fraction, unchecked((ulong)seed), 0, into, context);
        }

        // Each generator first makes no map, which checks its options before any memory is taken for them.
        static bool[,] Scatter(noripan_maps_scatter_options options, int width, int height, double fraction, ulong seed,
                               ulong index, bool[,] into, WorkContext context) {
            options.width = width;
            options.height = height;
            options.fraction = fraction;
            Calls.MapsMakeScatter(null, &options, seed, index, 0, null);
            bool[,] walls = Output(into, height, width);
            fixed (bool* cells = walls) Calls.MapsMakeScatter(context, &options, seed, index, 1, (byte*)cells);
            return walls;
        }

        /// <summary>Random walls, smoothed <c>steps</c> times, with the caverns joined by tunnels.</summary>
        public static bool[,] Caves(int width, int height, ulong seed, ulong index = 0, double? fraction = null,
                                    int? steps = null, int? corridorWidth = null, bool[,] into = null,
                                    WorkContext context = null, int? clearance = null) {
            var options = Defaults.MapsCaves();
            options.width = width;
            options.height = height;
            options.fraction = fraction ?? options.fraction;
            options.steps = steps ?? options.steps;
            options.corridor_width = corridorWidth ?? options.corridor_width;
            options.clearance = clearance ?? options.clearance;
            Calls.MapsMakeCaves(null, &options, seed, index, 0, null);
            bool[,] walls = Output(into, height, width);
            fixed (bool* cells = walls) Calls.MapsMakeCaves(context, &options, seed, index, 1, (byte*)cells);
            return walls;
        }

        /// <summary>
        /// Rooms joined by corridors, and cut to fit a narrow map. <c>loops</c> is the chance of a second corridor
        /// between two parts. The rooms are added to <c>rooms</c>, if that is given.
        /// </summary>
        public static bool[,] Rooms(int width, int height, ulong seed, ulong index = 0, int? minRoom = null,
                                    int? maxRoom = null, int? corridorWidth = null, double? loops = null,
                                    bool[,] into = null, WorkContext context = null, int? clearance = null,
                                    ICollection<MapRoom> rooms = null) {
            var options = Defaults.MapsRooms();
            options.width = width;
            options.height = height;
            options.min_room = minRoom ?? options.min_room;
            options.max_room = maxRoom ?? options.max_room;
            options.corridor_width = corridorWidth ?? options.corridor_width;
            options.loops = loops ?? options.loops;
            options.clearance = clearance ?? options.clearance;
            options.shrink_rooms = 1;
            int most = Calls.MapsMaxRooms(&options), count;
            bool[,] walls = Output(into, height, width);
            MapRoom[] found = rooms == null ? Array.Empty<MapRoom>() : new MapRoom[most];
            fixed (bool* cells = walls) fixed (MapRoom* sides = found) {
                Calls.MapsMakeRooms(context, &options, seed, index, 1, (byte*)cells, (int*)sides, found.Length, &count);
            }
            for (int i = 0; rooms != null && i < count; i++) rooms.Add(found[i]);
            return walls;
        }

        /// <summary>
        /// A maze, with the share <c>loops</c> of its inner walls opened. Given two cells as <c>openings</c>, it opens
        /// its border at an entrance and an exit, and writes those there.
        /// </summary>
        public static bool[,] Maze(int width, int height, ulong seed, ulong index = 0, double? loops = null,
                                   int? corridorWidth = null, bool[,] into = null, WorkContext context = null,
                                   int? clearance = null, Cell[] openings = null) {
            var options = Defaults.MapsMaze();
            options.width = width;
            options.height = height;
            options.loops = loops ?? options.loops;
            options.corridor_width = corridorWidth ?? options.corridor_width;
            options.clearance = clearance ?? options.clearance;
            if (openings != null) {
                if (openings.Length != 2) throw new ArgumentException("the array must have 2 cells", nameof(openings));
                options.openings = 1;
                fixed (Cell* pairs = openings) Calls.MapsMazeOpenings(&options, (int*)pairs);
            }
            Calls.MapsMakeMaze(null, &options, seed, index, 0, null);
            bool[,] walls = Output(into, height, width);
            fixed (bool* cells = walls) Calls.MapsMakeMaze(context, &options, seed, index, 1, (byte*)cells);
            return walls;
        }

        /// <summary>
        /// The piece of an endless world at a row and column of chunks. Any rectangle of chunks is one region. A
        /// setting of another kind is refused.
        /// </summary>
        public static bool[,] Chunk(ChunkKind kind, long row, long col, int width, int height, ulong seed,
                                    int? clearance = null, double? fraction = null, bool? exact = null,
                                    int? steps = null, int? corridorWidth = null, int? minRoom = null,
                                    int? maxRoom = null, double? loops = null, bool[,] into = null,
                                    WorkContext context = null) {
            var options = Defaults.MapsChunk();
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
            Calls.MapsMakeChunks(null, &options, (int)kind, seed, null, 0, null);
            bool[,] walls = Output(into, height, width);
            fixed (bool* cells = walls) Calls.MapsMakeChunks(context, &options, (int)kind, seed, at, 1, (byte*)cells);
            return walls;
        }

        /// <summary>With <c>exact</c>, Start and Goal are as far apart as any two cells of their region.</summary>
        public static MapMetrics Measure(bool[,] walls, bool? exact = null, WorkContext context = null,
                                         int? clearance = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var options = Defaults.MapsMetrics();
            options.exact = Flag(exact) ?? options.exact;
            options.clearance = clearance ?? options.clearance;
            noripan_maps_metrics metrics;
            fixed (bool* cells = walls) {
                Calls.MapsFindMetrics(context, &options, (byte*)cells, 1, height, width, &metrics);
            }
            return new MapMetrics(&metrics);
        }

        /// <summary>A copy of any map, with a few walls opened so that its floor is one region.</summary>
        public static bool[,] Repair(bool[,] walls, WorkContext context = null, int? clearance = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var options = Defaults.MapsRepair();
            options.clearance = clearance ?? options.clearance;
            var repaired = new bool[height, width];
            fixed (bool* before = walls, after = repaired) {
                Calls.MapsRepairBatch(context, &options, (byte*)before, 1, height, width, (byte*)after);
            }
            return repaired;
        }
    }

#pragma warning disable 649 // the library writes these fields
    /// <summary>A rectangle of floor.</summary>
    public struct MapRoom {
        /// <summary>Its top left cell.</summary>
        public readonly Cell Corner;

        /// <summary>In cells.</summary>
        public readonly int Height, Width;
    }
#pragma warning restore 649

    /// <summary>The figures of a map.</summary>
    public struct MapMetrics {
        /// <summary>A count. Loops are islands of wall, and a wall on a chokepoint would split a region.</summary>
        public readonly int Walls, Regions, DeadEnds, Loops, Chokepoints;

        /// <summary>The steps from Start to Goal.</summary>
        public readonly int PathLength;

        /// <summary>One of two far-apart cells of the largest region.</summary>
        public readonly Cell Start, Goal;

        internal unsafe MapMetrics(noripan_maps_metrics* metrics) {
            Walls = metrics->walls;
            Regions = metrics->regions;
            DeadEnds = metrics->dead_ends;
            Loops = metrics->loops;
            Chokepoints = metrics->chokepoints;
            PathLength = metrics->path_length;
            Start = *(Cell*)metrics->start;
            Goal = *(Cell*)metrics->goal;
        }
    }
}
