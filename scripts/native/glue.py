"""Write the glue that follows from the header: Cython declarations, and the dispatcher."""

from native.header import INTEGERS, Api

IMPORT_INTEGERS = f"from libc.stdint cimport {', '.join(INTEGERS)}"

EXPORT = """#ifdef _WIN32
#define NORIPAN_API __declspec(dllexport)
#else
#define NORIPAN_API __attribute__((visibility("default")))
#endif"""

EXPLAIN = """
/* A failure that the kernel did not word gets the sentence of its status. */
static inline int64_t explained(int64_t result, noripan_error *error) {
  if (result < 0 && error && !error->message[0]) strcpy(error->message, noripan_status_message((int32_t)result));
  return result;
}"""


def declarations(api: Api) -> str:
    """`noripan_api.pxd`: the header as Cython sees it."""
    lines = ["enum:", *(f"    {name}" for name in api.constants)]
    lines += [f"ctypedef {each.result.type}(*{each.name})({each.signature}) noexcept nogil" for each in api.callbacks]
    for name, members in api.structs.items():
        lines += [f"ctypedef struct {name}:", *(f"    {member}" for member in members)]
    lines += [f"{function.result}({function.signature})" for function in api.functions]
    return "\n    ".join([f'{IMPORT_INTEGERS}\ncdef extern from "noripan.h" nogil:', *lines]) + "\n"


def level_names(api: Api, level: str) -> str:
    """A header that gives each function the name of its build for one level."""
    return "".join(f"#define {function.name} {function.name}_{level}\n" for function in api.functions)


def level_unit(module: str, source: str, level: str) -> str:
    """A C unit that compiles one kernel for one level. Its static init function lets the compiler drop Python."""
    flag = f"__pyx_module_is_main_{module.replace('.', '__')}"
    lines = [f'#include "names_{level}.h"', f"#define {flag} {flag}_{level}", f'#define NORIPAN_LEVEL "{level}"']
    lines += ["#define CYTHON_NO_PYINIT_EXPORT", "#define PY_SSIZE_T_CLEAN", "#include <Python.h>"]
    lines += [f"static PyObject *PyInit_{module.split('.')[-1]}(void);", f'#include "{source}"']
    return "\n".join(lines) + "\n"


def dispatcher(api: Api, levels: list[str]) -> str:
    """The exported functions: each calls the build of its kernel that suits this CPU."""
    lines = [EXPORT, '#include "noripan.h"', '#include "common/isa.h"', EXPLAIN]
    for function in api.functions:
        signature = function.signature or "void"
        builds = [f"{function.name}_{level}" for level in levels]
        arguments = ", ".join(parameter.name for parameter in function.parameters)
        lines += [f"{function.result.type}{build}({signature});" for build in builds]
        choices = [f"noripan_isa() == {rank} ? {builds[rank]}({arguments}) : " for rank in range(1, len(builds))]
        call = f"{''.join(choices)}{builds[0]}({arguments})"
        lines.append(f"{function.result}({signature}) {{")
        if function.explains:
            lines.append("  if (error) error->message[0] = 0;")
            call = f"({function.result.base})explained({call}, error)"
        lines += [f"  return {call};", "}"]
    return "\n".join(lines) + "\n"
