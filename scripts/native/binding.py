"""Write the Python binding that follows from the header: the module `noripan._core._kernels`, and its stub.

Names lose their `noripan_` prefix. A constant is an int, a struct has a NumPy dtype, and a struct of options is a
class. A function takes a buffer or None for each pointer. If it words its failures it raises them, takes neither its
error nor the length of a `void *`, and checks the types of its numbers. Other native modules cimport it as it is in C.
"""


from native.header import ERROR, ROOT, Api, Function, Variable
from native.translation import IMPORT_INTEGERS

STUB = ROOT / "src" / "noripan" / "_core" / "_kernels.pyi"

SOURCE_START = '''
"""The kernels, as bindings/c declares them. scripts/native/binding.py writes this module."""

import numpy

from noripan._core._bridge cimport (
    MOST_OPTIONS, Options, Span, State, as_double, as_int32, as_int64, as_span, as_uint64, checked,
)

def isa():
    return c.noripan_isa_name().decode()

cdef void *address_of(object value, Py_ssize_t itemsize, bint writable) except? NULL:
    cdef Span span
    as_span(value, itemsize, writable, &span)
    return span.at

cdef void *options_at(object value, object kind) except? NULL:
    if value is not None and type(value) is not kind:
        raise TypeError(f"a kernel needs {kind.__name__}, not {type(value).__name__}")
    return NULL if value is None else <void *>(<Options>value).words

cdef void set_busy(object value, bint busy) noexcept:
    if isinstance(value, State):
        (<State>value).busy = busy

cdef int64_t[MOST_OPTIONS] words

cdef object options_class(str name, object dtype, dict kinds, dict docs):
    fields = {field: (dtype.fields[field][1], kind) for field, kind in kinds.items()}
    members = {"_defaults": (<char *>words)[:dtype.itemsize], "_fields": fields, "_docs": docs}
    return type(name, (Options,), {"__slots__": (), "__module__": __name__, **members})
'''

STUB_START = """\
# From bindings/c, which documents it. `make bindings` renews it.

from typing import Final, NamedTuple, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from noripan._core._bridge import Options, State

_Bytes: TypeAlias = bytes | bytearray | memoryview | NDArray[np.uint8] | NDArray[np.int8] | NDArray[np.bool_]
_Opaque: TypeAlias = bytes | bytearray | memoryview | NDArray[np.generic] | State

class _Parameter(NamedTuple):
    name: str
    base: str
    pointer: bool
    const: bool
    implied: bool

# Each function's address, and its result type and parameters, for callers that bypass this module.
ADDRESSES: Final[dict[str, int]]
SIGNATURES: Final[dict[str, tuple[str, tuple[_Parameter, ...]]]]

def isa() -> str: ...
"""
CONVERSIONS = {"int32_t": "as_int32", "int64_t": "as_int64", "uint64_t": "as_uint64", "double": "as_double"}


def declarations(api: Api) -> str:
    """`_kernels.pxd`: the functions that other native modules call, under their names in C."""
    lines = [IMPORT_INTEGERS, "cimport noripan_api as c"]
    return "\n".join([*lines, *(_prototype(each) for each in _lent(api))]) + "\n"


def source(api: Api) -> str:
    """`_kernels.pyx`."""
    lines = [SOURCE_START, "from collections import namedtuple"]
    lines += [f"{name.removeprefix('NORIPAN_')} = {value}" for name, value in api.constants.items()]
    for name, members in api.structs.items():
        fields = ", ".join(_dtype_field(api, member) for member in members)
        lines.append(f"{_short(name)}_dtype = numpy.dtype([{fields}], align=True)")
    for name, docs in api.options.items():
        kinds = {member.name: _kind(api, member) for member in api.structs[name][1:]}
        lines.append(f"c.{name.removesuffix('options')}defaults(<c.{name} *>words, sizeof(c.{name}))")
        lines.append(f"{_short(name)} = options_class({_short(name)!r}, {_short(name)}_dtype, {kinds!r}, {docs!r})")
    for function in _lent(api):
        arguments = ", ".join(each.name for each in function.parameters)
        lines += [f"{_prototype(function)}:", f"    return c.{function.name}({arguments})"]
    for function in api.functions:
        lines += _wrapper(api, function)
    addresses = ", ".join(f"<void *>c.{function.name}" for function in api.functions)
    signatures = {function.short_name: _signature(function) for function in api.functions}
    lines += [
        f"cdef void *addresses[{len(api.functions)}]",
        f"addresses[:] = [{addresses}]",
        "_Parameter = namedtuple('_Parameter', 'name base pointer const implied')",
        # As one string, the table takes the C compiler no time.
        f"import ast; SIGNATURES = ast.literal_eval({repr(signatures)!r})",
        "SIGNATURES = {name: (each[0], tuple(map(_Parameter._make, each[1]))) for name, each in SIGNATURES.items()}",
        "ADDRESSES = {name: <size_t>addresses[index] for index, name in enumerate(SIGNATURES)}",
    ]
    return "\n".join(lines) + "\n"


