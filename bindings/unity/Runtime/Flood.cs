using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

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
            noripan_flood_solve_options options;
            noripan_flood_solve_defaults(&options, sizeof(noripan_flood_solve_options));
            options.fast = Flag(fast) ?? options.fast;
            if (workBudget != 0) options.work_budget = workBudget ?? options.work_budget;
            if (memoryBudget != 0) options.memory_budget = memoryBudget ?? options.memory_budget;
            var moves = new byte[NotNull(board, nameof(board)).Length];
            noripan_flood_result result;
            noripan_error error;
            fixed (noripan_context* steer = context?.State) fixed (byte* cells = board, colors = moves) {
                Check(noripan_flood_find_solutions(steer, &options, cells, 1, board.GetLength(0), board.GetLength(1),
                                                   start.Row, start.Col, colors, &result, &error), &error);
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
            noripan_flood_generate_options options;
            noripan_flood_generate_defaults(&options, sizeof(noripan_flood_generate_options));
            options.width = width;
            options.height = height;
            options.colors = colors;
            options.start_row = start.Row;
            options.start_col = start.Col;
            options.attempts = attempts ?? options.attempts;
            options.work_budget = long.MaxValue;  // only the context limits a proof
            noripan_error error;
            Check(noripan_flood_make_levels(null, &options, seed, index, 0, null, null, null, &error), &error);
            var board = new byte[height, width];
            var moves = new byte[board.Length];
            // Callers catch a par of more moves than cells as a bad argument, and not as a search that failed.
            if (par.HasValue) options.par = InRange(par.Value, 0, board.Length - 1, nameof(par));
            int length;
            fixed (noripan_context* steer = context?.State) fixed (byte* cells = board, solution = moves) {
                Check(noripan_flood_make_levels(steer, &options, seed, index, 1, cells, &length, solution, &error),
                      &error);
            }
            Array.Resize(ref moves, length);
            return new FloodLevel(board, moves);
        }

        /// <summary>
        /// Has a model of a person play games <c>first</c> onward, at a <c>skill</c> from 0, which is random play, to 1.
        /// It does not see the move limit.
        /// </summary>
        public static FloodResults Simulate(byte[,] board, int games, ulong seed, double? skill = null,
                                            long? moveLimit = null, Cell start = default(Cell), ulong first = 0,
                                            WorkContext context = null) {
            noripan_flood_simulate_options options;
            noripan_flood_simulate_defaults(&options, sizeof(noripan_flood_simulate_options));
            options.skill = skill ?? options.skill;
            options.move_limit = moveLimit ?? options.move_limit;
            var results = new FloodResults(InRange(games, 0, int.MaxValue, nameof(games)));
            noripan_error error;
            fixed (noripan_context* steer = context?.State) fixed (byte* cells = NotNull(board, nameof(board)))
            fixed (bool* won = results.Won) fixed (int* used = results.MovesUsed) {
                Check(noripan_flood_simulate_games(steer, &options, cells, board.GetLength(0), board.GetLength(1),
                                                   start.Row, start.Col, seed, first, games, (byte*)won, used, &error),
                      &error);
            }
            return results;
        }
    }

    /// <summary>How each game of a simulation ended.</summary>
    public sealed class FloodResults {
        public bool[] Won { get; }
        public int[] MovesUsed { get; }

        internal FloodResults(int games) {
            Won = new bool[games];
            MovesUsed = new int[games];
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
        readonly long[] state;

        public FloodGame(byte[,] board, Cell start = default(Cell)) {
            Height = NotNull(board, nameof(board)).GetLength(0);
            Width = board.GetLength(1);
            noripan_flood_game_options options;
            noripan_flood_game_defaults(&options, sizeof(noripan_flood_game_options));
            options.history = 0;  // so that no number of moves allocates
            noripan_error error;
            state = State(Check(noripan_flood_game_start(null, &options, null, Height, Width, start.Row, start.Col,
                                                         null, 0, &error), &error));
            fixed (long* game = state) fixed (byte* cells = board) {
                Check(noripan_flood_game_start(null, &options, cells, Height, Width, start.Row, start.Col, game, Bytes,
                                               &error), &error);
            }
        }

        public int Width { get; }
        public int Height { get; }
        public int MovesUsed => (int)Info.moves_used;
        public int OwnedCount => (int)Info.owned;

        public bool Won {
            get {
                noripan_error error;
                fixed (long* game = state) {
                    return Check(noripan_flood_game_outcome(game, Bytes, &error), &error) == NORIPAN_FLOOD_WON;
                }
            }
        }

        /// <summary>The color of the owned region.</summary>
        public byte Color => (byte)Info.color;

        /// <summary>The color that a cell shows now.</summary>
        public byte this[int row, int col] => (byte)(Read(row, col) & ~NORIPAN_FLOOD_CELL_OWNED);

        public bool Owns(int row, int col) => (Read(row, col) & NORIPAN_FLOOD_CELL_OWNED) != 0;

        /// <summary>Plays a color, and returns the cells gained. The color already owned uses no move.</summary>
        public int Play(byte color) {
            noripan_error error;
            fixed (long* game = state) return Check(noripan_flood_game_play(null, game, Bytes, color, &error), &error);
        }

        /// <summary>
        /// The next color of the shortest finish that about a second's search finds, or null once the game is won. Under
        /// a <c>skill</c> of 1 it may be another color that gains a cell, which <c>seed</c> and the position decide.
        /// </summary>
        public byte? Hint(double? skill = null, ulong seed = 0, WorkContext context = null) {
            noripan_flood_hint_options options;
            noripan_flood_hint_defaults(&options, sizeof(noripan_flood_hint_options));
            options.skill = skill ?? options.skill;
            options.seed = seed;
            noripan_error error;
            fixed (noripan_context* steer = context?.State) fixed (long* game = state) {
                int color = Check(noripan_flood_game_hint(steer, &options, game, Bytes, &error), &error);
                return color == NORIPAN_FLOOD_NO_HINT ? (byte?)null : (byte)color;
            }
        }

        long Bytes => sizeof(long) * state.LongLength;

        noripan_flood_game_info Info {
            get {
                noripan_flood_game_info info;
                noripan_error error;
                fixed (long* game = state) {
                    Check(noripan_flood_game_describe(game, Bytes, &info, sizeof(noripan_flood_game_info), &error), &error);
                }
                return info;
            }
        }

        /// <summary>A cell outside the board throws what an array's index does.</summary>
        int Read(int row, int col) {
            noripan_error error;
            try {
                fixed (long* game = state) {
                    return Check(noripan_flood_game_cell(null, game, Bytes, row, col, &error), &error);
                }
            } catch (ArgumentOutOfRangeException refusal) {
                throw new IndexOutOfRangeException(refusal.Message);
            }
        }
    }
}
