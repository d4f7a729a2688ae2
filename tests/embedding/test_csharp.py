"""The Unity package: its layout, and its C# under Mono."""

import json
import re
import subprocess

import conformance
import numpy as np
import pytest
from embedding_support import PACKAGE, csharp_program, finding_library, native, needs_mono
from support import ROOT
from systems import require_c_compiler

import noripan
from noripan import maps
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
    assert (PACKAGE / manifest["samples"][0]["path"] / "MapGenerator.cs").is_file()


def test_an_assembled_package_has_a_library_and_a_meta_for_each_asset(tmp_path):
    require_c_compiler()
    native("unity", "--out", tmp_path)
    assets = [path for path in tmp_path.rglob("*") if path.suffix != ".meta" and path.name != "Samples~"]
    metas = {path: path.with_name(f"{path.name}.meta").read_text("utf-8") for path in assets}
    assert len({re.search(r"guid: ([0-9a-f]{32})\n", meta)[1] for meta in metas.values()}) == len(assets)
    assert [path.stem for path, meta in metas.items() if "PluginImporter" in meta] == ["libnoripan"]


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


@needs_mono
def test_the_sample_builds_the_map_of_the_post(tmp_path):
    sources = PACKAGE / "Samples~/MapGenerator/MapGenerator.cs", ROOT / "tests/csharp/UnityStandIn.cs"
    placed = [line.split() for line in printed(csharp_program(tmp_path, *sources)).splitlines()]
    walls = np.argwhere(maps.scatter(width=16, height=16, fraction=0.4, seed=10, rng="dotnet")) - 7.5
    assert [[float(z), float(x)] for kind, x, z in placed if kind == "obstacle"] == walls.tolist()
    assert len(placed) == 16 * 16 + len(walls)


@needs_mono
def test_the_examples_in_the_docs_run(tmp_path):
    examples = re.findall(r"```csharp\n(.*?)```", (ROOT / "docs/unity.md").read_text("utf-8"), re.DOTALL)
    loading = "byte[] levelBytes = File.ReadAllBytes(paths[0]), wordBytes = File.ReadAllBytes(paths[1]);"
    body = loading + "".join(f"{{\n{example}}}" for example in examples)
    usings = "using System; using System.IO; using Noripan;"
    (tmp_path / "Docs.cs").write_text(f"{usings} class Docs {{ static void Main(string[] paths) {{ {body} }} }}")
    assert "Spawn" in printed(csharp_program(tmp_path, tmp_path / "Docs.cs"), *conformance.export(tmp_path))


@needs_mono
def test_a_library_of_another_abi_version_is_refused(tmp_path):
    (tmp_path / "other.c").write_text("int noripan_abi_version(void) { return 999; } void noripan_isa_name(void) {}")
    library = tmp_path / noripan.get_library().rsplit("/", 1)[1]
    subprocess.run(["cc", "-shared", "-fPIC", tmp_path / "other.c", "-o", library], check=True)
    (tmp_path / "Isa.cs").write_text("class Isa { static void Main() { System.Console.Write(Noripan.Engine.Isa); } }")
    command = csharp_program(tmp_path, tmp_path / "Isa.cs")
    done = subprocess.run(command, env=finding_library(tmp_path), capture_output=True, text=True)
    assert "the noripan library has ABI version 999" in done.stderr