def stub(api: Api) -> str:
    """`_kernels.pyi`."""
    lines = [STUB_START, *(f"{name.removeprefix('NORIPAN_')}: Final[int]" for name in api.constants), ""]
    lines += [f"{_short(name)}_dtype: Final[np.dtype[np.void]]" for name in api.structs]
    for name in api.options:
        members = api.structs[name][1:]
        lines += ["", f"class {_short(name)}(Options):"]
        lines += [f"    {each.name}: Final[{_read_type(api, each)}]" for each in members]
        keywords = [f"        {each.name}: {_option_type(api, each)} = ...," for each in members]
        lines += ["    def __init__(", "        self,", "        *,", *keywords, "    ) -> None: ..."]
    lines.append("")
    for function in api.functions:
        result = "bytes" if function.result.pointer else "int"
        parameters = [f"    {each.name}: {_python_type(api, each)}," for each in function.given]
        parameters += ["    /,"] if parameters else []
        lines += [f"def {function.short_name}(", *parameters, f") -> {result}: ..."]
    return "\n".join(lines) + "\n"


def _short(name: str) -> str:
    return name.removeprefix("noripan_")


def _lent(api: Api) -> list[Function]:
    return [each for each in api.functions if each.explains or each.name.endswith("_defaults")]


def _cython_base(variable: Variable) -> str:
    return f"c.{variable.base}" if variable.base.startswith("noripan_") else variable.base


def _prototype(function: Function) -> str:
    parameters = (str(each).replace(each.base, _cython_base(each), 1) for each in function.parameters)
    return f"cdef {function.result}({', '.join(parameters)}) noexcept nogil"


def _signature(function: Function) -> tuple[str, tuple[tuple[str, str, bool, bool, bool], ...]]:
    parameters = ((it.name, it.base, it.pointer, it.const, it.name in function.implied) for it in function.parameters)
    return function.result.type.strip(), tuple(parameters)


def _kind(api: Api, member: Variable) -> str:
    return "pointer" if api.is_pointer(member) else "flag" if member.flag else member.base


def _dtype_field(api: Api, member: Variable) -> str:
    if api.is_pointer(member):
        dtype = "numpy.uintp"
    elif member.base in api.structs:
        dtype = f"{_short(member.base)}_dtype"
    else:
        dtype = repr("uint8" if member.base == "char" else member.base.removesuffix("_t"))
    return f"({member.name!r}, {dtype}, {tuple(map(api.value, member.shape))})"


def _wrapper(api: Api, function: Function) -> list[str]:
    """Opaque memory is looked up last, because until then other threads may run. Only a long call drops the GIL."""
    parameters, body, opaque, arguments = [], [], [], []
    for each in function.parameters:
        name, base = each.name, _cython_base(each)
        if each.base == ERROR:
            body.append(f"cdef {base} {name}")
            arguments.append(f"&{name}")
        elif name in function.implied:
            arguments.append(f"{function.implied[name]}_span.size")
        elif not each.pointer and not function.explains:
            parameters.append(str(each))
            arguments.append(name)
        else:
            parameters.append(name)
            if each.base == "void":
                opaque.append(each)
                arguments.append(f"{name}_span.at")
            else:
                body.append(f"cdef {base} {'*' * each.pointer}{name}_in_c = {_conversion(api, each)}")
                arguments.append(f"{name}_in_c")
    for each in opaque:
        body += [f"cdef Span {each.name}_span", f"as_span({each.name}, 0, {not each.const}, &{each.name}_span)"]
    call = f"returned = c.{function.name}({', '.join(arguments)})"
    if function.explains and function.parameters[0].name != "context":
        body.append(call)
    else:
        body += [*(f"set_busy({each.name}, True)" for each in opaque), "with nogil:", f"    {call}"]
        body += [f"set_busy({each.name}, False)" for each in opaque]
    body.append("return checked(returned, &error)" if function.explains else "return returned")
    parameters += ["/"] if parameters else []
    return [f"def {function.short_name}({', '.join(parameters)}):", *(f"    {line}" for line in body)]


def _conversion(api: Api, parameter: Variable) -> str:
    name, base = parameter.name, _cython_base(parameter)
    if parameter.base in api.options:
        return f"<{base} *>options_at({name}, {_short(parameter.base)})"
    if parameter.pointer:
        return f"<{base} *>address_of({name}, sizeof({base}), {not parameter.const})"
    return f"{CONVERSIONS[parameter.base]}({name!r}, {name})"


def _python_type(api: Api, variable: Variable) -> str:
    if not variable.pointer:
        return "SupportsFloat" if variable.base in ("float", "double") else "SupportsIndex"
    if variable.base in api.options:
        return f"{_short(variable.base)} | None"
    if variable.base in ("void", "char", "int8_t", "uint8_t"):
        return "_Opaque | None" if variable.base == "void" else "_Bytes | None"
    items = {"float": "float32", "double": "float64"}.get(variable.base, variable.base.removesuffix("_t"))
    return f"NDArray[np.{'void' if variable.base in api.structs else items}] | None"


def _option_type(api: Api, member: Variable) -> str:
    if api.is_pointer(member):
        return f"int | {_python_type(api, member) if member.pointer else 'None'}"
    return "bool" if member.flag else _python_type(api, member) + " | None" * (member.base == "int64_t")


def _read_type(api: Api, member: Variable) -> str:
    return "bool" if member.flag else "float" if member.base == "double" and not member.pointer else "int"
