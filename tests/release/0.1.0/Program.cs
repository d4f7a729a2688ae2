// A program written against the wrapper of release 0.1.0, which uses each public member of the Noripan namespace.
//
//   Program.exe LEVEL.bytes WORDS.nwl
//
// It prints what may never change. Of a search's result it prints only that it is valid.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Noripan;
using Noripan.Interop;

static class Program {
    static ulong hash = 1;

    static void Add(params object[] values) {
        foreach (object value in values) {
            if (value is Cell) Add(((Cell)value).Row, ((Cell)value).Col);
            else if (value is Array) Add(((Array)value).Cast<object>().ToArray());
            else hash = unchecked(((hash << 5 | hash >> 59) ^ (ulong)Convert.ToInt64(value)) * 0x100000001b3);
        }
    }

    // Prints the hash of these values, and of all that was added since the last time.
    static void Show(string name, params object[] values) {
        Add(values);
        Console.WriteLine($"{name} {hash:x16}");
        hash = 1;
    }

    // With its type named, a value does not compile once that type changes.
    static T Is<T>(T value) => value;

    static void Holds(bool claim, [CallerLineNumber] int line = 0) {
        if (!claim) throw new Exception($"line {line} does not hold");
    }

    static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception {
        try {
            call();
        } catch (T error) {
            return error;
        } catch (Exception error) {
            throw new Exception($"line {line} throws no {typeof(T).Name}", error);
        }
        throw new Exception($"line {line} throws nothing");
    }

    static void Values<T>(params T[] members) =>
        Console.WriteLine($"{typeof(T).Name} {string.Join(" ", members.Select(each => Convert.ToInt32(each)))}");

    static void Enums() {
        Values(CrosswordWords.None, CrosswordWords.Down, CrosswordWords.Across);
        Values(Match3Bot.Random, Match3Bot.Greedy, Match3Bot.Search);
        Values(Match3EventKind.Swap, Match3EventKind.Fire, Match3EventKind.Clear, Match3EventKind.Crack,
               Match3EventKind.Uncage, Match3EventKind.Jelly, Match3EventKind.Crate, Match3EventKind.Unspread,
               Match3EventKind.Spawn, Match3EventKind.Change, Match3EventKind.Fall, Match3EventKind.Collect,
               Match3EventKind.Spread, Match3EventKind.Shuffle);
        Values(Match3Goal.Score, Match3Goal.Color1, Match3Goal.Color2, Match3Goal.Color3, Match3Goal.Color4,
               Match3Goal.Color5, Match3Goal.Color6, Match3Goal.Color7, Match3Goal.Ingredients, Match3Goal.Jelly,
               Match3Goal.Blockers);
        Values(Match3Layer.Color, Match3Layer.Special, Match3Layer.Armor, Match3Layer.Cage, Match3Layer.Jelly,
               Match3Layer.Crate, Match3Layer.Spreader);
        Values(Match3Outcome.Playing, Match3Outcome.Won, Match3Outcome.OutOfMoves, Match3Outcome.NoMoves,
               Match3Outcome.Endless);
        Values(Match3Special.None, Match3Special.Row, Match3Special.Column, Match3Special.Area, Match3Special.Homing,
               Match3Special.Color, Match3Special.Ingredient);
        Values(YutBot.Random, YutBot.Heuristic, YutBot.Search);
        Values(YutCapture.UnderYut, YutCapture.Every, YutCapture.PerPiece, YutCapture.None);
        Values(YutEventKind.Throw, YutEventKind.Move, YutEventKind.Stack, YutEventKind.Capture, YutEventKind.Finish,
               YutEventKind.Lapse, YutEventKind.Turn, YutEventKind.Win);
        Values(YutOptions.None, YutOptions.AtOnce, YutOptions.BackDo, YutOptions.BackDoRetraces,
               YutOptions.BackDoFinishes, YutOptions.BackDoEnters, YutOptions.OptionalShortcuts,
               YutOptions.FinishOnLanding, YutOptions.ExactFinish);
        Values(YutThrow.BackDo, YutThrow.Nak, YutThrow.Do, YutThrow.Gae, YutThrow.Geol, YutThrow.Yut, YutThrow.Mo);
    }

