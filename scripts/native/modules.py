"""Build what is native in the Python package: the extension modules, and the C library that it ships."""

import os
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy

from native import binding
from native.header import read_api
from native.library import BUNDLE, Build
from native.steps import read, write
from native.translation import GENERATED, KERNELS, PACKAGE, Module, declarations, header_for, translate

# The inline pieces that a user's own Cython kernel may cimport.
SHIPPED = ["common/bits.pxd", "common/context.pxd", "common/rng.pxd", "common/primitives.h", "common/vectors.h"]
# The stable ABI of Python 3.11, so that one build serves every later Python.
FLAGS = ["-DPy_LIMITED_API=0x030B0000", "-DCYTHON_LIMITED_API=1", "-fno-strict-aliasing"]
BINDING = Module("noripan._core._kernels", GENERATED / "noripan" / "_core" / "_kernels.pyx", "all")


def windows_python() -> Path | None:
    """`NORIPAN_PYTHON` names a Windows Python that has NumPy, to build its wheel on another system."""
    return Path(os.environ["NORIPAN_PYTHON"]) if os.environ.get("NORIPAN_PYTHON") else None


def write_modules(build: Build, package: Path) -> None:
    """Each `.pyx` of the package, and `_kernels`, which alone holds the kernels."""
    api, objects = read_api(), build.objects()
    write(BINDING.source, binding.source(api))
    write(BINDING.source.with_suffix(".pxd"), binding.declarations(api))
    modules = [BINDING, *map(_module, sorted(PACKAGE.rglob("*.pyx")))]
    translate(modules)
    folders = _python_headers()
    suffix = ".pyd" if build.toolchain.system == "windows" else ".abi3.so"
    flags = [*FLAGS, *(["-DMS_WIN64"] if build.toolchain.mingw else [])]

    def write_module(module: Module) -> None:
        own_flags = [*flags, "-O1" if module is BINDING else "-O2"]
        included = f"{header_for(module.subject)}{sys.version}{numpy.__version__}"
        own = build.compile(module.translated, module.name, own_flags, included, [BUNDLE, *folders])
        target = package.joinpath(*module.name.split(".")[1:]).with_suffix(suffix)
        build.link([own, *(objects if module is BINDING else [])], _link_flags(build), target)

    for shadow in package.glob("_core/_kernels.cpython-*"):  # Python would prefer a build for its own version
        shadow.unlink()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(write_module, modules))
    _ship(build, package / "_native")


def _ship(build: Build, folder: Path) -> None:
    """Put the libraries, the header and the `.pxd` files where `noripan.get_include` and `get_library` look."""
    build.write_library(folder)
    for name in SHIPPED:
        write(folder / name, read(KERNELS / name))
    write(folder / "noripan_api.pxd", declarations(read_api()))


def _module(source: Path) -> Module:
    parts = source.relative_to(PACKAGE).with_suffix("").parts
    return Module(".".join(["noripan", *parts]), source, parts[0])


def _python_headers() -> list[Path]:
    if other := windows_python():
        return [other / "include", other / "Lib/site-packages/numpy/_core/include"]
    return [Path(sysconfig.get_path("include")), Path(numpy.get_include())]


def _link_flags(build: Build) -> list[str]:
    if build.toolchain.system == "windows":
        return ["-shared", f"-L{(windows_python() or Path(sys.base_prefix)) / 'libs'}", "-lpython3"]
    return ["-shared", *(["-undefined", "dynamic_lookup"] if build.toolchain.apple else [])]
