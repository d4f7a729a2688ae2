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
        bytes[0] = 99;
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

    static void CheckMatch3Pieces(Match3Level level) {
        Match3Game game = new Match3Game(level, 1), spare = new Match3Game(new Match3Level(), 2);
        Cell cake = new Cell(7, 0), special = game.AddSpecial(Match3Special.Area)[0].Cell;
        spare.CopyFrom(game);
        Match3Move tap = game.LegalMoves().Last();
        Expect(tap.From == special && tap.To == special, "a tap is a legal move");
        Match3Event hit = game.Use(Match3Booster.Hammer, cake).First(e => e.Kind == Match3EventKind.Hit);
        Expect(level.PieceName(hit.Piece) == "cake" && hit.Special == Match3Special.None, "an event names its kind");
        Expect(hit.Left == 3 && game.GoalLeft("cake") == 3 && game.ReadPieces("cake")[8, 1] == 3, "a layer is gone");
        spare.Use(Match3Booster.Hammer, cake);
        Expect(game.Tap(special).SequenceEqual(spare.Swap(tap)), "a copy into a smaller game plays the same");
        Expect(game.Use(Match3Booster.Hammer, new Cell(3, 4)).Count == 0, "a hole takes no booster");
        game.AddMoves(5);
        Expect(game.MovesLeft == level.MoveLimit + 4, "moves are added");
        Throws<ArgumentException>("no kind named", () => game.ReadPieces("area"));
        Throws<ArgumentException>("no goal named", () => game.GoalLeft("pie"));
        Throws<ArgumentException>("booster must be", () => game.Use(0));
        Throws<ArgumentException>("before the first move", () => game.AddSpecial(Match3Special.Row));
        Throws<ArgumentException>("no tapping", () => new Match3Game(new Match3Level(), 1).Tap(cake));
        var grid = game.Read();
        AllocatesNothing("a game with pieces and boosters", index => {
            game.Restart(1, index);
            game.AddMoves(1);
            game.Tap(game.AddSpecial(Match3Special.Row)[0].Cell);
            game.Use(Match3Booster.Row, cake);
            for (; !game.Over; game.ReadPieces("fence", true, game.ReadTimers(grid))) game.Swap(game.LegalMoves()[0]);
            Expect(game.GoalLeft("stone") <= 8 && game.Stars <= 3, "goals and stars are within the level's");
        });
    }

    static void ReplaysPlayBack(Match3Level level) {
        var game = new Match3Game(level, ulong.MaxValue, 3);
        game.AddSpecial(Match3Special.Area);
        game.AddMoves(4);
        game.Swap(game.Hint().Value);
        game.Use(Match3Booster.Shuffle);
        Match3Replay replay = Match3Replay.FromBytes(game.ToBytes(), level);
        Match3Game shown = replay.NewGame();
        foreach (Match3Action action in replay.Actions) shown.Play(action);
        Expect(shown.ToBytes().SequenceEqual(game.ToBytes()) && replay.Seed == ulong.MaxValue, "a replay plays back");
        Expect(game.Actions().SequenceEqual(replay.Actions) && replay.Board == null, "it has the game's actions");
        AllocatesNothing("an undo and its redo", index => game.Play(game.Undo()));
        Throws<ArgumentException>("another level", () => Match3Replay.FromBytes(game.ToBytes(), new Match3Level()));
        Throws<ArgumentException>("another level", () => Match3Game.FromBytes(game.ToBytes(), new Match3Level()));
        for (int action = 0; action < 5000; action++) game.AddMoves(1);
        Expect(Match3Replay.FromBytes(game.ToBytes()).Verify().AddedMoves == 5004, "a history grows");
    }

    static void CheckMatch3(byte[] bytes) {
        Match3Level level = Match3Level.FromBytes(bytes);
        Match3MovesAllocateNothing(level);
        ReplaysPlayBack(level);
        Match3(level, bytes);
    }
}
