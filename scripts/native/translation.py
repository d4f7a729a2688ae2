"""Translate `.pyx` files to C."""

import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from native.header import INTEGERS, ROOT, Api, joined_header, read_api
from native.steps import BUILD, read, renew, write

KERNELS = ROOT / "kernels"
PACKAGE = ROOT / "src" / "noripan"
GENERATED = BUILD / "generated"
GAMES = {"crossword", "flood", "maps", "match3", "yut"}
DIRECTIVES = {
    **{"language_level": 3, "cdivision": True, "cpow": True, "auto_pickle": False, "binding": False},
    # This form of a signature in a docstring is the one that `inspect` and `help` read.
    **{"embedsignature": True, "embedsignature.format": "clinic", "emit_code_comments": False},
}
IMPORT_INTEGERS = f"from libc.stdint cimport {', '.join(INTEGERS)}"


@dataclass(frozen=True)
class Module:
    name: str
    source: Path
    subject: str  # the game that it belongs to, or else its folder

    @property
    def translated(self) -> Path:
        return GENERATED / f"{self.name}.c"


def translate(modules: list[Module]) -> None:
    """In a pool of processes, because Cython takes as long to start as to translate a kernel."""
    write(GENERATED / "noripan_api.pxd", declarations(read_api()))
    with ProcessPoolExecutor() as pool:
        list(pool.map(_renew, modules))


def header_for(subject: str) -> str:
    """What a subject may use of the header. Games never use each other, so a change to one rebuilds no other."""
    return joined_header(without=GAMES - {subject} if subject in {*GAMES, "grid", "_core"} else ())


def declarations(api: Api) -> str:
    """`noripan_api.pxd`: the header as Cython sees it."""
    lines = ["enum:", *(f"    {name}" for name in api.constants)]
    lines += [f"ctypedef {each.result.type}(*{each.name})({each.signature}) noexcept nogil" for each in api.callbacks]
    for name, members in api.structs.items():
        lines += [f"ctypedef struct {name}:", *(f"    {member}" for member in members)]
    lines += [f"{function.result}({function.signature})" for function in api.functions]
    return "\n    ".join([f'{IMPORT_INTEGERS}\ncdef extern from "noripan.h" nogil:', *lines]) + "\n"


def _renew(module: Module) -> None:
    sources = [read(each) for each in sorted(_with_cimports(module.source))]
    inputs = [version("Cython"), str(DIRECTIVES), header_for(module.subject), *sources]
    renew(module.translated, inputs, partial(_run_cython, module))


def _run_cython(module: Module) -> None:
    from Cython.Compiler import Main

    folders = [str(folder) for folder in (KERNELS, GENERATED, PACKAGE.parent)]
    options = {"include_path": folders, "output_file": str(module.translated), "compiler_directives": DIRECTIVES}
    result = Main.compile(str(module.source), full_module_name=module.name, **options)  # type: ignore[no-untyped-call]
    if result.num_errors:
        raise SystemExit(f"Cython could not translate {module.source}")


def _with_cimports(source: Path) -> set[Path]:
    modules = re.findall(r"^from (\S+) cimport", read(source), flags=re.MULTILINE)
    shared = [root / f"{module.replace('.', '/')}.pxd" for module in modules for root in (KERNELS, PACKAGE.parent)]
    own = [source.with_suffix(".pxd")] if source.suffix == ".pyx" and PACKAGE in source.parents else []
    return {source}.union(*(_with_cimports(each) for each in (*own, *shared) if each.exists()))
