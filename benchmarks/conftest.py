import pytest

collect_ignore = ["gym_peer.py"]  # it runs in an environment of its own


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--quick", action="store_true", help="leave out plain Python and the slow benchmarks")
    parser.addoption("--laps", type=int, default=1, help="how many turns the sides of a benchmark take")
