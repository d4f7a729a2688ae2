"""Each name in the table of docs/hosts.md exists."""

import pkgutil
import re

import pytest
from support import ROOT

from noripan._core import _kernels

CSHARP, JAVASCRIPT = ROOT / "bindings/unity/Runtime", ROOT / "bindings/js/src"
HOSTS = ("Python", "Numba", "C", "C#", "JavaScript")


def tables():
    """Those of a running game and of the tools: for each row, the text of its cell for each host."""
    parts = (ROOT / "docs/hosts.md").read_text("utf-8").split("\n## ")[1:]
    rows = [[line.split("|")[2:-1] for line in part.splitlines() if line.startswith("| ")] for part in parts]
    assert all(tuple(map(str.strip, table[0])) == HOSTS for table in rows)
    return [[dict(zip(HOSTS, row, strict=True)) for row in table[1:]] for table in rows]


def names_in(host):
    """A name with no dot belongs to the owner of the name before it."""
    found = set()
    for row in (row for table in tables() for row in table):
        owner = ""
        for name in re.findall(r"`(.+?)`", row[host]):
            owner = name[: name.rfind(".") + 1] or owner
            found.add(owner + name.rpartition(".")[2])
    return found


def written(paths):
    return "\n".join(path.read_text("utf-8") for path in paths if ".g." not in path.name)


def test_a_running_game_lacks_nothing_in_any_host_that_ships():
    assert [row for row in tables()[0] for host in ("Python", "C", "C#", "JavaScript") if not row[host].strip()] == []


@pytest.mark.parametrize(("host", "package"), [("Python", "noripan"), ("Numba", "noripan.jit")])
def test_python_and_numba(host, package):
    for name in names_in(host):
        module, first, *_ = name.split(".")
        assert first in pkgutil.resolve_name(f"{package}.{module}").__all__
        assert callable(pkgutil.resolve_name(f"{package}.{name}"))


def test_c():
    assert [name for name in names_in("C") if not hasattr(_kernels, name)] == []


def test_csharp():
    classes = re.findall(r"\n    public [\w ]*class (\w+)(.*?)\n    }", written(CSHARP.glob("*.cs")), re.DOTALL)
    members = {f"{owner}.{name}" for owner, body in classes for name in re.findall(r"public [^=(\n]* (\w+)\(", body)}
    assert names_in("C#") - members == set()


def test_javascript():
    for name in names_in("JavaScript"):
        module, *owner, member = name.split(".")
        source = written(JAVASCRIPT.glob(f"{module}*.ts"))
        if owner:
            source = re.search(rf"export class {owner[0]} .*?\n}}", source, re.DOTALL)[0]
        assert re.search(rf"\n  (static )?{member}\(" if owner else rf"export function {member}\(", source), name


def test_csharp_and_javascript_call_the_kernels_that_the_table_gives_for_c():
    needed = {name for row in tables()[0] for name in re.findall(r"`(.+?)`", row["C"])}
    for source in (written(CSHARP.glob("*.cs")), written(JAVASCRIPT.glob("*.ts"))):
        called = {name.lower().replace("_", "") for name in re.findall(r"(?:Calls\.|native\.|noripan_)(\w+)", source)}
        assert {name for name in needed if name.replace("_", "") not in called} == set()
