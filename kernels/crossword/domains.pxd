# What each slot of a fill can still take, kept arc consistent.
#
# A domain is a sparse bit set over the ranks of the slot's length: the blocks of 64 ranks that are not empty. With it
# go the classes of letters that its words have at each position. A letter's class is its index modulo 32, so an
# alphabet of up to 32 letters is exact, and with a larger one `require_letter` settles each crossing in the end.
#
# Domains live on a stack. The first change to a slot after a decision copies its domain to the top, so undoing the
# decision is popping the stack:
#
#   Domain | classes: uint32[length, rounded up to 8] | blocks: Block[blocks]

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.bits cimport bit, bits_through, count_bits, lowest_bit
from common.context cimport allocate, release, spend
from crossword.lexicon cimport LONGEST, Lexicon, spelling
from noripan_api cimport NORIPAN_BUDGET_SPENT, NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context

cdef extern from "crossword/lanes.h" nogil:
    void add_classes(uint32_t *classes, const uint16_t *words, int length, uint64_t members)

cdef enum:
    CLASSES = 32
    FEW_WORDS = 400  # up to here, reading every word is quicker than looking for each class
    SAMPLE = 100  # words read first from a larger domain, which finds all its common classes

cdef struct Block:
    uint64_t members
    int64_t index

cdef struct Domain:
    int64_t earlier  # where the slot's domain was before this one
    int64_t under  # the domain under this one on the stack
    int32_t slot
    int32_t blocks
    int32_t count
    int32_t unused

cdef struct Crossing:
    int16_t slot  # -1 for none
    int16_t position
    int32_t cell

cdef struct FillSlot:
    int64_t domain  # its offset in the stack
    Crossing *crossings
    int32_t length
    int32_t count  # of words in its domain
    bint given  # the pattern spells it out
    bint decided
    bint queued
    bint stale  # it has lost words since its classes were found

cdef struct Domains:
    noripan_context *context
    Lexicon lexicon
    uint64_t *having[LONGEST + 1]  # for each length, [position][class][block]: the words with that class there
    FillSlot *slots
    int32_t count
    int16_t *queue
    int32_t queued
    uint32_t *weights  # for each cell, how much its crossing has made the search fail
    uint8_t *stack
    int64_t capacity
    int64_t top
    int64_t newest  # the top domain
    int64_t floor  # domains from here up belong to the latest decision
    int64_t work  # not yet reported
    int64_t work_left
    int32_t emptied  # the slot that last lost all its words
    bint out_of_memory


cdef inline int32_t report(Domains *state) noexcept nogil:
    cdef int64_t work = state.work
    state.work, state.work_left = 0, state.work_left - work
    if state.out_of_memory:
        return NORIPAN_NO_MEMORY
    return spend(state.context, work) or <int32_t>(NORIPAN_BUDGET_SPENT if state.work_left < 0 else NORIPAN_OK)


cdef inline int32_t blocks_for(const Lexicon *lexicon, int32_t length) noexcept nogil:
    return (lexicon.counts[length] + 63) >> 6


cdef inline Domain *domain_of(const Domains *state, int32_t slot) noexcept nogil:
    return <Domain *>(state.stack + state.slots[slot].domain)


cdef inline uint32_t *classes_of(const Domain *domain) noexcept nogil:
    return <uint32_t *>(domain + 1)


cdef inline Block *blocks_of(const Domain *domain, int32_t length) noexcept nogil:
    return <Block *>(classes_of(domain) + ((length + 7) & ~7))


cdef inline int64_t domain_size(int32_t length, int32_t blocks) noexcept nogil:
    return sizeof(Domain) + 4 * ((length + 7) & ~7) + sizeof(Block) * blocks


cdef inline const uint64_t *words_having(
    const Domains *state, int32_t length, int32_t position, int32_t letter_class
) noexcept nogil:
    return state.having[length] + <int64_t>(position * CLASSES + letter_class) * blocks_for(&state.lexicon, length)


cdef inline Domain *push_domain(Domains *state, int32_t slot, int32_t blocks) noexcept nogil:
    """Make room for a slot's next domain, which may move the stack. Null when memory runs out."""
    cdef int64_t size = domain_size(state.slots[slot].length, blocks)
    cdef uint8_t *larger
    if state.top + size > state.capacity:
        larger = <uint8_t *>allocate(state.context, 2 * (state.top + size))
        if larger == NULL:
            state.out_of_memory = True
            return NULL
        memcpy(larger, state.stack, state.top)
        release(state.context, state.stack)
        state.stack, state.capacity = larger, 2 * (state.top + size)
    cdef Domain *domain = <Domain *>(state.stack + state.top)
    domain.earlier, domain.under, domain.slot, domain.blocks = state.slots[slot].domain, state.newest, slot, blocks
    state.slots[slot].domain = state.newest = state.top
    state.top += size
    return domain


