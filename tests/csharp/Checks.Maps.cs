using System;
using Noripan;

static partial class Checks {
    static void MapFunctions() {
        bool[,] walls = { { false, true, false }, { false, true, false } };
        Expect(!Grids.IsConnected(walls) && Grids.IsConnected(Maps.Repair(walls)), "a repair connects");
        for (int side = 1; side < 8; side++) Expect(Grids.IsConnected(Maps.Rooms(side, 3, 1)), "tiny maps have rooms");
        Throws<ArgumentException>("fraction must be a number from 0 to 1", () => Maps.Scatter(8, 8, double.NaN, 1));
        Expect(Grids.IsConnected(Maps.Rooms(40, 40, 1, corridorWidth: 5)), "rooms grow to suit their corridors");
        Throws<ArgumentException>("width must be from 1 to 16384", () => Maps.Caves(0, 8, 1));
        Throws<ArgumentException>("3 rows of 2 cells", () => Maps.Scatter(2, 3, 0.5, 1, into: walls));
        Throws<ArgumentNullException>("walls", () => Maps.Measure(null));
    }

    static void MapsAllocateNothing() {
        var walls = new bool[64, 64];
        AllocatesNothing("scattering into an array", index => Maps.Scatter(64, 64, 0.5, 1, index, into: walls));
    }

    static void CheckMaps() {
        MapFunctions();
        MapsAllocateNothing();
    }
}
