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

        readonly Match3Move[] moves = new Match3Move[NORIPAN_MATCH3_MAX_LEGAL_MOVES];
        Match3Event[] events = new Match3Event[UsualEvents];
        noripan_match3_game state;
        noripan_match3_tiles tiles;

        /// <summary>Deals game <c>index</c> of a seed, as Python does.</summary>
        public Match3Game(Match3Level level, ulong seed, ulong index = 0) {
            Level = NotNull(level, nameof(level));
            Restart(seed, index);
        }

        public Match3Level Level { get; private set; }
        public int MovesUsed => state.moves_used;
        public long Score => state.score;
        public long TilesCleared => state.tiles_cleared;
        public Match3Outcome Outcome => (Match3Outcome)state.outcome;
        public bool Over => Outcome != Match3Outcome.Playing;
        public bool Won => Outcome == Match3Outcome.Won;

        /// <summary>Deals another game of the same level.</summary>
        public void Restart(ulong seed, ulong index = 0) {
            fixed (noripan_match3_level* level = &Level.Prepared) fixed (noripan_match3_game* game = &state)
            fixed (noripan_match3_tiles* ids = &tiles) {
                Check(noripan_match3_start(level, game, ids, seed, index, null));
            }
        }

        /// <summary>Takes on another game's position and its refills to come: a spare game serves to undo.</summary>
        public void CopyFrom(Match3Game other) {
            Level = NotNull(other, nameof(other)).Level;
            state = other.state;
            tiles = other.tiles;
        }

        /// <summary>Upper or left cell first. There are none when the game is over.</summary>
        public View<Match3Move> LegalMoves() {
            fixed (noripan_match3_game* game = &state) fixed (Match3Move* found = moves) {
                return new View<Match3Move>(moves, Check(noripan_match3_legal_moves(game, (byte*)found)));
            }
        }

        public View<Match3Event> Swap(Match3Move move) => Swap(move.From, move.To);

        /// <summary>
        /// Moves a tile to its neighbor's cell, and returns what happened, in order. A swap that is not legal returns
        /// no events, and uses no move.
        /// </summary>
        public View<Match3Event> Swap(Cell from, Cell to) {
            from.Inside(Level.Height, Level.Width, nameof(from));
            to.Inside(Level.Height, Level.Width, nameof(to));
            if (Math.Abs(from.Row - to.Row) + Math.Abs(from.Col - to.Col) != 1) {
                throw new ArgumentException($"{from} and {to} are not neighbors");
            }
            if (Over) throw new InvalidOperationException("the game is over");
            int count;
            while ((count = TrySwap(from, to)) > events.Length) events = new Match3Event[2 * count];
            return new View<Match3Event>(events, count == NORIPAN_MATCH3_ILLEGAL_MOVE ? 0 : Check(count));
        }

        int TrySwap(Cell from, Cell to) {
            fixed (noripan_match3_level* level = &Level.Prepared) fixed (noripan_match3_game* game = &state)
            fixed (noripan_match3_tiles* ids = &tiles) fixed (Match3Event* written = events) {
                return noripan_match3_swap(level, game, ids, from.Row, from.Col, to.Row, to.Col,
                                           (noripan_match3_event*)written, events.Length);
            }
        }

        /// <summary>The move that a bot would play, or null when the game is over.</summary>
        public Match3Move? Hint(Match3Bot bot = Match3Bot.Greedy) {
            if (Over) return null;
            Match3Move move;
            fixed (noripan_match3_level* level = &Level.Prepared) fixed (noripan_match3_game* game = &state) {
                Check(noripan_match3_hint(level, game, (int)bot, (byte*)&move), "there is no such bot");
            }
            return move;
        }

        /// <summary>One layer of the board, in <c>into</c> if given. Colors count from 1, and 0 is none.</summary>
        public byte[,] Read(Match3Layer layer = Match3Layer.Color, byte[,] into = null) {
            byte[,] grid = Output(into, Level.Height, Level.Width);
            fixed (noripan_match3_level* level = &Level.Prepared) fixed (noripan_match3_game* game = &state)
            fixed (byte* cells = grid) {
                Check(noripan_match3_read(level, game, (int)layer, cells), "there is no such layer");
            }
            return grid;
        }

        /// <summary>The id by which events name the tile on a cell, or 0 where there is none.</summary>
        public uint TileAt(Cell cell) {
            cell.Inside(Level.Height, Level.Width, nameof(cell));
            fixed (uint* ids = tiles.ids) return ids[cell.Row * NORIPAN_MATCH3_MAX_SIDE + cell.Col];
        }

        /// <summary>What remains of a goal. Jelly and blockers count layers.</summary>
        public int GoalLeft(Match3Goal goal) {
            int* left = stackalloc int[NORIPAN_MATCH3_GOALS];
            fixed (noripan_match3_level* level = &Level.Prepared) fixed (noripan_match3_game* game = &state) {
                Check(noripan_match3_goals_left(level, game, left));
            }
            return left[InRange((int)goal, 0, NORIPAN_MATCH3_GOALS - 1, nameof(goal))];
        }
    }

    public enum Match3Goal {
        Score = NORIPAN_MATCH3_GOAL_SCORE,
        Color1, Color2, Color3, Color4, Color5, Color6, Color7,
        Ingredients = NORIPAN_MATCH3_GOAL_INGREDIENTS,
        Jelly = NORIPAN_MATCH3_GOAL_JELLY,
        Blockers = NORIPAN_MATCH3_GOAL_BLOCKERS,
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
        public Match3Special Special => (Match3Special)raw.special;

        /// <summary>The durability, or the layers of jelly or crate, that remain.</summary>
        public int Left => raw.left;
    }
#pragma warning restore 649
}
