using System;
using System.Runtime.InteropServices;
using System.Text;
using Noripan.Interop;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>The native library in use.</summary>
    public static unsafe class Engine {
        /// <summary>The instruction level, "avx2" or "baseline". Every level gives the same results.</summary>
        public static string Isa => Marshal.PtrToStringAnsi((IntPtr)noripan_isa_name());

        /// <summary>Passes a result on, and turns a failure into an exception with the kernel's sentence.</summary>
        internal static int Check(long result, noripan_error* error) {
            if (result >= 0) return checked((int)result);
            int length = 0;
            while (error->message[length] != 0) length++;
            string sentence = Encoding.UTF8.GetString(error->message, length);
            switch (result) {
                case NORIPAN_NO_MEMORY: throw new OutOfMemoryException(sentence);
                case NORIPAN_CANCELED: throw new OperationCanceledException(sentence);
                case NORIPAN_GAME_OVER: throw new InvalidOperationException(sentence);
                case NORIPAN_NO_SOLUTION: case NORIPAN_NOT_FOUND: case NORIPAN_BUDGET_SPENT:
                    throw new NoSolutionException(sentence, result == NORIPAN_BUDGET_SPENT);
                default: throw new ArgumentOutOfRangeException(null, sentence);
            }
        }

        internal static long? Flag(bool? on) => on.HasValue ? (on.Value ? 1 : 0) : (long?)null;

        /// <summary>Memory for a kernel's opaque state, which longs keep aligned.</summary>
        internal static long[] State(long bytes) => new long[(bytes + 7) / 8];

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
        internal static T[,] Output<T>(T[,] into, int height, int width, int maxSide = NORIPAN_MAX_SIDE) {
            InRange(width, 1, maxSide, nameof(width));
            InRange(height, 1, maxSide, nameof(height));
            if (into == null) return new T[height, width];
            if (into.GetLength(0) != height || into.GetLength(1) != width) {
                throw new ArgumentException($"the array must have {height} rows of {width} cells", nameof(into));
            }
            return into;
        }

        /// <summary>Checks a grid that the caller gave, and reads its size.</summary>
        internal static void Size(Array grid, string name, out int height, out int width,
                                  int maxSide = NORIPAN_MAX_SIDE) {
            height = NotNull(grid, name).GetLength(0);
            width = grid.GetLength(1);
            if (height < 1 || width < 1 || height > maxSide || width > maxSide) {
                throw new ArgumentException($"each side must be from 1 to {maxSide}, not {width}x{height}", name);
            }
        }
    }

    /// <summary>A search ended with no result.</summary>
    public sealed class NoSolutionException : Exception {
        /// <summary>Whether it was the budget that ended it, so that a larger one may do.</summary>
        public bool BudgetSpent { get; }

        internal NoSolutionException(string message, bool budgetSpent) : base(message) { BudgetSpent = budgetSpent; }
    }
}
