"""What follows when a piece is cleared, where two traits meet."""

from noripan.match3 import Game, Level

MIDDLE = [".....", ".....", "..1..", ".....", "....."]


def test_what_a_floor_becomes_keeps_a_buried_piece_hidden():
    kinds = {"turf": {"where": "floor", "becomes": "soil"}, "soil": {"where": "floor"}, "coin": {"where": "buried"}}
    game = Game(Level(kinds=kinds, pieces={"turf": MIDDLE, "coin": MIDDLE}, colors=7, goals={"coin": 1}), seed=1)
    game.use("hammer", (2, 2))
    assert game.pieces["soil"][2, 2] == game.pieces["coin"][2, 2] == 1
    game.use("hammer", (2, 2))
    assert game.won


def test_a_cover_that_holds_is_never_left_with_nothing_under_it():
    game = Game(Level(kinds={"box": {"becomes": "cage"}}, pieces={"box": MIDDLE}, colors=7), seed=1)
    game.use("hammer", (2, 2))
    assert game.cages[2, 2] and game.board.all() and game.tile_ids.all()


def test_a_piece_that_exits_is_replaced_when_it_is_cleared_too():
    kinds = {"egg": {"falls": True, "exits": True, "hit_by": ["blast"]}}
    game = Game(Level(kinds=kinds, pieces={"egg": MIDDLE}, colors=7, goals={"egg": 2}), seed=1)
    game.use("hammer", (2, 2))
    assert game.goals_left == {"egg": 1} and game.pieces["egg"].sum() == 1
