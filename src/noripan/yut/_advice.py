"""Winning chances, by a solved table or by the expert bot's evaluation."""

import numpy as np

from noripan._core import _kernels, checks, errors
from noripan.yut import _bots, _rules
from noripan.yut._game import Game
from noripan.yut._position import Move
from noripan.yut._rules import Rules

ROUGH = "the chances are rough: the expert was trained on two sides, with fair sticks and no house rules"


def is_rough(rules: Rules) -> bool:
    return not _kernels.yut_expert_covers(_rules.native(rules))


def advise(game: Game, solution: _bots.SolvedTable | None) -> tuple[float, list[tuple[Move, float]]]:
    """The chance of the side to play, and each move with the chance that it leaves, best first."""
    options = _kernels.yut_bot_options(**_bots.table_options(solution))
    chance, move_chances = np.empty(1), np.empty(_kernels.YUT_MAX_MOVES)
    moves = np.empty(_kernels.YUT_MAX_MOVES, _kernels.yut_move_dtype)
    count = _bots.call(_kernels.yut_game_advise, _bots.search_cost(game), options, game, chance, moves, move_chances)
    rated = zip(map(Move._make, moves[:count].tolist()), move_chances[:count].tolist(), strict=True)
    return chance.item(), sorted(rated, key=lambda pair: -pair[1])


def rank_moves(game: Game) -> list[tuple[Move, float]]:
    """Rate each legal move as the "expert" bot does, with no table.

    Parameters
    ----------
    game : Game
        At any moment. It is not changed.

    Returns
    -------
    list of (Move, float)
        Each move with the winning chance that it leaves the side to play, best first. The list is empty when a throw
        is due or the game is over.

    Warns
    -----
    UserWarning
        If the chances are rough: with more than two sides, or any rule changed but `pieces` and `throws`.

    Examples
    --------
    >>> from noripan import yut
    >>> game = yut.Game(yut.Rules(), seed=1, position=yut.Position([[0, 0, 0, 5], [0, 0, 23, 23]], bank=["geol"]))
    >>> rank_moves(game)[0][0]
    Move(throw=3, source=5, target=23)
    """
    if not isinstance(game, Game):
        raise errors.InputError(f"game must be a yut.Game, not {checks.shown(game)}")
    if is_rough(game.rules):
        errors.warn(ROUGH)
    return advise(game, None)[1]
