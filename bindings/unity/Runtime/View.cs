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

        public int Count { get; }

        public T this[int index] => items[Engine.InRange(index, 0, Count - 1, nameof(index))];

        public T[] ToArray() {
            var copy = new T[Count];
            if (Count > 0) Array.Copy(items, copy, Count);
            return copy;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T> {
            readonly View<T> view;
            int index;

            internal Enumerator(View<T> view) {
                this.view = view;
                index = -1;
            }

            public T Current => view[index];
            object IEnumerator.Current => Current;
            public bool MoveNext() => ++index < view.Count;
            public void Reset() => index = -1;
            public void Dispose() { }
        }
    }
}
