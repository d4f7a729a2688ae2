# Filling a pattern: depth-first search over arc-consistent domains (domains.pxd), with restarts.
#
# It decides next the slot with the fewest words for the failures that its crossings have caused, and gives it the word
# that leaves those crossings the most words, with a bonus for its score and some luck. A word that fails is struck
# out. Each restart allows more failures than the last, so in the end one run covers everything: that is the proof that
# no fill exists.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from common.bits cimport bits_through, count_bits, highest_bit, lowest_bit
from common.checks cimport check_least, fail
from common.context cimport allocate, release, spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, draw, stream
from crossword.domains cimport (
    CLASSES, Block, Crossing, Domain, Domains, FillSlot, blocks_for, blocks_of, classes_of, domain_of, enqueue,
    has_word, pop_domains, propagate, push_domain, require_letter, settle_word, words_having,
)
from crossword.grids cimport list_entries
from crossword.lexicon cimport LONGEST, Lexicon, check_list, letter_of, spelling
from crossword.patterns cimport Pattern, check_pattern, explain_no_fill, is_unlisted, spell_out
from noripan_api cimport (
    NORIPAN_UNSET,
    NORIPAN_BUDGET_SPENT, NORIPAN_CROSSWORD_MAX_CELLS, NORIPAN_CROSSWORD_OPEN, NORIPAN_NO_MEMORY, NORIPAN_NO_SOLUTION,
    NORIPAN_OK, noripan_context, noripan_crossword_entry, noripan_crossword_fill_options, noripan_error,
)

cdef enum:
    CELLS = NORIPAN_CROSSWORD_MAX_CELLS  # a grid also has no more entries than this
    RESTART = 1  # beside the statuses
    FIRST_STACK = 1 << 18
    FIRST_FAILURES = 100
    WEIGHED_WORDS = 512  # a larger domain is halved at random until about this many are left
    # A word's worth is in sixteenths of a doubling of the words left to one crossing.
    SCORE_WORTH = 256  # of the best score over the worst
    LUCK = 200  # in 256ths; at 256, a word that leaves twice the words is twice as likely to be chosen

cdef struct Decision:
    int64_t floor
    int32_t slot
    int32_t rank

cdef struct Filler:
    Domains state
    Rng rng
    int32_t depth
    int32_t score_worth
    noripan_crossword_entry entries[CELLS]
    FillSlot slots[CELLS]
    Crossing crossings[2 * CELLS]
    Crossing owners[CELLS]  # the first slot through each cell
    Decision decisions[CELLS]
    int16_t queue[CELLS]
    uint32_t weights[CELLS]
    int32_t worth[LONGEST][CLASSES]


cdef void link_slots(Filler *filler, const uint32_t *grid, int32_t height, int32_t width) noexcept nogil:
    cdef Crossing *crossings = filler.crossings
    cdef noripan_crossword_entry entry
    cdef Crossing owner
    cdef int32_t slot, position, cell
    filler.state.count = list_entries(grid, height, width, filler.entries)
    for cell in range(height * width):
        filler.owners[cell], filler.weights[cell] = Crossing(-1, 0, cell), 16
    for slot in range(filler.state.count):
        entry = filler.entries[slot]
        filler.slots[slot] = FillSlot(-1, crossings, entry.length, 0, False, False, False)
        for position in range(entry.length):
            cell = entry.row * width + entry.col + position * (1 if entry.across else width)
            crossings[position] = owner = filler.owners[cell]
            if owner.slot < 0:
                filler.owners[cell] = Crossing(slot, position, cell)
            else:
                filler.slots[owner.slot].crossings[owner.position] = Crossing(slot, position, cell)
        crossings += entry.length


cdef bint set_theme_aside(Filler *filler, const Pattern *pattern) noexcept nogil:
    """Take the spelled-out slots that the list lacks out of the search. Return whether they are distinct."""
    cdef uint32_t[LONGEST] letters, others
    cdef FillSlot *slot
    cdef Crossing crossing
    cdef int32_t index, i
    for index in range(filler.state.count):
        slot = &filler.slots[index]
        if not is_unlisted(pattern, index, letters):
            continue
        for i in range(index):
            if filler.slots[i].length == slot.length and spell_out(pattern, i, others):
                if memcmp(letters, others, 4 * slot.length) == 0:
                    return False
        slot.decided = True
        for i in range(slot.length):
            crossing = slot.crossings[i]
            if crossing.slot >= 0:
                filler.slots[crossing.slot].crossings[crossing.position].slot = -1
    return True


