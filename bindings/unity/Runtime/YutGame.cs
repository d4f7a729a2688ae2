using System;
using Noripan.Interop;
using static Noripan.Engine;
using static Noripan.Interop.Native;

namespace Noripan {
    /// <summary>
    /// One game of Yut Nori. While it is not Over: Throw when MustThrow, and otherwise Play one of LegalMoves.
    /// Station 0 is waiting, 1 to 19 the ring, 20 the start corner, 21 to 29 the diagonals, and 30 finished.
    /// </summary>
    public sealed unsafe class YutGame {
        readonly YutMove[] moves = new YutMove[NORIPAN_YUT_MAX_MOVES];
        readonly YutEvent[] events = new YutEvent[NORIPAN_YUT_MAX_EVENTS];
        readonly double[] chances = new double[NORIPAN_YUT_MAX_MOVES];
        long[] state;

        /// <summary>Starts game <c>index</c> of a seed, with the throws that it has in every host.</summary>
        public YutGame(YutRules rules, ulong seed, ulong index = 0) {
            Rules = NotNull(rules, nameof(rules));
            var chosen = rules.Raw;
            state = Calls.YutGameStart(&chosen, seed, index);
        }

        YutGame() { }

        /// <summary>The house rules.</summary>
        public YutRules Rules { get; private set; }

        /// <summary>Whose turn it is.</summary>
        public int Player => Info().player;

        /// <summary>That player's side.</summary>
        public int Side => Info().side;

        /// <summary>Whether a side has won.</summary>
        public bool Over => Info().winner >= 0;

        /// <summary>Whether a throw is due.</summary>
        public bool MustThrow => Info().must_throw != 0;

        /// <summary>The side that has won.</summary>
        public int? Winner => Over ? Info().winner : (int?)null;

        /// <summary>Loads what any host saved.</summary>
        public static YutGame FromBytes(byte[] bytes) {
            long[] state = Calls.YutGameLoad(NotNull(bytes, nameof(bytes)));
            var rules = Defaults.YutRules();
            Calls.YutGameRules(state, &rules);
            return new YutGame { state = state, Rules = new YutRules(rules) };
        }

        /// <summary>The rules, the position and the throws to come, as every host loads them.</summary>
        public byte[] ToBytes() => Calls.YutGameSave(state);

        /// <summary>Takes on another game's position and its throws to come: a spare game serves to undo.</summary>
        public void CopyFrom(YutGame other) {
            Rules = NotNull(other, nameof(other)).Rules;
            CopyState(other.state, ref state);
        }

        /// <summary>How many pieces a side has on a station.</summary>
        public int PiecesAt(int side, int station) {
            InRange(side, 0, Rules.Sides - 1, nameof(side));
            InRange(station, 0, NORIPAN_YUT_STATIONS - 1, nameof(station));
            byte* pieces = stackalloc byte[NORIPAN_YUT_MAX_SIDES * NORIPAN_YUT_STATIONS];
            Calls.YutGameBoard(state, pieces, null);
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
            fixed (YutMove* found = moves) {
                return new View<YutMove>(moves, Calls.YutGameLegalMoves(state, (noripan_yut_move*)found));
            }
        }

        /// <summary>Throws the game's own sticks, or takes the <c>result</c> of real ones.</summary>
        public View<YutEvent> Throw(YutThrow? result = null) {
            int steps = (int?)result ?? NORIPAN_YUT_OWN_STICKS;
            try {
                fixed (YutEvent* into = events) {
                    return new View<YutEvent>(events, Calls.YutGameThrow(ref state, steps, (noripan_yut_event*)into));
                }
            } catch (ArgumentException refusal) when (!MustThrow) {
                throw new InvalidOperationException(refusal.Message);
            }
        }

        /// <summary>Makes a move. An illegal one throws ArgumentException, and changes nothing.</summary>
        public View<YutEvent> Play(YutMove move) {
            fixed (YutEvent* into = events) {
                int count = Calls.YutGamePlay(ref state, (int)move.Throw, move.Source, move.Target,
                                              (noripan_yut_event*)into);
                return new View<YutEvent>(events, count);
            }
        }

        /// <summary>
        /// The move that a bot, by default Search, would make. A skill is from 0, which is random play, to 1, the
        /// default.
        /// </summary>
        public YutMove Hint(YutBot? bot = null, double? skill = null, YutTable table = null) {
            YutMove move;
            try {
                fixed (byte* values = table?.Stored) {
                    var options = Options(table, values);
                    options.bot = (long?)bot ?? options.bot;
                    options.skill = skill ?? options.skill;
                    Calls.YutGameHint(null, &options, ref state, (noripan_yut_move*)&move);
                }
            } catch (ArgumentException refusal) when (Over || MustThrow) {
                throw new InvalidOperationException(refusal.Message);
            }
            return move;
        }

        /// <summary>
        /// The winning chance of the side to play after each of LegalMoves, in its order: the Expert's estimate, or the
        /// exact one from a <c>table</c>.
        /// </summary>
        public View<double> MoveChances(YutTable table = null) {
            double chance;
            fixed (byte* values = table?.Stored) fixed (double* found = chances) {
                var options = Options(table, values);
                return new View<double>(chances, Calls.YutGameAdvise(null, &options, state, &chance, null, found));
            }
        }

        static noripan_yut_bot_options Options(YutTable table, byte* values) {
            var options = Defaults.YutBot();
            options.table = values;
            options.table_size = Bytes(table?.Stored);
            return options;
        }

        noripan_yut_game_info Info() {
            noripan_yut_game_info info;
            Calls.YutGameDescribe(state, &info, sizeof(noripan_yut_game_info));
            return info;
        }
    }
}
