"""What the commands, runs, environments and Numba calls need of Yut Nori, and users do not. It may change."""

from noripan.yut._advice import ROUGH, advise, is_rough
from noripan.yut._bots import BOTS, for_each_player, game_cost, seated, skills_for_each_player
from noripan.yut._layout import GAME as GAME_DTYPE
from noripan.yut._position import BANKED_THROWS
from noripan.yut._rules import checked_rules
from noripan.yut._rules import from_settings as rules_from_settings
from noripan.yut._rules import native as rules_options
from noripan.yut._solve import shown_bytes
from noripan.yut._table_file import read_status as table_status
from noripan.yut._text import LETTERS, board, event_text, move_text, player_name, throw_name

__all__ = [
    "BANKED_THROWS",
    "BOTS",
    "GAME_DTYPE",
    "LETTERS",
    "ROUGH",
    "advise",
    "board",
    "checked_rules",
    "event_text",
    "for_each_player",
    "game_cost",
    "is_rough",
    "move_text",
    "player_name",
    "rules_from_settings",
    "rules_options",
    "seated",
    "shown_bytes",
    "skills_for_each_player",
    "table_status",
    "throw_name",
]
