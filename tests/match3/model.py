"""The rules of docs/match3-rules.md and docs/match3-pieces.md, cell by cell and slowly.

It shares no code with the kernels, and works out the usual traits and the flow from a level's own fields.
This file has what a player does, and what follows a move.
"""

from .model_board import DOWN, RIGHT, SPECIALS, in_order, neighbors, step
from .model_waves import CascadingBoard


class Model(CascadingBoard):
    def __init__(self, game):
        """Copy a game that has just been dealt."""
        super().__init__(game)
        self.moves_used, self.move_limit = 0, self.level.move_limit

    def swaps(self, cell):
        return cell in self.tiles and self.tiles[cell].kind.swaps and not self.held(cell)

    def can_swap(self, a, b):
        return self.swaps(a) and self.swaps(b) and not self.edge_between(a, b)

    def would_match(self, colors, origin, cell):
        """Whether the tile from `origin` is in a match on `cell`, once the two have swapped."""
        color, (row, col) = colors.get(origin), cell

        def alike(r, c):
            at = row + r, col + c
            return colors.get(cell if at == origin else at) == color

        if not color:
            return False
        for r, c in (DOWN, RIGHT):
            ahead, behind = alike(r, c), alike(-r, -c)
            if (ahead and (behind or alike(2 * r, 2 * c))) or (behind and alike(-2 * r, -2 * c)):
                return True
        return self.level.homing and any(alike(r, 0) and alike(0, c) and alike(r, c) for r in (1, -1) for c in (1, -1))

    def legal_moves(self):
        colors, specials = self.shown_colors(), self.cells_of(*SPECIALS)
        moves = {(cell, cell) for cell in specials - self.covers.keys() if self.level.tap}
        for a, b in ((a, step(a, way)) for a in self.tiles for way in (DOWN, RIGHT)):
            if self.can_swap(a, b) and (
                self.would_match(colors, a, b)
                or self.would_match(colors, b, a)
                or ((a in specials or b in specials) and self.is_combo(a, b))
            ):
                moves.add((a, b))
        return moves

    def exchange(self, a, b):
        self.tiles[a], self.tiles[b] = self.tiles[b], self.tiles[a]
        self.swapped = {a, b}
        if self.is_combo(a, b):
            self.combo(a, b)

    def convey(self):
        following = {a: b for path in self.level.conveyors for a, b in zip(path, path[1:] + path[:1], strict=True)}
        for place in (self.tiles, self.covers):
            place |= {following[cell]: place.pop(cell) for cell in following if cell in place}
        return self.fall_and_cascade() if following else None

    def put_beside(self, kind, cells, why):
        open_cells = {to for cell in cells for to in neighbors([cell]) & self.cells if not self.edge_between(cell, to)}
        if prey := open_cells - self.floors.keys() if kind.where == "floor" else open_cells & self.ordinary():
            self.put(kind, [self.rng.choose(prey)])
            self.seen[why, kind.where] += 1

    def run_timers(self):
        running = {cell: tile for cell, tile in self.tiles.items() if tile.timer and cell not in self.covers}
        self.seen["unless_hit", "timer"] += any(
            t.rests and t.kind in self.kinds_hit for t in running.values() if t.kind.unless_hit
        )
        for tile in running.values():
            tile.timer -= not tile.rests
        ringing = [(cell, running[cell]) for cell in in_order(running) if not running[cell].timer]
        for cell, tile in sorted(ringing, key=lambda each: self.kinds.index(each[1].kind)):
            if tile.kind.emits:
                tile.timer = tile.kind.every
                self.put_beside(self.named[tile.kind.emits], [cell], "emits")
        return "EXPLODED" if any(tile.kind.countdown for _, tile in ringing) else None

    def spread(self):
        for kind in (kind for kind in self.kinds if kind.spreads == "each_move"):
            if self.moves_used % kind.every:
                self.seen["every"] += 1
            elif kind.unless_hit and kind in self.kinds_hit:
                self.seen["unless_hit", "spreading"] += 1
            else:
                self.put_beside(kind, self.cells_of(kind), "each_move")

    def move(self, a, b):
        self.moves_used += 1
        for spawner in self.spawners:
            spawner.owed |= bool(spawner.every) and self.moves_used % spawner.every == 0
        for tile in self.tiles.values():
            tile.rests = False
        if a == b:
            self.add_blast({a})
        else:
            self.exchange(a, b)
        return self.cascade() or self.convey() or self.run_timers() or self.spread() or self.fall_and_cascade()

    def can_use(self, name, *arguments):
        """Whether an action that is no move does anything."""
        if name == "add_special":
            return bool(self.ordinary())
        if name == "free_swap":
            return self.can_swap(*arguments)
        if name == "color":
            return bool(self.color(*arguments))
        return name in ("add_moves", "shuffle") or arguments[0] in self.cells

    def use(self, name, *arguments):
        if name == "add_moves":
            self.move_limit += arguments[0]
            return None
        if name == "add_special":
            return self.put(self.named[arguments[0]], [self.rng.choose(self.ordinary())])
        if name == "free_swap":
            self.exchange(*arguments)
        elif name == "color":
            self.add_blast(self.of_color(self.color(*arguments)))
        elif name != "shuffle":
            self.add_blast(self.near(*arguments, 16 * (name == "column"), 16 * (name == "row")))
        return self.cascade() or self.fall_and_cascade()

    def act(self, action):
        """Play one of a replay's moves, and return the outcome if waves or timers end the game.

        Where the tiles of a shuffle go is left to the kernel.
        """
        self.begin_action()
        ending = self.use(*action) if isinstance(action[0], str) else self.move(*action)
        if ending == "WON":
            self.add_score(self.level.scores.get("leftover_move", 0) * (self.move_limit - self.moves_used))
        return ending

    @property
    def stars(self):
        return sum(self.score >= star for star in self.level.stars)
