import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import layouts_of

from noripan import InputError, maps

from . import oracle


def test_every_answer_agrees_with_a_flood_fill():
    for rng, noise in oracle.noise(1, 80, 8):
        if noise.all():
            continue
        walls = ~oracle.largest_region(noise)
        kept = [tuple(cell) for cell in rng.permutation(np.argwhere(~walls))[: rng.integers(3)]]
        editor = maps.Editor(walls, keep_open=kept)
        for _ in range(120):
            cell = tuple(rng.integers(walls.shape))
            flipped = walls.copy()
            flipped[cell] ^= True
            allowed = oracle.regions(flipped) == 1 and cell not in kept
            assert editor.can_place(cell) == editor.placeable[cell] == (allowed and not walls[cell])
            placing = rng.random() < 0.6
            done = editor.place(cell) if placing else editor.remove(cell)
            assert done == (allowed and walls[cell] != placing)
            walls = flipped if done else walls
            assert np.array_equal(editor.walls, walls)


def test_a_lone_wall_can_come_and_go_for_ever():
    editor = maps.Editor(np.zeros((3, 3), bool))
    assert all(editor.place((1, 1)) and editor.remove((1, 1)) for _ in range(100))
    assert [editor.place((1, col)) for col in range(3)] == [True, True, False]


def test_a_copy_is_a_snapshot_of_any_layout():
    walls = maps.caves(width=20, height=12, seed=1)
    for given in layouts_of(walls.astype(int)):
        editor = maps.Editor(given)
        snapshot = editor.clone()
        assert editor.place(np.argwhere(editor.placeable)[0])
        assert np.array_equal(snapshot.walls, walls) and editor.walls.sum() == walls.sum() + 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: maps.Editor([[0, 1, 0]]), "not 2; maps.repair"),
        (lambda: maps.Editor([[1]]), "not 0"),
        (lambda: maps.Editor([[0, 1]], keep_open=[(0, 1)]), "is a wall"),
        (lambda: maps.Editor([[0, 1]], keep_open=(0, 0)), "list of"),
        (lambda: maps.Editor([[0, 0]]).place((0, 2)), "outside"),
        (lambda: maps.Editor([[0, 0]]).remove((-1, 0)), "outside"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("side", [12, 96])
def test_threads_that_share_an_editor_never_cut_its_floor(side):
    editor, gains = maps.Editor(np.zeros((side, side), bool)), []

    def edit(seed):
        cells = np.random.default_rng(seed).integers(side, size=(3000, 2)).tolist()
        gains.append(sum(-editor.remove(cell) if n % 3 == 0 else editor.place(cell) for n, cell in enumerate(cells)))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            jobs = [pool.submit(edit, seed) for seed in range(4)]
            while not all(job.done() for job in jobs):
                assert oracle.regions(editor.clone().walls) == 1
    finally:
        sys.setswitchinterval(interval)
    assert len(gains) == 4 and editor.walls.sum() == sum(gains) and oracle.regions(editor.walls) == 1
