"""Where the records of the releases are."""

import pytest
from support import ROOT

SAMPLES = ROOT / "tests" / "samples"
FIRST_RELEASE = ROOT / "tests" / "release" / "0.1.0"

each_release = pytest.mark.parametrize("release", sorted(FIRST_RELEASE.parent.glob("*.*.*/")), ids=lambda at: at.name)


def inputs_of(release):
    """The files that a release's C and C# programs take."""
    return SAMPLES / "match3" / "level-v1.bytes", release / "words.nwl"
