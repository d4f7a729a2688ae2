"""The plain model's flow: where each cell leads, and how tiles fall, slide, enter and leave."""

from collections import Counter
from dataclasses import dataclass
from math import inf

from .model_board import DOWN, LEFT, PLAIN, RIGHT, UP, WAYS, Board, Kind, Piece, goal_for, in_order, numbers_in, step


@dataclass
class Spawner:
    piece: Kind
    chance: float = 0
    every: int = 0
    least: int = 0
    most: float = inf
    limit: float = inf
    cells: tuple | None = None
    owed: int = 0
    given: int = 0


def sides_of(way):
    return (RIGHT, LEFT) if way in (DOWN, UP) else (DOWN, UP)


def reached_from(cell, links):
    """In one link or more. `links` gives the cells that each leads to."""
    reached, front = set(), {cell}
    while front := {after for each in front for after in links(each)} - reached:
        reached |= front
    return reached


class Flow:
    def __init__(self, level, cells):
        given = [level.directions, level.spawn_cells, level.exits]
        has_edge = any(traits.get("where") == "edge" for traits in level.kinds.values())
        self.is_routed = has_edge or bool(level.portals) or any(grid is not None for grid in given)
        self.way = {cell: DOWN if level.directions is None else WAYS[level.directions[cell]] for cell in cells}
        self.portals = dict(level.portals)
        self.next = {cell: ahead for cell in cells if (ahead := self.portals.get(cell) or self.ahead_of(cell))}
        self.spawns = cells - {*self.next.values()} if level.spawn_cells is None else {*numbers_in(level.spawn_cells)}
        self.exits = cells - self.next.keys() if level.exits is None else {*numbers_in(level.exits)}
        self.jumps = {a for a, b in self.next.items() if a in self.portals or b != step(a, self.way[a])}
        if level.gravity == "slide":
            self.next = {a: b for a, b in self.next.items() if a in self.portals or a not in self.jumps}
        self.cut = set()
        for cell in in_order(self.portals) + in_order(cells):
            if cell in reached_from(cell, self.falls_to):
                del self.next[cell]
                self.cut.add(cell)
        self.jumps &= self.next.keys() if self.is_routed else set()
        self.slides = {}
        if level.gravity != "straight":
            links = {cell: self.falls_to(cell) | set(self.corners(cell).values()) for cell in cells}
            reach = {cell: reached_from(cell, links.get) if self.is_routed else () for cell in cells}
            self.slides = {(a, side): b for a in cells for side, b in self.corners(a).items() if a not in reach[b]}

    def ahead_of(self, cell):
        """The next cell, past any holes, unless it faces this one."""
        way = self.way[cell]
        for _ in range(16):
            if (cell := step(cell, way)) in self.way:
                return None if step(way, self.way[cell]) == (0, 0) else cell
        return None

    def falls_to(self, cell):
        return {self.next[cell]} if cell in self.next else set()

    def corners(self, cell):
        way = self.way[cell]
        return {side: to for side in sides_of(way) if (to := step(step(cell, way), side)) in self.way}


