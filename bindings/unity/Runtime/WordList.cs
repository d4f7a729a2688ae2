using System;
using System.Collections.Generic;
using System.Text;
using Noripan.Interop;
using static Noripan.Engine;

namespace Noripan {
    /// <summary>An indexed word list. It never changes, so threads may share it.</summary>
    public sealed unsafe class WordList {
        internal readonly byte[] Stored;

        WordList(byte[] bytes) { Count = Calls.CrosswordListCheck(null, Stored = bytes); }

        /// <summary>The number of words.</summary>
        public int Count { get; }

        /// <summary>
        /// Copies and checks what Python's <c>WordList.save</c> wrote, such as the bytes of a TextAsset.
        /// </summary>
        public static WordList FromBytes(byte[] bytes) => new WordList((byte[])NotNull(bytes, nameof(bytes)).Clone());

        /// <summary>
        /// From distinct words, spelled as a grid is to show them. A higher score marks a commoner word.
        /// </summary>
        public static WordList FromWords(IReadOnlyList<string> words, byte[] scores = null,
                                         WorkContext context = null) {
            byte[] letters = Joined(words, out byte[] lengths);
            if ((scores = scores ?? new byte[words.Count]).Length != words.Count) {
                throw new ArgumentException("the array must have a score for each word", nameof(scores));
            }
            fixed (byte* codes = letters, sizes = lengths, ranks = scores) {
                return new WordList(Calls.CrosswordListBuild(context, (uint*)codes, sizes, ranks, words.Count));
            }
        }

        /// <summary>Whether the list has a word, spelled as in a stage's entries.</summary>
        public bool Contains(string word) {
            byte[] letters = Encoding.UTF32.GetBytes(NotNull(word, nameof(word)));
            fixed (byte* codes = letters) {
                return Calls.CrosswordListFind(Stored, (uint*)codes, letters.Length / sizeof(uint)) > 0;
            }
        }

        /// <summary>The code points of one word after another.</summary>
        internal static byte[] Joined(IReadOnlyList<string> words, out byte[] lengths) {
            lengths = new byte[NotNull(words, nameof(words)).Count];
            var letters = new List<byte>();
            for (int i = 0; i < words.Count; i++) {
                byte[] word = Encoding.UTF32.GetBytes(NotNull(words[i], nameof(words)));
                lengths[i] = (byte)Math.Min(word.Length / sizeof(uint), byte.MaxValue);
                letters.AddRange(word);
            }
            return letters.ToArray();
        }
    }
}
