"""Levels straight from a generator, for the command and runs."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from noripan._core.arrays import Mask
from noripan._core.errors import NoSolutionError
from noripan.maps._level import Levels
from noripan.maps._populate import populate
from noripan.maps._rooms import room_layout, rooms


@dataclass(frozen=True)
class LevelMaker:
    """`generator` has all its settings but the batch's, and `settings` are those of `populate`."""

    generator: partial[Mask]
    settings: dict[str, Any]

    def maps(self, **batch: Any) -> Any:
        """With their rooms, if they have any."""
        function: Any = room_layout if self.generator.func is rooms else self.generator.func
        return function(**self.generator.keywords, **batch)

    def __call__(self, *, count: int, skip_unfit: bool = True, **batch: Any) -> Levels:
        clearance = self.generator.keywords.get("clearance", 1)
        made = self.maps(count=count, **batch)
        levels: Levels = populate(made, **self.settings, clearance=clearance, skip_unfit=skip_unfit, **batch)
        return levels

    def why_unfit(self, *, seed: int, first: int) -> str:
        try:
            self(seed=seed, first=first, count=1, skip_unfit=False)
        except NoSolutionError as error:
            return str(error)
        return ""
