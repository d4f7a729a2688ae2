"""The packages of the other hosts, installed outside the checkout as a user would."""

import os
import shutil

import pytest
from embedding_support import csharp_program, finding_library, native, output
from support import ROOT

collect_ignore = ["playground.py"]  # it needs Playwright, and runs only when named
JS = ROOT / "bindings/js"
PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
<NuGetAudit>false</NuGetAudit><UseAppHost>false</UseAppHost><AllowUnsafeBlocks>true</AllowUnsafeBlocks>
</PropertyGroup><ItemGroup><PackageReference Include="Noripan" Version="*" /></ItemGroup></Project>"""


@pytest.fixture(scope="session")
def npm_project(tmp_path_factory):
    """A new project with the packed package, and the scripts of bindings/js/tests."""
    folder = tmp_path_factory.mktemp("npm")
    packed = output("npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", folder, cwd=JS).strip()
    (folder / "package.json").write_text('{"type": "module"}')
    output("npm", "install", "--offline", "--no-audit", f"./{packed}", cwd=folder)
    return shutil.copytree(JS / "tests", folder, dirs_exist_ok=True)


@pytest.fixture(scope="session")
def nuget_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nuget")
    native("nuget", "--out", folder / "libraries")
    properties = f"-p:Libraries={folder / 'libraries'}", f"-p:ArtifactsPath={folder / 'artifacts'}"
    output("dotnet", "pack", ROOT / "bindings/dotnet", "--disable-build-servers", *properties, "--output", folder)
    return folder


@pytest.fixture(scope="session")
def csharp(nuget_folder, tmp_path_factory):
    """Builds sources for "mono" or "dotnet", and gives the command that runs them."""

    def build(runtime, *sources):
        folder = tmp_path_factory.mktemp(runtime)
        if runtime == "mono":
            return ["env", f"LD_LIBRARY_PATH={finding_library()['LD_LIBRARY_PATH']}", *csharp_program(folder, *sources)]
        for source in sources:
            shutil.copy(source, folder)
        (folder / "Program.csproj").write_text(PROJECT)
        flags = "--disable-build-servers", "--configuration", "Release", "--source", nuget_folder, "--output", "out"
        output("dotnet", "build", *flags, cwd=folder, env=os.environ | {"NUGET_PACKAGES": str(nuget_folder / "cache")})
        return ["dotnet", folder / "out/Program.dll"]

    return build
