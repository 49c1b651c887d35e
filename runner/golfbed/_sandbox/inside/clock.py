"""A solution's own time: its time on a core, and its time asleep, but not its wait for a core."""

from __future__ import annotations

from time import perf_counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .family import Process

_STARVED = 100  # Times the limit, by the wall clock. A process can ask never to be given a core.


class Clock:
    """It advances when the processes are looked at. Without /proc there are none, and all time counts."""

    def __init__(self, limit: float, startup: float) -> None:
        self._limit = limit
        self._started = self._looked = perf_counter()
        self._left, self._cpu = limit + startup, 0.0
        self.asleep = self.total = 0.0

    def look(self, processes: dict[int, Process], *, waiting: bool) -> None:
        """`waiting` says that the solution has nothing to do."""
        now, cpu = perf_counter(), sum(each.cpu_seconds for each in processes.values())
        elapsed, worked = now - self._looked, max(0.0, cpu - self._cpu)
        self._looked, self._cpu = now, cpu
        if waiting:
            self.restart()
            return
        slept = 0.0 if any(each.wants_core for each in processes.values()) else max(0.0, elapsed - worked)
        self.asleep += slept
        self.total += worked + slept
        self._left -= min(worked + slept, now - self._started, elapsed)

    def restart(self) -> None:
        self._started, self._left = perf_counter(), self._limit

    @property
    def has_run_out(self) -> bool:
        return self._left < 0 or perf_counter() - self._started > _STARVED * max(self._limit, self._left, 1)
