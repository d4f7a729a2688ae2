"""Packs: a game's levels along a curve of win rates."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from noripan._core import _kernels, arrays, batch, checks, curves, documents, packs
from noripan._core.errors import InputError
from noripan.flood._boards import LEVEL_FORMAT, LEVEL_VERSION
from noripan.flood._game import Game
from noripan.flood._generate import Level
from noripan.flood._grading import Grader
from noripan.flood._simulate import SKILL
from noripan.flood._solve import MAX_COLORS, MAX_SIDE

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


class Pack(curves.RatedPack[Level]):
    """Flood-It levels in the order of play, which start at (0, 0). It indexes to a `Level`, and slices to a pack.

    Parameters
    ----------
    levels : iterable of Level
        The levels.
    difficulty : array_like
        The share of games lost at each level. It is kept as the attribute `difficulty`, a read-only array.
    settings : mapping, optional
        What the pack was made with. It is kept as the attribute `settings`.
    target : array_like, optional
        The win rate that each level was made for, by default its own. It is kept as the attribute `target`.
    """

    _GAME, _TITLE = "flood", "Flood-It"

    @staticmethod
    def _document(level: Level) -> dict[str, Any]:
        game = _game_of(level)
        content = {"par": int(level.par), "move_limit": game.move_limit, "solution": list(map(int, level.solution))}
        return {"format": LEVEL_FORMAT, "version": LEVEL_VERSION, **content, "board": game.board.tolist()}

    @staticmethod
    def _from_document(document: dict[str, Any]) -> Level:
        documents.require_format(document, "it", LEVEL_FORMAT, LEVEL_VERSION)
        if missing := {"board", "par", "solution"} - document.keys():
            raise InputError(f'the key "{min(missing)}" is missing')
        level = Level(document["board"], document["par"], document["solution"], document.get("move_limit"))
        return _level_of(_game_of(level, document.get("start", (0, 0))))

    @staticmethod
    def _stored(level: Level, /) -> bytes:
        return _game_of(level).to_bytes()

    @staticmethod
    def _from_stored(data: bytes, /) -> Level:
        return _level_of(Game.from_bytes(data))

    def _summary(self) -> Iterable["Element"]:
        from noripan.flood import _pack_page

        skill = self.settings.get("skill")
        yield from self._rates("a player who looks one move ahead" + ("" if skill is None else f", at skill {skill},"))
        yield from _pack_page.summary(self)

    def _picture(self, index: int) -> Iterable["Element"]:
        from noripan.flood import _pack_page

        return _pack_page.picture(self[index], self.win_rate[index], self.target[index])


def _game_of(level: Level, start: checks.Cell = (0, 0)) -> Game:
    """The game before its first move, which remembers the level's solution."""
    if not isinstance(level, Level):
        raise InputError(f"a level must be a flood.Level, not {checks.shown(level)}")
    if not isinstance(level.solution, list | tuple | np.ndarray):
        raise InputError(f"solution must be a list of colors, not {checks.shown(level.solution)}")
    board = arrays.grids("board", level.board, max_side=MAX_SIDE)
    game = Game(board, start=start, move_limit=level.move_limit)
    moves = np.array([checks.integer("a color of the solution", each, 0, 255) for each in level.solution], np.uint8)
    _kernels.flood_game_set_finish(game, moves, len(moves))
    if checks.integer("par", level.par, 0) != len(moves):
        raise InputError(f"par is {level.par}, and the solution has {len(moves)} moves")
    _require_winnable(game, len(moves))
    return game


def _level_of(game: Game) -> Level:
    solution = np.empty(_kernels.flood_game_finish(game, None, 0), np.uint8)
    if game.moves_used or not len(solution):
        raise InputError("it must be a game before its first move, with a solution")
    if game.start != (0, 0):
        raise InputError(f"a level of a pack starts at (0, 0), not at {game.start}")
    _require_winnable(game, _kernels.flood_game_finish(game, solution, len(solution)))
    return Level(game.board, len(solution), tuple(solution.tolist()), game.move_limit)


def _require_winnable(game: Game, par: int) -> None:
    if game.move_limit is not None and game.move_limit < par:
        raise InputError(f"move_limit is {game.move_limit}, under the par of {par}")


def pack(
    *,
    levels: int,
    seed: int,
    curve: ArrayLike = curves.CURVE,
    swing: float = 0.0,
    skill: float = SKILL,
    sizes: int | tuple[int, int] = (5, 14),
    colors: int | tuple[int, int] = (3, 6),
    threads: int | None = None,
) -> Pack:
    """Make the levels of a game, which the player of `simulate` wins at the rates of a curve.

    Boards are square, and grow from a small tutorial. None repeats, and each has a proven par and a move limit.

    Parameters
    ----------
    levels : int
        How many levels to make.
    seed : int
        From 0 to 2**64 - 1.
    curve : array_like, optional
        The first and the last win rate, with a straight line between them, or one for each level.
    swing : float, optional
        Each round of five levels falls from this much above that line to this much below, so that an easier level
        follows a hard one.
    skill : float, optional
        The player's, from 0 to 1. A weaker player gets more moves.
    sizes : int or (int, int), optional
        The least and the most side of a board, or one for all. Proofs grow slow past about 20.
    colors : int or (int, int), optional
        The least and the most colors of a board, or one number for all.
    threads : int, optional
        How many threads may share the work. The default is one for each core. The result is the same for any number.

    Returns
    -------
    Pack
        The levels, with the `win_rate` that was measured for each.

    Raises
    ------
    NoSolutionError
        If a level cannot be brought to its win rate. The message names it, and the nearest rate.

    Examples
    --------
    >>> made = pack(levels=10, seed=1)
    >>> made[0].board.shape, made[-1].board.shape, made[-1].move_limit >= made[-1].par
    ((5, 5), (14, 14), True)
    """
    targets = curves.targets(curve, packs.level_count(levels), swing)
    skill = _kernels.flood_simulate_options(skill=skill).skill
    bounds = packs.span("sizes", sizes, 2, MAX_SIDE), packs.span("colors", colors, 2, MAX_COLORS)
    grader = Grader(targets, checks.seed(seed), skill, *bounds)
    made, rates = zip(*_levels(grader, threads), strict=True)
    settings = {"seed": grader.seed, "curve": packs.shares("curve", curve).tolist(), "swing": float(swing)}
    settings |= {"skill": skill, "sizes": list(grader.sizes), "colors": list(grader.colors)}
    return Pack(made, np.round(1 - np.array(rates), 4), settings, targets)


def _levels(grader: Grader, threads: int | None) -> list[tuple[Level, float]]:
    """Threads make each level alone. Repeats are then met in order, so that threads change nothing."""
    made = packs.in_order(grader.level, range(len(grader.targets)), threads)
    taken: set[bytes] = set()
    with batch.reporting(None):
        for index, (level, _) in enumerate(made):
            if level.board.tobytes() in taken:
                made[index] = grader.level(index, taken)
            taken.add(made[index][0].board.tobytes())
    return made
