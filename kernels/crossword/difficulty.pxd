# What a stage's number means: the options that a caller leaves unset follow from it, and from the word list.

from libc.stdint cimport int32_t, int64_t

from crossword.draft cimport SYLLABARY
from crossword.lexicon cimport LONGEST, Lexicon
from crossword.lines cimport most_slots
from crossword.maker cimport words_from
from noripan_api cimport NORIPAN_UNSET, noripan_crossword_stage_options

cdef enum:
    HARDEST_STAGE = 1000
    MIDDLING_STAGE = 625  # hides three letters in four
    TUTORIAL_WORDS = 3
    TUTORIAL_SIDE = 5
    TUTORIAL_VOCABULARY = 6  # percent; the built-in lists' easy words are more than this
    TUTORIAL_HIDDEN = 20


cdef inline void follow_stage(noripan_crossword_stage_options *options) noexcept nogil:
    cdef int32_t level = min(options.stage, <int64_t>HARDEST_STAGE) if options.stage else MIDDLING_STAGE
    if options.size == NORIPAN_UNSET:
        options.size = 8 + min(3, (level - 1) // 200)
    if options.vocabulary == NORIPAN_UNSET:
        options.vocabulary = 15 + 85 * level * level // (HARDEST_STAGE * HARDEST_STAGE)
    if options.hidden == NORIPAN_UNSET:
        options.hidden = 50 + 40 * level // HARDEST_STAGE


cdef inline int32_t follow_ramp(noripan_crossword_stage_options *options, int64_t number, int64_t ramp) noexcept nogil:
    """Scale the options of a pack's hardest stage down to those of a number, and return the most words for it.

    The size and the blanks go by the square root of the way, so that the first stages grow fastest.
    """
    cdef int32_t way = 10000 if number >= ramp else 10000 * (number - 1) // (ramp - 1), percent = 0
    while (percent + 1) * (percent + 1) <= way:
        percent += 1
    cdef int32_t most = most_slots(options.size), side = max(TUTORIAL_SIDE, options.min_length + 1)
    cdef int32_t words = min(most, TUTORIAL_WORDS + (most - TUTORIAL_WORDS) * percent // 100)
    while 4 * words > 3 * most_slots(side):
        side += 1
    options.size = min(options.size, side)
    options.vocabulary = TUTORIAL_VOCABULARY + (100 - TUTORIAL_VOCABULARY) * way // 10000
    options.hidden = TUTORIAL_HIDDEN + (100 - TUTORIAL_HIDDEN) * percent // 100
    return words


cdef inline void follow_list(noripan_crossword_stage_options *options, const Lexicon *lexicon) noexcept nogil:
    cdef int64_t shortest = 3, longest = 4 if lexicon.letters > SYLLABARY else 7
    if options.min_score == NORIPAN_UNSET:
        options.min_score = lexicon.floor
    cdef int32_t usable = words_from(lexicon, 2, LONGEST, options.min_score)
    if words_from(lexicon, shortest, longest, options.min_score) < min(1000, (usable + 1) // 2):
        shortest, longest = 2, LONGEST  # a small list needs all its words
    if options.max_length == NORIPAN_UNSET:
        options.max_length = max(longest, options.min_length)
    if options.min_length == NORIPAN_UNSET:
        options.min_length = min(shortest, options.max_length, options.size)
