"""Cut the kernels out of Cython's C, as plain C that needs no Python.

Cython marks the sections of its output with comments. They are no documented interface, so pyproject.toml bounds
Cython's version, and whatever still faces Python after the cut stops the build.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
STRING = re.compile(r'^static const char (\w+)\[\] = (".*");$', re.MULTILINE)
PYTHON = re.compile(r"\b(?:Py[A-Z_]|__Pyx_|__PYX_)\w*")
NAME = re.compile(r"\b__pyx_\w+")
# WebAssembly compiles a function for size, unless it is in a module with the loops that a game spends its time in.
HOT_MODULES = re.compile(
    r"common\.(bits|context|rng|skill)|grid\.(descent|detours|distances|fill|frontier|jumps|runs|terrain)"
    r"|maps\.(automaton|carve|caves|order|plain|repair|scatter|walls)|flood\.(bound|layers|regions|solve|thinning|vectors)"
    r"|crossword\.(domains|draft|filler|lexicon|lines|steps)"
    r"|match3\.(?!design|history|kinds|layers|level|placing|reading|saves)\w+"
    r"|yut\.(board|bots|expert|moves|network|playouts|search|solver|sweep|sweep_turn|table|turn)"
)
SELDOM_NAMES = re.compile(r"_(check|refuse|say|blame|explain)_|_read_(\w+_)?options$|_(defaults|describe|load|save)$")
# Cython gives `long` to what it infers, and that has 32 bits on Windows, ARMv7 and WebAssembly.
RESPELLED = {
    r"\bunsigned long\b": "uint64_t",
    r"\blong\b": "int64_t",
    r"\b(\d\w*(?<!L))L\b": r"\1LL",
    r"\blabs\b": "llabs",
    r"\bPy_ssize_t\b": "intptr_t",
    r"__Pyx_pretend_to_initialize\(&__pyx_r\)": "memset(&__pyx_r, 0, sizeof __pyx_r)",
}


@dataclass
class Kernels:
    """Several translated modules as one. What they share through a `.pxd` is kept once."""

    includes: dict[str, None] = field(default_factory=dict)
    types: dict[str, None] = field(default_factory=dict)
    functions: dict[str, str] = field(default_factory=dict)
    seldom: set[str] = field(default_factory=set)

    def add(self, module: str, translated: str) -> None:
        early, *parts = re.split(r"/\* #### Code section: (\w+) ### \*/", translated)
        sections = dict(zip(parts[::2], parts[1::2], strict=True))
        includes = early.partition("/* Early includes */")[2].partition("#ifdef _OPENMP")[0]
        self.includes |= dict.fromkeys(re.findall(r"#include .*", includes))
        self.types |= dict.fromkeys(_pieces(sections["numeric_typedefs"] + sections["type_declarations"], end=";"))
        strings = dict(STRING.findall(sections["string_decls"]))
        for text in _pieces(sections["module_code"], end="}"):
            name = re.findall(r"(\w+)\(", text)[0]
            if name in self.functions:
                continue
            for pattern, spelling in RESPELLED.items():
                text = re.sub(pattern, spelling, text)
            if python := PYTHON.search(text):
                raise SystemExit(f"the kernel function {name} uses Python: {python[0]}")
            self.functions[name] = NAME.sub(lambda found: strings.get(found[0], found[0]), text)
            if not HOT_MODULES.fullmatch(_module_of(name) or module) or SELDOM_NAMES.search(name):
                self.seldom.add(name)

    def text(self, prefix: str) -> str:
        """The types, and the functions that a public one can reach. Each name outside a function gets `prefix`."""
        used = self._reached(name for name in self.functions if not NAME.match(name))
        functions = ["SELDOM " * (name in self.seldom) + text for name, text in self.functions.items() if name in used]
        prototypes = [text.partition(" {\n")[0] + ";" for text in functions if re.match("(SELDOM )?static", text)]
        text = "\n\n".join([*self.types, "\n".join(prototypes), *functions])
        return NAME.sub(lambda name: _readable(name[0].removeprefix("__pyx_"), prefix), text)

    def _reached(self, roots: Iterable[str]) -> set[str]:
        reached, waiting = set(), list(roots)
        while waiting:
            if (name := waiting.pop()) in self.functions and name not in reached:
                reached.add(name)
                waiting += NAME.findall(self.functions[name])
        return reached


def _module_of(name: str) -> str:
    """Cython puts each part of it before a function's own name, with its length. A public function has none."""
    parts, rest = [], name.removeprefix("__pyx_f_")
    while length := re.match(r"\d+", rest):
        end = length.end() + int(length[0])
        parts.append(rest[length.end() : end])
        rest = rest[end + 1 :]
    return ".".join(parts)


def _pieces(section: str, end: str) -> Iterator[str]:
    """Cut after each `end` that is outside all braces."""
    code, start, depth = re.sub(r"\s*\n", "\n", COMMENT.sub("", section)), 0, 0
    for mark in re.finditer(r"'(?:\\.|[^'\\])+'|[{};]", code):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if depth == 0 and mark[0] == end:
            yield code[start : mark.end()].strip()
            start = mark.end()


def _readable(name: str, prefix: str) -> str:
    """Names that start with two underscores are the compiler's."""
    local = re.fullmatch(r"r|v_\w+|t_\d+|L\d\w*|carray_\w+", name)
    return name if local else f"{prefix}_{name.replace('__pyx_', '_')}"
