"""Build the kernels, and link them into the extension modules and the C library."""

import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent / "scripts"))

from native.library import Build
from native.modules import windows_python, write_modules
from native.translation import PACKAGE


class BuildKernels(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        """Without setuptools' search for a compiler, which on Windows would insist on Microsoft's."""
        write_modules(Build.from_environment(), PACKAGE if self.inplace else Path(self.build_lib, "noripan"))


if __name__ == "__main__":
    options = {"bdist_wheel": {"py_limited_api": "cp311"}}
    if windows_python():
        options["bdist_wheel"]["plat_name"] = "win_amd64"
        options["build"] = {"build_lib": "build/lib.win-amd64"}  # or each system's wheel would take the other's modules
    setup(
        ext_modules=[Extension("noripan._core._kernels", sources=[], py_limited_api=True)],
        cmdclass={"build_ext": BuildKernels},
        options=options,
    )
