"""Build the kernels, or renew the files that follow from the header."""

import argparse
import shutil
from pathlib import Path

from native import binding, unity
from native.compiler import PACKAGE, Build
from native.header import ROOT, read_api

TARGETS = {
    "lib": "the C library and its header",
    "extension": "the extension modules, in place",
    "package": "a copy of the Python package with its own extension modules",
    "unity": "the Unity package with the library for CC's platform",
    "bindings": "the derived files that are committed: those of bindings/unity, and _kernels.pyi",
}

parser = argparse.ArgumentParser(prog="python -m native", description=__doc__)
parser.add_argument("target", choices=TARGETS, help="; ".join(f"{name}: {what}" for name, what in TARGETS.items()))
parser.add_argument("--out", type=Path, default=ROOT / "build" / "c", help="the folder for a lib or a package")
options = parser.parse_args()

if options.target == "bindings":
    unity.renew(read_api())
    binding.STUB.write_text(binding.stub(read_api()))
elif options.target == "lib":
    Build.from_environment().link_library(options.out)
elif options.target == "unity":
    unity.assemble(Build.from_environment(), options.out)
else:
    build, package = Build.from_environment(), PACKAGE
    if options.target == "package":
        shutil.rmtree(options.out / "noripan", ignore_errors=True)
        package = shutil.copytree(package, options.out / "noripan", ignore=shutil.ignore_patterns("*.so", "_native"))
    build.link_modules(package)
    build.ship(package)
