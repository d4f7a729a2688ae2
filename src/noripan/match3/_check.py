"""Put the flaws of a level into words. `_reach` and `_bounds` find most of them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from noripan._core import _kernels, batch
from noripan._core.arrays import Mask
from noripan._core.phrases import counted
from noripan.match3._actions import SPECIALS
from noripan.match3._bounds import FAMILIES, Bounds
from noripan.match3._codes import Outcome
from noripan.match3._level import Level, require_level, state_of
from noripan.match3._opened import info_of
from noripan.match3._reach import Reach, flow, goal_of, whole
from noripan.match3._simulate import MOVE_COSTS, simulate, slowdown

DEALS = 16
CELLS_SHOWN = 6
FAR = 3  # times the best score of the trials, which leaves room for luck and for a better player
TRIALS = (("greedy", 8), ("greedy", 256), ("search", 4))  # each is played only if those before it fell far short
FEWEST_GAMES, MOST_TRIAL_COST = 4, 2_000_000_000
UNREACHED_SCORE = 2**31 - 1


def check(level: Level) -> list[str]:
    """Find loops, unfillable cells, exits, goals and stars out of reach, and a board with no move.

    What it calls out of reach cannot be done without boosters. It also tells of a score goal or a star that is over
    three times what bots score in a few games.

    Parameters
    ----------
    level : Level
        The level to check.

    Returns
    -------
    list of str
        A sentence for each flaw. An empty list does not promise that the level can be won; `report` measures that.

    Examples
    --------
    >>> check(Level(width=2, height=2))
    ['no deal of this board has a legal move']
    """
    reach = Reach(require_level(level))
    flaws = list(_loops(level))
    if (starved := unfilled(level) & ~_taken_for_good(reach)).any():
        flaws.append(f"no refill can reach {_listed(starved)}")
    if not is_playable(level):
        return [*flaws, "no deal of this board has a legal move"]
    bounds = Bounds(reach)
    goals = {goal: list(_goal_flaws(bounds, goal)) for goal in sorted(level.goals, key=_turn)}
    flaws += [f"the goal {goal} is out of reach: {why}" for goal, reasons in goals.items() for why in reasons]
    if not _is_first_version(level):
        flaws += _exit_flaws(bounds, [name for name in reach.kinds if not goals.get(goal_of(name))])
    return [*flaws, *_score_flaws(bounds)]


def unfilled(level: Level) -> Mask:
    """The cells that no refill reaches, even when all that can be hit is gone."""
    fillable = np.empty(level.cells.shape, np.bool_)
    _kernels.match3_level_shape(state_of(level), None, fillable)
    return np.asarray(level.cells & ~fillable)


def is_playable(level: Level) -> bool:
    deals = simulate(replace(level, move_limit=1), games=DEALS, seed=0, threads=1)
    return not ((deals.outcome == Outcome.NO_MOVES) & (deals.moves_used == 0)).all()


def _taken_for_good(reach: Reach) -> Mask:
    """The cells of fixed pieces that nothing hits, with the conveyors that carry them. They need no refill."""
    cells = np.zeros(reach.level.cells.shape, np.bool_)
    for name, traits in reach.kinds.items():
        fixed = traits["holds"] or (traits["where"] == "tile" and not traits["falls"] and not traits["swaps"])
        if fixed and not traits["hit_by"] and not traits["key"]:
            cells |= reach.leading_to(name, reach.layers[name] > 0)
    return cells


def _is_first_version(level: Level) -> bool:
    """Such a level keeps the sentences of the first release."""
    return bool(info_of(state_of(level))["version"] == 1)


def _turn(goal: str) -> int:
    return {"jelly": 0, "blockers": 1}.get(goal, 2)


def _loops(level: Level) -> Iterator[str]:
    portals = {origin: target for origin, target in level.portals}
    for cell in map(tuple, np.argwhere(flow(level, _kernels.MATCH3_FLOW_LOOPS)).tolist()):
        cause = f"the portal from {cell} to {portals[cell]} closes" if cell in portals else "directions make"
        yield f"{cause} a loop, which is cut: tiles stop at {cell}"


def _goal_flaws(bounds: Bounds, goal: str) -> Iterator[str]:
    level, reach, wanted = bounds.level, bounds.reach, bounds.level.goals[goal]
    names = [name for name in reach.kinds if goal_of(name) == goal or (goal == "blockers" and _blocks(reach, name))]
    if wanted is not True and wanted <= bounds.most(goal):
        return
    stuck = {name: cells for name in names if (cells := bounds.stuck(name)).any()}
    if _is_first_version(level) and stuck:
        trouble = "there is no way down from" if goal == "ingredients" else "no match can clear"
        yield f"{trouble} {_listed(np.asarray(np.any(list(stuck.values()), axis=0)))}"
    elif names and reach.kinds[names[0]]["spreads"] == "under_matches":
        bare = level.cells & ~reach.at[goal]
        if not reach.at[goal].any():
            yield f"the level has no {goal} to spread from"
        elif wanted is not True:
            yield f"it asks for {wanted:,}, and {goal} can spread to at most {counted(int(bounds.most(goal)), 'cell')}"
        elif bare.any():
            yield f"{goal} cannot spread to {_listed(bare)}"
    elif wanted is True:
        for name in names:
            if name in stuck:
                yield from _why_stuck(bounds, name, stuck[name])
            elif _always_returns(reach, name):
                yield f"{name} at {_listed(reach.layers[name] > 0)} becomes {name} again whenever it is cleared"
    else:
        yield _shortfall(bounds, goal, names[0] if names else None)


def _blocks(reach: Reach, name: str) -> bool:
    traits = reach.kinds[name]
    in_the_way = traits["where"] in ("cover", "edge", "tile") and not traits["colored"]
    return in_the_way and bool(traits["hit_by"] or traits["key"])


def _always_returns(reach: Reach, name: str) -> bool:
    """Unless it can leave by an exit, or what another kind leaves could take its place first."""
    traits = reach.kinds[name]
    left = (each["becomes"] for other, each in reach.kinds.items() if other != name and each["becomes"])
    rivals = traits["where"] in (reach.kinds[other]["where"] if other in reach.kinds else "tile" for other in left)
    return traits["becomes"] == name and bool(reach.layers[name].any()) and not traits["exits"] and not rivals


def _shortfall(bounds: Bounds, goal: str, kind: str | None) -> str:
    """Why a number is too high."""
    level, reach, most = bounds.level, bounds.reach, int(bounds.most(goal))
    asked, within = f"it asks for {level.goals[goal]:,}, and", f"in {counted(level.move_limit, 'move')}"
    if kind is not None and reach.at[kind].any():
        hopeless = bounds.stuck(kind)
        reasons = list(_why_stuck(bounds, kind, hopeless))
        if not (reach.entries[kind] & reach.leading_to(kind, reach.cleared[kind])).any():
            reasons += _why_stuck(bounds, kind, reach.entries[kind] & ~hopeless)
        if reasons or most < bounds.supply(kind):
            return "; ".join([f"{asked} {f'at most {most:,}' if most else 'none'} can be cleared", *reasons])
        return f"{asked} the level can have at most {most:,} {within}"
    if goal == "score":
        return f"{asked} no game can score more than {most:,}"
    for color, weight in enumerate(level.weights or (), 1):
        if goal == f"color{color}" and not weight:
            return f"its weight is 0, and the board starts with {int((level.board == color).sum())}"
    if goal in ("tile", *(f"color{color}" for color in range(1, level.colors + 1))):
        return f"{asked} at most {most:,} tiles can be cleared {within if reach.inlets.any() else 'with no refills'}"
    families = [] if kind else ["special"] if goal == "combo" else goal.split("+")
    if not families or families[0] not in (*SPECIALS, *FAMILIES):
        return f"the level places no {kind or goal}, and nothing gives one"
    for family in families:
        if not bounds.specials(family):
            switch = "specials" if not level.specials else "homing" if family == "homing" and not level.homing else ""
            cause = f"{switch} is off" if switch else "the board has no room for the match that makes one"
            return f"the level gives no {'' if family == 'special' else f'{family} '}special, and {cause}"
    if most == level.move_limit and (goal == "combo" or "+" in goal):
        return f"{asked} each takes one of the level's {counted(level.move_limit, 'move')}"
    return f"{asked} the specials that the level gives {within} are enough for {most:,}"


def _why_stuck(bounds: Bounds, name: str, cells: Mask) -> Iterator[str]:
    """A phrase for each cause that keeps the pieces on `cells` from being cleared."""
    reach, traits = bounds.reach, bounds.reach.kinds[name]
    for other, shield in reach.shields(name):
        if (under := whole(traits, cells, shield)).any():
            yield f"{name} at {_listed(under)} is under {other}, which is never cleared"
            cells = cells & ~under
    if not cells.any():
        return
    piece, key, hit_by = f"{name} at {_listed(cells)}", traits["key"], traits["hit_by"]
    if traits["exits"]:
        yield f"{piece} can reach no exit"
    elif key and not reach.at[key].any():
        yield f"{piece} needs its key, {key}, and the level has none"
    elif key and not bounds.clears(key):
        yield f"{piece} needs its key, {key}, and no {key} can be cleared"
    elif key and (cells & bounds.locked(name)).any():
        yield f"{piece} has more layers than the {int(bounds.clears(key)):,} of its key, {key}, that can be cleared"
    elif not hit_by:
        yield f"nothing hits {piece}"
    elif not reach.can_match(traits["color"]):
        yield f"{piece} needs a match of color {traits['color']}, whose weight is 0"
    elif hit_by == ("blast",) and not reach.blasted.any():
        yield f"only a blast hits {piece}, and the level has no special or other piece that blasts"
    else:
        yield f"no {'match or blast' if 'blast' in hit_by and reach.blasted.any() else 'match'} can clear {piece}"


def _exit_flaws(bounds: Bounds, names: list[str]) -> Iterator[str]:
    """For pieces that would stay on the board for good, though no goal is lost by it."""
    reach = bounds.reach
    for name in names:
        if reach.kinds[name]["exits"]:
            if (stuck := bounds.stuck(name)).any():
                yield f"{name} at {_listed(stuck)} can reach no exit"
            is_replacement = reach.is_replaced(name) and bounds.level.goals[goal_of(name)] <= bounds.supply(name)
            lost = reach.entries[name] & reach.inlets & ~reach.leading_to(name, reach.cleared[name])
            if lost.any() and not is_replacement:
                yield f"{name} can enter at {_listed(lost)}, and from there can reach no exit"


def _score_flaws(bounds: Bounds) -> Iterator[str]:
    """Those of stars, and of a score goal that no bound rules out."""
    level, most = bounds.level, bounds.score(bonus=True)
    targets = {}
    if 0 < level.goals.get("score", 0) <= bounds.score(bonus=False):
        targets["the goal score"] = level.goals["score"]
    for number, score in enumerate(level.stars, 1):
        if score > most:
            yield f"star {number} is out of reach: it asks for {score:,}, and no game can score more than {int(most):,}"
        else:
            targets[f"star {number}"] = score
    best, tried = 0, False
    for bot, wanted in TRIALS:
        games = min(wanted, MOST_TRIAL_COST // (2 * level.move_limit * MOVE_COSTS[bot] * slowdown(level)))
        if max(targets.values(), default=0) > FAR * best and games >= FEWEST_GAMES:
            best, tried = max(best, _best_score(level, bot, games)), True
    for name, score in targets.items():
        if tried and score > FAR * best:
            yield f"{name} asks for {score:,}, far past the {best:,} that the best bot reached in a few seeded games"


def _best_score(level: Level, bot: str, games: int) -> int:
    """Of games that are played for the goals, and of games that are played for points alone."""
    variants = level, replace(level, goals={"score": UNREACHED_SCORE})
    with batch.reporting(None):
        return max(int(simulate(each, games=games, seed=0, bot=bot, threads=1).score.max()) for each in variants)


def _listed(cells: Mask) -> str:
    """Cells, or with a grid for each side the edges between cells."""
    if cells.ndim == 2:
        found = [f"({row}, {col})" for row, col in np.argwhere(cells)]
    else:
        found = [f"({row}, {col})|({row + side}, {col + 1 - side})" for side, row, col in np.argwhere(cells)]
    return ", ".join(found[:CELLS_SHOWN]) + (
        f" and {len(found) - CELLS_SHOWN} more" if len(found) > CELLS_SHOWN else ""
    )
