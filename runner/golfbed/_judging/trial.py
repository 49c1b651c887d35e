"""A program under a set of rules: cases in, assessments out."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from golfbed._execution.python_source import analyse
from golfbed._execution.runner import Program, Runner
from golfbed._judging.assessment import Assessment, Assessor
from golfbed._model.exercise import Case, Exercise
from golfbed._model.run import Request
from golfbed._model.solution import Form, Language


def prepare(
    workspace: Path, exercise: Exercise, language: Language, code: bytes, form: Form | None
) -> Program:
    """Works out the form, where the language has more than one and none is forced."""
    if language.engine != "python":
        return Program(workspace, language, code)
    names = [exercise.function_name(each) for each in exercise.properties]
    python = analyse(code, names)
    program = Program(workspace, language, code, form or python.form or "function", python)
    if form or python.form:
        return program
    with Runner(program, exercise.spec.limits) as runner:
        runner.run(Request(b""), fresh=True)
        loading = runner.loading
    defined = loading.value if loading and not loading.exit_status and not loading.stdout else []
    return program if any(name in defined for name in (*names, "f")) else replace(program, form="program")


class Trial:
    def __init__(self, runner: Runner, assessor: Assessor, with_answer: Callable[[Case], Case]) -> None:
        self.runner, self.assessor = runner, assessor
        self._with_answer = with_answer  # Asked late, so that the reference works while the solution does.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.runner.close()

    def assess(self, cases: Sequence[Case], seed: object, **how: Any) -> Generator[Assessment, None, None]:
        """Each process gets a seed of its own, made from `seed`. `how` goes to `Runner.runs`."""
        calls = (how.get("batch") or len(cases)) if self.runner.is_worker else 1
        requests = [self.assessor.request(case, (seed, index // calls)) for index, case in enumerate(cases)]
        with closing(self.runner.runs(requests, **how)) as runs:
            for case, request, run in zip(cases, requests, runs, strict=True):
                yield self.assessor.assess(self._with_answer(case), request, run)

    def first_failure(self, cases: Sequence[Case], seed: object, **how: Any) -> Assessment | None:
        with closing(self.assess(cases, seed, **how)) as assessments:
            return next((each for each in assessments if not each.passed), None)

    def replay(self, earlier: Assessment, calls_before: int = 0) -> Assessment:
        """The same request in a fresh process, which a worker gets `calls_before` times first."""
        *_, run = self.runner.runs([earlier.request] * (calls_before + 1), fresh=True)
        return self.assessor.assess(earlier.case, earlier.request, run)
