# The stages of a pack. Each depends on its number and on the words of those before it, and never on those after it.
#
# Several candidates are made for a stage, and the one of middle difficulty is kept, so that the curve is steady.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from common.checks cimport check_given, check_least, check_output, check_range, fail, say_more
from common.context cimport release
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, mix, stream
from crossword.difficulty cimport follow_list, follow_ramp
from crossword.draft cimport Draft, Word, is_free, use_of
from crossword.lexicon cimport Lexicon, check_list
from crossword.maker cimport (
    Maker, blame_list, check_words_wanted, choose_vocabulary, for_lengths, grow_enough, new_maker, usable_words,
    words_from,
)
from crossword.steps cimport Solver, hide, write_stage
from noripan_api cimport (
    NORIPAN_NO_MEMORY, NORIPAN_NOT_FOUND, NORIPAN_OK, NORIPAN_UNSET, noripan_context, noripan_crossword_pack_options,
    noripan_crossword_stage_defaults, noripan_crossword_stage_options, noripan_crossword_word_use, noripan_error,
)

cdef enum:
    CANDIDATES = 7
    STRICT_DRAWS = 40
    COMMONEST = 256  # what a blank weighs in the commonest word; in the rarest it weighs four times as much
    MIDDLING_EFFORT = 100 * COMMONEST  # has the difficulty 0.5

cdef struct Packer:
    Maker *maker
    noripan_crossword_pack_options options
    noripan_crossword_stage_options hardest
    noripan_crossword_stage_options stage
    int32_t weights[256]  # by score


cdef inline noripan_crossword_pack_options defaults() noexcept nogil:
    return noripan_crossword_pack_options(
        struct_size=sizeof(noripan_crossword_pack_options), gap=50, ramp=1000, size=11, min_length=NORIPAN_UNSET,
        max_length=NORIPAN_UNSET, min_score=NORIPAN_UNSET,
    )


cdef public int32_t noripan_crossword_pack_defaults(
    noripan_crossword_pack_options *options, int32_t size
) noexcept nogil:
    cdef noripan_crossword_pack_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef int32_t read_pack(
    noripan_error *error, const noripan_crossword_pack_options *given, Packer *packer
) noexcept nogil:
    cdef noripan_crossword_pack_options *options = &packer.options
    cdef noripan_crossword_stage_options *hardest = &packer.hardest
    options[0] = defaults()
    cdef int32_t status = read_options(error, given, options, sizeof(options[0]))
    noripan_crossword_stage_defaults(hardest, sizeof(hardest[0]))
    hardest.size, hardest.min_score = options.size, options.min_score
    hardest.min_length, hardest.max_length = options.min_length, options.max_length
    return (
        status or check_least(error, "gap", options.gap, 0) or check_range(error, "ramp", options.ramp, 1, INT32_MAX)
        or check_words_wanted(error, hardest)
    )


cdef void weigh_scores(Packer *packer, const Lexicon *lexicon) noexcept nogil:
    """A word's rarity is the share of the usable words that are commoner, with half of those that are as common."""
    cdef int32_t longest = min(packer.hardest.max_length, packer.hardest.size), above = 0, through, score
    cdef int64_t usable = usable_words(&packer.hardest, lexicon)
    for score in range(255, packer.hardest.min_score - 1, -1):
        through = words_from(lexicon, packer.hardest.min_length, longest, score)
        packer.weights[score] = COMMONEST + 3 * COMMONEST * <int64_t>(above + through) // (2 * usable)
        above = through


cdef int64_t effort_of(const Packer *packer) noexcept nogil:
    """Each blank counts for the round in which it is forced, times the weight of the commoner word through it."""
    cdef const Solver *solver = &packer.maker.solver
    cdef const Word *word
    cdef int64_t effort = 0
    cdef int32_t cell, weight, way, i
    for i in range(solver.cells):
        cell, weight = solver.lettered[i], INT32_MAX
        for way in range(2):
            if solver.owners[cell][way]:
                word = &solver.draft.words[solver.owners[cell][way] - 1 >> 6]
                weight = min(weight, packer.weights[solver.draft.lexicon.scores[word.slot.length][word.rank]])
        effort += <int64_t>solver.rounds[cell] * weight
    return effort


