# A board on which words are laid one by one, and taken back in the opposite order.
#
# It is twice as wide as the largest puzzle, so a piece can grow in any direction from its first word. Only the size of
# its bounding box is limited. The cells that hold a letter are chained by a hash of the letter, the newest first.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from crossword.lexicon cimport LONGEST, hash_step

cdef enum:
    SPAN = 2 * LONGEST + 8  # not a power of two, at which a column would share one cache set
    BUCKETS = 4096
    MOST_PIECES = LONGEST * LONGEST
    DOWN = 1
    ACROSS = 2

cdef struct Box:
    int32_t top
    int32_t left
    int32_t bottom  # just past the last row
    int32_t right

cdef struct Piece:
    int32_t word  # the caller's word, or -1 for a bridge
    int32_t rank  # of a bridge
    uint32_t spelling_hash
    int16_t row
    int16_t col
    int16_t length
    int16_t across

cdef struct Board:
    uint32_t letters[SPAN * SPAN]
    uint8_t ways[SPAN * SPAN]  # DOWN and ACROSS: the words through each cell
    int16_t same_bucket[SPAN * SPAN]  # the next cell in the chain, or 0
    int16_t buckets[BUCKETS]
    Piece pieces[MOST_PIECES]
    Box boxes[MOST_PIECES + 1]  # the bounding box of the first so many pieces
    int32_t count
    int32_t crossings
    int32_t height  # the most that the box may take
    int32_t width
    int64_t work


cdef inline uint32_t hash_spelling(const uint32_t *letters, int32_t length) noexcept nogil:
    cdef uint64_t state = 1
    cdef int32_t i
    for i in range(length):
        state = hash_step(state, letters[i])
    return <uint32_t>state


cdef inline int32_t area(Box box) noexcept nogil:
    return (box.bottom - box.top) * (box.right - box.left)


cdef inline int32_t first_cell(const Piece *piece) noexcept nogil:
    return piece.row * SPAN + piece.col


cdef inline int32_t step_of(const Piece *piece) noexcept nogil:
    return 1 if piece.across else SPAN


cdef inline Box box_of(const Piece *piece) noexcept nogil:
    cdef int32_t rows = 1 if piece.across else piece.length
    return Box(piece.row, piece.col, piece.row + rows, piece.col + piece.length + 1 - rows)


cdef inline Box box_with(const Board *board, const Piece *piece) noexcept nogil:
    cdef Box own = box_of(piece), box = board.boxes[board.count]
    if board.count == 0:
        return own
    return Box(min(box.top, own.top), min(box.left, own.left), max(box.bottom, own.bottom), max(box.right, own.right))


cdef inline void aim(Piece *piece, int32_t cell, int32_t position, bint across) noexcept nogil:
    """Put a piece's letter `position` on a cell."""
    piece.across = across
    piece.row = cell // SPAN - (0 if across else position)
    piece.col = cell % SPAN - (position if across else 0)


cdef inline bint is_open_to(const Board *board, int32_t cell, uint32_t letter) noexcept nogil:
    """Whether a word with this letter could still cross here."""
    return board.letters[cell] == letter and board.ways[cell] != DOWN | ACROSS


cdef inline int32_t crossings_if_laid(Board *board, const Piece *piece, const uint32_t *letters) noexcept nogil:
    """-1 when the piece would leave the box, clash with a letter, or touch a word that it does not cross."""
    cdef Box box = box_with(board, piece)
    cdef int32_t cell = first_cell(piece), step = step_of(piece), side = SPAN + 1 - step, crossings = 0, i
    board.work += 16
    if box.bottom - box.top > board.height or box.right - box.left > board.width:
        return -1
    if min(box.top, box.left) < 1 or max(box.bottom, box.right) >= SPAN:
        return -1
    if board.ways[cell - step] | board.ways[cell + piece.length * step]:
        return -1
    for i in range(piece.length):
        if board.ways[cell]:
            if board.letters[cell] != letters[i] or board.ways[cell] & (DOWN << piece.across):
                return -1
            crossings += 1
        elif board.ways[cell - side] | board.ways[cell + side]:
            return -1
        cell += step
    return crossings


cdef inline void lay(Board *board, const Piece *piece, const uint32_t *letters) noexcept nogil:
    cdef int32_t cell = first_cell(piece), i
    board.boxes[board.count + 1] = box_with(board, piece)
    board.pieces[board.count] = piece[0]
    board.count += 1
    board.work += 8 * piece.length
    for i in range(piece.length):
        if board.ways[cell]:
            board.crossings += 1
        else:
            board.letters[cell] = letters[i]
            board.same_bucket[cell], board.buckets[letters[i] % BUCKETS] = board.buckets[letters[i] % BUCKETS], cell
        board.ways[cell] |= DOWN << piece.across
        cell += step_of(piece)


cdef inline void take_back(Board *board, int32_t count) noexcept nogil:
    """Leave the first `count` pieces."""
    cdef const Piece *piece
    cdef int32_t cell, i
    while board.count > count:
        board.count -= 1
        piece = &board.pieces[board.count]
        for i in range(piece.length - 1, -1, -1):
            cell = first_cell(piece) + i * step_of(piece)
            board.ways[cell] ^= DOWN << piece.across
            if board.ways[cell]:
                board.crossings -= 1
            else:
                board.buckets[board.letters[cell] % BUCKETS], board.letters[cell] = board.same_bucket[cell], 0


cdef inline int32_t crossings_of(const Board *board, const Piece *piece) noexcept nogil:
    cdef int32_t crossings = 0, i
    for i in range(piece.length):
        crossings += board.ways[first_cell(piece) + i * step_of(piece)] == DOWN | ACROSS
    return crossings
