"""Build from the command line: `python -m native lib` or `python -m native extension`."""

import argparse
import sysconfig
from pathlib import Path

from native.compiler import Build
from native.header import ROOT

parser = argparse.ArgumentParser(prog="python -m native", description=__doc__)
parser.add_argument("target", choices=["lib", "extension"])
parser.add_argument("--out", type=Path, help="the folder to write into")
options = parser.parse_args()

build = Build.from_environment()
if options.target == "lib":
    build.link_library(options.out or ROOT / "build" / "c")
else:
    folder = options.out or ROOT / "src" / "noripan" / "_core"
    build.link_extension(folder / f"_kernels{sysconfig.get_config_var('EXT_SUFFIX')}")
