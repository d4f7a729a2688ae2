"""Build the API reference with Sphinx, from the docstrings and the C header: `python scripts/reference.py FOLDER`."""

import re
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from native.header import joined_header
from sphinx.application import Sphinx

GAMES = ("grid", "maps", "flood", "match3", "crossword", "yut")
PACKAGES = ("", *GAMES, "runs", "envs", *(f"jit.{game}" for game in GAMES), "reference")
SETTINGS = {
    "project": "Noripan",
    "extensions": ["sphinx.ext.autodoc", "numpydoc"],
    "html_theme": "furo",
    "html_title": "Noripan reference",
    "html_show_copyright": False,
    "default_role": "code",
    "autodoc_typehints": "none",
    "autodoc_member_order": "bysource",
    "numpydoc_show_class_members": False,
    "c_maximum_signature_line_length": 120,
    "toc_object_entries_show_parents": "hide",
}
# The bases whose members are Python's own, and not ours.
FOREIGN = "object, int, tuple, BaseException, Sequence, Mapping, Env, VectorEnv, AECEnv"
DECLARATION = re.compile(
    r"(?:^/\*(?P<comment>(?:(?!\*/).)*)\*/\n)?(?P<code>^(?:NORIPAN_API|typedef|enum)\b[^;{]*(?:\{.*?\}[^;{\n]*)?;)?",
    re.DOTALL | re.MULTILINE,
)


def heading(title: str, rule: str = "=") -> str:
    return f"{title}\n{rule * len(title)}"


def python_page(module: str) -> Iterator[str]:
    yield heading(module)
    yield f".. automodule:: {module}"
    for name in import_module(module).__all__:
        value = getattr(import_module(module), name)
        if isinstance(value, type):
            yield f".. autoclass:: {name}\n   :members:\n   :inherited-members: {FOREIGN}"
        else:
            yield f".. autofunction:: {name}" if callable(value) else f".. autodata:: {name}"


def escape_prefixes(*event: Any) -> None:
    """Sphinx would take a prefix such as NORIPAN_SYMMETRY_ for a link."""
    lines = event[-1]
    lines[:] = [re.sub(r"\b(NORIPAN_\w+)_\b(?!`)", r"\1\\_", line) for line in lines]


def prose(comment: str) -> str:
    """A comment's paragraphs. One that is laid out in columns stays as it is."""
    text = re.sub(r"\n *\* ?", "\n", comment).strip()
    return "\n\n".join(
        code_block(each, "text") if "  " in each else re.sub(r"`.*?`|[*|\\]|_\b", escaped, each)
        for each in text.split("\n\n")
    )


def escaped(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith("`") else f"\\{found[0]}"


def code_block(code: str, language: str) -> str:
    return f".. code-block:: {language}\n\n{textwrap.indent(code, '   ')}"


def c_page() -> Iterator[str]:
    yield heading("noripan.h")
    for found in DECLARATION.finditer(joined_header()):
        comment, code = found["comment"] or "", found["code"] or ""
        if code.startswith("NORIPAN_API"):
            yield ".. c:function:: " + " ".join(code.split()[1:]).rstrip(";")
            yield textwrap.indent(prose(comment), "   ")
        elif title := re.match(r" (?:----|====) (.*?)(?: ----| ====|\.\s)(.*)", comment, re.DOTALL):
            yield heading(re.sub(r"\n \*", "", title[1]).rstrip("."), "-")
            yield prose(re.sub(r" ?(----|====)", "", title[2]).removeprefix(" *"))
        else:
            if named := re.search(r"\} (\w+);$|\(\*(\w+)\)|^typedef \w+ (\w+);", code):
                yield f".. c:type:: {named[named.lastindex or 0]}"
            yield from filter(None, (prose(comment), code and code_block(code, "c")))


def main(folder: str) -> int:
    pages = {f"noripan.{name}".rstrip("."): python_page(f"noripan.{name}".rstrip(".")) for name in PACKAGES}
    pages["c"] = c_page()
    contents = ".. toctree::\n   :maxdepth: 1\n\n" + "".join(f"   {name}\n" for name in pages)
    pages["index"] = iter([heading("Noripan reference"), "Every public name of Python, Numba and C.", contents])
    with tempfile.TemporaryDirectory() as source:
        for name, parts in pages.items():
            Path(source, f"{name}.rst").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
        sphinx = Sphinx(source, None, folder, Path(source, ".cache"), "html", SETTINGS, None, warningiserror=True)
        sphinx.connect("autodoc-process-docstring", escape_prefixes)
        sphinx.build()
        return sphinx.statuscode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
