using System;
using System.Collections;
using System.Collections.Generic;
using Noripan.Interop;
using static Noripan.Engine;

namespace Noripan {
    /// <summary>
    /// A game's levels in the order of play. Flood, Match3 and Crossword each have an OpenPack. It never changes, so
    /// threads may share it.
    /// </summary>
    public sealed class Pack<TLevel> : IReadOnlyList<TLevel> where TLevel : class {
        readonly byte[] stored;
        readonly Func<byte[], TLevel> load;

        internal Pack(byte[] bytes, int game, Func<byte[], TLevel> load) {
            stored = (byte[])NotNull(bytes, nameof(bytes)).Clone();
            this.load = load;
            Count = Calls.PackOpen(stored, game);
        }

        /// <summary>The number of levels.</summary>
        public int Count { get; }

        /// <summary>Loads the level at an index from 0.</summary>
        public unsafe TLevel this[int index] => load(Calls.PackLevel(stored, index, null));

        /// <summary>A level's difficulty, from 0 to 1.</summary>
        public unsafe double Difficulty(int index) {
            double difficulty;
            Calls.PackLevel(stored, index, &difficulty);
            return difficulty;
        }

        /// <inheritdoc/>
        public IEnumerator<TLevel> GetEnumerator() {
            for (int index = 0; index < Count; index++) yield return this[index];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
