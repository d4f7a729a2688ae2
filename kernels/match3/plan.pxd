# A plan is a level as it was given, by options or by stored bytes. docs/match3-files.md specifies those.
#
# Version 1 is the design alone. Version 2 is a container of the design, the later settings, and each array given.

from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcmp, memcpy, memset

from common.archive cimport (
    TAG, Archive, Reader, Writer, begin_archive, begin_section, damaged, end_archive, find_section, need_section,
    open_archive, put_bytes, u32_at,
)
from common.checks cimport refuse
from match3.state cimport MOST_CELLS, Kind, Level
from noripan_api cimport (
    NORIPAN_MATCH3_ALL_GOALS, NORIPAN_MATCH3_DESIGN_VERSION, NORIPAN_MATCH3_GOALS, NORIPAN_MATCH3_MAX_KINDS,
    NORIPAN_MATCH3_MAX_SPAWNERS, NORIPAN_MATCH3_MAX_STARS, NORIPAN_MATCH3_PART_KINDS, NORIPAN_MATCH3_PART_PIECES,
    NORIPAN_MATCH3_PIECE_OWN, NORIPAN_OK, noripan_error, noripan_match3_design, noripan_match3_spawner,
)

ctypedef noripan_match3_design Design

cdef enum:
    LEVEL_VERSION = 2
    LAST_VERSION = 255  # a larger number is taken for bytes of some other kind
    USUAL_TILE_POINTS = 20
    LATER_GOALS = 11  # a part after the NORIPAN_MATCH3_PARTS: the goals that a design has no room for
    ALL_PARTS = 12

cdef struct Settings:
    int32_t through_holes
    int32_t tap
    int32_t tile_points
    int32_t cascade_points
    int32_t move_points

cdef struct Plan:
    Design design
    Settings settings
    Reader parts[ALL_PARTS]  # nothing here is aligned


cdef inline Settings usual_settings() noexcept nogil:
    return Settings(False, False, USUAL_TILE_POINTS, USUAL_TILE_POINTS, 0)


cdef inline const char *tag_of(int part) noexcept nogil:
    return <const char *>"KIND PIEC TIME DIRS SPAW EXIT PORT CONV GIVE PNTS STAR GOAL BASE RULE" + (TAG + 1) * part


cdef inline int64_t item_bytes(const Plan *plan, int part) noexcept nogil:
    cdef int64_t cells = plan.design.height * plan.design.width
    cdef int64_t *sizes = [
        sizeof(Kind), cells, cells, cells, cells, cells, 16, 16, sizeof(noripan_match3_spawner), 8, 8, 8,
    ]
    return sizes[part]


cdef inline int most_items(int part) noexcept nogil:
    cdef int *counts = [
        NORIPAN_MATCH3_MAX_KINDS, NORIPAN_MATCH3_MAX_KINDS, 1, 1, 1, 1, MOST_CELLS, MOST_CELLS,
        NORIPAN_MATCH3_MAX_SPAWNERS, NORIPAN_MATCH3_ALL_GOALS, NORIPAN_MATCH3_MAX_STARS,
        NORIPAN_MATCH3_ALL_GOALS - NORIPAN_MATCH3_GOALS,
    ]
    return counts[part]


cdef inline int items_in(const Plan *plan, int part) noexcept nogil:
    return plan.parts[part].left // item_bytes(plan, part)


cdef inline void read_item(const Plan *plan, int part, int index, void *item) noexcept nogil:
    memcpy(item, plan.parts[part].at + index * item_bytes(plan, part), item_bytes(plan, part))


cdef inline int version_of(const Plan *plan) noexcept nogil:
    cdef Settings usual = usual_settings()
    cdef int part
    for part in range(ALL_PARTS):
        if plan.parts[part].left:
            return LEVEL_VERSION
    return LEVEL_VERSION if memcmp(&plan.settings, &usual, sizeof(usual)) else NORIPAN_MATCH3_DESIGN_VERSION


