"""The kernel against the plain model, on random levels that mix every mechanic."""

from collections import Counter
from itertools import product

from noripan.match3 import EventKind, Outcome
from noripan.match3.tooling import act

from .model import Model
from .model_board import DOWN, OWN_LAYERS, RIGHT, SPECIAL_TILES, TILES, WAYS, numbers_in, step
from .random_levels import BOOSTERS, COMBOS, random_games

# What must have taken effect, by the names that the model notes.
RULES = [
    *product(["tile", "cover", "floor", "edge"], ["match", "beside", "blast", "color", "key"]),
    *product(["blast"], ["row", "column", "cross", "area", "board"]),
    *product(["each_move", "emits"], ["tile", "cover", "floor"]),
    *product(["falls", "slides"], WAYS),
    *product(["unless_hit"], ["timer", "spreading"]),
    *("layers", "large", "buried", "exits", "becomes", "a tile to hold", "under_matches", "every"),
    *("stops_blasts", ("stops_blasts", "edge"), "edge stops a fall", "a circle is cut"),
    *("chance", "owed", "least", "most", "limit", "replacement"),
    *COMBOS,
]


def state_of_game(game):
    pieces = {name: getattr(game, layer) for name, layer in OWN_LAYERS.items()} | game.pieces
    for name, grid in pieces.items():
        if grid.ndim == 2:
            pieces[name] = numbers_in(grid)
        else:
            sides = zip((RIGHT, DOWN), map(numbers_in, grid), strict=True)
            pieces[name] = {(cell, step(cell, way)): layers for way, side in sides for cell, layers in side.items()}
    return pieces | {
        **{name: numbers_in(getattr(game, name)) for name in ("board", "special_tiles", "timers")},
        "armor": numbers_in(game.durability - 1),
        "figures": (game.score, game.stars, game.tiles_cleared, game.moves_used, game.moves_left, game.goals_left),
    }


def state_of_model(model):
    pieces = {kind.name: {} for kind in model.kinds[1:]}
    for place in model.places.values():
        for cell, piece in place.items():
            pieces.get(piece.kind.name, {})[cell] = piece.layers

    def grid(number_of):
        return {cell: number for cell, tile in model.tiles.items() if (number := number_of(tile))}

    moves_left = model.move_limit - model.moves_used
    return pieces | {
        "board": grid(lambda tile: tile.color),
        "special_tiles": grid(lambda tile: tile.kind in SPECIAL_TILES and SPECIAL_TILES.index(tile.kind)),
        "timers": grid(lambda tile: tile.timer),
        "armor": grid(lambda tile: tile.kind in TILES and tile.layers - 1),
        "figures": (model.score, model.stars, model.cleared, model.moves_used, moves_left, model.goals_left()),
    }


def take_shuffle(model, game, events):
    """The model takes the kernel's word for which tile goes where, and checks all else."""
    before, ordinary = {cell: model.color(cell) for cell in model.cells}, model.ordinary()
    model.take_colors(game)
    assert all(model.color(cell) == before[cell] for cell in model.cells - ordinary)
    if not events or events[-1].kind is not EventKind.CHANGE:
        assert Counter(before[cell] for cell in ordinary) == Counter(map(model.color, ordinary))


def follow(game, actions, seen):
    model = Model(game)
    for action in actions:
        name = action[0] if isinstance(action[0], str) else "tap" if action[0] == action[1] else "swap"
        if name == "shuffle" and any(map(model.can_leave, model.cells)):
            continue  # at the start: the refills would follow draws that the model does not make
        shuffles, events = game.shuffles, act(game, action)
        if name not in ("tap", "swap") and not model.can_use(*action):
            assert not events and state_of_game(game) == state_of_model(model)
            continue
        ending = model.act(action)
        legal = model.legal_moves()
        if name == "shuffle" or not (ending or legal):
            take_shuffle(model, game, events if game.shuffles > shuffles else [])
            legal = model.legal_moves()
        else:
            assert game.shuffles == shuffles
        assert state_of_game(game) == state_of_model(model), action
        if not ending:
            is_out = model.moves_used == model.move_limit
            ending = "NO_MOVES" if not legal else "OUT_OF_MOVES" if is_out else "PLAYING"
            assert not model.matches() and set(game.legal_moves()) == (set() if is_out else legal)
        assert game.outcome.name == ending
        seen.update({name, game.outcome.name, ("stars", game.stars), *(event.kind.name for event in events)})
    seen.update(model.seen)
    seen["a circle is cut"] += len(model.flow.cut)


def test_the_model_agrees_action_by_action():
    """It plays on until everything has occurred."""
    uses = [*BOOSTERS, "swap", "tap", "add_moves", "add_special"]
    expected = {*RULES, *uses, *product(["stars"], range(4)), *Outcome.__members__, *EventKind.__members__}
    seen = Counter()
    for number, (game, actions) in enumerate(random_games(1, 2000), 1):
        follow(game, actions, seen)
        if not (missing := expected - set(+seen)) and number >= 150:
            break
    assert not missing
