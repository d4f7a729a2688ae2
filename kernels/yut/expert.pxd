# The expert bot: an expectimax in winning chances, with the network at its leaves.
#
# A search has a fixed effort, which a throw shares out by its chances and a choice evenly. So likely lines go deepest:
# most turns are searched to their end and through the reply, and no bank can make a search long. Where the effort runs
# out in mid-turn, the bank is spent greedily, and throws owed are left until after it.

from libc.stdint cimport int64_t

from common.bits cimport bit
from noripan_api cimport (
    NORIPAN_YUT_AT_ONCE, NORIPAN_YUT_BACK_DO, NORIPAN_YUT_CAPTURE_UNDER_YUT, NORIPAN_YUT_MAX_MOVES, noripan_yut_board,
    noripan_yut_rules, noripan_yut_state,
)
from yut.board cimport CHANCE_BITS, NAK, weight_of
from yut.network cimport CERTAIN, DOUBLING, chance_at, odds_of
from yut.search cimport Search
from yut.turn cimport Choice, bank_throw, list_choices, move_stack, must_throw, settle

cdef enum:
    EFFORT = 2048
    EFFORT_FOR_A_TURN = 256  # the least with which a new turn is looked into
    EFFORT_FOR_A_THROW = 24  # and a throw in mid-turn
    MOST_GREEDY_MOVES = 32
    SPARE_THROW = DOUBLING // 2  # roughly, for each throw in hand after the first


cdef inline bint is_covered(const noripan_yut_rules *rules) noexcept nogil:
    return (
        rules.sides == 2 and rules.flat == 0.5 and rules.nak == 0
        and rules.capture_throws == NORIPAN_YUT_CAPTURE_UNDER_YUT
        and rules.flags & ~NORIPAN_YUT_AT_ONCE == NORIPAN_YUT_BACK_DO
    )


cdef inline int64_t evaluate(Search *search, const noripan_yut_state *state) noexcept nogil:
    """With no search, and as if a bank were one throw. The odds against each other side add up."""
    cdef int later, other, side = search.side, sides = search.board.rules.sides
    cdef int64_t odds, pair, chance = CERTAIN
    cdef int64_t spare = SPARE_THROW * max(state.owed + (state.held != 0) - 1, 0)
    cdef bint passed = False
    search.nodes += 1
    if state.winner >= 0:
        return CERTAIN * (state.winner == side)
    for later in range(sides):
        other = state.side + later - sides * (state.side + later >= sides)
        if other == side:
            passed = True
            continue
        odds = odds_of(search.board, state, side if passed else other, other if passed else side)
        odds += spare * (state.side == side or state.side == other)
        pair = chance_at(odds if passed else -odds)
        chance = pair if chance == CERTAIN else chance * pair // (chance + pair - chance * pair // CERTAIN)
    return chance


cdef inline void make_choice(
    const noripan_yut_board *board, const noripan_yut_state *state, Choice choice, noripan_yut_state *after
) noexcept nogil:
    after[0] = state[0]
    move_stack(board, after, choice.kind, choice.way)
    settle(board, after)


cdef inline int64_t spend_greedily(Search *search, const noripan_yut_state *start) noexcept nogil:
    cdef noripan_yut_state state = start[0], after, chosen = start[0]
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef int64_t chance, best = 0, sign = 1 if start.side == search.side else -1
    cdef int _move, i
    for _move in range(MOST_GREEDY_MOVES):
        for i in range(list_choices(search.board, &state, choices, NORIPAN_YUT_MAX_MOVES)):
            make_choice(search.board, &state, choices[i], &after)
            chance = evaluate(search, &after)
            if i == 0 or sign * chance > sign * best:
                best, chosen = chance, after
        state = chosen
        if state.held == 0:
            break
    return best


cdef inline int64_t estimate(Search *search, const noripan_yut_state *state, int64_t effort) noexcept nogil:
    """The chance of the search's side. It looks into another side's turn only when there are two."""
    cdef const noripan_yut_board *board = search.board
    cdef noripan_yut_state after
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef bint ours = state.side == search.side
    cdef int64_t chance, result = 0
    cdef int i, count
    if state.winner >= 0 or (state.held == 0 and (effort < EFFORT_FOR_A_TURN or not (ours or board.rules.sides == 2))):
        return evaluate(search, state)
    if must_throw(board, state) and effort >= EFFORT_FOR_A_THROW:
        for i in range(NAK + 1):
            if weight_of(board, i):
                after = state[0]
                bank_throw(&after, i)
                settle(board, &after)
                chance = estimate(search, &after, min(effort * weight_of(board, i) >> CHANCE_BITS, effort // 2))
                result += weight_of(board, i) * chance
        return result // <int64_t>bit(CHANCE_BITS)
    count = list_choices(board, state, choices, NORIPAN_YUT_MAX_MOVES)
    if count == 0:
        return evaluate(search, state)
    if effort < count:
        return spend_greedily(search, state)
    result = 0 if ours else CERTAIN
    for i in range(count):
        make_choice(board, state, choices[i], &after)
        chance = estimate(search, &after, effort // max(count, 2))
        result = max(result, chance) if ours else min(result, chance)
    return result


cdef inline void estimate_choices(
    Search *search, const noripan_yut_state *state, const Choice *choices, int count, int64_t *chances
) noexcept nogil:
    cdef noripan_yut_state after
    cdef int i
    for i in range(count):
        make_choice(search.board, state, choices[i], &after)
        chances[i] = estimate(search, &after, EFFORT // max(count, 2))
