"""A C program written against a released header keeps working, recompiled or not."""

import os
import re
import subprocess

import pytest
from embedding_support import c_program

import noripan

from .records import each_release, inputs_of

pytestmark = [pytest.mark.subprocess, each_release]


def declarations(release):
    return re.sub(r"/\*.*?\*/", "", (release / "include" / "noripan.h").read_text("utf-8"), flags=re.DOTALL)


def prototypes(release):
    found = re.finditer(r"^NORIPAN_API [^(]*?(\w+)\(.*?;", declarations(release), re.M | re.S)
    return {each[1]: each[0] for each in found}


@pytest.mark.parametrize("recompiled", [False, True], ids=["released header", "current header"])
def test_the_program_prints_what_it_did(release, recompiled, tmp_path):
    program = c_program(tmp_path, release / "program.c", include=None if recompiled else release / "include")
    for level in {noripan.isa(), "baseline"}:
        at_level = os.environ | {"NORIPAN_ISA": level}
        printed = subprocess.check_output([program, *inputs_of(release)], text=True, env=at_level)
        assert printed == (release / "output-c.txt").read_text("utf-8")


def test_the_program_calls_every_function(release):
    assert set(re.findall(r"\b(noripan_\w+)\(", (release / "program.c").read_text("utf-8"))) == set(prototypes(release))


def probe(release):
    """A program that prints each released constant, size and offset. It compiles only if each type is as released."""
    header, functions = declarations(release), prototypes(release)
    values = re.findall(r"NORIPAN_\w+", "".join(re.findall(r"enum \{.*?\}", header, re.S)))
    checks = [f"(void)sizeof &{name};" for name in functions]
    for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", header, re.S):
        values += [f"sizeof({struct})", f"_Alignof({struct})"]
        for kind, field, shape in re.findall(r"(\w[\w ]* \*?)(\w+)(\S*);", body):
            values.append(f"offsetof({struct}, {field})")
            checks.append(f'_Static_assert(_Generic(&(({struct} *)0)->{field}, {kind}(*){shape}: 1), "");')
    prints = [f'printf("{value} %lld\\n", (long long){value});' for value in values]
    callbacks = re.findall(r"typedef [\w *]+\(\*.*?;", header, re.S)
    includes = [f"#include <{name}.h>" for name in ("stddef", "stdio", "noripan")]
    return "\n".join([*includes, "int main(void) {", *checks, *prints, "}", *callbacks, *functions.values()])


def test_constants_layouts_and_prototypes_are_as_released(release, tmp_path):
    (source := tmp_path / "probe.c").write_text(probe(release))
    released, current = (
        subprocess.check_output([c_program(tmp_path, source, "-std=c11", include=include)], text=True)
        for include in (release / "include", None)
    )
    assert current == released
    assert "NORIPAN_BAD_ARGUMENT -1\n" in released and "offsetof(noripan_context, budget) 16\n" in released
