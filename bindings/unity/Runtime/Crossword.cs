using System;
using System.Text;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>An indexed word list. It never changes, so threads may share it.</summary>
    public sealed unsafe class WordList {
        internal readonly byte[] Bytes;

        /// <summary>
        /// Copies and checks what Python's <c>WordList.save</c> wrote, such as the bytes of a TextAsset.
        /// </summary>
        public static WordList FromBytes(byte[] bytes) => new WordList((byte[])NotNull(bytes, nameof(bytes)).Clone());

        WordList(byte[] bytes) {
            fixed (byte* words = Bytes = bytes) {
                Count = Check(noripan_crossword_words_check(null, words, bytes.Length),
                              "the word list is damaged, or is not an .nwl file of this version");
            }
        }

        public int Count { get; }

        /// <summary>Whether the list has a word, spelled as in a stage's entries.</summary>
        public bool Contains(string word) {
            byte[] letters = Encoding.UTF32.GetBytes(NotNull(word, nameof(word)));
            fixed (byte* words = Bytes, codes = letters) {
                int length = letters.Length / sizeof(uint);
                return noripan_crossword_words_find(words, Bytes.Length, (uint*)codes, length) >= 0;
            }
        }
    }

    public static unsafe class Crossword {
        /// <summary>
        /// Puzzle <c>index</c> of a seed, whose tray fits its blanks in exactly one way. <c>stage</c> counts from 1,
        /// and sets how rare the words are, how many letters are hidden and, unless given, <c>size</c>. 0 is a middling
        /// stage.
        /// </summary>
        public static CrosswordStage Generate(WordList words, ulong seed, ulong index = 0, int stage = 0,
                                              int? size = null, WorkContext context = null) {
            byte[] list = NotNull(words, nameof(words)).Bytes;
            InRange(stage, 0, int.MaxValue, nameof(stage));
            noripan_crossword_options options;
            fixed (byte* bytes = list) Check(noripan_crossword_default_options(bytes, list.Length, stage, &options));
            int side = options.size = InRange(size ?? options.size, 2, NORIPAN_CROSSWORD_MAX_SIDE, nameof(size));
            options.min_length = Math.Min(options.min_length, side);
            var grid = new int[side, side];
            var blanks = new bool[side, side];
            var tray = new int[side * side];
            fixed (noripan_context* steer = context?.State) fixed (byte* bytes = list)
            fixed (int* letters = grid, tiles = tray) fixed (bool* hidden = blanks) {
                Check(noripan_crossword_generate(steer, bytes, list.Length, &options, seed, index, 1, (uint*)letters,
                                                 (byte*)hidden, (uint*)tiles));
            }
            return new CrosswordStage(grid, blanks, Array.FindAll(tray, letter => letter != 0));
        }
    }

    /// <summary>
    /// Letters are code points, for <c>char.ConvertFromUtf32</c>, and Grid has 0 where there is none.
    /// </summary>
    public sealed unsafe class CrosswordStage {
        public int[,] Grid { get; }
        public bool[,] Blanks { get; }
        public int[] Tray { get; }
        public int Size => Grid.GetLength(0);

        /// <summary>By number, with across first.</summary>
        public CrosswordEntry[] Entries { get; }

        internal CrosswordStage(int[,] grid, bool[,] blanks, int[] tray) {
            Grid = grid;
            Blanks = blanks;
            Tray = tray;
            var found = new noripan_crossword_entry[grid.Length];
            fixed (int* letters = grid) fixed (noripan_crossword_entry* entries = found) {
                Entries = new CrosswordEntry[Check(noripan_crossword_entries((uint*)letters, Size, Size, entries))];
            }
            for (int i = 0; i < Entries.Length; i++) Entries[i] = new CrosswordEntry(found[i], grid);
        }
    }

    public struct CrosswordEntry {
        public readonly int Number;
        public readonly Cell Start;
        public readonly bool Across;
        public readonly string Answer;

        internal CrosswordEntry(noripan_crossword_entry entry, int[,] grid) {
            Number = entry.number;
            Start = new Cell(entry.row, entry.col);
            Across = entry.across != 0;
            var answer = new StringBuilder();
            for (int i = 0; i < entry.length; i++) {
                answer.Append(
                    char.ConvertFromUtf32(Across ? grid[entry.row, entry.col + i] : grid[entry.row + i, entry.col]));
            }
            Answer = answer.ToString();
        }
    }

    /// <summary>The words through one cell.</summary>
    [Flags]
    public enum CrosswordWords { None = 0, Down = NORIPAN_CROSSWORD_DOWN, Across = NORIPAN_CROSSWORD_ACROSS }

    /// <summary>One play of a stage. A tile is an index into the stage's Tray.</summary>
    public sealed unsafe class CrosswordGame {
        noripan_crossword_game state;

        public CrosswordGame(CrosswordStage stage, int hints = 3) {
            int size = NotNull(stage, nameof(stage)).Size;
            InRange(hints, 0, int.MaxValue, nameof(hints));
            // The library reads a letter for each blank, however the caller has changed Blanks.
            var tray = new int[size * size];
            stage.Tray.CopyTo(tray, 0);
            fixed (noripan_crossword_game* game = &state) fixed (int* letters = stage.Grid, tiles = tray)
            fixed (bool* blanks = stage.Blanks) {
                Check(
                    noripan_crossword_start(game, (uint*)letters, (byte*)blanks, (uint*)tiles, size, size, hints),
                    "the tray must hold just the letters of the blanks");
            }
        }

        public bool Won => state.unsolved == 0;
        public int HintsLeft => state.hints_left;

        /// <summary>The letter that a cell shows, or 0.</summary>
        public int Shown(Cell cell) {
            fixed (uint* shown = state.shown) return (int)shown[Index(cell)];
        }

        /// <summary>Where a tile lies, or null when it is in the tray.</summary>
        public Cell? CellOf(int tile) {
            fixed (short* cells = state.cell_of) return At(cells[InRange(tile, 0, state.tiles - 1, nameof(tile))]);
        }

        /// <summary>
        /// Puts a tile on a blank, sends any tile there back, and returns the words that are now complete.
        /// </summary>
        public CrosswordWords Place(int tile, Cell cell) {
            fixed (noripan_crossword_game* game = &state) {
                return (CrosswordWords)Check(
                    noripan_crossword_place(game, tile, Index(cell)),
                    "the tile must be of the tray and the cell a blank, neither fixed by a hint");
            }
        }

        /// <summary>Takes the tile on a blank back to the tray, and returns it, or null when there is none.</summary>
        public int? Remove(Cell cell) {
            int tile;
            fixed (noripan_crossword_game* game = &state) tile = noripan_crossword_remove(game, Index(cell));
            return tile == NORIPAN_NO_SOLUTION ? (int?)null
                                               : Check(tile, "the cell must be a blank that no hint has filled");
        }

        /// <summary>
        /// Fixes the first empty or wrong blank, and returns it, or null with no hint left or none needed.
        /// </summary>
        public Cell? Hint() {
            fixed (noripan_crossword_game* game = &state) return At(noripan_crossword_hint(game, -1));
        }

        int Index(Cell cell) => cell.Inside(state.height, state.width, nameof(cell));
        Cell? At(int index) => index < 0 ? (Cell?)null : new Cell(index / state.width, index % state.width);
    }
}
