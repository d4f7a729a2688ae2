using System;
using System.Linq;
using Noripan;

static partial class Checks {
    static void CheckGrids() {
        bool[,] walls = { { false, true, false }, { false, true, false } };
        int[,] steps = Grids.Distances(walls, new[] { new Cell(0, 0) });
        Expect(Grids.Path(steps, new Cell(1, 0)).SequenceEqual(new[] { new Cell(1, 0), new Cell(0, 0) }),
               "a path leads");
        Expect(Grids.Path(steps, new Cell(0, 2)) == null, "no path crosses a wall");
        Expect(Grids.Distances(walls, new Cell[0])[0, 0] == -1, "no sources reach nothing");
        Throws<ArgumentException>("connectivity must be 4 or 8", () => Grids.IsConnected(walls, 6));
        Throws<ArgumentException>("(2, 0) is outside the 3x2 grid", () => Grids.Path(steps, new Cell(2, 0)));
    }
}
