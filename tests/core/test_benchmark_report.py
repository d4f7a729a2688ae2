import pytest
import report
import run
from report_tables import median_fill
from suite import FILLS, OURS, PEERS


def row(ours, table=PEERS, gave_up=(), **others):
    seconds = {OURS: ours} | {side: [time] * 3 for side, time in others.items()}
    about = {"table": table, "checked": "same results", "goal": 5, "scores": {}}
    return about | {"others": [*others, *gave_up, "Absent"], "gave_up": gave_up, "seconds": seconds}


def results(rows):
    return {"version": 2, "date": "today", "machine": {}, "benchmarks": rows, "workloads": {}, "platforms": {}}


def test_the_fastest_peer_decides_the_goal_and_a_loss_is_listed(tmp_path):
    saved = results({"a <fill>": row([0.9e-3, 1e-3, 1.1e-3], Slow=9e-3, Fast=0.5e-3)})
    report.write_docs(saved, tmp_path)
    report.write_page(saved, tmp_path / "report.html")
    text = (tmp_path / "benchmarks.md").read_text("utf-8")
    assert "| 1 ms ±10% | Fast | 500 µs | 0.5× | same results; Absent is not installed |" in text
    assert "| Fast | 500 µs | 2× as fast |" in text
    assert "| 5× | 0.5× | no |" in (tmp_path / "benchmarks-details.md").read_text("utf-8")
    assert "a &lt;fill&gt;" in (tmp_path / "report.html").read_text("utf-8")


def test_the_median_pattern_counts_a_peer_that_gave_up_and_rounds_against_us():
    rows = {str(time): row([1] * 3, FILLS, Peer=time) for time in (9, 2, 4)} | {"x": row([1] * 3, FILLS, ["Peer"])}
    assert list(median_fill(results(rows), "Peer").values()) == [rows["4"]]


@pytest.mark.parametrize(("after", "verdict"), [([1.4, 1.5, 1.6], "REGRESSION"), ([1, 1.5, 2], ""), ([1.12] * 3, "")])
def test_a_regression_must_stand_clear_of_the_noise(after, verdict):
    ((*_, found),) = run.changes(results({"a": row([0.9, 1.0, 1.1])}), results({"a": row(after)}), 0.15)
    assert found == verdict


def test_a_comparison_reads_version_1_and_shows_how_the_peers_changed():
    old = {"version": 1, "races": {"a": {"seconds": {"noripan": [1] * 3, "Peer": [10] * 3}}}}
    (found,) = run.changes(old, results({"a": row([1.5] * 3, Peer=14, New=3)}), 0.15)
    assert found[3:] == ("+50%", "+40%", "REGRESSION")
