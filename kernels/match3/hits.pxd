# What a wave does to pieces. Each takes at most one hit a wave, and a cover shields all that is under it.

from libc.stdint cimport uint64_t

from common.bits cimport bit
from common.inlining cimport inlined_void
from match3.blasts cimport add_blast, blast_from
from match3.pieces cimport Wave, count_cleared, is_special, put, room_for, whole
from match3.planes cimport Plane, any_cell, beside, north, nowhere, set_number, take_one_off, west
from match3.refills cimport replace_leavers
from match3.state cimport (
    CELLS, Game, Kind, Level, Traits, among, cells_of, colored, colorless_pieces, covered, in_place, layered, layers_in,
    layout, occupied, of_color, plane_of, resting, specials, take_first, tiles, traits,
)
from match3.trace cimport Trace, record_all, record_pieces
from noripan_api cimport (
    NORIPAN_MATCH3_EVENT_CRACK, NORIPAN_MATCH3_EVENT_FIRE, NORIPAN_MATCH3_EVENT_HIT, NORIPAN_MATCH3_HIT_BY_BLAST,
    NORIPAN_MATCH3_HIT_BY_MATCH, NORIPAN_MATCH3_SPECIAL_NONE, NORIPAN_MATCH3_WHERE_BURIED, NORIPAN_MATCH3_WHERE_COVER,
    NORIPAN_MATCH3_WHERE_EDGE, NORIPAN_MATCH3_WHERE_FLOOR, NORIPAN_MATCH3_WHERE_TILE,
)

cdef struct Blows:
    Plane by[8]  # the cells that each sum of NORIPAN_MATCH3_HIT_BY_ values reaches
    uint64_t keys  # the kinds that give a hit in this wave

cdef struct Hits:  # in one place
    Plane present
    Plane struck
    Plane gone


cdef inline uint64_t turn_keys(Wave *wave) noexcept nogil:
    cdef uint64_t turned = wave.keys, kinds = wave.keys
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        wave.key_hits[piece] -= 1
        if wave.key_hits[piece] == 0:
            wave.keys ^= bit(piece)
    return turned


cdef inline void list_blows(Plane *by, Plane matched, Plane near, Plane blasted) noexcept nogil:
    by[0], by[1], by[2], by[3] = nowhere(), matched, near, matched | near
    by[4], by[5], by[6], by[7] = blasted, blasted | matched, blasted | near, blasted | matched | near


cdef inline Plane felt_by(const Kind *kind, const Game *game, const Blows *blows) noexcept nogil:
    """The cells where a piece of this kind would be hit. For an edge, they are those on either side of it."""
    cdef Plane[8] by
    cdef Plane matched = blows.by[<int>NORIPAN_MATCH3_HIT_BY_MATCH]
    if among(blows.keys, kind.key):
        return ~nowhere()
    if kind.color:
        matched = matched & of_color(game, kind.color)
    list_blows(
        by, matched, matched if kind.where == NORIPAN_MATCH3_WHERE_EDGE else beside(matched),
        blows.by[<int>NORIPAN_MATCH3_HIT_BY_BLAST],
    )
    return by[kind.hit_by]


cdef inline void find_picky_hits(
    const Level *level, const Game *game, uint64_t kinds, const Blows *blows, Plane shielded, Hits *hits
) noexcept nogil:
    cdef const Kind *kind
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        kind = &level.kinds[piece]
        hits.struck = hits.struck | whole(kind, plane_of(level, game, piece)[0], felt_by(kind, game, blows) & ~shielded)


cdef inline inlined_void find_hits(
    const Level *level, const Game *game, int place, const Blows *blows, Plane shielded, Hits *hits
) noexcept nogil:
    cdef uint64_t kinds = traits(level).at[place], picky = kinds & traits(level).picky
    cdef Plane present = nowhere(), felt = nowhere()
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        present = present | plane_of(level, game, piece)[0]
        felt = felt | plane_of(level, game, piece)[0] & blows.by[layout(level).plain_hits[piece]]
    hits.present, hits.struck = present, felt & ~shielded
    if picky:
        find_picky_hits(level, game, picky, blows, shielded, hits)


cdef inline void note_hits(
    const Level *level, Game *game, Wave *wave, uint64_t kinds, int side, const Hits *hits
) noexcept nogil:
    cdef Plane struck, gone
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        struck = hits.struck & plane_of(level, game, piece)[side]
        gone = struck & hits.gone
        wave.struck |= <uint64_t>any_cell(struck) << piece
        if among(traits(level).timed, piece) and level.kinds[piece].unless_hit:
            set_number(resting(level, game), 1, struck, 1)
        if not among(traits(level).counted | traits(level).leaving_remains, piece) or not any_cell(gone):
            continue
        if among(traits(level).counted, piece):
            count_cleared(level, game, wave, piece, gone)
            if among(traits(level).exiting, piece):
                replace_leavers(level, game, wave, piece, gone)
        if among(traits(level).leaving_remains, piece):
            wave.gone[piece] = gone
            wave.broken |= bit(piece)


cdef inline void record_hits(Trace *trace, const Game *game, uint64_t kinds, int side, const Hits *hits) noexcept nogil:
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        record_pieces(
            trace, game, NORIPAN_MATCH3_EVENT_HIT, piece, side, hits.struck & plane_of(trace.level, game, piece)[side],
            hits.gone,
        )


cdef inline inlined_void take_layers(
    const Level *level, Game *game, Wave *wave, int place, int side, Hits *hits
) noexcept nogil:
    """Off what is struck. What has none to spare is gone, and still in its plane."""
    cdef uint64_t noted = traits(level).at[place] & traits(level).noted
    place += side
    hits.gone = hits.struck & ~layered(level, game, place)
    take_one_off(layers_in(level, game, place), layout(level).layer_digits[place], hits.struck ^ hits.gone)
    if noted:
        note_hits(level, game, wave, noted, side, hits)


