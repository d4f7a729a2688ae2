# Reading a word list. The buffer holds, in this order:
#
#   Header
#   alphabet   uint32[letters]       code points, ascending. Everywhere else a letter is its index here
#   directory  uint32[letters + 1]   each letter's range of groups
#   ranks      uint32[total]         the words of each group, commonest first
#   spellings  uint16[total + 8]     the words by length and then by rank; the spare letters let a vector read the last
#   scores     uint8[words]          in the same order
#   groups     Group[groups + 1]     one for each (letter, length, position) that some word has
#
# Each part is padded with zeros to 4 bytes. A word is named by its length and its rank among the words of that length.
# Version 2 is written only for a list that has a floor.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from common.checks cimport check_aligned, check_given, fail, refuse
from noripan_api cimport (
    NORIPAN_CROSSWORD_MAX_LETTERS, NORIPAN_CROSSWORD_MAX_WORDS, NORIPAN_CROSSWORD_WORDS_VERSION, NORIPAN_OK,
    NORIPAN_PAST_LIMIT, noripan_error,
)

cdef enum:
    MAGIC = 0x4C574E00  # "\0NWL"
    WITH_FLOOR = 2  # the version
    LONGEST = 64
    CODE_POINTS = 0x110000

cdef struct Header:
    uint32_t magic
    uint32_t version
    uint32_t checksum  # of all that follows it
    uint32_t letters
    uint32_t groups
    uint32_t counts[LONGEST + 1]  # by length. No word has the length 0, so the floor is kept there

cdef struct Group:
    uint32_t key  # length * LONGEST + position
    uint32_t start  # in `ranks`; it ends where the next group starts

cdef struct Lexicon:
    int32_t letters
    int32_t words
    int32_t total
    int32_t floor  # stages and bridges draw by default on the words of this score and above
    uint32_t counts[LONGEST + 1]
    uint32_t *alphabet
    uint32_t *directory
    uint32_t *ranks
    Group *groups
    uint16_t *spellings[LONGEST + 1]
    uint8_t *scores[LONGEST + 1]

cdef struct Ranks:
    const uint32_t *at
    int32_t count


cdef inline bint is_letter(uint32_t code) noexcept nogil:
    return 32 < code < CODE_POINTS and not 0xD800 <= code <= 0xDFFF


cdef inline bint is_puzzle_size(int32_t height, int32_t width) noexcept nogil:
    return 0 < height <= LONGEST and 0 < width <= LONGEST


cdef inline int64_t padded(int64_t size) noexcept nogil:
    return (size + 3) & ~3


cdef inline int64_t list_size(int64_t words, int64_t total, int64_t letters, int64_t groups) noexcept nogil:
    return sizeof(Header) + 8 * letters + 4 + 4 * total + padded(2 * total + 16) + padded(words) + 8 * (groups + 1)


cdef inline int64_t building_size(int64_t words, int64_t total) noexcept nogil:
    """Enough for any list of so many words and letters."""
    return list_size(words, total, min(total, <int64_t>NORIPAN_CROSSWORD_MAX_LETTERS), total)


cdef inline void locate_parts(Lexicon *lexicon, Header *header) noexcept nogil:
    """`lexicon.words` and `lexicon.total` must be set."""
    memcpy(lexicon.counts, header.counts, sizeof(header.counts))
    lexicon.letters, lexicon.floor, lexicon.counts[0] = header.letters, header.counts[0], 0
    lexicon.alphabet = <uint32_t *>(header + 1)
    lexicon.directory = lexicon.alphabet + header.letters
    lexicon.ranks = lexicon.directory + header.letters + 1
    lexicon.spellings[0] = <uint16_t *>(lexicon.ranks + lexicon.total)
    lexicon.scores[0] = <uint8_t *>lexicon.spellings[0] + padded(2 * lexicon.total + 16)
    lexicon.groups = <Group *>(lexicon.scores[0] + padded(lexicon.words))
    cdef int32_t length
    for length in range(LONGEST):
        lexicon.spellings[length + 1] = lexicon.spellings[length] + length * lexicon.counts[length]
        lexicon.scores[length + 1] = lexicon.scores[length] + lexicon.counts[length]


cdef inline uint32_t version_for(uint32_t floor) noexcept nogil:
    return <uint32_t>WITH_FLOOR if floor else <uint32_t>NORIPAN_CROSSWORD_WORDS_VERSION


