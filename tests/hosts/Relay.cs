// One leg of a game that passes from host to host. See saves.py.
using System.IO;
using Noripan;

static class Relay {
    const ulong Seed = ulong.MaxValue - 2;

    static byte[] PlayFlood(byte[] bytes, bool starts, int steps) {
        FloodGame game = starts ? Flood.OpenPack(bytes)[1].NewGame() : FloodGame.FromBytes(bytes);
        if (!starts) game.Undo();
        while (steps-- > 0 && !game.Over) game.Play((byte)((game.Color + 1) % 4));
        return game.ToBytes();
    }

    static byte[] PlayMatch3(byte[] bytes, bool starts, int steps) {
        Match3Game game = starts ? new Match3Game(Match3.OpenPack(bytes)[1], Seed) : Match3Game.FromBytes(bytes);
        if (!starts) game.Undo();
        while (steps-- > 0 && !game.Over) {
            game.Swap(game.Hint(skill: 0.5).Value);
            if (!game.Over && game.MovesUsed % 3 == 0) game.Use(Match3Booster.Hammer, new Cell(2, 2));
        }
        return game.ToBytes();
    }

    static byte[] PlayCrossword(byte[] bytes, bool starts, int steps) {
        CrosswordGame game = starts ? new CrosswordGame(Crossword.OpenPack(bytes)[1],
                                                        1000) : CrosswordGame.FromBytes(bytes);
        if (!starts) game.Undo();
        while (steps-- > 0) game.Hint();
        return game.ToBytes();
    }

    static byte[] PlayYut(byte[] bytes, bool starts, int steps) {
        YutGame game = starts ? new YutGame(new YutRules(players: 3), Seed) : YutGame.FromBytes(bytes);
        while (steps-- > 0 && !game.Over) {
            if (game.MustThrow) game.Throw();
            else game.Play(game.Hint(YutBot.Expert, 0.5));
        }
        return game.ToBytes();
    }

    static void Main(string[] arguments) {
        byte[] bytes = File.ReadAllBytes(arguments[2]);
        bool starts = arguments[1] == "start";
        int steps = int.Parse(arguments[4]);
        switch (arguments[0]) {
            case "flood": bytes = PlayFlood(bytes, starts, steps); break;
            case "match3": bytes = PlayMatch3(bytes, starts, steps); break;
            case "crossword": bytes = PlayCrossword(bytes, starts, steps); break;
            default: bytes = PlayYut(bytes, starts, steps); break;
        }
        File.WriteAllBytes(arguments[3], bytes);
    }
}
