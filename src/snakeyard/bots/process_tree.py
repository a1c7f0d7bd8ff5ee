"""A bot's process and its descendants, measured and signalled as one."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import psutil

Reading = TypeVar("Reading")

_NICENESS = 10


class ProcessTree:
    def __init__(self, pid: int) -> None:
        self.childless = False
        """Set for a process that cannot start another."""
        self._members: list[psutil.Process] = []
        self._cpu_s: dict[psutil.Process, float] = {}
        with suppress(psutil.Error):
            self._members.append(psutil.Process(pid))

    def find_descendants(self) -> None:
        """Look for new members. This reads the whole process table, so it is not done each turn."""
        if self.childless:
            return
        for descendants in self._each(lambda root: root.children(recursive=True), first=1):
            self._members[1:] = descendants

    def cpu_s(self) -> float:
        """CPU time so far. A member that has ended counts with its last reading."""
        self._cpu_s.update(self._each(lambda member: (member, _cpu_s(member))))
        return sum(self._cpu_s.values())

    def resident_mb(self) -> float:
        return sum(self._each(lambda member: member.memory_info().rss)) / 2**20

    def wants_a_core(self) -> bool:
        """Whether any thread is running, or is waiting only for its turn on a core."""
        return any(self._each(_runnable))

    def lower_priority(self) -> None:
        self._each(_lower_priority)

    def suspend(self) -> None:
        self._each(psutil.Process.suspend)

    def resume(self) -> None:
        self._each(psutil.Process.resume)

    def kill(self) -> None:
        self._each(psutil.Process.kill)

    def _each(
        self, act: Callable[[psutil.Process], Reading], first: int | None = None
    ) -> list[Reading]:
        readings = []
        for member in self._members[:first]:
            with suppress(psutil.Error, OSError):  # Any member may end at any moment.
                readings.append(act(member))
        return readings


if sys.platform == "linux":

    def _cpu_s(process: psutil.Process) -> float:
        # psutil counts in ticks of 10 ms, too coarse for a move limit of 50. This is the id
        # that clock_getcpuclockid(3) gives: the whole process, to the nanosecond.
        return time.clock_gettime((~process.pid << 3) | 2)

    def _runnable(process: psutil.Process) -> bool:
        # psutil reports the main thread only, and a JVM's is asleep while the bot thinks.
        threads = Path(f"/proc/{process.pid}/task").glob("*/stat")
        return any(stat.read_bytes().rpartition(b") ")[2].startswith(b"R") for stat in threads)

    def _lower_priority(process: psutil.Process) -> None:
        for thread in Path(f"/proc/{process.pid}/task").iterdir():  # Each has its own.
            os.setpriority(os.PRIO_PROCESS, int(thread.name), _NICENESS)

else:

    def _lower_priority(process: psutil.Process) -> None:
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else _NICENESS)

    def _cpu_s(process: psutil.Process) -> float:
        times = process.cpu_times()
        return times.user + times.system

    def _runnable(process: psutil.Process) -> bool:
        # Windows calls every process that is not suspended "running".
        return sys.platform != "win32" and process.status() == psutil.STATUS_RUNNING