    static void Basics() {
        Holds(Engine.Isa.Length > 0);
        Cell cell = new Cell(row: 1, col: 2), same = new Cell(1, 2);
        Holds(cell == same && cell != default(Cell) && cell.Equals(other: same) && cell.Equals(other: (object)same));
        Holds(Is<IEquatable<Cell>>(cell).GetHashCode() == same.GetHashCode());
        Console.WriteLine($"cell {cell.ToString()} {Is<int>(cell.Row)} {Is<int>(cell.Col)}");
        var context = new WorkContext();
        Maps.Scatter(300, 300, 0.5, 1, context: context);
        Holds(Is<long>(context.Progress) > 0);
        context.Cancel();
        Throws<OperationCanceledException>(() => Maps.Scatter(300, 300, 0.5, 1, context: context));
        var brief = new WorkContext(budget: 1);
        Holds(Throws<NoSolutionException>(() => Maps.Scatter(300, 300, 0.5, 1, context: brief)).BudgetSpent);
    }

    static void MapsAndGrids() {
        var into = new bool[13, 17];
        var context = new WorkContext();
        Show("maps by default", Maps.Scatter(17, 13, 0.5, 1), Maps.ScatterDotNet(17, 13, 0.5, -1),
             Maps.Caves(40, 30, 1), Maps.Rooms(40, 30, 1), Maps.Maze(17, 13, 1));
        Show("maps by position", Maps.Scatter(17, 13, 0.5, 1, 2, true, null, null),
             Maps.ScatterDotNet(17, 13, 0.5, 1, null, null), Maps.Caves(17, 13, 1, 2, 0.5, 3, 2, null, null),
             Maps.Rooms(17, 13, 1, 2, 3, 4, 2, 0.5, null, null), Maps.Maze(17, 13, 1, 2, 0.3, 2, null, null));
        Show("scatter", Maps.Scatter(width: 17, height: 13, fraction: 0.4, seed: ulong.MaxValue, index: 1, exact: true,
                                     into: into, context: context), into);
        Show("dotnet", Maps.ScatterDotNet(width: 17, height: 13, fraction: 0.4, seed: 2, into: into, context: context));
        Show("caves", Maps.Caves(width: 17, height: 13, seed: 3, index: 1, fraction: 0.5, steps: 2, corridorWidth: 2,
                                 into: into, context: context));
        Show("rooms", Maps.Rooms(width: 17, height: 13, seed: 4, index: 1, minRoom: 2, maxRoom: 4, corridorWidth: 2,
                                 loops: 0.5, into: into, context: context));
        Show("maze", Maps.Maze(width: 17, height: 13, seed: 5, index: 1, loops: 0.2, corridorWidth: 2, into: into,
                               context: context));
        bool[,] walls = Maps.Scatter(17, 13, 0.5, 6), cut = { { false, true, false }, { false, true, false } };
        MapMetrics m = Maps.Measure(walls: walls, exact: true, context: context);
        Show("measure", new int[] { m.Walls, m.Regions, m.DeadEnds, m.Loops, m.Chokepoints, m.PathLength }, m.Start,
             m.Goal, Maps.Measure(cut).Regions);
        Show("repair", Is<bool[,]>(Maps.Repair(walls: cut, context: context)), Maps.Repair(walls));
        int[,] labels = Grids.Label(mask: walls, count: out int count, connectivity: 8, into: new int[13, 17],
                                    context: context);
        Show("regions", labels, count, Grids.Label(walls, out count), count, Grids.IsConnected(cut),
             Grids.IsConnected(walls: walls, connectivity: 8, context: context));
        byte[,] cells = { { 1, 2, 1 }, { 2, 1, 1 } };
        Show("fill", Grids.FloodFill(cells, new Cell(1, 1)),
             Grids.FloodFill(cells: cells, start: new Cell(0, 0), connectivity: 8, into: new bool[2, 3],
                             context: context));
        int[,] steps = Grids.Distances(walls: walls, sources: new[] { m.Start }, into: labels, context: context);
        Cell[] path = Grids.Path(steps: steps, start: m.Goal);
        Show("distances", steps, Grids.Distances(walls, new[] { m.Goal }, labels, null), path.Length, path.Last());
        Holds(Grids.Path(Grids.Distances(cut, new[] { new Cell(0, 0) }), new Cell(0, 2)) == null);
        Throws<ArgumentException>(() => Maps.Scatter(8, 8, double.NaN, 1));
        Throws<ArgumentException>(() => Maps.Scatter(2, 3, 0.5, 1, into: into));
        Throws<ArgumentException>(() => Maps.Rooms(20, 20, 1, minRoom: 5, maxRoom: 4));
        Throws<ArgumentException>(() => Maps.Maze(9, 9, 1, corridorWidth: 0));
        Throws<ArgumentException>(() => Grids.IsConnected(walls, 6));
        Throws<ArgumentException>(() => Grids.IsConnected(new bool[0, 3]));
        Throws<ArgumentOutOfRangeException>(() => Maps.Caves(0, 8, 1));
        Throws<ArgumentOutOfRangeException>(() => Maps.Caves(8, 8, 1, steps: -1));
        Throws<ArgumentOutOfRangeException>(() => Grids.Path(steps, new Cell(13, 0)));
        Throws<ArgumentOutOfRangeException>(() => Grids.FloodFill(cells, new Cell(0, -1)));
        Throws<ArgumentNullException>(() => Maps.Measure(null));
        Throws<ArgumentNullException>(() => Grids.Distances(walls, null));
    }

