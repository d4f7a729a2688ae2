# Finding a good fill, by a series of searches (filler.pxd) that each start from the same consistent domains:
#
#   1. the best-scored words that each slot can take, and no pair. If that gives a fill, none is better
#   2. all the words, with all the budget. Only this search can fail the call, or prove that no fill exists
#   3. the same with no pair, or else with fewer, if the fill has any
#   4. a higher least score, by bisection of the scores that the words have
#   5. for each slot in turn, a better word and no worse one anywhere else
#
# Each step but the second has a share of the budget. The later ones start from the best fill so far.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from crossword.domains cimport Domains, FillSlot, first_word, pop_domains, propagate, report, settle_ranks
from crossword.filler cimport CELLS, Filler, search_with_restarts, undo
from crossword.lexicon cimport LONGEST, count_from
from noripan_api cimport NORIPAN_BUDGET_SPENT, NORIPAN_NO_SOLUTION, NORIPAN_OK

cdef enum:
    # A share is a sixteenth of the budget, but no more than this for each slot: a huge budget means "do not give up",
    # and must not be spent on proving that the best words have no fill. It is about ten times what a usual fill takes.
    SHARES = 16
    SHARE_PER_SLOT = 1_000_000
    FEWEST_SLOTS = 32  # a small open pattern is harder than its slots suggest
    FIRST_RAISE = 500_000  # steps for one slot in step 5, doubled in each round
    NEAR = 2  # crossings from a slot to the farthest one that may change with it, at first

cdef enum Reach:  # what may change to give a slot a better word
    NEARBY
    ANYWHERE
    NOTHING_HELPS

cdef struct Ranges:  # for each slot, the ranks that a search may use
    int32_t first[CELLS]
    int32_t end[CELLS]

cdef struct Improver:
    Filler filler
    int64_t budget  # what is left
    int64_t share
    int32_t stop  # NORIPAN_OK, or the status that ends the call even when it has a fill
    bint filled
    int32_t pairs  # of the best fill
    int32_t ranks[CELLS]  # the best fill
    Ranges ranges
    uint8_t reaches[CELLS]
    uint8_t distances[CELLS]


cdef inline int32_t score_of(const Domains *state, int32_t slot, int32_t rank) noexcept nogil:
    return state.lexicon.scores[state.slots[slot].length][rank]


cdef inline int32_t best_score(const Domains *state, int32_t slot) noexcept nogil:
    return score_of(state, slot, first_word(state, slot))


cdef inline bint can_rise(const Improver *improver, int32_t slot) noexcept nogil:
    cdef const Domains *state = &improver.filler.state
    return not state.slots[slot].decided and score_of(state, slot, improver.ranks[slot]) < best_score(state, slot)


cdef inline bint may_go_on(const Improver *improver) noexcept nogil:
    return improver.stop == NORIPAN_OK and improver.budget > 0


cdef inline void allow_from(Improver *improver, int32_t slot, int32_t score) noexcept nogil:
    """A slot that has no word so good keeps its best ones."""
    cdef const Domains *state = &improver.filler.state
    if not state.slots[slot].decided:
        improver.ranges.first[slot] = 0
        improver.ranges.end[slot] = count_from(
            &state.lexicon, state.slots[slot].length, min(score, best_score(state, slot))
        )


cdef inline int32_t attempt(Improver *improver, int32_t most_pairs, int64_t work) noexcept nogil:
    """Search within the ranges, keep the fill if there is one, and leave the domains as they were."""
    cdef Filler *filler = &improver.filler
    cdef Domains *state = &filler.state
    cdef int64_t start = state.top
    cdef int32_t status, i
    cdef bint alive = True
    state.floor, state.work_left = start, min(work, improver.budget)
    improver.budget -= state.work_left
    filler.most_pairs, filler.favorites = most_pairs, &improver.ranks[0] if improver.filled else NULL
    state.work += filler.cells + 20 * state.count
    for i in range(state.count):
        if alive and not state.slots[i].decided:
            alive = settle_ranks(state, i, improver.ranges.first[i], improver.ranges.end[i], True)
    if propagate(state, alive):
        status = search_with_restarts(filler)
    else:
        status = report(state) or <int32_t>NORIPAN_NO_SOLUTION
    if status == NORIPAN_OK:
        improver.filled, improver.pairs = True, filler.pairs
        for i in range(filler.depth):
            improver.ranks[filler.decisions[i].slot] = filler.decisions[i].rank
    elif status != NORIPAN_NO_SOLUTION and status != NORIPAN_BUDGET_SPENT:
        improver.stop = status
    while filler.depth:
        undo(filler)
    pop_domains(state, start)
    improver.budget += state.work_left
    return status


cdef inline int32_t attempt_from(Improver *improver, int32_t score, int32_t most_pairs, int64_t work) noexcept nogil:
    cdef int32_t slot
    for slot in range(improver.filler.state.count):
        allow_from(improver, slot, score)
    return attempt(improver, most_pairs, work)


