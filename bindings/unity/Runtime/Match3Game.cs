using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// One game of match-3. What acts on it returns the events to show, in order, and none if it was not legal.
    /// </summary>
    public sealed unsafe class Match3Game {
        const int UsualEvents = 4096;

        readonly Match3Move[] moves = new Match3Move[NORIPAN_MATCH3_MAX_LEGAL_MOVES];
        Match3Event[] events = new Match3Event[UsualEvents];
        long[] state;

        /// <summary>
        /// Deals game <c>index</c> of a seed, as every host does. A <c>board</c> fixes the colors of its nonzero cells.
        /// </summary>
        public Match3Game(Match3Level level, ulong seed, ulong index = 0, byte[,] board = null) {
            Level = NotNull(level, nameof(level));
            var options = Defaults.Match3Game();
            fixed (byte* colors = Sized(board, level.Height, level.Width, nameof(board))) {
                options.board = colors;
                state = WithRoom(Calls.Match3GameStart(&options, level.State, seed, index), sizeof(Match3Action));
            }
        }

        Match3Game() { }

        enum Call { Swap, Tap, Use, AddSpecial }

        /// <summary>The level that is played.</summary>
        public Match3Level Level { get; private set; }

        /// <summary>The swaps and taps so far.</summary>
        public int MovesUsed => Info.moves_used;

        /// <summary>Of the level's limit, and of those that were added.</summary>
        public int MovesLeft => Info.moves_left;

        /// <summary>The stars that the score has reached.</summary>
        public int Stars => Info.stars;

        /// <summary>The points so far.</summary>
        public long Score => Info.score;

        /// <summary>The tiles cleared so far.</summary>
        public long TilesCleared => Info.tiles_cleared;

        /// <summary>Whether it goes on, or why it ended.</summary>
        public Match3Outcome Outcome => (Match3Outcome)Info.outcome;

        /// <summary>Whether it has ended.</summary>
        public bool Over => Outcome != Match3Outcome.Playing;

        /// <summary>Whether it has met its goals.</summary>
        public bool Won => Outcome == Match3Outcome.Won;

        /// <summary>Whether anything has been played.</summary>
        public bool CanUndo => Info.actions > 0;

        noripan_match3_game_info Info {
            get {
                noripan_match3_game_info info;
                Calls.Match3GameDescribe(Level.State, state, &info, sizeof(noripan_match3_game_info));
                return info;
            }
        }

        /// <summary>Loads what any host saved. With a <c>level</c>, a game of any other is refused.</summary>
        public static Match3Game FromBytes(byte[] bytes, Match3Level level = null, WorkContext context = null) {
            level = level ?? Match3Level.FromBytes(bytes);
            long[] state = Calls.Match3GameLoad(context, level.State, NotNull(bytes, nameof(bytes)));
            return new Match3Game { Level = level, state = WithRoom(state, sizeof(Match3Action)) };
        }

        /// <summary>
        /// The game with its level, its deal and its actions, as every host loads it. That is its replay too.
        /// </summary>
        public byte[] ToBytes() => Calls.Match3GameSave(Level.State, state);

        /// <summary>Deals another game of the same level, and allocates nothing.</summary>
        public void Restart(ulong seed, ulong index = 0) {
            noripan_error error;
            fixed (long* level = Level.State, game = state) {
                long levelSize = Bytes(Level.State), size = Bytes(state);
                Check(noripan_match3_game_start(null, level, levelSize, seed, index, game, size, &error), &error);
            }
        }

        /// <summary>Takes on another game's position, its history and its refills to come.</summary>
        public void CopyFrom(Match3Game other) {
            Level = NotNull(other, nameof(other)).Level;
            CopyState(other.state, ref state);
        }

        /// <summary>Upper or left cell first, and a tap is one cell twice. A game that is over has none.</summary>
        public View<Match3Move> LegalMoves() {
            fixed (Match3Move* found = moves) {
                return new View<Match3Move>(moves, Calls.Match3GameLegalMoves(Level.State, state, (byte*)found));
            }
        }

        /// <summary>Whether swapping any two cells is a legal move.</summary>
        public bool CanSwap(Cell from, Cell to) =>
            Calls.Match3GameCanSwap(Level.State, state, from.Row, from.Col, to.Row, to.Col) == 1;

        /// <summary>Makes one of the legal moves.</summary>
        public View<Match3Event> Swap(Match3Move move) => Swap(move.From, move.To);

        /// <summary>Moves a tile to its neighbor's cell. A swap that is not legal uses no move.</summary>
        public View<Match3Event> Swap(Cell from, Cell to) => Act(Call.Swap, 0, from, to);

        /// <summary>Fires the special on a cell, if the level allows it. That is a move.</summary>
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
        public void AddMoves(int count) => Calls.Match3GameAddMoves(Level.State, ref state, count);

        /// <summary>Does one of a game's or a replay's actions.</summary>
        public View<Match3Event> Play(Match3Action action) {
            if (action.IsMove) return Swap(action.From, action.To);
            if (action.AddedSpecial != null) return AddSpecial(action.AddedSpecial.Value);
            if (action.AddedMoves == null) return Use(action.Booster ?? 0, action.From, action.To);
            AddMoves(action.AddedMoves.Value);
            return new View<Match3Event>(events, 0);
        }

        /// <summary>Takes back the last action, and returns it. Playing it again gives the same refills.</summary>
        public Match3Action Undo() {
            Match3Action action;
            Calls.Match3GameUndo(null, Level.State, ref state, (byte*)&action);
            return action;
        }

        /// <summary>All that was played, in a new array.</summary>
        public Match3Action[] Actions() {
            var actions = new Match3Action[Info.actions];
            fixed (Match3Action* found = actions) {
                Calls.Match3GameReadMoves(Level.State, state, (byte*)found, actions.Length);
            }
            return actions;
        }

        /// <summary>
        /// The move that a bot, by default the greedy one, would play; null when the game is over. A skill is from 0,
        /// which is random play, to 1, the default.
        /// </summary>
        public Match3Move? Hint(Match3Bot? bot = null, double? skill = null) {
            if (Over) return null;
            var options = Defaults.Match3Hint();
            options.bot = (long?)bot ?? options.bot;
            options.skill = skill ?? options.skill;
            Match3Move move;
            Calls.Match3GameHint(null, &options, Level.State, state, (byte*)&move);
            return move;
        }

        /// <summary>One layer of the board, in <c>into</c> if given. Colors count from 1, and 0 is none.</summary>
        public byte[,] Read(Match3Layer layer = Match3Layer.Color, byte[,] into = null) {
            fixed (byte* cells = into = Output(into, Level.Height, Level.Width)) {
                Calls.Match3GameRead(Level.State, state, (int)layer, cells);
            }
            return into;
        }

        /// <summary>
        /// The layers of a kind on each cell. An edge's are those to the right, or with <c>below</c> those below.
        /// </summary>
        public byte[,] ReadPieces(string kind, bool below = false, byte[,] into = null) {
            int goal = Level.IndexOf(kind, NORIPAN_MATCH3_GOAL_PIECE + NORIPAN_MATCH3_PIECE_INGREDIENT, nameof(kind));
            fixed (byte* cells = into = ReadPacked(goal - NORIPAN_MATCH3_GOAL_PIECE, into)) {
                for (int i = 0; i < into.Length; i++) cells[i] = (byte)(below ? cells[i] >> 4 : cells[i] & 15);
            }
            return into;
        }

        /// <summary>The moves until each piece emits or explodes, and 0 elsewhere.</summary>
        public byte[,] ReadTimers(byte[,] into = null) => ReadPacked(0, into);

        /// <summary>The ids by which events name the tiles, and 0 where there is none.</summary>
        public uint[,] ReadTiles(uint[,] into = null) {
            fixed (uint* ids = into = Output(into, Level.Height, Level.Width)) {
                Calls.Match3GameTileIds(Level.State, state, ids);
            }
            return into;
        }

        /// <summary>One cell of ReadTiles.</summary>
        public uint TileAt(Cell cell) {
            uint* ids = stackalloc uint[Level.Height * Level.Width];
            Calls.Match3GameTileIds(Level.State, state, ids);
            return ids[cell.Inside(Level.Height, Level.Width, nameof(cell))];
        }

        /// <summary>What remains of any goal, by its name in a level file, such as "line+area" or a kind's.</summary>
        public int GoalLeft(string goal) => GoalLeft((Match3Goal)Level.IndexOf(goal, 0, nameof(goal)));

        /// <summary>What remains of a goal. One to clear all of something counts layers.</summary>
        public int GoalLeft(Match3Goal goal) {
            int* left = stackalloc int[NORIPAN_MATCH3_ALL_GOALS];
            Calls.Match3GameGoalsLeft(Level.State, state, left, NORIPAN_MATCH3_ALL_GOALS);
            return left[InRange((int)goal, 0, NORIPAN_MATCH3_ALL_GOALS - 1, nameof(goal))];
        }

        internal Match3Verdict Verify(Match3Action[] actions, WorkContext context) {
            noripan_match3_verdict verdict;
            fixed (Match3Action* first = actions) {
                int played = Calls.Match3GameVerify(context, Level.State, ref state, (byte*)first, actions.Length,
                                                    &verdict, sizeof(noripan_match3_verdict));
                return new Match3Verdict(this, played < actions.Length ? played : (int?)null, &verdict);
            }
        }

        byte[,] ReadPacked(int piece, byte[,] into) {
            fixed (byte* cells = into = Output(into, Level.Height, Level.Width)) {
                Calls.Match3GameReadPieces(Level.State, state, piece, cells);
            }
            return into;
        }

        View<Match3Event> Act(Call call, int which, Cell from, Cell to) {
            int count;
            while ((count = Try(call, which, from, to)) > events.Length) events = new Match3Event[2 * count];
            return new View<Match3Event>(events, count);
        }

        /// <summary><c>which</c> is the booster or the special.</summary>
        int Try(Call call, int which, Cell from, Cell to) {
            long[] level = Level.State;
            fixed (Match3Event* first = events) {
                var into = (noripan_match3_event*)first;
                int room = events.Length;
                switch (call) {
                    case Call.Swap:
                        return Calls.Match3GameSwap(level, ref state, from.Row, from.Col, to.Row, to.Col, into, room);
                    case Call.Tap:
                        return Calls.Match3GameTap(level, ref state, from.Row, from.Col, into, room);
                    case Call.Use:
                        return Calls.Match3GameUse(level, ref state, which, from.Row, from.Col, to.Row, to.Col, into,
                                                   room);
                    default:
                        return Calls.Match3GameAddSpecial(level, ref state, which, into, room);
                }
            }
        }
    }
}
