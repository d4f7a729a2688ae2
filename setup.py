"""Build the kernels and link them into the one extension module, `noripan._core._kernels`."""

import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent / "scripts"))

from native.compiler import Build


class BuildKernels(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        build = Build.from_environment()
        build.link_extension(Path(self.get_ext_fullpath(extension.name)))


setup(ext_modules=[Extension("noripan._core._kernels", sources=[])], cmdclass={"build_ext": BuildKernels})