class FallingBoard(Board):
    def __init__(self, game):
        super().__init__(game)
        self.flow = Flow(self.level, self.cells)
        self.spawners = [Spawner(**{**each, "piece": self.named[each["piece"]]}) for each in self.level.spawners]
        supplied = [spawner.piece for spawner in self.spawners]
        self.replacements = {
            kind: int(not self.cells_of(kind))
            for kind in self.kinds
            if kind.exits and kind not in supplied and self.level.goals.get(goal_for(kind), True) is not True
        }
        self.spawned = 0  # in this move
        self.key_hits = Counter()

    def new_piece(self, kind, color=0):
        return Piece(kind, kind.layers, color * kind.colored, kind.first_timer, rests=True)

    def count_gone(self, kind, number):
        """For pieces that were cleared or collected, and are off the board."""
        self.count(goal_for(kind), number)
        if any(other.key == kind.name for other in self.kinds):
            self.key_hits[kind.name] = min(8, self.key_hits[kind.name] + number)
        if kind in self.replacements:
            needed = self.goal_left(goal_for(kind)) - len(self.cells_of(kind))
            self.replacements[kind] = max(0, min(self.replacements[kind] + number, needed))

    def is_gap(self, cell):
        return cell not in self.tiles and not self.held(cell)

    def can_leave(self, cell):
        return cell in self.flow.exits and cell in self.tiles and self.kind_at(cell).exits and cell not in self.covers

    def is_loose(self, cell):
        if cell not in self.tiles or not self.tiles[cell].kind.falls or self.held(cell):
            return False
        return not (self.flow.is_routed and self.can_leave(cell))

    def fall(self, cell):
        to = self.flow.next[cell]
        if not self.is_gap(to) or not self.is_loose(cell):
            return False
        if cell not in self.flow.portals and self.edge_between(cell, to):
            self.seen["edge stops a fall"] += 1
            return False
        self.tiles[to] = self.tiles.pop(cell)
        return True

    def fall_to_rest(self):
        flow = self.flow

        def turn(cell):
            """By way, and then the foremost first."""
            way = flow.way[cell]
            return WAYS.index(way), -cell[0] * way[0] - cell[1] * way[1]

        steps, jumps = sorted(flow.next.keys() - flow.jumps, key=turn), in_order(flow.jumps)
        moved = True
        while moved:
            fallen = [cell for cell in steps if flow.next[cell] not in self.tiles and self.fall(cell)]
            fallen += [cell for cell in list(filter(self.is_loose, jumps)) if self.fall(cell)]
            self.seen.update(("falls", flow.way[cell]) for cell in fallen)
            moved = bool(fallen)
            while gaps := sorted(filter(self.is_gap, flow.spawns)):
                self.refill(set({cell[1]: cell for cell in gaps}.values()))
                moved = True

    def refill(self, cells):
        words = [self.rng.draw() for _ in range(0, self.level.width, 4)]
        for row, col in cells:
            self.tiles[row, col] = Piece(PLAIN, color=self.color_for((words[col // 4] >> 16 * (col % 4) & 0xFFFF) >> 1))
        for spawner in self.spawners:
            self.run_spawner(spawner, cells)
        for kind, owed in self.replacements.items():
            if owed and cells:
                self.replacements[kind] -= 1
                self.turn_into(kind, self.rng.choose(cells), cells, "replacement")

    def turn_into(self, kind, cell, plain, why):
        self.tiles[cell] = self.new_piece(kind, self.color(cell))
        plain.remove(cell)
        self.seen[why] += 1

    def run_spawner(self, spawner, plain):
        def present():
            return len(self.cells_of(spawner.piece))

        def own():
            return plain if spawner.cells is None else plain & set(spawner.cells)

        def may_give():
            limits = {"most": present() >= spawner.most, "limit": spawner.given >= spawner.limit}
            self.seen.update(name for name, reached in limits.items() if reached)
            return not any(limits.values()) and self.spawned < 256

        def give(cell, why):
            self.turn_into(spawner.piece, cell, plain, why)
            spawner.owed, spawner.given, self.spawned = 0, spawner.given + 1, self.spawned + 1

        while own() and may_give() and (spawner.owed or present() < spawner.least):
            give(self.rng.choose(own()), "owed" if spawner.owed else "least")
        for cell in in_order(own()) if spawner.chance else ():
            if may_give() and self.rng.draw() >> 32 < int(spawner.chance * 2**32):
                give(cell, "chance")

    def can_slide(self, cell, side):
        to = self.flow.slides.get((cell, side))
        if not to or not self.is_gap(to) or not self.is_loose(cell):
            return False
        corners = step(cell, self.flow.way[cell]), step(cell, side)
        return any(not self.edge_between(cell, via) and not self.edge_between(via, to) for via in corners)

    def slide(self, which):
        for way in WAYS if self.flow.slides else ():
            side = sides_of(way)[which]
            behind = {(row - way[0] - side[0], col - way[1] - side[1]) for row, col in self.cells - self.tiles.keys()}
            if sliding := [cell for cell in behind if self.flow.way.get(cell) == way and self.can_slide(cell, side)]:
                self.tiles |= {self.flow.slides[cell, side]: self.tiles.pop(cell) for cell in sliding}
                self.seen["slides", way] += 1
                return True
        return False

    def settle(self):
        side = departures = 0
        while True:
            self.fall_to_rest()
            if self.slide(side) or self.slide(1 - side):
                side = 1 - side
                continue
            leaving = Counter(self.tiles.pop(cell).kind for cell in list(filter(self.can_leave, self.flow.exits)))
            if not leaving:
                return
            for kind, number in leaving.items():
                self.count_gone(kind, number)
                self.seen["exits"] += kind.name != "ingredient"
            if (departures := departures + 1) >= 256:
                self.replacements = dict.fromkeys(self.replacements, 0)
