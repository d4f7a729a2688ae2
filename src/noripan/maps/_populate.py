"""Make levels of maps."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import _kernels, arrays, batch, checks, memory, values
from noripan._core.errors import InputError
from noripan.maps._level import Levels, level_of
from noripan.maps._level_things import spawn_name
from noripan.maps._rooms import RoomLayout, RoomLayouts

DEFAULT = _kernels.maps_populate_options()
BIASES = {
    "anywhere": _kernels.BIAS_ANYWHERE,
    "dead_ends": _kernels.BIAS_DEAD_ENDS,
    "near": _kernels.BIAS_NEAR,
    "far": _kernels.BIAS_FAR,
}
Spawns = Mapping[str, int | tuple[int, str]]


def populate(
    walls: ArrayLike | RoomLayout | RoomLayouts,
    *,
    seed: int,
    locks: int = DEFAULT.locks,
    spawns: Spawns | None = None,
    max_door: int = DEFAULT.max_door,
    safe_distance: int | None = None,
    clearance: int = DEFAULT.clearance,
    skip_unfit: bool = DEFAULT.skip_unfit,
    first: int = 0,
    threads: int | None = None,
) -> Any:
    """Place a start, a goal, doors with their keys, and spawns on a map. Every door is needed to reach the goal.

    Parameters
    ----------
    walls : array_like, RoomLayout or RoomLayouts
        A grid in which any nonzero cell is a wall and the floor is one region, or a stack of them. A layout's rooms
        stay with its level.
    seed : int
        From 0 to 2**64 - 1. A level depends only on its map, the parameters, the seed and its index.
    locks : int, optional
        How many doors to place, each with its key.
    spawns : dict, optional
        How many spawns each name gets, such as ``{"enemy": 12, "chest": (3, "dead_ends")}``. The bias in a pair is
        "anywhere", "dead_ends", or "near" or "far" from the start.
    max_door : int, optional
        The most cells that a door may have, over all the passages that it shuts.
    safe_distance : int, optional
        The fewest steps from the start to a spawn. The default is a quarter of the way to the goal, and at most 10.
    clearance : int, optional
        The side of the square unit that plays. It is at the cell of its top left corner.
    skip_unfit : bool, optional
        Leave out the maps of a stack that are too small or too open. `indexes` tells which are left.
    first : int, optional
        The index of the first item.
    threads : int, optional
        How many threads may share the work. The default is one for each core.

    Returns
    -------
    Level or Levels
        The level of a map, or those of a stack.

    Raises
    ------
    NoSolutionError
        If a map is too small or too open for the locks or the spawns.

    Examples
    --------
    >>> from noripan import maps
    >>> level = populate(maps.caves(width=64, height=48, seed=1), seed=1, locks=3, spawns={"enemy": 12})
    >>> len(level.keys), len(level.doors), len(level.spawns["enemy"])
    (3, 3, 12)
    """
    layout = walls if isinstance(walls, RoomLayout | RoomLayouts) else None
    given = arrays.grids("walls", walls if layout is None else layout.walls, batched=True)
    height, width = given.shape[-2:]
    total, first = checks.items(given.size // (height * width), first)
    settings: dict[str, Any] = {"locks": locks, "max_door": max_door, "safe_distance": safe_distance}
    options = _kernels.maps_populate_options(**settings, clearance=clearance)
    skips = checks.flag("skip_unfit", skip_unfit)
    names, kinds = kinds_of(spawns)
    asked = height, width, kinds, len(kinds), checks.seed(seed)
    spawn_count = _kernels.maps_populate(None, options, None, 0, *asked, first, None, None, None, None)

    stack = arrays.copied(given, np.bool_).reshape(total, height, width)
    workers = 1 if total == 1 else min(total, batch.thread_count(threads))
    scratch = (61 if options.locks else 33) * (height + 2) * (width + 2) * workers
    rows = memory.empty((total,), _kernels.maps_level_dtype, scratch=scratch)
    shapes = (options.locks,), (options.locks, options.max_door), (spawn_count,)
    keys, doors, cells = (memory.empty((total, *shape, 2), np.int32) for shape in shapes)

    def work(context: batch.Context, start: int, stop: int, chosen: Any = options) -> int:
        outputs = rows[start:], keys[start:], doors[start:], cells[start:]
        return _kernels.maps_populate(context, chosen, stack[start:], stop - start, *asked, first + start, *outputs)

    cost = (50 + 10 * (options.locks + len(kinds))) * height * width + 200 * spawn_count + 1000
    rooms = np.zeros((total, 0, 4), np.int32) if layout is None else np.array(layout.rooms, np.int32, ndmin=3)
    counts = dict(zip(names, kinds[:, 0].tolist(), strict=True))
    if given.ndim == 2:
        batch.run(work, 1, cost, threads)
        return level_of(stack[0], rows.item(), (keys[0], doors[0], cells[0]), counts, rooms[0], options.clearance)

    skipping = _kernels.maps_populate_options(**settings, clearance=clearance, skip_unfit=True)
    batch.run(partial(work, chosen=skipping), total, cost, threads)
    fit = rows["solution_length"] >= 0
    if not (skips or fit.all()):  # the first unfit map words the error, whichever thread met one first
        unfit = int(fit.argmin())
        batch.run(lambda context, *_: work(context, unfit, unfit + 1), 1, cost, 1)
    found = {name: rows[name].copy() for name in ("start", "goal", "solution_length", "backtracking")}
    found |= {"indexes": np.arange(total, dtype=np.uint64) + np.uint64(first), "walls": stack, "rooms": rooms}
    found |= {"keys": keys, "doors": doors, "spawn_cells": cells}
    kept: dict[str, Any] = found if fit.all() else {name: array[fit] for name, array in found.items()}
    return Levels(**kept, spawn_counts=counts, clearance=options.clearance)


def kinds_of(spawns: Spawns | None) -> tuple[list[str], NDArray[np.int32]]:
    """The names, and a (count, bias) for each."""
    if spawns is not None and not isinstance(spawns, Mapping):
        raise InputError(f'spawns must map names to counts, such as {{"enemy": 12}}, not {checks.shown(spawns)}')
    names, kinds = [], []
    for name, wish in (spawns or {}).items():
        names.append(spawn_name(name))
        count, bias = wish if isinstance(wish, tuple | list) and len(wish) == 2 else (wish, "anywhere")
        count = values.integer(f"the count of the spawn {name!r}", count)
        bias = checks.choice(f"the bias of the spawn {name!r}", bias, BIASES)
        kinds.append((min(max(count, -(2**31)), 2**31 - 1), BIASES[bias]))
    return names, np.array(kinds, np.int32).reshape(-1, 2)
