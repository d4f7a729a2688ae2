"""A C# program written against a released wrapper keeps working."""

import subprocess

import pytest
from embedding_support import csharp_program, finding_library, needs_mono

from .records import each_release, inputs_of


@pytest.mark.subprocess
@needs_mono
@each_release
def test_the_program_prints_what_it_did(release, tmp_path):
    command = csharp_program(tmp_path, release / "Program.cs")
    printed = subprocess.check_output([*command, *inputs_of(release)], text=True, env=finding_library())
    assert printed == (release / "output-csharp.txt").read_text("utf-8")
