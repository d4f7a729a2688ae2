// For each line "side count" of its input, makes the 64x64 maps of seeds `count` down to 1, and prints the last.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Noripan;

static class Scatter {
    const int Side = 64;
    const float Fraction = 0.5f;

    // The map post's method, as noripan.reference.maps has it: a full flood fill for each wall tried.
    static bool[,] FillForEachWall(int seed) {
        int[] order = Enumerable.Range(0, Side * Side).ToArray();
        var random = new Random(seed);
        for (int i = 0; i < order.Length - 1; i++) {
            int other = random.Next(i, order.Length), held = order[i];
            order[i] = order[other];
            order[other] = held;
        }
        var walls = new bool[Side, Side];
        int floor = Side * Side;
        foreach (int cell in order.Take((int)(Side * Side * Fraction))) {
            int row = cell % Side, col = cell / Side;
            if (row == Side / 2 && col == Side / 2) continue;
            walls[row, col] = true;
            if (ReachedFromCenter(walls) == floor - 1) floor--;
            else walls[row, col] = false;
        }
        return walls;
    }

    static readonly int[] Queue = new int[Side * Side];

    static int ReachedFromCenter(bool[,] walls) {
        var closed = (bool[,])walls.Clone();
        int tail = Visit(closed, Side / 2, Side / 2, 0);
        for (int head = 0; head < tail; head++) {
            int row = Queue[head] / Side, col = Queue[head] % Side;
            if (row > 0) tail = Visit(closed, row - 1, col, tail);
            if (row < Side - 1) tail = Visit(closed, row + 1, col, tail);
            if (col > 0) tail = Visit(closed, row, col - 1, tail);
            if (col < Side - 1) tail = Visit(closed, row, col + 1, tail);
        }
        return tail;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int Visit(bool[,] closed, int row, int col, int tail) {
        if (closed[row, col]) return tail;
        closed[row, col] = true;
        Queue[tail] = row * Side + col;
        return tail + 1;
    }

    static void Main() {
        var sides = new Dictionary<string, Func<int, bool[,]>> {
            ["wrapper"] = seed => Maps.ScatterDotNet(Side, Side, Fraction, seed),
            ["reference"] = FillForEachWall,
        };
        for (string line; (line = Console.ReadLine()) != null;) {
            Func<int, bool[,]> generate = sides[line.Split()[0]];
            bool[,] walls = null;
            for (int seed = int.Parse(line.Split()[1]); seed > 0; seed--) walls = generate(seed);
            Console.WriteLine("=" + string.Concat(walls.Cast<bool>().Select(wall => wall ? '#' : '.')));
        }
    }
}
