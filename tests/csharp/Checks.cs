// What the conformance vectors leave out: errors, allocation, cancellation and the rest of the wrapper's surface.
// Prints the size of each raw struct.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using Noripan;

static class Checks {
    static void Expect(bool holds, string claim) {
        if (!holds) throw new Exception($"expected that {claim}");
    }

    static void Throws<T>(string words, Action call) where T : Exception {
        try {
            call();
        } catch (T error) when (error.Message.Contains(words)) {
            return;
        }
        throw new Exception($"expected {typeof(T).Name}: {words}");
    }

    // The first run is for the JIT compiler.
    static long BytesAllocatedBy(Action call) {
        call();
        long before = GC.GetAllocatedBytesForCurrentThread();
        call();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void MovesAllocateNothing(Match3Level level, CrosswordStage stage) {
        Expect(BytesAllocatedBy(() => Maps.Maze(9, 9, 1)) > 0, "the measure sees a new array");
        var match3 = new Match3Game(level, 1);
        var board = match3.Read();
        var yutStart = new YutGame(new YutRules(), 1);
        var yut = new YutGame(new YutRules(), 2);
        var flood = new FloodGame(Flood.Generate(10, 10, 5, 1).Board);
        var crossword = new CrosswordGame(stage);
        Cell blank = Blanks(stage)[0];
        var walls = new bool[64, 64];
        int events = 0;
        long bytes = BytesAllocatedBy(() => {
            for (ulong index = 0; index < 50; index++) {
                for (match3.Restart(1, index); !match3.Over; match3.Read(into: board)) {
                    foreach (Match3Event e in match3.Swap(match3.Hint() ?? match3.LegalMoves()[0])) events++;
                }
                for (yut.CopyFrom(yutStart); !yut.Over;) {
                    foreach (YutEvent e in yut.MustThrow ? yut.Throw() : yut.Play(yut.Hint(YutBot.Heuristic)))
                        events++;
                }
                flood.Play((byte)(index % 5));
                crossword.Place(0, blank);
                crossword.Remove(blank);
                Maps.Scatter(64, 64, 0.5, 1, index, into: walls);
            }
        });
        Expect(bytes == 0 && events > 10000, $"{events} events take no memory, not {bytes} bytes");
    }

    static void GridsAndMaps() {
        bool[,] walls = { { false, true, false }, { false, true, false } };
        Expect(!Grids.IsConnected(walls) && Grids.IsConnected(Maps.Repair(walls)), "a repair connects");
        int[,] steps = Grids.Distances(walls, new[] { new Cell(0, 0) });
        Expect(Grids.Path(steps, new Cell(1, 0)).SequenceEqual(new[] { new Cell(1, 0), new Cell(0, 0) }),
               "a path leads");
        Expect(Grids.Path(steps, new Cell(0, 2)) == null, "no path crosses a wall");
        Expect(Grids.Distances(walls, new Cell[0])[0, 0] == -1, "no sources reach nothing");
        for (int side = 1; side < 8; side++) Expect(Grids.IsConnected(Maps.Rooms(side, 3, 1)), "tiny maps have rooms");
        Throws<ArgumentException>("fraction must be from 0 to 1", () => Maps.Scatter(8, 8, double.NaN, 1));
        Throws<ArgumentException>("width must be from 1 to 16384", () => Maps.Caves(0, 8, 1));
        Throws<ArgumentException>("3 rows of 2 cells", () => Maps.Scatter(2, 3, 0.5, 1, into: walls));
        Throws<ArgumentException>("connectivity must be 4 or 8", () => Grids.IsConnected(walls, 6));
        Throws<ArgumentException>("(2, 0) is outside the 3x2 grid", () => Grids.Path(steps, new Cell(2, 0)));
        Throws<ArgumentNullException>("walls", () => Maps.Measure(null));
    }

    static void LongCallsStop() {
        byte[,] board = new byte[40, 40];
        var random = new Random(1);
        for (int cell = 0; cell < board.Length; cell++) board[cell / 40, cell % 40] = (byte)random.Next(8);
        FloodSolution brief = Flood.Solve(board, workBudget: 1000);
        var game = new FloodGame(board);
        foreach (byte color in brief.Moves) game.Play(color);
        Expect(!brief.Optimal && game.Won && game[39, 39] == game.Color, "a small budget still gives a solution");
        Throws<NoSolutionException>("budget", () => Flood.Solve(board, context: new WorkContext(budget: 1000)));
        var context = new WorkContext();
        new Thread(() => {
            SpinWait.SpinUntil(() => context.Progress > 0);
            GC.Collect();
            context.Cancel();
        }).Start();
        Throws<OperationCanceledException>("canceled", () => Flood.Solve(board, context: context));
    }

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
        Throws<ArgumentException>("another version", () => Match3Level.FromBytes(bytes));
    }

