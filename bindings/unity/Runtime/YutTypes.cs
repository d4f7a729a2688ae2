using Noripan.Interop;
using static Noripan.Interop.Native;

namespace Noripan {
#pragma warning disable 1591 // the throws are their names
    /// <summary>A throw's value is its steps. A Nak is a throw that is lost.</summary>
    public enum YutThrow { BackDo = -1, Nak, Do, Gae, Geol, Yut, Mo }
#pragma warning restore 1591

    /// <summary>A player of Yut Nori, from the weakest to the strongest.</summary>
    public enum YutBot {
        /// <summary>Plays any legal move.</summary>
        Random = NORIPAN_YUT_BOT_RANDOM,

        /// <summary>Scores each move by rules of thumb.</summary>
        Heuristic = NORIPAN_YUT_BOT_HEURISTIC,

        /// <summary>Looks ahead over the throws.</summary>
        Search = NORIPAN_YUT_BOT_SEARCH,

        /// <summary>Estimates winning chances with a small trained network.</summary>
        Expert = NORIPAN_YUT_BOT_EXPERT,

        /// <summary>Needs a YutTable.</summary>
        Perfect = NORIPAN_YUT_BOT_PERFECT,
    }

    /// <summary>One throw, spent on one stack.</summary>
    public struct YutMove {
        noripan_yut_move raw;

        /// <summary>From one station to another.</summary>
        public YutMove(YutThrow spent, int source, int target) {
            raw = new noripan_yut_move { steps = (int)spent, source = source, target = target };
        }

        /// <summary>The throw that it spends.</summary>
        public YutThrow Throw => (YutThrow)raw.steps;

        /// <summary>The station that it leaves.</summary>
        public int Source => raw.source;

        /// <summary>The station that it reaches.</summary>
        public int Target => raw.target;
    }

#pragma warning disable 649 // the library writes these fields
    /// <summary>Something to show. YutEventKind says which properties each kind sets; the others are 0.</summary>
    public struct YutEvent {
        noripan_yut_event raw;

        /// <summary>What happened.</summary>
        public YutEventKind Kind => (YutEventKind)raw.kind;

        /// <summary>The mover, or the player whose turn begins.</summary>
        public int Player => raw.player;

        /// <summary>That player's side, or the side that is captured.</summary>
        public int Side => raw.side;

        /// <summary>The throw that fell, was spent or lapsed.</summary>
        public YutThrow Throw => (YutThrow)raw.steps;

        /// <summary>The station that a move leaves.</summary>
        public int Source => raw.source;

        /// <summary>The station that a move reaches.</summary>
        public int Target => raw.target;

        /// <summary>How many pieces it is about.</summary>
        public int Pieces => raw.pieces;
    }

    /// <summary>How one simulated game ended.</summary>
    public struct YutResult {
        noripan_yut_result raw;

        /// <summary>The side that won.</summary>
        public int Winner => raw.winner;

        /// <summary>The moves of all players.</summary>
        public int MovesUsed => raw.moves_used;

        /// <summary>The turns of all players.</summary>
        public int Turns => raw.turns;

        /// <summary>The captures by all players.</summary>
        public int Captures => raw.captures;
    }
#pragma warning restore 649
}