    static bool Floods(byte[,] board, Cell start, byte[] moves) {
        var game = new FloodGame(board: board, start: start);
        foreach (byte color in moves) game.Play(color: color);
        return game.Won && game.MovesUsed == moves.Length;
    }

    static void FloodIt() {
        FloodLevel level = Flood.Generate(9, 7, 5, 7);
        FloodSolution best = Flood.Solve(level.Board);
        Show("flood level", level.Board, Is<int>(level.Par), Is<int>(best.LowerBound), best.Optimal);
        Holds(Floods(level.Board, default(Cell), level.Solution) && Floods(level.Board, default(Cell), best.Moves));
        var start = new Cell(1, 2);
        FloodLevel aimed = Flood.Generate(width: 9, height: 7, colors: 5, seed: 8, index: 1, par: 9, start: start,
                                          attempts: 3000, context: new WorkContext());
        FloodSolution fast = Flood.Solve(board: aimed.Board, start: start, fast: true, workBudget: 1000,
                                         memoryBudget: 1 << 20, context: new WorkContext());
        Holds(aimed.Par == 9 && Floods(aimed.Board, start, aimed.Solution) && Floods(aimed.Board, start, fast.Moves));
        Console.WriteLine("flood solutions valid");
        var game = new FloodGame(level.Board);
        for (byte move = 0; move < 12; move++) {
            Add(Is<int>(game.Play((byte)(move % 6))), game.Play(game.Color), game.MovesUsed, game.OwnedCount, game.Won);
            for (int row = 0; row < game.Height; row++) {
                for (int col = 0; col < game.Width; col++)
                    Add(Is<byte>(game[row: row, col: col]), game.Owns(row: row, col: col));
            }
        }
        Show("flood game");
        Holds(!Throws<NoSolutionException>(() => Flood.Generate(9, 7, 2, 1, 0, 40, start, 3, null)).BudgetSpent);
        Throws<ArgumentException>(() => Flood.Solve(level.Board, start, false, -1, 0, null));
        Throws<ArgumentException>(() => Flood.Solve(new byte[65, 1]));
        Throws<ArgumentOutOfRangeException>(() => Flood.Generate(9, 7, 36, 1));
        Throws<ArgumentOutOfRangeException>(() => Flood.Generate(9, 7, 5, 1, par: -1));
        Throws<ArgumentOutOfRangeException>(() => new FloodGame(level.Board, new Cell(7, 0)));
        Throws<ArgumentNullException>(() => new FloodGame(null));
    }

