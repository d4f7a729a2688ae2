using Noripan.Interop;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>The commonest goals. A game's GoalLeft takes any other by its name.</summary>
    public enum Match3Goal {
        /// <summary>Points.</summary>
        Score = NORIPAN_MATCH3_GOAL_SCORE,
#pragma warning disable 1591 // the tiles of each color
        Color1, Color2, Color3, Color4, Color5, Color6, Color7,
#pragma warning restore 1591

        /// <summary>Ingredients to bring to an exit.</summary>
        Ingredients = NORIPAN_MATCH3_GOAL_INGREDIENTS,

        /// <summary>Layers of jelly.</summary>
        Jelly = NORIPAN_MATCH3_GOAL_JELLY,

        /// <summary>Layers of covers, edges and colorless pieces.</summary>
        Blockers = NORIPAN_MATCH3_GOAL_BLOCKERS,
    }

    /// <summary>What a player can use besides a move.</summary>
    public enum Match3Booster {
        /// <summary>Blasts a cell.</summary>
        Hammer = NORIPAN_MATCH3_USE_HAMMER,

        /// <summary>Blasts a cell's row.</summary>
        Row = NORIPAN_MATCH3_USE_ROW,

        /// <summary>Blasts a cell's column.</summary>
        Column = NORIPAN_MATCH3_USE_COLUMN,

        /// <summary>Blasts every tile of a cell's color.</summary>
        Color = NORIPAN_MATCH3_USE_COLOR,

        /// <summary>Swaps two neighbors, with or without a match.</summary>
        FreeSwap = NORIPAN_MATCH3_USE_FREE_SWAP,

        /// <summary>Shuffles the tiles.</summary>
        Shuffle = NORIPAN_MATCH3_USE_SHUFFLE,
    }

    /// <summary>Two cells. As a move, the same cell twice is a tap.</summary>
    public struct Match3Move {
        readonly byte row, col, toRow, toCol;

        internal Match3Move(int row, int col, int toRow, int toCol) {
            this.row = (byte)row;
            this.col = (byte)col;
            this.toRow = (byte)toRow;
            this.toCol = (byte)toCol;
        }

        /// <summary>The first cell.</summary>
        public Cell From => new Cell(row, col);

        /// <summary>The second cell.</summary>
        public Cell To => new Cell(toRow, toCol);
    }

#pragma warning disable 649 // the library writes these fields
    /// <summary>One thing that a player did: a move, a booster, added moves or an added special.</summary>
    public struct Match3Action {
        readonly byte useAndRow, col, toRow, toCol;

        /// <summary>Whether it is a swap or a tap.</summary>
        public bool IsMove => Use == 0;

        /// <summary>The booster, if it is one.</summary>
        public Match3Booster? Booster => IsMove || Use >= NORIPAN_MATCH3_USE_MOVES ? null : (Match3Booster?)Use;

        /// <summary>How many, if it added moves.</summary>
        public int? AddedMoves => Use == NORIPAN_MATCH3_USE_MOVES ? col | toRow << 8 | toCol << 16 : (int?)null;

        /// <summary>Which, if it added a special.</summary>
        public Match3Special? AddedSpecial => Use == NORIPAN_MATCH3_USE_SPECIAL ? (Match3Special?)col : null;

        /// <summary>The first cell of a move or a booster.</summary>
        public Cell From => new Cell(useAndRow & 15, col);

        /// <summary>The second cell of a swap.</summary>
        public Cell To => new Cell(toRow, toCol);

        int Use => useAndRow >> 4;
    }

    /// <summary>One thing that happened in a move.</summary>
    public struct Match3Event {
        noripan_match3_event raw;

        /// <summary>What happened.</summary>
        public Match3EventKind Kind => (Match3EventKind)raw.kind;

        /// <summary>0 for the swap, then 1 for the first clearing and what falls after it, and so on.</summary>
        public int Wave => raw.wave;

        /// <summary>The id of the tile that it is about.</summary>
        public uint Tile => raw.tile;

        /// <summary>Where it happened.</summary>
        public Cell Cell => new Cell(raw.row, raw.col);

        /// <summary>Where a tile goes. It equals Cell for the kinds that involve one cell.</summary>
        public Cell To => new Cell(raw.to_row, raw.to_col);

        /// <summary>The tile's color, from 1, or 0 for none.</summary>
        public int Color => raw.color;

        /// <summary>None for a piece that is no special.</summary>
        public Match3Special Special =>
            raw.special > NORIPAN_MATCH3_SPECIAL_INGREDIENT ? Match3Special.None : (Match3Special)raw.special;

        /// <summary>The number of the special or the kind, for the level's PieceName.</summary>
        public int Piece => raw.special;

        /// <summary>The durability or the layers that remain, a timer, or a Match3Booster.</summary>
        public int Left => raw.left;
    }
#pragma warning restore 649
}
