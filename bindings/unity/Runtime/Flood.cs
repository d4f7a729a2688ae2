using System;
using Noripan.Interop;
using static Noripan.Engine;

namespace Noripan {
    /// <summary>Solves Flood-It boards, and makes levels. An option that is null takes the kernel's default.</summary>
    public static unsafe class Flood {
        /// <summary>
        /// A shortest solution, or with <c>fast</c> a short one. When a budget, in positions or in bytes, runs out, it
        /// is the best one so far. A budget of 0 is the default too: no limit on positions, and 2 GB.
        /// </summary>
        public static FloodSolution Solve(byte[,] board, Cell start = default(Cell), bool? fast = null,
                                          long? workBudget = null, long? memoryBudget = null,
                                          WorkContext context = null) {
            Size(board, nameof(board), out int height, out int width);
            var options = Defaults.FloodSolve();
            options.fast = Flag(fast) ?? options.fast;
            if (workBudget != 0) options.work_budget = workBudget ?? options.work_budget;
            if (memoryBudget != 0) options.memory_budget = memoryBudget ?? options.memory_budget;
            var moves = new byte[board.Length];
            noripan_flood_result result;
            fixed (byte* cells = board, colors = moves) {
                Calls.FloodFindSolutions(context, &options, cells, 1, height, width, start.Row, start.Col, colors,
                                         &result);
            }
            Array.Resize(ref moves, result.length);
            return new FloodSolution(moves, result.lower_bound);
        }

        /// <summary>
        /// Level <c>index</c> of a seed, with colors from 0 up. To reach <c>par</c>, the board is changed up to
        /// <c>attempts</c> times. Proving the par of a large board takes long, so give the context a budget.
        /// </summary>
        public static FloodLevel Generate(int width, int height, int colors, ulong seed, ulong index = 0,
                                          int? par = null, Cell start = default(Cell), int? attempts = null,
                                          WorkContext context = null) {
            var options = Defaults.FloodGenerate();
            options.width = width;
            options.height = height;
            options.colors = colors;
            options.start_row = start.Row;
            options.start_col = start.Col;
            options.attempts = attempts ?? options.attempts;
            options.work_budget = long.MaxValue; // only the context limits a proof
            Calls.FloodMakeLevels(null, &options, seed, index, 0, null, null, null);
            var board = new byte[height, width];
            var moves = new byte[board.Length];
            // Callers catch a par of more moves than cells as a bad argument, and not as a search that failed.
            if (par.HasValue) options.par = InRange(par.Value, 0, board.Length - 1, nameof(par));
            int length;
            fixed (byte* cells = board, solution = moves) {
                Calls.FloodMakeLevels(context, &options, seed, index, 1, cells, &length, solution);
            }
            Array.Resize(ref moves, length);
            return new FloodLevel(board, moves, start, null);
        }

        /// <summary>
        /// Has a model of a person play games <c>first</c> onward, at a <c>skill</c> from 0, which is random play, to
        /// 1. It does not see the move limit.
        /// </summary>
        public static FloodResults Simulate(byte[,] board, int games, ulong seed, double? skill = null,
                                            long? moveLimit = null, Cell start = default(Cell), ulong first = 0,
                                            WorkContext context = null) {
            Size(board, nameof(board), out int height, out int width);
            var options = Defaults.FloodSimulate();
            options.skill = skill ?? options.skill;
            options.move_limit = moveLimit ?? options.move_limit;
            var results = new FloodResults(Math.Max(games, 0));
            fixed (byte* cells = board) fixed (bool* won = results.Won) fixed (int* used = results.MovesUsed) {
                Calls.FloodSimulateGames(context, &options, cells, height, width, start.Row, start.Col, seed, first,
                                         games, (byte*)won, used);
            }
            return results;
        }

        /// <summary>Copies and checks what <c>noripan flood pack</c> wrote as pack.bin.</summary>
        public static Pack<FloodLevel> OpenPack(byte[] bytes) =>
            new Pack<FloodLevel>(bytes, Native.NORIPAN_PACK_FLOOD, stored => FloodGame.FromBytes(stored).AsLevel());
    }

    /// <summary>How each game of a simulation ended.</summary>
    public sealed class FloodResults {
        internal FloodResults(int games) {
            Won = new bool[games];
            MovesUsed = new int[games];
        }

        /// <summary>Whether it flooded the board within the limit.</summary>
        public bool[] Won { get; }

        /// <summary>The moves that it played.</summary>
        public int[] MovesUsed { get; }
    }

    /// <summary>A way to flood a board.</summary>
    public sealed class FloodSolution {
        internal FloodSolution(byte[] moves, int lowerBound) {
            Moves = moves;
            LowerBound = lowerBound;
        }

        /// <summary>The colors to play.</summary>
        public byte[] Moves { get; }

        /// <summary>No solution is shorter.</summary>
        public int LowerBound { get; }

        /// <summary>Whether it is proven shortest.</summary>
        public bool Optimal => Moves.Length == LowerBound;
    }

    /// <summary>A board that Solution floods in Par moves, and that nothing floods in fewer.</summary>
    public sealed class FloodLevel {
        internal FloodLevel(byte[,] board, byte[] solution, Cell start, long? moveLimit) {
            Board = board;
            Solution = solution;
            Start = start;
            MoveLimit = moveLimit;
        }

        /// <summary>The colors, from 0 up.</summary>
        public byte[,] Board { get; }

        /// <summary>The colors to play.</summary>
        public byte[] Solution { get; }

        /// <summary>The moves of a shortest solution.</summary>
        public int Par => Solution.Length;

        /// <summary>The cell whose region the player owns at first.</summary>
        public Cell Start { get; }

        /// <summary>Only a level of a pack has one.</summary>
        public long? MoveLimit { get; }

        /// <summary>A game that knows the solution, so that hints need no search while play follows it.</summary>
        public FloodGame NewGame() => new FloodGame(Board, Start, MoveLimit).Knowing(Solution);
    }
}
