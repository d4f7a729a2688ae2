# One game: starting it, setting up a position, reading it, and a call for each throw and move.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.checks cimport check_given, check_least, refuse
from common.options cimport read_options, write_defaults, write_info
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_UNSET, NORIPAN_YUT_BY_25, NORIPAN_YUT_BY_27, NORIPAN_YUT_BY_29, NORIPAN_YUT_STATIONS,
    noripan_error, noripan_yut_event, noripan_yut_game, noripan_yut_game_info, noripan_yut_move,
    noripan_yut_position_options, noripan_yut_rules, noripan_yut_rules_options, noripan_yut_state,
)
from yut.board cimport FINISHED, KINDS, WAITING, kind_of
from yut.moves cimport check_throw, is_throw_due, list_moves, make_move, make_throw
from yut.position cimport Setup, check_station, set_up
from yut.rules cimport read_rules, unpack_rules, write_rules
from yut.state cimport (
    GAME_MARK, Game, check_game, check_mark, check_place, check_streams, core_of, set_streams, start_core,
)
from yut.turn cimport settle


cdef public int64_t noripan_yut_game_start(
    const noripan_yut_rules_options *given, uint64_t seed, uint64_t index, void *game, int64_t game_size,
    noripan_error *error,
) noexcept nogil:
    cdef noripan_yut_rules rules
    cdef bint in_teams
    cdef int64_t status = read_rules(error, given, &rules, &in_teams) or check_place(error, game, game_size)
    if status == NORIPAN_OK and game != NULL:
        memset(game, 0, sizeof(Game))
        (<Game *>game).mark, (<Game *>game).in_teams = GAME_MARK, in_teams
        start_core(core_of(game), &rules, seed, index)
    return status or <int64_t>sizeof(Game)


cdef inline noripan_yut_position_options default_position() noexcept nogil:
    return noripan_yut_position_options(
        struct_size=sizeof(noripan_yut_position_options), stations=NULL, station_count=0, player=0, bank=NULL,
        bank_count=0, owed=NORIPAN_UNSET, came_by=NULL, came_by_count=0, streams=NULL,
    )


cdef public int32_t noripan_yut_position_defaults(noripan_yut_position_options *options, int32_t size) noexcept nogil:
    cdef noripan_yut_position_options full = default_position()
    return write_defaults(options, size, &full, sizeof(full))


cdef int trail_through(int station) noexcept nogil:
    return (
        NORIPAN_YUT_BY_25 * (station == 25) | NORIPAN_YUT_BY_27 * (station == 27) | NORIPAN_YUT_BY_29 * (station == 29)
    )


cdef int32_t check_list(
    noripan_error *error, const char *name, const int32_t *items, const char *count_name, int64_t count
) noexcept nogil:
    return check_least(error, count_name, count, 0) or (check_given(error, name, items) if count else 0)


cdef int32_t read_position(
    noripan_error *error, const noripan_yut_position_options *given, noripan_yut_position_options *position
) noexcept nogil:
    cdef int64_t i
    position[0] = default_position()
    cdef int32_t status = (
        read_options(error, given, position, sizeof(position[0]))
        or check_list(error, "stations", position.stations, "station_count", position.station_count)
        or check_list(error, "bank", position.bank, "bank_count", position.bank_count)
        or check_list(error, "came_by", position.came_by, "came_by_count", position.came_by_count)
    )
    if status != NORIPAN_OK:
        return status
    for i in range(position.bank_count):
        status = status or check_throw(error, position.bank[i], False)
    for i in range(position.came_by_count):
        status = status or check_station(error, "a station", position.came_by[2 * i])
        if status == NORIPAN_OK and not trail_through(position.came_by[2 * i + 1]):
            status = refuse(error, "a station in came_by must be 25 or 27 or 29, not {}", position.came_by[2 * i + 1])
    for i in range(position.station_count):
        status = status or check_station(error, "a station", position.stations[i])
    if position.owed == NORIPAN_UNSET:
        position.owed = position.bank_count == 0
    return (
        status or check_least(error, "player", position.player, 0) or check_least(error, "owed", position.owed, 0)
        or (check_streams(error, position.streams) if position.streams != NULL else 0)
    )


cdef public int64_t noripan_yut_position_check(
    const noripan_yut_position_options *given, noripan_error *error
) noexcept nogil:
    cdef noripan_yut_position_options position
    return <int64_t>read_position(error, given, &position) or position.owed


