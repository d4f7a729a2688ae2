# Filling a pattern: give each slot the words that it can take, and find a good fill of them (quality.pxd).
#
# Fixed letters go in a slot at a time, so that if they leave some slot no word, the sentence can say whose did.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, bits_through
from common.checks cimport check_least, check_range, fail, say_more
from common.context cimport allocate, release
from common.options cimport read_options, write_defaults
from common.rng cimport stream
from crossword.domains cimport (
    CLASSES, Block, Crossing, Domain, Domains, FillSlot, blocks_for, blocks_of, classes_of, enqueue, propagate,
    push_domain, report, require_letter,
)
from crossword.filler cimport CELLS, Filler, answer_of
from crossword.grids cimport list_entries
from crossword.lexicon cimport LONGEST, Lexicon, check_list, count_from, letter_of, spelling
from crossword.patterns cimport Blame, Pattern, check_pattern, explain_no_fill, fixed_letters, is_unlisted, twin_of
from crossword.quality cimport Improver, find_good_fill
from noripan_api cimport (
    NORIPAN_BUDGET_SPENT, NORIPAN_CROSSWORD_OPEN, NORIPAN_NO_MEMORY, NORIPAN_NO_SOLUTION, NORIPAN_OK, NORIPAN_UNSET,
    noripan_context, noripan_crossword_entry, noripan_crossword_fill_options, noripan_error,
)

cdef enum:
    FIRST_STACK = 1 << 18

cdef struct Workspace:
    Improver improver
    noripan_crossword_entry entries[CELLS]
    Crossing owners[CELLS]  # the first slot through each cell


cdef void link_slots(Filler *filler, const Pattern *pattern, Crossing *owners) noexcept nogil:
    cdef Crossing *crossings = filler.crossings
    cdef noripan_crossword_entry entry
    cdef Crossing owner
    cdef int32_t slot, position, cell
    for cell in range(filler.cells):
        owners[cell], filler.weights[cell] = Crossing(-1, 0, cell), 16
    for slot in range(pattern.count):
        entry = pattern.entries[slot]
        filler.slots[slot] = FillSlot(-1, crossings, entry.length, 0, False, False, False, False)
        filler.slots[slot].given = fixed_letters(pattern, slot, answer_of(filler, slot)) == entry.length
        for position in range(entry.length):
            cell = entry.row * pattern.width + entry.col + position * (1 if entry.across else pattern.width)
            crossings[position] = owner = owners[cell]
            if owner.slot < 0:
                owners[cell] = Crossing(slot, position, cell)
            else:
                filler.slots[owner.slot].crossings[owner.position] = Crossing(slot, position, cell)
        crossings += entry.length


cdef void set_aside(Filler *filler, int32_t index) noexcept nogil:
    """Take a spelled-out slot out of the search."""
    cdef Crossing crossing
    cdef int32_t position
    filler.slots[index].decided = True
    for position in range(filler.slots[index].length):
        crossing = filler.slots[index].crossings[position]
        if crossing.slot >= 0:
            filler.slots[crossing.slot].crossings[crossing.position].slot = -1


cdef int32_t index_length(Domains *state, int32_t length) noexcept nogil:
    cdef int64_t blocks = blocks_for(&state.lexicon, length), size = 8 * blocks * CLASSES * length
    cdef uint64_t *having = <uint64_t *>allocate(state.context, size)
    cdef const uint16_t *letters = spelling(&state.lexicon, length, 0)
    cdef uint64_t[4][CLASSES] members  # neighbors often share a letter, and in one set would wait for each other
    cdef int32_t count = state.lexicon.counts[length], block, words, rank, position, row, k
    if having == NULL:
        return NORIPAN_NO_MEMORY
    state.having[length] = having
    for block in range(blocks):
        words = min(64, count - 64 * block)
        for position in range(length):
            memset(members, 0, sizeof(members))
            for rank in range(0, words - 3, 4):
                for k in range(4):
                    members[k][letters[(rank + k) * length + position] % CLASSES] |= bit(rank + k)
            for rank in range(words & ~3, words):
                members[0][letters[rank * length + position] % CLASSES] |= bit(rank)
            for row in range(CLASSES):
                members[0][row] |= members[1][row] | members[2][row] | members[3][row]
            for row in range(CLASSES):
                having[(position * CLASSES + row) * blocks + block] = members[0][row]
        letters += 64 * length
    state.work += <int64_t>length * count
    return report(state)


cdef int32_t open_slot(Domains *state, int32_t index, int32_t min_score) noexcept nogil:
    """Give a slot every word of its length that scores enough, as any does that the pattern spells out."""
    cdef FillSlot *slot = &state.slots[index]
    cdef int32_t count = count_from(&state.lexicon, slot.length, 0 if slot.given else min_score), i
    cdef int32_t status = NORIPAN_OK
    if count == 0:
        return NORIPAN_NO_SOLUTION
    if state.having[slot.length] == NULL:
        status = index_length(state, slot.length)
    if status != NORIPAN_OK:
        return status
    cdef Domain *domain = push_domain(state, index, (count + 63) >> 6)
    if domain == NULL:
        return NORIPAN_NO_MEMORY
    domain.count, slot.count, slot.stale = count, count, True
    for i in range(slot.length):
        classes_of(domain)[i] = bits_through(min(state.lexicon.letters, <int32_t>CLASSES) - 1)
    for i in range(domain.blocks):
        blocks_of(domain, slot.length)[i] = Block(bits_through(min(63, count - 1 - 64 * i)), i)
    enqueue(state, index)
    return report(state)


