# The rules by name, as a table's header and the Python API spell them. A rule's number is its place in the options.

from libc.stdint cimport int32_t, int64_t
from libc.stdio cimport snprintf
from libc.stdlib cimport strtod

from common.checks cimport refuse, respell_real, say_more
from noripan_api cimport NORIPAN_OK, noripan_error, noripan_yut_rules, noripan_yut_rules_options
from yut.rules cimport unpack_rules

cdef enum:
    RULES = 14
    TEAMS_RULE = 5

cdef enum RuleKind:
    COUNT
    CHANCE
    SWITCH
    CHOICE

cdef struct Rule:
    const char *name
    RuleKind kind
    int first_choice  # for `choice_name`
    int choices


cdef inline Rule rule_at(int number) noexcept nogil:
    cdef Rule *rules = [
        Rule("players", COUNT, 0, 0), Rule("pieces", COUNT, 0, 0), Rule("throws", CHOICE, 0, 2),
        Rule("flat", CHANCE, 0, 0), Rule("back_do", SWITCH, 0, 0), Rule("teams", COUNT, 0, 0),
        Rule("capture_throws", CHOICE, 2, 4), Rule("finish", CHOICE, 6, 2), Rule("exact_finish", SWITCH, 0, 0),
        Rule("optional_shortcuts", SWITCH, 0, 0), Rule("back_do_retraces", SWITCH, 0, 0),
        Rule("back_do_finishes", SWITCH, 0, 0), Rule("back_do_enters", SWITCH, 0, 0), Rule("nak", CHANCE, 0, 0),
    ]
    return rules[number]


cdef inline const char *choice_name(Rule rule, int value) noexcept nogil:
    cdef const char **names = ["banked", "at_once", "under_yut", "every", "per_piece", "none", "pass", "land"]
    return names[rule.first_choice + value]


cdef inline int64_t *field_of(noripan_yut_rules_options *options, int number) noexcept nogil:
    """That of a CHANCE is a double."""
    return <int64_t *>options + 1 + number


cdef inline void say_value(noripan_error *error, Rule rule, const int64_t *field) noexcept nogil:
    """A chance gets all the digits that tell it from its neighbors."""
    cdef char[32] shown
    cdef int digits
    if rule.kind == COUNT:
        say_more(error, "{}", field[0])
    elif rule.kind == SWITCH:
        say_more(error, <const char *>"True" if field[0] else <const char *>"False")
    elif rule.kind == CHOICE:
        say_more(error, "'{}'", choice_name(rule, field[0]))
    elif (<const double *>field)[0] == 0:
        say_more(error, "0.0")
    else:
        for digits in range(15, 18):
            snprintf(shown, sizeof(shown), "%.*g", digits, (<const double *>field)[0])
            if strtod(shown, NULL) == (<const double *>field)[0]:
                break
        respell_real(shown)
        say_more(error, "{}", <const char *>shown)


cdef inline int32_t check_same_game(
    noripan_error *error, const noripan_yut_rules *solved, const noripan_yut_rules *wanted
) noexcept nogil:
    """Two teams play the game of two players."""
    cdef noripan_yut_rules_options has = unpack_rules(solved, False), needs = unpack_rules(wanted, False)
    cdef int32_t status = NORIPAN_OK
    cdef int number
    has.players, needs.players = solved.sides, wanted.sides
    has.nak, needs.nak = abs(has.nak), abs(needs.nak)  # -0.0 has other bits
    for number in range(RULES):
        if field_of(&has, number)[0] != field_of(&needs, number)[0]:
            if status == NORIPAN_OK:
                status = refuse(error, "the table belongs to other rules: it has {}=", rule_at(number).name)
            else:
                say_more(error, "; {}=", rule_at(number).name)
            say_value(error, rule_at(number), field_of(&has, number))
            say_more(error, ", not ")
            say_value(error, rule_at(number), field_of(&needs, number))
    return status
