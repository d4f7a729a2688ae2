using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>One game of Flood-It, on its own copy of a board.</summary>
    public sealed unsafe class FloodGame {
        long[] state;

        /// <summary>The player owns the region at <c>start</c>. With no <c>moveLimit</c>, there is none.</summary>
        public FloodGame(byte[,] board, Cell start = default(Cell), long? moveLimit = null) {
            Size(board, nameof(board), out int height, out int width);
            var options = Defaults.FloodGame();
            options.move_limit = moveLimit ?? options.move_limit;
            fixed (byte* cells = board) {
                state = WithRoom(Calls.FloodGameStart(null, &options, cells, height, width, start.Row, start.Col), 1);
            }
        }

        FloodGame() { }

        /// <summary>Loads what any host saved.</summary>
        public static FloodGame FromBytes(byte[] bytes) =>
            new FloodGame { state = WithRoom(Calls.FloodGameLoad(null, NotNull(bytes, nameof(bytes))), 1) };

        /// <summary>The number of columns.</summary>
        public int Width => (int)Info.width;

        /// <summary>The number of rows.</summary>
        public int Height => (int)Info.height;

        /// <summary>The moves played.</summary>
        public int MovesUsed => (int)Info.moves_used;

        /// <summary>The moves that may be played, or null for any number.</summary>
        public long? MoveLimit => Info.move_limit == NORIPAN_UNSET ? (long?)null : Info.move_limit;

        /// <summary>The cells that the player owns.</summary>
        public int OwnedCount => (int)Info.owned;

        /// <summary>Whether the player owns every cell.</summary>
        public bool Won => Calls.FloodGameOutcome(state) == NORIPAN_FLOOD_WON;

        /// <summary>Whether it is won, or out of moves.</summary>
        public bool Over => Calls.FloodGameOutcome(state) != NORIPAN_FLOOD_PLAYING;

        /// <summary>The color of the owned region.</summary>
        public byte Color => (byte)Info.color;

        noripan_flood_game_info Info {
            get {
                noripan_flood_game_info info;
                Calls.FloodGameDescribe(state, &info, sizeof(noripan_flood_game_info));
                return info;
            }
        }

        /// <summary>The color that a cell shows now.</summary>
        public byte this[int row, int col] => (byte)(ReadCell(row, col) & ~NORIPAN_FLOOD_CELL_OWNED);

        /// <summary>Whether the player owns a cell.</summary>
        public bool Owns(int row, int col) => (ReadCell(row, col) & NORIPAN_FLOOD_CELL_OWNED) != 0;

        /// <summary>The game with its first board and its moves, as every host loads it.</summary>
        public byte[] ToBytes() => Calls.FloodGameSave(null, state);

        /// <summary>Takes on another game's board and moves.</summary>
        public void CopyFrom(FloodGame other) => CopyState(NotNull(other, nameof(other)).state, ref state);

        /// <summary>Plays a color, and returns the cells gained. The color already owned uses no move.</summary>
        public int Play(byte color) => Calls.FloodGamePlay(null, ref state, color);

        /// <summary>Takes back the last move, and returns its color.</summary>
        public byte Undo() => (byte)Calls.FloodGameUndo(null, ref state);

        /// <summary>Whether playing a color would gain a cell.</summary>
        public bool IsUseful(byte color) {
            byte* useful = stackalloc byte[color + 1];
            Calls.FloodGameUsefulColors(null, ref state, useful, color + 1);
            return useful[color] != 0;
        }

        /// <summary>
        /// The next color of the shortest finish that a search finds, or null once the game is won. The search examines
        /// up to <c>workBudget</c> positions, by default about a second's. Under a <c>skill</c> of 1 the hint may be
        /// another color that gains a cell, which <c>seed</c> and the position decide.
        /// </summary>
        public byte? Hint(double? skill = null, ulong seed = 0, WorkContext context = null, long? workBudget = null) {
            var options = Defaults.FloodHint();
            options.skill = skill ?? options.skill;
            options.work_budget = workBudget ?? options.work_budget;
            options.seed = seed;
            int color = Calls.FloodGameHint(context, &options, ref state);
            return color == NORIPAN_FLOOD_NO_HINT ? (byte?)null : (byte)color;
        }

        /// <summary>The colors played, in a new array.</summary>
        public byte[] Moves() {
            var moves = new byte[MovesUsed];
            fixed (byte* colors = moves) Calls.FloodGameMoves(state, colors, moves.Length);
            return moves;
        }

        /// <summary>The colors as they stand, in <c>into</c> if given.</summary>
        public byte[,] Read(byte[,] into = null) {
            fixed (byte* cells = into = Output(into, Height, Width)) {
                Calls.FloodGameRead(null, ref state, Height, Width, cells, null, null);
            }
            return into;
        }

        internal FloodGame Knowing(byte[] finish) {
            fixed (byte* colors = finish) {
                if (finish.Length > 0) Calls.FloodGameSetFinish(ref state, colors, finish.Length);
            }
            return this;
        }

        /// <summary>A pack stores a level as a game before its first move.</summary>
        internal FloodLevel AsLevel() {
            var finish = new byte[Calls.FloodGameFinish(state, null, 0)];
            fixed (byte* colors = finish) Calls.FloodGameFinish(state, colors, finish.Length);
            return new FloodLevel(Read(), finish, new Cell((int)Info.start_row, (int)Info.start_col), MoveLimit);
        }

        /// <summary>A cell outside the board throws what an array's index does.</summary>
        int ReadCell(int row, int col) {
            try {
                return Calls.FloodGameCell(null, ref state, row, col);
            } catch (ArgumentOutOfRangeException refusal) {
                throw new IndexOutOfRangeException(refusal.Message);
            }
        }
    }
}
