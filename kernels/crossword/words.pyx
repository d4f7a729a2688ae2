# Building, checking and searching word lists. lexicon.pxd draws the buffer.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from common.bits cimport highest_bit
from common.checks cimport check_aligned, check_given, check_least, check_range, check_room, fail, refuse
from common.context cimport allocate, release, spend
from crossword.lexicon cimport (
    CODE_POINTS, LONGEST, MAGIC, Group, Header, Lexicon, Ranks, building_size, check_list, check_words, hash_step,
    is_letter, letter_of, list_size, locate_parts, ranks_of, refuse_list, spelling, version_for, words_with,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_CROSSWORD_MAX_LETTERS, NORIPAN_CROSSWORD_MAX_WORDS, NORIPAN_CROSSWORD_WORDS_VERSION,
    NORIPAN_NO_MEMORY, NORIPAN_OK, NORIPAN_PAST_LIMIT, noripan_context, noripan_error,
)

cdef struct Builder:
    uint16_t letter_of[CODE_POINTS]  # one more than the letter, and 0 for a code point that no word has
    uint32_t next_rank[LONGEST + 1][256]  # by length and score
    uint32_t next_place[NORIPAN_CROSSWORD_MAX_LETTERS + 1]  # in `ranks`
    uint32_t next_group[NORIPAN_CROSSWORD_MAX_LETTERS + 1]
    uint16_t last_key[NORIPAN_CROSSWORD_MAX_LETTERS]


