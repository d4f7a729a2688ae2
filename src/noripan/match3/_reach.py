"""Where each piece of a level could ever be, and where it could be cleared, with no boosters.

It starts from the level's own board and takes every chance to be lucky until nothing new follows. So what it leaves out
never happens, though what it allows may never happen either.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from noripan._core import _kernels
from noripan._core.arrays import Array, Mask
from noripan.match3._actions import SPECIALS
from noripan.match3._codes import KNOWN_PIECES
from noripan.match3._level import OWN_LAYERS, Level, state_of
from noripan.match3._opened import traits_of

Links = tuple[Array, Array]  # the cells that they lead from and to, counted row by row

STEPS = ((1, 0), (-1, 0), (0, -1), (0, 1))  # in the order of `Level.directions`
SHORTEST_RUN = 3


def flow(level: Level, which: int) -> Array:
    grid = np.empty(level.cells.shape, np.uint8)
    _kernels.match3_level_flow(state_of(level), which, grid)
    return grid


def goal_of(kind: str) -> str:
    return "ingredients" if kind == "ingredient" else kind


def ahead(cells: Mask, down: int, right: int) -> Mask:
    """For each cell, whether the one so far from it is among `cells`."""
    height, width = cells.shape
    wide = np.zeros((height + 2 * abs(down), width + 2 * abs(right)), np.bool_)
    wide[abs(down) : abs(down) + height, abs(right) : abs(right) + width] = cells
    return wide[abs(down) + down :, abs(right) + right :][:height, :width]


def beside(cells: Mask) -> Mask:
    return np.asarray(np.any([ahead(cells, *step) for step in STEPS], axis=0))


def blocks(cells: Mask, height: int, width: int) -> Mask:
    """The cells of every rectangle of that size that lies within `cells`."""
    offsets = list(np.ndindex(height, width))
    corners = np.asarray(np.all([ahead(cells, down, right) for down, right in offsets], axis=0))
    return np.asarray(np.any([ahead(corners, -down, -right) for down, right in offsets], axis=0))


def whole(traits: dict[str, Any], present: Mask, touched: Mask) -> Mask:
    """All the cells of each piece that is touched."""
    if traits["height"] == traits["width"] == 1:
        return present & touched
    found, left = np.zeros_like(present), present.copy()
    while left.any():
        row, col = np.argwhere(left)[0]
        piece = np.s_[row : row + traits["height"], col : col + traits["width"]]
        found[piece], left[piece] = touched[piece].any(), False
    return found


def _followed(cells: Mask, origins: Array, targets: Array) -> Mask:
    reached = cells.flatten()
    while (fresh := targets[reached[origins] & ~reached[targets]]).size:
        reached[fresh] = True
    return reached.reshape(cells.shape)


class Reach:
    """Each mapping is by a kind's name, and an edge has a grid for each of its two sides.

    Attributes
    ----------
    kinds : dict
        Every trait of each kind in use.
    layers : dict
        The layers that the level places, and for a special 1.
    entries : dict
        Where new pieces may appear, specials too. That leaves out the specials that matches make.
    at, hit, cleared : dict
        Where a piece may be, where it may be hit, and where it may be either hit or collected.
    matched, blasted, inlets : ndarray of bool
        Where a match or a blast may land, and where refills may enter.
    made : set of str
        The specials that a match may make.
    """

    def __init__(self, level: Level) -> None:
        self.level, self.kinds = level, traits_of(state_of(level))
        self._nowhere = np.zeros(level.cells.shape, np.bool_)
        self._spawns = flow(level, _kernels.MATCH3_FLOW_SPAWNS) > 0
        self._exits = flow(level, _kernels.MATCH3_FLOW_EXITS) > 0
        self._next = np.divmod(flow(level, _kernels.MATCH3_FLOW_NEXT).astype(np.intp), _kernels.MATCH3_MAX_SIDE)
        self._belts = self._mask([cell for path in level.conveyors for cell in path])
        self.layers = {name: self._placed(name) for name in (*SPECIALS, *self.kinds)}
        self.entries = {name: np.zeros(grid.shape, np.bool_) for name, grid in self.layers.items()}
        self.at = {name: self.layers[name] > 0 for name in self.kinds}
        self.hit = {name: np.zeros_like(cells) for name, cells in self.at.items()}
        self.cleared = dict(self.hit)
        self.matched = self.blasted = self._nowhere
        self.made: set[str] = set()
        before = None
        while before != (before := self._progress()):
            self._advance()

    def shields(self, name: str) -> Iterator[tuple[str, Mask]]:
        """Each kind whose lasting pieces keep all from this one, and their cells."""
        where = self.kinds[name]["where"]
        above = {"tile": ("cover",), "floor": ("cover", "tile"), "buried": ("cover", "tile", "floor")}.get(where, ())
        for other, cells in self._unmoved.items():
            if self.kinds[other]["where"] in above and not self.kinds[other]["colored"]:
                yield other, cells

    def leading_to(self, name: str, cells: Mask) -> Mask:
        """The cells from which a piece may get to one of `cells`."""
        return _followed(cells, *self._links(name)[::-1])

    def felt(self, name: str) -> Mask:
        """Where matches and blasts may hit it, shields aside."""
        traits, felt = self.kinds[name], self._nowhere
        matched = self.matched if self.can_match(traits["color"]) else self._nowhere
        for way in traits["hit_by"]:
            near = way == "beside" and traits["where"] != "edge"
            felt = felt | (self.blasted if way == "blast" else beside(matched) if near else matched)
        return felt

    def can_match(self, color: int) -> bool:
        """0 is any color."""
        level = self.level
        return not (color and level.weights) or bool(
            level.weights[color - 1] or (level.board == color).sum() >= SHORTEST_RUN
        )

    def is_replaced(self, name: str) -> bool:
        """Whether refills replace it as it leaves."""
        counted = self.level.goals.get(goal_of(name), True) is not True
        return counted and self.kinds[name]["exits"] and all(each["piece"] != name for each in self.level.spawners)

    def spawn_cells(self, spawner: Any) -> Mask:
        if spawner.get("most") == 0 or spawner.get("limit") == 0:
            return self._nowhere
        return self.inlets & self._mask(spawner["cells"]) if "cells" in spawner else self.inlets

    def _mask(self, cells: Any) -> Mask:
        found = self._nowhere.copy()
        for cell in cells:
            found[cell] = True
        return found

    def _placed(self, name: str) -> Array:
        if name in self.level.pieces:
            return np.asarray(self.level.pieces[name])
        layer = OWN_LAYERS.get(name, "special_tiles")
        grid = getattr(self.level, layer)
        return np.asarray(grid == KNOWN_PIECES.index(name) if layer == "special_tiles" else grid, np.uint8)

    def _find_unmoved(self) -> Iterator[tuple[str, Mask]]:
        """The lasting pieces: those that are placed, and so far neither move nor are cleared."""
        for name, traits in self.kinds.items():
            cells = (self.layers[name] > 0) & ~self.cleared[name]
            cells = cells & ~self._belts if traits["where"] in ("tile", "cover") else cells
            if cells.any() and not traits["falls"] and not traits["swaps"]:
                yield name, cells

    def _lasting(self, where: str, **wanted: bool) -> Mask:
        found = np.stack([self._nowhere] * 2) if where == "edge" else self._nowhere
        for name, cells in self._unmoved.items():
            traits = self.kinds[name] | {"hides": "match" not in self.kinds[name]["hit_by"]}
            if traits["where"] == where and all(traits[trait] == value for trait, value in wanted.items()):
                found = found | cells
        return found

    def _progress(self) -> int:
        """All of these only grow."""
        grids = *self.at.values(), *self.hit.values(), *self.cleared.values(), *self.entries.values()
        return int(sum(map(np.count_nonzero, (*grids, self.matched, self.blasted)))) + len(self.made)

    def _advance(self) -> None:
        cells = self.level.cells
        self._unmoved = dict(self._find_unmoved())
        self._known_links: dict[tuple[bool, ...], Links] = {}
        self._fixed = self._lasting("tile") | self._lasting("cover", holds=True)
        self.inlets = self._spawns & ~self._fixed
        right, below = self._lasting("edge")
        self._open = dict(zip(STEPS, (~below, ~ahead(below, -1, 0), ~ahead(right, 0, -1), ~right), strict=True))
        self._match(cells & ~self._lasting("tile", colored=False) & ~self._lasting("cover", hides=True))
        for spawner in self.level.spawners:
            self.entries[spawner["piece"]] |= self.spawn_cells(spawner)
        if self.made or any(self.layers[name].any() or self.entries[name].any() for name in SPECIALS):
            self.blasted = cells
        for name in self.kinds:
            if self.is_replaced(name):
                self.entries[name] |= self.inlets
            self.at[name] = _followed(self.at[name] | self.entries[name], *self._links(name))
            if self.at[name].any():
                self._clear(name)
                self._pass_on(name)

    def _match(self, cells: Mask) -> None:
        across, down = blocks(cells, 1, SHORTEST_RUN), blocks(cells, SHORTEST_RUN, 1)
        squares = blocks(cells, 2, 2) if self.level.homing else self._nowhere
        self.matched = across | down | squares
        if self.level.specials:
            earners = {"row": blocks(cells, 1, 4), "column": blocks(cells, 4, 1), "area": across & down}
            earners |= {"homing": squares, "color": blocks(cells, 1, 5) | blocks(cells, 5, 1)}
            self.made = {name for name, found in earners.items() if found.any()}

    def _clear(self, name: str) -> None:
        traits, at = self.kinds[name], self.at[name]
        shielded = self._nowhere
        for _, cells in self.shields(name):
            shielded = shielded | cells
        felt = self.level.cells if traits["key"] and self.cleared[traits["key"]].any() else self.felt(name)
        if traits["where"] == "buried":
            self.hit[name] = at & ~whole(traits, at, shielded)
        elif traits["where"] == "edge":
            self.hit[name] = at & np.stack([felt | ahead(felt, 0, 1), felt | ahead(felt, 1, 0)])
        else:
            self.hit[name] = whole(traits, at, felt & ~shielded)
        self.cleared[name] = self.hit[name] | (at & self._exits & ~shielded) if traits["exits"] else self.hit[name]

    def _pass_on(self, name: str) -> None:
        """What its pieces do to the board."""
        traits, at, gone = self.kinds[name], self.at[name], self.hit[name]
        if traits["blast"] and gone.any():
            rows, columns = gone.any(axis=1, keepdims=True), gone.any(axis=0)
            area = np.any([ahead(gone, down - 1, right - 1) for down, right in np.ndindex(3, 3)], axis=0)
            shapes = {"row": rows, "column": columns, "cross": rows | columns, "area": area, "board": True}
            self.blasted = self.blasted | self.level.cells & shapes[traits["blast"]]
        if traits["becomes"]:
            self.entries[traits["becomes"]] |= gone
        if traits["emits"]:
            self.entries[traits["emits"]] |= self._next_to(at & ~self._lasting("cover"))
        if traits["spreads"] == "each_move":
            self.entries[name] |= self._next_to(at)
        elif traits["spreads"]:
            self.entries[name] |= self._rolled_out(name)

    def _rolled_out(self, name: str) -> Mask:
        """A group of matches carries the floor past the cells that cannot take it."""
        links = [self._steps(self.matched & ahead(self.matched, *step), *step) for step in STEPS]
        reached = _followed(self.at[name] & self.matched, *map(np.concatenate, zip(*links, strict=True))) | self.blasted
        return reached & ~self._lasting("floor") & ~self._lasting("cover") & ~self._lasting("tile", colored=False)

    def _next_to(self, cells: Mask) -> Mask:
        near = np.any([ahead(cells, *step) & self._open[step] for step in STEPS], axis=0)
        return np.asarray(near & self.level.cells)

    def _steps(self, cells: Mask, down: int, right: int) -> Links:
        origins = np.flatnonzero(cells)
        return origins, origins + down * self.level.width + right

    def _links(self, name: str) -> Links:
        """Every step that a piece of the kind may take."""
        traits = self.kinds[name]
        ways = traits["where"] in ("tile", "cover"), traits["swaps"], traits["colored"], traits["falls"]
        if ways not in self._known_links:
            self._known_links[ways] = self._find_links(*ways)
        return self._known_links[ways]

    def _find_links(self, rides: bool, swaps: bool, colored: bool, falls: bool) -> Links:
        level = self.level
        links, free = [self._steps(self._nowhere, 0, 0)], level.cells & ~self._fixed
        if rides:
            paths = (np.array(path) @ (level.width, 1) for path in level.conveyors)
            links += [(path, np.roll(path, -1)) for path in paths]
        if swaps:  # with no color, it moves only for a tile that matches in its place
            movers = free if colored else free & self.matched
            links += [self._steps(movers & self._open[step] & ahead(free, *step), *step) for step in STEPS]
        if falls:
            links += self._falls(free)
        origins, targets = map(np.concatenate, zip(*links, strict=True))
        return origins, targets

    def _falls(self, free: Mask) -> Iterator[Links]:
        level, (to_rows, to_cols) = self.level, self._next
        rows, cols = np.indices(free.shape)
        falling, portals = free & free[to_rows, to_cols], self._mask([origin for origin, _ in level.portals])
        for way, (down, right) in enumerate(STEPS):
            forward = self._open[down, right]
            falling &= forward | portals | (to_rows != rows + down) | (to_cols != cols + right)
            facing = free & ((0 if level.directions is None else level.directions) == way)
            for side in ((right, down), (-right, -down)) if level.gravity != "straight" else ():
                corner = forward & ahead(self._open[side], down, right) | self._open[side] & ahead(forward, *side)
                step = down + side[0], right + side[1]
                yield self._steps(facing & corner & ahead(free, *step), *step)
        yield np.flatnonzero(falling), (to_rows * level.width + to_cols)[falling]
