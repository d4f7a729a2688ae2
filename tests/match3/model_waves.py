"""The plain model's waves: specials, blasts, hits, and what cleared pieces leave."""

from collections import Counter, defaultdict

from .model_board import (
    AREA,
    COLOR,
    COLUMN,
    DOWN,
    HOMING,
    LEFT,
    PLAIN,
    RIGHT,
    ROW,
    SPECIALS,
    TILES,
    UP,
    in_order,
    neighbors,
    step,
)
from .model_gravity import FallingBoard

ACROSS, UPRIGHT = (LEFT, RIGHT), (UP, DOWN)


def groups_of(matches):
    groups = []
    for match in matches:
        joined = [group for group in groups if any(match[1] & cells for _, cells in group)]
        groups = [group for group in groups if group not in joined] + [sum(joined, [match])]
    return groups


def goal_name(special):
    return "line" if special in (ROW, COLUMN) else special.name


class CascadingBoard(FallingBoard):
    def begin_action(self):
        self.waves = self.spawned = 0
        self.swapped, self.blasted, self.fired, self.kinds_hit = set(), set(), set(), set()

    def near(self, center, rows, cols):
        return {(r, c) for r, c in self.cells if abs(r - center[0]) <= rows and abs(c - center[1]) <= cols}

    def stops_blasts(self, cell):
        return any(cell in place and place[cell].kind.stops_blasts for place in (self.tiles, self.covers))

    def beams(self, sources, ways):
        reached = set(sources)
        for cell, way in ((source, way) for source in sources for way in ways):
            for _ in range(16):
                if (edge := self.edge_between(cell, step(cell, way))) and edge.kind.stops_blasts:
                    self.seen["stops_blasts", "edge"] += 1
                    break
                reached.add(cell := step(cell, way))
                if self.stops_blasts(cell):
                    self.seen["stops_blasts"] += 1
                    break
        return reached

    def roll_out(self, origin, reached):
        for kind in self.kinds:
            if kind.spreads == "under_matches" and origin & self.cells_of(kind):
                fresh = [cell for cell in reached if cell not in self.floors and not self.is_solid(cell)]
                self.floors |= {cell: self.new_piece(kind) for cell in fresh}
                self.count(kind.name, len(fresh))
                self.seen["under_matches"] += len(fresh)

    def add_blast(self, reached, origin=frozenset()):
        self.blasted |= reached & self.cells
        self.roll_out(origin, reached & self.cells)

    def fire(self, cell):
        self.fired.add(cell)
        for name in {self.kind_at(cell).name, goal_name(self.kind_at(cell)), "special"}:
            self.count(name)

    def is_combo(self, a, b):
        if any(cell in self.covers or self.is_colorless_piece(cell) for cell in (a, b)):
            return False
        kinds = self.kind_at(a), self.kind_at(b)
        return COLOR in kinds or all(kind in SPECIALS for kind in kinds)

    def combo(self, a, b):
        """`b` is the cell moved to."""
        kinds = sorted((kind for cell in (a, b) if (kind := self.kind_at(cell)) in SPECIALS), key=SPECIALS.index)
        if len(kinds) == 2:
            self.count("combo")
            self.count(name := "+".join(map(goal_name, kinds)))
            self.seen[name] += 1
        reached, firing = set(), [a, b]
        if kinds == [COLOR, COLOR]:
            reached = self.cells
        elif COLOR in kinds:
            wild, other = (a, b) if self.kind_at(a) is COLOR else (b, a)
            reached, firing = self.of_color(self.color(other)), [wild]
            for r, c in reached & self.ordinary() if len(kinds) == 2 else ():
                self.tiles[r, c].kind = (ROW, COLUMN)[(r + c) % 2] if kinds[0] in (ROW, COLUMN) else kinds[0]
        elif HOMING in kinds:
            firing = []
        elif kinds == [AREA, AREA]:
            reached = self.near(b, 2, 2)
        else:
            for ways, others in ((ACROSS, UPRIGHT), (UPRIGHT, ACROSS)):
                flanks = {step(b, way) for way in others if AREA in kinds}
                reached |= flanks | self.beams({b} | {cell for cell in flanks if not self.stops_blasts(cell)}, ways)
        for cell in firing:
            self.fire(cell)
        self.add_blast(reached | {a, b}, {a, b})

    def homing_targets(self):
        kinds = [kind for kind in self.kinds if "blast" in kind.hit_by and kind.where != "edge"]
        yield self.cells_of(*(kind for kind in kinds if kind.is_blocker))
        yield self.cells_of(*(kind for kind in kinds if kind.where == "floor"))
        wanted = {cell for cell in self.tiles if self.goal_left(f"color{self.color(cell)}")}
        yield wanted | self.cells_of(*(kind for kind in kinds if kind.colored and self.goal_left(kind.name)))
        yield set(filter(self.color, self.tiles))

    def reach_of(self, cell, hit):
        special = self.kind_at(cell)
        if special is COLOR:
            return max((self.of_color(color) - hit for color in range(1, 8)), key=len)
        if special is HOMING:
            return {next((self.rng.choose(cells - hit) for cells in self.homing_targets() if cells - hit), cell)}
        return self.near(cell, 1, 1) if special is AREA else self.beams({cell}, ACROSS if special is ROW else UPRIGHT)

    def fire_specials(self, matched):
        while loaded := set(filter(self.breakable, self.cells_of(*SPECIALS) & (matched | self.blasted) - self.fired)):
            cell = in_order(loaded)[0]
            reached = self.reach_of(cell, matched | self.blasted)
            self.fire(cell)
            self.add_blast(reached, {cell})

    def reward(self, group):
        def cells(ways, least):
            return {cell for way, run in group if way in ways and len(run) >= least for cell in run}

        earners = {
            COLOR: cells((ROW, COLUMN), 5),
            AREA: cells((ROW,), 3) & cells((COLUMN,), 3),
            **{way: cells((way,), 4) for way in (ROW, COLUMN, HOMING)},
        }
        special = next((special for special, found in earners.items() if found), None)
        if not (hosts := set(filter(self.breakable, earners.get(special, ())))):
            return {}
        host = in_order(hosts & self.swapped or hosts)[0]
        return {host: self.new_piece(special, self.color(host))}

    def feels(self, kind, cell, matched, keys):
        """How a piece on this cell is hit, if it is."""
        if kind.key in keys:
            return "key"
        if "blast" in kind.hit_by and cell in self.blasted:
            return "blast"
        beside = {cell} if kind.where == "edge" else neighbors([cell])
        for how, cells in (("match", {cell}), ("beside", beside)):
            if how in kind.hit_by and any(kind.color in (0, self.color(each)) for each in cells & matched):
                return "color" if kind.color else how
        return None

    def pieces_hit(self, matched, keys):
        """Each once, though it may be large. They are found before any loses a layer."""
        hit = {}

        def offer(piece, cell):
            if how := self.feels(piece.kind, cell, matched, keys):
                hit[piece] = None
                self.seen[piece.kind.where, how] += 1

        for cell, cover in self.covers.items():
            offer(cover, cell)
        for cell, tile in self.tiles.items():
            if cell not in self.covers and (tile.kind not in TILES or cell in matched or cell in self.blasted):
                offer(tile, cell)
        for cell, floor in self.floors.items():
            tile = self.tiles.get(cell)
            reached = tile and not self.is_colorless_piece(cell) and (cell in matched or cell in self.blasted)
            if not self.is_solid(cell) and not (reached and (tile not in hit or tile.layers > 1)):
                offer(floor, cell)
        for pair, edge in self.edges.items():
            for cell in pair:
                offer(edge, cell)
        return list(hit)

    def strike(self, pieces):
        """Return the cells that each kind was cleared from."""
        for piece in pieces:
            piece.layers -= 1
            piece.rests |= piece.kind.unless_hit
            self.kinds_hit.add(piece.kind)
            self.seen["large"] += piece.kind.height * piece.kind.width > 1
            self.seen["layers"] += piece.layers > 0 and piece.kind.layers > 1
        gone = defaultdict(dict)
        for place in self.places.values():
            for cell in [cell for cell, piece in place.items() if not piece.layers]:
                gone[place[cell].kind][cell] = place[cell]
                del place[cell]
        cleared = [piece for piece in pieces if not piece.layers]
        for kind, number in Counter(piece.kind for piece in cleared if piece.kind not in TILES).items():
            self.count_gone(kind, number)
        first = self.level.scores.get("tile", 20)
        for tile in (piece for piece in cleared if piece.color or piece.kind is COLOR):
            self.cleared += 1
            self.count("tile")
            self.count(f"color{tile.color}")
            self.add_score(first + self.level.scores.get("cascade", first) * (self.waves - 1))
        return gone

    def bare_pieces(self):
        def is_hidden(cell):
            fixed = self.is_colorless_piece(cell) and not (self.kind_at(cell).falls or self.kind_at(cell).swaps)
            return fixed or cell in self.floors or cell in self.covers

        bare = set(self.buried.values()) - {piece for cell, piece in self.buried.items() if is_hidden(cell)}
        self.seen["buried"] += len(bare)
        return bare

    def has_room(self, kind, cell):
        return cell not in self.places[kind.where] or (
            self.kind_at(cell) is PLAIN and self.breakable(cell) and kind.where == "tile"
        )

    def put(self, kind, cells):
        """One piece on these cells."""
        color = self.color(cells[0]) or (self.color_for(self.rng.draw() >> 49) if kind.colored else 0)
        self.places[kind.where] |= dict.fromkeys(cells, self.new_piece(kind, color))

    def leave_remains(self, gone):
        for kind in filter(gone.__contains__, self.kinds):
            cells = set(gone[kind])
            if kind.blast:
                ways = {"row": ACROSS, "column": UPRIGHT, "cross": ACROSS + UPRIGHT}.get(kind.blast, ())
                area = set().union(*(self.near(cell, 1, 1) for cell in cells if kind.blast == "area"))
                self.add_blast((self.cells if kind.blast == "board" else area | self.beams(cells, ways)) - cells, cells)
                self.seen["blast", kind.blast] += 1
            if heir := self.named.get(kind.becomes):
                blocks = defaultdict(list)
                for cell in in_order(cells):
                    blocks[gone[kind][cell] if heir.height * heir.width > 1 else cell].append(cell)
                blocks = [block for block in blocks.values() if all(self.has_room(heir, cell) for cell in block)]
                for cell in in_order(cell for block in blocks for cell in block) if heir.holds else ():
                    if cell not in self.tiles:
                        self.put(PLAIN, [cell])
                        self.seen["a tile to hold"] += 1
                for block in blocks:
                    self.put(heir, block)
                    self.seen["becomes"] += 1

    def wave(self):
        """Return whether there was one."""
        matches, keys = self.matches(), set(+self.key_hits)
        if not (matches or self.blasted or keys):
            return False
        self.waves += 1
        self.key_hits -= Counter(keys)
        made, matched = {}, set()
        for group in groups_of(matches):
            cells = {cell for _, run in group for cell in run}
            self.roll_out(cells, cells)
            matched |= cells
            made |= self.reward(group) if self.level.specials else {}
        self.fire_specials(matched)
        gone = self.strike(self.pieces_hit(matched, keys))
        self.tiles |= made
        self.swapped, self.blasted, self.fired = set(), set(), set()
        self.leave_remains(gone)
        if self.buried:
            self.leave_remains(self.strike(self.bare_pieces()))
        return True

    def cascade(self):
        """Return "WON" or "ENDLESS" if the game ends that way."""
        while self.waves < 256 and self.wave():
            if not self.blasted:
                self.settle()
        if self.level.goals and not any(self.goals_left().values()):
            return "WON"
        return "ENDLESS" if self.waves == 256 else None

    def fall_and_cascade(self):
        self.settle()
        return self.cascade()
