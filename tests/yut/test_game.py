import json
from collections import Counter
from random import Random

import numpy as np
import pytest
from support import ROOT

from noripan import InputError, yut
from noripan._core import _kernels
from noripan.reference import yut as reference
from noripan.yut import Game, Position, Rules, _text

from .model import Model, random_rules
from .released import raw_game

SAMPLES = ROOT / "tests" / "samples" / "yut"


def game_at(mine, theirs, bank=(), owed=None, **rules):
    return Game(Rules(pieces=len(mine), **rules), seed=1, position=Position([mine, theirs], 0, bank, owed))


def kinds(events):
    return [event.kind.name.lower() for event in events]


def step(game, bot="random"):
    return game.throw() if game.must_throw else game.play(game.hint(bot))


@pytest.mark.parametrize(
    ("station", "throw", "rules", "expected"),
    [
        (0, 5, {}, (5,)),
        (4, 2, {}, (6,)),
        (5, 3, {}, (23,)),
        (22, 2, {}, (24,)),
        (27, 2, {}, (28,)),
        (23, 2, {}, (29,)),
        (25, 1, {}, (15,)),
        (19, 1, {}, (20,)),
        (19, 5, {}, (30,)),
        (30, 1, {}, ()),
        (0, -1, {}, ()),
        (1, -1, {}, (20,)),
        (28, "빽도", {}, (23,)),
        (3, -1, {"back_do": False}, ()),
        (1, -1, {"back_do_finishes": True}, (30,)),
        (0, -1, {"back_do_enters": True}, (20,)),
        (19, 1, {"finish": "land"}, (30,)),
        (19, 2, {"exact_finish": True}, (30,)),
        (19, 3, {"exact_finish": True}, ()),
        (19, 2, {"exact_finish": True, "finish": "land"}, ()),
        (23, 3, {"optional_shortcuts": True}, (20, 15)),
    ],
)
def test_destinations(station, throw, rules, expected):
    assert Rules(**rules).destinations(station, throw) == expected


@pytest.mark.parametrize(
    ("station", "came_from", "back"),
    [(15, 25, 25), (15, 22, 25), (15, 14, 14), (23, 27, 27), (23, 10, 27), (23, 5, 22), (20, 29, 29), (20, 1, 19)],
)
def test_back_do_retraces_only_when_asked(station, came_from, back):
    assert Rules(back_do_retraces=True).destinations(station, -1, came_from=came_from) == (back,)
    assert Rules().destinations(station, -1, came_from=came_from) == (station - 1,)


def test_geol_from_5_captures_on_the_center():
    game = game_at([5], [23], ["geol"])
    assert game.play((3, 5, 23))[1] == yut.Event(yut.EventKind.CAPTURE, 0, 1, 0, 0, 23, 1)


def test_back_do_with_no_piece_on_the_board_passes_the_turn():
    game = Game(Rules(), seed=1)
    assert kinds(game.throw(-1)) == ["throw", "lapse", "turn"] and game.player == 1


def test_back_do_waits_in_the_bank_for_a_piece():
    game = game_at([0], [0], [-1, 4])
    assert game.legal_moves() == [(4, 0, 4)]
    game.play((4, 0, 4))
    assert game.legal_moves() == [(-1, 4, 3)]


def test_a_captured_stack_waits_unstacked_for_one_throw():
    game = game_at([1, 0], [3, 3], [2])
    game.play((2, 1, 3))
    assert game.position == Position([[0, 3], [0, 0]], 0, (), 1)
    game.throw("nak")
    game.throw(1)
    assert game.play((1, 0, 1))[0].pieces == 1


def test_yut_with_throws_in_the_bank_throws_again():
    game = game_at([0], [0], [5], 1)
    game.throw("윷")
    assert game.must_throw and game.bank == (4, 5)


def test_a_yut_in_hand_keeps_its_throw_at_once():
    game = game_at([0], [0], [4], throws="at_once")
    assert kinds(game.play((4, 0, 4))) == ["move"] and game.must_throw


def test_the_last_piece_ends_the_game_with_throws_left():
    game = game_at([20, 30], [0, 0], [1, 4])
    assert kinds(game.play((1, 20, 30))) == ["move", "finish", "win"]
    assert (game.over, game.winner, game.bank, game.legal_moves(), game.must_throw) == (True, 0, (), [], False)


@pytest.mark.parametrize("seed", range(6))
def test_every_house_rule_agrees_with_the_model(seed):
    random = Random(seed)
    for _ in range(20):
        rules = random_rules(random)
        game, model = Game(rules, seed=seed), Model(rules)
        while not game.over:
            moves = game.legal_moves()
            assert sorted(moves) == sorted(model.moves())
            if moves:
                game.play(move := random.choice(moves))
                model.play(move)
            else:  # every throw alike, for long banks and many back-dos
                game.throw(throw := random.choice(list(rules.chances)))
                model.throw(throw)
            now = game.position
            assert ([*map(list, now.pieces)], now.player, list(now.bank), now.owed) == model.position()
        assert game.winner == model.winner


def test_the_post_agrees_move_by_move():
    captures = Counter()
    for seed in range(40):
        game = Game(Rules(players=2 + seed % 3, capture_throws="per_piece"), seed=seed)
        pieces = np.zeros((game.rules.players, 4), np.int64)
        while not game.over:
            if game.must_throw:
                game.throw()
                continue
            move, player = game.hint("random"), game.player
            captured = reference.move(pieces, player, pieces[player].tolist().index(move.source), move.throw, False)
            game.play(move)
            assert np.sort(pieces).tolist() == [*map(list, game.position.pieces)]
            assert game.player != player or game.position.owed == captured
            captures[captured] += 1
    assert captures[1] and captures[2]


