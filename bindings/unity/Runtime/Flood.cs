using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>Solves Flood-It boards, and makes levels.</summary>
    public static unsafe class Flood {
        /// <summary>
        /// A shortest solution, or with <c>fast</c> a short one. When a budget, in positions or in bytes, runs out, it
        /// is the best one so far. Budgets of 0 mean no limit on positions, and 2 GB.
        /// </summary>
        public static FloodSolution Solve(byte[,] board, Cell start = default(Cell), bool fast = false,
                                          long workBudget = 0, long memoryBudget = 0, WorkContext context = null) {
            Size(board, nameof(board), out int height, out int width, NORIPAN_FLOOD_MAX_SIDE);
            start.Inside(height, width, nameof(start));
            int mode = fast ? NORIPAN_FLOOD_FAST : NORIPAN_FLOOD_OPTIMAL;
            var options = new noripan_flood_options { work = workBudget, memory = memoryBudget, mode = mode };
            var moves = new byte[board.Length];
            noripan_flood_result result;
            fixed (noripan_context* steer = context?.State) fixed (byte* cells = board, colors = moves) {
                Check(noripan_flood_solve(steer, cells, 1, height, width, start.Row, start.Col, &options, colors,
                                          &result),
                      $"the board may have at most {NORIPAN_FLOOD_MAX_COLORS} colors, and no budget may be negative");
            }
            Array.Resize(ref moves, result.length);
            return new FloodSolution(moves, result.lower_bound);
        }

        /// <summary>
        /// Level <c>index</c> of a seed, with colors from 0 up. To reach <c>par</c>, the board is changed up to
        /// <c>attempts</c> times. Proving the par of a large board takes long, so give the context a budget.
        /// </summary>
        public static FloodLevel Generate(int width, int height, int colors, ulong seed, ulong index = 0,
                                          int? par = null, Cell start = default(Cell), int attempts = 2000,
                                          WorkContext context = null) {
            byte[,] board = Output<byte>(null, height, width, NORIPAN_FLOOD_MAX_SIDE);
            InRange(colors, 1, NORIPAN_FLOOD_MAX_COLORS, nameof(colors));
            InRange(par ?? 0, 0, board.Length - 1, nameof(par));
            InRange(attempts, 0, int.MaxValue, nameof(attempts));
            start.Inside(height, width, nameof(start));
            var moves = new byte[board.Length];
            int length;
            fixed (noripan_context* steer = context?.State) fixed (byte* cells = board, solution = moves) {
                Check(noripan_flood_generate(steer, height, width, colors, start.Row, start.Col, par ?? -1, attempts,
                                             null, seed, index, 1, cells, &length, solution));
            }
            Array.Resize(ref moves, length);
            return new FloodLevel(board, moves);
        }
    }

    /// <summary>Moves are colors. No solution is shorter than LowerBound.</summary>
    public sealed class FloodSolution {
        public byte[] Moves { get; }
        public int LowerBound { get; }
        public bool Optimal => Moves.Length == LowerBound;

        internal FloodSolution(byte[] moves, int lowerBound) {
            Moves = moves;
            LowerBound = lowerBound;
        }
    }

    /// <summary>A board that Solution floods in Par moves, and that nothing floods in fewer.</summary>
    public sealed class FloodLevel {
        public byte[,] Board { get; }
        public byte[] Solution { get; }
        public int Par => Solution.Length;

        internal FloodLevel(byte[,] board, byte[] solution) {
            Board = board;
            Solution = solution;
        }
    }

    /// <summary>One game of Flood-It, on its own copy of a board.</summary>
    public sealed unsafe class FloodGame {
        readonly byte[,] board;
        readonly int[,] links;
        noripan_flood_game state;

        public FloodGame(byte[,] board, Cell start = default(Cell)) {
            Size(board, nameof(board), out int height, out int width);
            start.Inside(height, width, nameof(start));
            this.board = (byte[,])board.Clone();
            links = new int[height, width];
            fixed (noripan_flood_game* game = &state) fixed (byte* cells = this.board) fixed (int* linked = links) {
                Check(noripan_flood_start(null, game, cells, linked, height, width, start.Row, start.Col));
            }
        }

        public int Width => state.width;
        public int Height => state.height;
        public int MovesUsed { get; private set; }
        public int OwnedCount => state.owned;
        public bool Won => state.owned == board.Length;

        /// <summary>The color of the owned region.</summary>
        public byte Color => (byte)state.color;

        /// <summary>The color that a cell shows now.</summary>
        public byte this[int row, int col] => Owns(row, col) ? Color : board[row, col];

        public bool Owns(int row, int col) => links[row, col] == NORIPAN_FLOOD_OWNED;

        /// <summary>Plays a color, and returns the cells gained. The color already owned uses no move.</summary>
        public int Play(byte color) {
            if (color == Color) return 0;
            MovesUsed++;
            fixed (noripan_flood_game* game = &state) fixed (byte* cells = board) fixed (int* linked = links) {
                return Check(noripan_flood_play(null, game, cells, linked, color));
            }
        }
    }
}
