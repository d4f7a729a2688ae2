"""What every object that owns a kernel's state has in common."""

import copy
import inspect
import pickle
import pydoc
import re
import weakref

import pytest

from noripan import InputError, crossword, flood, maps, match3, yut

# For each class: its arguments, a step, and all that shows of its position.
OWNERS = {
    maps.Editor: (([[0, 0, 0], [0, 0, 0]],), {}, lambda it: it.place((0, 0)), lambda it: it.walls.tolist()),
    flood.Game: (([[0, 1], [1, 2]],), {}, lambda it: it.play(1), lambda it: (it.moves, it.board.tolist())),
    match3.Game: ((match3.Level(),), {"seed": 1}, lambda it: it.swap(*it.hint()), str),
    crossword.Game: ((crossword.generate(stage=1, seed=1),), {}, lambda it: it.hint(), lambda it: it.board),
    yut.Game: ((yut.Rules(),), {"seed": 1}, lambda it: it.throw(), lambda it: it.position),
}
each_class = pytest.mark.parametrize("kind", OWNERS, ids=lambda kind: kind.__module__.split(".")[1])


def subclass_of(kind):
    class Named(kind):
        __slots__ = ("rank",)

        def __init__(self, name):
            super().__init__(*OWNERS[kind][0], **OWNERS[kind][1])
            self.name, self.rank = [name], 3

    return Named


@each_class
@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_keeps_the_position_and_the_attributes(kind, protocol):
    arguments, keywords, step, seen = OWNERS[kind]
    owner = kind(*arguments, **keywords)
    step(owner)
    owner.note = "mine"
    twin = pickle.loads(pickle.dumps(owner, protocol))
    assert (type(twin), seen(twin), twin.note) == (kind, seen(owner), "mine")


@each_class
@pytest.mark.parametrize("twin_of", [lambda it: it.clone(), copy.copy, copy.deepcopy])
def test_a_subclass_is_copied_whole_and_apart(kind, twin_of):
    _, _, step, seen = OWNERS[kind]
    owner = subclass_of(kind)("mine")
    twin, before = twin_of(owner), seen(owner)
    step(twin)
    assert (type(twin), twin.name, twin.rank) == (type(owner), ["mine"], 3)
    assert seen(owner) == before != seen(twin) and weakref.ref(owner)() is owner


@each_class
def test_one_that_never_started_raises(kind):
    with pytest.raises((InputError, AttributeError)):
        OWNERS[kind][2](kind.__new__(kind))


@each_class
def test_help_shows_each_method_with_its_parameters(kind):
    page = pydoc.plain(pydoc.render_doc(kind))
    unwrapped = re.sub(r"\n \||\s", "", page)  # from Python 3.13, a long signature takes several lines
    methods = {name: each for name, each in inspect.getmembers(kind, inspect.isroutine) if not name.startswith("_")}
    assert len(methods) >= 4
    for name, method in methods.items():
        assert inspect.getdoc(method).splitlines()[0] in page
        assert f"{name}{inspect.signature(method)}".replace(" ", "") in unwrapped