cdef int64_t make_candidate(noripan_context *context, Packer *packer, int32_t words) noexcept nogil:
    """Return its effort, or a status."""
    cdef Maker *maker = packer.maker
    cdef int32_t usual = max(min(words, 3), for_lengths(&maker.draft, 7 * words) // 8)
    cdef int32_t status = (
        grow_enough(context, &maker.draft, max(2, usual * 2 // 3), usual, words, STRICT_DRAWS)
        or hide(context, &maker.solver, packer.stage.hidden)
    )
    return <int64_t>status or effort_of(packer)


cdef int32_t share_out(Draft *draft) noexcept nogil:
    """Set the fair number of uses, from those of the vocabulary. Return how many usable words are free."""
    cdef int32_t words = 0, free = 0, length, rank, count
    cdef int64_t uses = 0
    for length in range(draft.min_length, draft.max_length + 1):
        for rank in range(draft.usable[length]):
            count = use_of(draft, length, rank).count
            free += is_free(draft, length, rank)
            if count >= 0 and rank < draft.common[length]:
                words, uses = words + 1, uses + count
        draft.work += 2 * draft.usable[length]
    draft.fair_uses = uses // max(words, 1) + 1
    return free


cdef int64_t make_stage(
    noripan_context *context, Packer *packer, uint64_t seed, int32_t number, noripan_error *error
) noexcept nogil:
    """Return its effort, or a status."""
    cdef Draft *draft = &packer.maker.draft
    cdef int64_t[CANDIDATES] efforts
    cdef Rng[CANDIDATES] starts
    cdef int64_t effort = 0
    packer.stage = packer.hardest
    cdef int32_t place, i, words = follow_ramp(&packer.stage, number, packer.options.ramp)
    if usable_words(&packer.stage, &draft.lexicon) < words:  # a list of long words needs all the room
        packer.stage.size = packer.hardest.size
    choose_vocabulary(draft, &packer.stage)
    draft.rested_since = number - min(packer.options.gap, <int64_t>number)
    cdef int32_t free = share_out(draft)
    for i in range(CANDIDATES):
        draft.rng, place = stream(seed ^ mix(~<uint64_t>i), number), i
        starts[i] = draft.rng
        effort = make_candidate(context, packer, words)
        if effort == NORIPAN_NOT_FOUND:
            fail(
                error, NORIPAN_NOT_FOUND, "stage {,} could not be made: {,} words of {} to {} letters are free for it",
                number, free, draft.min_length, draft.max_length,
            )
            say_more(error, ", and too few of them cross; use more words, other lengths, or a smaller gap or size")
        if effort < 0:
            return effort
        while place and efforts[place - 1] > effort:
            efforts[place], starts[place], starts[place - 1] = efforts[place - 1], starts[place - 1], starts[place]
            place -= 1
        efforts[place] = effort
    draft.rng = starts[CANDIDATES // 2]
    return make_candidate(context, packer, words)


cdef public int32_t noripan_crossword_make_pack_stages(
    noripan_context *context, const noripan_crossword_pack_options *given, const void *words, int64_t words_size,
    uint64_t seed, int32_t first, int32_t count, noripan_crossword_word_use *uses, uint32_t *grids, uint8_t *blanks,
    uint32_t *trays, double *difficulty, noripan_error *error,
) noexcept nogil:
    cdef Packer packer
    cdef Lexicon lexicon
    cdef int32_t item, i, status = (
        read_pack(error, given, &packer) or check_list(error, "words", &lexicon, words, words_size)
        or check_least(error, "first", first, 0) or check_range(error, "count", count, 0, INT32_MAX - first)
        or check_given(error, "uses", uses) or check_output(error, "grids", grids, count)
        or check_output(error, "blanks", blanks, count) or check_output(error, "trays", trays, count)
        or check_output(error, "difficulty", difficulty, count)
    )
    if status != NORIPAN_OK:
        return status
    follow_list(&packer.hardest, &lexicon)
    if usable_words(&packer.hardest, &lexicon) < 2:
        return blame_list(error, &packer.hardest, &lexicon)
    packer.maker = new_maker(context, &lexicon)
    if packer.maker == NULL:
        return NORIPAN_NO_MEMORY
    cdef Draft *draft = &packer.maker.draft
    cdef noripan_crossword_word_use *use
    cdef int64_t side = packer.hardest.size, effort = 0, at
    draft.uses = uses
    weigh_scores(&packer, &lexicon)
    for item in range(count):
        effort, at = make_stage(context, &packer, seed, first + item + 1, error), item * side * side
        if effort < 0:
            break
        write_stage(&packer.maker.solver, side, grids + at, blanks + at, trays + at)
        difficulty[item] = <double>(10000 * effort // (effort + MIDDLING_EFFORT)) / 10000
        for i in range(draft.count):
            use = use_of(draft, draft.words[i].slot.length, draft.words[i].rank)
            use.count, use.last = min(use.count, INT32_MAX - 1) + 1, first + item + 1
    release(context, packer.maker)
    return min(effort, 0)
