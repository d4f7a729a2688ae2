# Dealing and shuffling: color cells one by one so that no match forms, until the board also has a move.
#
# A table has a byte a cell, with bit c set for color c, and a border of two cells. Both searches have a budget of
# steps, because some shapes have no answer.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from common.bits cimport count_bits, nth_bit
from common.rng cimport below, draw
from match3.matches cimport find_moves
from match3.planes cimport Plane, col_of, count_below, digits_of_seats, list_cells
from match3.state cimport COLOR, MAKES_HOMING, Game, Level, color_at, colored, copy_game, has, ordinary, planes
from match3.trace cimport Trace, id_at, record, record_each
from noripan_api cimport NORIPAN_MATCH3_EVENT_CHANGE, NORIPAN_MATCH3_EVENT_SHUFFLE

cdef enum:
    STEPS = 32768
    STRIDE = 20

cdef struct Table:
    uint8_t colors[STRIDE * STRIDE]
    uint8_t cells[256]  # the ones to color
    int count


cdef inline uint8_t *seat(Table *table, int cell) noexcept nogil:
    return &table.colors[(col_of(cell) + 2) * STRIDE + (cell & 15) + 2]


cdef inline void open_table(Table *table, const Game *game, Plane cells) noexcept nogil:
    cdef int i
    memset(table.colors, 0, sizeof(table.colors))
    for i in range(list_cells(colored(game) & ~cells, table.cells)):
        seat(table, table.cells[i])[0] = 1 << color_at(game, table.cells[i])
    table.count = list_cells(cells, table.cells)


cdef inline void unseat(Table *table, int start, int stop) noexcept nogil:
    cdef int i
    for i in range(start, stop):
        seat(table, table.cells[i])[0] = 0


cdef inline int would_match(const Level *level, const uint8_t *at) noexcept nogil:
    """The colors that would complete a match here."""
    cdef int n = at[1], s = at[-1], e = at[STRIDE], w = at[-STRIDE]
    cdef int colors = n & (at[2] | s) | s & at[-2] | e & (at[2 * STRIDE] | w) | w & at[-2 * STRIDE]
    if has(level, MAKES_HOMING):
        colors |= e & (n & at[STRIDE + 1] | s & at[STRIDE - 1]) | w & (n & at[1 - STRIDE] | s & at[-1 - STRIDE])
    return colors


cdef inline bint take_if_playable(
    const Level *level, const Game *game, Table *table, Plane cells, Game *trial
) noexcept nogil:
    cdef Plane[3] digits
    cdef int digit
    copy_game(level, trial, game)
    digits_of_seats(digits, seat(table, 0), STRIDE, level.rules.width)
    for digit in range(3):
        planes(trial)[COLOR + digit] = planes(trial)[COLOR + digit] & ~cells | digits[digit] & cells
    return find_moves(level, trial)


cdef inline int draw_color(const Level *level, Game *game, int allowed) noexcept nogil:
    """By weight, or evenly among the allowed colors if that one is not."""
    cdef int color = 1 + count_below(level.color_steps, draw(&game.rng) >> 49)
    if allowed >> color & 1:
        return color
    return nth_bit(allowed, below(&game.rng, count_bits(allowed)))


cdef inline bint deal(const Level *level, Game *game, Plane cells, Game *trial) noexcept nogil:
    """Give `cells` new colors in `trial`, and return whether it has a move.

    On failure `trial` holds the last full deal, or the game as it was. Few colors can leave a cell with no choice; the
    deal then backs up by at most a column.
    """
    cdef Table table
    cdef int _step, back, allowed, done = 0
    open_table(&table, game, cells)
    copy_game(level, trial, game)
    if table.count == 0:
        return find_moves(level, trial)
    for _step in range(STEPS):
        allowed = level.rules.refill_colors & 254 & ~would_match(level, seat(&table, table.cells[done]))
        if allowed:
            seat(&table, table.cells[done])[0] = 1 << draw_color(level, game, allowed)
            done += 1
            if done < table.count:
                continue
            if take_if_playable(level, game, &table, cells, trial):
                return True
            back = done
        else:
            back = min(done, 1 + <int>below(&game.rng, level.rules.height + 2))
        unseat(&table, done - back, done)
        done -= back
    return False


cdef inline void record_shuffle(
    Trace *trace, const Game *game, const Table *table, const uint8_t *origins
) noexcept nogil:
    cdef uint32_t[256] ids
    cdef int i
    if trace != NULL:
        for i in range(table.count):
            ids[i] = id_at(trace, origins[i])[0]
            record(trace, game, NORIPAN_MATCH3_EVENT_SHUFFLE, origins[i], table.cells[i])
        for i in range(table.count):
            id_at(trace, table.cells[i])[0] = ids[i]


cdef inline bint rearrange(const Level *level, Game *game, Plane cells, Game *trial, Trace *trace) noexcept nogil:
    """Draw the tiles of `cells` from a bag, passing over any that would match, and start again at a dead end."""
    cdef Table table
    cdef uint8_t[256] origins
    cdef int pick, left, banned, _tried, done = 0, steps = 0
    open_table(&table, game, cells)
    list_cells(cells, origins)
    while steps < STEPS and table.count > 1:
        left = table.count - done
        pick = below(&game.rng, left)
        banned = would_match(level, seat(&table, table.cells[done]))
        for _tried in range(left):
            steps += 1
            if not banned >> color_at(game, origins[done + pick]) & 1:
                origins[done], origins[done + pick] = origins[done + pick], origins[done]
                seat(&table, table.cells[done])[0] = 1 << color_at(game, origins[done])
                done += 1
                break
            pick = (pick + 1) % left
        if done == table.count and take_if_playable(level, game, &table, cells, trial):
            record_shuffle(trace, game, &table, origins)
            return True
        if done == table.count or done == table.count - left:
            unseat(&table, 0, done)
            done = 0
    return False


cdef inline void adopt(const Level *level, Game *game, Game *trial) noexcept nogil:
    trial.rng = game.rng
    copy_game(level, game, trial)


cdef inline bint shuffle(const Level *level, Game *game, Trace *trace) noexcept nogil:
    """Rearrange the ordinary tiles, or failing that recolor them. Return whether that gave a move."""
    cdef Plane cells = ordinary(level, game)
    cdef Game trial
    if rearrange(level, game, cells, &trial, trace):
        adopt(level, game, &trial)
    elif deal(level, game, cells, &trial):
        adopt(level, game, &trial)
        record_each(trace, game, NORIPAN_MATCH3_EVENT_CHANGE, cells)
    else:
        return False
    game.shuffles += 1
    return True
