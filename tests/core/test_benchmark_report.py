import pytest
import report

from noripan._core import pages


def results(ours, **rivals):
    seconds = {"noripan": ours} | {side: [time] * 3 for side, time in rivals.items()}
    race = {"target": 5, "missing": ["Absent"], "seconds": seconds}
    return {"date": "today", "command": "make bench", "machine": {}, "races": {"a <fill>": race}, "workloads": {}}


def test_the_fastest_rival_decides_the_goal(tmp_path):
    saved = results([0.9e-3, 1e-3, 1.1e-3], Slow=9e-3, Fast=0.5e-3, njit=7e-3, plain=2000.0)
    report.write_markdown(saved, tmp_path / "report.md")
    report.write_page(saved, tmp_path / "report.html")
    text = (tmp_path / "report.md").read_text("utf-8")
    assert "| 1 ms ±10% | Fast 500 µs: 0.5×; Absent is missing | 7 ms: 7× | 2000 s: 2,000,000× |" in text
    assert "| 5× MISSED |" in text
    assert "Fast is 2× as fast" in text and "a &lt;fill&gt;" in (tmp_path / "report.html").read_text("utf-8")


def test_a_regression_must_stand_clear_of_the_noise():
    for after, regressed in (([1.4, 1.5, 1.6], True), ([1.0, 1.5, 2.0], False), ([1.11, 1.12, 1.13], False)):
        ((*_, found),) = report.regressions(results([0.9, 1.0, 1.1]), results(after), 0.15)
        assert found is regressed


def test_a_comparison_shows_how_the_rivals_changed():
    (row,) = report.regressions(results([1, 1, 1], Peer=10), results([1.5, 1.5, 1.5], Peer=14, New=3), 0.15)
    assert row[3:] == ("+50%", "+40%", True)


@pytest.mark.parametrize(
    ("low", "high", "ticks"), [(1, 1.9, "1 2"), (7, 30, "5 10 20 50"), (1, 1, "1 2"), (3, 3200, "1 10 100 1k 10k")]
)
def test_a_log_axis_fits_its_points(low, high, ticks):
    plot = pages.line_plot({"": [(1, low), (2, high)]}, "x", "y", log=True)
    assert [each.text for each in plot if each.get("text-anchor") == "end"] == ticks.split()
