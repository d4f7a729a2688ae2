"""Read `bindings/c`, the one declaration of what the kernels offer."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pycparser import CParser, c_ast, c_generator

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "bindings" / "c"
INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]


@dataclass(frozen=True)
class Variable:
    """A parameter, a struct member or a function's result."""

    name: str
    base: str
    const: bool = False
    pointer: bool = False
    shape: tuple[str, ...] = ()

    @property
    def type(self) -> str:
        return f"{'const ' if self.const else ''}{self.base} {'*' if self.pointer else ''}"

    def __str__(self) -> str:
        return self.type + self.name + "".join(f"[{length}]" for length in self.shape)


@dataclass(frozen=True)
class Function:
    result: Variable
    parameters: tuple[Variable, ...]

    @property
    def name(self) -> str:
        return self.result.name

    @property
    def signature(self) -> str:
        return ", ".join(map(str, self.parameters))


@dataclass
class Api:
    constants: dict[str, int] = field(default_factory=dict)
    callbacks: list[Function] = field(default_factory=list)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def value(self, text: str) -> int:
        """Of a number or a constant's name, which are all that an enum's value or an array's length may be."""
        return self.constants[text] if text in self.constants else int(text, 0)


def joined_header(name: str = "noripan.h", without: Collection[str] = ()) -> str:
    """A header with its parts pasted in, but for those of the games in `without`."""
    if name.removesuffix(".h") in without:
        return ""
    return re.sub(r'#include "(.+)"', lambda found: joined_header(found[1], without), (HEADERS / name).read_text())


def read_api() -> Api:
    text = re.sub(r"/\*.*?\*/|#ifdef __cplusplus.*?#endif", "", joined_header(), flags=re.DOTALL)
    text = re.sub(r"^#.*|NORIPAN_API", "", text, flags=re.MULTILINE)
    prelude = "".join(f"typedef int {name};" for name in INTEGERS)
    api = Api()
    for node in CParser().parse(prelude + text).ext[len(INTEGERS) :]:
        if isinstance(node.type, c_ast.Enum):
            value = -1
            for each in node.type.values.enumerators:
                value = api.value(c_generator.CGenerator().visit(each.value)) if each.value else value + 1
                api.constants[each.name] = value
        elif isinstance(node.type, c_ast.FuncDecl):
            api.functions.append(_function(node.name, node.type))
        elif isinstance(node.type, c_ast.PtrDecl):
            api.callbacks.append(_function(node.name, node.type.type))
        else:
            api.structs[node.name] = [_variable(member.name, member.type) for member in node.type.type.decls]
    return api


def _function(name: str, node: c_ast.FuncDecl) -> Function:
    parameters = tuple(_variable(each.name, each.type) for each in node.args.params if each.name)
    return Function(_variable(name, node.type), parameters)


def _variable(name: str, node: c_ast.Node) -> Variable:
    shape = []
    while isinstance(node, c_ast.ArrayDecl):
        shape.append(c_generator.CGenerator().visit(node.dim))
        node = node.type
    pointer = isinstance(node, c_ast.PtrDecl)
    if pointer:
        node = node.type
    return Variable(name, node.type.names[0], "const" in node.quals, pointer, tuple(shape))
