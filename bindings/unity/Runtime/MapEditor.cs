using Noripan.Interop;
using static Noripan.Engine;

namespace Noripan {
    /// <summary>Keeps a map's floor in one region as walls come and go. Only making one allocates.</summary>
    public sealed unsafe class MapEditor {
        readonly long[] state;

        /// <summary>Starts from a map whose floor is one region. Floor in <c>keepOpen</c> takes no wall.</summary>
        public MapEditor(bool[,] walls, bool[,] keepOpen = null, WorkContext context = null) {
            Size(walls, nameof(walls), out int height, out int width);
            Height = height;
            Width = width;
            var cells = new MapCell[height, width];
            fixed (MapCell* cell = cells)
            fixed (bool* wall = walls, kept = Sized(keepOpen, height, width, nameof(keepOpen))) {
                for (int i = 0; i < cells.Length; i++) {
                    cell[i] = wall[i] ? MapCell.Wall : kept != null && kept[i] ? MapCell.Floor : MapCell.Free;
                }
                state = Calls.MapsEditStart(context, (byte*)cell, height, width);
            }
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>Whether a wall may go on a cell. It takes near-constant time.</summary>
        public bool CanPlace(Cell cell) => Calls.MapsEditCanPlace(state, cell.Row, cell.Col) == 1;

        /// <summary>Places a wall if it cuts nothing off, and tells whether it did.</summary>
        public bool Place(Cell cell) => Calls.MapsEditPlace(state, cell.Row, cell.Col) == 1;

        /// <summary>Removes a wall that has floor beside it, and tells whether it did.</summary>
        public bool Remove(Cell cell, WorkContext context = null) =>
            Calls.MapsEditRemove(context, state, cell.Row, cell.Col) == 1;

        /// <summary>The walls, in <c>into</c> if given.</summary>
        public bool[,] Read(bool[,] into = null) {
            fixed (bool* cells = into = Output(into, Height, Width)) {
                Calls.MapsEditRead(null, state, (byte*)cells, null);
            }
            return into;
        }

        /// <summary>The cells where a wall may go, in <c>into</c> if given.</summary>
        public bool[,] ReadPlaceable(bool[,] into = null) {
            fixed (bool* cells = into = Output(into, Height, Width)) {
                Calls.MapsEditRead(null, state, null, (byte*)cells);
            }
            return into;
        }
    }
}
