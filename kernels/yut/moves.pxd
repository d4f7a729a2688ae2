# A caller's throws and moves, checked, with the events that a front end animates.

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from common.bits cimport bit
from common.checks cimport refuse, say_more
from common.rng cimport Rng
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_OK, NORIPAN_YUT_BACK_DO, NORIPAN_YUT_EVENT_CAPTURE, NORIPAN_YUT_EVENT_FINISH,
    NORIPAN_YUT_EVENT_LAPSE, NORIPAN_YUT_EVENT_MOVE, NORIPAN_YUT_EVENT_STACK, NORIPAN_YUT_EVENT_THROW,
    NORIPAN_YUT_EVENT_TURN, NORIPAN_YUT_EVENT_WIN, NORIPAN_YUT_MAX_EVENTS, NORIPAN_YUT_MAX_MOVES,
    NORIPAN_YUT_OWN_STICKS, noripan_error, noripan_yut_event, noripan_yut_game, noripan_yut_move, noripan_yut_state,
)
from yut.board cimport FINISHED, KINDS, LONG_WAY, MO, NOWHERE, kind_of, steps_of
from yut.position cimport check_station
from yut.turn cimport (
    Choice, bank_throw, list_choices, move_of, move_stack, must_throw, owner_of, settle, target_of, throw_sticks,
    ways_for,
)

cdef struct Log:
    noripan_yut_event *events
    noripan_yut_event unwanted
    int count


cdef inline noripan_yut_event *note(Log *log, const noripan_yut_state *state, int kind) noexcept nogil:
    cdef noripan_yut_event *event = &log.unwanted
    if log.events != NULL and log.count < NORIPAN_YUT_MAX_EVENTS:
        event = log.events + log.count
    log.count += 1
    memset(event, 0, sizeof(noripan_yut_event))
    event.kind = kind
    event.player = state.player
    event.side = state.side
    return event


cdef inline int settle_aloud(noripan_yut_game *game, Log *log) noexcept nogil:
    cdef noripan_yut_state before = game.state
    cdef int kind, lapsed = settle(&game.board, &game.state)
    for kind in range(KINDS):
        if lapsed >> kind & 1:
            note(log, &before, NORIPAN_YUT_EVENT_LAPSE).steps = steps_of(kind)
    if game.state.winner >= 0:
        note(log, &game.state, NORIPAN_YUT_EVENT_WIN)
    elif game.state.player != before.player:
        note(log, &game.state, NORIPAN_YUT_EVENT_TURN)
    return log.count


cdef inline int choices_of(const noripan_yut_game *game, Choice *choices) noexcept nogil:
    if must_throw(&game.board, &game.state):
        return 0
    return list_choices(&game.board, &game.state, choices, NORIPAN_YUT_MAX_MOVES)


cdef inline int list_moves(const noripan_yut_game *game, noripan_yut_move *moves) noexcept nogil:
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef int i, count = choices_of(game, choices)
    for i in range(count):
        moves[i] = move_of(&game.board, &game.state, choices[i])
    return count


cdef inline const char *throw_name(int kind) noexcept nogil:
    cdef const char **names = ["back-do", "do", "gae", "geol", "yut", "mo", "nak"]
    return names[kind]


cdef inline int32_t check_throw(noripan_error *error, int64_t steps, bint or_nak) noexcept nogil:
    cdef int kind
    if -1 <= steps <= MO and (steps or or_nak):
        return NORIPAN_OK
    refuse(error, "a throw must be one of ")
    for kind in range(KINDS + or_nak):
        say_more(error, "{} ({}), ", throw_name(kind), steps_of(kind))
    say_more(error, "not {}", steps)
    return NORIPAN_BAD_ARGUMENT


cdef inline int32_t say_what_is_due(noripan_error *error, const noripan_yut_game *game) noexcept nogil:
    """Ends a refusal."""
    cdef noripan_yut_move[NORIPAN_YUT_MAX_MOVES] moves
    cdef int i, count = list_moves(game, moves)
    if game.state.winner >= 0:
        say_more(error, ": the game is over")
    elif count == 0:
        say_more(error, ": player {} must throw", game.state.player)
    else:
        say_more(error, ": player {} must play one of ", game.state.player)
        for i in range(count):
            if i:
                say_more(error, ", ")
            say_more(error, "({}, {}, {})", moves[i].steps, moves[i].source, moves[i].target)
    return NORIPAN_BAD_ARGUMENT


cdef inline bint is_throw_due(const noripan_yut_game *game) noexcept nogil:
    return game.state.winner < 0 and must_throw(&game.board, &game.state)


cdef inline int32_t make_throw(
    noripan_error *error, noripan_yut_game *game, int32_t steps, noripan_yut_event *events
) noexcept nogil:
    if steps != NORIPAN_YUT_OWN_STICKS and check_throw(error, steps, True):
        return NORIPAN_BAD_ARGUMENT
    if steps < 0 and not game.board.rules.flags & NORIPAN_YUT_BACK_DO:
        return refuse(error, "these rules have no back-do: the marked stick alone counts as do")
    if not is_throw_due(game):
        refuse(error, "cannot throw")
        return say_what_is_due(error, game)
    cdef int kind = throw_sticks(&game.board, <Rng *>game.sticks) if steps == NORIPAN_YUT_OWN_STICKS else kind_of(steps)
    cdef Log log
    log.events, log.count = events, 0
    note(&log, &game.state, NORIPAN_YUT_EVENT_THROW).steps = steps_of(kind)
    bank_throw(&game.state, kind)
    return settle_aloud(game, &log)


cdef inline int find_way(const noripan_yut_game *game, int kind, int source, int target) noexcept nogil:
    cdef int way = source
    if must_throw(&game.board, &game.state) or not game.state.held >> kind & 1:
        return NOWHERE
    while way < 2 * LONG_WAY:
        if ways_for(&game.board, &game.state, kind) & bit(way):
            if target_of(&game.board, &game.state, kind, way) == target:
                return way
        way += LONG_WAY
    return NOWHERE


cdef inline int32_t make_move(
    noripan_error *error, noripan_yut_game *game, int32_t steps, int32_t source, int32_t target,
    noripan_yut_event *events,
) noexcept nogil:
    if (
        check_throw(error, steps, False) or check_station(error, "a move's source", source)
        or check_station(error, "a move's target", target)
    ):
        return NORIPAN_BAD_ARGUMENT
    cdef int way = find_way(game, kind_of(steps), source, target) if source != FINISHED else <int>NOWHERE
    if way == NOWHERE:
        refuse(error, "cannot play {} from {} to {}", throw_name(kind_of(steps)), source, target)
        return say_what_is_due(error, game)
    cdef noripan_yut_state *state = &game.state
    cdef int pieces = max(1, state.stack[source]), owner = owner_of(state, target)
    cdef int captured = move_stack(&game.board, state, kind_of(steps), way)
    cdef Log log
    log.events, log.count = events, 0
    cdef noripan_yut_event *event = note(&log, state, NORIPAN_YUT_EVENT_MOVE)
    event.steps, event.source, event.target, event.pieces = steps, source, target, pieces
    if target == FINISHED:
        note(&log, state, NORIPAN_YUT_EVENT_FINISH).pieces = pieces
    elif captured:
        event = note(&log, state, NORIPAN_YUT_EVENT_CAPTURE)
        event.side, event.target, event.pieces = owner, target, captured
    elif state.stack[target] > pieces:
        event = note(&log, state, NORIPAN_YUT_EVENT_STACK)
        event.target, event.pieces = target, state.stack[target]
    return settle_aloud(game, &log)