    static void Yut() {
        var game = new YutGame(new YutRules(), 1);
        Throws<InvalidOperationException>("a throw is due", () => game.Hint());
        game.Throw(YutThrow.Geol);
        Expect(game.Banked(YutThrow.Geol) == 1, "a throw is banked");
        Throws<InvalidOperationException>("a move is due", () => game.Throw());
        Throws<ArgumentException>("not one of LegalMoves", () => game.Play(new YutMove(YutThrow.Geol, 0, 4)));
        game.Play(new YutMove(YutThrow.Geol, 0, 3));
        Expect(game.PiecesAt(0, 3) == 1 && game.PiecesAt(1, 3) == 0 && game.PiecesAt(0, 0) == 3, "a piece enters");
        Expect(game.Player == 1 && game.Winner == null, "the turn passes");
        Throws<ArgumentException>("flat must be", () => new YutRules(flat: 0));
    }

    static Cell[] Blanks(CrosswordStage stage) =>
        Enumerable.Range(0, stage.Blanks.Length).Select(i => new Cell(i / stage.Size, i % stage.Size))
            .Where(cell => stage.Blanks[cell.Row, cell.Col]).ToArray();

    static void Crosswords(WordList words, CrosswordStage stage, byte[] bytes) {
        Expect(stage.Entries.Length > 3 && stage.Entries.All(each => words.Contains(each.Answer)), "entries are words");
        Expect(!words.Contains("") && !words.Contains("no"), "other text is no word");
        var game = new CrosswordGame(stage, hints: 1);
        Cell[] blanks = Blanks(stage);
        Expect(game.Hint() == blanks[0] && game.Hint() == null && game.Remove(blanks[1]) == null, "one hint is given");
        foreach (Cell cell in blanks.Skip(1)) {
            int letter = stage.Grid[cell.Row, cell.Col];
            game.Place(Enumerable.Range(0, blanks.Length).First(t => stage.Tray[t] == letter && game.CellOf(t) == null),
                       cell);
            Expect(game.Shown(cell) == letter, "a tile shows");
        }
        Expect(game.Won, "the right tiles win");
        Throws<ArgumentException>("hint", () => game.Remove(blanks[0]));
        Throws<ArgumentException>("damaged", () => WordList.FromBytes(bytes.Take(bytes.Length / 2).ToArray()));
        Throws<ArgumentException>("damaged", () => WordList.FromBytes(new byte[0]));
    }

    static void Main(string[] paths) {
        byte[] levelBytes = File.ReadAllBytes(paths[0]), wordBytes = File.ReadAllBytes(paths[1]);
        Match3Level level = Match3Level.FromBytes(levelBytes);
        WordList words = WordList.FromBytes(wordBytes);
        CrosswordStage stage = Crossword.Generate(words, 1);
        MovesAllocateNothing(level, stage);
        GridsAndMaps();
        LongCallsStop();
        Match3(level, levelBytes);
        Yut();
        Crosswords(words, stage, wordBytes);
        foreach (Type type in typeof(Engine).Assembly.GetTypes().Where(t => t.IsValueType &&
                                                                            t.Name.StartsWith("noripan_"))) {
            Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)}");
        }
    }
}