cdef inline void part_pairs(Improver *improver, int64_t first_fill_work) noexcept nogil:
    """A fill with no pair may be as hard to find as the first fill was."""
    if improver.pairs and may_go_on(improver):
        attempt_from(improver, 0, 0, 8 * (improver.share + first_fill_work))
    cdef int64_t until = improver.budget - improver.share
    while improver.pairs > 1 and may_go_on(improver) and improver.budget > until:
        if attempt_from(improver, 0, improver.pairs - 1, improver.budget - until) != NORIPAN_OK:
            return


cdef inline int32_t score_between(Improver *improver, int32_t failed) noexcept nogil:
    """The middle one of the scores above the fill's least and under `failed` that a slot could take, or -1."""
    cdef Domains *state = &improver.filler.state
    cdef uint8_t[256] scores
    cdef int32_t least = 255, count = 0, slot, score, length
    cdef uint64_t lengths = 0
    for slot in range(state.count):
        if can_rise(improver, slot):
            least = min(least, score_of(state, slot, improver.ranks[slot]))
        if not state.slots[slot].decided:
            lengths |= 1ULL << (state.slots[slot].length - 1)
    for score in range(least + 1, failed):
        for length in range(2, LONGEST + 1):
            if lengths >> (length - 1) & 1:
                if count_from(&state.lexicon, length, score) > count_from(&state.lexicon, length, score + 1):
                    scores[count] = score
                    count += 1
                    break
    return scores[count // 2] if count else -1


cdef inline void raise_least_score(Improver *improver, int32_t failed) noexcept nogil:
    cdef int32_t score
    while may_go_on(improver):
        score = score_between(improver, failed)
        if score < 0:
            return
        if attempt_from(improver, score, improver.pairs, improver.share // 2) != NORIPAN_OK:
            failed = score


cdef inline void measure_distances(Improver *improver, int32_t index) noexcept nogil:
    """In crossings from a slot, as far as NEAR."""
    cdef const FillSlot *slots = improver.filler.slots
    cdef uint8_t *distances = improver.distances
    cdef int32_t distance, slot, position, other
    memset(distances, NEAR + 1, improver.filler.state.count)
    distances[index] = 0
    for distance in range(NEAR):
        for slot in range(improver.filler.state.count):
            for position in range(slots[slot].length if distances[slot] == distance else 0):
                other = slots[slot].crossings[position].slot
                if other >= 0 and distances[other] > distance:
                    distances[other] = distance + 1


cdef inline void raise_slot(Improver *improver, int32_t index, int64_t work) noexcept nogil:
    cdef const Domains *state = &improver.filler.state
    cdef bint whole = True
    cdef int32_t slot, rank
    measure_distances(improver, index)
    for slot in range(state.count):
        if state.slots[slot].decided:
            continue
        rank = improver.ranks[slot]
        if improver.distances[slot] > NEAR and improver.reaches[index] == NEARBY:
            improver.ranges.first[slot], improver.ranges.end[slot], whole = rank, rank + 1, False
        else:
            allow_from(improver, slot, score_of(state, slot, rank) + (slot == index))
    if attempt(improver, improver.pairs, work) == NORIPAN_NO_SOLUTION:
        improver.reaches[index] = NOTHING_HELPS if whole else ANYWHERE


cdef inline void raise_slots(Improver *improver) noexcept nogil:
    cdef int32_t count = improver.filler.state.count, slot
    cdef int64_t until = improver.budget - improver.share, before = -1, work = FIRST_RAISE + 64 * count * count
    memset(improver.reaches, NEARBY, count)
    while before != improver.budget:
        before = improver.budget
        for slot in range(count):
            if not may_go_on(improver) or improver.budget <= until:
                return
            if can_rise(improver, slot) and improver.reaches[slot] != NOTHING_HELPS:
                raise_slot(improver, slot, min(work, improver.budget - until))
        work = min(2 * work, improver.share)


cdef inline int32_t find_good_fill(Improver *improver, int64_t budget) noexcept nogil:
    """The domains must be consistent. After NORIPAN_OK, `ranks` has the word of each slot that was not decided."""
    cdef const Domains *state = &improver.filler.state
    cdef int32_t top = 0, slot
    for slot in range(state.count):
        if not state.slots[slot].decided:
            top = max(top, best_score(state, slot))
    improver.budget, improver.stop, improver.filled = budget, NORIPAN_OK, False
    improver.share = min(budget // SHARES, <int64_t>SHARE_PER_SLOT * max(state.count, <int32_t>FEWEST_SLOTS))
    if attempt_from(improver, top, 0, improver.share) == NORIPAN_OK or improver.stop != NORIPAN_OK:
        return improver.stop
    cdef int32_t status = attempt_from(improver, 0, INT32_MAX, budget)
    if status != NORIPAN_OK:
        return status
    part_pairs(improver, budget - improver.budget)
    raise_least_score(improver, top)
    raise_slots(improver)
    return improver.stop
