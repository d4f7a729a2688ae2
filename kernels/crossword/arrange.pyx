# Arranging the caller's own words: take a few out, put all the missing ones back, and keep the result if it is not
# much worse. Whenever the layout holds as many words as the best one, the box that it must fit is made smaller.
#
# A layout is always rebuilt by laying its pieces on an empty board, each across an earlier one. So it is valid and in
# one piece whatever was taken out, and what no longer hangs on is simply missing.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove, memset

from common.checks cimport check_given, check_least, check_range, check_size, refuse
from common.context cimport allocate, release, spend
from common.options cimport read_options, write_defaults
from common.rng cimport Rng, below, stream
from crossword.board cimport (
    BUCKETS, DOWN, MOST_PIECES, SPAN, Board, Box, Piece, aim, area, box_of, box_with, crossings_if_laid, crossings_of,
    hash_spelling, is_open_to, lay, take_back,
)
from crossword.bridges cimport MOST_BRIDGES, Bridger, bridge, rarity, spell_bridge
from crossword.lexicon cimport LONGEST, check_list, check_words
from noripan_api cimport (
    NORIPAN_CROSSWORD_MAX_ARRANGED, NORIPAN_NO_MEMORY, NORIPAN_OK, NORIPAN_UNSET, noripan_context,
    noripan_crossword_arrange_options, noripan_error,
)

cdef enum:
    MOST_WORDS = NORIPAN_CROSSWORD_MAX_ARRANGED
    EFFORT = 100_000_000
    BRIDGING_EFFORT = 250_000_000
    # What a layout is worth to the search, in cells of area.
    WORD_WORTH = 200
    LETTER_WORTH = 40  # long words are the hardest to put back
    CROSSING_WORTH = 40
    BRIDGE_COST = 200
    TOLERANCE = 100  # a layout up to this much worse may be kept
    ROUNDS_A_WORD = 400  # a short list is done long before the effort is spent

cdef struct Layout:
    int32_t count
    int32_t words
    int32_t bridges
    int32_t cost  # its area, and the rarity of its bridges
    int64_t worth
    Box box
    Piece pieces[MOST_PIECES]

cdef struct Arranger:
    Board board
    Bridger bridger
    bint bridging
    Rng rng
    int32_t count
    int32_t starts[MOST_WORDS]  # of the caller's words, in its letters
    uint16_t given[MOST_WORDS]  # where the caller has each word; from here on, they are in sorted order
    uint8_t lengths[MOST_WORDS]
    const uint32_t *spellings[MOST_WORDS]
    uint32_t hashes[MOST_WORDS]
    int32_t missing[MOST_WORDS]
    uint8_t placed[MOST_WORDS]
    Piece waiting[MOST_PIECES]
    Layout current
    Layout best


cdef inline Piece piece_for(const Arranger *arranger, int32_t word) noexcept nogil:
    return Piece(word, 0, arranger.hashes[word], LONGEST, LONGEST, arranger.lengths[word], 1)


cdef void rebuild(Arranger *arranger, int32_t count) noexcept nogil:
    """Lay those of the first `count` waiting pieces that hang together with the first one that fits."""
    cdef Board *board = &arranger.board
    cdef uint32_t[LONGEST] spelled
    cdef const uint32_t *letters
    cdef Piece *piece
    cdef int32_t before = -1, left, crossings, i
    take_back(board, 0)
    while before < board.count:
        before, left = board.count, 0
        for i in range(count):
            piece = &arranger.waiting[i]
            if piece.word >= 0:
                letters = arranger.spellings[piece.word]
            else:
                spell_bridge(&arranger.bridger.lexicon, piece, spelled)
                letters = spelled
            crossings = crossings_if_laid(board, piece, letters)
            if crossings > 0 or crossings == 0 and board.count == 0:
                lay(board, piece, letters)
            else:
                arranger.waiting[left] = piece[0]
                left += 1
        count = left


cdef void drop_idle_bridges(Arranger *arranger) noexcept nogil:
    """A bridge that crosses only one word links nothing."""
    cdef Board *board = &arranger.board
    cdef int32_t kept, i
    while True:
        kept = 0
        for i in range(board.count):
            arranger.waiting[kept] = board.pieces[i]
            kept += board.pieces[i].word >= 0 or crossings_of(board, &board.pieces[i]) > 1
        if kept == board.count:
            return
        rebuild(arranger, kept)


cdef inline bint overlap(Box one, Box other) noexcept nogil:
    return one.top < other.bottom and other.top < one.bottom and one.left < other.right and other.left < one.right


