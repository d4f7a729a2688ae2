"""Write the source bundle: the C files from which every library is built."""

import re
from collections.abc import Iterable
from pathlib import Path

from native.header import ROOT, Api, Function, joined_header, read_api
from native.plain_c import Kernels
from native.steps import read, write
from native.translation import GAMES, KERNELS, PACKAGE, Module, translate

SUBJECTS = sorted({"grid", *GAMES})
DISPATCHER = "noripan.c"

EXPORTS = """\
#ifndef NORIPAN_API
#if !defined(_WIN32)
#define NORIPAN_API __attribute__((visibility("default")))
#elif defined(NORIPAN_DLL)
#define NORIPAN_API __declspec(dllexport)
#endif
#endif"""

EXPLAIN = """
/* A failure that the kernel did not word gets the sentence of its status. */
static inline int64_t explained(int64_t result, noripan_error *error) {
  if (result < 0 && error && !error->message[0]) strcpy(error->message, noripan_status_message((int32_t)result));
  return result;
}
"""


def version() -> str:
    return str(re.findall(r'VERSION = "(.+)"', read(PACKAGE / "_core" / "version.py"))[0])


def file_of(subject: str) -> str:
    return f"noripan_{subject}.c"


def write_bundle(folder: Path) -> Path:
    api, modules = read_api(), [_module(source) for source in sorted(KERNELS.rglob("*.pyx"))]
    translate(modules)
    for subject in SUBJECTS:
        body = _kernels(api, subject, [module for module in modules if module.subject == subject])
        write(folder / file_of(subject), _titled(f"the {subject} kernels", body))
    again = ["#ifdef __x86_64__", "#define NORIPAN_AVX2", *(f'#include "{file_of(each)}"' for each in SUBJECTS)]
    again += ["#else", "typedef int noripan_has_one_level;", "#endif"]
    write(folder / file_of("avx2"), _titled("all the kernels again, for CPUs with AVX2", again))
    write(folder / DISPATCHER, _titled("each function calls the build that suits this CPU", _dispatcher(api)))
    write(folder / "noripan.h", joined_header())
    write(folder / "CMakeLists.txt", read(ROOT / "bindings/cmake/CMakeLists.txt").replace("0.0.0", version(), 1))
    write(folder / "LICENSE", read(ROOT / "LICENSE"))
    return folder


def _module(source: Path) -> Module:
    folder = source.parent.name
    subject = {"adapters": source.stem, "common": "grid"}.get(folder, folder)
    return Module(f"{folder}.{source.stem}", source, subject)


def _titled(title: str, lines: Iterable[str]) -> str:
    top = f"/* Noripan {version()}: {title}. Written by `make bundle`; see LICENSE. */"
    return "\n".join([top, *lines]) + "\n"


def _kernels(api: Api, subject: str, modules: list[Module]) -> list[str]:
    """A kernel calls a function of the header in the build for its own level, and never through the dispatcher."""
    kernels, pasted = Kernels(), set[str]()
    for module in modules:
        kernels.add(module.name, read(module.translated))
    code = kernels.text(subject)
    names = set(re.findall(r"\bnoripan_\w+", code))
    called = {function.name: function for function in api.functions if function.name in names}
    code = re.sub(
        r'"(?:\\.|[^"\\\n])*"|\'"\'|\bnoripan_\w+', lambda it: f"AT_LEVEL({it[0]})" if it[0] in called else it[0], code
    )
    return [
        _paste('#include "common/prelude.h"', pasted),
        *('#include "noripan.h"', "#undef CYTHON_INLINE", "#define CYTHON_INLINE inline", "BEGIN_KERNELS"),
        _paste("\n".join(kernels.includes), pasted),
        *(_prototype(function, f"AT_LEVEL({name})") for name, function in called.items()),
        *(code, "END_KERNELS"),
    ]


def _paste(text: str, pasted: set[str]) -> str:
    """With the kernels' headers in place of their includes. Each has a guard, since the AVX2 file joins all."""

    def header(include: re.Match[str]) -> str:
        name = include[1]
        if name in pasted:
            return ""
        pasted.add(name)
        guard = "PASTED_" + re.sub(r"\W", "_", name).upper()
        return f"#ifndef {guard}\n#define {guard}\n{_paste(read(KERNELS / name), pasted)}#endif"

    return re.sub(r'#include "(\w+/\w+\.h)"', header, text)


def _prototype(function: Function, name: str) -> str:
    return f"PRIVATE {function.result.type}{name}({function.signature or 'void'});"


def _dispatcher(api: Api) -> list[str]:
    lines = [_paste('#include "common/prelude.h"\n#include "common/isa.h"', set()), EXPORTS, '#include "noripan.h"']
    lines.append(EXPLAIN)
    for function in api.functions:
        call = f"FOR_THIS_CPU({function.name}, ({', '.join(each.name for each in function.parameters)}))"
        lines += [_prototype(function, f"{function.name}_{level}") for level in ("baseline", "avx2")]
        lines.append(f"{function.result}({function.signature or 'void'}) {{")
        if function.explains:
            lines.append("  if (error) error->message[0] = 0;")
            call = f"({function.result.base})explained({call}, error)"
        lines += [f"  return {call};", "}"]
    return lines