cdef inline inlined_void strike(
    const Level *level, Game *game, Wave *wave, int place, int side, Hits *hits, Trace *trace
) noexcept nogil:
    """In any place but the tile's."""
    cdef uint64_t kinds = traits(level).at[place]
    cdef Plane *present
    take_layers(level, game, wave, place, side, hits)
    if trace != NULL:
        record_hits(trace, game, kinds, side, hits)
    while kinds:
        present = plane_of(level, game, take_first(&kinds)) + side
        present[0] = present[0] & ~hits.gone


cdef inline void strike_edges(
    const Level *level, Game *game, Wave *wave, const Blows *blows, Trace *trace
) noexcept nogil:
    cdef uint64_t kinds
    cdef Plane felt
    cdef Hits hits
    cdef int piece, side
    for side in range(2):
        kinds, hits.struck = traits(level).at[<int>NORIPAN_MATCH3_WHERE_EDGE] & traits(level).blockers, nowhere()
        while kinds:
            piece = take_first(&kinds)
            felt = felt_by(&level.kinds[piece], game, blows)
            felt = felt | (north(felt) if side else west(felt))
            hits.struck = hits.struck | plane_of(level, game, piece)[side] & felt
        strike(level, game, wave, NORIPAN_MATCH3_WHERE_EDGE, side, &hits, trace)


cdef inline void dig_up(const Level *level, Game *game, Wave *wave, Trace *trace) noexcept nogil:
    cdef uint64_t kinds = traits(level).at[<int>NORIPAN_MATCH3_WHERE_BURIED]
    cdef Plane over = in_place(level, game, NORIPAN_MATCH3_WHERE_FLOOR) | covered(level, game), present
    cdef Hits hits
    cdef int piece
    over, hits.struck = over | colorless_pieces(level, game, traits(level).tiles), nowhere()
    while kinds:
        piece = take_first(&kinds)
        present = plane_of(level, game, piece)[0]
        hits.struck = hits.struck | present & ~whole(&level.kinds[piece], present, over)
    strike(level, game, wave, NORIPAN_MATCH3_WHERE_BURIED, 0, &hits, trace)


cdef inline void hit_pieces(
    const Level *level, Game *game, Wave *wave, Plane matched, Plane *cleared, Trace *trace
) noexcept nogil:
    """From the top down. What is in a tile's place and loses its last layer goes to `cleared`, and is still there."""
    cdef const Traits *of = traits(level)
    cdef Plane plain = colored(game) | specials(game), shielded
    cdef Hits covers, tiles_hit, floors
    cdef Blows blows
    blows.keys = turn_keys(wave)
    list_blows(blows.by, matched, beside(matched), wave.blasted)
    covers.present = nowhere()
    if of.at[<int>NORIPAN_MATCH3_WHERE_COVER]:
        find_hits(level, game, NORIPAN_MATCH3_WHERE_COVER, &blows, nowhere(), &covers)
        strike(level, game, wave, NORIPAN_MATCH3_WHERE_COVER, 0, &covers, trace)
    find_hits(level, game, NORIPAN_MATCH3_WHERE_TILE, &blows, covers.present, &tiles_hit)
    tiles_hit.struck = tiles_hit.struck | wave.hit & plain & ~tiles_hit.present & ~covers.present
    take_layers(level, game, wave, NORIPAN_MATCH3_WHERE_TILE, 0, &tiles_hit)
    cleared[0] = tiles_hit.gone
    if trace != NULL:
        record_all(trace, game, NORIPAN_MATCH3_EVENT_CRACK, (tiles_hit.struck ^ tiles_hit.gone) & tiles(level, game))
    if of.at[<int>NORIPAN_MATCH3_WHERE_FLOOR]:
        shielded = tiles_hit.present & ~plain & ~cells_of(level, game, of.exiting) | wave.hit & plain & ~tiles_hit.gone
        find_hits(level, game, NORIPAN_MATCH3_WHERE_FLOOR, &blows, shielded | covers.present, &floors)
        strike(level, game, wave, NORIPAN_MATCH3_WHERE_FLOOR, 0, &floors, trace)
    if trace != NULL:
        record_hits(trace, game, of.at[<int>NORIPAN_MATCH3_WHERE_TILE] & ~of.tiles, 0, &tiles_hit)
    if of.at[<int>NORIPAN_MATCH3_WHERE_EDGE] & of.blockers:
        strike_edges(level, game, wave, &blows, trace)


cdef inline void leave_remains(const Level *level, Game *game, Wave *wave, Trace *trace) noexcept nogil:
    """The pieces that were cleared become others, and their blasts open the next wave."""
    cdef const Kind *kind
    cdef Plane gone, taken
    cdef int piece
    while wave.broken:
        piece = take_first(&wave.broken)
        kind = &level.kinds[piece]
        gone = wave.gone[piece]
        if kind.blast:
            if trace != NULL:
                record_pieces(trace, game, NORIPAN_MATCH3_EVENT_FIRE, piece, 0, gone, gone)
            add_blast(level, game, wave, gone, blast_from(level, game, kind.blast, gone) & ~gone, trace)
        if kind.becomes:
            taken = level.shape[<int>CELLS] & ~room_for(level, game, kind.becomes)
            if not is_special(kind.becomes):
                taken = whole(&level.kinds[kind.becomes], gone, taken)
            if among(traits(level).holding, kind.becomes):  # nothing could fall in, so no match could ever hit it
                put(level, game, NORIPAN_MATCH3_SPECIAL_NONE, gone & ~taken & ~occupied(level, game), trace)
            put(level, game, kind.becomes, gone & ~taken, trace)
