# The house rules: their defaults and checks, and the way between the caller's options and the packed form that a board
# holds.

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy, memset

from common.checks cimport check_given, check_range, check_real, refuse
from common.options cimport read_options
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_UNSET, NORIPAN_YUT_AT_ONCE, NORIPAN_YUT_BACK_DO, NORIPAN_YUT_BACK_DO_ENTERS,
    NORIPAN_YUT_BACK_DO_FINISHES, NORIPAN_YUT_BACK_DO_RETRACES, NORIPAN_YUT_CAPTURE_NONE, NORIPAN_YUT_CAPTURE_UNDER_YUT,
    NORIPAN_YUT_EXACT_FINISH, NORIPAN_YUT_FINISH_ON_LANDING, NORIPAN_YUT_MAX_PIECES, NORIPAN_YUT_MAX_PLAYERS,
    NORIPAN_YUT_MAX_SIDES, NORIPAN_YUT_OPTIONAL_SHORTCUTS, noripan_error, noripan_yut_rules, noripan_yut_rules_options,
)

cdef enum:
    ALL_FLAGS = 255
    # In hundredths. Beyond these a game can all but never end.
    LEAST_FLAT = 1
    MOST_FLAT = 99
    MOST_NAK = 90

cdef enum Fault:
    SOUND
    BAD_TEAMS
    BAD_PLAYERS
    BAD_PIECES
    BAD_FLAT
    BAD_NAK
    BAD_CAPTURE_THROWS
    UNEQUAL_TEAMS
    NO_BACK_DO
    ENTERS_ON_THE_FINISH


cdef inline noripan_yut_rules_options default_rules() noexcept nogil:
    return noripan_yut_rules_options(
        struct_size=sizeof(noripan_yut_rules_options), players=2, pieces=4, at_once=False, flat=0.5, back_do=True,
        teams=NORIPAN_UNSET, capture_throws=NORIPAN_YUT_CAPTURE_UNDER_YUT, finish_on_landing=False, exact_finish=False,
        optional_shortcuts=False, back_do_retraces=False, back_do_finishes=False, back_do_enters=False, nak=0,
    )


cdef inline int most_players(bint in_teams) noexcept nogil:
    return <int>NORIPAN_YUT_MAX_PLAYERS if in_teams else <int>NORIPAN_YUT_MAX_SIDES


cdef inline Fault fault_of(const noripan_yut_rules_options *rules) noexcept nogil:
    """Apart from the sentences, because the first release's functions ask on every call."""
    cdef bint in_teams = rules.teams != NORIPAN_UNSET
    if in_teams and not 2 <= rules.teams <= NORIPAN_YUT_MAX_SIDES:
        return BAD_TEAMS
    if not 2 <= rules.players <= most_players(in_teams):
        return BAD_PLAYERS
    if not 1 <= rules.pieces <= NORIPAN_YUT_MAX_PIECES:
        return BAD_PIECES
    if not <int>LEAST_FLAT / 100.0 <= rules.flat <= <int>MOST_FLAT / 100.0:
        return BAD_FLAT
    if not 0 <= rules.nak <= <int>MOST_NAK / 100.0:
        return BAD_NAK
    if not 0 <= rules.capture_throws <= NORIPAN_YUT_CAPTURE_NONE:
        return BAD_CAPTURE_THROWS
    if in_teams and <int>rules.players % <int>rules.teams:
        return UNEQUAL_TEAMS
    if not rules.back_do and rules.back_do_retraces | rules.back_do_finishes | rules.back_do_enters:
        return NO_BACK_DO
    return ENTERS_ON_THE_FINISH if rules.back_do_enters and rules.finish_on_landing else SOUND


cdef inline int32_t check_rules(noripan_error *error, const noripan_yut_rules_options *rules) noexcept nogil:
    cdef Fault fault = fault_of(rules)
    cdef bint in_teams = rules.teams != NORIPAN_UNSET
    cdef const char *name
    if fault == SOUND:
        return NORIPAN_OK
    if fault == BAD_TEAMS:
        return check_range(error, "teams", rules.teams, 2, NORIPAN_YUT_MAX_SIDES)
    if fault == BAD_PLAYERS:
        name = <const char *>"players" if in_teams else <const char *>"without teams, players"
        return check_range(error, name, rules.players, 2, most_players(in_teams))
    if fault == BAD_PIECES:
        return check_range(error, "pieces", rules.pieces, 1, NORIPAN_YUT_MAX_PIECES)
    if fault == BAD_FLAT:
        return check_real(error, "flat", rules.flat, <int>LEAST_FLAT / 100.0, <int>MOST_FLAT / 100.0)
    if fault == BAD_NAK:
        return check_real(error, "nak", rules.nak, 0, <int>MOST_NAK / 100.0)
    if fault == BAD_CAPTURE_THROWS:
        return check_range(error, "capture_throws", rules.capture_throws, 0, NORIPAN_YUT_CAPTURE_NONE)
    if fault == UNEQUAL_TEAMS:
        return refuse(error, "{} players cannot make {} equal teams", rules.players, rules.teams)
    if fault == NO_BACK_DO:
        name = <const char *>"finishes" if rules.back_do_finishes else <const char *>"enters"
        name = <const char *>"retraces" if rules.back_do_retraces else name
        return refuse(error, "back_do_{}=True contradicts back_do=False", name)
    return refuse(error, "back_do_enters=True contradicts finish='land': a piece would finish as it entered on 20")


