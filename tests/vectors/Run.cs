// Reads vectors from standard input, and prints each one's hash from the C# wrapper. See conformance.py.
using System;
using System.IO;
using Noripan;

static class Run {
    const int SimulatedGames = 5, AddedMoves = 3;

    static ulong hash, seed, index;
    static int width, height, option;

    static void Add(params long[] values) {
        foreach (long value in values) hash = unchecked(((hash << 5 | hash >> 59) ^ (ulong)value) * 0x100000001b3);
    }

    static void AddAll(Array values) {
        foreach (object value in values) Add(Convert.ToInt64(value));
    }

    static void Measure() {
        MapMetrics m = Maps.Measure(Maps.Scatter(width, height, 0.5, seed, index), exact: option == 1);
        Add(m.Regions, m.DeadEnds, m.Loops, m.Chokepoints, m.Start.Row, m.Start.Col, m.Goal.Row, m.Goal.Col);
        Add(m.PathLength);
    }

    static void Grid() {
        bool[,] walls = Maps.Scatter(width, height, 0.5, seed, index);
        var center = new Cell(height / 2, width / 2);
        int[,] labels = Grids.Label(walls, out int count, option), steps = Grids.Distances(walls, new[] { center });
        Add(Grids.IsConnected(walls, option) ? 1 : 0, count);
        AddAll(labels);
        AddAll(steps);
        var rings = new byte[height, width];
        for (int row = 0; row < height; row++) {
            for (int col = 0; col < width; col++) rings[row, col] = (byte)(steps[row, col] / 8 % 2);
        }
        AddAll(Grids.FloodFill(rings, center, option, into: walls));
    }

    static void PlayFlood() {
        FloodLevel level = Flood.Generate(width, height, option, seed, index);
        FloodSolution solution = Flood.Solve(level.Board);
        var game = new FloodGame(level.Board);
        AddAll(level.Board);
        Add(level.Par, solution.LowerBound);
        foreach (byte color in solution.Moves) Add(color, game.Play(color));
    }

    static void AddEvents(View<Match3Event> events) {
        foreach (Match3Event e in events) {
            Add((int)e.Kind, e.Wave, e.Tile, e.Cell.Row, e.Cell.Col, e.To.Row, e.To.Col, e.Color, e.Piece, e.Left);
        }
    }

    static void PlayMatch3(Match3Level level) {
        var game = new Match3Game(level, seed, index);
        while (!game.Over) {
            View<Match3Move> moves = game.LegalMoves();
            AddEvents(game.Swap(moves[7 * game.MovesUsed % moves.Count]));
        }
        AddAll(game.Read());
        Add(game.Score, (int)game.Outcome);
    }

    static void PlayMatch3Pieces(Match3Level level) {
        var game = new Match3Game(level, seed, index);
        game.AddMoves(AddedMoves);
        AddEvents(game.AddSpecial(Match3Special.Area));
        for (int n = 0; !game.Over; n++) {
            View<Match3Move> moves = game.LegalMoves();
            AddEvents(game.Swap(moves[n % 3 > 0 ? 7 * n % moves.Count : moves.Count - 1]));
            if (n % option > 0 || game.Over) continue;
            int row = 5 * n % level.Height, col = n % (level.Width - 1);
            AddEvents(game.Use(Match3Booster.Hammer + n / option % 6, new Cell(row, col), new Cell(row, col + 1)));
        }
        AddAll(game.Read());
        AddAll(game.ReadTimers());
        Add(game.Score, game.Stars, game.MovesLeft, (int)game.Outcome);
        foreach (string kind in "ice stone cake bomb fence key chest hive paint fossil vine".Split(' ')) {
            byte[,] layers = game.ReadPieces(kind), below = game.ReadPieces(kind, below: true);
            for (int row = 0; row < level.Height; row++) {
                for (int col = 0; col < level.Width; col++) Add(layers[row, col] + 16 * below[row, col]);
            }
        }
        foreach (string goal in "color1 ingredients line+area stone cake paint".Split(' ')) {
            if (game.GoalLeft(goal) > 0) Add(game.GoalLeft(goal));
        }
    }

