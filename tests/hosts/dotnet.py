"""The NuGet package, in a new project under a current .NET. tests/embedding runs the same programs under Mono."""

import subprocess
import zipfile

import conformance
from release.records import each_release, inputs_of
from support import ROOT

import noripan


def test_the_package_has_its_library_and_its_documentation(nuget_folder):
    names = zipfile.ZipFile(*nuget_folder.glob("*.nupkg")).namelist()
    assert [name for name in names if name.startswith("runtimes/") and name.endswith("/native/libnoripan.so")]
    assert [name for name in names if name.endswith("/Noripan.xml")]


def test_conformance(csharp, tmp_path):
    found = conformance.program_hashes(csharp("dotnet", ROOT / "tests/vectors/Run.cs"), tmp_path)
    assert found == (noripan.isa(), conformance.expected())


def test_errors_allocation_and_cancellation(csharp, tmp_path):
    command = csharp("dotnet", *ROOT.glob("tests/csharp/Checks*.cs"))
    assert "noripan_error 512" in subprocess.check_output([*command, *conformance.export(tmp_path)], text=True)


@each_release
def test_a_released_program_prints_what_it_did(csharp, release):
    printed = subprocess.check_output([*csharp("dotnet", release / "Program.cs"), *inputs_of(release)], text=True)
    assert printed == (release / "output-csharp.txt").read_text("utf-8")