cdef int32_t list_pieces(
    noripan_error *error, const noripan_yut_rules *rules, const noripan_yut_position_options *position, Setup *setup
) noexcept nogil:
    cdef int64_t i
    cdef int piece, station, pieces = rules.sides * rules.pieces
    cdef bint found
    if position.stations != NULL and position.station_count != pieces:
        return refuse(
            error, "the position must have {} sides of {} pieces each, not {} pieces in all", rules.sides, rules.pieces,
            position.station_count,
        )
    for i in range(position.station_count):
        setup.stations[i] = position.stations[i]
    for i in range(position.came_by_count):
        station, found = position.came_by[2 * i], False
        for piece in range(pieces):
            if setup.stations[piece] == station and WAITING < station < FINISHED:
                setup.trails[piece] |= trail_through(position.came_by[2 * i + 1])
                found = True
        if not found:
            return refuse(error, "came_by names station {}, where no piece stands", station)
    return NORIPAN_OK


cdef public int32_t noripan_yut_game_set_position(
    void *game, int64_t game_size, const noripan_yut_position_options *given, noripan_error *error
) noexcept nogil:
    cdef noripan_yut_position_options position
    cdef noripan_yut_state state
    cdef Setup setup
    cdef int64_t i
    cdef int32_t status = check_game(error, game, game_size) or read_position(error, given, &position)
    if status != NORIPAN_OK:
        return status
    cdef noripan_yut_game *core = core_of(game)
    memset(&setup, 0, sizeof(setup))
    setup.player, setup.owed = position.player, position.owed
    for i in range(position.bank_count):
        setup.bank[kind_of(position.bank[i])] += 1
    status = list_pieces(error, &core.board.rules, &position, &setup) or set_up(error, &core.board, &setup, &state)
    if status == NORIPAN_OK:
        settle(&core.board, &state)
        core.state = state
        if position.streams != NULL:
            set_streams(core, position.streams)
    return status


cdef public int32_t noripan_yut_game_rules(
    const void *game, int64_t game_size, noripan_yut_rules_options *rules, noripan_error *error
) noexcept nogil:
    return (
        check_game(error, game, game_size)
        or write_rules(error, rules, unpack_rules(&core_of(game).board.rules, (<const Game *>game).in_teams))
    )


cdef public int32_t noripan_yut_game_describe(
    const void *game, int64_t game_size, noripan_yut_game_info *out, int32_t info_size, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_mark(error, game, game_size)
    if status != NORIPAN_OK:
        return status
    cdef const noripan_yut_game *core = core_of(game)
    cdef noripan_yut_game_info info
    cdef int kind
    info.player, info.side, info.winner = core.state.player, core.state.side, core.state.winner
    info.must_throw, info.owed, info.sides = is_throw_due(core), core.state.owed, core.board.rules.sides
    for kind in range(KINDS):
        info.bank[kind] = core.state.bank[kind]
    memcpy(info.streams, core.sticks, sizeof(core.sticks))
    memcpy(&info.streams[2], core.choices, sizeof(core.choices))
    return write_info(error, "info", out, info_size, &info, sizeof(info))


cdef public int32_t noripan_yut_game_board(
    const void *game, int64_t game_size, uint8_t *pieces, uint8_t *trails, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_game(error, game, game_size)
    if status != NORIPAN_OK:
        return status
    cdef const noripan_yut_state *state = &core_of(game).state
    cdef uint8_t *row
    cdef int side, station
    for side in range(core_of(game).board.rules.sides if pieces != NULL else 0):
        row = pieces + side * NORIPAN_YUT_STATIONS
        for station in range(1, FINISHED):
            row[station] = state.stack[station] * (state.stations[side] >> station & 1)
        row[<int>WAITING], row[<int>FINISHED] = state.waiting[side], state.finished[side]
    if trails != NULL:
        memcpy(trails, state.trail, NORIPAN_YUT_STATIONS)
    return NORIPAN_OK


cdef public int32_t noripan_yut_game_legal_moves(
    const void *game, int64_t game_size, noripan_yut_move *moves, noripan_error *error
) noexcept nogil:
    return check_game(error, game, game_size) or check_given(error, "moves", moves) or list_moves(core_of(game), moves)


cdef public int32_t noripan_yut_game_throw(
    void *game, int64_t game_size, int32_t steps, noripan_yut_event *events, noripan_error *error
) noexcept nogil:
    return check_game(error, game, game_size) or make_throw(error, core_of(game), steps, events)


cdef public int32_t noripan_yut_game_play(
    void *game, int64_t game_size, int32_t steps, int32_t source, int32_t target, noripan_yut_event *events,
    noripan_error *error,
) noexcept nogil:
    return check_game(error, game, game_size) or make_move(error, core_of(game), steps, source, target, events)
