using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>A match-3 level. It never changes, so any number of games and threads may share it.</summary>
    public sealed unsafe class Match3Level {
        internal noripan_match3_level Prepared;
        readonly bool[,] cells;

        /// <summary>A full board with no goals, which is played to the move limit.</summary>
        public Match3Level(int width = 9, int height = 9, int colors = 6, int moveLimit = 30, bool specials = true)
            : this(Plain(width, height, colors, moveLimit, specials)) { }

        /// <summary>Loads what Python's <c>Level.to_bytes()</c> wrote, such as the bytes of a TextAsset.</summary>
        public static Match3Level FromBytes(byte[] bytes) {
            if (NotNull(bytes, nameof(bytes)).Length != sizeof(noripan_match3_design)) {
                throw new ArgumentException($"a level has {sizeof(noripan_match3_design)} bytes, not {bytes.Length}");
            }
            fixed (byte* design = bytes) return new Match3Level(*(noripan_match3_design*)design);
        }

        Match3Level(noripan_match3_design design) {
            fixed (noripan_match3_level* level = &Prepared) {
                Check(noripan_match3_prepare(&design, level), "the level is damaged, or is of another version");
            }
            cells = new bool[Height, Width];
            for (int row = 0; row < Height; row++) {
                for (int col = 0; col < Width; col++)
                    cells[row, col] = design.cells[row * NORIPAN_MATCH3_MAX_SIDE + col] != 0;
            }
        }

        static noripan_match3_design Plain(int width, int height, int colors, int moveLimit, bool specials) {
            var design = new noripan_match3_design {
                version = NORIPAN_MATCH3_DESIGN_VERSION,
                width = InRange(width, 1, NORIPAN_MATCH3_MAX_SIDE, nameof(width)),
                height = InRange(height, 1, NORIPAN_MATCH3_MAX_SIDE, nameof(height)),
                move_limit = InRange(moveLimit, 1, NORIPAN_MATCH3_MAX_MOVE_LIMIT, nameof(moveLimit)),
                specials = specials ? 1 : 0,
            };
            InRange(colors, 2, NORIPAN_MATCH3_MAX_COLORS, nameof(colors));
            for (int color = 0; color < colors; color++) design.weights[color] = 1;
            for (int row = 0; row < height; row++) {
                for (int col = 0; col < width; col++) design.cells[row * NORIPAN_MATCH3_MAX_SIDE + col] = 1;
            }
            return design;
        }

        public int Width => Prepared.width;
        public int Height => Prepared.height;
        public int MoveLimit => Prepared.move_limit;

        /// <summary>False for a hole.</summary>
        public bool HasCell(int row, int col) => cells[row, col];

        /// <summary>Has a bot play games <c>first</c> onward of a seed to their end.</summary>
        public Match3Result[] Simulate(int games, ulong seed, Match3Bot bot = Match3Bot.Random, ulong first = 0,
                                       WorkContext context = null) {
            var results = new Match3Result[InRange(games, 0, int.MaxValue, nameof(games))];
            if (games == 0) return results;
            var player = new noripan_match3_bot { kind = (long)bot };
            fixed (noripan_context* steer = context?.State) fixed (noripan_match3_level* level = &Prepared)
            fixed (Match3Result* rows = results) {
                Check(noripan_match3_simulate(steer, level, &player, seed, first, games, (noripan_match3_result*)rows,
                                              null));
            }
            return results;
        }
    }

    /// <summary>How one simulated game ended.</summary>
    public struct Match3Result {
#pragma warning disable 649 // the library writes it
        noripan_match3_result raw;
#pragma warning restore 649

        public Match3Outcome Outcome => (Match3Outcome)raw.outcome;
        public bool Won => Outcome == Match3Outcome.Won;
        public int MovesUsed => raw.moves_used;
        public long Score => raw.score;
        public long TilesCleared => raw.tiles_cleared;
    }
}
