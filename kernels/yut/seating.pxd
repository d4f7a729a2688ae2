# Which bot plays for each player, with what the bots need: a caller's policy, and a table for the game's rules.

from libc.stdint cimport int32_t, int64_t, uint8_t

from common.checks cimport check_range, refuse
from common.skill cimport check_skill, skill_of
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_OK, NORIPAN_YUT_BOT_EXPERT, NORIPAN_YUT_BOT_PERFECT, NORIPAN_YUT_BOT_POLICY,
    NORIPAN_YUT_MAX_PLAYERS, NORIPAN_YUT_TABLE_HEADER_SIZE, noripan_context, noripan_error, noripan_yut_board,
    noripan_yut_choose_fn, noripan_yut_rules, noripan_yut_rules_options, noripan_yut_table_check,
    noripan_yut_table_defaults, noripan_yut_table_options,
)
from yut.oracle cimport Oracle, open_oracle
from yut.rule_names cimport check_same_game
from yut.rules cimport read_rules, unpack_rules
from yut.state cimport Game
from yut.table cimport check_solvable, check_values_size

cdef struct Seating:
    noripan_context *context
    noripan_error *error
    const Game *game
    noripan_yut_choose_fn policy
    void *user
    int32_t bots[NORIPAN_YUT_MAX_PLAYERS]
    int32_t skills[NORIPAN_YUT_MAX_PLAYERS]
    Oracle oracle


cdef inline void open_seating(
    Seating *seating, noripan_context *context, noripan_error *error, const Game *game, noripan_yut_choose_fn policy,
    void *user,
) noexcept nogil:
    seating.context, seating.error, seating.game, seating.policy, seating.user = context, error, game, policy, user
    seating.oracle.context, seating.oracle.table, seating.oracle.memo = context, NULL, NULL
    seating.oracle.status = NORIPAN_OK


cdef inline int32_t check_file(
    noripan_error *error, const void *table, int64_t size, const noripan_yut_rules *rules
) noexcept nogil:
    cdef noripan_yut_rules_options wanted = unpack_rules(rules, True)
    cdef noripan_yut_table_options options
    noripan_yut_table_defaults(&options, sizeof(options))
    options.rules, options.verify = &wanted, False
    return noripan_yut_table_check(NULL, &options, table, size, NULL, NULL, 0, error)


cdef inline int32_t open_table(
    Seating *seating, const void *table, int64_t size, const noripan_yut_rules_options *table_rules
) noexcept nogil:
    if table == NULL:
        return NORIPAN_OK
    cdef const noripan_yut_board *board = &seating.game.core.board
    cdef noripan_error *error = seating.error
    cdef noripan_yut_rules solved
    cdef int64_t header = 0
    cdef int32_t status
    if table_rules == NULL:
        status, header = check_file(error, table, size, &board.rules), NORIPAN_YUT_TABLE_HEADER_SIZE
    else:
        status = (
            read_rules(error, table_rules, &solved, NULL) or check_same_game(error, &solved, &board.rules)
            or check_solvable(error, &solved)
        )
    if status != NORIPAN_OK:
        return status
    open_oracle(&seating.oracle, seating.context, board, <const uint8_t *>table + header)
    return check_values_size(error, "the table", size - header, seating.oracle.layout.values_size)


cdef inline int32_t require_table(const Seating *seating, const char *user) noexcept nogil:
    if seating.oracle.table == NULL:
        return refuse(seating.error, "{} needs a solved table: set options.table", user)
    return NORIPAN_OK


cdef inline int32_t seat(Seating *seating, int player, int64_t bot, double skill) noexcept nogil:
    if check_skill(seating.error, "a skill", skill):
        return NORIPAN_BAD_ARGUMENT
    seating.bots[player], seating.skills[player] = bot, skill_of(skill)
    if bot == NORIPAN_YUT_BOT_PERFECT:
        return require_table(seating, "the perfect bot")
    if bot == NORIPAN_YUT_BOT_POLICY and seating.policy == NULL:
        return refuse(seating.error, "the policy bot needs a function: set options.policy")
    return check_range(seating.error, "a bot", bot, 0, NORIPAN_YUT_BOT_EXPERT)
