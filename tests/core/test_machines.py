"""The thread count and the memory guard follow the limits of containers and nested control groups."""

import os

import pytest

from noripan import LimitError, maps
from noripan._core import batch, cgroups, memory

MIB = 2**20


@pytest.fixture
def system(tmp_path, monkeypatch):
    def lay_out(groups, mounts, files):
        lines = [f"30 20 0:{n} {root} {tmp_path}/{point} rw - {kind}" for n, (root, point, kind) in enumerate(mounts)]
        for name, content in {"cgroup": groups, "mountinfo": "\n".join(lines), **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")
        batch.cpu_quota.cache_clear()

    monkeypatch.setattr(cgroups, "PROCESS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    yield lay_out
    batch.cpu_quota.cache_clear()


def test_the_tightest_of_nested_version_2_groups_holds(system):
    files = {
        "cg v2/cpu.max": "max 100000",
        "cg v2/slurm/cpu.max": "250000 100000",
        "cg v2/slurm/job/cpu.max": "800000 100000",
        "cg v2/other/cpu.max": "100000 100000",
        "cg v2/slurm/memory.max": 4096 * MIB,
        "cg v2/slurm/memory.current": 4090 * MIB,
        "cg v2/slurm/memory.stat": f"anon 1\nactive_file {40 * MIB}\ninactive_file {54 * MIB}",
        "cg v2/slurm/job/memory.max": "max",
    }
    system("0::/slurm/job", [("/", r"cg\040v2", "cgroup2 cgroup2 rw")], files)
    assert batch.thread_count(None) == 3 and memory.available() == 100 * MIB
    with pytest.raises(LimitError, match="100 MiB is free"):
        maps.maze(width=1024, height=1024, seed=1, count=200)


def test_a_version_1_container_sees_its_own_group_as_the_root(system):
    mounts = [("/docker/abc", "cpu", "cgroup cgroup rw,cpu,cpuacct"), ("/docker/abc", "mem", "cgroup cgroup rw,memory")]
    files = {
        "cpu/cpu.cfs_quota_us": 50000,
        "cpu/cpu.cfs_period_us": 100000,
        "mem/memory.limit_in_bytes": 8192 * MIB,
        "mem/memory.usage_in_bytes": 8152 * MIB,
        "mem/memory.stat": f"inactive_file 1\ntotal_inactive_file {20 * MIB}",
    }
    system("4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/", mounts, files)
    assert batch.thread_count(None) == 1 and memory.available() == 60 * MIB


def test_with_no_quota_every_core_counts(system):
    system("1:cpu:/", [("/", "cpu", "cgroup cgroup rw,cpu")], {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 1})
    assert batch.thread_count(None) == 64
