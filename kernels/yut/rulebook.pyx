# What a set of rules says, with no game at hand.

from libc.stdint cimport int32_t

from common.checks cimport check_given
from common.options cimport write_defaults
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_UNSET, NORIPAN_YUT_BACK_DO_RETRACES, noripan_error, noripan_yut_rules,
    noripan_yut_rules_options,
)
from yut.board cimport FINISHED, LONG_WAY, NOWHERE, follow, kind_of, list_chances
from yut.moves cimport check_throw
from yut.position cimport check_station
from yut.rules cimport default_rules, read_rules


cdef public int32_t noripan_yut_rules_defaults(noripan_yut_rules_options *options, int32_t size) noexcept nogil:
    cdef noripan_yut_rules_options full = default_rules()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_yut_rules_check(
    const noripan_yut_rules_options *given, noripan_error *error
) noexcept nogil:
    cdef noripan_yut_rules rules
    return read_rules(error, given, &rules, NULL) or rules.sides


cdef public int32_t noripan_yut_rules_chances(
    const noripan_yut_rules_options *given, double *chances, noripan_error *error
) noexcept nogil:
    cdef noripan_yut_rules rules
    cdef int32_t status = read_rules(error, given, &rules, NULL) or check_given(error, "chances", chances)
    if status == NORIPAN_OK:
        list_chances(&rules, chances)
    return status


cdef int trail_between(int flags, int start, int station) noexcept nogil:
    """The trail of a piece that went from `start` to `station` with no stop, by the shortcut if that leads there."""
    cdef int long_way, steps, trail
    for long_way in range(2):
        for steps in range(1, FINISHED):
            trail = 0
            if follow(flags, start + long_way * LONG_WAY, steps, &trail) == station:
                return trail
    return 0


cdef public int32_t noripan_yut_rules_destinations(
    const noripan_yut_rules_options *given, int32_t station, int32_t steps, int32_t came_from, int32_t *targets,
    noripan_error *error,
) noexcept nogil:
    cdef noripan_yut_rules rules
    cdef int32_t status = (
        read_rules(error, given, &rules, NULL)
        or check_station(error, "station", station)
        or (check_station(error, "came_from", came_from) if came_from != NORIPAN_UNSET else 0)
        or check_throw(error, steps, False)
        or check_given(error, "targets", targets)
    )
    if status != NORIPAN_OK:
        return status
    cdef int long_way, target, trail = 0, count = 0
    if came_from >= 0 and rules.flags & NORIPAN_YUT_BACK_DO_RETRACES:
        trail = trail_between(rules.flags, came_from, station)
    for long_way in range(2):
        target = follow(rules.flags, station + long_way * LONG_WAY, kind_of(steps), &trail)
        if target != NOWHERE:
            targets[count] = target
            count += 1
    return count
