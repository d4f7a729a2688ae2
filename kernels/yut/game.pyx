# One game, a call for each throw and move, with the events that a front end animates.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from common.bits cimport bit
from common.rng cimport Rng
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_OK, NORIPAN_YUT_BACK_DO, NORIPAN_YUT_BACK_DO_RETRACES, NORIPAN_YUT_EVENT_CAPTURE,
    NORIPAN_YUT_EVENT_FINISH, NORIPAN_YUT_EVENT_LAPSE, NORIPAN_YUT_EVENT_MOVE, NORIPAN_YUT_EVENT_STACK,
    NORIPAN_YUT_EVENT_THROW, NORIPAN_YUT_EVENT_TURN, NORIPAN_YUT_EVENT_WIN, NORIPAN_YUT_FINISH_ON_LANDING,
    NORIPAN_YUT_MAX_EVENTS, NORIPAN_YUT_MAX_MOVES, NORIPAN_YUT_MAX_PENDING, NORIPAN_YUT_OWN_STICKS, noripan_yut_event,
    noripan_yut_game, noripan_yut_move, noripan_yut_rules, noripan_yut_state,
)
from yut.board cimport (
    BACK_DO, CORNER, FINISHED, KINDS, LONG_WAY, MO, NOWHERE, WAITING, YUT, are_rules, build_board, follow, is_at_once,
    kind_of, list_chances, steps_of,
)
from yut.turn cimport (
    Choice, bank_throw, choice_stream, clear_state, is_game, list_choices, move_of, move_stack, must_throw, owner_of,
    settle, stick_stream, target_of, throw_sticks, ways_for,
)

cdef struct Log:
    noripan_yut_event *events
    noripan_yut_event unwanted
    int count


cdef noripan_yut_event *note(Log *log, const noripan_yut_state *state, int kind) noexcept nogil:
    cdef noripan_yut_event *event = &log.unwanted
    if log.events != NULL and log.count < NORIPAN_YUT_MAX_EVENTS:
        event = log.events + log.count
    log.count += 1
    memset(event, 0, sizeof(noripan_yut_event))
    event.kind = kind
    event.player = state.player
    event.side = state.side
    return event


cdef int settle_aloud(noripan_yut_game *game, Log *log) noexcept nogil:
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


cdef public int32_t noripan_yut_default_rules(noripan_yut_rules *rules) noexcept nogil:
    if rules == NULL:
        return NORIPAN_BAD_ARGUMENT
    memset(rules, 0, sizeof(noripan_yut_rules))
    rules.flat = 0.5
    rules.players = rules.sides = 2
    rules.pieces = 4
    rules.flags = NORIPAN_YUT_BACK_DO
    return NORIPAN_OK


cdef public int32_t noripan_yut_chances(const noripan_yut_rules *rules, double *chances) noexcept nogil:
    if not are_rules(rules) or chances == NULL:
        return NORIPAN_BAD_ARGUMENT
    list_chances(rules, chances)
    return NORIPAN_OK


cdef int trail_between(int flags, int start, int station) noexcept nogil:
    """The trail of a piece that went from `start` to `station` with no stop, by the shortcut if that leads there."""
    cdef int long_way, steps, trail
    for long_way in range(2):
        for steps in range(1, FINISHED):
            trail = 0
            if follow(flags, start + long_way * LONG_WAY, steps, &trail) == station:
                return trail
    return 0


cdef public int32_t noripan_yut_destinations(
    const noripan_yut_rules *rules, int32_t station, int32_t steps, int32_t came_from, int32_t *targets
) noexcept nogil:
    if not are_rules(rules) or targets == NULL or not 0 <= station <= FINISHED or not -1 <= came_from <= FINISHED:
        return NORIPAN_BAD_ARGUMENT
    if not -1 <= steps <= MO or steps == 0:
        return NORIPAN_BAD_ARGUMENT
    cdef int long_way, target, trail = 0, count = 0
    if came_from >= 0 and rules.flags & NORIPAN_YUT_BACK_DO_RETRACES:
        trail = trail_between(rules.flags, came_from, station)
    for long_way in range(2):
        target = follow(rules.flags, station + long_way * LONG_WAY, kind_of(steps), &trail)
        if target != NOWHERE:
            targets[count] = target
            count += 1
    return count


cdef public int32_t noripan_yut_start(
    noripan_yut_game *game, const noripan_yut_rules *rules, uint64_t seed, uint64_t index
) noexcept nogil:
    if game == NULL or not are_rules(rules):
        return NORIPAN_BAD_ARGUMENT
    build_board(&game.board, rules)
    clear_state(&game.board, &game.state, 0)
    (<Rng *>game.sticks)[0] = stick_stream(seed, index)
    (<Rng *>game.choices)[0] = choice_stream(seed, index)
    return NORIPAN_OK


