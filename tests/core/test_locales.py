"""A game may set any C locale. Neither files nor sentences follow it."""

import locale
import shutil
import subprocess
from dataclasses import replace

import pytest

from noripan import InputError, maps, yut

RULES = yut.Rules(pieces=1, throws="at_once", flat=0.1 + 0.2, nak=2.5e-7)


@pytest.fixture(params=["de_DE", "ps_AF"])  # a comma, and a decimal point of two bytes
def foreign_numbers(request, tmp_path, monkeypatch):
    name, usual = f"{request.param}.UTF-8", locale.setlocale(locale.LC_NUMERIC)
    if shutil.which("localedef"):
        subprocess.run(["localedef", "-i", request.param, "-f", "UTF-8", tmp_path / name], capture_output=True)
        monkeypatch.setenv("LOCPATH", str(tmp_path))
    try:
        locale.setlocale(locale.LC_NUMERIC, name)
    except locale.Error:
        pytest.skip(f"there is no locale {name}")
    yield
    locale.setlocale(locale.LC_NUMERIC, usual)


@pytest.mark.subprocess
def test_numbers_keep_their_point(foreign_numbers, tmp_path):
    table = tmp_path / "table"
    yut.solve(RULES).save(table)
    assert b'"flat": 0.30000000000000004' in table.read_bytes()
    assert yut.Solution.load(table).rules == RULES
    with pytest.raises(InputError, match=r"flat=0\.30000000000000004, not 0\.5; nak=2\.5e-07, not 1e-100$"):
        yut.Solution.load(table, replace(RULES, flat=0.5, nak=1e-100))
    with pytest.raises(InputError, match=r"not -1\.5e-07$"):
        maps.caves(width=8, height=8, fraction=-1.5e-7, seed=1)