    static void Views(View<Match3Move> moves) {
        View<Match3Move>.Enumerator each = moves.GetEnumerator();
        Holds(each.MoveNext() && each.Current.Equals(moves[index: 0]) && Is<IEnumerator>(each).Current != null);
        each.Reset();
        Holds(each.MoveNext() && Is<IEnumerator<Match3Move>>(each).Current.Equals(moves[0]));
        each.Dispose();
        Holds(Is<IReadOnlyList<Match3Move>>(moves).SequenceEqual(moves.ToArray()));
        Throws<ArgumentOutOfRangeException>(() => Add(moves[moves.Count].To));
    }

    static void Match3(Match3Level level) {
        Match3Game game = new Match3Game(level: level, seed: 9, index: 2), spare = new Match3Game(new Match3Level(), 1);
        Add(spare.Read(), level.Width, level.Height, level.MoveLimit, level.HasCell(row: 0, col: 0));
        Views(game.LegalMoves());
        foreach (Match3Move? hint in new[] { game.Hint(), game.Hint(bot: Match3Bot.Search) }) {
            spare.CopyFrom(other: game);
            Holds(spare.Level == level && spare.Swap(move: hint.Value).Count > 0 && game.MovesUsed == 0);
        }
        while (!game.Over) {
            View<Match3Move> moves = game.LegalMoves();
            Match3Move move = moves[5 * game.MovesUsed % moves.Count];
            Add(Is<uint>(game.TileAt(cell: move.From)));
            foreach (Match3Event e in game.Swap(from: move.From, to: move.To)) {
                Add(Is<Match3EventKind>(e.Kind), Is<int>(e.Wave), Is<uint>(e.Tile), e.Cell, e.To, Is<int>(e.Color),
                    Is<Match3Special>(e.Special), Is<int>(e.Left));
            }
        }
        var grid = new byte[level.Height, level.Width];
        for (int layer = 0; layer < 7; layer++) Add(game.Read(layer: (Match3Layer)layer, into: grid), grid);
        for (int goal = 0; goal < 11; goal++) Add(Is<int>(game.GoalLeft(goal: (Match3Goal)goal)));
        Show("match3 game", Is<long>(game.Score), Is<long>(game.TilesCleared), Is<Match3Outcome>(game.Outcome),
             game.Won);
        Holds(game.Hint() == null);
        Throws<InvalidOperationException>(() => game.Swap(new Cell(1, 1), new Cell(1, 2)));
        game.Restart(seed: 10, index: 1);
        spare.Restart(10);
        Show("match3 restarts", game.Read(), spare.Read());
        foreach (Match3Result r in level.Simulate(3, 11))
            Add(Is<Match3Outcome>(r.Outcome), r.Won, Is<int>(r.MovesUsed), Is<long>(r.Score), Is<long>(r.TilesCleared));
        Show("match3 random bot");
        Match3Result[] greedy = level.Simulate(games: 2, seed: 11, bot: Match3Bot.Greedy, first: 1,
                                               context: new WorkContext());
        Holds(greedy.Length == 2 && greedy.All(r => r.Outcome != Match3Outcome.Playing));
        Console.WriteLine("match3 bots valid");
        Throws<ArgumentException>(() => game.Swap(new Cell(0, 0), new Cell(1, 1)));
        Throws<ArgumentException>(() => game.Hint((Match3Bot)(-1)));
        Throws<ArgumentException>(() => game.Read((Match3Layer)(-1)));
        Throws<ArgumentException>(() => Match3Level.FromBytes(new byte[5]));
        Throws<ArgumentOutOfRangeException>(() => game.Swap(new Cell(-1, 0), new Cell(0, 0)));
        Throws<ArgumentOutOfRangeException>(() => game.TileAt(new Cell(16, 0)));
        Throws<ArgumentOutOfRangeException>(() => game.GoalLeft((Match3Goal)(-1)));
        Throws<ArgumentOutOfRangeException>(() => level.Simulate(-1, 1, Match3Bot.Random, 0, null));
        Throws<ArgumentOutOfRangeException>(() => new Match3Level(9, 9, 1, 30, true));
        Throws<ArgumentOutOfRangeException>(() => new Match3Level(width: 0));
        Throws<ArgumentNullException>(() => new Match3Game(null, 1));
        Throws<ArgumentNullException>(() => game.CopyFrom(null));
    }