cdef bint fix_letters(Filler *filler, int32_t index) noexcept nogil:
    """Return whether the slot has a word left."""
    cdef const uint32_t *letters = answer_of(filler, index)
    cdef int32_t position
    for position in range(filler.slots[index].length):
        if letters[position] != NORIPAN_CROSSWORD_OPEN:
            if not require_letter(&filler.state, index, position, letter_of(&filler.state.lexicon, letters[position])):
                return False
    return True


cdef int32_t open_slots(Filler *filler, const Pattern *pattern, Blame *blame) noexcept nogil:
    """Leave the domains consistent with each other and with the fixed letters."""
    cdef Domains *state = &filler.state
    cdef uint32_t[LONGEST] letters
    cdef int32_t index, status
    cdef bint alive
    for index in range(state.count):
        if twin_of(pattern, index) >= 0:
            return NORIPAN_NO_SOLUTION
        if pattern.theme and is_unlisted(pattern, index, letters):
            set_aside(filler, index)
    for index in range(state.count):
        status = <int32_t>NORIPAN_OK if filler.slots[index].decided else open_slot(state, index, pattern.min_score)
        if status != NORIPAN_OK:
            return status
    alive = propagate(state, True)
    for index in range(state.count):
        if alive and not filler.slots[index].decided and fixed_letters(pattern, index, letters):
            blame.fixed, alive = index, propagate(state, fix_letters(filler, index))
            status = report(state)
            if status != NORIPAN_OK:
                return status
    if not alive:
        blame.emptied = state.emptied
        return report(state) or <int32_t>NORIPAN_NO_SOLUTION
    blame.fixed = -1
    for index in range(state.count):
        if not filler.slots[index].given and fixed_letters(pattern, index, letters):
            if blame.fixed < 0 or filler.slots[index].count < blame.words:
                blame.fixed, blame.words = index, filler.slots[index].count
    return report(state)


cdef void write_fill(const Improver *improver, uint32_t *grid) noexcept nogil:
    cdef const Domains *state = &improver.filler.state
    cdef const FillSlot *slot
    cdef int32_t index, position
    for index in range(state.count):
        slot = &state.slots[index]
        for position in range(0 if slot.given else slot.length):
            grid[slot.crossings[position].cell] = state.lexicon.alphabet[
                spelling(&state.lexicon, slot.length, improver.ranks[index])[position]
            ]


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
    cdef int32_t i, status = read_options(error, given, &options, sizeof(options))
    if options.min_score == NORIPAN_UNSET:
        options.min_score = 0
    status = (
        status or check_least(error, "work_budget", options.work_budget, 1)
        or check_range(error, "min_score", options.min_score, 0, 255)
        or check_list(error, "words", &lexicon, words, words_size) or check_pattern(error, grid, height, width)
    )
    if status != NORIPAN_OK:
        return status
    cdef Workspace *space = <Workspace *>allocate(context, sizeof(Workspace))
    if space == NULL:
        return NORIPAN_NO_MEMORY
    cdef Filler *filler = &space.improver.filler
    cdef Domains *state = <Domains *>memset(&filler.state, 0, sizeof(Domains))
    cdef int64_t budget = options.work_budget
    state.lexicon, state.work_left, state.count = lexicon, budget, list_entries(grid, height, width, space.entries)
    if context != NULL and context.budget > 0 and context.budget - context.progress < budget:
        budget, state.work_left = context.budget, context.budget - context.progress
    state.context, state.slots, state.queue, state.weights = context, filler.slots, filler.queue, filler.weights
    state.stack, state.capacity, state.newest = <uint8_t *>allocate(context, FIRST_STACK), FIRST_STACK, -1
    filler.rng, filler.cells, filler.depth, filler.pairs = stream(seed, 0), height * width, 0, 0
    cdef Pattern pattern = Pattern(
        grid, width, &space.entries[0], state.count, options.theme != 0, options.min_score, &lexicon, words, words_size
    )
    cdef Blame blame = Blame(-1, -1, 0)
    link_slots(filler, &pattern, space.owners)
    status = <int32_t>NORIPAN_NO_MEMORY if state.stack == NULL else open_slots(filler, &pattern, &blame)
    status = status or find_good_fill(&space.improver, state.work_left)
    if status == NORIPAN_OK:
        write_fill(&space.improver, grid)
    elif status == NORIPAN_NO_SOLUTION:
        explain_no_fill(error, &pattern, blame)
    elif status == NORIPAN_BUDGET_SPENT:
        fail(
            error, status, "the budget of {,} steps was spent with no fill found; one may still exist, so try a larger "
            "budget, another seed or ", budget,
        )
        if pattern.min_score:
            say_more(error, "a lower min_score")
        else:
            say_more(error, "more words")
    for i in range(LONGEST + 1):
        release(context, state.having[i])
    release(context, state.stack)
    release(context, space)
    return status
