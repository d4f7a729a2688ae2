# A model of a person at play, who looks one move ahead and does not count exactly.
#
#   owned | waiting: the regions beside those | beyond: the regions beside those, listed by the color that leads to them
#
# A color is worth the cells that it gains, and more for those that it brings within reach of the next move. A color
# that can be cleared from the board is worth the most. Sets of cells are `words` 64-bit words.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit, count_bits, lowest_bit
from common.context cimport allocate
from common.rng cimport Rng, below
from common.skill cimport FULL_SKILL, draw_move, skill_of
from flood.options cimport check_colors
from flood.regions cimport COLOR_SLOTS, Graph, number_regions
from noripan_api cimport NORIPAN_NO_MEMORY, NORIPAN_OK, noripan_context, noripan_error

cdef enum:
    REACH_WORTH = 2  # of a cell brought within reach, where one gained is worth 1. At 0, 14x14 takes two moves more
    BASE_WORTH = 8  # of any move, so that a count of a few cells can be wrong too
    EXACT = 256
    BLUR = 96  # a worth is misjudged by up to this share of EXACT, which spreads games on 14x14 by about a move
    UNITS = 8  # of skill.pxd, in the best worth

cdef struct Patch:  # a region
    uint16_t size
    uint8_t color

cdef struct Player:
    void *block
    int words
    int colors
    int start  # a region
    uint8_t values[COLOR_SLOTS]  # each color as the board has it
    int totals[COLOR_SLOTS]  # each color's cells
    uint16_t *numbers  # each cell's region
    Patch *patches
    uint64_t *members  # a set for each region
    uint64_t *around  # for each region, the cells of its neighbors
    uint64_t *heads  # one cell of each region
    # The game in hand:
    uint64_t *reached  # owned or waiting
    uint64_t *beyond  # a set for each color, which may still hold cells that have been reached
    int waiting[COLOR_SLOTS]
    int unreached[COLOR_SLOTS]

cdef struct Choices:
    int count
    uint8_t colors[COLOR_SLOTS]
    int64_t worths[COLOR_SLOTS]


cdef inline void add_cells(uint64_t *cells, const uint64_t *more, int words) noexcept nogil:
    cdef int word
    for word in range(words):
        cells[word] |= more[word]


cdef inline void map_regions(Player *player, const Graph *graph, int width, int cells) noexcept nogil:
    cdef int cell, color, here, there, side, words = player.words
    for cell in range(cells):
        here = player.numbers[cell]
        player.members[here * words + (cell >> 6)] |= bit(cell & 63)
        player.heads[cell >> 6] |= <uint64_t>(player.patches[here].size == 0) << (cell & 63)
        player.patches[here].size += 1
    for color in range(graph.colors):
        player.values[color], player.totals[color] = graph.values[color], 0
        for here in range(graph.first[color], graph.first[color + 1]):
            player.patches[here].color = color
            player.totals[color] += player.patches[here].size
    for cell in range(cells):
        for side in range(2):
            if cell >= width if side else cell % width != 0:
                here, there = player.numbers[cell], player.numbers[cell - (width if side else 1)]
                add_cells(player.around + here * words, player.members + there * words, words)
                add_cells(player.around + there * words, player.members + here * words, words)


cdef inline int32_t open_player(
    noripan_context *context, Player *player, const uint8_t *board, int height, int width, int start,
    noripan_error *error,
) noexcept nogil:
    """On success the caller releases `player.block`."""
    cdef Graph graph
    cdef int cells = height * width, words = (cells + 63) >> 6
    cdef int32_t status = check_colors(error, board, cells, -1)
    if status != NORIPAN_OK:
        return status
    cdef int64_t sets = 2 * cells + 2 + COLOR_SLOTS
    cdef int64_t size = sets * words * sizeof(uint64_t) + cells * (sizeof(Patch) + sizeof(uint16_t))
    player.block = allocate(context, size)
    if player.block == NULL:
        return NORIPAN_NO_MEMORY
    memset(player.block, 0, size)
    player.members = <uint64_t *>player.block
    player.around = player.members + cells * words
    player.heads = player.around + cells * words
    player.reached = player.heads + words
    player.beyond = player.reached + words
    player.patches = <Patch *>(player.members + sets * words)
    player.numbers = <uint16_t *>(player.patches + cells)
    number_regions(&graph, board, width, cells, player.numbers)
    player.words, player.colors, player.start = words, graph.colors, player.numbers[start]
    map_regions(player, &graph, width, cells)
    return NORIPAN_OK