cdef inline int64_t write_plan(
    noripan_error *error, const Plan *plan, const Level *level, void *data, int64_t size
) noexcept nogil:
    """As a save function. The kinds are the level's, whose usual hits are set."""
    cdef int part
    if version_of(plan) == NORIPAN_MATCH3_DESIGN_VERSION:
        if data != NULL:
            memcpy(data, &plan.design, sizeof(Design))
        return sizeof(Design)
    cdef Writer writer = begin_archive(data, size, "M3LV", LEVEL_VERSION)
    begin_section(&writer, "BASE")
    put_bytes(&writer, &plan.design, sizeof(Design))
    begin_section(&writer, "RULE")
    put_bytes(&writer, &plan.settings, sizeof(Settings))
    for part in range(ALL_PARTS):
        if plan.parts[part].left:
            begin_section(&writer, tag_of(part))
            if part == NORIPAN_MATCH3_PART_KINDS:
                put_bytes(&writer, &level.kinds[<int>NORIPAN_MATCH3_PIECE_OWN], plan.parts[part].left)
            else:
                put_bytes(&writer, plan.parts[part].at, plan.parts[part].left)
    return end_archive(&writer, error)


cdef inline bint is_container(Reader stored, const char *kind) noexcept nogil:
    """Of any kind, if that is null."""
    return (
        stored.left >= 2 * TAG and memcmp(stored.at, <const char *>"NORI", TAG) == 0
        and (kind == NULL or memcmp(stored.at + TAG, kind, TAG) == 0)
    )


cdef inline int32_t read_design(noripan_error *error, Reader stored, Design *design) noexcept nogil:
    cdef int64_t version = u32_at(stored.at) if stored.left >= 4 else 0
    if LEVEL_VERSION < version <= LAST_VERSION:
        return refuse(
            error, "the level has format version {}, and this Noripan reads up to {}: upgrade Noripan", version,
            LEVEL_VERSION,
        )
    if stored.left != <int64_t>sizeof(Design):
        return refuse(error, "a level has {} bytes, not {}", sizeof(Design), stored.left)
    if version != NORIPAN_MATCH3_DESIGN_VERSION:
        return refuse(error, "the data is not a match-3 level: it does not start with a version")
    memcpy(design, stored.at, sizeof(Design))
    return NORIPAN_OK


cdef inline int32_t read_plan(noripan_error *error, Reader stored, Plan *plan) noexcept nogil:
    """Its parts point into the bytes. Their lengths are checked with the rest of the level."""
    cdef Archive archive
    cdef Reader settings
    cdef int part
    memset(plan.parts, 0, sizeof(plan.parts))
    plan.settings = usual_settings()
    if not is_container(stored, NULL):
        return read_design(error, stored, &plan.design)
    cdef int32_t status = (
        open_archive(&archive, stored.at, stored.left, "M3LV", LEVEL_VERSION, tag_of(0), "a match-3 level", error)
        or need_section(&archive, "BASE", &stored, error) or need_section(&archive, "RULE", &settings, error)
        or read_design(error, stored, &plan.design)
    )
    if status != NORIPAN_OK:
        return status
    if settings.left != <int64_t>sizeof(Settings):
        return damaged(&archive, error, "a section has the wrong length")
    memcpy(&plan.settings, settings.at, sizeof(Settings))
    for part in range(ALL_PARTS):
        find_section(&archive, tag_of(part), &plan.parts[part])
    return NORIPAN_OK


cdef inline int32_t check_parts(noripan_error *error, const Plan *plan) noexcept nogil:
    """For a plan whose size is sound."""
    cdef int64_t part, length, item
    cdef const char *tag
    for part in range(ALL_PARTS):
        length, item, tag = plan.parts[part].left, item_bytes(plan, part), tag_of(part)
        if length % item or length > item * most_items(part) or (
            part == NORIPAN_MATCH3_PART_PIECES and length and length != item * items_in(plan, NORIPAN_MATCH3_PART_KINDS)
        ):
            return refuse(
                error, "the data of a match-3 level is damaged: the section {c}{c}{c}{c} has the wrong length", tag[0],
                tag[1], tag[2], tag[3],
            )
    return NORIPAN_OK
