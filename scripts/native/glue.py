"""Write the glue that follows from the header: Cython declarations, the dispatcher and the Python binding."""

from native.header import INTEGERS, Api, Function, Variable

IMPORT_INTEGERS = f"from libc.stdint cimport {', '.join(INTEGERS)}"

EXPORT = """#ifdef _WIN32
#define NORIPAN_API __declspec(dllexport)
#else
#define NORIPAN_API __attribute__((visibility("default")))
#endif"""

BINDING_START = f"""
{IMPORT_INTEGERS}
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
cimport noripan_api as c
import numpy

def isa():
    return c.noripan_isa_name().decode()

cdef int point_at(void **address, object array, Py_ssize_t itemsize, int flags) except -1:
    # The caller's reference keeps the memory alive for the length of the call.
    cdef Py_buffer view
    address[0] = NULL
    if array is not None:
        PyObject_GetBuffer(array, &view, flags)
        address[0] = view.buf
        found = view.itemsize
        PyBuffer_Release(&view)
        if itemsize and found != itemsize:
            raise TypeError(f"a kernel needs items of {{itemsize}} bytes, not {{found}}")
    return 0
"""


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
    lines = [EXPORT, '#include "noripan.h"', '#include "common/isa.h"']
    for function in api.functions:
        signature = function.signature or "void"
        builds = [f"{function.name}_{level}" for level in levels]
        arguments = ", ".join(parameter.name for parameter in function.parameters)
        lines += [f"{function.result.type}{build}({signature});" for build in builds]
        lines.append(f"{function.result}({signature}) {{")
        lines += [
            f"  if (noripan_isa() == {rank}) return {builds[rank]}({arguments});" for rank in range(1, len(builds))
        ]
        lines += [f"  return {builds[0]}({arguments});", "}"]
    return "\n".join(lines) + "\n"


def python_binding(api: Api) -> str:
    """`_kernels.pyx`: constants, a NumPy dtype for each struct, and each function with buffers for pointers.

    For callers that bypass the wrappers, `ADDRESSES` has each function's address, and `SIGNATURES` its result type and
    its parameters as (name, base type, is pointer, is const).
    """
    lines = [BINDING_START]
    lines += [f"{name.removeprefix('NORIPAN_')} = c.{name}" for name in api.constants]
    for name, members in api.structs.items():
        fields = ", ".join(_dtype_field(api, member) for member in members)
        lines.append(f"{_dtype_name(name)} = numpy.dtype([{fields}], align=True)")
    for function in api.functions:
        lines += _wrapper(api, function)
    lines.append("ADDRESSES, SIGNATURES = {}, {}")
    for function in api.functions:
        name = function.name.removeprefix("noripan_")
        parameters = tuple((each.name, each.base, each.pointer, each.const) for each in function.parameters)
        lines.append(f"ADDRESSES[{name!r}] = <size_t><void *>c.{function.name}")
        lines.append(f"SIGNATURES[{name!r}] = {(function.result.type.strip(), parameters)!r}")
    return "\n".join(lines) + "\n"


def _dtype_name(struct: str) -> str:
    return struct.removeprefix("noripan_") + "_dtype"


def _dtype_field(api: Api, member: Variable) -> str:
    if member.pointer or any(member.base == callback.name for callback in api.callbacks):
        dtype = "numpy.uintp"
    elif member.base in api.structs:
        dtype = _dtype_name(member.base)
    else:
        dtype = repr(member.base.removesuffix("_t"))
    shape = "".join(f"{length.replace('NORIPAN_', '')}, " for length in member.shape)
    return f"({member.name!r}, {dtype}, ({shape}))"


def _wrapper(api: Api, function: Function) -> list[str]:
    parameters, body, arguments = [], [], []
    for each in function.parameters:
        if not each.pointer:
            parameters.append(str(each))
            arguments.append(each.name)
            continue
        base = f"c.{each.base}" if each.base in api.structs else each.base
        itemsize = "0" if base == "void" else f"sizeof({base})"
        flags = "PyBUF_SIMPLE" if each.const else "PyBUF_WRITABLE"
        parameters.append(each.name)
        body += [f"cdef void *{each.name}_at", f"point_at(&{each.name}_at, {each.name}, {itemsize}, {flags})"]
        arguments.append(f"<{base} *>{each.name}_at")
    body += ["with nogil:", f"    returned = c.{function.name}({', '.join(arguments)})", "return returned"]
    return [
        f"def {function.name.removeprefix('noripan_')}({', '.join(parameters)}):",
        *(f"    {line}" for line in body),
    ]
