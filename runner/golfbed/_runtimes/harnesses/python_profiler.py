"""Times the lines of a Python solution: `python THIS SOLUTION FILE ARGUMENTS...`.

FILE is the solution itself, or a harness that loads it. A line is charged with the built-ins and libraries
that it calls, but not with the solution's other lines. Sampling would cost less, but Python handles a signal
only at a call or a loop, so the time of `a += b` would go to a later line.
"""

from __future__ import annotations

import atexit
import json
import os
import sys
import threading
from time import perf_counter
from types import CodeType, FrameType, ModuleType
from typing import Any

_MARK = "\ngolfbed-profile "
_MOST_BYTES = 7000  # The judge keeps only the end of stderr.
_LONGEST_NAME = 80
_EMPTY_STEPS = 500
_WHOLE_LINE = 1 << 20
_OWN_FRAMES = 10


class Profiler:
    def __init__(self, path: str) -> None:
        self._path = path
        self._costs: dict[tuple[int, int], list[Any]] = {}
        """Seconds, hits and events, then the code and the line. Hashing code would be slow."""
        self._current: list[Any] | None = None
        self._since = self._toll = 0.0

    def start(self) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
        threading.settrace(self._enter)
        sys.settrace(self._enter)
        self._toll = min(self._empty_step() for _ in range(5))

    def _empty_step(self) -> float:
        """What tracing adds to each event, outside the part that the tracer can leave out itself."""
        exec(compile(f"for _ in range({_EMPTY_STEPS}):\n pass", self._path, "exec"), {})
        costs, self._costs = self._costs.values(), {}
        return float(sum(cost[0] for cost in costs) / sum(cost[2] for cost in costs))

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        return self._step if frame.f_code.co_filename == self._path else None

    def _step(self, frame: Any, event: str, argument: object) -> Any:
        now = perf_counter()
        if cost := self._current:
            cost[0] += now - self._since
            cost[2] += 1
        if event == "return":
            frame = frame.f_back
            while frame and frame.f_code.co_filename != self._path:
                frame = frame.f_back
        cost = None
        if frame:
            code, line = frame.f_code, frame.f_lineno
            if not (cost := self._costs.get((id(code), line))):
                cost = self._costs[id(code), line] = [0.0, 0, 0, code, line]
            cost[1] += event == "line"
        self._current, tracer = cost, self._step
        self._since = perf_counter()
        return tracer

    def take(self) -> list[list[Any]]:
        """What has run since the last time, the costliest first. See `Stretch` for the fields."""
        costs, self._costs, self._current = list(self._costs.values()), {}, None
        rows = [
            # Noise must not make a line free.
            [_name(code), line, *_columns(code, line), hits, max(time - events * self._toll, time / 10)]
            for time, hits, events, code, line in costs
            if line
        ]
        return sorted(rows, key=lambda row: -row[-1])

    def report(self, descriptor: int) -> None:
        rows = [[*row[:-1], round(row[-1], 9)] for row in self.take()]
        while len(text := json.dumps(rows, separators=(",", ":"))) > _MOST_BYTES:
            del rows[len(rows) * 9 // 10 :]
        os.write(descriptor, f"{_MARK}{text}\n".encode())


def _name(code: CodeType) -> str:
    """That of the named function round it, if it has none of its own."""
    parts = code.co_qualname.split(".")
    return (".".join(part for part in parts if not part.startswith("<")) or parts[0])[:_LONGEST_NAME]


def _columns(code: CodeType, line: int) -> tuple[int, int]:
    """The part of a line that a lambda or a comprehension takes up, since a golf may have only one line."""
    spans = [
        (start, end if last == line else _WHOLE_LINE)
        for first, last, start, end in code.co_positions()
        if first == line and start is not None and end
    ]
    if not spans or code.co_name == "<module>" or not code.co_name.startswith("<"):
        return 0, _WHOLE_LINE
    return min(start for start, _ in spans), max(end for _, end in spans)


def main() -> None:
    _, solution, *sys.argv = sys.argv
    path, profiler = sys.argv[0], Profiler(solution)
    if path == solution:
        atexit.register(profiler.report, os.dup(2))  # Also after exit(), a crash or its other threads.
    else:
        vars(sys)["golfbed_profile"] = profiler.take
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__, sys.path[0] = path, os.path.dirname(path)
    profiler.start()
    exec(code, vars(module))