cdef inline Domain *writable(Domains *state, int32_t slot) noexcept nogil:
    cdef Domain *domain = domain_of(state, slot)
    if state.slots[slot].domain >= state.floor:
        return domain
    domain = push_domain(state, slot, domain.blocks)
    if domain != NULL:
        domain.count = state.slots[slot].count
        memcpy(
            domain + 1, state.stack + domain.earlier + sizeof(Domain),
            domain_size(state.slots[slot].length, domain.blocks) - sizeof(Domain),
        )
    return domain


cdef inline void pop_domains(Domains *state, int64_t top) noexcept nogil:
    cdef Domain *domain
    while state.newest >= top:
        domain = <Domain *>(state.stack + state.newest)
        state.slots[domain.slot].domain, state.newest = domain.earlier, domain.under
        state.slots[domain.slot].count = domain_of(state, domain.slot).count
    state.top = top


cdef inline void enqueue(Domains *state, int32_t slot) noexcept nogil:
    if not state.slots[slot].queued:
        state.slots[slot].queued, state.queue[state.queued] = True, slot
        state.queued += 1


cdef inline bint compact(Domains *state, Domain *domain) noexcept nogil:
    """Drop a changed domain's empty blocks, and queue it if it lost words. Return whether it has any left."""
    cdef FillSlot *slot = &state.slots[domain.slot]
    cdef Block *blocks = blocks_of(domain, slot.length)
    cdef int32_t kept = 0, count = 0, i
    for i in range(domain.blocks):
        blocks[kept] = blocks[i]
        count += count_bits(blocks[i].members)
        kept += blocks[i].members != 0
    state.work += 2 * domain.blocks
    slot.stale |= count < domain.count
    domain.blocks, domain.count, slot.count = kept, count, count
    if slot.stale:
        enqueue(state, domain.slot)
    if count == 0:
        state.emptied = domain.slot
    return count > 0


cdef inline bint require_letter(Domains *state, int32_t slot, int32_t position, int32_t letter) noexcept nogil:
    cdef Domain *domain = writable(state, slot)
    if domain == NULL:
        return False
    cdef int32_t length = state.slots[slot].length, i
    cdef Block *blocks = blocks_of(domain, length)
    cdef uint64_t members
    state.work += 2 * domain.count
    for i in range(domain.blocks):
        members = blocks[i].members
        while members:
            if spelling(&state.lexicon, length, 64 * blocks[i].index + lowest_bit(members))[position] != letter:
                blocks[i].members ^= members & -members
            members &= members - 1
    return compact(state, domain)


cdef inline bint has_word(const Domains *state, int32_t slot, int32_t rank) noexcept nogil:
    cdef const Domain *domain = domain_of(state, slot)
    cdef const Block *block = blocks_of(domain, state.slots[slot].length)
    cdef int32_t count = domain.blocks, half
    while count > 1:
        half = count >> 1
        block += half if block[half].index <= rank >> 6 else 0
        count -= half
    return block.index == rank >> 6 and block.members >> (rank & 63) & 1


cdef inline int32_t first_word(const Domains *state, int32_t slot) noexcept nogil:
    """The rank of a slot's best-scored word."""
    cdef const Block *block = blocks_of(domain_of(state, slot), state.slots[slot].length)
    return 64 * block.index + lowest_bit(block.members)


cdef inline uint64_t ranks_below(int64_t block, int32_t end) noexcept nogil:
    return bits_through(min(63, end - 1 - 64 * block)) if end > 64 * block else 0


cdef inline bint settle_ranks(Domains *state, int32_t slot, int32_t first, int32_t end, bint keep) noexcept nogil:
    """Keep only the words from `first` up to `end` in a domain, or all but those."""
    cdef Domain *domain = writable(state, slot)
    if domain == NULL:
        return False
    cdef Block *blocks = blocks_of(domain, state.slots[slot].length)
    cdef uint64_t words
    cdef int32_t i
    for i in range(domain.blocks):
        words = ranks_below(blocks[i].index, end) & ~ranks_below(blocks[i].index, first)
        blocks[i].members &= words if keep else ~words
    state.work += domain.blocks
    return compact(state, domain)


cdef inline bint settle_word(Domains *state, int32_t slot, int32_t rank, bint keep) noexcept nogil:
    return settle_ranks(state, slot, rank, rank + 1, keep)


