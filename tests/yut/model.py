"""Yut's rules written a second way, from lists of routes and each piece's whole path, to check the kernel against."""

from noripan import yut

RING = [*range(21), 30]
FROM_5 = [5, 21, 22, 23, 24, 25, *RING[15:]]
FROM_10 = [10, 26, 27, 23, 28, 29, 20, 30]
BEHIND = {0: 20, 1: 20, 21: 5, 26: 10, 28: 23}


def random_rules(random, solvable=False, **fixed):
    sides = 2 if solvable else random.randint(2, 4)
    back_do = random.random() < 0.8
    finish = random.choice(["pass", "pass", "land"])
    team_size = random.choice([1, 1, 2])
    settings = dict(
        players=sides * team_size,
        teams=sides if team_size > 1 else None,
        pieces=random.randint(1, 4),
        throws=random.choice(["banked", "at_once"]),
        flat=random.choice([0.5, 0.4, 0.62]),
        back_do=back_do,
        capture_throws=random.choice(["under_yut", "every", "per_piece", "none"]),
        finish=finish,
        exact_finish=random.random() < 0.3,
        optional_shortcuts=random.random() < 0.4,
        back_do_retraces=back_do and not solvable and random.random() < 0.5,
        back_do_finishes=back_do and random.random() < 0.3,
        back_do_enters=back_do and finish == "pass" and random.random() < 0.3,
        nak=random.choice([0, 0.1]),
    )
    return yut.Rules(**settings | fixed)


class Model:
    def __init__(self, rules):
        self.rules = rules
        self.paths = [[[0] for _ in range(rules.pieces)] for _ in range(rules.sides)]
        self.player, self.bank, self.owed, self.winner = 0, [], 1, None

    @property
    def own(self):
        return self.paths[self.player % self.rules.sides]

    def position(self):
        return [sorted(path[-1] for path in side) for side in self.paths], self.player, sorted(self.bank), self.owed

    def _paths_after(self, path, throw):
        rules, at = self.rules, path[-1]
        if at == 30 or (throw < 0 and at == 0 and not rules.back_do_enters):
            return
        if throw < 0:
            if at == 1 and (rules.back_do_finishes or rules.finish == "land"):
                yield [30]
            elif rules.back_do_retraces and at > 1 and len(path) > 1:
                yield path[:-1]
            else:
                yield [BEHIND.get(at, at - 1)]
            return
        routes = [route for route in (FROM_10, FROM_5, RING) if at in route]
        for route in routes[: 2 if rules.optional_shortcuts and at in (5, 10, 23) else 1]:
            ahead = route[route.index(at) + 1 :]
            if rules.finish == "land":
                ahead.remove(20)
            if throw <= len(ahead) or not rules.exact_finish:
                yield path + ahead[:throw]

    def moves(self):
        if self.owed and self.rules.throws == "banked":
            return {}
        pairs = ((throw, path) for throw in self.bank for path in self.own)
        return {(throw, path[-1], new[-1]): new for throw, path in pairs for new in self._paths_after(path, throw)}

    def throw(self, throw):
        self.bank += [throw] if throw else []
        self.owed -= throw < 4
        self._go_on()

    def play(self, move):
        throw, source, target = move
        new = self.moves()[move]
        self.bank.remove(throw)
        movers = [path for path in self.own if path[-1] == source][: 1 if source == 0 else None]
        victims = [path for side in self.paths if side is not self.own for path in side if path[-1] == target != 30]
        for path in movers + [path for path in self.own if path[-1] == target]:
            path[:] = new
        for path in victims:
            path[:] = [0]
        if victims:
            earned = {"under_yut": throw < 4, "every": 1, "per_piece": len(victims), "none": 0}
            self.owed += earned[self.rules.capture_throws]
        if all(path[-1] == 30 for path in self.own):
            self.winner, self.bank, self.owed = self.player % self.rules.sides, [], 0
        else:
            self._go_on()

    def _go_on(self):
        if not self.moves() and not (self.owed and self.rules.throws == "banked"):
            self.bank = []
        if not self.bank and not self.owed:
            self.player, self.owed = (self.player + 1) % self.rules.players, 1