    static void Crosswords(byte[] bytes) {
        WordList words = WordList.FromBytes(bytes: bytes);
        Console.WriteLine($"words {Is<int>(words.Count)} {words.Contains(word: "no")}");
        Holds(Crossword.Generate(words, 1).Entries.Length > 1);
        CrosswordStage stage = Crossword.Generate(words: words, seed: 12, index: 1, stage: 40, size: 7,
                                                  context: new WorkContext());
        foreach (CrosswordEntry entry in stage.Entries) {
            Holds(words.Contains(entry.Answer) && Is<int>(entry.Number) > 0);
            Holds(entry.Answer[1] == stage.Grid[entry.Start.Row + (entry.Across ? 0 : 1),
                                                entry.Start.Col + (entry.Across ? 1 : 0)]);
        }
        Cell[] blanks = Enumerable.Range(0, 49).Select(i => new Cell(i / stage.Size, i % stage.Size))
                            .Where(cell => Is<bool[,]>(stage.Blanks)[cell.Row, cell.Col]).ToArray();
        Holds(Is<int[]>(stage.Tray).Length == blanks.Length && new CrosswordGame(stage).HintsLeft == 3);
        var game = new CrosswordGame(stage: stage, hints: 1);
        game.Place(0, blanks[0]);
        Holds(game.CellOf(tile: 0) == blanks[0] && game.Remove(cell: blanks[0]) == 0 && game.Remove(blanks[0]) == null);
        Holds(game.Hint() == blanks[0] && game.Hint() == null && game.HintsLeft == 0);
        foreach (Cell cell in blanks.Skip(1)) {
            int letter = Is<int[,]>(stage.Grid)[cell.Row, cell.Col];
            int tile = Enumerable.Range(0, blanks.Length).First(t => stage.Tray[t] == letter && game.CellOf(t) == null);
            CrosswordWords complete = game.Place(tile: tile, cell: cell);
            Holds(Is<int>(game.Shown(cell: cell)) == letter && (!game.Won || complete != CrosswordWords.None));
        }
        Holds(game.Won);
        Console.WriteLine("crossword stage valid");
        Throws<ArgumentException>(() => game.Remove(blanks[0]));
        Throws<ArgumentException>(() => game.Place(-1, blanks[0]));
        Throws<ArgumentException>(() => WordList.FromBytes(bytes.Take(bytes.Length / 2).ToArray()));
        Throws<ArgumentOutOfRangeException>(() => game.Shown(new Cell(7, 0)));
        Throws<ArgumentOutOfRangeException>(() => game.CellOf(blanks.Length));
        Throws<ArgumentOutOfRangeException>(() => new CrosswordGame(stage, -1));
        Throws<ArgumentOutOfRangeException>(() => Crossword.Generate(words, 1, 0, 0, 65, null));
        Throws<ArgumentNullException>(() => Crossword.Generate(null, 1));
        Throws<ArgumentNullException>(() => words.Contains(null));
    }