cdef void take_some_out(Arranger *arranger) noexcept nogil:
    """Leave on the board the current layout without the pieces near a random cell, and now and then any other."""
    cdef const Layout *layout = &arranger.current
    cdef Rng *rng = &arranger.rng
    cdef int32_t kept = 0, i
    if layout.count == 0 or 2 * layout.words < arranger.count and below(rng, layout.count) == 0:
        take_back(&arranger.board, 0)  # another part of the list may hang together better
        return
    cdef int32_t row = layout.box.top + below(rng, layout.box.bottom - layout.box.top)
    cdef int32_t col = layout.box.left + below(rng, layout.box.right - layout.box.left)
    cdef int32_t reach = below(rng, 4)
    cdef Box hole = Box(row - reach, col - reach, row + reach + 1, col + reach + 1)
    for i in range(layout.count):
        arranger.waiting[kept] = layout.pieces[i]
        kept += not overlap(hole, box_of(&layout.pieces[i])) and below(rng, 2 * layout.count) > 0
    if kept and below(rng, 4) == 0:
        i = below(rng, kept)
        arranger.waiting[0], arranger.waiting[i] = arranger.waiting[i], arranger.waiting[0]
    rebuild(arranger, kept)


cdef bint lay_first(Arranger *arranger, int32_t word) noexcept nogil:
    cdef Piece piece = piece_for(arranger, word)
    piece.across = piece.length <= arranger.board.width
    if crossings_if_laid(&arranger.board, &piece, arranger.spellings[word]) < 0:
        return False
    lay(&arranger.board, &piece, arranger.spellings[word])
    return True


cdef bint lay_across_others(Arranger *arranger, int32_t word) noexcept nogil:
    """Lay a word where it crosses the most and widens the box the least."""
    cdef Board *board = &arranger.board
    cdef const uint32_t *letters = arranger.spellings[word]
    cdef Piece piece = piece_for(arranger, word), best = piece
    cdef int32_t best_worth = 0, worth, position, cell, crossings
    cdef Box box
    if board.count == 0:
        return lay_first(arranger, word)
    for position in range(piece.length):
        cell = board.buckets[letters[position] % BUCKETS]
        board.work += 4
        while cell:
            board.work += 3
            if is_open_to(board, cell, letters[position]):
                aim(&piece, cell, position, board.ways[cell] == DOWN)
                crossings = crossings_if_laid(board, &piece, letters)
                if crossings > 0:
                    box = box_with(board, &piece)
                    worth = SPAN * SPAN + 2 * CROSSING_WORTH * crossings - area(box) + below(&arranger.rng, 48)
                    worth -= 4 * max(box.bottom - box.top, box.right - box.left)
                    if worth > best_worth:
                        best, best_worth = piece, worth
            cell = board.same_bucket[cell]
    if best_worth:
        lay(board, &best, letters)
    return best_worth > 0


