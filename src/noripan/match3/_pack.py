"""Packs: a saga of new levels along a curve of win rates, or the user's own levels tuned to it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from noripan._core import batch, checks, curves, documents, files, memory, packs
from noripan._core.draws import Draws
from noripan._core.errors import InputError
from noripan._core.phrases import counted
from noripan.match3 import _saga
from noripan.match3._codes import checked_bot
from noripan.match3._fit import FRESH_GAMES, Aim
from noripan.match3._level import MAX_MOVE_LIMIT, Level, from_content, require_level
from noripan.match3._level_files import FORMAT, VERSION, to_content, version_of
from noripan.match3._level_folders import load_folder
from noripan.match3._simulate import FULL_SKILL

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MOVES, COLORS, SWING = (15, 35), (5, 6), 0.1
FEWEST_COLORS, MOST_COLORS = 4, 7  # with three, a board plays itself
TUNING_GAMES = 4000
FAR_MOVES = 200  # as far as a refusal looks for the limit that would do
LEVELS_AT_ONCE = 64  # none of which knows of the others' layouts, so a repeat among them is made again
BYTES_PER_LEVEL = 40_000

Rated = tuple[Level, float]


class Pack(curves.RatedPack[Level]):
    """Match-3 levels in the order of play. It indexes to a `Level`, and slices to a pack.

    Parameters
    ----------
    levels : iterable of Level
        The levels.
    difficulty : array_like
        For each level, the share of games that are lost. It is kept as the attribute `difficulty`, a read-only array.
    settings : mapping, optional
        What the pack was made with. It is kept as the attribute `settings`.
    target : array_like, optional
        The win rate that each level was meant to have, kept as the attribute `target`. By default, the one that it has.
    """

    _GAME, _TITLE = "match3", "match-3"
    _from_stored = staticmethod(Level.from_bytes)

    @staticmethod
    def _stored(level: Level, /) -> bytes:
        return require_level(level).to_bytes()

    @staticmethod
    def _document(level: Level) -> dict[str, Any]:
        return {"format": FORMAT, "version": version_of(level), **to_content(level)}

    @staticmethod
    def _from_document(document: dict[str, Any]) -> Level:
        documents.require_format(document, "it", FORMAT, VERSION)
        return from_content({key: document[key] for key in document.keys() - {"format", "version", "$schema"}})

    def _summary(self) -> Iterable["Element"]:
        from noripan.match3 import _pack_page

        bot, skill = (self.settings.get(name) for name in ("bot", "skill"))
        return [*self._rates(f"the {bot} bot at skill {skill}" if bot else "a bot"), *_pack_page.summary(self)]

    def _picture(self, index: int) -> Iterable["Element"]:
        from noripan.match3 import _pack_page

        return _pack_page.picture(self[index], index + 1)


def pack(
    *,
    levels: int | files.PathLike | Iterable[Level],
    seed: int,
    curve: ArrayLike = curves.CURVE,
    swing: float = SWING,
    moves: int | tuple[int, int] = MOVES,
    mechanics: Mapping[str, int] | Iterable[str] | None = None,
    colors: int | tuple[int, int] | None = None,
    bot: str = "greedy",
    skill: float = FULL_SKILL,
    encoding: str | None = None,
    threads: int | None = None,
) -> Pack:
    """Make a saga whose win rates follow a curve, or tune your own levels to it.

    Parameters
    ----------
    levels : int, path-like or iterable of Level
        How many levels to make. Or your own, of which only the move limits change: a folder's JSON files are taken in
        the natural order of their names, with level2 before level10.
    seed : int
        From 0 to 2**64 - 1.
    curve : sequence of float, default (0.9, 0.3)
        The first and the last win rate, or one for each level.
    swing : float, default 0.1
        Between a first and a last rate, each round of five levels falls from this far above the line to this far below.
    moves : int or (int, int), default (15, 35)
        The fewest and the most moves of a level.
    mechanics : mapping of str to int, or iterable of str, optional
        The mechanics of new levels, each with the number of the level, from 1, at which it first appears. Names alone
        are spread over the pack in their order. By default, a longer pack has more of them.
    colors : int or (int, int), optional
        The fewest and the most colors of a new level, from 4 to 7. By default, 5 or 6.
    bot : {"random", "greedy", "search"}, default "greedy"
        Whose win rates they are.
    skill : float, default 1
        From 0, which is random play, to 1, the bot at its best.
    encoding : str, optional
        The encoding of a folder's files, such as "cp1251". By default it is detected.
    threads : int, optional
        The most threads to use. By default, one for each core. The result is the same for any number.

    Returns
    -------
    Pack
        The levels. Their `difficulty` is measured on 1,000 games each that played no part in choosing them.

    Raises
    ------
    NoSolutionError
        If a level cannot be brought within 0.05 of its target. The message names it, and the nearest rate.

    Examples
    --------
    >>> saga = pack(levels=3, seed=1, mechanics={"jelly": 1, "ice": 3})
    >>> [list(level.goals) for level in (saga[0], saga[2])], saga.target.tolist()
    ([['jelly'], ['ice']], [0.9, 0.65, 0.3])
    """
    own = _own_levels(levels, encoding)
    total, seed = packs.level_count(levels if own is None else len(own)), checks.seed(seed)
    player = checked_bot(bot), checks.share("skill", skill)
    moves, targets = packs.span("moves", moves, 1, MAX_MOVE_LIMIT), curves.targets(curve, total, swing)
    batch.check_threads(threads)
    memory.require(total * BYTES_PER_LEVEL)
    aims = [Aim(target, *moves, *player) for target in targets.tolist()]
    settings = {"seed": seed, "curve": packs.shares("curve", curve).tolist(), "swing": checks.share("swing", swing)}
    settings |= {"moves": list(moves), "bot": player[0], "skill": player[1]}
    if own is None:
        colors = packs.span("colors", COLORS if colors is None else colors, FEWEST_COLORS, MOST_COLORS)
        firsts = _saga.schedule(mechanics, total)
        settings |= {"colors": list(colors), "mechanics": firsts}
        rated = _new_levels(aims, firsts, colors, seed, threads)
    elif mechanics is None and colors is None:
        rated = packs.in_order(lambda index: _tuned(*own[index], index, aims[index], seed), range(total), threads)
    else:
        raise InputError("your own levels keep their mechanics and colors, so give neither with them")
    return Pack((level for level, _ in rated), [round(1 - rate, 6) for _, rate in rated], settings, targets)


def _own_levels(levels: Any, encoding: str | None) -> list[tuple[str, Level]] | None:
    """Each with what a message calls it. None for a number of new levels."""
    if isinstance(levels, str | os.PathLike):
        own = list(load_folder(levels, encoding).items())
    elif isinstance(levels, Iterable):
        own = [(repr(level.name) if level.name else "it", level) for level in map(require_level, levels)]
    else:
        return None
    for number, (name, level) in enumerate(own, 1):
        if not level.goals:
            raise InputError(f"level {number:,} is never won: {name} has no goals")
    return own


def _rated(level: Level, aim: Aim, draws: Draws) -> Rated:
    return level, float(aim.play(level, FRESH_GAMES, draws.seed()).won.mean())


def _tuned(name: str, level: Level, index: int, aim: Aim, seed: int) -> Rated:
    draws = Draws(seed, index)
    level, rate = aim.best_limit(level, TUNING_GAMES, draws.seed())
    if abs(rate - aim.win_rate) <= curves.TOLERANCE:
        return _rated(level, aim, draws)
    wide = replace(aim, fewest=1, most=max(aim.most, FAR_MOVES))
    other, other_rate = wide.best_limit(level, FRESH_GAMES, draws.seed())
    advice = f"no move limit brings {name} nearer, so change the level or the curve"
    if not aim.fewest <= other.move_limit <= aim.most and abs(other_rate - aim.win_rate) < abs(rate - aim.win_rate):
        advice = f"{name} would win {other_rate:.0%} with {counted(other.move_limit, 'move')}, so widen moves"
    raise curves.missed(index + 1, aim.win_rate, rate, advice)


def _new_levels(
    aims: Sequence[Aim], firsts: Mapping[str, int], colors: tuple[int, int], seed: int, threads: int | None
) -> list[Rated]:
    themes, seen = list(_saga.themes(firsts, len(aims), seed)), _saga.Seen()

    def make(index: int) -> Rated:
        theme, aim, draws = themes[index], aims[index], Draws(seed, index)
        level, is_met = _saga.find(theme, aim, colors, seen, draws)
        rate = None
        if level is not None and not is_met:
            level, rate = aim.best_limit(level, TUNING_GAMES, draws.seed())
            is_met = abs(rate - aim.win_rate) <= curves.TOLERANCE
        if level is None or not is_met:
            advice = f", or bring in {theme.lead} at another level" if theme.is_first else ""
            advice = f"widen moves or colors, change the curve or the skill{advice}"
            raise curves.missed(index + 1, aim.win_rate, rate, advice)
        return _rated(level, aim, draws)

    made: list[Rated] = []
    while indexes := range(len(made), min(len(made) + LEVELS_AT_ONCE, len(aims))):
        for index, rated in zip(indexes, packs.in_order(make, indexes, threads), strict=True):
            with batch.reporting(None):
                made += [rated] if seen.allows(rated[0]) else packs.in_order(make, [index], 1)
            seen.add(made[-1][0])
    return made