cdef inline void pack_rules(const noripan_yut_rules_options *options, noripan_yut_rules *rules) noexcept nogil:
    memset(rules, 0, sizeof(noripan_yut_rules))
    rules.flat, rules.nak, rules.capture_throws = options.flat, options.nak, options.capture_throws
    rules.players, rules.pieces = options.players, options.pieces
    rules.sides = options.players if options.teams == NORIPAN_UNSET else options.teams
    rules.flags = (
        NORIPAN_YUT_AT_ONCE * (options.at_once != 0)
        | NORIPAN_YUT_BACK_DO * (options.back_do != 0)
        | NORIPAN_YUT_BACK_DO_RETRACES * (options.back_do_retraces != 0)
        | NORIPAN_YUT_BACK_DO_FINISHES * (options.back_do_finishes != 0)
        | NORIPAN_YUT_BACK_DO_ENTERS * (options.back_do_enters != 0)
        | NORIPAN_YUT_OPTIONAL_SHORTCUTS * (options.optional_shortcuts != 0)
        | NORIPAN_YUT_FINISH_ON_LANDING * (options.finish_on_landing != 0)
        | NORIPAN_YUT_EXACT_FINISH * (options.exact_finish != 0)
    )


cdef inline noripan_yut_rules_options unpack_rules(const noripan_yut_rules *rules, bint in_teams) noexcept nogil:
    cdef noripan_yut_rules_options options = default_rules()
    options.flat, options.nak, options.capture_throws = rules.flat, rules.nak, rules.capture_throws
    options.players, options.pieces = rules.players, rules.pieces
    if in_teams:
        options.teams = rules.sides
    options.at_once = rules.flags & NORIPAN_YUT_AT_ONCE != 0
    options.back_do = rules.flags & NORIPAN_YUT_BACK_DO != 0
    options.back_do_retraces = rules.flags & NORIPAN_YUT_BACK_DO_RETRACES != 0
    options.back_do_finishes = rules.flags & NORIPAN_YUT_BACK_DO_FINISHES != 0
    options.back_do_enters = rules.flags & NORIPAN_YUT_BACK_DO_ENTERS != 0
    options.optional_shortcuts = rules.flags & NORIPAN_YUT_OPTIONAL_SHORTCUTS != 0
    options.finish_on_landing = rules.flags & NORIPAN_YUT_FINISH_ON_LANDING != 0
    options.exact_finish = rules.flags & NORIPAN_YUT_EXACT_FINISH != 0
    return options


cdef inline bint are_rules(const noripan_yut_rules *rules) noexcept nogil:
    if rules == NULL or not 0 <= rules.flags <= ALL_FLAGS or rules.sides == NORIPAN_UNSET:
        return False
    cdef noripan_yut_rules_options options = unpack_rules(rules, True)
    return fault_of(&options) == SOUND


cdef inline int32_t read_rules(
    noripan_error *error, const noripan_yut_rules_options *given, noripan_yut_rules *rules, bint *in_teams
) noexcept nogil:
    """Check and pack a caller's rules. `in_teams` may be null."""
    cdef noripan_yut_rules_options options = default_rules()
    cdef int32_t status = read_options(error, given, &options, sizeof(options)) or check_rules(error, &options)
    pack_rules(&options, rules)
    if in_teams != NULL:
        in_teams[0] = options.teams != NORIPAN_UNSET
    return status


cdef inline int32_t write_rules(
    noripan_error *error, noripan_yut_rules_options *out, noripan_yut_rules_options rules
) noexcept nogil:
    """As many fields as the caller's header knew."""
    cdef noripan_yut_rules_options theirs
    cdef int32_t status = check_given(error, "rules", out) or read_options(error, out, &theirs, sizeof(theirs))
    if status == NORIPAN_OK:
        rules.struct_size = out.struct_size
        memcpy(out, &rules, rules.struct_size)
    return status