cdef inline bint open_lexicon(Lexicon *lexicon, const void *buffer, int64_t size) noexcept nogil:
    """Return whether the header is sound and agrees with the size."""
    cdef Header *header = <Header *>buffer
    cdef int64_t words = 0, total = 0, length
    if buffer == NULL or <size_t>buffer & 3 or size < <int64_t>sizeof(Header):
        return False
    if header.magic != MAGIC or header.version != version_for(header.counts[0]):
        return False
    for length in range(2, LONGEST + 1):
        words += header.counts[length]
        total += length * header.counts[length]
    if header.counts[0] > 255 or header.counts[1] or not 0 < words <= NORIPAN_CROSSWORD_MAX_WORDS:
        return False
    if header.letters > NORIPAN_CROSSWORD_MAX_LETTERS or size != list_size(words, total, header.letters, header.groups):
        return False
    lexicon.words, lexicon.total = words, total
    locate_parts(lexicon, header)
    return True


cdef inline int32_t refuse_list(noripan_error *error, const char *name) noexcept nogil:
    return refuse(error, "{} is a damaged word list; export it again", name)


cdef inline int32_t check_list(
    noripan_error *error, const char *name, Lexicon *lexicon, const void *buffer, int64_t size
) noexcept nogil:
    """`open_lexicon`, with the cause of a refusal."""
    cdef uint32_t magic = MAGIC, version = 0
    if open_lexicon(lexicon, buffer, size):
        return NORIPAN_OK
    if buffer == NULL and size:
        return check_given(error, name, buffer)
    if size > 4 and memcmp(buffer, &magic, 4) == 0:
        memcpy(&version, <const uint8_t *>buffer + 4, min(size - 4, 4))
    if version > WITH_FLOOR:
        return refuse(
            error, "{} has format version {}, and this Noripan reads up to {}: upgrade Noripan", name, version,
            <int32_t>WITH_FLOOR,
        )
    return check_aligned(error, name, buffer, 4) or refuse_list(error, name)


cdef inline int32_t check_words(
    noripan_error *error, const uint32_t *letters, const uint8_t *lengths, int32_t count, int32_t most,
    const char *purpose,
) noexcept nogil:
    """For words that a caller gives one after another. Return their letters in all, or a status."""
    cdef int32_t word, i, total = 0
    if count > most:
        return fail(error, NORIPAN_PAST_LIMIT, "words has {,} words{}, past the limit of {,}", count, purpose, most)
    if count < 1:
        return refuse(error, "count must be at least 1, not {}", count)
    if letters == NULL or lengths == NULL:
        return check_given(error, "letters", letters) or check_given(error, "lengths", lengths)
    for word in range(count):
        if not 2 <= lengths[word] <= LONGEST:
            return refuse(error, "lengths[{}] must be from 2 to {}, not {}", word, <int32_t>LONGEST, lengths[word])
        total += lengths[word]
    for i in range(total):
        if not is_letter(letters[i]):
            return refuse(error, "letters[{}] must be a Unicode character above 32, not {}", i, letters[i])
    return total


cdef inline const uint16_t *spelling(const Lexicon *lexicon, int32_t length, int32_t rank) noexcept nogil:
    return lexicon.spellings[length] + length * rank


cdef inline int32_t count_below(const uint32_t *ascending, int32_t count, uint32_t value) noexcept nogil:
    cdef int32_t low = 0, half
    while count > 1:
        half = count >> 1
        low += half if ascending[low + half - 1] < value else 0
        count -= half
    return low + (count == 1 and ascending[low] < value)


cdef inline int32_t count_from(const Lexicon *lexicon, int32_t length, int32_t score) noexcept nogil:
    """The words of a length that have at least this score. They are those of the first ranks."""
    cdef int32_t low = 0, high = lexicon.counts[length], middle
    while low < high:
        middle = (low + high) >> 1
        if lexicon.scores[length][middle] >= score:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline int32_t letter_of(const Lexicon *lexicon, uint32_t code) noexcept nogil:
    """-1 when no word has it."""
    cdef int32_t letter = count_below(lexicon.alphabet, lexicon.letters, code)
    return letter if letter < lexicon.letters and lexicon.alphabet[letter] == code else -1


cdef inline Ranks ranks_of(const Lexicon *lexicon, const Group *group) noexcept nogil:
    return Ranks(lexicon.ranks + group.start, group[1].start - group.start)


cdef inline Ranks words_with(const Lexicon *lexicon, int32_t letter, int32_t length, int32_t position) noexcept nogil:
    cdef const Group *group = lexicon.groups + lexicon.directory[letter]
    cdef uint32_t key = length * LONGEST + position
    cdef int32_t count = lexicon.directory[letter + 1] - lexicon.directory[letter], half
    while count > 1:
        half = count >> 1
        group += half if group[half].key <= key else 0
        count -= half
    return ranks_of(lexicon, group) if group.key == key else Ranks(lexicon.ranks, 0)


cdef inline uint64_t hash_step(uint64_t state, uint64_t value) noexcept nogil:
    state = (state ^ value) * 0x9E3779B97F4A7C15ULL
    return state ^ state >> 32
