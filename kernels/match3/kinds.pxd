# Kinds of piece: the predefined ones, the checks on a level's own, and what a level derives from their traits.

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memchr, memset, strcmp

from common.bits cimport bit, highest_bit
from common.checks cimport refuse, say_more
from match3.goals cimport goal_of, sides_of
from match3.state cimport (
    HAS_ARMOR, HAS_OBSTACLES, HAS_PIECES, HAS_SPECIALS, KINDS, PLACES, SPECIAL, STIRS, Kind, Layout, Level, Traits, has,
    take_first,
)
from noripan_api cimport (
    NORIPAN_BAD_ARGUMENT, NORIPAN_MATCH3_BLAST_BOARD, NORIPAN_MATCH3_GOAL_PIECE, NORIPAN_MATCH3_HIT_BY_BESIDE,
    NORIPAN_MATCH3_HIT_BY_BLAST, NORIPAN_MATCH3_HIT_BY_MATCH, NORIPAN_MATCH3_MAX_LAYERS, NORIPAN_MATCH3_MAX_NAME,
    NORIPAN_MATCH3_MAX_SIDE, NORIPAN_MATCH3_MAX_TIMER, NORIPAN_MATCH3_PIECE_CAGE, NORIPAN_MATCH3_PIECE_INGREDIENT,
    NORIPAN_MATCH3_PIECE_JELLY, NORIPAN_MATCH3_PIECE_OWN, NORIPAN_MATCH3_PIECE_SPREADER,
    NORIPAN_MATCH3_SPREADS_EACH_MOVE, NORIPAN_MATCH3_SPREADS_UNDER_MATCHES, NORIPAN_MATCH3_WHERE_BURIED,
    NORIPAN_MATCH3_WHERE_COVER, NORIPAN_MATCH3_WHERE_EDGE, NORIPAN_MATCH3_WHERE_FLOOR, NORIPAN_MATCH3_WHERE_TILE,
    NORIPAN_OK, NORIPAN_UNSET, noripan_error,
)

cdef enum:
    ALL_HITS = 7


cdef inline const char *goal_name(int goal) noexcept nogil:
    cdef const char **names = [
        "score", "color1", "color2", "color3", "color4", "color5", "color6", "color7", "ingredients", "jelly",
        "blockers", "line", "special", "combo", "line+line", "line+area", "area+area", "line+homing", "area+homing",
        "homing+homing", "line+color", "area+color", "homing+color", "color+color", "tile", "row", "column", "area",
        "homing", "color", "ingredient", "cage", "jelly", "crate", "spreader",
    ]
    return names[goal] if 0 <= goal < NORIPAN_MATCH3_GOAL_PIECE + NORIPAN_MATCH3_PIECE_OWN else <const char *>""


cdef inline const char *name_in(const Level *level, int goal) noexcept nogil:
    cdef int piece = goal - NORIPAN_MATCH3_GOAL_PIECE
    return <const char *>level.kinds[piece].name if piece >= NORIPAN_MATCH3_PIECE_OWN else goal_name(goal)


cdef inline const char *piece_name(const Level *level, int piece) noexcept nogil:
    return name_in(level, NORIPAN_MATCH3_GOAL_PIECE + piece)


cdef inline void plain_kind(Kind *kind) noexcept nogil:
    memset(kind, 0, sizeof(Kind))
    kind.layers = kind.height = kind.width = kind.every = 1
    kind.hit_by = NORIPAN_UNSET


cdef inline void settle_hits(Kind *kind) noexcept nogil:
    if kind.hit_by != NORIPAN_UNSET:
        return
    if (
        kind.where >= NORIPAN_MATCH3_WHERE_BURIED or kind.spreads == NORIPAN_MATCH3_SPREADS_UNDER_MATCHES
        or (kind.exits or kind.key) and not kind.colored
    ):
        kind.hit_by = 0
    elif kind.color and kind.where != NORIPAN_MATCH3_WHERE_FLOOR:
        kind.hit_by = NORIPAN_MATCH3_HIT_BY_BESIDE
    elif kind.color:
        kind.hit_by = NORIPAN_MATCH3_HIT_BY_MATCH
    elif kind.where == NORIPAN_MATCH3_WHERE_TILE and not kind.colored:
        kind.hit_by = NORIPAN_MATCH3_HIT_BY_BESIDE | NORIPAN_MATCH3_HIT_BY_BLAST
    else:
        kind.hit_by = NORIPAN_MATCH3_HIT_BY_MATCH | NORIPAN_MATCH3_HIT_BY_BLAST