cdef int32_t list_missing(Arranger *arranger) noexcept nogil:
    """In random order, but with a long word more likely before a short one."""
    cdef int32_t *missing = arranger.missing
    cdef int32_t count = 0, i, place
    memset(arranger.placed, 0, arranger.count)
    for i in range(arranger.board.count):
        if arranger.board.pieces[i].word >= 0:
            arranger.placed[arranger.board.pieces[i].word] = 1
    for i in range(arranger.count):
        if not arranger.placed[i]:
            place = below(&arranger.rng, count + 1)
            missing[count] = missing[place]
            missing[place] = i
            count += 1
    for i in range(count // 2):
        if arranger.lengths[missing[i]] < arranger.lengths[missing[count - 1 - i]] and below(&arranger.rng, 4):
            missing[i], missing[count - 1 - i] = missing[count - 1 - i], missing[i]
    arranger.board.work += 40 + 2 * arranger.count + 8 * count
    return count


cdef int32_t put_back(
    noripan_context *context, Arranger *arranger, int32_t longest_chain, int64_t limit
) noexcept nogil:
    """Lay the missing words. A chain of bridges is tried only when no shorter one places any, and not past `limit`."""
    cdef Board *board = &arranger.board
    cdef int32_t count = list_missing(arranger), bridges = 0, status = NORIPAN_OK, left, word, i
    cdef int64_t reported = board.work
    cdef Piece piece
    cdef bint laid
    while count and bridges <= longest_chain and status == NORIPAN_OK:
        left = 0
        for i in range(count):
            word = arranger.missing[i]
            if bridges == 0:
                laid = lay_across_others(arranger, word)
            else:  # one at a time, because each bridge may let other words on without one
                piece = piece_for(arranger, word)
                laid = left == i and board.count > 0 and board.work < limit
                laid = laid and bridge(&arranger.bridger, &piece, arranger.spellings[word], bridges)
            arranger.missing[left] = word
            left += not laid
        bridges, count = 0 if left < count else bridges + 1, left
        status, reported = spend(context, board.work - reported), board.work
    return status


cdef void measure(const Arranger *arranger, Layout *layout) noexcept nogil:
    """Set all but the pieces from the board."""
    cdef const Board *board = &arranger.board
    cdef int32_t letters = 0, i
    layout.count, layout.box, layout.bridges = board.count, board.boxes[board.count], 0
    layout.cost = area(layout.box)
    for i in range(board.count):
        if board.pieces[i].word >= 0:
            letters += board.pieces[i].length
        else:
            layout.bridges += 1
            layout.cost += rarity(&arranger.bridger.lexicon, &board.pieces[i])
    layout.words = board.count - layout.bridges
    layout.worth = CROSSING_WORTH * (board.crossings - layout.bridges) + LETTER_WORTH * letters
    layout.worth += WORD_WORTH * layout.words
    if arranger.bridging:
        layout.worth += BRIDGE_COST * (MOST_BRIDGES * layout.words - layout.bridges) - layout.cost // 2


cdef inline int64_t standing(const Layout *layout) noexcept nogil:
    """More words come first, then fewer bridges, then a lower cost."""
    return (<int64_t>layout.words << 40) - (<int64_t>layout.bridges << 24) - layout.cost


cdef void keep(const Arranger *arranger, Layout *layout) noexcept nogil:
    measure(arranger, layout)
    memcpy(layout.pieces, arranger.board.pieces, layout.count * sizeof(Piece))


cdef void tighten(Arranger *arranger, int32_t height, int32_t width) noexcept nogil:
    """Take a line off the current layout's box, off the longer side where the words allow."""
    cdef Board *board = &arranger.board
    cdef Box box = arranger.current.box
    cdef int32_t longest = 0, i
    for i in range(arranger.current.count):
        longest = max(longest, <int32_t>arranger.current.pieces[i].length)
    board.height, board.width = box.bottom - box.top, box.right - box.left
    if (board.height > board.width) == (max(board.height, board.width) > longest):
        board.height = max(1, board.height - 1)
    else:
        board.width = max(1, board.width - 1)
    if min(board.height, board.width) == 1:
        board.height, board.width = height, width
    memcpy(arranger.waiting, arranger.current.pieces, arranger.current.count * sizeof(Piece))
    rebuild(arranger, arranger.current.count)
    drop_idle_bridges(arranger)
    keep(arranger, &arranger.current)


cdef int32_t improve(noripan_context *context, Arranger *arranger, Layout *trial, int64_t effort) noexcept nogil:
    """The box keeps its full size until every word is in or half the search is done, and always with bridges."""
    cdef Board *board = &arranger.board
    cdef int32_t height = board.height, width = board.width, rounds = ROUNDS_A_WORD * arranger.count
    cdef int32_t done, longest_chain = 0, status
    cdef bint squeezing
    for done in range(rounds):
        take_some_out(arranger)
        if arranger.bridging:
            drop_idle_bridges(arranger)
            longest_chain = MOST_BRIDGES if done % 16 == 0 else 2 if done % 4 == 0 else 1
        status = put_back(context, arranger, longest_chain, 4 * effort)
        if status != NORIPAN_OK:
            return status
        measure(arranger, trial)
        if standing(trial) > standing(&arranger.best):
            keep(arranger, &arranger.best)
        if trial.worth + below(&arranger.rng, TOLERANCE) >= arranger.current.worth:
            keep(arranger, &arranger.current)
        if board.work >= effort or arranger.best.words == 0:
            break
        squeezing = arranger.best.words == arranger.count or 2 * board.work > effort or 2 * done > rounds
        if squeezing and arranger.current.words == arranger.best.words and arranger.current.bridges == 0:
            tighten(arranger, height, width)
    return NORIPAN_OK


cdef int32_t compare(const uint32_t *one, int32_t length, const uint32_t *other, int32_t other_length) noexcept nogil:
    """Negative when `one` comes first by code points, and 0 when they are the same word."""
    cdef int32_t i
    for i in range(min(length, other_length)):
        if one[i] != other[i]:
            return -1 if one[i] < other[i] else 1
    return length - other_length


cdef int32_t read_words(
    Arranger *arranger, const uint32_t *letters, const uint8_t *lengths, noripan_error *error
) noexcept nogil:
    """Sort the words, so that the order in which they came plays no part."""
    cdef int32_t *starts = arranger.starts
    cdef uint16_t *given = arranger.given
    cdef int32_t start = 0, word, low, high, middle, order
    for word in range(arranger.count):
        starts[word], low, high = start, 0, word
        while low < high:
            middle = (low + high) // 2
            order = compare(letters + start, lengths[word], letters + starts[given[middle]], lengths[given[middle]])
            if order == 0:
                return refuse(error, "the words must be distinct, and word {} repeats word {}", word, given[middle])
            if order < 0:
                high = middle
            else:
                low = middle + 1
        memmove(given + low + 1, given + low, 2 * (word - low))
        given[low] = word
        start += lengths[word]
    for word in range(arranger.count):
        arranger.spellings[word], arranger.lengths[word] = letters + starts[given[word]], lengths[given[word]]
        arranger.hashes[word] = hash_spelling(arranger.spellings[word], arranger.lengths[word])
    return NORIPAN_OK


cdef void write_best(Arranger *arranger, int32_t height, int32_t width, uint32_t *grid, uint8_t *placed) noexcept nogil:
    cdef Board *board = &arranger.board
    cdef Box box = arranger.best.box
    cdef int32_t row, word
    board.height, board.width = height, width
    memcpy(arranger.waiting, arranger.best.pieces, arranger.best.count * sizeof(Piece))
    rebuild(arranger, arranger.best.count)
    list_missing(arranger)
    for word in range(arranger.count):
        placed[arranger.given[word]] = arranger.placed[word]
    memset(grid, 0, 4 * height * width)
    for row in range(box.top, box.bottom):
        memcpy(grid + (row - box.top) * width, &board.letters[row * SPAN + box.left], 4 * (box.right - box.left))


cdef inline noripan_crossword_arrange_options defaults() noexcept nogil:
    return noripan_crossword_arrange_options(
        struct_size=sizeof(noripan_crossword_arrange_options), width=LONGEST, height=LONGEST, effort=NORIPAN_UNSET,
        min_score=NORIPAN_UNSET,
    )


cdef public int32_t noripan_crossword_arrange_defaults(
    noripan_crossword_arrange_options *options, int32_t size
) noexcept nogil:
    cdef noripan_crossword_arrange_options full = defaults()
    return write_defaults(options, size, &full, sizeof(full))


cdef public int32_t noripan_crossword_arrange_words(
    noripan_context *context, const noripan_crossword_arrange_options *given, const uint32_t *letters,
    const uint8_t *lengths, int32_t count, const void *bridges, int64_t bridges_size, uint64_t seed, uint32_t *grid,
    uint8_t *placed, noripan_error *error,
) noexcept nogil:
    cdef noripan_crossword_arrange_options options = defaults()
    cdef int32_t status = read_options(error, given, &options, sizeof(options))
    if options.effort == NORIPAN_UNSET:
        options.effort = EFFORT if bridges == NULL else BRIDGING_EFFORT
    status = (
        status or min(0, check_words(error, letters, lengths, count, MOST_WORDS, " to arrange"))
        or check_size(error, options.height, options.width, LONGEST) or check_least(error, "effort", options.effort, 1)
        or check_given(error, "grid", grid) or check_given(error, "placed", placed)
    )
    if status == NORIPAN_OK and options.min_score != NORIPAN_UNSET:
        status = check_range(error, "min_score", options.min_score, 0, 255)
        if bridges == NULL:
            status = refuse(error, "min_score is the least score of a bridge, so it needs bridges")
    if status != NORIPAN_OK:
        return status
    cdef int32_t height = options.height, width = options.width
    cdef Arranger *arranger = <Arranger *>allocate(context, sizeof(Arranger) + sizeof(Layout))
    if arranger == NULL:
        return NORIPAN_NO_MEMORY
    memset(arranger, 0, sizeof(Arranger))
    arranger.rng, arranger.count, arranger.bridging = stream(seed, 0), count, bridges != NULL
    arranger.board.height, arranger.board.width = height, width
    cdef Bridger *bridger = &arranger.bridger
    bridger.board, bridger.rng = &arranger.board, &arranger.rng
    bridger.own_hashes, bridger.own_count = arranger.hashes, count
    bridger.own_spellings, bridger.own_lengths = arranger.spellings, arranger.lengths
    status = (
        read_words(arranger, letters, lengths, error)
        or (check_list(error, "bridges", &bridger.lexicon, bridges, bridges_size) if arranger.bridging else 0)
    )
    bridger.min_score = bridger.lexicon.floor if options.min_score == NORIPAN_UNSET else options.min_score
    status = status or improve(context, arranger, <Layout *>(arranger + 1), min(options.effort, <int64_t>1 << 60))
    if status == NORIPAN_OK:
        write_best(arranger, height, width, grid, placed)
        status = arranger.best.words
    release(context, arranger)
    return status
