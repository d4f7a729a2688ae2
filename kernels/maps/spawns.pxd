# Spawns, spread out by Mitchell's best candidate: each goes to whichever of a few random cells is the most steps from
# all that is placed. A bias sorts the cells into ranks, and a rank is used only when the better ones are full.

from libc.stdint cimport int32_t, int64_t

from common.rng cimport below
from maps.site cimport BLOCKED, TAKEN, Site, going, pausing, walk, write_cell
from noripan_api cimport NORIPAN_BIAS_ANYWHERE, NORIPAN_BIAS_DEAD_ENDS, NORIPAN_BIAS_NEAR, NORIPAN_UNSET

cdef enum:
    CANDIDATES = 10  # more would drive every spawn against a wall
    RANKS = 3
    USUAL_SAFE_DISTANCE = 10


cdef inline int32_t safe_distance(const Site *site) noexcept nogil:
    if site.options.safe_distance == NORIPAN_UNSET:
        return min(site.direct // 4, <int32_t>USUAL_SAFE_DISTANCE)
    return min(site.options.safe_distance, <int64_t>site.size)


cdef inline bint is_peak(const int32_t *steps, int32_t stride) noexcept nogil:
    return max(steps[-stride], steps[-1], steps[1], steps[stride]) < steps[0]


cdef inline int32_t rank_of(const Site *site, int32_t cell, int32_t bias, int32_t safe) noexcept nogil:
    cdef const int32_t *steps = site.from_start + cell
    cdef int32_t stride = site.stride, rank
    if bias == NORIPAN_BIAS_ANYWHERE:
        return 0
    if bias == NORIPAN_BIAS_DEAD_ENDS:
        if not (is_peak(steps, stride) and is_peak(site.from_goal + cell, stride)):
            return 2
        rank = <int>(steps[-stride] != BLOCKED) + (steps[-1] != BLOCKED) + (steps[1] != BLOCKED)
        return rank + (steps[stride] != BLOCKED) > 1
    rank = RANKS * (steps[0] - safe) // (site.direct - safe + 1)
    return rank if bias == NORIPAN_BIAS_NEAR else RANKS - 1 - rank


cdef inline int32_t place_kind(Site *site, int32_t count, int32_t bias, int32_t *pairs) noexcept nogil:
    """Return how many found a place."""
    cdef int32_t *pool = site.steps
    cdef int32_t rank, cell, free, best, other, _candidate, placed = 0, safe = safe_distance(site)
    for rank in range(RANKS):
        if placed == count or not going(site, site.size):
            break
        free = 0
        for cell in range(site.size):
            if pausing(site, cell):
                return placed
            if site.from_start[cell] >= safe and not site.marks[cell] & TAKEN:
                pool[free] = cell
                free += rank_of(site, cell, bias, safe) == rank
        while placed < count and free and going(site, 0):
            best = below(&site.rng, free)
            for _candidate in range(CANDIDATES - 1):
                other = below(&site.rng, free)
                if site.from_things[pool[other]] > site.from_things[pool[best]]:
                    best = other
            cell, free = pool[best], free - 1
            pool[best] = pool[free]
            site.marks[cell] |= TAKEN
            walk(site, site.from_things, cell)
            write_cell(site, cell, pairs + 2 * placed)
            placed += 1
    return placed


cdef inline int32_t place_spawns(Site *site, const int32_t *kinds, int32_t kind_count, int32_t *pairs) noexcept nogil:
    """Kinds with a bias choose first. Return how many spawns found a place."""
    cdef int32_t turn, before, placed = 0
    cdef int64_t kind
    for turn in range(2):
        before = 0
        for kind in range(kind_count):
            if kinds[2 * kind] and (kinds[2 * kind + 1] == NORIPAN_BIAS_ANYWHERE) == turn:
                placed += place_kind(site, kinds[2 * kind], kinds[2 * kind + 1], pairs + 2 * before)
            before += kinds[2 * kind]
    return placed
