"""The Unity package: its layout, and its C# under Mono."""

import json
import re
import subprocess
from pathlib import Path

import conformance
import numpy as np
import pytest
from embedding_support import PACKAGE, csharp_program, finding_library, native, needs_mono
from support import ROOT
from systems import require_c_compiler

import noripan
from noripan import crossword, maps, match3
from noripan._core import _kernels
from noripan._core.version import VERSION

pytestmark = pytest.mark.subprocess


def printed(command, *arguments):
    return subprocess.check_output([*command, *arguments], text=True, env=finding_library())


def test_the_derived_files_are_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from native import binding, header, unity

    derived = unity.derived_files(header.read_api())
    present = {path: path.read_text("utf-8") for pattern in ("*.meta", "*.g.cs") for path in PACKAGE.rglob(pattern)}
    assert present == derived, "run `make bindings`"
    assert binding.STUB.read_text("utf-8") == binding.stub(header.read_api()), "run `make bindings`"


def test_the_manifest_matches_the_project():
    manifest = json.loads((PACKAGE / "package.json").read_text("utf-8"))
    assert manifest["version"] == VERSION
    assert {PACKAGE / sample["path"] for sample in manifest["samples"]} == {*PACKAGE.glob("Samples~/*/")}
    assert f"<Version>{VERSION}<" in (ROOT / "bindings/dotnet/Noripan.csproj").read_text("utf-8")
    assert json.loads((ROOT / "bindings/js/package.json").read_text("utf-8"))["version"] == VERSION


@pytest.mark.rebuilds
def test_an_assembled_package_has_a_library_and_a_meta_for_each_asset(tmp_path):
    require_c_compiler()
    native("unity", "--out", tmp_path)
    assets = [path for path in tmp_path.rglob("*") if path.suffix != ".meta" and path.name != "Samples~"]
    metas = {path: path.with_name(f"{path.name}.meta").read_text("utf-8") for path in assets}
    assert len({re.search(r"guid: ([0-9a-f]{32})\n", meta)[1] for meta in metas.values()}) == len(assets)
    enabled = {path.name: re.findall(r"(.+)\n +second:\n +enabled: 1", meta) for path, meta in metas.items()}
    platforms = {name: [each.split()[-1] for each in found] for name, found in enabled.items() if found}
    assert platforms.pop(Path(noripan.get_library()).name)[0] == "Editor"
    assert platforms.keys() == {path.name for path in (ROOT / "build/bundle").glob("*.[ch]")}
    assert all(each == ["Android", "iOS", "WebGL"] for each in platforms.values())


def test_the_runtime_keeps_to_the_rules_of_il2cpp():
    """No code is made or found at run time, no thread is started, and no managed function is called back."""
    barred = r"Reflection|\bdynamic\b|Activator|MakeGeneric|Marshal\.|new Thread|Task\b|\bProcess\b|\.policy|\.allocate"
    assert {path.name: re.findall(barred, path.read_text("utf-8")) for path in PACKAGE.glob("Runtime/*.cs")} == {
        path.name: [] for path in PACKAGE.glob("Runtime/*.cs")
    }


@needs_mono
@pytest.mark.parametrize(
    ("symbols", "library"),
    [
        ("UNITY_IOS", "__Internal"),
        ("UNITY_WEBGL", "__Internal"),
        ("UNITY_ANDROID;ENABLE_IL2CPP", "__Internal"),
        ("UNITY_ANDROID", "noripan"),
        ("UNITY_WEBGL;UNITY_EDITOR", "noripan"),
        ("UNITY_STANDALONE;ENABLE_IL2CPP", "noripan"),
    ],
)
def test_each_player_imports_from_its_own_plugin(tmp_path, symbols, library):
    compiler = ["mcs", "-unsafe", "-target:library", f"-define:{symbols}", f"-out:{tmp_path / 'Runtime.dll'}"]
    subprocess.run([*compiler, *PACKAGE.glob("Runtime/*.cs")], check=True)
    assert (b"\0__Internal\0" in (tmp_path / "Runtime.dll").read_bytes()) == (library == "__Internal")


@needs_mono
def test_conformance(tmp_path):
    command = csharp_program(tmp_path, ROOT / "tests/vectors/Run.cs")
    assert conformance.program_hashes(command, tmp_path, finding_library()) == (noripan.isa(), conformance.expected())