    static void SimulateMatch3(Match3Level level) {
        foreach (Match3Result r in level.Simulate(SimulatedGames, seed, (Match3Bot)option, index)) {
            Add((int)r.Outcome, r.MovesUsed, r.Score, r.TilesCleared);
        }
    }

    static void MakeStage(WordList words) {
        CrosswordStage stage = Crossword.Generate(words, seed, index, stage: option, size: width);
        AddAll(stage.Grid);
        AddAll(stage.Blanks);
        AddAll(stage.Tray);
    }

    static void PlayYut() {
        var game = new YutGame(new YutRules(players: width, pieces: height, flat: 0.6), seed, index);
        while (!game.Over) {
            foreach (YutEvent e in game.MustThrow ? game.Throw() : game.Play(game.Hint((YutBot)option))) {
                Add((int)e.Kind, e.Player, e.Side, (int)e.Throw, e.Source, e.Target, e.Pieces);
            }
        }
    }

    static void PlayYutExpert() {
        var game = new YutGame(new YutRules(players: width, pieces: height), seed, index);
        while (!game.Over) {
            if (game.MustThrow) {
                game.Throw();
                continue;
            }
            foreach (double chance in game.MoveChances()) Add((int)(chance * (1 << 24)));
            YutMove move = game.Hint(YutBot.Expert, option / 100.0);
            Add((int)move.Throw, move.Source, move.Target);
            game.Play(move);
        }
    }

    static void Main(string[] paths) {
        Match3Level exported = Match3Level.FromBytes(File.ReadAllBytes(paths[0]));
        WordList words = WordList.FromBytes(File.ReadAllBytes(paths[1]));
        Console.WriteLine(Engine.Isa);
        for (string line; (line = Console.ReadLine()) != null;) {
            string[] parts = line.Split(' ');
            hash = 1;
            seed = ulong.Parse(parts[1]);
            index = ulong.Parse(parts[2]);
            width = int.Parse(parts[3]);
            height = int.Parse(parts[4]);
            option = int.Parse(parts[5]);
            switch (parts[0]) {
                case "scatter": AddAll(Maps.Scatter(width, height, option / 100.0, seed, index)); break;
                case "scatter_exact": AddAll(Maps.Scatter(width, height, option / 100.0, seed, index, true)); break;
                case "scatter_dotnet": AddAll(Maps.ScatterDotNet(width, height, option / 100.0, (int)seed)); break;
                case "caves": AddAll(Maps.Caves(width, height, seed, index, corridorWidth: option)); break;
                case "rooms": AddAll(Maps.Rooms(width, height, seed, index, corridorWidth: option)); break;
                case "maze": AddAll(Maps.Maze(width, height, seed, index, 0.1, corridorWidth: option)); break;
                case "chunks":
                    for (int kind = 0; kind < 4; kind++)
                        AddAll(Maps.Chunk((ChunkKind)kind, -(long)index, (long)index, width, height, seed, option));
                    break;
                case "measure": Measure(); break;
                case "grid": Grid(); break;
                case "flood": PlayFlood(); break;
                case "match3": PlayMatch3(new Match3Level(width, height, colors: option)); break;
                case "match3_level": PlayMatch3(exported); break;
                case "match3_pieces": PlayMatch3Pieces(Match3Level.FromBytes(File.ReadAllBytes(paths[2]))); break;
                case "match3_bots": SimulateMatch3(exported); break;
                case "crossword": MakeStage(words); break;
                case "yut": PlayYut(); break;
                case "yut_expert": PlayYutExpert(); break;
            }
            Console.WriteLine(hash.ToString("x16"));
        }
    }
}
