"""Python and C give the same bytes. test_csharp.py and cross_platforms.py hold the others to the same vectors."""


import conformance
import pytest
from embedding_support import RUNNER, c_program, check_vectors

PERMANENT, SEARCHES = conformance.stored(conformance.PERMANENT), conformance.stored(conformance.SEARCHES)


@pytest.mark.parametrize("vector", PERMANENT)
def test_a_permanent_vector(vector):
    assert conformance.python_hash(vector) == PERMANENT[vector], "this result may never change"


@pytest.mark.parametrize("vector", SEARCHES)
def test_a_search_vector(vector):
    assert conformance.python_hash(vector) == SEARCHES[vector], "if a search has changed, run tests/conformance.py"


def test_every_kind_has_a_vector_and_every_vector_its_own_hash():
    vectors = conformance.expected()
    assert {vector.split()[0] for vector in vectors} == set(conformance.KINDS)
    assert len(set(vectors.values())) == len(PERMANENT) + len(SEARCHES)


@pytest.mark.subprocess
@pytest.mark.parametrize("static", [False, True], ids=["shared", "static"])
def test_c_at_each_level(tmp_path, static):
    check_vectors([c_program(tmp_path, RUNNER, static=static)], tmp_path)