cdef inline void keep_classes(Domains *state, Domain *domain, int32_t position, uint32_t allowed) noexcept nogil:
    """Go by the classes that leave or by those that stay, whichever are fewer."""
    cdef int32_t length = state.slots[domain.slot].length, count = 0, i, j, k
    cdef uint32_t leaving = classes_of(domain)[position] & ~allowed, staying = classes_of(domain)[position] & allowed
    cdef uint64_t invert = -<uint64_t>(count_bits(leaving) < count_bits(staying)), named
    cdef uint32_t classes = leaving if invert else staying
    cdef Block *blocks = blocks_of(domain, length)
    cdef const uint64_t *rows[CLASSES]
    cdef uint64_t[4] four
    while classes:
        rows[count] = words_having(state, length, position, lowest_bit(classes))
        count += 1
        classes &= classes - 1
    for i in range(0, domain.blocks - 3, 4):  # four blocks share the loop over the classes
        four[0] = four[1] = four[2] = four[3] = invert
        for j in range(count):
            for k in range(4):
                four[k] ^= rows[j][blocks[i + k].index]
        for k in range(4):
            blocks[i + k].members &= four[k]
    for i in range(domain.blocks & ~3, domain.blocks):
        named = 0
        for j in range(count):
            named |= rows[j][blocks[i].index]
        blocks[i].members &= named ^ invert
    classes_of(domain)[position] = staying
    state.work += 20 + domain.blocks * (count + 1)


cdef inline void find_classes(Domains *state, Domain *domain) noexcept nogil:
    cdef const FillSlot *slot = &state.slots[domain.slot]
    cdef int32_t length = slot.length, read = 0, first = 0, position, i
    cdef int32_t most = domain.count if domain.count <= FEW_WORDS else SAMPLE
    cdef const Block *blocks = blocks_of(domain, length)
    cdef uint32_t *classes = classes_of(domain)
    cdef uint32_t[LONGEST] found
    cdef uint32_t missing
    cdef const uint64_t *row
    for position in range(0, length, 8):
        memset(&found[position], 0, 32)
    while read < most:
        for position in range(0, length, 8):
            add_classes(
                &found[position], spelling(&state.lexicon, length, 64 * blocks[first].index) + position, length,
                blocks[first].members,
            )
        read += count_bits(blocks[first].members)
        first += 1
    state.work += read + 4 * first
    for position in range(length):
        missing = classes[position] & ~found[position]
        classes[position] ^= missing
        while missing and first < domain.blocks:
            row, i = words_having(state, length, position, lowest_bit(missing)), first
            while i < domain.blocks and not row[blocks[i].index] & blocks[i].members:
                i += 1
            classes[position] |= <uint32_t>(i < domain.blocks) << lowest_bit(missing)
            state.work += 8 + i - first
            missing &= missing - 1


cdef inline uint32_t classes_across(const Domains *state, Crossing crossing) noexcept nogil:
    return classes_of(domain_of(state, crossing.slot))[crossing.position]


cdef inline bint revise(Domains *state, int32_t index) noexcept nogil:
    """Hold a slot against its crossings, and queue those that must follow. Return whether it has a word left."""
    cdef FillSlot *slot = &state.slots[index]
    cdef Domain *domain = writable(state, index)
    cdef int32_t position
    cdef uint64_t narrowed = 0
    cdef Crossing crossing
    if domain == NULL:
        return False
    for position in range(slot.length):
        crossing = slot.crossings[position]
        if crossing.slot >= 0 and classes_of(domain)[position] & ~classes_across(state, crossing):
            keep_classes(state, domain, position, classes_across(state, crossing))
            narrowed |= bit(position)
    if narrowed and not compact(state, domain):
        while narrowed:
            state.weights[slot.crossings[lowest_bit(narrowed)].cell] += 16
            narrowed &= narrowed - 1
        return False
    if slot.stale:
        find_classes(state, domain)
    for position in range(slot.length):
        crossing = slot.crossings[position]
        if crossing.slot >= 0 and classes_across(state, crossing) & ~classes_of(domain)[position]:
            enqueue(state, crossing.slot)
    state.work += 60 + 8 * slot.length
    return True


cdef inline bint propagate(Domains *state, bint alive) noexcept nogil:
    """Revise the queued slots, the smallest first, and return whether all have a word. If not `alive`, only drain."""
    cdef int32_t smallest, slot, i
    while state.queued:
        smallest = 0
        for i in range(1, state.queued if alive else 0):
            if state.slots[state.queue[i]].count < state.slots[state.queue[smallest]].count:
                smallest = i
        state.work += state.queued
        slot = state.queue[smallest]
        state.queued -= 1
        state.queue[smallest] = state.queue[state.queued]
        alive = alive and revise(state, slot)
        state.slots[slot].queued = state.slots[slot].stale = False
    return alive