cdef inline void predefine(Kind *kind, int piece) noexcept nogil:
    """A crate is the plain kind."""
    plain_kind(kind)
    if piece == NORIPAN_MATCH3_PIECE_INGREDIENT:
        kind.falls = kind.swaps = kind.exits = True
    elif piece == NORIPAN_MATCH3_PIECE_CAGE:
        kind.where, kind.holds = NORIPAN_MATCH3_WHERE_COVER, True
    elif piece == NORIPAN_MATCH3_PIECE_JELLY:
        kind.where = NORIPAN_MATCH3_WHERE_FLOOR
    elif piece == NORIPAN_MATCH3_PIECE_SPREADER:
        kind.spreads, kind.unless_hit = NORIPAN_MATCH3_SPREADS_EACH_MOVE, True
    settle_hits(kind)


cdef inline int32_t check_name(noripan_error *error, const Level *level, int piece) noexcept nogil:
    cdef const char *name = &level.kinds[piece].name[0]
    cdef int goal
    if name[0] == 0 or memchr(name, 0, NORIPAN_MATCH3_MAX_NAME) == NULL:
        return refuse(
            error, "the name of kind {} must have 1 to {} bytes of UTF-8", piece - NORIPAN_MATCH3_PIECE_OWN,
            NORIPAN_MATCH3_MAX_NAME - 1,
        )
    for goal in range(NORIPAN_MATCH3_GOAL_PIECE + piece):
        if strcmp(name, name_in(level, goal)) == 0:
            return refuse(error, "the kind {} needs another name, since that one is taken", name)
    return NORIPAN_OK


cdef inline int32_t check_ranges(noripan_error *error, const Kind *kind, int pieces, int colors) noexcept nogil:
    cdef const char **fields = [
        "layers", "height", "width", "every", "where", "falls", "swaps", "colored", "holds", "stops_blasts", "exits",
        "unless_hit", "hit_by", "color", "key", "becomes", "emits", "blast", "spreads", "countdown",
    ]
    cdef int32_t[20] values = [
        kind.layers, kind.height, kind.width, kind.every, kind.where, kind.falls, kind.swaps, kind.colored, kind.holds,
        kind.stops_blasts, kind.exits, kind.unless_hit, kind.hit_by, kind.color, kind.key, kind.becomes, kind.emits,
        kind.blast, kind.spreads, kind.countdown,
    ]
    cdef int32_t[20] most = [
        NORIPAN_MATCH3_MAX_LAYERS, NORIPAN_MATCH3_MAX_SIDE, NORIPAN_MATCH3_MAX_SIDE, NORIPAN_MATCH3_MAX_TIMER,
        NORIPAN_MATCH3_WHERE_EDGE, 1, 1, 1, 1, 1, 1, 1, ALL_HITS, colors, pieces - 1, pieces - 1, pieces - 1,
        NORIPAN_MATCH3_BLAST_BOARD, NORIPAN_MATCH3_SPREADS_UNDER_MATCHES, NORIPAN_MATCH3_MAX_TIMER,
    ]
    cdef int i, least
    for i in range(20):
        least = i < 4
        if not least <= values[i] <= most[i]:
            return refuse(
                error, "the kind {}: {} must be from {} to {}, not {}", <const char *>kind.name, fields[i], least,
                most[i], values[i],
            )
    return NORIPAN_OK


cdef inline bint is_large(const Kind *kind) noexcept nogil:
    return kind.height * kind.width > 1


