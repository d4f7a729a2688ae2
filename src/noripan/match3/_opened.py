"""What the kernels tell of an opaque level."""

from functools import partial
from typing import Any

import numpy as np

from noripan._core import _kernels, states
from noripan._core.arrays import Array
from noripan._core.errors import InputError
from noripan.match3 import _goals, _kinds, _layers, _links

GRAVITIES = ("straight", "slide", "both")
DEFAULTS = _kernels.match3_level_options()


def info_of(state: Array) -> dict[str, Any]:
    described = np.empty(1, _kernels.match3_level_info_dtype)
    _kernels.match3_level_describe(state, described, described.itemsize)
    return {name: described[name][0].tolist() for name in described.dtype.names or ()}


def traits_of(state: Array) -> dict[str, dict[str, Any]]:
    """Every trait of each kind that the level uses, the predefined ones too."""
    first = _kernels.MATCH3_PIECE_INGREDIENT
    records = np.empty(_kernels.MATCH3_PIECE_OWN - first + info_of(state)["kind_count"], _kinds.KIND)
    used = [
        i for i in range(len(records)) if _kernels.match3_level_kind(state, first + i, records[i:], records.itemsize)
    ]
    names = _kinds.piece_names([_kinds.name_of(record) for record in records[_kernels.MATCH3_PIECE_OWN - first :]])
    return {names[first + i]: _kinds.all_traits(records[i], names) for i in used}


def _part(state: Array, part: int | None, dtype: Any = np.uint8) -> Array:
    items: Array = states.filled(partial(_kernels.match3_level_part, state, part or 0)).view(dtype)
    return items


def _as_given(records: Array) -> Array:
    """Stored kinds spell out their hits. This unsets those that the kernels would choose anyway."""
    if not len(records):
        return records
    unset = records.copy()
    unset["hit_by"] = _kinds.PLAIN_KIND["hit_by"]
    options = _kernels.match3_level_options(
        colors=_kernels.MATCH3_MAX_COLORS, kinds=unset, kind_count=len(unset), kind_size=unset.itemsize
    )
    try:
        made = states.filled(partial(_kernels.match3_level_make, options))
    except InputError:  # a kind's other traits conflict with the usual hits
        return records
    usual = _part(made, _kernels.MATCH3_PART_KINDS, _kinds.KIND)
    given: Array = np.where(usual["hit_by"] == records["hit_by"], unset, records)
    return given


def fields_of(state: Array) -> dict[str, Any]:
    """The arguments of the `Level` that it was made from."""
    info = info_of(state)
    shape, weights = (info["height"], info["width"]), info["weights"][: info["colors"]]
    kinds = _kinds.kinds_in(_as_given(_part(state, _kernels.MATCH3_PART_KINDS, _kinds.KIND)))
    indexes = _goals.goal_indexes(kinds, info["colors"])
    usual = {"tile": DEFAULTS.tile_points, "cascade": info["tile_points"], "leftover_move": DEFAULTS.move_points}
    scores = {name: info[option] for name, option in _goals.POINT_OPTIONS.items() if info[option] != usual[name]}
    placed = zip(kinds, _part(state, _layers.PIECES.code).reshape(-1, *shape), strict=False)
    spawners = _part(state, _kernels.MATCH3_PART_SPAWNERS, _kinds.SPAWNER)
    found = {name: info[name] for name in ("width", "height", "colors", "move_limit", "specials", "homing", "tap")} | {
        "weights": None if set(weights) == {1} else weights,
        "gravity": GRAVITIES[info["slide"] and 1 + info["through_holes"]],
        "goals": _goals.by_name(info["goals"], indexes),
        "scores": scores | _goals.by_name(_part(state, _kernels.MATCH3_PART_POINTS, np.int64).tolist(), indexes),
        "stars": _part(state, _kernels.MATCH3_PART_STARS, np.int64).tolist(),
        "kinds": kinds,
        "pieces": {name: _layers.unpacked(grid, _kinds.is_edge(kinds[name])) for name, grid in placed},
        "portals": _links.pairs_in(_part(state, _kernels.MATCH3_PART_PORTALS, np.int32)),
        "conveyors": _links.circles_in(_part(state, _kernels.MATCH3_PART_CONVEYORS, np.int32)),
        "spawners": _kinds.spawners_in(spawners, _kinds.piece_names(kinds)),
    }
    for name, layer in _layers.LAYERS.items():
        grid = np.empty(shape, np.uint8)
        if layer.code is None:
            _kernels.match3_level_shape(state, grid, None)
        else:
            _kernels.match3_level_read(state, layer.code, grid)
        found[name] = layer.shown(grid)
    for name, layer in _layers.LATER_LAYERS.items():
        grid = _part(state, layer.code)
        found[name] = grid.reshape(shape) if grid.size else None
    return found
