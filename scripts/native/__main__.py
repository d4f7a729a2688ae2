"""Build the kernels, or renew the files that follow from the header."""

import argparse
import shutil
from pathlib import Path

from native import binding, nuget, typescript, unity
from native.bundle import write_bundle
from native.header import read_api
from native.library import Build
from native.modules import write_modules
from native.steps import BUILD, write
from native.translation import PACKAGE

TARGETS = {
    "bundle": "the C sources, which need no Python",
    "lib": "the C library and its header, for CC's platform",
    "extension": "the extension modules, in place",
    "package": "a copy of the Python package with its own extension modules",
    "unity": "the Unity package with the library for CC's platform",
    "nuget": "the folder of the NuGet package, with the library for CC's platform",
    "typescript": "the file of bindings/js that follows from the header",
    "bindings": "the derived files that are committed: those of bindings/unity, and _kernels.pyi",
}

parser = argparse.ArgumentParser(prog="python -m native", description=__doc__)
parser.add_argument("target", choices=TARGETS, help="; ".join(f"{name}: {what}" for name, what in TARGETS.items()))
parser.add_argument("--out", type=Path, default=BUILD / "c", help="the folder to write to")
options = parser.parse_args()

if options.target == "bindings":
    unity.renew(read_api())
    write(binding.STUB, binding.stub(read_api()))
elif options.target == "bundle":
    write_bundle(options.out)
elif options.target == "lib":
    Build.from_environment().write_library(options.out)
elif options.target == "unity":
    unity.assemble(Build.from_environment(), options.out)
elif options.target == "nuget":
    nuget.add_library(Build.from_environment(), options.out)
elif options.target == "typescript":
    write(typescript.FILE, typescript.source(read_api()))
elif options.target == "package":
    copy = options.out / "noripan"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("*.so", "*.pyd", "_native"))
    write_modules(Build.from_environment(), copy)
else:
    write_modules(Build.from_environment(), PACKAGE)
