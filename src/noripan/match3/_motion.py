"""The events of an action as the steps of an animation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from noripan._core.values import Cell
from noripan.match3._codes import Event, EventKind, Special

Point = tuple[float, float]

FALLING = (EventKind.SWAP, EventKind.FALL, EventKind.SHUFFLE, EventKind.TELEPORT)


class Leg(NamedTuple):
    start: float
    end: float
    cell: Cell
    to: Cell
    jumps: bool

    def at(self, time: float) -> Point:
        share = min(max((time - self.start) / (self.end - self.start), 0), 1)
        share = round(share) if self.jumps else share
        return self.cell[0] + share * (self.to[0] - self.cell[0]), self.cell[1] + share * (self.to[1] - self.cell[1])


def phases(events: Iterable[Event]) -> Iterator[list[Event]]:
    """What is shown together: the swap, what a wave clears, what then falls, and what conveyors carry."""
    last, shown = (0, ""), [event for event in events if event.kind is not EventKind.USE]
    teleports = any(event.kind is EventKind.TELEPORT for event in shown)

    def phase(event: Event) -> tuple[int, str]:
        nonlocal last
        refill = event.kind is EventKind.SPAWN and (
            event.special in (0, Special.INGREDIENT) or last == (event.wave, "fall")
        )
        if event.kind is EventKind.SHUFFLE and teleports:  # it would take the tiles off their paths
            last = event.wave, "shuffle"
        elif event.kind is not EventKind.TICK:
            name = "carry" if event.kind is EventKind.CARRY else "fall" if refill or event.kind in FALLING else "hit"
            last = event.wave, name
        return last

    return (list(group) for _, group in groupby(shown, phase))


class Paths:
    """Where things are during one phase, by the cell in which they end. Time runs from 0 to 1."""

    def __init__(self, events: Sequence[Event]) -> None:
        legs, left = defaultdict[object, list[Leg]](list), defaultdict[Cell, float](lambda: -1.0)
        births: dict[object, float] = {}
        for event in events:
            length = max(abs(event.to[0] - event.cell[0]), abs(event.to[1] - event.cell[1]))
            if event.kind is EventKind.CARRY:
                legs[event.cell].append(Leg(0, 1, event.cell, event.to, length > 1))
            elif event.kind in (EventKind.FALL, EventKind.TELEPORT, EventKind.SPAWN):
                jumps, own = event.kind is not EventKind.FALL, legs[event.tile]
                length = 1 if jumps else length
                start = max(
                    own[-1].end if own else 0, left[event.to] + 1 - length
                )  # not into a tile that is still there
                own.append(Leg(start, start + length, event.cell, event.to, jumps))
                if event.kind is EventKind.SPAWN:
                    births[event.tile] = start + 0.5
                else:
                    left[event.cell] = start
        self.legs = {own[-1].to: own for own in legs.values()}
        self.born = {legs[tile][-1].to: time for tile, time in births.items()}
        self.length = max(own[-1].end for own in legs.values())

    def at(self, cell: Cell, share: float) -> Point | None:
        """None for a tile that has not come yet."""
        time, legs = share * self.length, self.legs.get(cell)
        if time < self.born.get(cell, 0):
            return None
        return next((leg for leg in legs if time < leg.end), legs[-1]).at(time) if legs else cell
