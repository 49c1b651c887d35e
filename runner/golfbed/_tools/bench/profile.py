"""Where a solution's time goes, line by line."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median, median_low
from time import perf_counter

from golfbed._model.notes import clipped, printable
from golfbed._model.run import Stretch
from golfbed._model.timing import Hotspot, Ladder, Profile
from golfbed._store.source import source_text
from golfbed._tools.bench.executor import Failed, Task, TrialExecutor

_SLOWDOWN = 15  # About what tracing costs plain Python.
_MOST_RUNS = 9
_LEAST_PATIENCE = 10.0
_LONGEST_CODE = 200


def profile(
    name: str,
    executor: TrialExecutor,
    around: tuple[bytes, bytes],
    ladder: Ladder,
    tasks: Mapping[int, Task],
    seconds: float,
) -> Profile | None:
    """At the largest size that leaves time for three runs. None if the solution finished at no size."""
    times = {
        rung.size: each.median.value if each.median else each.bound or 0.0
        for rung in ladder.sizes
        for each in rung.timings
        if each.name == name and each.done
    }
    if not times:
        return None
    size = max((size for size, time in times.items() if 3 * _SLOWDOWN * time <= seconds), default=min(times))
    deadline = perf_counter() + seconds
    runs: list[Sequence[Stretch]] = []
    patience = max(_LEAST_PATIENCE, seconds, 3 * _SLOWDOWN * times[size])
    try:
        while not runs or (len(runs) < _MOST_RUNS and perf_counter() < deadline):
            runs.append(executor.trace(tasks[size], patience, len(runs)))
    except Failed as failure:
        if not runs:
            return Profile(name, size, message=failure.message)
    source = source_text(executor.trial.grader.source.join(around))
    return Profile(name, size, len(runs), hotspots(runs, source, around[0].count(b"\n")))


def hotspots(runs: Sequence[Sequence[Stretch]], source: str, header_lines: int = 0) -> tuple[Hotspot, ...]:
    """The costliest first. Medians over the runs keep a pause of the machine from landing on one line."""
    totals: defaultdict[tuple[str, int, int, int], list[tuple[float, int]]]
    totals = defaultdict(lambda: [(0.0, 0)] * len(runs))
    for number, stretches in enumerate(runs):
        for each in stretches:
            costs = totals[each.function, each.line, each.start, each.end]
            costs[number] = costs[number][0] + each.seconds, costs[number][1] + each.hits
    medians = {place: median(seconds for seconds, _ in costs) for place, costs in totals.items()}
    whole, lines = sum(medians.values()), source.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    found = []
    for place in sorted(filter(medians.get, medians), key=lambda place: -medians[place]):
        function, line, start, end = place
        code = "".join(lines[line - 1 : line]).encode()[start:end].decode(errors="replace").strip()
        hits = median_low(hits for _, hits in totals[place])
        found.append(
            Hotspot(
                line - header_lines,
                printable(function),
                clipped(code, _LONGEST_CODE),
                hits,
                medians[place] / whole,
            )
        )
    return tuple(found)
