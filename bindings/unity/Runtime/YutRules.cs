using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>The house rules that are on or off.</summary>
    [Flags]
    public enum YutOptions {
        /// <summary>All are off.</summary>
        None = 0,

        /// <summary>Spend each throw as it falls, in place of banking them.</summary>
        AtOnce = NORIPAN_YUT_AT_ONCE,

        /// <summary>The marked stick alone is back-do, and not do. The next three need it.</summary>
        BackDo = NORIPAN_YUT_BACK_DO,

        /// <summary>From 15, 20 and 23, back-do goes back the way the stack came.</summary>
        BackDoRetraces = NORIPAN_YUT_BACK_DO_RETRACES,

        /// <summary>Back-do finishes a piece from station 1.</summary>
        BackDoFinishes = NORIPAN_YUT_BACK_DO_FINISHES,

        /// <summary>Back-do enters a waiting piece on station 20.</summary>
        BackDoEnters = NORIPAN_YUT_BACK_DO_ENTERS,

        /// <summary>From 5, 10 and 23 a piece may also go straight on.</summary>
        OptionalShortcuts = NORIPAN_YUT_OPTIONAL_SHORTCUTS,

        /// <summary>Reaching station 20 is enough to finish.</summary>
        FinishOnLanding = NORIPAN_YUT_FINISH_ON_LANDING,

        /// <summary>A throw that overshoots cannot be played.</summary>
        ExactFinish = NORIPAN_YUT_EXACT_FINISH,
    }

    /// <summary>
    /// A set of rules for Yut Nori. It never changes, so any number of games and threads may share it.
    /// </summary>
    public sealed unsafe class YutRules {
        internal readonly noripan_yut_rules_options Raw;

        /// <summary>
        /// With <c>teams</c>, player p plays for side p % teams. <c>flat</c> is the chance that a stick falls flat side
        /// up, and <c>nak</c> that a throw is lost. An argument that is null takes the kernel's default.
        /// </summary>
        public YutRules(int? players = null, int? pieces = null, YutOptions? options = null, double? flat = null,
                        double? nak = null, int? teams = null, YutCapture? capture = null)
            : this(Chosen(players, pieces, options, flat, nak, teams, capture)) { }

        internal YutRules(noripan_yut_rules_options rules) {
            Sides = Calls.YutRulesCheck(&rules);
            ChancesAreRough = Calls.YutExpertCovers(&rules) == 0;
            Raw = rules;
        }

        /// <summary>The number of players.</summary>
        public int Players => (int)Raw.players;

        /// <summary>The number of teams, or else of players.</summary>
        public int Sides { get; }

        /// <summary>The pieces of each side.</summary>
        public int Pieces => (int)Raw.pieces;

        /// <summary>The Expert was not trained for these rules. It still plays, but its chances are rough.</summary>
        public bool ChancesAreRough { get; }

        /// <summary>The stations that a throw can take a piece to, shortcut first, in a new array.</summary>
        public int[] Destinations(int station, YutThrow spent) {
            var rules = Raw;
            int* targets = stackalloc int[2];
            var found = new int[Calls.YutRulesDestinations(&rules, station, (int)spent, NORIPAN_UNSET, targets)];
            for (int i = 0; i < found.Length; i++) found[i] = targets[i];
            return found;
        }

        /// <summary>Has a bot for each player play games <c>first</c> onward of a seed.</summary>
        public YutResult[] Simulate(int games, ulong seed, YutBot[] bots = null, double[] skills = null,
                                    ulong first = 0, YutTable table = null, WorkContext context = null) {
            if ((bots?.Length ?? Players) != Players || (skills?.Length ?? Players) != Players) {
                throw new ArgumentException(
                    $"bots and skills must each have an item for each of the {Players} players");
            }
            var rules = Raw;
            var options = Defaults.YutSimulate();
            var results = new YutResult[Math.Max(games, 0)];
            fixed (YutBot* seats = bots) fixed (double* levels = skills) fixed (byte* values = table?.Stored)
            fixed (YutResult* rows = results) {
                options.bots = (int*)seats;
                options.skills = levels;
                options.table = values;
                options.table_size = Bytes(table?.Stored);
                Calls.YutSimulateGames(context, &rules, &options, seed, first, games, (noripan_yut_result*)rows, null);
            }
            return results;
        }

        static noripan_yut_rules_options Chosen(int? players, int? pieces, YutOptions? options, double? flat,
                                                double? nak, int? teams, YutCapture? capture) {
            var rules = Defaults.YutRules();
            rules.players = players ?? rules.players;
            rules.pieces = pieces ?? rules.pieces;
            rules.flat = flat ?? rules.flat;
            rules.nak = nak ?? rules.nak;
            rules.teams = teams ?? rules.teams;
            rules.capture_throws = (long?)capture ?? rules.capture_throws;
            if (options == null) return rules;
            YutOptions left = options.Value;
            rules.at_once = Take(ref left, YutOptions.AtOnce);
            rules.back_do = Take(ref left, YutOptions.BackDo);
            rules.back_do_retraces = Take(ref left, YutOptions.BackDoRetraces);
            rules.back_do_finishes = Take(ref left, YutOptions.BackDoFinishes);
            rules.back_do_enters = Take(ref left, YutOptions.BackDoEnters);
            rules.optional_shortcuts = Take(ref left, YutOptions.OptionalShortcuts);
            rules.finish_on_landing = Take(ref left, YutOptions.FinishOnLanding);
            rules.exact_finish = Take(ref left, YutOptions.ExactFinish);
            if (left != YutOptions.None) throw new ArgumentException($"{left} is no YutOptions", nameof(options));
            return rules;
        }

        static long Take(ref YutOptions options, YutOptions one) {
            bool on = (options & one) != 0;
            options &= ~one;
            return on ? 1 : 0;
        }
    }

    /// <summary>The exact winning chances of a game of two sides. Threads may share it.</summary>
    public sealed unsafe class YutTable {
        internal readonly byte[] Stored;

        YutTable(byte[] bytes) { Stored = bytes; }

        /// <summary>
        /// Checks what <c>noripan yut solve --out</c> wrote. A table is large, so it keeps the array, and not a copy.
        /// </summary>
        public static YutTable FromBytes(byte[] bytes, WorkContext context = null) {
            Calls.YutTableCheck(context, null, NotNull(bytes, nameof(bytes)), null, null, 0);
            return new YutTable(bytes);
        }
    }
}
