using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>A throw's value is its steps.</summary>
    public enum YutThrow { BackDo = -1, Nak, Do, Gae, Geol, Yut, Mo }

    public enum YutBot {
        Random = NORIPAN_YUT_BOT_RANDOM,
        Heuristic = NORIPAN_YUT_BOT_HEURISTIC,
        Search = NORIPAN_YUT_BOT_SEARCH,
        Expert = NORIPAN_YUT_BOT_EXPERT,
    }

    [Flags]
    public enum YutOptions {
        None = 0,
        AtOnce = NORIPAN_YUT_AT_ONCE,
        BackDo = NORIPAN_YUT_BACK_DO,
        BackDoRetraces = NORIPAN_YUT_BACK_DO_RETRACES,
        BackDoFinishes = NORIPAN_YUT_BACK_DO_FINISHES,
        BackDoEnters = NORIPAN_YUT_BACK_DO_ENTERS,
        OptionalShortcuts = NORIPAN_YUT_OPTIONAL_SHORTCUTS,
        FinishOnLanding = NORIPAN_YUT_FINISH_ON_LANDING,
        ExactFinish = NORIPAN_YUT_EXACT_FINISH,
    }

    /// <summary>
    /// A set of rules for Yut Nori. With <c>teams</c>, player p plays for side p % teams. An argument that is null
    /// takes the kernel's default.
    /// </summary>
    public sealed unsafe class YutRules {
        internal noripan_yut_rules_options Raw;

        public YutRules(int? players = null, int? pieces = null, YutOptions? options = null, double? flat = null,
                        double? nak = null, int? teams = null, YutCapture? capture = null) {
            noripan_yut_rules_options rules;
            noripan_yut_rules_defaults(&rules, sizeof(noripan_yut_rules_options));
            rules.players = players ?? rules.players;
            rules.pieces = pieces ?? rules.pieces;
            rules.flat = flat ?? rules.flat;
            rules.nak = nak ?? rules.nak;
            rules.teams = teams ?? rules.teams;
            rules.capture_throws = (long?)capture ?? rules.capture_throws;
            if (options != null) {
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
            }
            noripan_error error;
            Sides = Check(noripan_yut_rules_check(&rules, &error), &error);
            ChancesAreRough = Check(noripan_yut_expert_covers(&rules, &error), &error) == 0;
            Raw = rules;
        }

        public int Players => (int)Raw.players;
        public int Sides { get; }
        public int Pieces => (int)Raw.pieces;

        /// <summary>The Expert was not trained for these rules. It still plays, but its chances are rough.</summary>
        public bool ChancesAreRough { get; }

        static long Take(ref YutOptions options, YutOptions one) {
            bool on = (options & one) != 0;
            options &= ~one;
            return on ? 1 : 0;
        }
    }

    /// <summary>
    /// One game of Yut Nori. While it is not Over: Throw when MustThrow, and otherwise Play one of LegalMoves.
    /// Station 0 is waiting, 1 to 19 the ring, 20 the start corner, 21 to 29 the diagonals, and 30 finished.
    /// </summary>
    public sealed unsafe class YutGame {
        readonly YutMove[] moves = new YutMove[NORIPAN_YUT_MAX_MOVES];
        readonly YutEvent[] events = new YutEvent[NORIPAN_YUT_MAX_EVENTS];
        readonly double[] chances = new double[NORIPAN_YUT_MAX_MOVES];
        readonly long[] state;

        /// <summary>Starts game <c>index</c> of a seed, with the throws that Python's has.</summary>
        public YutGame(YutRules rules, ulong seed, ulong index = 0) {
            Rules = NotNull(rules, nameof(rules));
            noripan_error error;
            fixed (noripan_yut_rules_options* chosen = &rules.Raw) {
                state = State(Check(noripan_yut_game_start(chosen, seed, index, null, 0, &error), &error));
                fixed (long* game = state) {
                    Check(noripan_yut_game_start(chosen, seed, index, game, StateSize, &error), &error);
                }
            }
        }

        public YutRules Rules { get; private set; }
        public int Player => Info().player;
        public int Side => Info().side;
        public bool Over => Info().winner >= 0;
        public bool MustThrow => Info().must_throw != 0;

        /// <summary>The side that has won.</summary>
        public int? Winner => Over ? Info().winner : (int?)null;

        long StateSize => sizeof(long) * state.LongLength;

        /// <summary>Takes on another game's position and its throws to come: a spare game serves to undo.</summary>
        public void CopyFrom(YutGame other) {
            Rules = NotNull(other, nameof(other)).Rules;
            other.state.CopyTo(state, 0);
        }

        public int PiecesAt(int side, int station) {
            InRange(side, 0, Rules.Sides - 1, nameof(side));
            InRange(station, 0, NORIPAN_YUT_STATIONS - 1, nameof(station));
            byte* pieces = stackalloc byte[NORIPAN_YUT_MAX_SIDES * NORIPAN_YUT_STATIONS];
            noripan_error error;
            fixed (long* game = state) Check(noripan_yut_game_board(game, StateSize, pieces, null, &error), &error);
            return pieces[side * NORIPAN_YUT_STATIONS + station];
        }

        /// <summary>How many such throws the player has yet to spend.</summary>
        public int Banked(YutThrow kind) {
            int steps = InRange((int)kind, (int)YutThrow.BackDo, (int)YutThrow.Mo, nameof(kind));
            noripan_yut_game_info info = Info();
            return kind == YutThrow.Nak ? 0 : info.bank[Math.Max(steps, 0)];
        }

        /// <summary>There are none when a throw is due or the game is over.</summary>
        public View<YutMove> LegalMoves() {
            noripan_error error;
            fixed (long* game = state) fixed (YutMove* found = moves) {
                int count = noripan_yut_game_legal_moves(game, StateSize, (noripan_yut_move*)found, &error);
                return new View<YutMove>(moves, Check(count, &error));
            }
        }

        /// <summary>Throws the game's own sticks, or takes the <c>result</c> of real ones.</summary>
        public View<YutEvent> Throw(YutThrow? result = null) {
            if (!MustThrow)
                throw new InvalidOperationException(Over ? "the game is over" : "a move is due, not a throw");
            int steps = (int?)result ?? NORIPAN_YUT_OWN_STICKS;
            noripan_error error;
            fixed (long* game = state) fixed (YutEvent* written = events) {
                int count = noripan_yut_game_throw(game, StateSize, steps, (noripan_yut_event*)written, &error);
                return new View<YutEvent>(events, Check(count, &error));
            }
        }

        /// <summary>Makes a move. An illegal one throws ArgumentException, and changes nothing.</summary>
        public View<YutEvent> Play(YutMove move) {
            noripan_error error;
            fixed (long* game = state) fixed (YutEvent* written = events) {
                int count = noripan_yut_game_play(game, StateSize, (int)move.Throw, move.Source, move.Target,
                                                  (noripan_yut_event*)written, &error);
                return new View<YutEvent>(events, Check(count, &error));
            }
        }

        /// <summary>
        /// The move that a bot, by default Search, would make. A skill is from 0, which is random play, to 1, the
        /// default.
        /// </summary>
        public YutMove Hint(YutBot? bot = null, double? skill = null) {
            if (Over || MustThrow) throw new InvalidOperationException(Over ? "the game is over" : "a throw is due");
            noripan_yut_bot_options options;
            noripan_yut_bot_defaults(&options, sizeof(noripan_yut_bot_options));
            options.bot = (long?)bot ?? options.bot;
            options.skill = skill ?? options.skill;
            noripan_yut_move move;
            noripan_error error;
            fixed (long* game = state) {
                Check(noripan_yut_game_hint(null, &options, game, StateSize, &move, &error), &error);
            }
            return new YutMove((YutThrow)move.steps, move.source, move.target);
        }

        /// <summary>The Expert's winning chance for the side to play, after each of LegalMoves in its order.</summary>
        public View<double> MoveChances() {
            double chance;
            noripan_error error;
            fixed (long* game = state) fixed (double* found = chances) {
                int count = noripan_yut_game_advise(null, null, game, StateSize, &chance, null, found, &error);
                return new View<double>(chances, Check(count, &error));
            }
        }

        noripan_yut_game_info Info() {
            noripan_yut_game_info info;
            noripan_error error;
            fixed (long* game = state) {
                Check(noripan_yut_game_describe(game, StateSize, &info, sizeof(noripan_yut_game_info), &error), &error);
            }
            return info;
        }
    }

    public struct YutMove {
        noripan_yut_move raw;

        public YutMove(YutThrow spent, int source, int target) {
            raw = new noripan_yut_move { steps = (int)spent, source = source, target = target };
        }

        public YutThrow Throw => (YutThrow)raw.steps;
        public int Source => raw.source;
        public int Target => raw.target;
    }

    /// <summary>Something to show. noripan.h says which properties each kind sets; the others are 0.</summary>
    public struct YutEvent {
#pragma warning disable 649 // the library writes it
        noripan_yut_event raw;
#pragma warning restore 649

        public YutEventKind Kind => (YutEventKind)raw.kind;
        public int Player => raw.player;
        public int Side => raw.side;
        public YutThrow Throw => (YutThrow)raw.steps;
        public int Source => raw.source;
        public int Target => raw.target;
        public int Pieces => raw.pieces;
    }
}
