using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// A puzzle with its blanks, tray and clues. Letters are code points, for <c>char.ConvertFromUtf32</c>.
    /// </summary>
    public sealed unsafe class CrosswordStage {
        readonly byte[] stored, bare;

        CrosswordStage(byte[] bytes) {
            noripan_crossword_puzzle_info info;
            Calls.CrosswordPuzzleOpen(stored = bytes, &info, sizeof(noripan_crossword_puzzle_info));
            Grid = new int[info.height, info.width];
            Blanks = new bool[info.height, info.width];
            Tray = new int[info.tiles];
            var found = new noripan_crossword_entry[info.entries];
            fixed (int* letters = Grid, tiles = Tray) fixed (bool* hidden = Blanks)
            fixed (noripan_crossword_entry* entries = found) {
                Calls.CrosswordPuzzleRead(stored, (uint*)letters, (byte*)hidden, (uint*)tiles, entries, null);
            }
            Entries = new CrosswordEntry[found.Length];
            for (int i = 0; i < found.Length; i++) {
                Entries[i] = new CrosswordEntry(found[i], Text(CrosswordText.Answer, i), Text(CrosswordText.Clue, i));
            }
            bare = Save(Defaults.CrosswordPuzzle(), Grid, Blanks, Tray);
        }

        /// <summary>The solution, with 0 where there is no letter.</summary>
        public int[,] Grid { get; }

        /// <summary>The cells that the player fills.</summary>
        public bool[,] Blanks { get; }

        /// <summary>The letters of the blanks. A tile is an index into it.</summary>
        public int[] Tray { get; }

        /// <summary>The side of a generated stage, which is square.</summary>
        public int Size => Height;

        /// <summary>The number of columns.</summary>
        public int Width => Grid.GetLength(1);

        /// <summary>The number of rows.</summary>
        public int Height => Grid.GetLength(0);

        /// <summary>By number, with across first, unless an author numbered them.</summary>
        public CrosswordEntry[] Entries { get; }

        /// <summary>Loads what any host stored, such as Python's <c>Puzzle.to_bytes()</c>.</summary>
        public static CrosswordStage FromBytes(byte[] bytes) =>
            new CrosswordStage((byte[])NotNull(bytes, nameof(bytes)).Clone());

        /// <summary>
        /// By default every letter is blank, and the tray has the blanks' letters in rising order. <c>clues</c> gives
        /// the clue for an answer, or null.
        /// </summary>
        public static CrosswordStage FromGrid(int[,] grid, bool[,] blanks = null, int[] tray = null,
                                              Func<string, string> clues = null) {
            Engine.Size(grid, nameof(grid), out int height, out int width);
            if (Sized(blanks, height, width, nameof(blanks)) == null) {
                blanks = new bool[height, width];
                for (int i = 0; i < grid.Length; i++) blanks[i / width, i % width] = grid[i / width, i % width] != 0;
            }
            IEnumerable<int> hidden = grid.Cast<int>().Where((_, i) => blanks[i / width, i % width]);
            tray = tray ?? hidden.OrderBy(code => code).ToArray();
            var options = Defaults.CrosswordPuzzle();
            var stage = new CrosswordStage(Save(options, grid, blanks, tray));
            if (clues == null) return stage;
            var keys = new List<int>();
            var texts = new List<byte>();
            for (int i = 0; i < stage.Entries.Length; i++) {
                byte[] clue = Encoding.UTF8.GetBytes(clues(stage.Entries[i].Answer) ?? "");
                if (clue.Length > 0) keys.AddRange(new[] { NORIPAN_CROSSWORD_TEXT_CLUE, i, clue.Length });
                texts.AddRange(clue);
            }
            fixed (int* textKeys = keys.ToArray()) fixed (byte* textBytes = texts.ToArray()) {
                options.text_keys = textKeys;
                options.texts = textBytes;
                options.text_count = keys.Count / 3;
                return new CrosswordStage(Save(options, grid, blanks, tray));
            }
        }

        /// <summary>
        /// The puzzle as every host loads it. Once Grid, Blanks or Tray has been changed, it has those, and of its
        /// texts only the clues of the answers that remain.
        /// </summary>
        public byte[] ToBytes() {
            if (Save(Defaults.CrosswordPuzzle(), Grid, Blanks, Tray).SequenceEqual(bare)) return (byte[])stored.Clone();
            return FromGrid(Grid, Blanks, Tray,
                            answer => Array.Find(Entries, each => each.Answer == answer).Clue).stored;
        }

        /// <summary>Any text, or "". It is named by an entry's index, by <c>row * Width + col</c>, or by 0.</summary>
        public string Text(CrosswordText kind, int index = 0) {
            byte[] text = Calls.CrosswordPuzzleText(stored, (int)kind, index);
            return Encoding.UTF8.GetString(text, 0, text.Length - 1);
        }

        /// <summary>The circled cells, in a new array.</summary>
        public Cell[] Circles() {
            var indexes = new int[Grid.Length];
            fixed (int* found = indexes) {
                int count = Calls.CrosswordPuzzleCells(stored, NORIPAN_CROSSWORD_CELLS_CIRCLED, found, indexes.Length);
                return indexes.Take(count).Select(CellAt).ToArray();
            }
        }

        internal Cell CellAt(int index) => new Cell(index / Width, index % Width);

        static byte[] Save(noripan_crossword_puzzle_options options, int[,] grid, bool[,] blanks, int[] tray) {
            fixed (int* letters = grid, tiles = tray) fixed (bool* hidden = blanks) {
                return Calls.CrosswordPuzzleSave(&options, (uint*)letters, (byte*)hidden, grid.GetLength(0),
                                                 grid.GetLength(1), (uint*)tiles, tray.Length);
            }
        }
    }

    /// <summary>One word of a puzzle.</summary>
    public struct CrosswordEntry {
        /// <summary>What its first cell shows in a corner.</summary>
        public readonly int Number;

        /// <summary>Its first cell.</summary>
        public readonly Cell Start;

        /// <summary>In cells.</summary>
        public readonly int Length;

        /// <summary>False for a word that goes down.</summary>
        public readonly bool Across;

        /// <summary>Its letters.</summary>
        public readonly string Answer;

        /// <summary>Empty if it has none.</summary>
        public readonly string Clue;

        internal CrosswordEntry(noripan_crossword_entry entry, string answer, string clue) {
            Number = entry.number;
            Start = new Cell(entry.row, entry.col);
            Length = entry.length;
            Across = entry.across != 0;
            Answer = answer;
            Clue = clue;
        }

        /// <summary>Whether a cell is one of its own.</summary>
        public bool Contains(Cell cell) {
            int along = Across ? cell.Col - Start.Col : cell.Row - Start.Row;
            return (Across ? cell.Row == Start.Row : cell.Col == Start.Col) && along >= 0 && along < Length;
        }
    }
}
