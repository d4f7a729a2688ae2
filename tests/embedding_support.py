"""Builds the C and C# programs that the tests of the embeddings run."""

import os
import shutil
import subprocess
from pathlib import Path

import conformance
import pytest
from support import ROOT, python
from systems import require_c_compiler

import noripan

PACKAGE = ROOT / "bindings" / "unity"
STRICT = ["-std=c99", "-O1", "-Wall", "-Wextra", "-Werror"]
RUNNER = ROOT / "tests" / "vectors" / "run.c"

needs_mono = pytest.mark.skipif(not shutil.which("mcs"), reason="Mono is missing: `make test-platforms` installs it")


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def native(*arguments, env=None):
    done = python("-m", "native", *arguments, env={"PYTHONPATH": str(ROOT / "scripts"), **(env or {})})
    assert done.returncode == 0, done.stderr


def c_program(folder, *sources, static=False, include=None):
    """A program linked to the library that the package ships, and built on its header or the one in `include`."""
    require_c_compiler()
    library, program = Path(noripan.get_library(static=static)), folder / "program"
    linking = [library, f"-Wl,-rpath,{library.parent}", "-lm"]
    headers = f"-I{include or noripan.get_include()}"
    subprocess.run(["cc", *STRICT, headers, *sources, *linking, "-o", program], check=True)
    return program


def csharp_program(folder, *sources):
    """The command of a program that sees the wrapper as Unity's scripts do: as an assembly of its own."""
    wrapper, program = folder / "Noripan.Runtime.dll", folder / "program.exe"
    compiler = ["mcs", "-unsafe", "-optimize", "-warnaserror"]
    subprocess.run([*compiler, "-target:library", f"-out:{wrapper}", *PACKAGE.glob("Runtime/*.cs")], check=True)
    subprocess.run([*compiler, f"-reference:{wrapper}", f"-out:{program}", *sources], check=True)
    return ["mono", program]


def finding_library(folder=None):
    """An environment in which Mono loads the library in `folder`, or else the one that the package ships."""
    folder = str(folder or Path(noripan.get_library()).parent)
    return os.environ | {"LD_LIBRARY_PATH": folder, "DYLD_LIBRARY_PATH": folder}


def check_vectors(command, folder, *levels, env=None):
    """A program of tests/vectors gives every hash at each of `levels`, or at each level of this machine."""
    for level in levels or {noripan.isa(), "baseline"}:
        found = conformance.program_hashes(command, folder, os.environ | {"NORIPAN_ISA": level, **(env or {})})
        assert found == (level, conformance.expected())