    static void Yut(YutRules rules) {
        YutGame game = new YutGame(rules: rules, seed: 13, index: 1), spare = new YutGame(new YutRules(), 1);
        Add(rules.Players, rules.Sides, rules.Pieces);
        Throws<InvalidOperationException>(() => game.Hint());
        game.Throw(result: YutThrow.Geol);
        Throws<InvalidOperationException>(() => game.Throw());
        Throws<ArgumentException>(() => game.Play(new YutMove(spent: YutThrow.Geol, source: 0, target: 4)));
        spare.CopyFrom(other: game);
        Holds(spare.Rules == rules && spare.Winner == null && spare.Hint(bot: YutBot.Heuristic).Target == 3);
        Holds(spare.Play(move: spare.Hint()).Count > 0 && game.Banked(kind: YutThrow.Geol) == 1);
        for (int step = 0; !game.Over; step++) {
            View<YutMove> moves = game.LegalMoves();
            foreach (YutMove m in moves) Add(Is<YutThrow>(m.Throw), Is<int>(m.Source), Is<int>(m.Target));
            foreach (YutEvent e in game.MustThrow ? game.Throw() : game.Play(moves[step % moves.Count])) {
                Add(Is<YutEventKind>(e.Kind), Is<YutThrow>(e.Throw),
                    new int[] { e.Player, e.Side, e.Source, e.Target, e.Pieces });
            }
            for (int at = 0; at <= 30; at++) Add(Is<int>(game.PiecesAt(side: game.Side, station: at)), game.Player);
        }
        Show("yut game", Is<int?>(game.Winner).Value);
        Throws<InvalidOperationException>(() => game.Throw());
        Throws<ArgumentException>(() => new YutRules(2, 4, YutOptions.BackDo, 0, 0, null, YutCapture.None));
        Throws<ArgumentException>(() => new YutRules(options: YutOptions.BackDoEnters));
        Throws<ArgumentOutOfRangeException>(() => new YutRules(pieces: 0));
        Throws<ArgumentOutOfRangeException>(() => new YutRules(players: 1));
        Throws<ArgumentOutOfRangeException>(() => game.PiecesAt(0, 31));
        Throws<ArgumentOutOfRangeException>(() => game.Banked((YutThrow)6));
        Throws<ArgumentNullException>(() => new YutGame(null, 1));
    }

    static unsafe void RawLayer() {
        Holds(Native.noripan_abi_version() == Native.NORIPAN_ABI_VERSION);
        var walls = new byte[13, 17];
        var context = new noripan_context { cancel = 0, budget = 0 };
        noripan_maps_metrics metrics;
        noripan_yut_rules rules;
        noripan_yut_game game;
        fixed (byte* cells = walls) {
            Add(Native.noripan_maps_scatter(context: &context, height: 13, width: 17, fraction: 0.5,
                                            flags: Native.NORIPAN_SCATTER_EXACT, seed: 14, first: 1, count: 1,
                                            walls: cells));
            Add(Native.noripan_maps_measure(null, cells, 1, 13, 17, 1, &metrics), metrics.walls, metrics.start[1]);
            Holds(Native.noripan_maps_maze(null, 13, 17, 0, 0, 1, 0, 1, cells) == Native.NORIPAN_BAD_ARGUMENT);
        }
        Add(Native.noripan_yut_default_rules(&rules), Native.noripan_yut_start(&game, &rules, 15, 0));
        noripan_yut_game copy = game;
        Add(Native.noripan_yut_throw(&copy, Native.NORIPAN_YUT_OWN_STICKS, null), copy.state.held, game.state.owed);
        Show("raw layer", walls, sizeof(noripan_match3_design), sizeof(noripan_match3_game));
    }

    static void Main(string[] paths) {
        Enums();
        Basics();
        MapsAndGrids();
        FloodIt();
        Match3(Match3Level.FromBytes(bytes: File.ReadAllBytes(paths[0])));
        Match3(new Match3Level(width: 7, height: 6, colors: 5, moveLimit: 8, specials: false));
        Crosswords(File.ReadAllBytes(paths[1]));
        Yut(new YutRules());
        Yut(new YutRules(players: 4, pieces: 3, options: YutOptions.AtOnce | YutOptions.OptionalShortcuts, flat: 0.6,
                         nak: 0.1, teams: 2, capture: YutCapture.PerPiece));
        RawLayer();
    }
}
