import importlib
import sys

import pytest
from embedding_support import ROOT, output

from noripan._core import _kernels

inventory = pytest.importorskip("sphinx.util.inventory")


@pytest.mark.subprocess
def test_the_reference_has_every_public_name(tmp_path):
    output(sys.executable, ROOT / "scripts/reference.py", tmp_path)
    kinds = inventory.InventoryFile.loads((tmp_path / "objects.inv").read_bytes(), uri="").data
    assert set(kinds["c:function"]) == {f"noripan_{name}" for name in _kernels.ADDRESSES}
    listed = {name for names in kinds.values() for name in names}
    public = {f"{module}.{name}" for module in kinds["py:module"] for name in importlib.import_module(module).__all__}
    assert {"noripan.match3.Game.swap", "noripan.jit.yut.hint", "noripan.runs.write", *public} <= listed
