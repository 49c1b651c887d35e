"""Compares the speed of an exercise's solutions."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from golfbed._judge.judge import Judge
from golfbed._model.notes import NOTHING, Note
from golfbed._model.options import Progress
from golfbed._model.result import Result
from golfbed._model.solution import Solution
from golfbed._model.timing import Benchmark, Entrant
from golfbed._tools.bench.executor import Failed, Task, TrialExecutor
from golfbed._tools.bench.inputs import Inputs, roomy
from golfbed._tools.bench.race import Race
from golfbed._tools.bench.ranking import Heat, ladder
from golfbed._tools.checking import remembered

_STARTUP_SHARE = 0.08
_STARTUP_ROUNDS = 5


def compare(
    judge: Judge,
    judged: Sequence[tuple[Solution, Result]],
    seconds: float,
    seed: int,
    only: str | None = None,
) -> Benchmark:
    """Times those that passed, on all workloads or on one."""
    deadline = perf_counter() + seconds
    inputs = Inputs(judge, seed)
    workloads, limits = inputs.workloads(only), roomy(judge.exercise.spec.limits)
    names = _distinct([result.name for _, result in judged])
    entrants = {name: _entrant(name, result) for name, (_, result) in zip(names, judged, strict=True)}
    executors: dict[str, TrialExecutor] = {}
    heats: dict[str, list[Heat]] = {}
    for name, (solution, result) in zip(names, judged, strict=True):
        if not result.passed:
            continue
        judge.observer(Progress(name, "warming up"))
        executor = TrialExecutor(
            judge.trial(solution, untouched=result.untouched, limits=limits), inputs.tiniest
        )
        try:
            executor.warm_up()
        except Failed as failure:
            entrants[name] = replace(entrants[name], status=failure.status, message=failure.message)
        else:
            executors[name] = executor
    judge.observer(Progress(judge.exercise.slug, "timing start-up"))
    startups = _startups(executors, _STARTUP_SHARE * seconds, Random(seed))
    for index, (title, workload) in enumerate(workloads.items()):
        race = Race(title, workload, executors, seed, judge.observer)
        share = (deadline - perf_counter()) / (len(workloads) - index)
        race.run(partial(inputs.task, title), share, limits.seconds)
        heats[title] = race.heats
        for name, message in race.wrong.items():
            entrants[name] = replace(entrants[name], status="wrong", message=message)
            del executors[name]
            _disprove(judge, *judged[names.index(name)], race.wrong_on[name], message)
    for name, executor in executors.items():
        entrants[name] = replace(entrants[name], timed=executor.timed, startup=startups[name])
    ladders = (
        ladder(title, workload, [_among(heat, executors) for heat in heats[title]])
        for title, workload in workloads.items()
    )
    return Benchmark(judge.exercise.slug, seed, tuple(entrants.values()), tuple(ladders) if executors else ())


def _disprove(judge: Judge, solution: Solution, result: Result, task: Task, why: Note) -> None:
    """A wrong answer within the exercise's bounds costs the rank."""
    bounds = judge.exercise.spec.bounds
    if all(
        size <= bounds[name].most for case in task.cases for name, size in judge.cases.sizes(case).items()
    ):
        remembered(judge, solution).record(replace(result, status="wrong", message=why, notes=(), fit=None))


def _distinct(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def _entrant(name: str, result: Result) -> Entrant:
    return Entrant(
        exercise=result.exercise,
        name=name,
        language=result.language,
        status=result.status,
        bytes=result.bytes,
        chars=result.chars,
        message=NOTHING if result.passed else result.reason,
    )


def _startups(executors: Mapping[str, TrialExecutor], seconds: float, random: Random) -> dict[str, float]:
    deadline = perf_counter() + seconds
    times: dict[str, list[float]] = {name: [] for name in executors}
    for _ in range(_STARTUP_ROUNDS):
        for name in random.sample(list(executors), len(executors)):
            times[name].append(executors[name].startup())
        if perf_counter() > deadline:
            break
    return {name: median(each) for name, each in times.items()}


def _among(heat: Heat, right: Mapping[str, object]) -> Heat:
    """A wrong answer anywhere takes a solution out of every result."""
    return replace(
        heat,
        samples={name: each for name, each in heat.samples.items() if name in right},
        out={name: each for name, each in heat.out.items() if name in right},
    )
