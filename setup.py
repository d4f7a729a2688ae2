"""Build the kernels, and link them into the extension modules and the C library."""

import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent / "scripts"))

from native.compiler import PACKAGE, Build


class BuildKernels(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        build, package = Build.from_environment(), Path(self.get_ext_fullpath(extension.name)).parents[1]
        build.link_modules(package)
        build.ship(package)

    def copy_extensions_to_source(self) -> None:
        """An editable install."""
        build = Build.from_environment()
        build.link_modules(PACKAGE)
        build.ship(PACKAGE)


setup(
    ext_modules=[Extension("noripan._core._kernels", sources=[], py_limited_api=True)],
    cmdclass={"build_ext": BuildKernels},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
