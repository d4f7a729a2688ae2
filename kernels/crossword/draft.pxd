# A stage in the making, and the growth of its words.
#
# It grows as a layout does: each slot crosses the newest slot that has room, at its roomiest letter. But a slot is
# only laid where the list has a word for it, so no layout has to be thrown away for want of a fill.
#
# In a pack, a word rests after a stage that has it, and of the words for a place the least used is taken.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from common.rng cimport Rng, below, draw
from crossword.forms cimport are_forms
from crossword.lexicon cimport LONGEST, Lexicon, Ranks, count_below, spelling, words_with
from crossword.lines cimport MOST_SLOTS, Lines, Room, Slot, clear_lines, mark_slot, room_around
from noripan_api cimport noripan_crossword_word_use

cdef enum:
    SYLLABARY = 200  # a list with more letters than this is taken to have a syllable in each cell
    TRIES = 12  # of the words for one place, before another place is tried

cdef enum Leniency:  # what a draft may take where nothing better crosses
    VOCABULARY  # nothing more
    ANY_WORD  # a rarer word, or one that has had its fair share of a pack
    ANY_FORM  # also another form of a word that it has

cdef struct Word:
    Slot slot
    int32_t rank
    int32_t cell  # of its first letter
    int32_t step
    const uint16_t *letters

cdef struct Draft:
    Lexicon lexicon
    Rng rng
    int32_t size
    int32_t min_length
    int32_t max_length
    int32_t common[LONGEST + 1]  # for each length, the ranks below this are the stage's vocabulary
    int32_t usable[LONGEST + 1]  # and those below this reach the least score
    Leniency leniency
    noripan_crossword_word_use *uses  # null outside a pack
    int32_t rested_since  # a word is free when its last stage came before this one
    int64_t fair_uses
    int32_t count
    int64_t work
    Lines lines[2]
    Word words[MOST_SLOTS]
    uint16_t letters[LONGEST * LONGEST]
    uint8_t used[4096]  # by `use_bucket`; a clear byte saves a search of `words`


cdef inline int32_t use_bucket(int32_t length, int32_t rank) noexcept nogil:
    return (rank * 5 + length * 1021) & 4095


cdef inline bint is_used(const Draft *draft, int32_t length, int32_t rank) noexcept nogil:
    cdef int32_t i
    if draft.used[use_bucket(length, rank)]:
        for i in range(draft.count):
            if draft.words[i].rank == rank and draft.words[i].slot.length == length:
                return True
    return False


cdef inline bint has_form(const Draft *draft, int32_t length, int32_t rank) noexcept nogil:
    cdef const uint16_t *letters = spelling(&draft.lexicon, length, rank)
    cdef int32_t i
    for i in range(0 if draft.leniency == ANY_FORM or draft.lexicon.letters > SYLLABARY else draft.count):
        if are_forms(&draft.lexicon, letters, length, draft.words[i].letters, draft.words[i].slot.length):
            return True
    return False


cdef inline noripan_crossword_word_use *use_of(const Draft *draft, int32_t length, int32_t rank) noexcept nogil:
    return draft.uses + (draft.lexicon.scores[length] - draft.lexicon.scores[0]) + rank


cdef inline bint is_free(const Draft *draft, int32_t length, int32_t rank) noexcept nogil:
    cdef const noripan_crossword_word_use *use = use_of(draft, length, rank)
    return use.count == 0 or use.count > 0 and use.last < draft.rested_since


cdef inline bint echoes(const Draft *draft, const Word *crossed, int32_t length, int32_t rank) noexcept nogil:
    """Whether two words share two syllables, or three letters, in a row."""
    cdef const uint16_t *letters = spelling(&draft.lexicon, length, rank)
    cdef int32_t run = 2 if draft.lexicon.letters > SYLLABARY else 3, i, j
    for i in range(length - run + 1):
        for j in range(crossed.slot.length - run + 1):
            if letters[i] == crossed.letters[j] and memcmp(letters + i, crossed.letters + j, 2 * run) == 0:
                return True
    return False


cdef inline void add_word(Draft *draft, Slot slot, int32_t rank) noexcept nogil:
    cdef Word *word = &draft.words[draft.count]
    cdef int32_t i
    word.slot, word.rank, word.letters = slot, rank, spelling(&draft.lexicon, slot.length, rank)
    word.step = 1 if slot.across else draft.size
    word.cell = slot.start * word.step + slot.line * (draft.size + 1 - word.step)
    for i in range(slot.length):
        draft.letters[word.cell + i * word.step] = word.letters[i]
    mark_slot(draft.lines, slot)
    draft.used[use_bucket(slot.length, rank)] = 1
    draft.count += 1


