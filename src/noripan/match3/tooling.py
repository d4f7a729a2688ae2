"""What Noripan's own tools need of match-3 besides its public names. It is no part of the promise to users."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from noripan._core.arrays import Array
from noripan.match3._codes import CLEAR_ALL_GOALS, GOALS, Move, checked_bot
from noripan.match3._compiled_game import Game as CompiledGame
from noripan.match3._game import Game
from noripan.match3._level import Level, from_content, require_level, state_of
from noripan.match3._level_files import FORMAT, SCHEMA, VERSION, example_paths, to_content
from noripan.match3._replay import Replay
from noripan.match3._simulate import moves_played, slowdown

if TYPE_CHECKING:
    from PIL.Image import Image
    from rich.text import Text

__all__ = [
    "CLEAR_ALL_GOALS",
    "FORMAT",
    "GOALS",
    "SCHEMA",
    "VERSION",
    "CompiledGame",
    "Move",
    "board_text",
    "checked_bot",
    "contact_sheet",
    "draw",
    "example_paths",
    "from_content",
    "game_in",
    "moves_played",
    "played",
    "require_level",
    "slowdown",
    "state_of",
    "status",
    "to_content",
]


def played(replay: Replay) -> Game:
    """The game after the last move."""
    return replay._played(Game)


def game_in(level: Level, state: Array) -> Game:
    """A game on opaque state that the kernels made."""
    return Game._holding(level, state)


def board_text(game: Game) -> "Text":
    from noripan.match3 import _text

    return _text.board_text(game)


def status(game: Game) -> str:
    from noripan.match3 import _text

    return _text.status(game)


def draw(game: Game) -> "Image":
    from noripan.match3 import _pictures

    return _pictures.draw(game)


def contact_sheet(games: Sequence[tuple[Game, str]]) -> "Image":
    from noripan.match3 import _pictures

    return _pictures.contact_sheet(games)
