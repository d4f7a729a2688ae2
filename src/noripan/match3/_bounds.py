"""The most that any game of a level could count of each goal, with no boosters. Infinity is no known bound."""

from math import inf

import numpy as np

from noripan._core.arrays import Mask
from noripan.match3._actions import SPECIALS
from noripan.match3._goals import POINT_OPTIONS
from noripan.match3._level import state_of
from noripan.match3._opened import info_of
from noripan.match3._reach import Reach, goal_of

MOST_WAVES = MOST_SPAWNED = 256  # in a move
FAMILIES = {"line": ("row", "column"), "special": SPECIALS}


class Bounds:
    def __init__(self, reach: Reach) -> None:
        self.reach, self.level = reach, reach.level
        self._supplies: dict[str, float] = {}
        self._clears: dict[str, float] = {}

    def most(self, goal: str) -> float:
        """For any goal that takes a number."""
        kind = "ingredient" if goal == "ingredients" else goal
        if kind in self.reach.kinds:
            return self.clears(kind)
        if goal == "score":
            return self.score(bonus=False)
        if goal == "tile":
            left = {traits["becomes"] for traits in self.reach.kinds.values()}
            tiles = {*SPECIALS, *(name for name, each in self.reach.kinds.items() if each["colored"] or each["holds"])}
            endless = self.level.move_limit * MOST_WAVES * int(self.level.cells.sum())
            return endless if self.reach.inlets.any() or left & tiles else min(endless, self._tiles(self.level.cells))
        if goal.startswith("color") and goal[5:].isdigit():
            if self.level.weights and not self.level.weights[int(goal[5:]) - 1]:
                return self._tiles(self.level.board == int(goal[5:]))
            return self.most("tile")
        if goal in (*SPECIALS, *FAMILIES):
            return sum(self._fired(name) for name in FAMILIES.get(goal, (goal,)))
        if goal == "combo" or "+" in goal:
            first, second = ("special", "special") if goal == "combo" else goal.split("+")
            pairs = self.specials(first) / 2 if first == second else min(self.specials(first), self.specials(second))
            return int(min(pairs, self.level.move_limit))
        return 0  # points for a predefined kind that the level does not use

    def score(self, *, bonus: bool) -> float:
        """The bonus for leftover moves comes once a game is won, and so counts for stars and not for the goal."""
        level, info = self.level, info_of(state_of(self.level))
        points = {name: each for name, each in level.scores.items() if name not in POINT_OPTIONS}
        points["tile"] = info["tile_points"] + (MOST_WAVES - 1) * info["cascade_points"]
        total = sum(each * self.most(name) for name, each in points.items() if each)
        return float(total + (info["move_points"] * (level.move_limit - 1) if bonus and level.goals else 0))

    def specials(self, family: str) -> float:
        """How many may ever wait on the board."""
        return sum(inf if name in self.reach.made else self.supply(name) for name in FAMILIES.get(family, (family,)))

    def pieces(self, name: str, cells: Mask) -> int:
        return int(cells.sum()) // self._area(name)

    def stuck(self, name: str) -> Mask:
        """The placed pieces that are never cleared."""
        reach = self.reach
        return np.asarray((reach.layers[name] > 0) & ~reach.leading_to(name, reach.cleared[name]) | self.locked(name))

    def locked(self, name: str) -> Mask:
        """The placed pieces that only keys hit, and that have more layers than there are keys."""
        traits, layers = self.reach.kinds[name], self.reach.layers[name]
        return np.asarray(layers > (self.clears(traits["key"]) if self._needs_keys(name) else inf))

    def clears(self, name: str) -> float:
        """How many pieces of a kind may be cleared or collected, or how many cells a floor may gain under matches."""
        if name not in self._clears:
            self._clears[name] = inf if self.reach.cleared[name].any() else 0  # if it comes back to itself
            self._clears[name] = self._count_clears(name)
        return self._clears[name]

    def supply(self, name: str) -> float:
        """How many pieces may be placed, spawned, emitted, spread or left by others."""
        if name not in self._supplies:
            self._supplies[name] = inf  # if it comes back to itself
            new = self._new(name) if self.reach.entries[name].any() else 0
            self._supplies[name] = self.pieces(name, self.reach.layers[name] > 0) + new
        return self._supplies[name]

    def _area(self, name: str) -> int:
        traits = self.reach.kinds.get(name)
        return int(traits["height"] * traits["width"]) if traits else 1

    def _needs_keys(self, name: str) -> bool:
        traits = self.reach.kinds[name]
        return bool(traits["key"]) and not traits["exits"] and not self.reach.felt(name).any()

    def _count_clears(self, name: str) -> float:
        reach, traits = self.reach, self.reach.kinds[name]
        if traits["spreads"] == "under_matches":
            return self.pieces(name, reach.at[name] & (reach.layers[name] == 0))
        placed, stuck = self.pieces(name, reach.layers[name] > 0), self.pieces(name, self.stuck(name))
        if not (reach.entries[name] & reach.leading_to(name, reach.cleared[name])).any() or (
            self._needs_keys(name) and traits["layers"] > self.clears(traits["key"])
        ):
            return placed - stuck
        new = self.supply(name) - placed
        if reach.is_replaced(name):  # only while the goal needs more than are on the board, stuck or not
            wanted = self.level.goals[goal_of(name)]
            return inf if new else max(placed, wanted) - stuck
        return placed - stuck + new

    def _new(self, name: str) -> float:
        """Replacements aside."""
        level, reach, moves, total = self.level, self.reach, self.level.move_limit, 0.0
        for spawner in level.spawners:
            if spawner["piece"] == name and reach.spawn_cells(spawner).any():
                given = MOST_SPAWNED * moves if spawner.keys() & {"chance", "least"} else moves // spawner["every"]
                total += min(given, spawner.get("limit", inf))
        for other, traits in reach.kinds.items():
            if not reach.at[other].any():
                continue
            if traits["becomes"] == name and reach.hit[other].any():
                total += self.clears(other) * (self._area(other) / self._area(name))
            if traits["emits"] == name:
                placed = reach.layers[other] > 0
                early = 0 if level.timers is None else self.pieces(other, placed & (level.timers > 0))
                each = moves // traits["every"]
                emitters = inf if reach.is_replaced(other) else self.supply(other)
                total += min(early + (each and each * emitters), moves * int(level.cells.sum()))
            if other == name and traits["spreads"] == "each_move":
                total += moves // traits["every"]
        return total

    def _fired(self, name: str) -> float:
        """A swap with a color special turns a whole color into its partner."""
        partner = "line" if name in FAMILIES["line"] else name
        return inf if name != "color" and self.specials("color") and self.specials(partner) else self.specials(name)

    def _tiles(self, cells: Mask) -> float:
        """Of those that start on `cells`. A special that they make is one more, and takes at least four hits."""
        level, kinds, count = self.level, self.reach.kinds, int(cells.sum())
        own = [kinds[name] for name in level.kinds]
        if not self.reach.made or count < 4:
            return count
        if any(kind["where"] == "cover" or kind["colored"] or "cage" in kind.values() for kind in own):
            return inf
        return count + (int(level.durability[cells].sum()) + int(level.cages.sum()) - 1) // 3
