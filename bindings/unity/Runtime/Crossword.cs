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
            noripan_error error;
            fixed (byte* words = Bytes = bytes) {
                Count = Check(noripan_crossword_list_check(null, words, bytes.Length, &error), &error);
            }
        }

        public int Count { get; }

        /// <summary>Whether the list has a word, spelled as in a stage's entries.</summary>
        public bool Contains(string word) {
            byte[] letters = Encoding.UTF32.GetBytes(NotNull(word, nameof(word)));
            noripan_error error;
            fixed (byte* words = Bytes, codes = letters) {
                int length = letters.Length / sizeof(uint);
                return Check(noripan_crossword_list_find(words, Bytes.Length, (uint*)codes, length, &error),
                             &error) > 0;
            }
        }
    }

    public static unsafe class Crossword {
        /// <summary>
        /// Puzzle <c>index</c> of a seed, whose tray fits its blanks in exactly one way. <c>stage</c> counts from 1,
        /// and sets how rare the words are, how many letters are hidden and, unless given, <c>size</c>. 0 is a middling
        /// stage.
        /// </summary>
        public static CrosswordStage Generate(WordList words, ulong seed, ulong index = 0, int? stage = null,
                                              int? size = null, WorkContext context = null) {
            byte[] list = NotNull(words, nameof(words)).Bytes;
            noripan_crossword_stage_options options;
            noripan_crossword_stage_defaults(&options, sizeof(noripan_crossword_stage_options));
            options.stage = stage ?? options.stage;
            options.size = size ?? options.size;
            noripan_error error;
            int side = Check(noripan_crossword_stage_size(&options, &error), &error);
            var grid = new int[side, side];
            var blanks = new bool[side, side];
            var tray = new int[side * side];
            fixed (noripan_context* steer = context?.State) fixed (byte* bytes = list)
            fixed (int* letters = grid, tiles = tray) fixed (bool* hidden = blanks) {
                Check(noripan_crossword_make_stages(steer, &options, bytes, list.Length, seed, index, 1, (uint*)letters,
                                                    (byte*)hidden, (uint*)tiles, &error), &error);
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
            noripan_error error;
            fixed (int* letters = grid) fixed (noripan_crossword_entry* entries = found) {
                int count = noripan_crossword_find_entries((uint*)letters, Size, Size, entries, &error);
                Entries = new CrosswordEntry[Check(count, &error)];
            }
            for (int i = 0; i < Entries.Length; i++) Entries[i] = new CrosswordEntry(found[i], grid);
        }

        /// <summary>The stored puzzle, from the arrays as they are now.</summary>
        internal byte[] ToBytes() {
            var data = new byte[Save(null)];
            Save(data);
            return data;
        }

        int Save(byte[] data) {
            noripan_error error;
            fixed (int* letters = Grid, tiles = Tray) fixed (bool* blanks = Blanks) fixed (byte* bytes = data) {
                long size = noripan_crossword_puzzle_save(null, (uint*)letters, (byte*)blanks, Size, Size, (uint*)tiles,
                                                          Tray.Length, bytes, data?.Length ?? 0, &error);
                return Check(size, &error);
            }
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
        readonly long[] state;
        readonly int size, width;

        public CrosswordGame(CrosswordStage stage, int? hints = null) {
            byte[] stored = NotNull(stage, nameof(stage)).ToBytes();
            width = stage.Size;
            noripan_crossword_game_options options;
            noripan_crossword_game_defaults(&options, sizeof(noripan_crossword_game_options));
            options.hints = hints ?? options.hints;
            noripan_error error;
            fixed (byte* puzzle = stored) {
                size = Check(noripan_crossword_game_start(&options, puzzle, stored.Length, null, 0, &error), &error);
                fixed (long* game = state = State(size)) {
                    Check(noripan_crossword_game_start(&options, puzzle, stored.Length, game, size, &error), &error);
                }
            }
        }

        public bool Won {
            get {
                noripan_error error;
                fixed (long* game = state) return Check(noripan_crossword_game_won(game, size, &error), &error) == 1;
            }
        }

        public int HintsLeft {
            get {
                noripan_crossword_game_info info;
                noripan_error error;
                fixed (long* game = state) {
                    Check(noripan_crossword_game_describe(game, size, &info, sizeof(noripan_crossword_game_info),
                                                          &error), &error);
                }
                return info.hints_left;
            }
        }

        /// <summary>The letter that a cell shows, or 0.</summary>
        public int Shown(Cell cell) {
            noripan_error error;
            fixed (long* game = state) {
                return Check(noripan_crossword_game_shown(game, size, cell.Row, cell.Col, &error), &error);
            }
        }

        /// <summary>Where a tile lies, or null when it is in the tray.</summary>
        public Cell? CellOf(int tile) {
            noripan_error error;
            fixed (long* game = state) {
                return At(Check(noripan_crossword_game_cell_of(game, size, tile, &error), &error));
            }
        }

        /// <summary>
        /// Puts a tile on a blank, sends any tile there back, and returns the words that are now complete.
        /// </summary>
        public CrosswordWords Place(int tile, Cell cell) {
            noripan_error error;
            fixed (long* game = state) {
                int complete = noripan_crossword_game_place(game, size, cell.Row, cell.Col, tile, &error);
                return (CrosswordWords)Check(complete, &error);
            }
        }

        /// <summary>Takes the tile on a blank back to the tray, and returns it, or null when there is none.</summary>
        public int? Remove(Cell cell) {
            noripan_error error;
            fixed (long* game = state) {
                int tile = Check(noripan_crossword_game_remove(game, size, cell.Row, cell.Col, &error), &error);
                return tile == NORIPAN_CROSSWORD_NONE ? (int?)null : tile;
            }
        }

        /// <summary>
        /// Fixes the first empty or wrong blank, and returns it, or null with no hint left or none needed.
        /// </summary>
        public Cell? Hint() {
            if (HintsLeft == 0) return null;
            noripan_error error;
            fixed (long* game = state) return At(Check(noripan_crossword_game_hint(game, size, &error), &error));
        }

        Cell? At(int index) => index == NORIPAN_CROSSWORD_NONE ? (Cell?)null : new Cell(index / width, index % width);
    }
}
