"""Read `bindings/c`, the one declaration of what the kernels offer."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from pycparser import CParser, c_ast, c_generator

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "bindings" / "c"
INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]
FLAG, ERROR, CONTEXT = "noripan_flag", "noripan_error", "noripan_context"
# The names of a `void *` that holds stored bytes. Any other with a length is opaque state.
STORED = {"data", "pack", "puzzle", "words", "bridges", "table", "text", "values"}


@dataclass(frozen=True)
class Variable:
    """A parameter, a struct member or a function's result."""

    name: str
    base: str
    const: bool = False
    pointer: bool = False
    shape: tuple[str, ...] = ()
    flag: bool = False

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

    @property
    def short_name(self) -> str:
        return self.name.removeprefix("noripan_")

    @property
    def explains(self) -> bool:
        """Whether it words its failures, which the functions of the first release do not."""
        return bool(self.parameters) and self.parameters[-1].base == ERROR

    @property
    def implied(self) -> dict[str, str]:
        """The parameters that a host fills in itself: the error, and the length of each `void *`, by that pointer."""
        if not self.explains:
            return {}
        lengths = {
            after.name: each.name
            for each, after in pairwise(self.parameters)
            if each.base == "void" and after.name == f"{each.name}_size"
        }
        return lengths | {self.parameters[-1].name: ""}

    @property
    def memory(self) -> list[Variable]:
        """Each `void *` that has a length."""
        return [each for each in self.parameters if each.name in self.implied.values()]

    def is_stored(self, memory: Variable) -> bool:
        return memory.name in STORED or self.short_name.startswith("pack_")

    @property
    def filled(self) -> Variable | None:
        """The memory whose length it returns, when it is given null."""
        written = [each for each in self.memory if not each.const]
        return written[0] if written and self.result.base == "int64_t" else None

    @property
    def growing(self) -> Variable | None:
        """The game that must be copied to a larger buffer when the result is NORIPAN_NO_ROOM."""
        return next((each for each in self.memory if each.name == "game" and not each.const and not self.filled), None)

    @property
    def given(self) -> list[Variable]:
        """The parameters that a caller in Python or Numba passes."""
        return [each for each in self.parameters if each.name not in self.implied]


@dataclass
class Api:
    constants: dict[str, int] = field(default_factory=dict)
    callbacks: list[Function] = field(default_factory=list)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    # For each struct of options, the comment on each field after `struct_size`.
    options: dict[str, dict[str, str]] = field(default_factory=dict)

    # The comment after each constant that has one, and after each field as "struct.field".
    comments: dict[str, str] = field(default_factory=dict)

    def members(self, prefix: str) -> dict[str, int]:
        """The constants that start with NORIPAN_ and a prefix, by the rest of their names. Limits are none."""
        start = re.compile(f"NORIPAN_{prefix}(?!MAX_)")
        return {start.sub("", name): value for name, value in self.constants.items() if start.match(name)}

    def defaults_of(self, struct: str) -> Function | None:
        fillers = (each for each in self.functions if each.name.endswith("_defaults"))
        return next((each for each in fillers if each.parameters[0].base == struct), None)

    def is_pointer(self, member: Variable) -> bool:
        return member.pointer or any(member.base == callback.name for callback in self.callbacks)

    def value(self, text: str) -> int:
        """Of a number or a constant's name, which are all that an enum's value or an array's length may be."""
        return self.constants[text] if text in self.constants else int(text, 0)


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.removeprefix("noripan_").split("_"))


def camel(name: str) -> str:
    return pascal(name)[0].lower() + pascal(name)[1:]


def joined_header(name: str = "noripan.h", without: Collection[str] = ()) -> str:
    """A header with its parts pasted in, but for those of the games in `without`."""
    if Path(name).stem in without:
        return ""
    text = (HEADERS / name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda found: joined_header(found[1], without), text)


def read_api(without: Collection[str] = ()) -> Api:
    header = joined_header(without=without)
    text = re.sub(r"/\*.*?\*/|#ifdef __cplusplus.*?#endif", "", header, flags=re.DOTALL)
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
        elif node.name != FLAG:
            api.structs[node.name] = [_variable(member.name, member.type) for member in node.type.type.decls]
            body = header.partition(f"typedef struct {node.name} {{")[2].partition(f"}} {node.name};")[0]
            comments = _comments(r"(\w+)(?:\[\w+\])*;", body)
            api.comments |= {f"{node.name}.{name}": words for name, words in comments.items()}
            if api.structs[node.name][0].name == "struct_size":
                api.options[node.name] = _checked_options(api, node.name, comments)
    api.comments |= _comments(r"\b(NORIPAN_\w+)(?: = -?\w+)?,?", header)
    return api


def _comments(pattern: str, text: str) -> dict[str, str]:
    return {name: " ".join(words.split()) for name, words in re.findall(rf"{pattern} +/\*(.*?)\*/", text, re.DOTALL)}


def _checked_options(api: Api, struct: str, docs: dict[str, str]) -> dict[str, str]:
    """Fields are 64 bits wide so that none is ever appended into padding, and so that no host has to narrow one."""
    for member in api.structs[struct][1:]:
        wide = member.base in ("int64_t", "uint64_t", "double") or api.is_pointer(member)
        if member.shape or not wide or member.name not in docs:
            raise SystemExit(f"{struct}.{member.name} must be a 64-bit number or a pointer, with a comment after it")
    return docs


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
    flag = node.type.names[0] == FLAG
    return Variable(name, "int64_t" if flag else node.type.names[0], "const" in node.quals, pointer, tuple(shape), flag)
