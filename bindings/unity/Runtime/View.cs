using System;
using System.Collections;
using System.Collections.Generic;

namespace Noripan {
    /// <summary>
    /// Items in a buffer that a game reuses, so that neither getting them nor <c>foreach</c> allocates. They last until
    /// the game's next call that returns such items; keep them longer with ToArray.
    /// </summary>
    public struct View<T> : IReadOnlyList<T> {
        readonly T[] items;

        internal View(T[] items, int count) {
            this.items = items;
            Count = count;
        }

        /// <inheritdoc/>
        public int Count { get; }

        /// <inheritdoc/>
        public T this[int index] => items[Engine.InRange(index, 0, Count - 1, nameof(index))];

        /// <summary>A copy that lasts.</summary>
        public T[] ToArray() {
            var copy = new T[Count];
            if (Count > 0) Array.Copy(items, copy, Count);
            return copy;
        }

        /// <summary>What <c>foreach</c> calls.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Steps through a view.</summary>
        public struct Enumerator : IEnumerator<T> {
            readonly View<T> view;
            int index;

            internal Enumerator(View<T> view) {
                this.view = view;
                index = -1;
            }

            /// <inheritdoc/>
            public T Current => view[index];

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++index < view.Count;

            /// <inheritdoc/>
            public void Reset() => index = -1;

            /// <inheritdoc/>
            public void Dispose() { }
        }
    }
}
