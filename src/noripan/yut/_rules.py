"""The rules of a game, and the names of the throws."""

import unicodedata
from collections.abc import Mapping
from dataclasses import KW_ONLY, asdict, dataclass, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np

from noripan._core import _kernels, checks
from noripan._core.errors import InputError

WAITING: int = _kernels.YUT_WAITING
FINISHED: int = _kernels.YUT_FINISHED
BACK_DO, NAK = -1, 0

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

# The rules that are words here. For each, its option in the kernels, and the word for each value of that.
_WORDED = {
    "throws": ("at_once", ("banked", "at_once")),
    "capture_throws": ("capture_throws", ("under_yut", "every", "per_piece", "none")),
    "finish": ("finish_on_landing", ("pass", "land")),
}
_FIELDS = _kernels.yut_rules_options._fields
_PLAIN = [name for name in _FIELDS if all(name != option for option, _ in _WORDED.values())]
_SWITCHES = [name for name in _PLAIN if _FIELDS[name][1] == "flag"]
_values_of = attrgetter(*_PLAIN, *_WORDED)


def _options(values: tuple[Any, ...]) -> _kernels.yut_rules_options:
    settings = dict(zip((*_PLAIN, *_WORDED), values, strict=True))
    for name, (option, words) in _WORDED.items():
        settings[option] = words.index(checks.choice(name, settings.pop(name), words))
    return _kernels.yut_rules_options(**settings)


_known_options = lru_cache(maxsize=256)(_options)  # for checked values only: True would pass for 1


def _settings(options: _kernels.yut_rules_options) -> dict[str, Any]:
    _, *values = np.frombuffer(options._bytes(), _kernels.yut_rules_options_dtype).item()
    settings = dict(zip(_FIELDS, values, strict=True))
    for name in _SWITCHES:
        settings[name] = bool(settings[name])
    for name, (option, words) in _WORDED.items():
        settings[name] = words[settings.pop(option)]
    return settings | {"teams": options.teams}


_DEFAULTS = _settings(_kernels.yut_rules_options())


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
    """A set of house rules.

    Attributes
    ----------
    players : int
        From 2 to 4, or up to 16 in teams.
    pieces : int
        The pieces of each side, from 1 to 4.
    throws : {"banked", "at_once"}
        Make every throw owed and then spend them in any order, or spend each as it falls.
    flat : float
        The chance that a stick falls flat side up, from 0.01 to 0.99.
    back_do : bool
        Whether the marked stick alone is back-do, and not do.
    teams : int or None
        From 2 to 4 equal teams that share pieces. With None, each player is a side.
    capture_throws : {"under_yut", "every", "per_piece", "none"}
        What a capture earns: a throw unless it was made with a yut or mo, a throw, one for each piece, or nothing.
    finish : {"pass", "land"}
        Whether a piece must pass station 20, or only reach it.
    exact_finish : bool
        Whether a throw that overshoots cannot be played.
    optional_shortcuts : bool
        Whether a piece may go straight on from 5, 10 and 23.
    back_do_retraces : bool
        Whether back-do from 15, 20 and 23 goes back the way the stack came.
    back_do_finishes : bool
        Whether back-do finishes a piece from station 1.
    back_do_enters : bool
        Whether back-do enters a waiting piece on station 20.
    nak : float
        The chance that a throw is lost, from 0 to 0.9.

    Examples
    --------
    >>> Rules().destinations(23, 2), Rules(optional_shortcuts=True).destinations(5, 1)
    ((29,), (21, 6))
    """

    players: int = _DEFAULTS["players"]
    pieces: int = _DEFAULTS["pieces"]
    throws: str = _DEFAULTS["throws"]
    flat: float = _DEFAULTS["flat"]
    back_do: bool = _DEFAULTS["back_do"]
    _: KW_ONLY
    teams: int | None = _DEFAULTS["teams"]
    capture_throws: str = _DEFAULTS["capture_throws"]
    finish: str = _DEFAULTS["finish"]
    exact_finish: bool = _DEFAULTS["exact_finish"]
    optional_shortcuts: bool = _DEFAULTS["optional_shortcuts"]
    back_do_retraces: bool = _DEFAULTS["back_do_retraces"]
    back_do_finishes: bool = _DEFAULTS["back_do_finishes"]
    back_do_enters: bool = _DEFAULTS["back_do_enters"]
    nak: float = _DEFAULTS["nak"]

    def __post_init__(self) -> None:
        _kernels.yut_rules_check(options := _options(_values_of(self)))
        vars(self).update(_settings(options))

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
        _kernels.yut_rules_chances(native(self), chances)
        return {throw: chance for throw, chance in zip(THROW_NAMES, chances.tolist(), strict=True) if chance}

    def destinations(self, station: int, throw: int | str, *, came_from: int | None = None) -> tuple[int, ...]:
        """Find where a throw can take a piece.

        Parameters
        ----------
        station : int
            Where the piece stands, with 0 for waiting.
        throw : int or str
            The throw, as steps or by name.
        came_from : int, optional
            An earlier station of the piece, for `back_do_retraces`.

        Returns
        -------
        tuple of int
            Up to two stations, shortcut first, with 30 for finished.
        """
        earlier, targets = _kernels.UNSET if came_from is None else came_from, np.empty(2, np.int32)
        count = _kernels.yut_rules_destinations(native(self), station, checked_throw(throw), earlier, targets)
        return tuple(targets[:count].tolist())


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a yut.Rules, not {checks.shown(rules)}")
    return rules


def native(rules: Rules) -> _kernels.yut_rules_options:
    """The kernels' struct, which is shared: no kernel may write it."""
    return _known_options(_values_of(rules))


def from_native(options: _kernels.yut_rules_options) -> Rules:
    return Rules(**_settings(options))


def from_settings(settings: object, base: Rules | None = None) -> Rules:
    """Rules from a file's or a command's settings."""
    if not isinstance(settings, Mapping):
        raise InputError(f"the rules must be names with values, not {checks.shown(settings)}")
    known = asdict(base or Rules())
    for name in settings:
        if name not in known:
            raise InputError(f"there is no rule {checks.shown(name)}; the rules are {', '.join(known)}")
    return Rules(**{**known, **settings})