cdef inline void take(Player *player, int color) noexcept nogil:
    """Play a color. No region that it reaches has that color, so its own set stays as it is."""
    cdef int word, region, words = player.words
    cdef uint64_t left
    cdef Patch patch
    player.waiting[color] = 0
    for word in range(words):
        left = player.beyond[color * words + word] & ~player.reached[word] & player.heads[word]
        player.reached[word] |= player.beyond[color * words + word]
        while left:
            region = player.numbers[64 * word + lowest_bit(left)]
            patch = player.patches[region]
            player.waiting[patch.color] += patch.size
            player.unreached[patch.color] -= patch.size
            add_cells(player.beyond + patch.color * words, player.around + region * words, words)
            left &= left - 1


cdef inline void begin_game(Player *player) noexcept nogil:
    cdef int color, words = player.words
    cdef Patch patch = player.patches[player.start]
    memset(player.reached, 0, (1 + player.colors) * words * sizeof(uint64_t))
    for color in range(player.colors):
        player.waiting[color], player.unreached[color] = 0, player.totals[color]
    player.unreached[patch.color] -= patch.size
    add_cells(player.reached, player.members + player.start * words, words)
    add_cells(player.beyond + patch.color * words, player.around + player.start * words, words)
    take(player, patch.color)


cdef inline int best_of(const Choices *choices) noexcept nogil:
    cdef int index, best = 0
    for index in range(1, choices.count):
        best = index if choices.worths[index] > choices.worths[best] else best
    return best


cdef inline void favor(Choices *choices, uint64_t indexes) noexcept nogil:
    """Put some choices clearly before the rest."""
    cdef int64_t worth = choices.worths[best_of(choices)] * 3 // 2
    while indexes:
        choices.worths[lowest_bit(indexes)] = worth
        indexes &= indexes - 1


cdef inline void weigh(const Player *player, Rng *rng, Choices *choices) noexcept nogil:
    """List the colors that gain a cell, which are none once the game is won, with what each seems to be worth."""
    cdef int color, word, opened, count = 0, words = player.words
    cdef uint64_t clearing = 0
    for color in range(player.colors):
        if player.waiting[color]:
            opened = 0
            for word in range(words):
                opened += count_bits(player.beyond[color * words + word] & ~player.reached[word])
            choices.colors[count] = color
            choices.worths[count] = BASE_WORTH + player.waiting[color] + REACH_WORTH * opened
            choices.worths[count] *= EXACT - BLUR + below(rng, 2 * BLUR + 1)
            clearing |= <uint64_t>(player.unreached[color] == 0) << count
            count += 1
    choices.count = count
    if clearing:
        favor(choices, clearing)


cdef inline int32_t square_root(int32_t number) noexcept nogil:
    cdef int32_t root = 0
    while (root + 1) * (root + 1) <= number:
        root += 1
    return root


cdef inline int32_t player_skill(double skill) noexcept nogil:
    """One slip in twenty moves loses a game, so the win rate would leap at middling skill. The square root of the
    skill's odds spreads that rise from end to end."""
    cdef int32_t has = square_root(skill_of(skill) << 4), lacks = square_root((FULL_SKILL - skill_of(skill)) << 4)
    return has * FULL_SKILL // (has + lacks)


cdef inline int choose(Choices *choices, Rng *rng, int32_t skill) noexcept nogil:
    """The color to play. Errors are in proportion to the best worth, so that skill means the same on any board."""
    cdef int index = best_of(choices)
    if skill < FULL_SKILL:
        index = draw_move(rng, choices.worths, choices.count, skill, 1 + choices.worths[index] // UNITS)
    return choices.colors[index]
