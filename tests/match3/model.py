"""The rules of docs/match3-rules.md, cell by cell and slowly. It shares no code with the kernels."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, groupby

ROW, COLUMN, AREA, HOMING, COLOR, INGREDIENT = range(1, 7)
WORD = 2**64 - 1
REFILL_STREAM = slice(528, 544)  # in a game's opaque state: after its header and its planes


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


def neighbors(cells):
    return {(row + r, col + c) for row, col in cells for r, c in ((0, 1), (1, 0), (0, -1), (-1, 0))}


@dataclass
class Tile:
    color: int
    special: int = 0
    durability: int = 1


class Model:
    def __init__(self, game):
        """Copy a game that has just been dealt."""
        self.level = level = game.level
        self.cells = {(r, c) for r in range(level.height) for c in range(level.width) if level.cells[r, c]}
        self.jelly, self.crates, self.cages, self.spreaders = (
            Counter({cell: int(layer[cell]) for cell in self.cells if layer[cell]})
            for layer in (level.jelly, level.crates, level.cages, level.spreaders)
        )
        self.score = self.cleared = 0
        self.collected, self.seen = Counter(), Counter()
        self.take_tiles(game)
        self.due = int("ingredients" in level.goals and not self.with_special(INGREDIENT))

    def take_tiles(self, game):
        self.tiles = tiles_of(game)
        self.rng = Xoroshiro(*game._copy_memory()[REFILL_STREAM].view("<u8").tolist())

    def with_special(self, *kinds):
        return {cell for cell, tile in self.tiles.items() if tile.special in kinds}

    def of_color(self, color):
        return {cell for cell, tile in self.tiles.items() if tile.color == color}

    def movable(self, cell):
        return cell in self.tiles and not self.cages[cell]

    def breakable(self, cell):
        return self.movable(cell) and self.tiles[cell].durability == 1 and self.tiles[cell].special != INGREDIENT

    def ordinary(self):
        return {cell for cell in self.with_special(0) if self.breakable(cell)}

    def empty(self, cell):
        return cell in self.cells and cell not in self.tiles and not self.crates[cell] and not self.spreaders[cell]

    def color(self, cell):
        return self.tiles[cell].color if cell in self.tiles else 0

    def goals_left(self):
        left = {name: max(0, amount - self.collected[name]) for name, amount in self.level.goals.items()}
        everything = {"jelly": self.jelly.total(), "blockers": (self.crates + self.cages + self.spreaders).total()}
        return {name: everything.get(name, amount) for name, amount in left.items()}

    def matches(self, rows=None, cols=None):
        """Each run and square, as (direction, cells)."""
        height, width = self.level.height, self.level.width
        lines = [(ROW, [(r, c) for c in range(width)]) for r in rows or range(height)]
        lines += [(COLUMN, [(r, c) for r in range(height)]) for c in cols or range(width)]
        runs = [(way, set(run)) for way, line in lines for color, run in groupby(line, self.color) if color]
        found = [(way, run) for way, run in runs if len(run) >= 3]
        for r, c in self.tiles if self.level.homing else ():
            if (
                0
                != self.color((r, c))
                == self.color((r + 1, c))
                == self.color((r, c + 1))
                == self.color((r + 1, c + 1))
            ):
                found.append((HOMING, {(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)}))
        return found

    def exchange(self, a, b):
        self.tiles[a], self.tiles[b] = self.tiles[b], self.tiles[a]

    def is_combo(self, a, b):
        kinds = {self.tiles[a].special, self.tiles[b].special}
        return INGREDIENT not in kinds and (COLOR in kinds or 0 not in kinds)

    def legal_moves(self):
        moves = set()
        for a in self.tiles:
            for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)):
                if self.movable(a) and self.movable(b):
                    self.exchange(a, b)
                    if self.is_combo(a, b) or self.matches({a[0], b[0]}, {a[1], b[1]}):
                        moves.add((a, b))
                    self.exchange(a, b)
        return moves

    def near(self, center, rows, cols):
        return {(r, c) for r, c in self.cells if abs(r - center[0]) <= rows and abs(c - center[1]) <= cols}

    def combo(self, a, b):
        """The cells hit, and the specials that have fired already."""
        if not self.is_combo(a, b):
            return set(), set()
        wild, other = (a, b) if self.tiles[a].special == COLOR else (b, a)
        kinds = sorted(ROW if self.tiles[cell].special == COLUMN else self.tiles[cell].special for cell in (a, b))
        self.seen[tuple(kinds)] += 1
        if kinds == [COLOR, COLOR]:
            return set(self.cells), {a, b}
        if COLOR in kinds:
            same = self.of_color(self.color(other))
            for r, c in same & self.ordinary():
                self.tiles[r, c].special = (ROW, COLUMN)[(r + c) % 2] if kinds[0] == ROW else kinds[0]
            return same | {wild}, {wild}
        if HOMING in kinds:
            return {a, b}, set()
        if kinds == [AREA, AREA]:
            return self.near(b, 2, 2), {a, b}
        return self.near(b, AREA in kinds, 99) | self.near(b, 99, AREA in kinds), {a, b}

    def blast(self, cell, hit):
        special = self.tiles[cell].special
        if special == COLOR:
            return max((self.of_color(color) - hit for color in range(1, 8)), key=len)
        if special == HOMING:
            wanted = {at for at in self.tiles if self.goals_left().get(f"color{self.color(at)}")}
            blockers = set(self.crates + self.cages + self.spreaders)
            for choices in (blockers, set(+self.jelly), wanted, set(self.tiles) - self.of_color(0)):
                if choices - hit:
                    return {self.rng.choose(choices - hit)}
            return set()
        return self.near(cell, *{ROW: (0, 99), COLUMN: (99, 0), AREA: (1, 1)}[special])

    def rewards(self, matches, swapped):
        groups = []
        for match in matches:
            joined = [group for group in groups if any(match[1] & cells for _, cells in group)]
            groups = [group for group in groups if group not in joined] + [sum(joined, [match])]
        for group in groups:

            def cells(ways, least, group=group):
                return {cell for way, run in group if way in ways and len(run) >= least for cell in run}

            earners = {
                COLOR: cells((ROW, COLUMN), 5),
                AREA: cells((ROW,), 3) & cells((COLUMN,), 3),
                **{way: cells((way,), 4) for way in (ROW, COLUMN, HOMING)},
            }
            special = next((special for special, found in earners.items() if found), None)
            if hosts := set(filter(self.breakable, earners.get(special, ()))):
                host = in_order(hosts & swapped or hosts)[0]
                yield host, Tile(0 if special == COLOR else self.color(host), special)

    def wave(self, number, hit, fired, swapped):
        matches = self.matches()
        matched = {cell for _, cells in matches for cell in cells}
        hit = hit | matched
        made = dict(self.rewards(matches, swapped)) if self.level.specials else {}
        while loaded := set(filter(self.breakable, hit - fired - self.with_special(0))):
            fired = fired | {cell := in_order(loaded)[0]}
            hit |= self.blast(cell, hit)
        for cell in hit | neighbors(matched):
            if self.crates[cell] or self.spreaders[cell]:
                (self.crates if self.crates[cell] else self.spreaders)[cell] -= 1
            elif cell in hit:
                self.strike(cell, number)
        self.tiles.update(made)
        return bool(hit)

    def strike(self, cell, wave):
        if self.cages[cell]:
            self.cages[cell] = 0
        elif cell in self.tiles and self.tiles[cell].durability > 1:
            self.tiles[cell].durability -= 1
        else:
            self.jelly[cell] = max(0, self.jelly[cell] - 1)
            if self.breakable(cell):
                self.collected.update({f"color{self.tiles.pop(cell).color}": 1, "score": 20 * wave})
                self.score += 20 * wave
                self.cleared += 1

    def columns(self):
        lines = ([(r, c) for r in range(self.level.height) if (r, c) in self.cells] for c in range(self.level.width))
        return [line for line in lines if line]

    def drop_one_row(self):
        moved = False
        for column in self.columns():
            for lower, upper in zip(column[::-1], column[-2::-1], strict=False):
                passable = self.level.gravity == "straight" or lower[0] == upper[0] + 1
                if passable and self.empty(lower) and self.movable(upper):
                    self.tiles[lower], moved = self.tiles.pop(upper), True
        if entering := {column[0] for column in self.columns() if self.empty(column[0])}:
            words = [self.rng.draw() for _ in range(0, self.level.width, 4)]
            weights = list(accumulate(self.level.weights or [1] * self.level.colors))
            for row, col in entering:
                number = (words[col // 4] >> 16 * (col % 4) & 0xFFFF) >> 1
                self.tiles[row, col] = Tile(1 + sum(number >= 32768 * each // weights[-1] for each in weights))
            if self.due:
                self.due -= 1
                self.tiles[self.rng.choose(entering)] = Tile(0, INGREDIENT)
        return moved or entering

    def slide(self, side):
        sliding = [(r, c) for r, c in self.tiles if self.movable((r, c)) and self.empty((r + 1, c + side))]
        self.tiles.update({(r + 1, c + side): self.tiles.pop((r, c)) for r, c in sliding})
        return sliding

    def settle(self):
        side = 1
        while True:
            while self.drop_one_row():
                pass
            if self.level.gravity == "slide" and (self.slide(side) or self.slide(-side)):
                side = -side
                continue
            leaving = {column[-1] for column in self.columns() if self.movable(column[-1])} & self.with_special(
                INGREDIENT
            )
            if not leaving:
                return
            for cell in leaving:
                del self.tiles[cell]
                self.collected["ingredients"] += 1
            needed = self.goals_left().get("ingredients", 0) - len(self.with_special(INGREDIENT))
            self.due = max(0, min(self.due + len(leaving), needed))

    def swap(self, a, b):
        """Return "WON" or "ENDLESS" if the move ends the game that way. A shuffle is left to the kernel."""
        spreaders = self.spreaders.total()
        self.exchange(a, b)
        start, waves = (*self.combo(a, b), {a, b}), 0
        while waves < 256 and self.wave(waves + 1, *start):
            self.settle()
            start, waves = (set(), set(), set()), waves + 1
        if self.level.goals and not any(self.goals_left().values()):
            return "WON"
        if waves == 256:
            return "ENDLESS"
        if self.spreaders.total() == spreaders and (prey := neighbors(+self.spreaders) & self.ordinary()):
            del self.tiles[cell := self.rng.choose(prey)]
            self.spreaders[cell] = 1
        return None


def tiles_of(game):
    board, special, durability = game.board.tolist(), game.special_tiles.tolist(), game.durability.tolist()
    cells = ((r, c) for r in range(game.level.height) for c in range(game.level.width))
    return {
        (r, c): Tile(board[r][c], special[r][c], durability[r][c]) for r, c in cells if board[r][c] or special[r][c]
    }
