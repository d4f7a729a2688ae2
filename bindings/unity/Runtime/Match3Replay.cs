using System.Collections.Generic;
using System.Linq;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// A saved game whose actions are not yet trusted. A server compares its deal with the one it gave.
    /// </summary>
    public sealed unsafe class Match3Replay {
        readonly Match3Action[] actions;

        Match3Replay(byte[] bytes, Match3Level level) {
            ulong seed, index;
            var board = new byte[level.Height, level.Width];
            actions = new Match3Action[Calls.Match3ReadReplay(level.State, bytes, &seed, &index, null, null, 0)];
            fixed (byte* colors = board) fixed (Match3Action* found = actions) {
                Calls.Match3ReadReplay(level.State, bytes, &seed, &index, colors, (byte*)found, actions.Length);
            }
            Level = level;
            Seed = seed;
            Index = index;
            Board = board.Cast<byte>().Any(color => color != 0) ? board : null;
        }

        /// <summary>The level that was played.</summary>
        public Match3Level Level { get; }

        /// <summary>The seed of the deal.</summary>
        public ulong Seed { get; }

        /// <summary>Which game of that seed.</summary>
        public ulong Index { get; }

        /// <summary>The colors that the player's side fixed, or null for an ordinary deal.</summary>
        public byte[,] Board { get; }

        /// <summary>To show them, Play each on a NewGame.</summary>
        public IReadOnlyList<Match3Action> Actions => actions;

        /// <summary>Reads what any host saved. With a <c>level</c>, a replay of any other is refused.</summary>
        public static Match3Replay FromBytes(byte[] bytes, Match3Level level = null) =>
            new Match3Replay(NotNull(bytes, nameof(bytes)), level ?? Match3Level.FromBytes(bytes));

        /// <summary>The game before its first action.</summary>
        public Match3Game NewGame() => new Match3Game(Level, Seed, Index, Board);

        /// <summary>Plays the actions, up to the first illegal one.</summary>
        public Match3Verdict Verify(WorkContext context = null) => NewGame().Verify(actions, context);
    }

    /// <summary>What a replay came to.</summary>
    public sealed class Match3Verdict {
        internal unsafe Match3Verdict(Match3Game game, int? illegalMove, noripan_match3_verdict* verdict) {
            Game = game;
            IllegalMove = illegalMove;
            Reason = Valid ? null : Text(verdict->reason);
            AddedMoves = verdict->added_moves;
            var boosters = new Dictionary<Match3Booster, int>();
            var specials = new Dictionary<Match3Special, int>();
            for (int use = 0; use < NORIPAN_MATCH3_USE_MOVES; use++) {
                if (verdict->boosters[use] > 0) boosters[(Match3Booster)use] = verdict->boosters[use];
            }
            for (int special = 0; special < NORIPAN_MATCH3_SPECIAL_INGREDIENT; special++) {
                if (verdict->specials[special] > 0) specials[(Match3Special)special] = verdict->specials[special];
            }
            Boosters = boosters;
            AddedSpecials = specials;
        }

        /// <summary>
        /// Whether every action is legal. So is one that uses a booster: hold Boosters, AddedSpecials and AddedMoves
        /// against what was bought.
        /// </summary>
        public bool Valid => IllegalMove == null;

        /// <summary>The index of the first illegal action.</summary>
        public int? IllegalMove { get; }

        /// <summary>Why it is illegal, or null.</summary>
        public string Reason { get; }

        /// <summary>The game before that action, or at the end.</summary>
        public Match3Game Game { get; }

        /// <summary>The uses of each booster that was used.</summary>
        public IReadOnlyDictionary<Match3Booster, int> Boosters { get; }

        /// <summary>How many of each special were added before the first move.</summary>
        public IReadOnlyDictionary<Match3Special, int> AddedSpecials { get; }

        /// <summary>The moves that were added to the limit.</summary>
        public long AddedMoves { get; }
    }
}