cdef uint32_t checksum(const Header *header, int64_t size) noexcept nogil:
    cdef uint64_t state = 1
    cdef int64_t i
    for i in range(3, size // 4):
        state = hash_step(state, (<const uint32_t *>header)[i])
    return <uint32_t>state


cdef int32_t write_alphabet(
    Builder *builder, Header *header, const uint32_t *letters, int32_t total, noripan_error *error
) noexcept nogil:
    cdef uint32_t *alphabet = <uint32_t *>(header + 1)
    cdef uint32_t code, highest = 0
    cdef int32_t i
    for i in range(total):
        builder.letter_of[letters[i]] = 1
        highest = max(highest, letters[i])
    for code in range(highest + 1):
        if builder.letter_of[code]:
            header.letters += 1
            if header.letters <= NORIPAN_CROSSWORD_MAX_LETTERS:
                alphabet[header.letters - 1], builder.letter_of[code] = code, header.letters
    if header.letters <= NORIPAN_CROSSWORD_MAX_LETTERS:
        return NORIPAN_OK
    return fail(
        error, NORIPAN_PAST_LIMIT, "words has {,} distinct letters, past the limit of {,}", header.letters,
        <int32_t>NORIPAN_CROSSWORD_MAX_LETTERS,
    )


cdef void write_words(
    Builder *builder, Lexicon *lexicon, const uint32_t *letters, const uint8_t *lengths, const uint8_t *scores
) noexcept nogil:
    """A counting sort, so that words of equal score keep their order."""
    cdef int32_t word, length, score, rank, i
    for word in range(lexicon.words):
        builder.next_rank[lengths[word]][scores[word]] += 1
    for length in range(LONGEST + 1):
        rank = lexicon.counts[length]
        for score in range(256):
            rank -= builder.next_rank[length][score]
            builder.next_rank[length][score] = rank
    for word in range(lexicon.words):
        length, score = lengths[word], scores[word]
        rank = builder.next_rank[length][score]
        builder.next_rank[length][score] += 1
        lexicon.scores[length][rank] = score
        for i in range(length):
            lexicon.spellings[length][rank * length + i] = builder.letter_of[letters[i]] - 1
        letters += length


cdef int32_t sweep_index(noripan_context *context, Builder *builder, Lexicon *lexicon, bint writing) noexcept nogil:
    """Visit every letter in the order of the index: first to count, and then to write."""
    cdef int32_t length, position, rank, letter, key, status
    memset(builder.last_key, 0, 2 * lexicon.letters)
    for length in range(2, LONGEST + 1):
        for position in range(length):
            key = length * LONGEST + position
            for rank in range(<int32_t>lexicon.counts[length]):
                letter = spelling(lexicon, length, rank)[position]
                if builder.last_key[letter] != key:
                    builder.last_key[letter] = key
                    if writing:
                        lexicon.groups[builder.next_group[letter]] = Group(key, builder.next_place[letter])
                    builder.next_group[letter] += 1
                if writing:
                    lexicon.ranks[builder.next_place[letter]] = rank
                builder.next_place[letter] += 1
            status = spend(context, lexicon.counts[length])
            if status != NORIPAN_OK:
                return status
    return NORIPAN_OK


cdef void counts_to_starts(uint32_t *counts, int32_t size) noexcept nogil:
    cdef uint32_t start = 0
    cdef int32_t i
    for i in range(size + 1):
        counts[i], start = start, start + counts[i]


cdef int32_t write_index(noripan_context *context, Builder *builder, Lexicon *lexicon, Header *header) noexcept nogil:
    cdef int32_t letter, status = sweep_index(context, builder, lexicon, False)
    if status != NORIPAN_OK:
        return status
    counts_to_starts(builder.next_place, lexicon.letters)
    counts_to_starts(builder.next_group, lexicon.letters)
    for letter in range(lexicon.letters + 1):
        lexicon.directory[letter] = builder.next_group[letter]
    header.groups = lexicon.directory[lexicon.letters]
    lexicon.groups[header.groups] = Group(0, lexicon.total)
    return sweep_index(context, builder, lexicon, True)


cdef int32_t check_distinct(noripan_context *context, const Lexicon *lexicon) noexcept nogil:
    cdef uint32_t *table = <uint32_t *>allocate(context, <uint64_t>16 << highest_bit(lexicon.words))
    cdef int32_t length, rank, i, status = NORIPAN_OK
    cdef const uint16_t *word
    cdef uint64_t at, mask
    if table == NULL:
        return NORIPAN_NO_MEMORY
    for length in range(2, LONGEST + 1):
        mask = (4 << highest_bit(lexicon.counts[length] | 1)) - 1
        memset(table, 0, 4 * (mask + 1))
        rank = 0
        while status == NORIPAN_OK and rank < <int32_t>lexicon.counts[length]:
            word, at = spelling(lexicon, length, rank), 1
            for i in range(length):
                at = hash_step(at, word[i])
            while table[at & mask] and memcmp(word, spelling(lexicon, length, table[at & mask] - 1), 2 * length):
                at += 1
            status = NORIPAN_BAD_ARGUMENT if table[at & mask] else spend(context, length)
            rank += 1
            table[at & mask] = rank
    release(context, table)
    return status


cdef public int64_t noripan_crossword_list_build(
    noripan_context *context, const uint32_t *letters, const uint8_t *lengths, const uint8_t *scores, int32_t count,
    void *words, int64_t capacity, noripan_error *error,
) noexcept nogil:
    cdef Header *header = <Header *>words
    cdef Lexicon lexicon
    lexicon.words, lexicon.total = count, check_words(error, letters, lengths, count, NORIPAN_CROSSWORD_MAX_WORDS, "")
    cdef int32_t word, status = min(lexicon.total, 0) or check_given(error, "scores", scores)
    if status != NORIPAN_OK or words == NULL:
        return <int64_t>status or building_size(count, lexicon.total)
    status = (
        check_aligned(error, "words", words, 4)
        or check_room(error, "words", capacity, building_size(count, lexicon.total))
    )
    if status != NORIPAN_OK:
        return status
    cdef Builder *builder = <Builder *>allocate(context, sizeof(Builder))
    if builder == NULL:
        return NORIPAN_NO_MEMORY
    memset(builder, 0, sizeof(Builder))
    memset(header, 0, sizeof(Header))
    for word in range(count):
        header.counts[lengths[word]] += 1
    status = write_alphabet(builder, header, letters, lexicon.total, error)
    if status == NORIPAN_OK:
        locate_parts(&lexicon, header)
        memset(lexicon.spellings[0], 0, <uint8_t *>lexicon.groups - <uint8_t *>lexicon.spellings[0])
        write_words(builder, &lexicon, letters, lengths, scores)
        status = write_index(context, builder, &lexicon, header)
    release(context, builder)
    if status == NORIPAN_OK:
        status = check_distinct(context, &lexicon)
    if status == NORIPAN_BAD_ARGUMENT:
        return refuse(error, "the words must be distinct")
    if status != NORIPAN_OK:
        return status
    cdef int64_t size = list_size(count, lexicon.total, header.letters, header.groups)
    header.magic, header.version, header.checksum = MAGIC, NORIPAN_CROSSWORD_WORDS_VERSION, checksum(header, size)
    return size


cdef public int32_t noripan_crossword_list_set_floor(
    void *words, int64_t words_size, int32_t score, noripan_error *error
) noexcept nogil:
    cdef Header *header = <Header *>words
    cdef Lexicon lexicon
    cdef int32_t status = (
        check_list(error, "words", &lexicon, words, words_size) or check_range(error, "score", score, 0, 255)
    )
    if status != NORIPAN_OK or header.checksum != checksum(header, words_size):
        return status or refuse_list(error, "words")
    header.version, header.counts[0] = version_for(score), score
    header.checksum = checksum(header, words_size)
    return NORIPAN_OK


cdef bint is_sound_group(const Lexicon *lexicon, const Group *group, int32_t letter) noexcept nogil:
    cdef uint32_t length = group.key // LONGEST, position = group.key % LONGEST
    cdef int32_t i
    if not position < length <= LONGEST or not group.start < group[1].start <= <uint32_t>lexicon.total:
        return False
    cdef Ranks ranks = ranks_of(lexicon, group)
    for i in range(ranks.count):
        if ranks.at[i] >= lexicon.counts[length] or i and ranks.at[i] <= ranks.at[i - 1]:
            return False
        if spelling(lexicon, length, ranks.at[i])[position] != letter:
            return False
    return True


cdef int32_t check_index(noripan_context *context, const Lexicon *lexicon, uint32_t groups) noexcept nogil:
    """As many distinct, true places as there are letters: so the index is complete, and every letter is in range."""
    cdef int32_t letter, status
    cdef uint32_t at, first
    if lexicon.directory[0] or lexicon.directory[lexicon.letters] != groups:
        return NORIPAN_BAD_ARGUMENT
    if lexicon.groups[0].start or lexicon.groups[groups].start != <uint32_t>lexicon.total:
        return NORIPAN_BAD_ARGUMENT
    for letter in range(lexicon.letters):
        first = lexicon.directory[letter]
        if not is_letter(lexicon.alphabet[letter]) or not first < lexicon.directory[letter + 1] <= groups:
            return NORIPAN_BAD_ARGUMENT
        if letter and lexicon.alphabet[letter] <= lexicon.alphabet[letter - 1]:
            return NORIPAN_BAD_ARGUMENT
        for at in range(first, lexicon.directory[letter + 1]):
            if at > first and lexicon.groups[at].key <= lexicon.groups[at - 1].key:
                return NORIPAN_BAD_ARGUMENT
            if not is_sound_group(lexicon, lexicon.groups + at, letter):
                return NORIPAN_BAD_ARGUMENT
            status = spend(context, ranks_of(lexicon, lexicon.groups + at).count)
            if status != NORIPAN_OK:
                return status
    return NORIPAN_OK


cdef public int32_t noripan_crossword_list_check(
    noripan_context *context, const void *words, int64_t words_size, noripan_error *error
) noexcept nogil:
    cdef const Header *header = <const Header *>words
    cdef Lexicon lexicon
    cdef int32_t length, rank, status = check_list(error, "words", &lexicon, words, words_size)
    if status != NORIPAN_OK or header.checksum != checksum(header, words_size):
        return status or refuse_list(error, "words")
    for length in range(2, LONGEST + 1):
        for rank in range(1, <int32_t>lexicon.counts[length]):
            if lexicon.scores[length][rank] > lexicon.scores[length][rank - 1]:
                return refuse_list(error, "words")
    status = check_index(context, &lexicon, header.groups) or check_distinct(context, &lexicon)
    return refuse_list(error, "words") if status == NORIPAN_BAD_ARGUMENT else status or lexicon.words


cdef public int32_t noripan_crossword_list_count(
    const void *words, int64_t words_size, int32_t length, noripan_error *error
) noexcept nogil:
    cdef Lexicon lexicon
    return (
        check_list(error, "words", &lexicon, words, words_size) or check_range(error, "length", length, 0, LONGEST)
        or <int32_t>lexicon.counts[length]
    )


cdef public int32_t noripan_crossword_list_get(
    const void *words, int64_t words_size, int32_t length, int32_t first, int32_t count, uint32_t *letters,
    noripan_error *error,
) noexcept nogil:
    cdef Lexicon lexicon
    cdef int32_t i, status = (
        check_list(error, "words", &lexicon, words, words_size) or check_range(error, "length", length, 0, LONGEST)
        or check_range(error, "first", first, 0, lexicon.counts[length])
        or check_range(error, "count", count, 0, lexicon.counts[length] - first)
        or check_given(error, "letters", letters)
    )
    for i in range(count * length if status == NORIPAN_OK else 0):
        letters[i] = lexicon.alphabet[spelling(&lexicon, length, first)[i]]
    return status


cdef public int32_t noripan_crossword_list_scores(
    const void *words, int64_t words_size, uint8_t *scores, noripan_error *error
) noexcept nogil:
    cdef Lexicon lexicon
    cdef int32_t status = (
        check_list(error, "words", &lexicon, words, words_size) or check_given(error, "scores", scores)
    )
    if status != NORIPAN_OK:
        return status
    memcpy(scores, lexicon.scores[0], lexicon.words)
    return lexicon.floor


cdef public int32_t noripan_crossword_list_find(
    const void *words, int64_t words_size, const uint32_t *letters, int32_t length, noripan_error *error
) noexcept nogil:
    cdef Lexicon lexicon
    cdef uint16_t[LONGEST] word
    cdef Ranks ranks, fewest = Ranks(NULL, 0)
    cdef int32_t i, letter, status = (
        check_list(error, "words", &lexicon, words, words_size) or check_least(error, "length", length, 0)
        or (check_given(error, "letters", letters) if length else 0)
    )
    if status != NORIPAN_OK or length > LONGEST:
        return status
    for i in range(length):
        letter = letter_of(&lexicon, letters[i])
        if letter < 0:
            return 0
        word[i], ranks = letter, words_with(&lexicon, letter, length, i)
        if i == 0 or ranks.count < fewest.count:
            fewest = ranks
    for i in range(fewest.count):
        if memcmp(word, spelling(&lexicon, length, fewest.at[i]), 2 * length) == 0:
            return fewest.at[i] + 1
    return 0
