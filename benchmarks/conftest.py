import pytest

collect_ignore_glob = ["bench_*.py", "gym_peer.py"]  # they import peers, which may be missing


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--quick", action="store_true", help="leave out plain Python and the slow benchmarks")
    parser.addoption("--laps", type=int, default=1, help="how many turns the sides of a benchmark take")
