"""The kernel against its own events."""

from noripan.match3 import EventKind
from noripan.match3._scene import Scene
from noripan.match3.tooling import act

from .random_levels import random_games

K = EventKind
LANDING = (K.FALL, K.TELEPORT, K.SPAWN)
OF_A_TILE = (K.SWAP, K.FALL, K.TELEPORT, K.CLEAR, K.COLLECT, K.CRACK, K.CHANGE, K.SPREAD, K.SHUFFLE)


def taken_cells(scene):
    fixed = [each for each in scene.fixtures if scene.place_of(each) == "tile"]
    return [tile.cell for tile in scene.tiles.values()] + [
        (row, col)
        for each in fixed
        for row in range(each.cell[0], each.to[0] + 1)
        for col in range(each.cell[1], each.to[1] + 1)
    ]


def apply_in_order(scene, events):
    """Only the moves of a shuffle or a conveyor, which happen at once, may land on a cell that is taken."""
    assert [event.wave for event in events] == sorted(event.wave for event in events)
    for event in events:
        if event.kind in OF_A_TILE or (event.tile and event.kind in (K.FIRE, K.CARRY, K.TICK)):
            assert scene.tiles[event.tile].cell == event.cell, event
        if event.kind in LANDING or (event.kind is K.PLACE and scene.traits[event.piece]["where"] == "tile"):
            assert scene.level.cells[event.to] and event.to not in taken_cells(scene), event
        assert event.kind is not K.SPAWN or event.tile not in scene.tiles
        scene.apply([event])


def rebuild(game, actions):
    """Return the kinds of event that there were."""
    scene, quiet, kinds = Scene(game), game.clone(), set()
    for action in actions:
        events = act(game, action)
        apply_in_order(scene, events)
        assert scene == Scene(game), action
        act(quiet, action, events=False)
        assert (quiet.tile_ids == game.tile_ids).all()
        kinds |= {event.kind for event in events}
    return kinds


def test_events_alone_rebuild_the_board():
    assert set().union(*(rebuild(*each) for each in random_games(2, 100))) == set(EventKind)
