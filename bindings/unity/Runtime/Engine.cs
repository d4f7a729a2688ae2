using System;
using System.Text;
using Noripan.Interop;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>The native library in use.</summary>
    public static unsafe class Engine {
        /// <summary>The moves that a game has room for, before its history first has to grow.</summary>
        internal const int SpareMoves = 2048;

        /// <summary>The instruction level, "avx2" or "baseline". Every level gives the same results.</summary>
        public static string Isa => Text(noripan_isa_name());

        /// <summary>Passes a result on, and turns a failure into an exception with the kernel's sentence.</summary>
        internal static int Check(long result, noripan_error* error) {
            if (result >= 0) return checked((int)result);
            string sentence = Text(error->message);
            switch (result) {
                case NORIPAN_NO_MEMORY: throw new OutOfMemoryException(sentence);
                case NORIPAN_CANCELED: throw new OperationCanceledException(sentence);
                case NORIPAN_GAME_OVER: throw new InvalidOperationException(sentence);
                case NORIPAN_NO_SOLUTION:
                case NORIPAN_NOT_FOUND:
                case NORIPAN_BUDGET_SPENT:
                    throw new NoSolutionException(sentence, result == NORIPAN_BUDGET_SPENT);
                default: throw new ArgumentOutOfRangeException(null, sentence);
            }
        }

        /// <summary>UTF-8 that ends in a zero byte.</summary>
        internal static string Text(byte* text) {
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        internal static long? Flag(bool? on) => on.HasValue ? (on.Value ? 1 : 0) : (long?)null;

        // Opaque state is an array of longs, which keeps it aligned. Stored bytes are an array of bytes.

        internal static long Bytes(long[] state) => sizeof(long) * (long)(state?.Length ?? 0);

        internal static long Bytes(byte[] data) => data?.Length ?? 0;

        internal static void Fit(ref long[] state, long bytes) => Array.Resize(ref state, (int)((bytes + 7) / 8));

        internal static void Fit(ref byte[] data, int bytes) => Array.Resize(ref data, bytes);

        internal static void Grow(ref long[] state) => Array.Resize(ref state, 2 * state.Length);

        /// <summary>A game with room for SpareMoves more in its history, so that moves do not allocate.</summary>
        internal static long[] WithRoom(long[] game, int bytesPerMove) {
            Fit(ref game, Bytes(game) + SpareMoves * bytesPerMove);
            return game;
        }

        /// <summary>It allocates only if <c>into</c> is too short.</summary>
        internal static void CopyState(long[] state, ref long[] into) {
            if (into == null || into.Length < state.Length) into = new long[state.Length];
            state.CopyTo(into, 0);
        }

        internal static T NotNull<T>(T value, string name) where T : class {
            if (value == null) throw new ArgumentNullException(name);
            return value;
        }

        internal static int InRange(int value, int low, int high, string name) {
            if (value < low || value > high) {
                throw new ArgumentOutOfRangeException(name, value, $"{name} must be from {low} to {high}");
            }
            return value;
        }

        /// <summary>The caller's grid if it has this size, or else a new one when the caller gave none.</summary>
        internal static T[,] Output<T>(T[,] into, int height, int width) =>
            Sized(into, height, width, nameof(into)) ?? new T[height, width];

        /// <summary>The kernels cannot check the length of a grid. A null one passes.</summary>
        internal static T[,] Sized<T>(T[,] grid, int height, int width, string name) {
            if (grid != null && (grid.GetLength(0) != height || grid.GetLength(1) != width)) {
                throw new ArgumentException($"the array must have {height} rows of {width} cells", name);
            }
            return grid;
        }

        internal static void Size(Array grid, string name, out int height, out int width) {
            height = NotNull(grid, name).GetLength(0);
            width = grid.GetLength(1);
        }

        /// <summary>The items of stored bytes, as a type that has no references.</summary>
        internal static T[] ItemsOf<T>(byte[] data, int itemSize) {
            var items = new T[data.Length / itemSize];
            Buffer.BlockCopy(data, 0, items, 0, data.Length);
            return items;
        }
    }

    /// <summary>A search ended with no result.</summary>
    public sealed class NoSolutionException : Exception {
        internal NoSolutionException(string message, bool budgetSpent) : base(message) { BudgetSpent = budgetSpent; }

        /// <summary>Whether it was the budget that ended it, so that a larger one may do.</summary>
        public bool BudgetSpent { get; }
    }
}
