using System;
using System.Collections.Generic;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// Makes crosswords. A grid holds a code point for each letter, and 0 where there is none. An option that is null
    /// takes the kernel's default, and <c>minScore</c> is the least score of a word to draw on.
    /// </summary>
    public static unsafe class Crossword {
        /// <summary>In a pattern, a cell to fill.</summary>
        public const int Open = NORIPAN_CROSSWORD_OPEN;

        /// <summary>
        /// Puzzle <c>index</c> of a seed, whose tray fits its blanks in exactly one way. <c>stage</c> counts from 1,
        /// and sets how rare the words are, how many letters are hidden and, unless given, <c>size</c>. 0 is a middling
        /// stage. <c>clues</c> gives the clue for an answer, or null.
        /// </summary>
        public static CrosswordStage Generate(WordList words, ulong seed, ulong index = 0, int? stage = null,
                                              int? size = null, WorkContext context = null,
                                              Func<string, string> clues = null, int? minLength = null,
                                              int? maxLength = null, int? minScore = null) {
            NotNull(words, nameof(words));
            var options = Defaults.CrosswordStage();
            options.stage = stage ?? options.stage;
            options.size = size ?? options.size;
            options.min_length = minLength ?? options.min_length;
            options.max_length = maxLength ?? options.max_length;
            options.min_score = minScore ?? options.min_score;
            int side = Calls.CrosswordStageSize(&options);
            var grid = new int[side, side];
            var blanks = new bool[side, side];
            var tray = new int[side * side];
            fixed (int* letters = grid, tiles = tray) fixed (bool* hidden = blanks) {
                Calls.CrosswordMakeStages(context, &options, words.Stored, seed, index, 1, (uint*)letters,
                                          (byte*)hidden, (uint*)tiles);
            }
            return CrosswordStage.FromGrid(grid, blanks, Array.FindAll(tray, letter => letter != 0), clues);
        }

        /// <summary>
        /// A copy of a pattern with each cell that is Open filled, so that every run of letters is a word. With
        /// <c>theme</c>, one that the pattern spells out may be missing from the list.
        /// </summary>
        public static int[,] Fill(int[,] pattern, WordList words, ulong seed, bool? theme = null, int? minScore = null,
                                  long? workBudget = null, WorkContext context = null) {
            Size(pattern, nameof(pattern), out int height, out int width);
            var options = Defaults.CrosswordFill();
            options.theme = Flag(theme) ?? options.theme;
            options.min_score = minScore ?? options.min_score;
            options.work_budget = workBudget ?? options.work_budget;
            var grid = (int[,])pattern.Clone();
            fixed (int* letters = grid) {
                Calls.CrosswordFillPattern(context, &options, NotNull(words, nameof(words)).Stored, seed,
                                           (uint*)letters, height, width);
            }
            return grid;
        }

        /// <summary>
        /// Lays out as many of the words as it can in one compact piece, at the top left of a grid, and tells which
        /// were <c>placed</c>. It may add words from <c>bridges</c> to link the others.
        /// </summary>
        public static int[,] Arrange(IReadOnlyList<string> words, ulong seed, out bool[] placed, int? width = null,
                                     int? height = null, WordList bridges = null, WorkContext context = null) {
            byte[] letters = WordList.Joined(words, out byte[] lengths);
            var options = Defaults.CrosswordArrange();
            options.width = width ?? options.width;
            options.height = height ?? options.height;
            var cells = new int[NORIPAN_CROSSWORD_MAX_CELLS];
            fixed (byte* codes = letters, sizes = lengths) fixed (int* found = cells)
            fixed (bool* used = placed = new bool[words.Count]) {
                Calls.CrosswordArrangeWords(context, &options, (uint*)codes, sizes, words.Count, bridges?.Stored, seed,
                                            (uint*)found, (byte*)used);
            }
            var grid = new int[options.height, options.width];
            Buffer.BlockCopy(cells, 0, grid, 0, sizeof(int) * grid.Length);
            return grid;
        }

        /// <summary>Copies and checks what <c>noripan crossword pack</c> wrote as pack.bin.</summary>
        public static Pack<CrosswordStage> OpenPack(byte[] bytes) =>
            new Pack<CrosswordStage>(bytes, NORIPAN_PACK_CROSSWORD, CrosswordStage.FromBytes);
    }
}
