"""Build the C library, the extension module in place, or a copy of the package with its own extension module."""

import argparse
import shutil
import sysconfig
from pathlib import Path

from native.compiler import Build
from native.header import ROOT

parser = argparse.ArgumentParser(prog="python -m native", description=__doc__)
parser.add_argument("target", choices=["lib", "extension", "package"])
parser.add_argument("--out", type=Path, default=ROOT / "build" / "c", help="the folder for a lib or a package")
options = parser.parse_args()

build = Build.from_environment()
package = ROOT / "src" / "noripan"
if options.target == "lib":
    build.link_library(options.out)
else:
    if options.target == "package":
        shutil.rmtree(options.out / "noripan", ignore_errors=True)
        package = shutil.copytree(package, options.out / "noripan", ignore=shutil.ignore_patterns("*.so", "_native"))
    build.link_extension(package / "_core" / f"_kernels{sysconfig.get_config_var('EXT_SUFFIX')}")
    build.ship(package)
