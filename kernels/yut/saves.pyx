# The stored bytes of a game. docs/yut.md specifies the sections.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from common.archive cimport (
    Archive, Reader, Writer, begin_archive, begin_section, check_taken, damaged, end_archive, need_section,
    open_archive, put_bytes, put_double, put_u8, take_double, take_u8, take_u64,
)
from noripan_api cimport (
    NORIPAN_OK, NORIPAN_YUT_MAX_SIDES, NORIPAN_YUT_STATIONS, noripan_error, noripan_yut_game,
    noripan_yut_game_board, noripan_yut_game_start, noripan_yut_rules, noripan_yut_rules_options, noripan_yut_state,
)
from yut.board cimport KINDS, WAITING
from yut.position cimport Setup, set_up
from yut.rules cimport unpack_rules
from yut.state cimport Game, check_game, check_place, check_streams, core_of, set_streams
from yut.turn cimport settle

cdef enum:
    VERSION = 1


cdef public int64_t noripan_yut_game_save(
    const void *game, int64_t game_size, void *data, int64_t data_size, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_game(error, game, game_size)
    if status != NORIPAN_OK:
        return status
    cdef const noripan_yut_game *core = core_of(game)
    cdef const noripan_yut_rules *rules = &core.board.rules
    cdef uint8_t[NORIPAN_YUT_MAX_SIDES * NORIPAN_YUT_STATIONS] pieces
    cdef int at, _piece
    cdef Writer writer = begin_archive(data, data_size, "YUTG", VERSION)
    begin_section(&writer, "RULE")
    put_u8(&writer, rules.players)
    put_u8(&writer, rules.sides if (<const Game *>game).in_teams else 0)
    put_u8(&writer, rules.pieces)
    put_u8(&writer, rules.capture_throws)
    put_u8(&writer, rules.flags)
    put_double(&writer, rules.flat)
    put_double(&writer, rules.nak)
    begin_section(&writer, "POSN")
    put_u8(&writer, core.state.player)
    put_u8(&writer, core.state.owed)
    put_bytes(&writer, core.state.bank, KINDS)
    noripan_yut_game_board(game, game_size, pieces, NULL, NULL)
    for at in range(rules.sides * NORIPAN_YUT_STATIONS):
        for _piece in range(pieces[at]):
            put_u8(&writer, at % NORIPAN_YUT_STATIONS)
            put_u8(&writer, core.state.trail[at % NORIPAN_YUT_STATIONS])
    begin_section(&writer, "RAND")
    put_bytes(&writer, core.sticks, sizeof(core.sticks))
    put_bytes(&writer, core.choices, sizeof(core.choices))
    return end_archive(&writer, error)


cdef int32_t load_rules(const Archive *archive, Game *game, noripan_error *error) noexcept nogil:
    cdef Reader reader
    cdef noripan_yut_rules packed
    cdef noripan_error cause
    cdef int32_t status = need_section(archive, "RULE", &reader, error)
    packed.players = take_u8(&reader)
    packed.sides = take_u8(&reader)
    packed.pieces = take_u8(&reader)
    packed.capture_throws = take_u8(&reader)
    packed.flags = take_u8(&reader)
    packed.flat = take_double(&reader)
    packed.nak = take_double(&reader)
    cdef noripan_yut_rules_options rules = unpack_rules(&packed, packed.sides != 0)
    status = status or check_taken(archive, &reader, error)
    if status == NORIPAN_OK and noripan_yut_game_start(&rules, 0, 0, game, sizeof(Game), &cause) < 0:
        return damaged(archive, error, cause.message)
    return status


cdef int32_t load_position(const Archive *archive, noripan_yut_game *game, noripan_error *error) noexcept nogil:
    cdef const noripan_yut_rules *rules = &game.board.rules
    cdef Reader reader
    cdef Setup setup
    cdef noripan_error cause
    cdef int i
    cdef int32_t status = need_section(archive, "POSN", &reader, error)
    memset(&setup, 0, sizeof(setup))
    setup.player = take_u8(&reader)
    setup.owed = take_u8(&reader)
    for i in range(KINDS):
        setup.bank[i] = take_u8(&reader)
    for i in range(rules.sides * rules.pieces):
        setup.stations[i] = take_u8(&reader)
        setup.trails[i] = take_u8(&reader)
        setup.earned += setup.stations[i] == WAITING and i // rules.pieces != setup.player % rules.sides
    status = status or check_taken(archive, &reader, error)
    if status != NORIPAN_OK:
        return status
    if set_up(&cause, &game.board, &setup, &game.state) != NORIPAN_OK:
        return damaged(archive, error, cause.message)
    for i in range(rules.sides * rules.pieces):
        if setup.trails[i] != game.state.trail[setup.stations[i]]:
            return damaged(archive, error, "a piece has a trail that its stack cannot have")
    cdef noripan_yut_state settled = game.state
    settle(&game.board, &settled)
    if game.state.owed != setup.owed or memcmp(&settled, &game.state, sizeof(settled)):
        return damaged(archive, error, "no turn stops with these throws")
    return NORIPAN_OK


cdef int32_t load_streams(const Archive *archive, noripan_yut_game *game, noripan_error *error) noexcept nogil:
    cdef Reader reader
    cdef uint64_t[4] streams
    cdef noripan_error cause
    cdef int i
    cdef int32_t status = need_section(archive, "RAND", &reader, error)
    for i in range(4):
        streams[i] = take_u64(&reader)
    set_streams(game, streams)
    status = status or check_taken(archive, &reader, error)
    if status == NORIPAN_OK and check_streams(&cause, streams) != NORIPAN_OK:
        return damaged(archive, error, cause.message)
    return status


cdef public int64_t noripan_yut_game_load(
    const void *data, int64_t data_size, void *game, int64_t game_size, noripan_error *error
) noexcept nogil:
    cdef Archive archive
    cdef Game loaded
    cdef int64_t status = (
        open_archive(&archive, data, data_size, "YUTG", VERSION, "RULE POSN RAND", "a saved Yut game", error)
        or load_rules(&archive, &loaded, error)
        or load_position(&archive, &loaded.core, error)
        or load_streams(&archive, &loaded.core, error)
        or check_place(error, game, game_size)
    )
    if status == NORIPAN_OK and game != NULL:
        memcpy(game, &loaded, sizeof(Game))
    return status or <int64_t>sizeof(Game)
