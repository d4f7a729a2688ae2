using System;
using System.Collections.Generic;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>A match-3 level. It never changes, so any number of games and threads may share it.</summary>
    public sealed unsafe class Match3Level {
        internal readonly long[] State;
        readonly bool[,] cells;
        readonly string[] names; // by a goal's index, which for a piece is NORIPAN_MATCH3_GOAL_PIECE past its number

        /// <summary>
        /// A full board with no goals, which is played to the move limit. A null takes the kernel's default.
        /// </summary>
        public Match3Level(int? width = null, int? height = null, int? colors = null, int? moveLimit = null,
                           bool? specials = null)
            : this(Plain(width, height, colors, moveLimit, specials)) { }

        Match3Level(long[] state) {
            noripan_match3_level_info info;
            Calls.Match3LevelDescribe(State = state, &info, sizeof(noripan_match3_level_info));
            Width = info.width;
            Height = info.height;
            Colors = info.colors;
            MoveLimit = info.move_limit;
            CanTap = info.tap != 0;
            fixed (bool* grid = cells = new bool[Height, Width]) Calls.Match3LevelShape(state, (byte*)grid, null);
            var kinds = new Match3Kind[info.kind_count];
            for (int i = 0; i < kinds.Length; i++) {
                noripan_match3_kind kind;
                Calls.Match3LevelKind(state, NORIPAN_MATCH3_PIECE_OWN + i, &kind, sizeof(noripan_match3_kind));
                kinds[i] = new Match3Kind(&kind);
            }
            const int known = NORIPAN_MATCH3_GOAL_PIECE + NORIPAN_MATCH3_PIECE_OWN;
            var goals = new Dictionary<string, int>();
            names = new string[known + kinds.Length];
            for (int goal = 0; goal < names.Length; goal++) {
                names[goal] = goal < known ? Text(noripan_match3_goal_name(goal)) : kinds[goal - known].Name;
                if (info.goals[goal] != 0) goals[names[goal]] = info.goals[goal];
            }
            Kinds = kinds;
            Goals = goals;
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>The highest color in use. Colors count from 1.</summary>
        public int Colors { get; }

        /// <summary>The moves that a game may use.</summary>
        public int MoveLimit { get; }

        /// <summary>Whether tapping a special fires it.</summary>
        public bool CanTap { get; }

        /// <summary>The amount of each goal, by the name that a game's GoalLeft takes. -1 is all of a kind.</summary>
        public IReadOnlyDictionary<string, int> Goals { get; }

        /// <summary>The level's own kinds of piece.</summary>
        public IReadOnlyList<Match3Kind> Kinds { get; }

        /// <summary>
        /// Loads what <c>noripan match3 export</c> wrote, such as the bytes of a TextAsset; or the level of a saved
        /// game.
        /// </summary>
        public static Match3Level FromBytes(byte[] bytes) =>
            new Match3Level(Calls.Match3LevelLoad(NotNull(bytes, nameof(bytes))));

        /// <summary>The level as every host and command loads it.</summary>
        public byte[] ToBytes() => Calls.Match3LevelSave(State);

        /// <summary>False for a hole.</summary>
        public bool HasCell(int row, int col) => cells[row, col];

        /// <summary>The name of an event's Piece: "tile" for a plain one, a special, or a kind.</summary>
        public string PieceName(int piece) {
            int last = names.Length - 1 - NORIPAN_MATCH3_GOAL_PIECE;
            return names[NORIPAN_MATCH3_GOAL_PIECE + InRange(piece, 0, last, nameof(piece))];
        }

        /// <summary>The rising scores that earn each star, in a new array.</summary>
        public long[] StarScores() =>
            ItemsOf<long>(Calls.Match3LevelPart(State, NORIPAN_MATCH3_PART_STARS), sizeof(long));

        /// <summary>What falls out of each From enters its To.</summary>
        public Match3Move[] Portals() => Links(NORIPAN_MATCH3_PART_PORTALS);

        /// <summary>Each cell of a conveyor, and the next.</summary>
        public Match3Move[] Conveyors() => Links(NORIPAN_MATCH3_PART_CONVEYORS);

        /// <summary>Where refills enter, pieces leave or tiles fall to, in <c>into</c> if given.</summary>
        public byte[,] ReadFlow(Match3Flow which, byte[,] into = null) {
            fixed (byte* grid = into = Output(into, Height, Width)) Calls.Match3LevelFlow(State, (int)which, grid);
            return into;
        }

        /// <summary>Has a bot play games <c>first</c> onward of a seed to their end.</summary>
        public Match3Result[] Simulate(int games, ulong seed, Match3Bot? bot = null, ulong first = 0,
                                       WorkContext context = null, double? skill = null) {
            var options = Defaults.Match3Simulate();
            options.bot = (long?)bot ?? options.bot;
            options.skill = skill ?? options.skill;
            var results = new Match3Result[Math.Max(games, 0)];
            fixed (Match3Result* rows = results) {
                Calls.Match3SimulateGames(context, &options, State, seed, first, games, (noripan_match3_game_info*)rows,
                                          sizeof(Match3Result), null, 0, null);
            }
            return results;
        }

        /// <summary>The first index from <c>start</c> on that has a name.</summary>
        internal int IndexOf(string name, int start, string what) {
            int goal = Array.IndexOf(names, name, start);
            if (goal < 0) throw new ArgumentException($"the level has no {what} named \"{name}\"", what);
            return goal;
        }

        static long[] Plain(int? width, int? height, int? colors, int? moveLimit, bool? specials) {
            var options = Defaults.Match3Level();
            options.width = width ?? options.width;
            options.height = height ?? options.height;
            options.colors = colors ?? options.colors;
            options.move_limit = moveLimit ?? options.move_limit;
            options.specials = Flag(specials) ?? options.specials;
            return Calls.Match3LevelMake(&options);
        }

        Match3Move[] Links(int part) {
            int[] numbers = ItemsOf<int>(Calls.Match3LevelPart(State, part), sizeof(int));
            var links = new Match3Move[numbers.Length / 4];
            for (int i = 0; i < links.Length; i++) {
                links[i] = new Match3Move(numbers[4 * i], numbers[4 * i + 1], numbers[4 * i + 2], numbers[4 * i + 3]);
            }
            return links;
        }
    }

    /// <summary>What it takes to draw a kind of piece.</summary>
    public sealed class Match3Kind {
        internal unsafe Match3Kind(noripan_match3_kind* kind) {
            Name = Text(kind->name);
            Place = (Match3Place)kind->where;
            Layers = kind->layers;
            Height = kind->height;
            Width = kind->width;
        }

        /// <summary>As in the level's file.</summary>
        public string Name { get; }

        /// <summary>Where on its cell it is.</summary>
        public Match3Place Place { get; }

        /// <summary>The hits that clear a new one.</summary>
        public int Layers { get; }

        /// <summary>The rows that one piece covers.</summary>
        public int Height { get; }

        /// <summary>The columns that one piece covers.</summary>
        public int Width { get; }
    }

    /// <summary>How one simulated game ended.</summary>
    public struct Match3Result {
#pragma warning disable 649 // the library writes it
        noripan_match3_game_info raw;
#pragma warning restore 649

        /// <summary>Why it ended.</summary>
        public Match3Outcome Outcome => (Match3Outcome)raw.outcome;

        /// <summary>Whether it met its goals.</summary>
        public bool Won => Outcome == Match3Outcome.Won;

        /// <summary>The moves played.</summary>
        public int MovesUsed => raw.moves_used;

        /// <summary>The points.</summary>
        public long Score => raw.score;

        /// <summary>The tiles cleared.</summary>
        public long TilesCleared => raw.tiles_cleared;

        /// <summary>The stars that the score reached.</summary>
        public int Stars => raw.stars;
    }
}
