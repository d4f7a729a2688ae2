import unicodedata

import pytest
from scipy.stats import binomtest

from noripan import InputError, LimitError, maps
from noripan._core import batch, documents, files, stats, text

KOREAN, WESTERN = "사과\t빨간 과일\n배\t달다\n", "café\tcrème brûlée\nélan\tdash\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "legacy"])
@pytest.mark.parametrize(("content", "legacy"), [(KOREAN, "cp949"), (WESTERN, "cp1252")])
def test_text_as_people_save_it(content, legacy, encoding):
    saved = content.replace("\n", "\r\n").encode(legacy if encoding == "legacy" else encoding)
    assert text.decode(saved, "list") == content


def test_decomposed_hangul_is_composed():
    assert text.decode(unicodedata.normalize("NFD", KOREAN).encode(), "list") == KOREAN


@pytest.mark.parametrize("data", [KOREAN.encode()[:-2], b"\0\0\0\0", b"\xff\xfe\x41"])
def test_damaged_text_is_refused(data):
    with pytest.raises(InputError, match="list is damaged"):
        text.decode(data, "list")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"12345")
    with pytest.raises(LimitError):
        text.read_bytes(tmp_path / "big", 4)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (tmp_path / "kept").write_text("old")
    with pytest.raises(InputError, match="No space"), files.replacing(tmp_path / "kept") as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == {"kept": "old"}


def test_documents_round_trip_and_refuse_the_future(tmp_path):
    path, content = tmp_path / "a.json", {"rows": ["가", '"'], "n": [1, 2]}
    documents.write(path, "sample", 2, content)
    document = documents.read_json(path)
    assert document == {"format": "sample", "version": 2, **content}
    with pytest.raises(InputError, match="upgrade"):
        documents.require_format(document, path, "sample", 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"a": 1,\n "b"}', "line 2"), ('{"a": 1, "a": 2}', "twice"), ("[]", "object"), ("[" * 9999, "deep")],
)
def test_bad_json_names_its_cause(tmp_path, content, cause):
    (tmp_path / "a.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        documents.read_json(tmp_path / "a.json")


@pytest.mark.parametrize("count", [3, 50_000])
def test_progress_adds_up_to_the_count(count):
    steps = []
    with batch.reporting(steps.append):
        maps.scatter(width=16, height=16, fraction=0.4, seed=1, count=count)
    assert sum(steps) == count


@pytest.mark.parametrize("wins", [0, 7, 20])
def test_win_interval_agrees_with_scipy(wins):
    assert stats.win_interval(wins, 20) == pytest.approx(binomtest(wins, 20).proportion_ci(method="wilson"), abs=1e-6)
