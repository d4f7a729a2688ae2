"""Lay out a level: mechanics from the table, in designed patterns on a designed board.

A design's *load* runs from 0 to 100, and says how much there is to do. No draw depends on it, so one design can be
made lighter or heavier and keep its look. Past the two ends, only its goals go on shrinking or growing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from noripan._core.arrays import Array, Mask
from noripan._core.draws import Draws
from noripan._core.values import Cell
from noripan.match3 import _shapes
from noripan.match3._codes import KNOWN_PIECES, Special
from noripan.match3._layers import LATER_LAYERS
from noripan.match3._level import Level
from noripan.match3._mechanics import ALL, KINDS, MECHANICS, Mechanic, Part, Span
from noripan.match3._shapes import BOARDS, PATTERNS, Frame

LIGHTEST, FULL = -35, 100
USUAL_CELLS = 72  # of a 9x9 board with its holes
CLEAR_ROWS = 2  # at the top, or a blocker would starve the board
COLLECTED = (14, 70)  # tiles of each color that a goal asks for
ROOMS = ("box", "spine", "banks", "columns", "bed")  # the patterns whose outlines are long and straight
PENS = (*ROOMS, "diamond", "disc", "ring", "plus", "pyramid", "valley", "band", "twins", "bow")  # or at least whole
UP = LATER_LAYERS["directions"].symbols.index("^")


class Misfit(Exception):
    """The board has no room for a mechanic."""


@dataclass(frozen=True)
class Design:
    """All that decides a level but its load and its move limit."""

    seed: int
    height: int
    width: int
    colors: int
    mechanics: tuple[str, ...]
    gentle: bool = False  # pieces keep to their fewest layers
    collects: bool = False  # it has a goal of colors even where a mechanic brings one
    lightest: int = LIGHTEST  # the least load that it may be given
    furnished: int = 0  # the fewest cells that start with a piece
    first_version: bool = False  # of the level format: its mechanics must be of that version too

    def level(self, load: int, move_limit: int) -> Level | None:
        """None if the parts do not fit together."""
        try:
            return Sketch(self, load).level(move_limit)
        except Misfit:
            return None


class Sketch:
    def __init__(self, design: Design, load: int) -> None:
        self.design, self.load, self.draws = design, load, Draws(design.seed, 0)
        self.frame = Frame(design.height, design.width)
        self.shape = self.draws.choice(list(BOARDS))
        if (cells := _shapes.board(self.shape, self.frame, self.size())) is None:
            raise Misfit
        self.cells = cells
        self.taken = ~cells  # by a piece that is in or over a tile's place
        self.furnished = np.zeros_like(cells)
        self.focus: Mask | None = None  # where the next pattern goes first, so that the flow bears on a goal
        self.fields: dict[str, Any] = {"kinds": {}, "pieces": {}, "spawners": [], "goals": {}}

    def level(self, move_limit: int) -> Level:
        design = self.design
        mechanics = [MECHANICS[name] for name in design.mechanics]
        # What shapes the board goes first, then what other goals gather round, then what needs the most room.
        mechanics.sort(key=lambda each: (not each.flow, bool(each.goals), "large" not in each.roles))
        for mechanic in mechanics:
            self.add(mechanic)
        if self.furnished.sum() < design.furnished:
            raise Misfit
        if design.collects or not self.fields["goals"]:
            self.collect()
        name = f"{', '.join(design.mechanics) or 'colors'} on the {self.shape}"
        return Level(name=name, cells=self.cells, colors=design.colors, move_limit=move_limit, **self.fields)

    def size(self) -> int:
        return self.frame.scaled(self.draws.between(20, 36))

    def amount(self, span: Span, load: int | None = None) -> int:
        low, high = span
        return max(1, low + ((high - low) * (self.load if load is None else load) + FULL // 2) // FULL)

    def count(self, part: Part) -> int:
        wanted = self.amount(part.count, min(max(self.load, 0), FULL))
        return max(2, wanted * int(self.cells.sum()) // USUAL_CELLS)

    def depth(self, part: Part) -> int:
        return self.amount(part.layers, 0 if self.design.gentle else min(max(self.load, 0), FULL))

    def order(self, names: Sequence[str] = tuple(PATTERNS)) -> Array:
        return PATTERNS[self.draws.choice(names)](self.frame, self.size())

    def add(self, mechanic: Mechanic) -> None:
        if mechanic.flow:
            FLOWS[mechanic.flow](self)
        names = [*(part.piece for part in mechanic.parts), *mechanic.kinds]
        self.fields["kinds"] |= {name: KINDS[name] for name in names if name in KINDS}
        placed = [self.place(part, LAYOUTS[part.layout](self, part)) for part in mechanic.parts]
        for name, value in mechanic.fields.items():
            self.fields[name] = self.fields[name] + value if name == "spawners" else value
        for name, goal in mechanic.goals.items():
            self.fields["goals"] |= self.goal(name, goal, placed[0] if placed else 0)

    def goal(self, name: str, goal: Span | str, placed: int) -> dict[str, int]:
        """Under a load of 0 a board keeps its pieces, and a goal asks for only some of them."""
        if isinstance(goal, tuple):
            return {name: _rounded(self.amount(goal))}
        if name == "jelly" or self.design.first_version:
            return {name if name == "jelly" else "blockers": True}
        if goal == ALL and self.load >= 0:
            return {name: True}
        return {name: max(1, placed * (FULL + 2 * min(0, self.load)) // FULL)}

    def place(self, part: Part, layers: Array) -> int:
        """Returns how many pieces it is."""
        if not layers.any():
            raise Misfit
        if part.piece in KINDS:
            self.fields["pieces"][part.piece] = layers
        elif part.piece in KNOWN_PIECES[: Special.INGREDIENT + 1]:
            self.fields["special_tiles"] = self.fields.get("special_tiles", 0) + layers * KNOWN_PIECES.index(part.piece)
        else:
            self.fields[part.piece] = np.maximum(layers, part.piece == "durability")
        self.furnished |= layers.any(axis=0) if layers.ndim == 3 else layers > 0
        if _place_of(part) in ("tile", "cover"):
            self.taken = self.taken | (layers > 0)
        if _blocks_falls(part):
            self.fields["gravity"] = self.draws.choice(("straight", "slide")) if self.design.first_version else "both"
        traits = KINDS.get(part.piece, {})
        return int(np.count_nonzero(layers)) // int(traits.get("height", 1) * traits.get("width", 1))

    def collect(self) -> None:
        """Where the flow has no other goal to bear on, tiles of a wanted color start in it."""
        colors = self.draws.shuffled(range(1, self.design.colors + 1))[: self.draws.between(1, 3)]
        amount = self.amount(COLLECTED) * int(self.cells.sum()) // USUAL_CELLS
        if self.fields["goals"]:
            colors, amount = colors[:1], amount + COLLECTED[0] // 2  # it has the other goals' moves to be met in
        elif self.focus is not None:
            checks = (self.frame.top + self.frame.left) % 2 == 0
            self.fields["board"] = colors[0] * (self.focus & ~self.taken & checks)
        self.fields["goals"] |= {f"color{color}": _rounded(max(3, amount)) for color in colors}

    def room(self, part: Part) -> Mask:
        if _place_of(part) in ("floor", "buried"):
            return self.cells
        return np.asarray(~self.taken & (self.frame.top >= (CLEAR_ROWS if _blocks_falls(part) else 1)))

    def carve(self, holes: Mask) -> None:
        self.cells = _shapes.in_lines(self.cells & ~holes)
        self.taken = ~self.cells
        if 100 * self.cells.sum() < _shapes.LEAST_PERCENT * self.cells.size:
            raise Misfit

    def ends(self, last: bool) -> Mask:
        """The highest cell of each column, or the lowest."""
        step = -1 if last else 1
        return np.asarray(self.cells & (self.cells[::step].cumsum(axis=0)[::step] == 1))


def _rounded(amount: int) -> int:
    """As a designer would write it."""
    return amount if amount < 1000 else amount // 100 * 100


def _place_of(part: Part) -> str:
    return "floor" if part.piece == "jelly" else str(KINDS.get(part.piece, {}).get("where", "tile"))


def _blocks_falls(part: Part) -> bool:
    if (traits := KINDS.get(part.piece)) is None:
        return part.piece in ("crates", "cages", "spreaders")
    return bool(traits.get("holds") or (_place_of(part) in ("tile", "edge") and not traits.get("falls")))


def _listed(cells: Mask) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(cells).tolist()]


def _stage(order: Array, allowed: Mask, wanted: int) -> Mask:
    cells = _shapes.first_cells(order, allowed, wanted)
    if not 2 * wanted <= 3 * cells.sum() <= 5 * wanted + 3:
        raise Misfit
    return cells


# Layouts: each gives the layers of a part on every cell.


def _pattern(sketch: Sketch, part: Part) -> Array:
    """The half of it that grew first has a layer more than the rest."""
    order, room, wanted = sketch.order(), sketch.room(part), sketch.count(part)
    if sketch.focus is not None:
        room, sketch.focus = room & sketch.focus, None
        wanted = min(wanted, int(room.sum()))
    cells, depth = _stage(order, room, wanted), sketch.depth(part)
    core = _shapes.first_cells(order, cells, wanted // 2)
    return np.where(core, depth, cells * max(part.layers[0], depth - 1))


def _spaced(sketch: Sketch, part: Part) -> Array:
    """Clear of the bottom, where matches are few. Neighbors would be a combo for free, so they need a load under 0."""
    frame = sketch.frame
    apart = ((frame.across + frame.top) % 2 == sketch.draws.below(2)) & (frame.across + frame.width % 2 > 0)
    room = sketch.room(part) & (apart | (sketch.load < 0)) & (frame.bottom > 1)
    return _stage(sketch.order(), room, sketch.count(part)).astype(np.uint8)


def _leavers(sketch: Sketch, part: Part) -> Array:
    """One to a column, clear of the sides, and the higher the heavier the level is."""
    frame = sketch.frame
    height = min(frame.height - 1, max(2, sketch.amount((frame.height // 2, frame.height + 2))))
    line = frame.bottom + sketch.draws.choice([0, frame.across // 2, frame.side // 2, frame.across % 2]) == height
    spaced = sketch.draws.choice([frame.across % 2 == 0, frame.across % 2 == 1, frame.across > 0])
    room = line & spaced & ~sketch.taken & (frame.side > 0) & (frame.bottom > 1)
    if (cells := _shapes.first_cells(frame.across, room, sketch.count(part))).sum() < 2:
        raise Misfit
    return cells.astype(np.uint8)


def _rectangles(sketch: Sketch, part: Part) -> Mask:
    """Large pieces in mirrored pairs, of which no two on a side touch."""
    height, width = KINDS[part.piece]["height"], KINDS[part.piece]["width"]
    order, room, found = sketch.order(), sketch.room(part).copy(), np.zeros_like(sketch.cells)
    corners = _listed((sketch.frame.bottom >= height - 1) & (sketch.frame.left + width <= sketch.frame.width // 2))
    pairs = max(1, sketch.count(part) // 2)
    for row, col in sorted(corners, key=lambda at: order[at[0] : at[0] + height, at[1] : at[1] + width].sum()):
        box = np.s_[row : row + height, col : col + width]
        if pairs and (room & room[:, ::-1])[box].all():
            found[box], pairs = True, pairs - 1
            room &= ~_beside(found)
    return found | found[:, ::-1]


def _beside(cells: Mask) -> Mask:
    """With their four neighbors."""
    wide = np.pad(cells, 1)
    return np.asarray(cells | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:])


def _buried(sketch: Sketch, part: Part) -> Array:
    cells, depth = _rectangles(sketch, part), sketch.depth(part)
    sketch.fields["pieces"]["grass"] = np.where(cells, depth, _beside(cells) & sketch.cells)
    return cells.astype(np.uint8)


def _fences(sketch: Sketch, part: Part) -> Array:
    region = _stage(sketch.order(PENS), sketch.cells & (sketch.frame.top >= CLEAR_ROWS), sketch.count(part))
    edges = _shapes.outline(region, sketch.cells)
    if edges.sum() < part.count[0]:
        raise Misfit
    return edges * sketch.depth(part)


def _walls(sketch: Sketch, part: Part) -> Array:
    """Rooms, whose ceilings have a gap in every other column."""
    frame = sketch.frame
    sketch.focus = _stage(sketch.order(ROOMS), sketch.cells & (frame.top >= CLEAR_ROWS), sketch.count(part))
    edges = _shapes.outline(sketch.focus, sketch.cells)
    edges[1] &= frame.across % 2 == 1
    if edges.sum() < frame.height:
        raise Misfit
    return edges.astype(np.uint8)


LAYOUTS: dict[str, Callable[[Sketch, Part], Array]] = {
    "pattern": _pattern,
    "spaced": _spaced,
    "leavers": _leavers,
    "blocks": lambda sketch, part: _rectangles(sketch, part) * sketch.depth(part),
    "buried": _buried,
    "fences": _fences,
    "walls": _walls,
}


# Flows: each sets how tiles move, before any piece is placed.


def _belts(sketch: Sketch) -> None:
    """A loop round the middle, or two belts that run opposite ways."""
    frame, style, reach = sketch.frame, sketch.draws.below(3), sketch.draws.between(1, 2)
    if style == 0:
        cells = np.maximum(frame.across, frame.down) == 2
        (top, _), *_, (_, right) = ring = _listed(cells)
        outward = [(row, col) for row, col in ring if row == top or col == right]
        paths = [outward + [cell for cell in reversed(ring) if cell not in outward]]
    else:
        cells = sketch.cells & ((frame.down if style == 1 else frame.across) == reach + style - 1)
        first = frame.top < frame.bottom if style == 1 else frame.left == frame.side
        paths = [_listed(cells & first), _listed(cells & ~first)[::-1]]
    steps = [np.abs(np.diff(path, axis=0)).sum() if len(path) > 4 else 0 for path in paths]
    if (cells & ~sketch.cells).any() or steps != [len(path) - 1 for path in paths]:
        raise Misfit
    sketch.fields["conveyors"], sketch.focus = paths, cells


def _portals(sketch: Sketch) -> None:
    """A gap cuts the board in two, and one half gets only the tiles that leave the other."""
    frame = sketch.frame
    if sketch.draws.chance(50):
        sketch.carve(frame.across == 0)
        far = frame.left != frame.side
        outs, ins = (sorted(_listed(cells.T)) for cells in (sketch.ends(True) & ~far, sketch.ends(False) & far))
        pairs = [(a[::-1], b[::-1]) for a, b in zip(outs, ins, strict=True)]
    else:
        sketch.carve(frame.down == 0)
        far, rim = frame.top > frame.bottom, sketch.cells & (frame.down == 1)
        outs, ins = _listed(rim & ~far), _listed(rim & far)
        if len(outs) != len(ins):
            raise Misfit
        pairs = list(zip(outs, reversed(ins), strict=True))
    sketch.fields["portals"], sketch.focus = pairs, far & sketch.cells


def _updraft(sketch: Sketch) -> None:
    frame = sketch.frame
    rising = sketch.draws.choice([frame.across < 2, frame.side < 2, frame.side < 3, frame.left > frame.side])
    sketch.fields["directions"], sketch.focus = UP * (rising & sketch.cells), rising & sketch.cells


def _fountain(sketch: Sketch) -> None:
    """Refills enter at the peak, and slide down both slopes."""
    frame, reach = sketch.frame, sketch.draws.between(0, 1)
    sketch.carve(frame.across > frame.top + reach)
    sketch.fields["spawn_cells"], sketch.fields["gravity"] = sketch.ends(False) & (frame.across <= reach), "both"
    sketch.focus = sketch.cells & (frame.across > reach)


def _exits(sketch: Sketch) -> None:
    across = sketch.frame.across
    columns = sketch.draws.choice([across < 2, across < 3, across % 2 == 0, across % 2 == 1])
    sketch.fields["exits"] = sketch.ends(True) & columns


FLOWS: dict[str, Callable[[Sketch], None]] = {
    "belts": _belts,
    "portals": _portals,
    "updraft": _updraft,
    "fountain": _fountain,
    "exits": _exits,
}
