using System;
using Noripan;

static partial class Checks {
    static void Yut() {
        var game = new YutGame(new YutRules(), 1);
        Throws<InvalidOperationException>("must throw", () => game.Hint());
        game.Throw(YutThrow.Geol);
        Expect(game.Banked(YutThrow.Geol) == 1, "a throw is banked");
        Throws<InvalidOperationException>("must play", () => game.Throw());
        Throws<ArgumentException>("must play one of (3, 0, 3)", () => game.Play(new YutMove(YutThrow.Geol, 0, 4)));
        Expect(game.Hint(YutBot.Expert, skill: 0.5).Target == 3, "the expert makes the only move");
        Expect(Math.Abs(game.MoveChances()[0] - 0.5) < 0.05, "the first move leaves an even game");
        Expect(!game.Rules.ChancesAreRough && new YutRules(players: 3).ChancesAreRough, "three sides are rough");
        Throws<ArgumentException>("skill must be", () => game.Hint(skill: 2));
        game.Play(new YutMove(YutThrow.Geol, 0, 3));
        Expect(game.PiecesAt(0, 3) == 1 && game.PiecesAt(1, 3) == 0 && game.PiecesAt(0, 0) == 3, "a piece enters");
        Expect(game.Player == 1 && game.Winner == null, "the turn passes");
        Throws<ArgumentException>("flat must be", () => new YutRules(flat: 0));
    }

    static void YutMovesAllocateNothing() {
        YutGame start = new YutGame(new YutRules(), 1), game = new YutGame(new YutRules(), 2);
        int events = 0;
        AllocatesNothing("a Yut game", index => {
            for (game.CopyFrom(start); !game.Over;) {
                foreach (YutEvent e in game.MustThrow ? game.Throw() : game.Play(game.Hint(YutBot.Heuristic))) events++;
            }
        });
        Expect(events > 1000, $"the games have many events, not {events}");
    }

    static void CheckYut() {
        Yut();
        YutMovesAllocateNothing();
    }
}
