# Linking a word to the board through a chain of dictionary words.
#
# The chain is built backward from the word: each link shares a letter with the one before it. When the last link has
# a letter that is open on the board, the places of all the links follow, and laying them shows whether they fit.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t

from common.rng cimport Rng, below
from crossword.board cimport (
    BUCKETS, DOWN, Board, Piece, aim, area, crossings_if_laid, first_cell, hash_spelling, is_open_to, lay, step_of,
    take_back,
)
from crossword.forms cimport are_spelled_as_forms
from crossword.lexicon cimport LONGEST, Group, Lexicon, Ranks, letter_of, ranks_of, spelling

cdef enum:
    MOST_BRIDGES = 3  # in one chain
    LONGEST_BRIDGE = 9
    LAST_LINKS = 64  # the commonest words tried for each letter, length and position, as the link to the board
    INNER_LINKS = 6  # and as a link to another bridge
    CHAIN_WORK = 300000  # for one word and one length of chain
    ENOUGH_CHAINS = 12  # to choose the best from
    RARITY_SHIFT = 2  # the rarest word costs as much as 64 cells of area

cdef struct Link:
    Piece piece
    int32_t inward  # the position that crosses the link before, and that link's position
    int32_t met_at
    uint32_t letters[LONGEST]

cdef struct Bridger:
    Lexicon lexicon
    Board *board
    Rng *rng
    int32_t min_score
    const uint32_t **own_spellings
    const uint8_t *own_lengths
    const uint32_t *own_hashes
    int32_t own_count
    Link links[MOST_BRIDGES + 1]  # the word itself is first
    Link best[MOST_BRIDGES + 1]
    int32_t best_cost
    int32_t found
    int64_t work_limit


cdef inline void spell_bridge(const Lexicon *lexicon, const Piece *piece, uint32_t *letters) noexcept nogil:
    cdef const uint16_t *word = spelling(lexicon, piece.length, piece.rank)
    cdef int32_t i
    for i in range(piece.length):
        letters[i] = lexicon.alphabet[word[i]]


cdef inline int32_t rarity(const Lexicon *lexicon, const Piece *piece) noexcept nogil:
    return (255 - lexicon.scores[piece.length][piece.rank]) >> RARITY_SHIFT


cdef inline bint is_new(Bridger *bridger, Link *link) noexcept nogil:
    """Whether it is no form of another entry. Two words with one hash count as one, which at worst loses a bridge."""
    cdef uint32_t hashed = hash_spelling(link.letters, link.piece.length)
    cdef uint32_t[LONGEST_BRIDGE] letters
    cdef const Piece *piece
    cdef int32_t i
    link.piece.spelling_hash = hashed
    bridger.board.work += bridger.own_count + bridger.board.count
    for i in range(bridger.own_count):
        if bridger.own_hashes[i] == hashed:
            return False
        if are_spelled_as_forms(link.letters, link.piece.length, bridger.own_spellings[i], bridger.own_lengths[i]):
            return False
    for i in range(bridger.board.count):
        piece = &bridger.board.pieces[i]
        if piece.spelling_hash == hashed:
            return False
        if piece.word < 0 and bridger.board.letters[first_cell(piece)] == link.letters[0]:
            spell_bridge(&bridger.lexicon, piece, letters)
            if are_spelled_as_forms(link.letters, link.piece.length, letters, piece.length):
                return False
    return True


cdef inline void try_chain(Bridger *bridger, int32_t last) noexcept nogil:
    """The last link has been aimed. Keep the chain if it fits and is the best so far."""
    cdef Board *board = bridger.board
    cdef int32_t count = board.count, cost = below(bridger.rng, 32), i
    cdef Link *link
    for i in range(last, -1, -1):
        link = &bridger.links[i]
        if crossings_if_laid(board, &link.piece, link.letters) < 0 or i and not is_new(bridger, link):
            take_back(board, count)
            return
        lay(board, &link.piece, link.letters)
        if i:
            cost += rarity(&bridger.lexicon, &link.piece)
            aim(
                &link[-1].piece, first_cell(&link.piece) + link.inward * step_of(&link.piece), link.met_at,
                not link.piece.across,
            )
    cost += area(board.boxes[board.count])
    take_back(board, count)
    if not bridger.found or cost < bridger.best_cost:
        bridger.best_cost = cost
        for i in range(last + 1):
            bridger.best[i] = bridger.links[i]
    bridger.found += 1


cdef inline void reach_board(Bridger *bridger, int32_t last) noexcept nogil:
    cdef Board *board = bridger.board
    cdef Link *link = &bridger.links[last]
    cdef int32_t position, cell
    for position in range(link.piece.length):
        cell = board.buckets[link.letters[position] % BUCKETS] if position != link.inward else 0
        while cell:
            board.work += 4
            if is_open_to(board, cell, link.letters[position]):
                aim(&link.piece, cell, position, board.ways[cell] == DOWN)
                try_chain(bridger, last)
            cell = board.same_bucket[cell]


cdef inline bint is_done(const Bridger *bridger) noexcept nogil:
    return bridger.found >= ENOUGH_CHAINS or bridger.board.work > bridger.work_limit


cdef inline void extend_chain(Bridger *bridger, int32_t depth, int32_t last) noexcept nogil:
    """Try the words that can be link `depth`, going through letters and groups from random starts."""
    cdef const Lexicon *lexicon = &bridger.lexicon
    cdef Link *link = &bridger.links[depth]
    cdef int32_t length = link[-1].piece.length, shift = below(bridger.rng, length), letter, groups, start, i, j, k
    cdef const Group *group
    cdef Ranks ranks
    for i in range(length):
        link.met_at = (i + shift) % length
        letter = letter_of(lexicon, link[-1].letters[link.met_at])
        if letter < 0 or link.met_at == link[-1].inward:
            continue
        groups = lexicon.directory[letter + 1] - lexicon.directory[letter]
        start = below(bridger.rng, groups)
        bridger.board.work += 50 + 4 * groups
        for j in range(groups):
            group = lexicon.groups + lexicon.directory[letter] + (j + start) % groups
            link.piece.word, link.piece.length, link.inward = -1, group.key // LONGEST, group.key % LONGEST
            if link.piece.length > LONGEST_BRIDGE:
                continue
            ranks = ranks_of(lexicon, group)
            for k in range(min(ranks.count, <int32_t>(LAST_LINKS if depth == last else INNER_LINKS))):
                link.piece.rank = ranks.at[k]
                if lexicon.scores[link.piece.length][link.piece.rank] < bridger.min_score:
                    break
                spell_bridge(lexicon, &link.piece, link.letters)
                bridger.board.work += 16
                if depth == last:
                    reach_board(bridger, last)
                elif depth < MOST_BRIDGES:  # it always is, but GCC cannot tell, and warns
                    extend_chain(bridger, depth + 1, last)
                if is_done(bridger):
                    return


cdef inline bint bridge(Bridger *bridger, const Piece *piece, const uint32_t *letters, int32_t bridges) noexcept nogil:
    """Lay a word at the end of a chain of this many bridges, if one is found."""
    cdef int32_t i
    bridger.links[0].piece, bridger.links[0].inward = piece[0], -1
    for i in range(piece.length):
        bridger.links[0].letters[i] = letters[i]
    bridger.found, bridger.work_limit = 0, bridger.board.work + CHAIN_WORK
    extend_chain(bridger, 1, bridges)
    if bridger.found:
        for i in range(bridges, -1, -1):
            lay(bridger.board, &bridger.best[i].piece, bridger.best[i].letters)
    return bridger.found > 0