cdef inline const char *conflict_in(const Kind *kind) noexcept nogil:
    """What is wrong with its traits taken together, or null."""
    cdef bint in_tile = kind.where == NORIPAN_MATCH3_WHERE_TILE, is_cover = kind.where == NORIPAN_MATCH3_WHERE_COVER
    cdef bint is_edge = kind.where == NORIPAN_MATCH3_WHERE_EDGE, is_floor = kind.where == NORIPAN_MATCH3_WHERE_FLOOR
    cdef bint by_match = kind.hit_by & NORIPAN_MATCH3_HIT_BY_MATCH
    cdef bint is_active = kind.falls or kind.swaps or kind.colored or kind.exits or kind.emits or kind.countdown
    cdef bint is_periodic = kind.emits or kind.spreads == NORIPAN_MATCH3_SPREADS_EACH_MOVE
    if is_active and not in_tile:
        return 'falls, swaps, colored, exits, emits and countdown need where to be "tile"'
    if kind.holds and not is_cover:
        return 'holds needs where to be "cover"'
    if kind.stops_blasts and not (in_tile or is_cover or is_edge):
        return "stops_blasts is only for a tile, a cover or an edge"
    if is_large(kind) and (is_active or is_edge or kind.spreads):
        return "with a height or width over 1 it is no edge, and cannot move, match, spread, emit or count down"
    if kind.exits and not kind.falls:
        return "exits needs falls"
    if in_tile and kind.colored and not by_match:
        return 'colored needs "match" in hit_by, or its matches would never clear'
    if in_tile and by_match and not kind.colored:
        return 'hit_by has "match", and with no color it is never in one: use "beside", or set colored'
    if is_cover and not by_match and not kind.holds:
        return 'with no "match" in hit_by it hides the tile under it, and so needs holds'
    if kind.color and by_match and (in_tile or is_cover):
        return 'color does not go with "match" in hit_by, except for a floor or an edge: use "beside"'
    if kind.color and not kind.hit_by & (NORIPAN_MATCH3_HIT_BY_MATCH | NORIPAN_MATCH3_HIT_BY_BESIDE):
        return 'color needs "match" or "beside" in hit_by'
    if 0 < kind.key < NORIPAN_MATCH3_PIECE_INGREDIENT:
        return "key must be a kind, not a special"
    if kind.where == NORIPAN_MATCH3_WHERE_BURIED and (kind.hit_by or kind.key or kind.layers > 1):
        return "what is buried is cleared by being bare, and takes no hit_by, key or layers"
    if is_edge and (kind.becomes or kind.blast):
        return "an edge takes neither becomes nor blast"
    if kind.spreads == NORIPAN_MATCH3_SPREADS_UNDER_MATCHES and (not is_floor or kind.hit_by or kind.key):
        return "only a floor that nothing hits spreads under matches"
    if kind.spreads and kind.where >= NORIPAN_MATCH3_WHERE_BURIED:
        return "spreads is only for a tile, a cover or a floor"
    if kind.emits and kind.countdown:
        return "it has one timer, for either emits or countdown"
    if kind.every > 1 and not is_periodic:
        return "every needs emits, or spreading after each move"
    if kind.unless_hit and not (is_periodic or kind.countdown):
        return "unless_hit needs emits, countdown, or spreading after each move"
    return NULL


cdef inline int32_t check_offspring(
    noripan_error *error, const Level *level, const Kind *kind, const char *field, int piece
) noexcept nogil:
    """A large piece comes only from one of its own size and place."""
    cdef const Kind *other = &level.kinds[piece]
    if piece < NORIPAN_MATCH3_PIECE_OWN:
        return NORIPAN_OK
    if other.where >= NORIPAN_MATCH3_WHERE_BURIED:
        refuse(error, "the kind {}: {} is {}, ", <const char *>kind.name, field, <const char *>other.name)
        say_more(error, "and only a level's start has edges and buried pieces")
        return NORIPAN_BAD_ARGUMENT
    if is_large(other) and (kind.height != other.height or kind.width != other.width or kind.where != other.where):
        return refuse(
            error, "the kind {}: {} is {}, which must have one cell, or the same height, width and where",
            <const char *>kind.name, field, <const char *>other.name,
        )
    return NORIPAN_OK


cdef inline int32_t check_kinds(noripan_error *error, Level *level, int pieces, int colors) noexcept nogil:
    """The level's own, whose numbers end before `pieces`. It sets their usual hits."""
    cdef Kind *kind
    cdef int piece
    for piece in range(NORIPAN_MATCH3_PIECE_OWN, pieces):
        kind = &level.kinds[piece]
        settle_hits(kind)
        if check_name(error, level, piece) or check_ranges(error, kind, pieces, colors):
            return NORIPAN_BAD_ARGUMENT
        if conflict_in(kind) != NULL:
            return refuse(error, "the kind {}: {}", <const char *>kind.name, conflict_in(kind))
    for piece in range(NORIPAN_MATCH3_PIECE_OWN, pieces):
        kind = &level.kinds[piece]
        if check_offspring(error, level, kind, "becomes", kind.becomes):
            return NORIPAN_BAD_ARGUMENT
        if check_offspring(error, level, kind, "emits", kind.emits):
            return NORIPAN_BAD_ARGUMENT
    return NORIPAN_OK


cdef inline uint64_t only_if(bint condition, int piece) noexcept nogil:
    return <uint64_t>(condition != 0) << piece


