using System;
using System.Linq;
using Noripan.Interop;
using static Noripan.Engine;

namespace Noripan {
    public static unsafe partial class Maps {
        /// <summary>
        /// Places a start, a goal, doors with their keys, and spawns on a connected map. Each door alone cuts the goal
        /// off, and has at most <c>maxDoor</c> cells. No spawn is within <c>safeDistance</c> steps of the start.
        /// </summary>
        public static MapLevel Populate(bool[,] walls, ulong seed, ulong index = 0, int? locks = null,
                                        MapSpawn[] spawns = null, int? maxDoor = null, int? safeDistance = null,
                                        int? clearance = null, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            var options = Defaults.MapsPopulate();
            options.locks = locks ?? options.locks;
            options.max_door = maxDoor ?? options.max_door;
            options.safe_distance = safeDistance ?? options.safe_distance;
            options.clearance = clearance ?? options.clearance;
            spawns = spawns ?? Array.Empty<MapSpawn>();
            noripan_maps_level level;
            fixed (bool* cells = walls) fixed (MapSpawn* kinds = spawns) {
                var placed = new Cell[Calls.MapsPopulate(null, &options, (byte*)cells, 0, height, width, (int*)kinds,
                                                         spawns.Length, seed, index, null, null, null, null)];
                Cell[] keys = new Cell[options.locks], doors = new Cell[options.locks * options.max_door];
                fixed (Cell* keyCells = keys, doorCells = doors, spawnCells = placed) {
                    Calls.MapsPopulate(context, &options, (byte*)cells, 1, height, width, (int*)kinds, spawns.Length,
                                       seed, index, &level, (int*)keyCells, (int*)doorCells, (int*)spawnCells);
                }
                return new MapLevel(&level, keys, doors, spawns, placed);
            }
        }
    }

    /// <summary>A kind of thing to place, such as enemies.</summary>
    public struct MapSpawn {
        /// <summary>How many there are.</summary>
        public readonly int Count;

        /// <summary>Where they go first. Those that do not fit there go to the next best cells.</summary>
        public readonly SpawnBias Bias;

        /// <summary>So many of a kind.</summary>
        public MapSpawn(int count, SpawnBias bias = SpawnBias.Anywhere) {
            Count = count;
            Bias = bias;
        }
    }

    /// <summary>What Maps.Populate places on a map.</summary>
    public sealed class MapLevel {
        internal unsafe MapLevel(noripan_maps_level* level, Cell[] keys, Cell[] doors, MapSpawn[] kinds,
                                 Cell[] placed) {
            Start = *(Cell*)level->start;
            Goal = *(Cell*)level->goal;
            SolutionLength = level->solution_length;
            Backtracking = level->backtracking;
            Keys = keys;
            Doors = new Cell[keys.Length][];
            for (int door = 0; door < keys.Length; door++) {
                int room = doors.Length / keys.Length;
                Doors[door] = doors.Skip(door * room).Take(room).Where(cell => cell.Row >= 0).ToArray();
            }
            Spawns = new Cell[kinds.Length][];
            for (int kind = 0, first = 0; kind < kinds.Length; first += kinds[kind++].Count) {
                Array.Copy(placed, first, Spawns[kind] = new Cell[kinds[kind].Count], 0, kinds[kind].Count);
            }
        }

        /// <summary>Where the player begins.</summary>
        public Cell Start { get; }

        /// <summary>A cell that is farthest from the start.</summary>
        public Cell Goal { get; }

        /// <summary>Key i opens door i. Each but the first lies behind the door before it.</summary>
        public Cell[] Keys { get; }

        /// <summary>The cells of each door.</summary>
        public Cell[][] Doors { get; }

        /// <summary>The cells of each kind of spawn, in the order in which they were asked for.</summary>
        public Cell[][] Spawns { get; }

        /// <summary>The fewest steps from the start to the goal, fetching each key before its door.</summary>
        public long SolutionLength { get; }

        /// <summary>How many of those steps lead away from the goal.</summary>
        public long Backtracking { get; }
    }
}
