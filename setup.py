"""Build the kernels and link them into the extension module `noripan._core._kernels` and the C library."""

import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent / "scripts"))

from native.compiler import Build


class BuildKernels(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        build = Build.from_environment()
        target = Path(self.get_ext_fullpath(extension.name))
        build.link_extension(target)
        build.ship(target.parents[1])

    def copy_extensions_to_source(self) -> None:
        """An editable install."""
        super().copy_extensions_to_source()
        Build.from_environment().ship(Path(__file__).parent / "src" / "noripan")


setup(ext_modules=[Extension("noripan._core._kernels", sources=[])], cmdclass={"build_ext": BuildKernels})
