using System;
using System.Runtime.InteropServices;
using System.Text;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>A match-3 level. It never changes, so any number of games and threads may share it.</summary>
    public sealed unsafe class Match3Level {
        internal readonly long[] Memory;
        readonly bool[,] cells;
        readonly string[] names; // by a goal's index, which for a piece is NORIPAN_MATCH3_GOAL_PIECE past its number

        /// <summary>
        /// A full board with no goals, which is played to the move limit. A null takes the kernel's default.
        /// </summary>
        public Match3Level(int? width = null, int? height = null, int? colors = null, int? moveLimit = null,
                           bool? specials = null)
            : this(Plain(width, height, colors, moveLimit, specials)) { }

        /// <summary>Loads what Python's <c>Level.to_bytes()</c> wrote, such as the bytes of a TextAsset.</summary>
        public static Match3Level FromBytes(byte[] bytes) {
            noripan_error error;
            fixed (byte* data = NotNull(bytes, nameof(bytes))) {
                long[] memory = State(Check(noripan_match3_level_load(data, bytes.Length, null, 0, &error), &error));
                fixed (long* level = memory) {
                    Check(noripan_match3_level_load(data, bytes.Length, level, 8L * memory.Length, &error), &error);
                }
                return new Match3Level(memory);
            }
        }

        Match3Level(long[] memory) {
            Memory = memory;
            noripan_error error;
            noripan_match3_level_info info;
            fixed (long* level = memory) {
                Check(noripan_match3_level_describe(level, Bytes, &info, sizeof(noripan_match3_level_info), &error),
                      &error);
                Width = info.width;
                Height = info.height;
                MoveLimit = info.move_limit;
                cells = new bool[Height, Width];
                fixed (bool* grid = cells) {
                    Check(noripan_match3_level_shape(level, Bytes, (byte*)grid, null, &error), &error);
                }
                names = new string[NORIPAN_MATCH3_GOAL_PIECE + NORIPAN_MATCH3_PIECE_OWN + info.kind_count];
                for (int goal = 0; goal < names.Length; goal++) names[goal] = ReadName(level, goal);
            }
        }

        string ReadName(long* level, int goal) {
            int piece = goal - NORIPAN_MATCH3_GOAL_PIECE, length = 0;
            if (piece < NORIPAN_MATCH3_PIECE_OWN) {
                return Marshal.PtrToStringAnsi((IntPtr)noripan_match3_goal_name(goal));
            }
            noripan_error error;
            noripan_match3_kind kind;
            Check(noripan_match3_level_kind(level, Bytes, piece, &kind, sizeof(noripan_match3_kind), &error), &error);
            while (kind.name[length] != 0) length++;
            return Encoding.UTF8.GetString(kind.name, length);
        }

        /// <summary>The first index from <c>start</c> on that has a name.</summary>
        internal int IndexOf(string name, int start, string what) {
            for (int goal = start; goal < names.Length; goal++) {
                if (names[goal] == name) return goal;
            }
            throw new ArgumentException($"the level has no {what} named \"{name}\"", what);
        }

        static long[] Plain(int? width, int? height, int? colors, int? moveLimit, bool? specials) {
            noripan_match3_level_options options;
            noripan_match3_level_defaults(&options, sizeof(noripan_match3_level_options));
            options.width = width ?? options.width;
            options.height = height ?? options.height;
            options.colors = colors ?? options.colors;
            options.move_limit = moveLimit ?? options.move_limit;
            options.specials = Flag(specials) ?? options.specials;
            noripan_error error;
            long[] memory = State(Check(noripan_match3_level_make(&options, null, 0, &error), &error));
            fixed (long* level = memory) {
                Check(noripan_match3_level_make(&options, level, 8L * memory.Length, &error), &error);
            }
            return memory;
        }

        internal long Bytes => 8L * Memory.Length;

        public int Width { get; }
        public int Height { get; }
        public int MoveLimit { get; }

        /// <summary>False for a hole.</summary>
        public bool HasCell(int row, int col) => cells[row, col];

        /// <summary>The name of an event's Piece: "tile" for a plain one, a special, or a kind.</summary>
        public string PieceName(int piece) {
            int last = names.Length - 1 - NORIPAN_MATCH3_GOAL_PIECE;
            return names[NORIPAN_MATCH3_GOAL_PIECE + InRange(piece, 0, last, nameof(piece))];
        }

        /// <summary>Has a bot play games <c>first</c> onward of a seed to their end.</summary>
        public Match3Result[] Simulate(int games, ulong seed, Match3Bot? bot = null, ulong first = 0,
                                       WorkContext context = null, double? skill = null) {
            noripan_match3_simulate_options options;
            noripan_match3_simulate_defaults(&options, sizeof(noripan_match3_simulate_options));
            options.bot = (long?)bot ?? options.bot;
            options.skill = skill ?? options.skill;
            var results = new Match3Result[Math.Max(games, 0)];
            noripan_error error;
            fixed (noripan_context* steer = context?.State) fixed (long* level = Memory)
            fixed (Match3Result* rows = results) {
                Check(noripan_match3_simulate_games(steer, &options, level, Bytes, seed, first, games,
                                                    (noripan_match3_game_info*)rows, sizeof(Match3Result), null, 0,
                                                    null, &error), &error);
            }
            return results;
        }
    }

    /// <summary>How one simulated game ended.</summary>
    public struct Match3Result {
#pragma warning disable 649 // the library writes it
        noripan_match3_game_info raw;
#pragma warning restore 649

        public Match3Outcome Outcome => (Match3Outcome)raw.outcome;
        public bool Won => Outcome == Match3Outcome.Won;
        public int MovesUsed => raw.moves_used;
        public long Score => raw.score;
        public long TilesCleared => raw.tiles_cleared;
        public int Stars => raw.stars;
    }
}
