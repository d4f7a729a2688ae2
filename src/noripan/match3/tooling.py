"""What Noripan's own tools need of match-3 besides its public names. It is no part of the promise to users."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from noripan._core.arrays import Array
from noripan.match3 import _compiled_game as compiled_form
from noripan.match3._actions import BOOSTERS, Action
from noripan.match3._attempts import read as read_attempts
from noripan.match3._calibrate import GAMES as CALIBRATION_GAMES
from noripan.match3._codes import CLEAR_ALL_GOALS, GOALS, Move, checked_bot
from noripan.match3._compiled_game import Game as CompiledGame
from noripan.match3._compiled_game import later_goals
from noripan.match3._game import Game
from noripan.match3._level import Level, from_content, goal_indexes, load_example, require_level, state_of
from noripan.match3._level_files import FORMAT, SCHEMA, VERSION, example_paths, to_content, version_of
from noripan.match3._level_folders import SCHEMA_SUFFIX, load_folder, load_levels
from noripan.match3._mechanics import MECHANICS
from noripan.match3._opened import info_of, traits_of
from noripan.match3._replay import Replay
from noripan.match3._simulate import moves_played, slowdown

if TYPE_CHECKING:
    from PIL.Image import Image
    from rich.text import Text

__all__ = [
    "BOOSTERS",
    "CALIBRATION_GAMES",
    "CLEAR_ALL_GOALS",
    "FORMAT",
    "GOALS",
    "MECHANICS",
    "SCHEMA",
    "SCHEMA_SUFFIX",
    "VERSION",
    "CompiledGame",
    "Move",
    "act",
    "board_text",
    "checked_bot",
    "compiled_form",
    "contact_sheet",
    "draw",
    "example_paths",
    "from_content",
    "game_in",
    "goal_indexes",
    "info_of",
    "later_goals",
    "legend",
    "load_example",
    "load_folder",
    "load_levels",
    "moves_played",
    "played",
    "read_attempts",
    "require_level",
    "slowdown",
    "state_of",
    "status",
    "to_content",
    "traits",
    "version_of",
]


def played(replay: Replay) -> Game:
    """The game after the last move."""
    return replay._played(Game)


def traits(level: Level) -> dict[str, dict[str, Any]]:
    """Every trait of each kind that a level uses, the predefined ones too."""
    return traits_of(state_of(level))


def act(game: Game, action: Action, *, events: bool = True) -> Any:
    """Play one of a replay's `moves`, with the result of a swap."""
    return game._act(action, events=events)


def game_in(level: Level, state: Array) -> Game:
    """A game on opaque state that the kernels made."""
    return Game._holding(level, state)


def board_text(game: Game) -> "Text":
    from noripan.match3 import _text

    return _text.board_text(game)


def status(game: Game) -> str:
    from noripan.match3 import _text

    return _text.status(game)


def legend(level: Level) -> str:
    from noripan.match3 import _text

    return _text.legend(level)


def draw(game: Game) -> "Image":
    from noripan.match3 import _pictures

    return _pictures.draw(game)


def contact_sheet(games: Sequence[tuple[Game, str]]) -> "Image":
    from noripan.match3 import _pictures

    return _pictures.contact_sheet(games)
