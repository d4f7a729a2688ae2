"""The plain model's kinds, pieces and board: what is where, what matches, and what counts toward a goal."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, groupby, product

import numpy as np

WORD = 2**64 - 1
REFILL_STREAM = slice(16, 32)  # in a game's opaque state: after its header
DOWN, UP, LEFT, RIGHT = WAYS = (1, 0), (-1, 0), (0, -1), (0, 1)


class Xoroshiro:
    def __init__(self, low, high):
        self.low, self.high = low, high

    def draw(self):
        def rotate(word, by):
            return (word << by | word >> 64 - by) & WORD

        result = (rotate((self.low + self.high) & WORD, 17) + self.low) & WORD
        both = self.low ^ self.high
        self.low, self.high = rotate(self.low, 49) ^ both ^ (both << 21 & WORD), rotate(both, 28)
        return result

    def choose(self, cells):
        while (scaled := (self.draw() >> 32) * len(cells)) % 2**32 < 2**32 % len(cells):
            pass
        return in_order(cells)[scaled >> 32]


def in_order(cells):
    return sorted(cells, key=lambda cell: (cell[1], -cell[0]))


def step(cell, way):
    return cell[0] + way[0], cell[1] + way[1]


def neighbors(cells):
    return {step(cell, way) for cell in cells for way in WAYS}


def numbers_in(grid):
    """The cells that are not 0, with their values."""
    return {(r, c): value for r, row in enumerate(grid.tolist()) for c, value in enumerate(row) if value}


@dataclass(eq=False)
class Kind:
    name: str
    where: str = "tile"
    layers: int = 1
    height: int = 1
    width: int = 1
    falls: bool = False
    swaps: bool = False
    colored: bool = False
    holds: bool = False
    stops_blasts: bool = False
    exits: bool = False
    hit_by: tuple | None = None
    color: int = 0
    key: str | None = None
    becomes: str | None = None
    blast: str | None = None
    spreads: str | None = None
    emits: str | None = None
    every: int = 1
    countdown: int = 0
    unless_hit: bool = False

    def __post_init__(self):
        if self.hit_by is not None:
            return
        spared = self.where in ("edge", "buried") or self.spreads == "under_matches"
        if spared or ((self.exits or self.key) and not self.colored):
            self.hit_by = ()
        elif self.color:
            self.hit_by = ("match",) if self.where == "floor" else ("beside",)
        else:
            self.hit_by = ("beside", "blast") if self.where == "tile" and not self.colored else ("match", "blast")

    @property
    def first_timer(self):
        return self.countdown or (self.every if self.emits else 0)

    @property
    def is_blocker(self):
        return self.where not in ("floor", "buried") and not self.colored and bool(self.hit_by or self.key)


# Plain tiles and specials are written as kinds too, though the docs do not call them so.
PLAIN, ROW, COLUMN, AREA, HOMING, COLOR = TILES = [
    Kind(name, falls=True, swaps=True, colored=name != "color", hit_by=("match", "blast"))
    for name in ("plain", "row", "column", "area", "homing", "color")
]
SPECIALS = TILES[1:]
PREDEFINED = [
    Kind("ingredient", falls=True, swaps=True, exits=True),
    Kind("cage", where="cover", holds=True),
    Kind("jelly", where="floor"),
    Kind("crate"),
    Kind("spreader", spreads="each_move", unless_hit=True),
]
SPECIAL_TILES = [*TILES, PREDEFINED[0]]
OWN_LAYERS = {"cage": "cages", "jelly": "jelly", "crate": "crates", "spreader": "spreaders"}


@dataclass(eq=False)
class Piece:
    """A large one is the same object on each of its cells."""

    kind: Kind
    layers: int = 1
    color: int = 0
    timer: int = 0
    rests: bool = False


class Board:
    def __init__(self, game):
        """All is from the level's fields, but the colors that were dealt and the random stream."""
        self.level = level = game.level
        self.cells = set(numbers_in(level.cells))
        self.kinds = [*PREDEFINED, *(Kind(name, **traits) for name, traits in level.kinds.items())]
        self.named = {kind.name: kind for kind in (*SPECIALS, *self.kinds)}
        self.places = {where: {} for where in ("tile", "cover", "floor", "buried", "edge")}
        self.tiles, self.covers, self.floors, self.buried, self.edges = self.places.values()
        self.score = self.cleared = 0
        self.counted = Counter()
        self.seen = Counter()  # the rules that took effect
        for kind in self.kinds[1:]:
            self.lay(kind, getattr(level, OWN_LAYERS[kind.name]) if kind in PREDEFINED else level.pieces[kind.name])
        for cell in self.cells - self.tiles.keys():
            self.tiles[cell] = Piece(SPECIAL_TILES[level.special_tiles[cell]], int(level.durability[cell]))
        for cell, timer in numbers_in(level.timers).items() if level.timers is not None else ():
            self.tiles[cell].timer = timer
        self.take_colors(game)

    def lay(self, kind, grid):
        if kind.where == "edge":
            for way, side in zip((RIGHT, DOWN), grid, strict=True):
                self.edges |= {(cell, step(cell, way)): Piece(kind, n) for cell, n in numbers_in(side).items()}
            return
        place = self.places[kind.where]
        for cell, layers in numbers_in(grid.astype(np.uint8)).items():
            if cell not in place:
                block = [step(cell, offset) for offset in product(range(kind.height), range(kind.width))]
                place |= dict.fromkeys(block, Piece(kind, layers, timer=kind.first_timer))

    def take_colors(self, game):
        for cell, color in numbers_in(game.board).items():
            self.tiles[cell].color = color
        self.rng = Xoroshiro(*game._copy_memory()[REFILL_STREAM].view("<u8").tolist())

    def color_for(self, number):
        """From 15 random bits."""
        weights = list(accumulate(self.level.weights or [1] * self.level.colors))
        return 1 + sum(number >= 32768 * each // weights[-1] for each in weights)

    def cells_of(self, *kinds):
        places = {kind.where for kind in kinds}
        return {cell for where in places for cell, piece in self.places[where].items() if piece.kind in kinds}

    def kind_at(self, cell):
        return self.tiles[cell].kind if cell in self.tiles else None

    def color(self, cell):
        return self.tiles[cell].color if cell in self.tiles else 0

    def of_color(self, color):
        return {cell for cell, tile in self.tiles.items() if tile.color == color}

    def held(self, cell):
        return cell in self.covers and self.covers[cell].kind.holds

    def edge_between(self, a, b):
        return self.edges.get((a, b)) or self.edges.get((b, a))

    def breakable(self, cell):
        """A plain tile or a special that one hit clears."""
        return self.kind_at(cell) in TILES and self.tiles[cell].layers == 1 and cell not in self.covers

    def ordinary(self):
        return set(filter(self.breakable, self.cells_of(PLAIN)))

    def is_colorless_piece(self, cell):
        return cell in self.tiles and not self.tiles[cell].color and self.kind_at(cell) is not COLOR

    def is_solid(self, cell):
        """Whether what is there keeps everything from its floor."""
        return cell in self.covers or (self.is_colorless_piece(cell) and not self.kind_at(cell).exits)

    def shown_colors(self):
        hidden = {cell for cell, cover in self.covers.items() if "match" not in cover.kind.hit_by}
        return {cell: tile.color for cell, tile in self.tiles.items() if tile.color and cell not in hidden}

    def matches(self):
        """Each run and square, as (the special that its shape leads to, cells)."""
        rows, cols, colors = range(self.level.height), range(self.level.width), self.shown_colors()
        lines = [(ROW, [(r, c) for c in cols]) for r in rows] + [(COLUMN, [(r, c) for r in rows]) for c in cols]
        runs = [(way, set(run)) for way, line in lines for color, run in groupby(line, colors.get) if color]
        found = [(way, run) for way, run in runs if len(run) >= 3]
        for (r, c), color in colors.items() if self.level.homing else ():
            if color == colors.get((r + 1, c)) == colors.get((r, c + 1)) == colors.get((r + 1, c + 1)):
                found.append((HOMING, {(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)}))
        return found

    def count(self, name, number=1):
        self.counted[name] += number
        self.add_score(number * self.level.scores.get(name, 0) * (name != "tile"))

    def add_score(self, points):
        self.score += points
        self.counted["score"] += points

    def goal_left(self, name):
        amount = self.level.goals.get(name, 0)
        if amount is not True:
            return max(0, amount - self.counted[name])
        kinds = [kind for kind in self.kinds if (kind.is_blocker if name == "blockers" else kind.name == name)]
        if kinds and kinds[0].spreads == "under_matches":
            return len(self.cells - self.cells_of(*kinds))
        pieces = {piece for place in self.places.values() for piece in place.values() if piece.kind in kinds}
        return sum(piece.layers for piece in pieces)

    def goals_left(self):
        return {name: self.goal_left(name) for name in self.level.goals}


def goal_for(kind):
    return "ingredients" if kind.name == "ingredient" else kind.name
