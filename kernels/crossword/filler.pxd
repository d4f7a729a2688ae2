# One search for a fill: depth-first over arc-consistent domains (domains.pxd), with restarts.
#
# It decides next the slot with the fewest words for its length and for the failures that its crossings have caused, and
# gives it the word that leaves those crossings the most words, with a bonus for its score and some luck. A word that
# fails is struck out. Each restart allows more failures than the last, so in the end one run covers everything: that is
# the proof that no fill exists.
#
# A pair is two entries that are forms of one word, of which the pattern spells out at most one.

from libc.stdint cimport int16_t, int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport count_bits, highest_bit, lowest_bit
from common.rng cimport Rng, draw
from crossword.domains cimport (
    CLASSES, Block, Crossing, Domain, Domains, FillSlot, blocks_of, classes_of, domain_of, first_word, has_word,
    pop_domains, propagate, report, require_letter, settle_word, words_having,
)
from crossword.forms cimport are_spelled_as_forms
from crossword.lexicon cimport LONGEST, spelling
from noripan_api cimport NORIPAN_CROSSWORD_MAX_CELLS, NORIPAN_NO_SOLUTION, NORIPAN_OK

cdef enum:
    CELLS = NORIPAN_CROSSWORD_MAX_CELLS  # a grid also has no more entries than this
    RESTART = 1  # beside the statuses
    FIRST_FAILURES = 100
    WEIGHED_WORDS = 512  # a larger domain is halved at random until about this many are left
    # A word's worth is in sixteenths of a doubling of the words left to one crossing.
    SCORE_WORTH = 256  # of the best score over the worst
    LUCK = 112  # in 256ths; at 256, a word that leaves twice the words is twice as likely to be chosen

cdef struct Decision:
    int64_t floor
    int32_t slot
    int32_t rank
    int32_t pairs  # before it

cdef struct Filler:
    Domains state
    Rng rng
    int32_t cells
    int32_t depth
    int32_t score_worth
    int32_t pairs
    int32_t most_pairs
    const int32_t *favorites  # null, or for each slot the rank to try first
    FillSlot slots[CELLS]
    Crossing crossings[2 * CELLS]
    uint32_t answers[2 * CELLS]  # the code points of the decided slots, in step with `crossings`
    Decision decisions[CELLS]
    int16_t queue[CELLS]
    uint32_t weights[CELLS]
    int32_t worth[LONGEST][CLASSES]


cdef inline uint32_t *answer_of(Filler *filler, int32_t index) noexcept nogil:
    return &filler.answers[filler.slots[index].crossings - &filler.crossings[0]]


cdef inline int32_t pairs_with(Filler *filler, int32_t index, int32_t rank) noexcept nogil:
    """Spell a word as an undecided slot's answer, and count the pairs that it makes with the decided slots."""
    cdef const FillSlot *slot = &filler.slots[index]
    cdef uint32_t *answer = answer_of(filler, index)
    cdef int32_t pairs = 0, i
    for i in range(slot.length):
        answer[i] = filler.state.lexicon.alphabet[spelling(&filler.state.lexicon, slot.length, rank)[i]]
    for i in range(filler.state.count):
        if filler.slots[i].decided and not (slot.given and filler.slots[i].given):
            pairs += are_spelled_as_forms(answer, slot.length, answer_of(filler, i), filler.slots[i].length)
    filler.state.work += 2 * filler.state.count
    return pairs


cdef inline int32_t choose_slot(Domains *state) noexcept nogil:
    """-1 when every slot is decided."""
    cdef uint64_t weight, best_weight = 0, best_count = 1
    cdef int32_t best = -1, index, position
    cdef const FillSlot *slot
    cdef Crossing crossing
    for index in range(state.count):
        slot = &state.slots[index]
        if slot.decided:
            continue
        if slot.count == 1:
            return index
        weight = 1
        for position in range(slot.length):
            crossing = slot.crossings[position]
            if crossing.slot >= 0 and state.slots[crossing.slot].count > 1:
                weight += state.weights[crossing.cell]
        weight *= slot.length * slot.length  # a long slot that is left for last seldom has a word
        state.work += slot.length
        if weight * best_count > best_weight * <uint64_t>slot.count:
            best, best_weight, best_count = index, weight, slot.count
    return best


cdef inline int32_t doublings(uint32_t count) noexcept nogil:
    """About 16 * log2(count)."""
    cdef int32_t top = highest_bit(count | 1)
    return 16 * top + (count << 4 >> top & 15)


cdef inline void weigh_classes(Domains *state, Crossing crossing, int32_t *worth) noexcept nogil:
    """For each class of letter at a crossing, the worth of the words that it leaves there."""
    memset(worth, 0, 4 * CLASSES)
    if crossing.slot < 0 or state.slots[crossing.slot].count == 1:
        return
    cdef const Domain *domain = domain_of(state, crossing.slot)
    cdef int32_t length = state.slots[crossing.slot].length, count, i
    cdef const Block *blocks = blocks_of(domain, length)
    cdef uint32_t classes = classes_of(domain)[crossing.position]
    cdef const uint64_t *row
    state.work += count_bits(classes) * (4 + domain.blocks)
    while classes:
        row, count = words_having(state, length, crossing.position, lowest_bit(classes)), 0
        for i in range(domain.blocks):
            count += count_bits(row[blocks[i].index] & blocks[i].members)
        worth[lowest_bit(classes)] = doublings(count)
        classes &= classes - 1


