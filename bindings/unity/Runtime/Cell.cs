using System;

namespace Noripan {
    /// <summary>A place in a grid. Row 0 is on top, and every grid is indexed [row, col].</summary>
    public struct Cell : IEquatable<Cell> {
        /// <summary>Counted from 0.</summary>
        public readonly int Row, Col;

        /// <summary>The cell in a row and a column.</summary>
        public Cell(int row, int col) {
            Row = row;
            Col = col;
        }

        /// <inheritdoc/>
        public bool Equals(Cell other) => Row == other.Row && Col == other.Col;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Cell && Equals((Cell)other);

        /// <inheritdoc/>
        public override int GetHashCode() => Row << 16 ^ Col;

        /// <inheritdoc/>
        public override string ToString() => $"({Row}, {Col})";

        /// <summary>Whether two cells are the same.</summary>
        public static bool operator ==(Cell a, Cell b) => a.Equals(b);

        /// <summary>Whether two cells differ.</summary>
        public static bool operator !=(Cell a, Cell b) => !a.Equals(b);

        /// <summary>The cell's index in raster order.</summary>
        internal int Inside(int height, int width, string name) {
            if (Row < 0 || Row >= height || Col < 0 || Col >= width) {
                throw new ArgumentOutOfRangeException(name, $"{this} is outside the {width}x{height} grid");
            }
            return Row * width + Col;
        }
    }
}
