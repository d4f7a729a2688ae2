# What a caller reads of a level: its settings, its parts, and what follows from them.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset, strcpy

from common.bits cimport count_bits
from common.checks cimport check_given, check_range
from common.options cimport write_info
from match3.after_move cimport convey
from match3.goals cimport sides_of
from match3.gravity cimport settle
from match3.kinds cimport piece_name
from match3.opaque cimport LevelState, check_layer, check_level, copy_out, level_of, stored_in
from match3.pieces cimport Wave, begin_move
from match3.plan cimport Plan, items_in, read_plan, version_of
from match3.planes cimport Plane, cell_at, col_of, copy_planes, row_of
from match3.refills cimport MOST_SPAWNED
from match3.state cimport (
    CELLS, CONVEYS, EXITS, MOST_CELLS, SPAWNS, Game, Kind, Level, among, bytes_of_game, colored, has, plane_of,
    take_first, traits,
)
from match3.views cimport copy_grid, copy_layer, observed_grids, own_kinds
from noripan_api cimport (
    NORIPAN_MATCH3_FLOW_EXITS, NORIPAN_MATCH3_FLOW_LOOPS, NORIPAN_MATCH3_FLOW_NEXT, NORIPAN_MATCH3_PARTS,
    NORIPAN_MATCH3_PART_KINDS, NORIPAN_MATCH3_PIECE_INGREDIENT, NORIPAN_MATCH3_PIECE_OWN, NORIPAN_OK, noripan_error,
    noripan_match3_kind, noripan_match3_level_info,
)


cdef int32_t plan_of(noripan_error *error, const void *level, int64_t size, Plan *plan) noexcept nogil:
    return check_level(error, level, size) or read_plan(error, stored_in(level), plan)


cdef public int32_t noripan_match3_level_describe(
    const void *level, int64_t level_size, noripan_match3_level_info *out, int32_t size, noripan_error *error
) noexcept nogil:
    cdef noripan_match3_level_info info
    cdef Plan plan
    cdef int32_t status = plan_of(error, level, level_size, &plan)
    if status != NORIPAN_OK:
        return status
    info.width, info.height, info.colors = plan.design.width, plan.design.height, (<const LevelState *>level).colors
    info.move_limit, info.specials, info.homing = plan.design.move_limit, plan.design.specials, plan.design.homing
    info.slide, info.tap = plan.design.slide, plan.settings.tap != 0
    info.through_holes = plan.settings.through_holes != 0
    info.tile_points, info.cascade_points = plan.settings.tile_points, plan.settings.cascade_points
    info.move_points, info.kind_count = plan.settings.move_points, items_in(&plan, NORIPAN_MATCH3_PART_KINDS)
    info.version, info.observed_grids = version_of(&plan), observed_grids(level_of(level))
    memcpy(info.weights, plan.design.weights, sizeof(info.weights))
    memcpy(info.goals, level_of(level).rules.goals, sizeof(info.goals))
    memcpy(info.goals, plan.design.goals, sizeof(plan.design.goals))
    return write_info(error, "info", out, size, &info, sizeof(info))


cdef public int64_t noripan_match3_level_part(
    const void *level, int64_t level_size, int32_t part, void *data, int64_t size, noripan_error *error
) noexcept nogil:
    cdef Plan plan
    cdef int64_t status = (
        plan_of(error, level, level_size, &plan) or check_range(error, "part", part, 0, NORIPAN_MATCH3_PARTS - 1)
    )
    return status or copy_out(error, plan.parts[part], data, size)


cdef public int32_t noripan_match3_level_kind(
    const void *whole, int64_t level_size, int32_t piece, noripan_match3_kind *out, int32_t size, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_level(error, whole, level_size)
    if status != NORIPAN_OK:
        return status
    cdef const Level *level = level_of(whole)
    cdef int last = NORIPAN_MATCH3_PIECE_OWN - 1 + count_bits(own_kinds(level))
    status = check_range(error, "piece", piece, NORIPAN_MATCH3_PIECE_INGREDIENT, last)
    if status != NORIPAN_OK:
        return status
    cdef Kind kind = level.kinds[piece]
    strcpy(kind.name, piece_name(level, piece))
    return write_info(error, "kind", out, size, &kind, sizeof(kind)) or <int32_t>among(traits(level).used, piece)


cdef public int32_t noripan_match3_level_read(
    const void *level, int64_t level_size, int32_t layer, uint8_t *grid, noripan_error *error
) noexcept nogil:
    cdef int32_t status = check_level(error, level, level_size) or check_layer(error, layer, grid)
    if status == NORIPAN_OK:
        copy_layer(level_of(level), &level_of(level).start, layer, grid)
    return status


cdef public int32_t noripan_match3_level_flow(
    const void *whole, int64_t level_size, int32_t which, uint8_t *grid, noripan_error *error
) noexcept nogil:
    cdef int32_t status = (
        check_level(error, whole, level_size) or check_range(error, "which", which, 0, NORIPAN_MATCH3_FLOW_LOOPS)
        or check_given(error, "grid", grid)
    )
    if status != NORIPAN_OK:
        return status
    cdef const Level *level = level_of(whole)
    cdef int i, cell
    if which == NORIPAN_MATCH3_FLOW_NEXT:
        for i in range(level.rules.height * level.rules.width):
            cell = level.routes.falls.next[cell_at(i // level.rules.width, i % level.rules.width)]
            grid[i] = 16 * row_of(cell) + col_of(cell)
    elif which == NORIPAN_MATCH3_FLOW_LOOPS:
        copy_grid(level, &level.routes.loops, 1, grid)
    else:
        copy_grid(level, &level.shape[<int>(EXITS if which == NORIPAN_MATCH3_FLOW_EXITS else SPAWNS)], 1, grid)
    return NORIPAN_OK


cdef void fill_up(const Level *level, Game *game) noexcept nogil:
    """With plain tiles, a board that has only the fixtures that nothing clears."""
    cdef uint64_t kinds = traits(level).used & ~traits(level).blockers & ~traits(level).tiles
    cdef Wave wave
    cdef int piece, side, _move
    memset(game, 0, bytes_of_game(level))
    while kinds:
        piece = take_first(&kinds)
        for side in range(sides_of(&level.kinds[piece])):
            copy_planes(plane_of(level, game, piece) + side, plane_of(level, &level.start, piece) + side, 1)
    begin_move(level, &wave)
    wave.spawned = MOST_SPAWNED
    settle(level, game, &wave, NULL)
    for _move in range(2 * MOST_CELLS if has(level, CONVEYS) else 0):
        convey(level, game, NULL)
        settle(level, game, &wave, NULL)


cdef public int32_t noripan_match3_level_shape(
    const void *level, int64_t level_size, uint8_t *cells, uint8_t *fillable, noripan_error *error
) noexcept nogil:
    cdef Game game
    cdef Plane found
    cdef int32_t status = check_level(error, level, level_size)
    if status == NORIPAN_OK and cells != NULL:
        copy_grid(level_of(level), &level_of(level).shape[<int>CELLS], 1, cells)
    if status == NORIPAN_OK and fillable != NULL:
        fill_up(level_of(level), &game)
        found = colored(&game)
        copy_grid(level_of(level), &found, 1, fillable)
    return status