def test_the_post_captures_finished_pieces():
    assert reference.move(np.array([[20, 0], [30, 0]]), 0, 0, 1) == 1


@pytest.mark.parametrize("rules", [Rules(), Rules(flat=0.63, nak=0.1), Rules(back_do=False)])
def test_the_sticks_follow_their_chances(rules):
    assert {throw: 16 * chance for throw, chance in Rules().chances.items()} == {-1: 1, 1: 3, 2: 6, 3: 4, 4: 1, 5: 1}
    thrown = Counter(Game(rules, seed=seed).throw()[0].throw for seed in range(4000))
    assert set(thrown) == set(rules.chances)
    for throw, chance in rules.chances.items():
        assert abs(thrown[throw] - 4000 * chance) < 4 * (4000 * chance) ** 0.5


@pytest.mark.parametrize(
    "move", [(2, 0, 3), (3, 0, 3), (2, 4, 6), (2, 7, 9), (2, 30, 30), (9, 0, 9), (2, 2**40, 1), (2, 0), None, "abc"]
)
def test_an_illegal_move_changes_nothing(move):
    game = game_at([0, 30], [7, 0], [2])
    before = game.to_bytes()
    with pytest.raises(InputError):
        game.play(move)
    with pytest.raises(InputError, match="must play"):
        game.throw()
    assert game.to_bytes() == before


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"players": 5}, "players"),
        ({"players": 3, "teams": 2}, "equal teams"),
        ({"pieces": 0}, "pieces"),
        ({"throws": "later"}, "at_once"),
        ({"flat": 1}, "flat"),
        ({"flat": float("nan")}, "flat"),
        ({"nak": 1}, "nak"),
        ({"back_do": "no"}, "True or False"),
        ({"back_do": False, "back_do_retraces": True}, "contradicts"),
        ({"back_do_enters": True, "finish": "land"}, "contradicts"),
    ],
)
def test_bad_rules(rules, cause):
    with pytest.raises(InputError, match=cause):
        Rules(**rules)


@pytest.mark.parametrize(
    ("arguments", "rules", "cause"),
    [
        (([3], [3]), {}, "both stand"),
        (([31], [3]), {}, "station"),
        (([1], [2, 3]), {}, "2 sides of 1"),
        (([30], [30]), {}, "only one"),
        (([20], [0]), {"finish": "land"}, "has finished"),
        (([1], [0], [-1]), {"back_do": False}, "back-do"),
        (([1], [0], [4, 2]), {"throws": "at_once"}, "one throw"),
        (([1], [0], [2], 99), {}, "at most"),
        (([1], [0], [4] * 256), {}, "at most"),
        (([1], [0], ["six"]), {}, "a throw must be"),
    ],
)
def test_bad_positions(arguments, rules, cause):
    with pytest.raises(InputError, match=cause):
        game_at(*arguments, **rules)


def test_saves_and_loads_at_any_moment(tmp_path):
    random = Random(1)
    for seed in range(12):
        game = Game(random_rules(random, back_do=True, back_do_retraces=True), seed=seed)
        while not game.over:
            for _ in range(random.randrange(60)):
                game.over or step(game)
            game.save(tmp_path / "game.json")
            loaded, twin = Game.load(tmp_path / "game.json"), game.clone()
            assert loaded.rules == game.rules and raw_game(loaded)["state"] == raw_game(game)["state"]
            assert all(twin.over or step(loaded) == step(twin) for _ in range(10))


def test_the_sample_game_loads():
    game = Game.load(SAMPLES / "game-v1.json")
    assert game.position == Position([[0, 0, 5, 16], [3, 3, 23, 30]], 1, [4], 1, [(16, 25), (23, 27)])
    assert game.throw()[0].throw == Game(Rules(), seed=7).throw()[0].throw


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"rules": {"colour": 1}}, {"rules": 3}, {"pieces": 3}, {"player": 2}, {"sticks": "0" * 32}],
)
def test_a_damaged_game_is_refused(tmp_path, change):
    (tmp_path / "bad.json").write_text(json.dumps(json.loads((SAMPLES / "game-v1.json").read_text("utf-8")) | change))
    with pytest.raises(InputError, match=r"bad\.json"):
        Game.load(tmp_path / "bad.json")


def playthrough():
    game, lines = Game(Rules(), seed=2), []
    while not game.over:
        lines += [_text.event_text(event, game.rules) for event in step(game)]
    return "\n".join([*lines, "", str(game), ""])


def test_the_playthrough_never_changes():
    assert playthrough() == (SAMPLES / "playthrough.txt").read_text(encoding="utf-8")


def test_a_scribbled_struct_cannot_crash_the_kernels():
    random, solution = Random(3), yut.solve(Rules(pieces=1))
    moves, refused = np.empty(_kernels.YUT_MAX_MOVES, _kernels.yut_move_dtype), 0
    for _ in range(1500):
        game = raw_game(game_at([4], [22], [2, 4]))
        for _ in range(3):
            game.view(np.uint8)[random.randrange(_kernels.yut_state_dtype.itemsize)] = random.choice([0, 1, 2, 255])
        refused += _kernels.yut_advise(None, game, solution._table, solution._table.nbytes, np.empty(1), None) < 0
        if _kernels.yut_legal_moves(game, moves) > 0:
            assert _kernels.yut_play(game, *moves[0].tolist(), None) > 0
    assert 0 < refused < 1500
