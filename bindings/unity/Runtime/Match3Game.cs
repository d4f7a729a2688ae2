using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// One game of match-3. A move allocates only if it has more events than its buffer has yet held.
    /// </summary>
    public sealed unsafe class Match3Game {
        const int UsualEvents = 4096;

        enum Call { Swap, Tap, Use, AddSpecial }

        readonly Match3Move[] moves = new Match3Move[NORIPAN_MATCH3_MAX_LEGAL_MOVES];
        Match3Event[] events = new Match3Event[UsualEvents];
        long[] memory;

        /// <summary>Deals game <c>index</c> of a seed, as Python does.</summary>
        public Match3Game(Match3Level level, ulong seed, ulong index = 0) {
            Level = NotNull(level, nameof(level));
            memory = State(Start(seed, index, null));
            Restart(seed, index);
        }

        public Match3Level Level { get; private set; }
        public int MovesUsed => Info.moves_used;
        public int MovesLeft => Info.moves_left;
        public int Stars => Info.stars;
        public long Score => Info.score;
        public long TilesCleared => Info.tiles_cleared;
        public Match3Outcome Outcome => (Match3Outcome)Info.outcome;
        public bool Over => Outcome != Match3Outcome.Playing;
        public bool Won => Outcome == Match3Outcome.Won;

        long Bytes => 8L * memory.Length;

        noripan_match3_game_info Info {
            get {
                noripan_error error;
                noripan_match3_game_info info;
                fixed (long* level = Level.Memory, game = memory) {
                    Check(noripan_match3_game_describe(level, Level.Bytes, game, Bytes, &info,
                                                       sizeof(noripan_match3_game_info), &error), &error);
                }
                return info;
            }
        }

        /// <summary>Deals another game of the same level.</summary>
        public void Restart(ulong seed, ulong index = 0) => Start(seed, index, memory);

        /// <summary>Returns the bytes that a game takes. With no history, that never grows.</summary>
        int Start(ulong seed, ulong index, long[] into) {
            noripan_match3_game_options options;
            noripan_match3_game_defaults(&options, sizeof(noripan_match3_game_options));
            options.history = 0;
            noripan_error error;
            fixed (long* level = Level.Memory, game = into) {
                return Check(noripan_match3_game_start(&options, level, Level.Bytes, seed, index, game,
                                                       8L * (into?.Length ?? 0), &error), &error);
            }
        }

        /// <summary>Takes on another game's position and its refills to come: a spare game serves to undo.</summary>
        public void CopyFrom(Match3Game other) {
            Level = NotNull(other, nameof(other)).Level;
            if (memory.Length < other.memory.Length) memory = new long[other.memory.Length];
            other.memory.CopyTo(memory, 0);
        }

        /// <summary>Upper or left cell first, and a tap is one cell twice. A game that is over has none.</summary>
        public View<Match3Move> LegalMoves() {
            noripan_error error;
            fixed (long* level = Level.Memory, game = memory) fixed (Match3Move* found = moves) {
                int count = noripan_match3_game_legal_moves(level, Level.Bytes, game, Bytes, (byte*)found, &error);
                return new View<Match3Move>(moves, Check(count, &error));
            }
        }

        public View<Match3Event> Swap(Match3Move move) => Swap(move.From, move.To);

        /// <summary>
        /// Moves a tile to its neighbor's cell, and returns what happened, in order. A swap that is not legal returns
        /// no events, and uses no move.
        /// </summary>
        public View<Match3Event> Swap(Cell from, Cell to) => Act(Call.Swap, 0, from, to);

        /// <summary>Fires the special on a cell, if the level allows it. That is a move, and returns as one.</summary>
        public View<Match3Event> Tap(Cell cell) => Act(Call.Tap, 0, cell, cell);

        /// <summary>
        /// Uses a booster, which takes no move. A free swap has two cells, and a shuffle none. With no events, it was
        /// not used: the cell is a hole, has no color to take, or cannot swap.
        /// </summary>
        public View<Match3Event> Use(Match3Booster booster, Cell cell = default(Cell), Cell to = default(Cell)) =>
            Act(Call.Use, (int)booster, cell, to);

        /// <summary>Before the first move, turns a random ordinary tile into a special, if there is one.</summary>
        public View<Match3Event> AddSpecial(Match3Special special) =>
            Act(Call.AddSpecial, (int)special, default(Cell), default(Cell));

        /// <summary>Raises the move limit. A game that is out of moves goes on.</summary>
        public void AddMoves(int count) {
            noripan_error error;
            fixed (long* level = Level.Memory, game = memory) {
                Check(noripan_match3_game_add_moves(level, Level.Bytes, game, Bytes, count, &error), &error);
            }
        }

        View<Match3Event> Act(Call call, int which, Cell from, Cell to) {
            int count;
            while ((count = Try(call, which, from, to)) > events.Length) events = new Match3Event[2 * count];
            return new View<Match3Event>(events, count);
        }

        /// <summary><c>which</c> is the booster or the special.</summary>
        int Try(Call call, int which, Cell from, Cell to) {
            noripan_error error;
            fixed (long* level = Level.Memory, game = memory) fixed (Match3Event* first = events) {
                var written = (noripan_match3_event*)first;
                int room = events.Length;
                switch (call) {
                    case Call.Swap:
                        return Check(noripan_match3_game_swap(level, Level.Bytes, game, Bytes, from.Row, from.Col,
                                                              to.Row, to.Col, written, room, &error), &error);
                    case Call.Tap:
                        return Check(noripan_match3_game_tap(level, Level.Bytes, game, Bytes, from.Row, from.Col,
                                                             written, room, &error), &error);
                    case Call.Use:
                        return Check(noripan_match3_game_use(level, Level.Bytes, game, Bytes, which, from.Row, from.Col,
                                                             to.Row, to.Col, written, room, &error), &error);
                    default:
                        return Check(noripan_match3_game_add_special(level, Level.Bytes, game, Bytes, which, written,
                                                                     room, &error), &error);
                }
            }
        }

        /// <summary>
        /// The move that a bot, by default the greedy one, would play; null when the game is over. A skill is from 0,
        /// which is random play, to 1, the default.
        /// </summary>
        public Match3Move? Hint(Match3Bot? bot = null, double? skill = null) {
            if (Over) return null;
            noripan_match3_hint_options options;
            noripan_match3_hint_defaults(&options, sizeof(noripan_match3_hint_options));
            options.bot = (long?)bot ?? options.bot;
            options.skill = skill ?? options.skill;
            noripan_error error;
            Match3Move move;
            fixed (long* level = Level.Memory, game = memory) {
                Check(noripan_match3_game_hint(null, &options, level, Level.Bytes, game, Bytes, (byte*)&move, &error),
                      &error);
            }
            return move;
        }

        /// <summary>One layer of the board, in <c>into</c> if given. Colors count from 1, and 0 is none.</summary>
        public byte[,] Read(Match3Layer layer = Match3Layer.Color, byte[,] into = null) {
            byte[,] grid = Output(into, Level.Height, Level.Width);
            noripan_error error;
            fixed (long* level = Level.Memory, game = memory) fixed (byte* cells = grid) {
                Check(noripan_match3_game_read(level, Level.Bytes, game, Bytes, (int)layer, cells, &error), &error);
            }
            return grid;
        }

        /// <summary>
        /// The layers of a kind on each cell. An edge's are those to the right, or with <c>below</c> those below.
        /// </summary>
        public byte[,] ReadPieces(string kind, bool below = false, byte[,] into = null) {
            int goal = Level.IndexOf(kind, NORIPAN_MATCH3_GOAL_PIECE + NORIPAN_MATCH3_PIECE_INGREDIENT, nameof(kind));
            byte[,] grid = ReadPacked(goal - NORIPAN_MATCH3_GOAL_PIECE, into);
            fixed (byte* cells = grid) {
                for (int i = 0; i < grid.Length; i++) cells[i] = (byte)(below ? cells[i] >> 4 : cells[i] & 15);
            }
            return grid;
        }

        /// <summary>The moves until each piece emits or explodes, and 0 elsewhere.</summary>
        public byte[,] ReadTimers(byte[,] into = null) => ReadPacked(0, into);

        byte[,] ReadPacked(int piece, byte[,] into) {
            byte[,] grid = Output(into, Level.Height, Level.Width);
            noripan_error error;
            fixed (long* level = Level.Memory, game = memory) fixed (byte* cells = grid) {
                Check(noripan_match3_game_read_pieces(level, Level.Bytes, game, Bytes, piece, cells, &error), &error);
            }
            return grid;
        }

        /// <summary>The id by which events name the tile on a cell, or 0 where there is none.</summary>
        public uint TileAt(Cell cell) {
            uint* ids = stackalloc uint[Level.Height * Level.Width];
            noripan_error error;
            fixed (long* level = Level.Memory, game = memory) {
                Check(noripan_match3_game_tile_ids(level, Level.Bytes, game, Bytes, ids, &error), &error);
            }
            return ids[cell.Inside(Level.Height, Level.Width, nameof(cell))];
        }

        /// <summary>What remains of any goal, by its name in a level file, such as "line+area" or a kind's.</summary>
        public int GoalLeft(string goal) => GoalLeft((Match3Goal)Level.IndexOf(goal, 0, nameof(goal)));

        /// <summary>What remains of a goal. One to clear all of something counts layers.</summary>
        public int GoalLeft(Match3Goal goal) {
            int* left = stackalloc int[NORIPAN_MATCH3_ALL_GOALS];
            noripan_error error;
            fixed (long* level = Level.Memory, game = memory) {
                Check(noripan_match3_game_goals_left(level, Level.Bytes, game, Bytes, left, NORIPAN_MATCH3_ALL_GOALS,
                                                     &error), &error);
            }
            return left[InRange((int)goal, 0, NORIPAN_MATCH3_ALL_GOALS - 1, nameof(goal))];
        }
    }

    public enum Match3Goal {
        Score = NORIPAN_MATCH3_GOAL_SCORE,
        Color1, Color2, Color3, Color4, Color5, Color6, Color7,
        Ingredients = NORIPAN_MATCH3_GOAL_INGREDIENTS,
        Jelly = NORIPAN_MATCH3_GOAL_JELLY,
        Blockers = NORIPAN_MATCH3_GOAL_BLOCKERS,
    }

    public enum Match3Booster {
        Hammer = NORIPAN_MATCH3_USE_HAMMER,
        Row = NORIPAN_MATCH3_USE_ROW,
        Column = NORIPAN_MATCH3_USE_COLUMN,
        Color = NORIPAN_MATCH3_USE_COLOR,
        FreeSwap = NORIPAN_MATCH3_USE_FREE_SWAP,
        Shuffle = NORIPAN_MATCH3_USE_SHUFFLE,
    }