cdef inline int32_t choose_word(Filler *filler, int32_t index) noexcept nogil:
    cdef Domains *state = &filler.state
    cdef const Domain *domain = domain_of(state, index)
    cdef int32_t length = state.slots[index].length, best_worth = -1, worth, rank, position, i, _halving
    cdef const Block *blocks = blocks_of(domain, length)
    cdef const uint16_t *letters
    cdef uint64_t members, luck
    cdef int32_t best = first_word(state, index)
    cdef int32_t halvings = highest_bit(2 * domain.count // WEIGHED_WORDS | 1)
    if domain.count == 1:
        return best
    if filler.favorites != NULL and has_word(state, index, filler.favorites[index]):
        if not pairs_with(filler, index, filler.favorites[index]):
            return filler.favorites[index]
    for position in range(length):
        weigh_classes(state, state.slots[index].crossings[position], filler.worth[position])
    state.work += (domain.count >> halvings) * (length + 6) + domain.blocks * halvings
    for i in range(domain.blocks):
        members = blocks[i].members
        for _halving in range(halvings):
            members &= draw(&filler.rng)
        while members:
            rank = 64 * blocks[i].index + lowest_bit(members)
            letters = spelling(&state.lexicon, length, rank)
            worth = state.lexicon.scores[length][rank] * filler.score_worth
            for position in range(length):
                worth += filler.worth[position][letters[position] % CLASSES] << 8
            luck = draw(&filler.rng)
            worth += (16 * 25 - doublings(luck >> 40)) * LUCK + (luck & 255)
            if worth > best_worth and not pairs_with(filler, index, rank):
                best, best_worth = rank, worth
            members &= members - 1
    return best


cdef inline bint decide(Filler *filler, int32_t index, int32_t rank) noexcept nogil:
    """Give a slot a word, and return whether the pairs are few enough and every other slot still has one."""
    cdef Domains *state = &filler.state
    cdef FillSlot *slot = &state.slots[index]
    cdef int32_t other, position
    cdef Crossing crossing
    filler.decisions[filler.depth] = Decision(state.floor, index, rank, filler.pairs)
    filler.depth += 1
    filler.pairs += pairs_with(filler, index, rank)
    state.floor, slot.decided = state.top, True
    if filler.pairs > filler.most_pairs:
        for position in range(slot.length):
            state.weights[slot.crossings[position].cell] += 16
        return False
    cdef bint alive = propagate(state, settle_word(state, index, rank, True))
    for position in range(slot.length if state.lexicon.letters > CLASSES else 0):
        crossing = slot.crossings[position]
        if alive and crossing.slot >= 0 and not state.slots[crossing.slot].decided:
            alive = require_letter(
                state, crossing.slot, crossing.position, spelling(&state.lexicon, slot.length, rank)[position]
            )
            state.weights[crossing.cell] += 0 if alive else 16
    for other in range(state.count if alive else 0):
        if state.slots[other].length == slot.length and not state.slots[other].decided:
            state.work += 10
            if has_word(state, other, rank) and not settle_word(state, other, rank, False):
                return propagate(state, False)
    return propagate(state, alive)


cdef inline Decision undo(Filler *filler) noexcept nogil:
    filler.depth -= 1
    cdef Decision decision = filler.decisions[filler.depth]
    pop_domains(&filler.state, filler.state.floor)
    filler.state.floor, filler.slots[decision.slot].decided = decision.floor, False
    filler.pairs = decision.pairs
    return decision


cdef inline int32_t search(Filler *filler, int64_t failures) noexcept nogil:
    cdef Domains *state = &filler.state
    cdef Decision failed
    cdef int32_t slot, status
    cdef bint alive = True
    while True:
        status = report(state)
        if status != NORIPAN_OK:
            return status
        if not alive:
            if filler.depth == 0:
                return NORIPAN_NO_SOLUTION
            failed = undo(filler)
            alive = propagate(state, settle_word(state, failed.slot, failed.rank, False))
            failures -= 1
        elif failures <= 0:
            return RESTART
        else:
            slot = choose_slot(state)
            if slot < 0:
                return NORIPAN_OK
            alive = decide(filler, slot, choose_word(filler, slot))


cdef inline int32_t search_with_restarts(Filler *filler) noexcept nogil:
    """The domains must be consistent. After NORIPAN_OK, the decisions are the fill."""
    cdef int64_t failures = FIRST_FAILURES + filler.state.count
    cdef int32_t status, cell
    filler.score_worth = SCORE_WORTH
    for cell in range(filler.cells):
        filler.weights[cell] = 16
    while True:
        status = search(filler, failures)
        if status != RESTART:
            return status
        while filler.depth:
            undo(filler)
        for cell in range(filler.cells):
            filler.weights[cell] = 16 + (filler.weights[cell] - 16) * 3ULL // 4
        filler.score_worth -= filler.score_worth // 8  # a hard pattern needs the words that fit best
        filler.favorites = NULL
        failures += failures // 8
