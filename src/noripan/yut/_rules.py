"""The rules of a game, and the names of the throws."""

import unicodedata
from collections.abc import Mapping
from dataclasses import KW_ONLY, asdict, dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noripan._core import _kernels, batch, checks
from noripan._core.errors import InputError

WAITING: int = _kernels.YUT_WAITING
FINISHED: int = _kernels.YUT_FINISHED
CORNER = 20
BACK_DO, NAK, YUT = -1, 0, 4

# In the kernels' order.
THROW_NAMES = {
    BACK_DO: ("back-do", "빽도"),
    1: ("do", "도"),
    2: ("gae", "개"),
    3: ("geol", "걸"),
    4: ("yut", "윷"),
    5: ("mo", "모"),
    NAK: ("nak", "낙"),
}
_THROWS_BY_NAME = {name: throw for throw, names in THROW_NAMES.items() for name in (*names, str(throw))}
_THROWS_BY_NAME |= dict.fromkeys(("backdo", "back do", "back_do", "백도", "뒷도"), BACK_DO)

_CAPTURE_THROWS = {
    "under_yut": _kernels.YUT_CAPTURE_UNDER_YUT,
    "every": _kernels.YUT_CAPTURE_EVERY,
    "per_piece": _kernels.YUT_CAPTURE_PER_PIECE,
    "none": _kernels.YUT_CAPTURE_NONE,
}
_SWITCHES = {
    "back_do": _kernels.YUT_BACK_DO,
    "back_do_retraces": _kernels.YUT_BACK_DO_RETRACES,
    "back_do_finishes": _kernels.YUT_BACK_DO_FINISHES,
    "back_do_enters": _kernels.YUT_BACK_DO_ENTERS,
    "optional_shortcuts": _kernels.YUT_OPTIONAL_SHORTCUTS,
    "exact_finish": _kernels.YUT_EXACT_FINISH,
}


def checked_throw(value: object, *, nak: bool = False) -> int:
    """A throw's steps, from those or from its English or Korean name."""
    throw = None
    if isinstance(value, str):
        throw = _THROWS_BY_NAME.get(unicodedata.normalize("NFC", value).strip().lower())
    elif isinstance(value, int | np.integer) and not isinstance(value, bool) and value in THROW_NAMES:
        throw = int(value)
    if throw is None or (throw == NAK and not nak):
        known = ", ".join(f"{names[0]} ({steps})" for steps, names in THROW_NAMES.items() if steps != NAK or nak)
        raise InputError(f"a throw must be one of {known}, not {checks.shown(value)}")
    return throw


@dataclass(frozen=True, repr=False)
class Rules:
    """A set of rules. docs/yut.md describes each.

    >>> Rules().destinations(23, 2), Rules(optional_shortcuts=True).destinations(5, 1)
    ((29,), (21, 6))
    """

    players: int = 2
    pieces: int = 4
    throws: str = "banked"
    flat: float = 0.5
    back_do: bool = True
    _: KW_ONLY
    teams: int | None = None
    capture_throws: str = "under_yut"
    finish: str = "pass"
    exact_finish: bool = False
    optional_shortcuts: bool = False
    back_do_retraces: bool = False
    back_do_finishes: bool = False
    back_do_enters: bool = False
    nak: float = 0.0

    def __post_init__(self) -> None:
        teams = None if self.teams is None else checks.integer("teams", self.teams, 2, _kernels.YUT_MAX_SIDES)
        most = _kernels.YUT_MAX_PLAYERS if teams else _kernels.YUT_MAX_SIDES
        checked = {
            "teams": teams,
            "players": checks.integer("players" if teams else "without teams, players", self.players, 2, most),
            "pieces": checks.integer("pieces", self.pieces, 1, _kernels.YUT_MAX_PIECES),
            "throws": checks.choice("throws", self.throws, ("banked", "at_once")),
            "flat": checks.share("flat", self.flat, 0.01, 0.99),
            "nak": checks.share("nak", self.nak, 0, 0.9),
            "capture_throws": checks.choice("capture_throws", self.capture_throws, _CAPTURE_THROWS),
            "finish": checks.choice("finish", self.finish, ("pass", "land")),
        } | {name: checks.flag(name, getattr(self, name)) for name in _SWITCHES}
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.players % self.sides:
            raise InputError(f"{self.players} players cannot make {self.teams} equal teams")
        for name in ("back_do_retraces", "back_do_finishes", "back_do_enters"):
            if getattr(self, name) and not self.back_do:
                raise InputError(f"{name}=True contradicts back_do=False")
        if self.back_do_enters and self.finish == "land":
            raise InputError("back_do_enters=True contradicts finish='land': a piece would finish as it entered on 20")

    def __repr__(self) -> str:
        changed = (field.name for field in fields(self) if getattr(self, field.name) != field.default)
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    @property
    def sides(self) -> int:
        """How many sets of pieces there are. Player `p` plays for side `p % sides`."""
        return self.teams or self.players

    @property
    def chances(self) -> dict[int, float]:
        """The chance of each throw that can fall."""
        chances = np.empty(len(THROW_NAMES))
        batch.checked(_kernels.yut_chances(native(self), chances))
        return {throw: chance for throw, chance in zip(THROW_NAMES, chances.tolist(), strict=True) if chance}

    def destinations(self, station: int, throw: int | str, *, came_from: int | None = None) -> tuple[int, ...]:
        """Where a throw can take a piece, shortcut first. `came_from` is an earlier station, for `back_do_retraces`."""
        station = checks.integer("station", station, WAITING, FINISHED)
        earlier = -1 if came_from is None else checks.integer("came_from", came_from, WAITING, FINISHED)
        targets = np.empty(2, np.int32)
        count = batch.checked(_kernels.yut_destinations(native(self), station, checked_throw(throw), earlier, targets))
        return tuple(targets[:count].tolist())


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a yut.Rules, not {checks.shown(rules)}")
    return rules


def native(rules: Rules) -> NDArray[Any]:
    """The kernels' struct."""
    flags = sum(bit for name, bit in _SWITCHES.items() if getattr(rules, name))
    flags |= _kernels.YUT_AT_ONCE if rules.throws == "at_once" else 0
    flags |= _kernels.YUT_FINISH_ON_LANDING if rules.finish == "land" else 0
    struct = np.zeros(1, _kernels.yut_rules_dtype)
    struct[0] = (
        rules.flat,
        rules.nak,
        rules.players,
        rules.sides,
        rules.pieces,
        _CAPTURE_THROWS[rules.capture_throws],
        flags,
    )
    return struct


def from_settings(settings: object, base: Rules | None = None) -> Rules:
    """Rules from a file's or a command's settings."""
    if not isinstance(settings, Mapping):
        raise InputError(f"the rules must be names with values, not {checks.shown(settings)}")
    known = asdict(base or Rules())
    for name in settings:
        if name not in known:
            raise InputError(f"there is no rule {checks.shown(name)}; the rules are {', '.join(known)}")
    return Rules(**{**known, **settings})
