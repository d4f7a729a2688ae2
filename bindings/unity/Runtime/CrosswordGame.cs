using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>The words through one cell.</summary>
    [Flags]
    public enum CrosswordWords {
        /// <summary>Neither.</summary>
        None = 0,

        /// <summary>The word in its column.</summary>
        Down = NORIPAN_CROSSWORD_DOWN,

        /// <summary>The word in its row.</summary>
        Across = NORIPAN_CROSSWORD_ACROSS,
    }

    /// <summary>One play of a stage. A tile is an index into the stage's Tray.</summary>
    public sealed unsafe class CrosswordGame {
        const int BytesPerMove = 6;

        long[] state;

        /// <summary>The player may take so many <c>hints</c>. Null takes the kernel's default.</summary>
        public CrosswordGame(CrosswordStage stage, int? hints = null) {
            Stage = NotNull(stage, nameof(stage));
            var options = Options();
            options.hints = hints ?? options.hints;
            state = WithRoom(Calls.CrosswordGameStart(&options, stage.ToBytes()), BytesPerMove);
        }

        CrosswordGame() { }

        /// <summary>The puzzle that is played.</summary>
        public CrosswordStage Stage { get; private set; }

        /// <summary>Whether every blank has its right letter.</summary>
        public bool Won => Calls.CrosswordGameWon(state) == 1;

        /// <summary>The placings, removals and hints so far.</summary>
        public int MovesUsed => Calls.CrosswordGameMoves(state, null, 0);

        /// <summary>The hints that the player may still take.</summary>
        public int HintsLeft {
            get {
                noripan_crossword_game_info info;
                Calls.CrosswordGameDescribe(state, &info, sizeof(noripan_crossword_game_info));
                return info.hints_left;
            }
        }

        /// <summary>Loads what any host saved.</summary>
        public static CrosswordGame FromBytes(byte[] bytes) {
            var options = Options();
            long[] state = WithRoom(Calls.CrosswordGameLoad(&options, NotNull(bytes, nameof(bytes))), BytesPerMove);
            CrosswordStage stage = CrosswordStage.FromBytes(Calls.CrosswordGamePuzzle(state));
            return new CrosswordGame { state = state, Stage = stage };
        }

        /// <summary>The game with its puzzle and its moves, as every host loads it.</summary>
        public byte[] ToBytes() => Calls.CrosswordGameSave(state);

        /// <summary>Takes on another game's stage and moves.</summary>
        public void CopyFrom(CrosswordGame other) {
            Stage = NotNull(other, nameof(other)).Stage;
            CopyState(other.state, ref state);
        }

        /// <summary>The letter that a cell shows, or 0.</summary>
        public int Shown(Cell cell) => Calls.CrosswordGameShown(state, cell.Row, cell.Col);

        /// <summary>Whether a cell is a blank that no hint has filled.</summary>
        public bool IsMovable(Cell cell) => (FlagsOf(cell) & NORIPAN_CROSSWORD_MOVABLE) != 0;

        /// <summary>Whether a word shows all its right letters.</summary>
        public bool IsComplete(CrosswordEntry entry) =>
            (FlagsOf(entry.Start) & (entry.Across ? NORIPAN_CROSSWORD_ACROSS : NORIPAN_CROSSWORD_DOWN)) != 0;

        /// <summary>Where a tile lies, or null when it is in the tray.</summary>
        public Cell? CellOf(int tile) => At(Calls.CrosswordGameCellOf(state, tile));

        /// <summary>
        /// Puts a tile on a blank, sends any tile there back, and returns the words that are now complete.
        /// </summary>
        public CrosswordWords Place(int tile, Cell cell) =>
            (CrosswordWords)Calls.CrosswordGamePlace(ref state, cell.Row, cell.Col, tile);

        /// <summary>As Place, for a player who types: the tile is one in the tray that has this code point.</summary>
        public CrosswordWords PlaceLetter(int letter, Cell cell) =>
            (CrosswordWords)Calls.CrosswordGamePlaceLetter(ref state, cell.Row, cell.Col, letter);

        /// <summary>Takes the tile on a blank back to the tray, and returns it, or null when there is none.</summary>
        public int? Remove(Cell cell) {
            int tile = Calls.CrosswordGameRemove(ref state, cell.Row, cell.Col);
            return tile == NORIPAN_CROSSWORD_NONE ? (int?)null : tile;
        }

        /// <summary>
        /// Fixes the first empty or wrong blank, and returns it, or null with no hint left or none needed.
        /// </summary>
        public Cell? Hint() => HintsLeft == 0 ? null : At(Calls.CrosswordGameHint(ref state));

        /// <summary>The same for a cell of the player's choice.</summary>
        public Cell? HintAt(Cell cell) =>
            HintsLeft == 0 ? null : At(Calls.CrosswordGameHintAt(ref state, cell.Row, cell.Col));

        /// <summary>Takes back the last move, and returns its cell. A hint is given back too.</summary>
        public Cell Undo() => Stage.CellAt(Calls.CrosswordGameUndo(ref state));

        static noripan_crossword_game_options Options() {
            var options = Defaults.CrosswordGame();
            options.history = 1;
            return options;
        }

        int FlagsOf(Cell cell) => Calls.CrosswordGameCellFlags(state, cell.Row, cell.Col);

        Cell? At(int index) => index == NORIPAN_CROSSWORD_NONE ? (Cell?)null : Stage.CellAt(index);
    }
}
