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

    /// <summary>A set of rules for Yut Nori. With <c>teams</c>, player p plays for side p % teams.</summary>
    public sealed unsafe class YutRules {
        internal noripan_yut_rules Raw;

        public YutRules(int players = 2, int pieces = 4, YutOptions options = YutOptions.BackDo, double flat = 0.5,
                        double nak = 0, int? teams = null, YutCapture capture = YutCapture.UnderYut) {
            Raw = new noripan_yut_rules {
                players = InRange(players, 2, teams == null ? NORIPAN_YUT_MAX_SIDES : NORIPAN_YUT_MAX_PLAYERS,
                                  nameof(players)),
                sides = InRange(teams ?? players, 2, NORIPAN_YUT_MAX_SIDES, nameof(teams)),
                pieces = InRange(pieces, 1, NORIPAN_YUT_MAX_PIECES, nameof(pieces)),
                flags = (int)options,
                flat = flat,
                nak = nak,
                capture_throws = (int)capture,
            };
            noripan_yut_game trial;
            fixed (noripan_yut_rules* rules = &Raw) {
                Check(
                    noripan_yut_start(&trial, rules, 0, 0),
                    "flat must be from 0.01 to 0.99, nak from 0 to 0.9 and players a multiple of teams; the back-do " +
                        "options need BackDo, and BackDoEnters cannot go with FinishOnLanding");
            }
        }

        public int Players => Raw.players;
        public int Sides => Raw.sides;
        public int Pieces => Raw.pieces;
    }

    /// <summary>
    /// One game of Yut Nori. While it is not Over: Throw when MustThrow, and otherwise Play one of LegalMoves.
    /// Station 0 is waiting, 1 to 19 the ring, 20 the start corner, 21 to 29 the diagonals, and 30 finished.
    /// </summary>
    public sealed unsafe class YutGame {
        readonly YutMove[] moves = new YutMove[NORIPAN_YUT_MAX_MOVES];
        readonly YutEvent[] events = new YutEvent[NORIPAN_YUT_MAX_EVENTS];
        noripan_yut_game raw;

        /// <summary>Starts game <c>index</c> of a seed, with the throws that Python's has.</summary>
        public YutGame(YutRules rules, ulong seed, ulong index = 0) {
            Rules = NotNull(rules, nameof(rules));
            fixed (noripan_yut_game* game = &raw) fixed (noripan_yut_rules* chosen = &rules.Raw) {
                Check(noripan_yut_start(game, chosen, seed, index));
            }
        }

        public YutRules Rules { get; private set; }
        public int Player => raw.state.player;
        public int Side => raw.state.side;
        public bool Over => raw.state.winner >= 0;
        public bool MustThrow => !Over && LegalMoves().Count == 0;

        /// <summary>The side that has won.</summary>
        public int? Winner => Over ? raw.state.winner : (int?)null;

        /// <summary>Takes on another game's position and its throws to come: a spare game serves to undo.</summary>
        public void CopyFrom(YutGame other) {
            Rules = NotNull(other, nameof(other)).Rules;
            raw = other.raw;
        }

        public int PiecesAt(int side, int station) {
            InRange(side, 0, Rules.Sides - 1, nameof(side));
            InRange(station, NORIPAN_YUT_WAITING, NORIPAN_YUT_FINISHED, nameof(station));
            fixed (noripan_yut_state* state = &raw.state) {
                if (station == NORIPAN_YUT_WAITING) return state->waiting[side];
                if (station == NORIPAN_YUT_FINISHED) return state->finished[side];
                return (state->stations[side] >> station & 1) == 0 ? 0 : state->stack[station];
            }
        }

        /// <summary>How many such throws the player has yet to spend.</summary>
        public int Banked(YutThrow kind) {
            int steps = InRange((int)kind, (int)YutThrow.BackDo, (int)YutThrow.Mo, nameof(kind));
            if (kind == YutThrow.Nak) return 0;
            fixed (noripan_yut_state* state = &raw.state) return state->bank[Math.Max(steps, 0)];
        }

        /// <summary>There are none when a throw is due or the game is over.</summary>
        public View<YutMove> LegalMoves() {
            fixed (noripan_yut_game* game = &raw) fixed (YutMove* found = moves) {
                return new View<YutMove>(moves, Check(noripan_yut_legal_moves(game, (noripan_yut_move*)found)));
            }
        }

        /// <summary>Throws the game's own sticks, or takes the <c>result</c> of real ones.</summary>
        public View<YutEvent> Throw(YutThrow? result = null) {
            if (!MustThrow)
                throw new InvalidOperationException(Over ? "the game is over" : "a move is due, not a throw");
            int steps = result == null ? NORIPAN_YUT_OWN_STICKS : (int)result.Value;
            fixed (noripan_yut_game* game = &raw) fixed (YutEvent* written = events) {
                int count = noripan_yut_throw(game, steps, (noripan_yut_event*)written);
                return new View<YutEvent>(events, Check(count, "these rules have no such throw"));
            }
        }

        /// <summary>Makes a move. An illegal one throws ArgumentException, and changes nothing.</summary>
        public View<YutEvent> Play(YutMove move) {
            fixed (noripan_yut_game* game = &raw) fixed (YutEvent* written = events) {
                int count =
                    noripan_yut_play(game, (int)move.Throw, move.Source, move.Target, (noripan_yut_event*)written);
                return new View<YutEvent>(events, Check(count, "the move is not one of LegalMoves"));
            }
        }

        /// <summary>The move that a bot would make.</summary>
        public YutMove Hint(YutBot bot = YutBot.Search) {
            if (Over || MustThrow) throw new InvalidOperationException(Over ? "the game is over" : "a throw is due");
            var lineup = new noripan_yut_lineup();
            lineup.bots[Player] = (int)bot;
            fixed (noripan_yut_game* game = &raw) {
                return LegalMoves()[Check(noripan_yut_hint(null, game, &lineup), "there is no such bot")];
            }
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
