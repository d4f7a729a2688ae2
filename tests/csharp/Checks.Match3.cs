using System;
using System.Linq;
using Noripan;

static partial class Checks {
    static void Match3(Match3Level level, byte[] bytes) {
        Match3Game game = new Match3Game(level, 1), saved = new Match3Game(new Match3Level(), 2);
        saved.CopyFrom(game);
        Match3Move move = game.LegalMoves()[0];
        uint tile = game.TileAt(move.From);
        Match3Event[] events = game.Swap(move).ToArray();
        Expect(events[0].Tile == tile && saved.Swap(move).SequenceEqual(events), "a copy plays the same");
        Expect(game.GoalLeft(Match3Goal.Jelly) == game.Read(Match3Layer.Jelly).Cast<byte>().Sum(n => n),
               "jelly counts");
        var plain = new Match3Game(new Match3Level(specials: false), 1);
        int col = Enumerable.Range(0, 8).First(c => !plain.LegalMoves().Any(m => m.To == new Cell(0, c + 1)));
        Expect(plain.Swap(new Cell(0, col), new Cell(0, col + 1)).Count + plain.MovesUsed == 0, "a vain swap is free");
        Throws<ArgumentException>("not neighbors", () => plain.Swap(new Cell(0, 0), new Cell(1, 1)));
        while (!plain.Over) plain.Swap(plain.Hint().Value);
        Throws<InvalidOperationException>("over", () => plain.Swap(new Cell(0, 0), new Cell(0, 1)));
        Throws<ArgumentException>("bytes, not 5", () => Match3Level.FromBytes(new byte[5]));
        bytes[0]++;
        Throws<ArgumentException>("upgrade Noripan", () => Match3Level.FromBytes(bytes));
    }

    static void Match3MovesAllocateNothing(Match3Level level) {
        var game = new Match3Game(level, 1);
        var board = game.Read();
        int events = 0;
        AllocatesNothing("a match-3 game", index => {
            for (game.Restart(1, index); !game.Over; game.Read(into: board)) {
                foreach (Match3Event e in game.Swap(game.Hint() ?? game.LegalMoves()[0])) events++;
            }
        });
        Expect(events > 10000, $"the games have many events, not {events}");
    }

    static void CheckMatch3(byte[] bytes) {
        Match3Level level = Match3Level.FromBytes(bytes);
        Match3MovesAllocateNothing(level);
        Match3(level, bytes);
    }
}