cdef inline void use_kind(Level *level, int piece) noexcept nogil:
    """Its goal and its points must have been set."""
    cdef const Kind *kind = &level.kinds[piece]
    cdef Traits *of = &level.rules.traits
    cdef bint in_tile = kind.where == NORIPAN_MATCH3_WHERE_TILE, is_cover = kind.where == NORIPAN_MATCH3_WHERE_COVER
    cdef bint is_timed = kind.emits or kind.countdown
    cdef bint is_picky = is_large(kind) or kind.color or kind.key
    cdef bint is_counted = level.rules.goals[goal_of(piece)] > 0 or level.rules.points[goal_of(piece)]
    cdef bint in_the_way = is_cover or kind.where == NORIPAN_MATCH3_WHERE_EDGE or in_tile and not kind.colored
    level.rules.features |= HAS_PIECES | (HAS_OBSTACLES if kind.hit_by or kind.key or not in_tile else 0)
    if is_timed or kind.spreads == NORIPAN_MATCH3_SPREADS_EACH_MOVE and piece >= NORIPAN_MATCH3_PIECE_OWN:
        level.rules.features |= STIRS
    of.used |= bit(piece)
    of.at[kind.where] |= bit(piece)
    of.tiles |= only_if(kind.falls or kind.swaps or kind.colored, piece)
    of.colored |= only_if(kind.colored, piece)
    of.exiting |= only_if(kind.exits, piece)
    of.holding |= only_if(kind.holds, piece)
    of.unfalling |= only_if(kind.holds or in_tile and not kind.falls, piece)
    of.unswapping |= only_if(kind.holds or in_tile and not kind.swaps, piece)
    of.concealing |= only_if(is_cover and not kind.hit_by & NORIPAN_MATCH3_HIT_BY_MATCH, piece)
    of.stopping |= only_if(kind.stops_blasts, piece)
    of.blastable |= only_if(kind.hit_by & NORIPAN_MATCH3_HIT_BY_BLAST, piece)
    of.blockers |= only_if(in_the_way and (kind.hit_by or kind.key), piece)
    of.timed |= only_if(is_timed, piece)
    of.spreading |= only_if(kind.spreads == NORIPAN_MATCH3_SPREADS_EACH_MOVE, piece)
    of.carpets |= only_if(kind.spreads == NORIPAN_MATCH3_SPREADS_UNDER_MATCHES, piece)
    of.keys |= only_if(kind.key, kind.key)
    of.falling |= only_if(kind.falls, piece)
    of.picky |= only_if(is_picky, piece)
    of.counted |= only_if(is_counted, piece) | of.keys
    of.leaving_remains |= only_if(kind.becomes or kind.blast, piece)
    of.noted |= only_if(kind.unless_hit or is_counted and (kind.hit_by or kind.key or not in_tile), piece)
    of.noted |= of.keys | of.leaving_remains
    level.rules.layout.plain_hits[piece] = 0 if is_picky else kind.hit_by


cdef inline int digits_for(int number) noexcept nogil:
    return highest_bit(number) + 1 if number > 0 else 0


cdef inline void add_kinds(Level *level, uint64_t kinds) noexcept nogil:
    cdef Layout *layout = &level.rules.layout
    cdef int piece
    while kinds:
        piece = take_first(&kinds)
        layout.plane[piece] = layout.count
        layout.count += sides_of(&level.kinds[piece])


cdef inline void make_room_for_layers(Layout *layout, int place, int most) noexcept nogil:
    layout.layers[place], layout.layer_digits[place] = layout.count, digits_for(most - 1)
    layout.count += layout.layer_digits[place]


cdef inline void lay_out(Level *level, const int *most_layers, int longest_timer) noexcept nogil:
    """Give each kind in use its planes. `most_layers` is by place."""
    cdef Layout *layout = &level.rules.layout
    cdef const Traits *of = &level.rules.traits
    cdef uint64_t in_tile = of.at[<int>NORIPAN_MATCH3_WHERE_TILE], movers = in_tile & ~(of.unfalling & of.unswapping)
    cdef int place
    layout.count = KINDS
    add_kinds(level, movers)
    layout.timers, layout.timer_digits = layout.count, digits_for(longest_timer)
    layout.count += layout.timer_digits + (of.timed != 0)
    layout.traveling = layout.count if movers else KINDS if has(level, HAS_SPECIALS) else SPECIAL
    make_room_for_layers(layout, NORIPAN_MATCH3_WHERE_TILE, most_layers[<int>NORIPAN_MATCH3_WHERE_TILE])
    if has(level, HAS_ARMOR) or movers & of.layered:
        layout.traveling = layout.count
    add_kinds(level, in_tile & ~movers)
    layout.riding = layout.count
    for place in range(NORIPAN_MATCH3_WHERE_COVER, PLACES if of.used & ~in_tile else 0):
        add_kinds(level, of.at[place])
        make_room_for_layers(layout, place, most_layers[min(place, <int>NORIPAN_MATCH3_WHERE_EDGE)])
        if place == NORIPAN_MATCH3_WHERE_COVER:
            layout.riding = layout.count