cdef int32_t index_length(Domains *state, int32_t length) noexcept nogil:
    cdef int64_t blocks = blocks_for(&state.lexicon, length), size = 8 * blocks * CLASSES * length
    cdef uint64_t *having = <uint64_t *>allocate(state.context, size)
    cdef const uint16_t *letters = spelling(&state.lexicon, length, 0)
    cdef uint64_t[LONGEST * CLASSES] members
    cdef int32_t count = state.lexicon.counts[length], block, rank, position, row
    if having == NULL:
        return NORIPAN_NO_MEMORY
    state.having[length] = having
    for block in range(blocks):
        memset(members, 0, 8 * CLASSES * length)
        for rank in range(64 * block, min(count, 64 * block + 64)):
            for position in range(length):
                members[position * CLASSES + letters[position] % CLASSES] |= 1ULL << (rank & 63)
            letters += length
        for row in range(CLASSES * length):
            having[row * blocks + block] = members[row]
    state.work += <int64_t>length * count
    return report(state)


cdef int32_t open_slot(Domains *state, int32_t index, const uint32_t *grid) noexcept nogil:
    """Give a slot every word that agrees with its fixed letters."""
    cdef FillSlot *slot = &state.slots[index]
    cdef int32_t count = state.lexicon.counts[slot.length], status = NORIPAN_OK, i
    cdef uint32_t code
    if count == 0:
        return NORIPAN_NO_SOLUTION
    if state.having[slot.length] == NULL:
        status = index_length(state, slot.length)
    if status != NORIPAN_OK:
        return status
    cdef Domain *domain = push_domain(state, index, blocks_for(&state.lexicon, slot.length))
    if domain == NULL:
        return NORIPAN_NO_MEMORY
    domain.count, slot.count, slot.stale = count, count, True
    memset(classes_of(domain), 255, 4 * slot.length)
    for i in range(domain.blocks):
        blocks_of(domain, slot.length)[i] = Block(bits_through(min(63, count - 1 - 64 * i)), i)
    enqueue(state, index)
    for i in range(slot.length):
        code = grid[slot.crossings[i].cell]
        if code != NORIPAN_CROSSWORD_OPEN and not require_letter(state, index, i, letter_of(&state.lexicon, code)):
            return NORIPAN_NO_SOLUTION
    return report(state)


cdef int32_t report(Domains *state) noexcept nogil:
    cdef int64_t work = state.work
    state.work, state.work_left = 0, state.work_left - work
    if state.out_of_memory:
        return NORIPAN_NO_MEMORY
    return spend(state.context, work) or <int32_t>(NORIPAN_BUDGET_SPENT if state.work_left < 0 else NORIPAN_OK)


cdef int32_t choose_slot(Domains *state) noexcept nogil:
    """-1 when every slot is decided."""
    cdef int64_t weight, best_weight = 0, best_count = 1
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
        state.work += slot.length
        if weight * best_count > best_weight * slot.count:
            best, best_weight, best_count = index, weight, slot.count
    return best


cdef inline int32_t doublings(uint32_t count) noexcept nogil:
    """About 16 * log2(count)."""
    cdef int32_t top = highest_bit(count | 1)
    return 16 * top + (count << 4 >> top & 15)


cdef void weigh_classes(Domains *state, Crossing crossing, int32_t *worth) noexcept nogil:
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