cdef bint place_piece(
    const noripan_yut_rules *rules, noripan_yut_state *state, int side, int station, int trail
) noexcept nogil:
    if station == WAITING:
        return True
    state.waiting[side] -= 1
    state.stations[side] &= ~<uint32_t>(state.waiting[side] == 0)
    if station == FINISHED:
        state.finished[side] += 1
        if state.finished[side] < rules.pieces:
            return True
        if state.winner >= 0:
            return False
        state.winner = side
        return True
    if station > FINISHED or trail > 7 or (station == CORNER and rules.flags & NORIPAN_YUT_FINISH_ON_LANDING):
        return False
    if state.stack[station] and owner_of(state, station) != side:
        return False
    state.stations[side] |= <uint32_t>bit(station)
    state.stack[station] += 1
    if rules.flags & NORIPAN_YUT_BACK_DO_RETRACES:
        state.trail[station] |= trail
    return True


cdef public int32_t noripan_yut_set_position(
    noripan_yut_game *game, const uint8_t *stations, const uint8_t *trails, int32_t player, const uint8_t *bank,
    int32_t owed,
) noexcept nogil:
    if not is_game(game) or stations == NULL or bank == NULL or not 0 <= player < game.board.rules.players:
        return NORIPAN_BAD_ARGUMENT
    if not 0 <= owed <= NORIPAN_YUT_MAX_PENDING:
        return NORIPAN_BAD_ARGUMENT
    cdef const noripan_yut_rules *rules = &game.board.rules
    cdef noripan_yut_state state
    cdef int i, small = 0
    clear_state(&game.board, &state, player)
    for i in range(rules.sides * rules.pieces):
        if not place_piece(rules, &state, i // rules.pieces, stations[i], trails[i] if trails != NULL else 0):
            return NORIPAN_BAD_ARGUMENT
    for i in range(KINDS):
        state.bank[i] = bank[i]
        state.held |= (bank[i] != 0) << i
        small += bank[i] if i < YUT else 0
    state.owed = owed
    if small + owed > NORIPAN_YUT_MAX_PENDING or (bank[BACK_DO] and not rules.flags & NORIPAN_YUT_BACK_DO):
        return NORIPAN_BAD_ARGUMENT
    if is_at_once(rules) and small + bank[YUT] + bank[MO] > 1:
        return NORIPAN_BAD_ARGUMENT
    if is_at_once(rules) and bank[YUT] + bank[MO]:
        state.owed = max(owed, 1)
    settle(&game.board, &state)
    game.state = state
    return NORIPAN_OK


cdef public int32_t noripan_yut_legal_moves(const noripan_yut_game *game, noripan_yut_move *moves) noexcept nogil:
    if not is_game(game) or moves == NULL:
        return NORIPAN_BAD_ARGUMENT
    if must_throw(&game.board, &game.state):
        return 0
    cdef Choice[NORIPAN_YUT_MAX_MOVES] choices
    cdef int i, count = list_choices(&game.board, &game.state, choices, NORIPAN_YUT_MAX_MOVES)
    for i in range(count):
        moves[i] = move_of(&game.board, &game.state, choices[i])
    return count


cdef public int32_t noripan_yut_throw(noripan_yut_game *game, int32_t steps, noripan_yut_event *events) noexcept nogil:
    if not is_game(game) or game.state.winner >= 0 or not must_throw(&game.board, &game.state):
        return NORIPAN_BAD_ARGUMENT
    if not -1 <= steps <= NORIPAN_YUT_OWN_STICKS or (steps < 0 and not game.board.rules.flags & NORIPAN_YUT_BACK_DO):
        return NORIPAN_BAD_ARGUMENT
    cdef int kind = throw_sticks(&game.board, <Rng *>game.sticks) if steps == NORIPAN_YUT_OWN_STICKS else kind_of(steps)
    cdef Log log
    log.events, log.count = events, 0
    note(&log, &game.state, NORIPAN_YUT_EVENT_THROW).steps = steps_of(kind)
    bank_throw(&game.state, kind)
    return settle_aloud(game, &log)


cdef int find_way(const noripan_yut_game *game, int kind, int source, int target) noexcept nogil:
    cdef int way = source
    if must_throw(&game.board, &game.state) or not game.state.held >> kind & 1:
        return NOWHERE
    while way < 2 * LONG_WAY:
        if ways_for(&game.board, &game.state, kind) & bit(way):
            if target_of(&game.board, &game.state, kind, way) == target:
                return way
        way += LONG_WAY
    return NOWHERE


cdef public int32_t noripan_yut_play(
    noripan_yut_game *game, int32_t steps, int32_t source, int32_t target, noripan_yut_event *events
) noexcept nogil:
    if not is_game(game) or not -1 <= steps <= MO or not 0 <= source < FINISHED:
        return NORIPAN_BAD_ARGUMENT
    cdef int way = find_way(game, kind_of(steps), source, target)
    if way == NOWHERE:
        return NORIPAN_BAD_ARGUMENT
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
