"""The cores and memory that this process may really use."""

from contextlib import suppress
from pathlib import Path

import psutil


def cores() -> int:
    with suppress(AttributeError):  # macOS has no affinity.
        return len(psutil.Process().cpu_affinity() or [0])
    return psutil.cpu_count() or 1


def memory_mb() -> int:
    limits = [psutil.virtual_memory().total]
    with suppress(OSError):  # A container or a service has its limit in a control group.
        group = Path(Path("/proc/self/cgroup").read_text("utf-8").strip().rpartition(":")[2])
        for each in (group, *group.parents):
            with suppress(OSError, ValueError):
                limits.append(int(Path(f"/sys/fs/cgroup{each}/memory.max").read_text("utf-8")))
    return min(limits) // 2**20