cdef int32_t choose_word(Filler *filler, int32_t index) noexcept nogil:
    cdef Domains *state = &filler.state
    cdef const Domain *domain = domain_of(state, index)
    cdef int32_t length = state.slots[index].length, best_worth = -1, worth, rank, position, i, _halving
    cdef const Block *blocks = blocks_of(domain, length)
    cdef const uint16_t *letters
    cdef uint64_t members, luck
    cdef int32_t best = 64 * blocks.index + lowest_bit(blocks.members)
    cdef int32_t halvings = highest_bit(2 * domain.count // WEIGHED_WORDS | 1)
    if domain.count == 1:
        return best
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
            if worth > best_worth:
                best, best_worth = rank, worth
            members &= members - 1
    return best


cdef bint decide(Filler *filler, int32_t index, int32_t rank) noexcept nogil:
    """Give a slot a word, and return whether every other slot still has one."""
    cdef Domains *state = &filler.state
    cdef FillSlot *slot = &state.slots[index]
    cdef int32_t other, position
    cdef Crossing crossing
    filler.decisions[filler.depth] = Decision(state.floor, index, rank)
    filler.depth += 1
    state.floor, slot.decided = state.top, True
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


cdef Decision undo(Filler *filler) noexcept nogil:
    filler.depth -= 1
    cdef Decision decision = filler.decisions[filler.depth]
    pop_domains(&filler.state, filler.state.floor)
    filler.state.floor, filler.slots[decision.slot].decided = decision.floor, False
    return decision


cdef int32_t search(Filler *filler, int64_t failures) noexcept nogil:
    cdef Domains *state = &filler.state
    cdef Decision failed
    cdef int32_t slot, status
    cdef bint alive = propagate(state, True)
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


cdef int32_t search_with_restarts(Filler *filler, int32_t cells) noexcept nogil:
    cdef int64_t failures = FIRST_FAILURES + filler.state.count
    cdef int32_t status = search(filler, failures), cell
    while status == RESTART:
        while filler.depth:
            undo(filler)
        for cell in range(cells):
            filler.weights[cell] = 16 + (filler.weights[cell] - 16) * 3ULL // 4
        filler.score_worth -= filler.score_worth // 8  # a hard pattern needs the words that fit best
        failures += failures // 8
        status = search(filler, failures)
    return status


cdef void write_fill(const Filler *filler, uint32_t *grid) noexcept nogil:
    cdef const FillSlot *slot
    cdef const uint16_t *letters
    cdef int32_t depth, position
    for depth in range(filler.depth):
        slot = &filler.slots[filler.decisions[depth].slot]
        letters = spelling(&filler.state.lexicon, slot.length, filler.decisions[depth].rank)
        for position in range(slot.length):
            grid[slot.crossings[position].cell] = filler.state.lexicon.alphabet[letters[position]]


cdef inline noripan_crossword_fill_options defaults() noexcept nogil:
    return noripan_crossword_fill_options(
        struct_size=sizeof(noripan_crossword_fill_options), theme=False, work_budget=10_000_000_000LL,
        min_score=NORIPAN_UNSET,
    )


cdef public int32_t noripan_crossword_fill_defaults(
    noripan_crossword_fill_options *options, int32_t size
) noexcept nogil:
    cdef noripan_crossword_fill_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_crossword_fill_pattern(
    noripan_context *context, const noripan_crossword_fill_options *given, const void *words, int64_t words_size,
    uint64_t seed, uint32_t *grid, int32_t height, int32_t width, noripan_error *error,
) noexcept nogil:
    cdef noripan_crossword_fill_options options = defaults()
    cdef Lexicon lexicon
    cdef int32_t i, status = (
        read_options(error, given, &options, sizeof(options))
        or check_least(error, "work_budget", options.work_budget, 1)
        or check_list(error, "words", &lexicon, words, words_size) or check_pattern(error, grid, height, width)
    )
    if status != NORIPAN_OK:
        return status
    cdef Filler *filler = <Filler *>allocate(context, sizeof(Filler))
    if filler == NULL:
        return NORIPAN_NO_MEMORY
    cdef Domains *state = <Domains *>memset(&filler.state, 0, sizeof(Domains))
    state.lexicon, state.work_left = lexicon, options.work_budget
    state.context, state.slots, state.queue, state.weights = context, filler.slots, filler.queue, filler.weights
    state.stack, state.capacity, state.newest = <uint8_t *>allocate(context, FIRST_STACK), FIRST_STACK, -1
    filler.rng, filler.depth, filler.score_worth = stream(seed, 0), 0, SCORE_WORTH
    link_slots(filler, grid, height, width)
    cdef Pattern pattern = Pattern(grid, width, &filler.entries[0], state.count, options.theme != 0, words, words_size)
    if state.stack == NULL:
        status = NORIPAN_NO_MEMORY
    elif pattern.theme and not set_theme_aside(filler, &pattern):
        status = NORIPAN_NO_SOLUTION
    for i in range(state.count):
        if status == NORIPAN_OK and not filler.slots[i].decided:
            status = open_slot(state, i, grid)
    if status == NORIPAN_OK:
        status = search_with_restarts(filler, height * width)
    if status == NORIPAN_OK:
        write_fill(filler, grid)
    elif status == NORIPAN_NO_SOLUTION:
        explain_no_fill(error, &pattern)
    elif status == NORIPAN_BUDGET_SPENT:
        fail(
            error, status, "the budget of {,} steps was spent with no fill found; one may still exist, so try a larger "
            "budget, another seed or more words", options.work_budget if state.work_left < 0 else context.budget,
        )
    for i in range(LONGEST + 1):
        release(context, state.having[i])
    release(context, state.stack)
    release(context, filler)
    return status