@needs_mono
def test_the_wrapper_and_the_sizes_of_its_structs(tmp_path):
    command = csharp_program(tmp_path, *ROOT.glob("tests/csharp/Checks*.cs"))
    sizes = dict(line.split() for line in printed(command, *conformance.export(tmp_path)).splitlines())
    dtypes = {name.removesuffix("_dtype"): value for name, value in vars(_kernels).items() if name.endswith("_dtype")}
    assert sizes == {f"noripan_{name}": str(dtype.itemsize) for name, dtype in dtypes.items()}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    sources = *PACKAGE.glob("Samples~/*/*.cs"), ROOT / "tests/csharp/UnityStandIn.cs", ROOT / "tests/csharp/Player.cs"
    return csharp_program(tmp_path_factory.mktemp("samples"), *sources)


@needs_mono
def test_the_sample_builds_the_map_of_the_post(samples):
    placed = [line.split() for line in printed(samples, "map").splitlines()]
    walls = np.argwhere(maps.scatter(width=16, height=16, fraction=0.4, seed=10, rng="dotnet")) - 7.5
    assert [[float(z), float(x)] for kind, x, z in placed if kind == "obstacle"] == walls.tolist()
    assert len(placed) == 16 * 16 + len(walls)


@needs_mono
@pytest.mark.parametrize("name", ["jelly", "specials", "portals", "belts", "finale"])
def test_the_match3_sample_shows_the_board_that_events_lead_to(samples, tmp_path, name):
    level = match3.Level.examples()[name]
    (tmp_path / "level.bytes").write_bytes(level.to_bytes())
    game = match3.Game(level, seed=1)
    for shown in (moves := printed(samples, "match3", tmp_path / "level.bytes").splitlines()):
        game.swap(*game.hint())
        assert shown.split() == [f"{r},{c},{game.board[r, c]}" for r, c in np.argwhere(game.tile_ids)]
    assert game.over and moves


@needs_mono
def test_the_crossword_sample_plays_its_pack(samples):
    file = PACKAGE / "Samples~/Crossword/Resources/NoripanStages.bytes"
    shown, pack = printed(samples, "crossword", file), crossword.Pack.from_bytes(file.read_bytes())
    assert [int(number) for number in re.findall(r"Stage (\d) of 5. Solved!", shown)] == [1, 2, 3, 4, 5]
    assert all(any(entry.clue and entry.clue in shown for entry in stage.entries) for stage in pack)


@needs_mono
def test_the_examples_in_the_docs_run(tmp_path):
    examples = re.findall(r"```csharp\n(.*?)```", (ROOT / "docs/unity.md").read_text("utf-8"), re.DOTALL)
    loading = "byte[] levelBytes = File.ReadAllBytes(paths[0]), packBytes = File.ReadAllBytes(paths[1]);"
    body = loading + "".join(f"{{\n{example}}}" for example in examples)
    usings = "using System; using System.IO; using Noripan;"
    (tmp_path / "Docs.cs").write_text(f"{usings} class Docs {{ static void Main(string[] paths) {{ {body} }} }}")
    files = conformance.export(tmp_path)[0], PACKAGE / "Samples~/Crossword/Resources/NoripanStages.bytes"
    assert "Spawn" in printed(csharp_program(tmp_path, tmp_path / "Docs.cs"), *files)


@needs_mono
def test_a_library_of_another_abi_version_is_refused(tmp_path):
    (tmp_path / "other.c").write_text("int noripan_abi_version(void) { return 999; } void noripan_isa_name(void) {}")
    library = tmp_path / noripan.get_library().rsplit("/", 1)[1]
    subprocess.run(["cc", "-shared", "-fPIC", tmp_path / "other.c", "-o", library], check=True)
    (tmp_path / "Isa.cs").write_text("class Isa { static void Main() { System.Console.Write(Noripan.Engine.Isa); } }")
    command = csharp_program(tmp_path, tmp_path / "Isa.cs")
    done = subprocess.run(command, env=finding_library(tmp_path), capture_output=True, text=True)
    assert "the noripan library has ABI version 999" in done.stderr
