"""Packs whose levels follow a curve of win rates."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noripan._core import checks, packs
from noripan._core.errors import InputError, NoSolutionError
from noripan._core.packs import Level

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

CURVE = (0.9, 0.3)
TOLERANCE = 0.05  # the furthest that a level's win rate may be from its target
ROUND = 5  # levels, from an easy one to a hard one


def targets(curve: ArrayLike, levels: int, swing: float) -> NDArray[np.float64]:
    """A win rate for each level. Between a first and a last, each round falls from `swing` above the line to below."""
    rates, swing = packs.shares("a win rate of the curve", curve), checks.share("swing", swing)
    if len(rates) == levels:
        return rates
    if len(rates) != 2:
        raise InputError(f"curve must have 2 win rates, the first and the last, or {levels:,}; it has {len(rates):,}")
    line = np.linspace(rates[0], rates[1], levels)
    room = np.minimum(swing, np.minimum(line, 1 - line) / 2)
    room[[0, -1]] = 0
    return np.asarray(line + room * np.resize(np.linspace(1, -1, ROUND), levels)).round(4)


def missed(number: int, target: float, nearest: float | None, advice: str) -> NoSolutionError:
    """For a level, counted from 1, that cannot be brought to its target."""
    found = "no level could be made" if nearest is None else f"the nearest was {nearest:.0%}"
    return NoSolutionError(f"level {number:,} cannot be given a win rate of {target:.0%}: {found}; {advice}")


class RatedPack(packs.Pack[Level]):
    """A pack in which a level's difficulty is 1 less its win rate."""

    def __init__(
        self,
        levels: Iterable[Level],
        difficulty: ArrayLike,
        settings: Mapping[str, Any] | None = None,
        target: ArrayLike | None = None,
    ) -> None:
        super().__init__(levels, difficulty, settings)
        self.target = self._for_each("target", self.win_rate if target is None else target)

    @property
    def win_rate(self) -> NDArray[np.float64]:
        """The share of games that the model player won at each level."""
        return 1 - self.difficulty

    def _arrays(self) -> dict[str, NDArray[np.float64]]:
        return {"difficulty": self.difficulty, "target": self.target}

    def _rates(self, player: str) -> Iterator["Element"]:
        """The start of the page."""
        from noripan._core import pages, plots

        worst = np.abs(self.win_rate - self.target).max()
        yield pages.tag(
            "p",
            f"A level's win rate is the share of games that {player} won, and its difficulty is the share lost. "
            f"The furthest from its target is {100 * worst:.1f} points off. The player is a model, and no person.",
        )
        series = {"win rate": (100 * self.win_rate).tolist(), "target": (100 * self.target).tolist()}
        yield pages.figure("Win rate", plots.curves(series, "level", "percent"))
