"""Conditions on metrics, such as `path_length>=80`."""

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from noripan._core import checks
from noripan._core.arrays import Array
from noripan._core.errors import InputError

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
TRUTHS = {"true": 1.0, "false": 0.0}
BOUND = r"-?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?|(?i:true|false)"


@dataclass(frozen=True)
class Condition:
    metric: str
    comparison: str
    bound: float

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if not (found := re.fullmatch(rf"(\w+)\s*({'|'.join(COMPARISONS)})\s*({BOUND})", text.strip())):
            raise InputError(
                f"a filter must be one metric, one comparison and one number, such as 'path_length>=80' in quotes, "
                f"not {checks.shown(text)}"
            )
        return cls(found[1], found[2], float(TRUTHS.get(found[3].lower(), found[3])))

    def passes(self, values: Array) -> Any:
        return COMPARISONS[self.comparison](values, self.bound)

    def __str__(self) -> str:
        return f"{self.metric}{self.comparison}{self.bound:.15g}"


def parse_all(where: object) -> list[Condition]:
    """From one condition, or from several."""
    if not isinstance(where, Iterable):
        raise InputError(f'where must be conditions, such as ["loops>3"], not {checks.shown(where)}')
    return [Condition.parse(str(text)) for text in ([where] if isinstance(where, str) else where)]
