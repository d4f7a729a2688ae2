"""The board, throws and events as text."""

from typing import TYPE_CHECKING

from noripan._core.phrases import counted
from noripan.yut._position import Event, EventKind, Move, Position
from noripan.yut._rules import FINISHED, THROW_NAMES, WAITING, Rules

if TYPE_CHECKING:
    from rich.text import Text

LETTERS = "ABCD"
COLORS = ("bold red", "bold blue", "bold green", "bold magenta")

# The (line, column) of each station.
_RING = (
    [(12 - line, 50) for line in (2, 5, 7, 10, 12)]
    + [(0, 40 - 10 * step) for step in range(5)]
    + [(line, 0) for line in (2, 5, 7, 10, 12)]
    + [(12, 10 + 10 * step) for step in range(5)]
)
_DIAGONALS = [(2, 41), (4, 33), (6, 25), (8, 17), (10, 9), (2, 9), (4, 17), (8, 33), (10, 41)]
PLACES = dict(enumerate(_RING + _DIAGONALS, 1))


def board(position: Position) -> "Text":
    """Each station shows its number, followed by a letter for each piece on it."""
    from rich.text import Text

    lines = [Text() for _ in range(13)]
    for station, (line, column) in sorted(PLACES.items(), key=lambda place: place[1]):
        lines[line].append(" " * (column - len(lines[line]))).append(f"{station:>2}", "dim")
        for side, stations in enumerate(position.pieces):
            lines[line].append(LETTERS[side] * stations.count(station), COLORS[side])
    lines.append(Text())
    for side, stations in enumerate(position.pieces):
        counts = f": {stations.count(WAITING)} waiting, {stations.count(FINISHED)} finished"
        lines.append(Text.assemble((LETTERS[side], COLORS[side]), counts))
    return Text("\n").join(lines)


def throw_name(throw: int) -> str:
    english, korean = THROW_NAMES[throw]
    return f"{korean} {english}"


def player_name(player: int, rules: Rules) -> str:
    """A side's letter, with a number for each member of a team."""
    return LETTERS[player % rules.sides] + (str(player // rules.sides + 1) if rules.players > rules.sides else "")


def move_text(move: Move) -> str:
    source = "enter" if move.source == WAITING else move.source
    return f"{throw_name(move.throw)}: {source} → {'finish' if move.target == FINISHED else move.target}"


def event_text(event: Event, rules: Rules) -> str:
    pieces = counted(event.pieces, "piece")
    side = LETTERS[event.side]
    if event.kind is EventKind.WIN:
        return f"{side} wins"
    if event.kind is EventKind.MOVE:
        return f"{player_name(event.player, rules)} plays {move_text(Move(event.throw, event.source, event.target))}"
    told = {
        EventKind.THROW: f"throws {throw_name(event.throw)}",
        EventKind.STACK: f"stacks {pieces} on {event.target}",
        EventKind.CAPTURE: f"captures {pieces} of {side} on {event.target}",
        EventKind.FINISH: f"finishes {pieces}",
        EventKind.LAPSE: f"cannot play {throw_name(event.throw)}",
        EventKind.TURN: "to play",
    }
    return f"{player_name(event.player, rules)} {told[event.kind]}"