cdef inline int32_t pick_word(
    Draft *draft, const Word *crossed, Ranks ranks, int32_t length, bint any_word
) noexcept nogil:
    """A random word of the vocabulary, or with `any_word` one of the commonest past it. -1 for none.

    A first word crosses none, and has no `ranks`: it is any of its length.
    """
    cdef int32_t common = draft.common[length], count = draft.usable[length], tries = TRIES, best = -1, rank, at
    cdef int64_t fewest = INT64_MAX if any_word else draft.fair_uses + 1
    if crossed != NULL:
        common = count_below(ranks.at, ranks.count, common)
        count = count_below(ranks.at, ranks.count, count) if any_word else common
    elif not any_word:
        count = common
    if count == 0:
        return -1
    cdef int32_t start = below(&draft.rng, min(count, common + 2))
    for at in range(start, start + count):
        rank = at if at < count else at - count
        rank = rank if crossed == NULL else ranks.at[rank]
        draft.work += 4
        if draft.uses != NULL and not is_free(draft, length, rank):
            continue
        if draft.uses == NULL or use_of(draft, length, rank).count < fewest:
            if crossed == NULL or not (
                is_used(draft, length, rank) or echoes(draft, crossed, length, rank) or has_form(draft, length, rank)
            ):
                best, fewest = rank, 0 if draft.uses == NULL else use_of(draft, length, rank).count
        tries -= 1
        if tries == 0 or fewest == 0:
            break
    return best


cdef inline bint add_first_word(Draft *draft) noexcept nogil:
    cdef int32_t lengths = draft.max_length - draft.min_length + 1, shift = below(&draft.rng, lengths), rank, i
    cdef Slot slot
    for i in range(lengths if draft.leniency == VOCABULARY else 2 * lengths):
        slot.length = draft.min_length + (i + shift) % lengths
        rank = pick_word(draft, NULL, Ranks(NULL, 0), slot.length, i >= lengths)
        if rank >= 0:
            slot.across = below(&draft.rng, 2)
            slot.line = below(&draft.rng, 2)
            slot.start = below(&draft.rng, min(2, draft.size - slot.length + 1))
            add_word(draft, slot, rank)
            return True
    return False


cdef inline bint cross_at(Draft *draft, const Word *crossed, int32_t index, Room room, bint any_word) noexcept nogil:
    """Try each length, and each number of letters to pull before the crossing, starting from random ones."""
    cdef int32_t lengths = min(room.before + room.after + 1, draft.max_length) - draft.min_length + 1
    cdef int32_t length_shift = below(&draft.rng, lengths), length, least_pull, pulls, pull_shift, pull, rank, i, j
    cdef Ranks ranks
    for i in range(lengths):
        length = draft.min_length + (i + length_shift) % lengths
        if not draft.usable[length]:
            continue
        least_pull = max(0, length - 1 - room.after)
        pulls = min(room.before, length - 1) - least_pull + 1
        pull_shift = below(&draft.rng, pulls)
        draft.work += 40 * pulls
        for j in range(pulls):
            pull = least_pull + (j + pull_shift) % pulls
            ranks = words_with(&draft.lexicon, crossed.letters[index], length, pull)
            rank = pick_word(draft, crossed, ranks, length, any_word)
            if rank >= 0:
                add_word(
                    draft, Slot(crossed.slot.start + index, crossed.slot.line - pull, length, 1 - crossed.slot.across),
                    rank,
                )
                return True
    return False


cdef inline bint cross_word(Draft *draft, const Word *crossed) noexcept nogil:
    """Add a word through the roomiest letter that has one, looking past the vocabulary only if no letter has."""
    cdef const Lines *crossing = &draft.lines[1 - crossed.slot.across]
    cdef uint64_t tie_breaks = draw(&draft.rng)
    cdef Room[LONGEST] rooms
    cdef uint32_t[LONGEST] roomiest
    cdef uint32_t key
    cdef int32_t count = 0, any_word, i, j
    for i in range(crossed.slot.length):
        rooms[i] = room_around(crossing, crossed.slot.start + i, crossed.slot.line)
        if rooms[i].before + rooms[i].after + 1 >= draft.min_length:
            key, j = (rooms[i].before + rooms[i].after) << 16 | (tie_breaks >> 8 * (i & 7) & 255) << 8 | i, count
            while j and roomiest[j - 1] < key:
                roomiest[j] = roomiest[j - 1]
                j -= 1
            roomiest[j] = key
            count += 1
    for any_word in range(1 if draft.leniency == VOCABULARY else 2):
        for j in range(count):
            if cross_at(draft, crossed, roomiest[j] & 255, rooms[roomiest[j] & 255], any_word):
                return True
    return False


cdef inline void grow(Draft *draft, int32_t max_slots) noexcept nogil:
    cdef uint16_t[MOST_SLOTS] stack
    cdef int32_t top = 0
    clear_lines(draft.lines, draft.size)
    memset(draft.used, 0, sizeof(draft.used))
    draft.count, stack[0] = 0, 0
    draft.work += 200
    if not add_first_word(draft):
        return
    while top >= 0 and draft.count < max_slots:
        if cross_word(draft, &draft.words[stack[top]]):
            top += 1
            stack[top] = draft.count - 1
        else:
            top -= 1