#pragma warning disable 649 // the library writes these fields
    public struct Match3Move {
        readonly byte row, col, toRow, toCol;

        public Cell From => new Cell(row, col);
        public Cell To => new Cell(toRow, toCol);
    }

    /// <summary>One thing that happened in a move. To equals Cell for the kinds that involve one cell.</summary>
    public struct Match3Event {
        noripan_match3_event raw;

        public Match3EventKind Kind => (Match3EventKind)raw.kind;

        /// <summary>0 for the swap, then 1 for the first clearing and what falls after it, and so on.</summary>
        public int Wave => raw.wave;

        public uint Tile => raw.tile;
        public Cell Cell => new Cell(raw.row, raw.col);
        public Cell To => new Cell(raw.to_row, raw.to_col);
        public int Color => raw.color;

        /// <summary>None for a piece that is no special.</summary>
        public Match3Special Special =>
            raw.special > NORIPAN_MATCH3_SPECIAL_INGREDIENT ? Match3Special.None : (Match3Special)raw.special;

        /// <summary>The number of the special or the kind, for the level's PieceName.</summary>
        public int Piece => raw.special;

        /// <summary>The durability or the layers that remain, a timer, or a Match3Booster.</summary>
        public int Left => raw.left;
    }
#pragma warning restore 649
}
