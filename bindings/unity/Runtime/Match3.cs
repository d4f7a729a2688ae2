using Noripan.Interop;
using static Noripan.Engine;

namespace Noripan {
    /// <summary>What match-3 needs besides a level and a game.</summary>
    public static unsafe class Match3 {
        /// <summary>The cells that are in a run of 3 or more, on any board. 0 is an empty cell.</summary>
        public static bool[,] FindMatches(byte[,] board, bool[,] into = null) {
            Size(board, nameof(board), out int height, out int width);
            fixed (byte* cells = board) fixed (bool* matched = into = Output(into, height, width)) {
                Calls.Match3FindMatches(null, cells, 1, 1, height, width, (byte*)matched);
            }
            return into;
        }

        /// <summary>Copies and checks what <c>noripan match3 pack</c> wrote as pack.bin.</summary>
        public static Pack<Match3Level> OpenPack(byte[] bytes) =>
            new Pack<Match3Level>(bytes, Native.NORIPAN_PACK_MATCH3, Match3Level.FromBytes);
    }
}
