"""The levels of a new pack: where each mechanic comes in, what each level is about, and the search for it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from noripan._core import checks, curves
from noripan._core.draws import Draws
from noripan._core.errors import InputError
from noripan.match3._fit import Aim, Search
from noripan.match3._kinds import guess
from noripan.match3._level import Level
from noripan.match3._level_files import to_content
from noripan.match3._mechanics import FURNISHED, MECHANICS, mixed
from noripan.match3._sketch import LIGHTEST, Design

OPENING = (2, 4)  # the first mechanics come at once, and the others on the easy level that starts a round
LAST_PERCENT = 60  # of a long pack, by which all have come
PRACTICE = 2  # levels after a mechanic's first that are about it too
SIZES = ((9, 9), (9, 9), (9, 9), (9, 9), (8, 9), (8, 9), (9, 8), (8, 8), (9, 7), (7, 9))
SMALL_SIZES = ((7, 7), (8, 7), (7, 8), (8, 8), (7, 9))  # for the first round
# A level gives way as its designs fail. After the first number it may be sparser, and a mechanic's first level may have
# more layers. After the second it may drop its mechanic, add a goal of colors, or share a layout under other goals.
STRICT, PATIENT, DESIGNS = 100, 300, 500
NOT_LAYOUT = ("name", "colors", "move_limit", "goals", "board", "gravity", "homing", "tap", "spawners")
PLAN = 2**63  # the index of the stream that plans a pack, which no level has


class Theme(NamedTuple):
    number: int  # of the level, from 1
    lead: str | None  # the mechanic that it is about
    partners: int  # how many more are mixed in
    known: tuple[str, ...]  # those that have come
    is_first: bool


def schedule(mechanics: Mapping[str, int] | Iterable[str] | None, levels: int) -> dict[str, int]:
    """The level at which each mechanic first appears, earliest first."""
    if mechanics is None:
        return dict(zip(MECHANICS, _spread(len(MECHANICS), levels), strict=False))
    if isinstance(mechanics, str | bytes) or not isinstance(mechanics, Iterable):
        example = '{"jelly": 1, "ice": 10}, or a list of names'
        raise InputError(f"mechanics must be a mapping such as {example}, not {checks.shown(mechanics)}")
    names = list(mechanics)
    for name in names:
        if not isinstance(name, str) or name not in MECHANICS:
            advice = guess(name, MECHANICS) or f"; they are {', '.join(MECHANICS)}"
            raise InputError(f"{checks.shown(name)} is not a mechanic{advice}")
        if names.count(name) > 1:
            raise InputError(f"mechanics has {name} twice")
    if not isinstance(mechanics, Mapping):
        if len(names) > levels:
            raise InputError(f"each mechanic first appears alone, so {len(names)} need at least {len(names)} levels")
        if len(numbers := _spread(len(names), levels)) < len(names):
            numbers = [1 + place * levels // len(names) for place in range(len(names))]
        return dict(zip(names, numbers, strict=True))
    firsts: dict[int, str] = {}
    for name in names:
        number = checks.integer(f"the first level of {name}", mechanics[name], 1, levels)
        if firsts.setdefault(number, name) != name:
            raise InputError(f"{firsts[number]} and {name} both start at level {number}, and each must come alone")
    return {name: number for number, name in sorted(firsts.items())}


def _spread(count: int, levels: int) -> list[int]:
    """Up to `count` level numbers, whose gaps grow where the pack has room."""
    later = max(1, count - len(OPENING))
    spare = max(0, levels * LAST_PERCENT // 100 // curves.ROUND - later)
    rounds = (step + spare * step**2 // later**2 for step in range(1, later + 1))
    return [number for number in (*OPENING, *(1 + curves.ROUND * each for each in rounds)) if number <= levels][:count]


def themes(firsts: Mapping[str, int], levels: int, seed: int) -> Iterator[Theme]:
    """Known mechanics take turns to lead, so that none is forgotten."""
    draws, arrivals = Draws(seed, PLAN), {number: name for name, number in firsts.items()}
    known: tuple[str, ...] = ()
    turns: list[str] = []
    for number in range(1, levels + 1):
        if number in arrivals:
            known += (arrivals[number],)
        if not known or number in arrivals:
            yield Theme(number, arrivals.get(number), 0, known, bool(known))
        elif number - firsts[known[-1]] <= PRACTICE:
            yield Theme(number, known[-1], 1, known, False)
        else:
            turns = turns or draws.shuffled(known)
            yield Theme(number, turns.pop(), draws.choice((0, 1, 1, 1, 2, 2, 2, 3)[: 2 + len(known)]), known, False)


@dataclass
class Seen:
    """The layouts so far, each with the goals that it had."""

    goals: dict[str, list[object]] = field(default_factory=dict)

    def add(self, level: Level) -> None:
        self.goals.setdefault(_layout(level), []).append(level.goals)

    def allows(self, level: Level, *, strictly: bool = True) -> bool:
        earlier = self.goals.get(_layout(level), [])
        return not earlier if strictly else level.goals not in earlier


def _layout(level: Level) -> str:
    grids = {name: rows for name, rows in to_content(level).items() if name not in NOT_LAYOUT}
    return repr(grids)


def find(theme: Theme, aim: Aim, colors: tuple[int, int], seen: Seen, draws: Draws) -> tuple[Level | None, bool]:
    """A level that meets the aim, or else the closest; and which of the two it is."""
    search = Search(aim, draws)
    for attempts in (range(PATIENT), range(PATIENT, DESIGNS)):
        designs = (_design(theme, colors, draws, attempt) for attempt in attempts)
        for level in search.levels(designs, partial(seen.allows, strictly=attempts.start == 0)):
            return level, True
    return search.closest, False


def _design(theme: Theme, colors: tuple[int, int], draws: Draws, attempt: int) -> tuple[Design, int]:
    height, width = draws.choice(SMALL_SIZES if theme.number <= curves.ROUND and attempt < STRICT else SIZES)
    lead, partners = theme.lead, theme.partners
    is_strict = attempt < STRICT
    if attempt >= STRICT // 4:
        partners = draws.between(0, partners)
    if attempt < PATIENT and lead and MECHANICS[lead].is_sparse and not theme.is_first:
        partners = max(1, partners)
    if attempt >= PATIENT and lead and not theme.is_first:
        lead = draws.choice((*theme.known, None))
    # An order goes with anything, so it would be in most mixes.
    others = [name for name in draws.shuffled(theme.known) if MECHANICS[name].roles != "order" or draws.chance(30)]
    design = Design(
        seed=draws.seed(),
        height=height,
        width=width,
        colors=draws.between(*colors),
        mechanics=mixed(lead, others, partners) if lead else (),
        gentle=theme.is_first and is_strict,
        lightest=0 if is_strict else LIGHTEST,
        furnished=FURNISHED if is_strict and lead and not theme.is_first else 0,
        collects=draws.chance(50 if attempt >= PATIENT else 0 if theme.is_first or partners > 1 else 20),
    )
    return design, draws.between(0, 20) if theme.is_first else draws.between(20, 60)
