"""The cases of a check: canonical ones, and generated ones that the reference solution answers."""

import json
import threading
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from golfbed._errors import JudgeError, UsageError
from golfbed._execution.runner import BuildFailed, Runner
from golfbed._judging.assessment import Assessor, Checker, describe_death
from golfbed._judging.comparison import brief
from golfbed._judging.options import Options
from golfbed._judging.trial import prepare
from golfbed._model.exercise import STRICT_SCENARIOS, Case, Exercise, Limits
from golfbed._model.run import Run
from golfbed._workspace.formats import problem_with_input
from golfbed._workspace.hooks import Hooks
from golfbed._workspace.source import scored_source
from golfbed._workspace.store import Store
from golfbed._workspace.workspace import Workspace
from golfbed.authoring import Rejected

MAX_GENERATED_CASES = 100_000


class Reference:
    """The solution that defines the expected answers. It runs confined, like any other."""

    def __init__(self, workspace: Workspace, exercise: Exercise, checker: Checker, limits: Limits) -> None:
        store = Store(workspace, exercise)
        self.solution = solution = store.named_file(store.folder / exercise.spec.reference)
        program = prepare(
            workspace.root, exercise, solution.language, scored_source(solution).code, solution.form
        )
        self._assessor = Assessor(exercise, checker, program, strict=True, limits=limits)
        try:
            self._runner = Runner(program, limits)
        except BuildFailed as failure:
            raise JudgeError(
                f"{solution.path}: the reference does not compile: {describe_death(failure.run)}"
            ) from None

    def close(self) -> None:
        self._runner.close()

    def ask(self, cases: Sequence[Case]) -> Generator[Run, None, None]:
        return self._runner.runs([self._assessor.request(case) for case in cases])

    def read(self, case: Case, run: Run) -> Case:
        """The case with its expected answer. Raises Rejected if the reference gave none."""
        if run.exit_status or run.exceeded:
            raise Rejected(
                self._assessor.assess(replace(case, expected=[]), self._assessor.request(case), run).message
            )
        return replace(case, expected=self._assessor.answer(run))

    def answer_valid(self, cases: Sequence[Case]) -> list[Case]:
        """Those of the cases that the reference accepts."""
        answered = []
        with closing(self.ask(cases)) as runs:
            for case, run in zip(cases, runs, strict=True):
                try:
                    answered.append(self.read(case, run))
                except Rejected:
                    continue
        return answered


class Suite:
    """Shared by the threads that judge an exercise's solutions."""

    def __init__(self, workspace: Workspace, exercise: Exercise) -> None:
        self.exercise = exercise
        self.hooks = Hooks(exercise.folder)
        self.checker = Checker(exercise, self.hooks)
        self._workspace = workspace
        self._reference: Reference | None = None
        self._lock = threading.RLock()
        self._generated: dict[int, list[Case]] = {}
        self._answered: dict[tuple[int | None, str], Case] = {}
        self._asked: tuple[Sequence[Case], Generator[Run, None, None]] | None = None

    def close(self) -> None:
        if self._reference:
            self._reference.close()
        self._reference = self._asked = None

    def forget_generated(self) -> None:
        self._collect()
        self._generated.clear()
        self._answered.clear()

    @cached_property
    def uses_reference(self) -> bool:
        return bool(self.exercise.spec.reference) and not self.hooks.has("checker")

    def reference(self) -> Reference:
        with self._lock:
            if self._reference is None:
                self._reference = Reference(
                    self._workspace, self.exercise, self.checker, self.exercise.spec.limits
                )
            return self._reference

    def canonical(self, *, strict: bool) -> list[Case]:
        return [case for case in self.exercise.cases if strict or STRICT_SCENARIOS.isdisjoint(case.scenarios)]

    def cases(
        self, options: Options, *, strict: bool, first: Sequence[tuple[int | None, str]] = ()
    ) -> list[Case]:
        """`first` names earlier failures by seed and id."""
        canonical = self.canonical(strict=strict)
        if options.only is not None:
            cases = self._pick(canonical, options.only, options.seed)
        else:
            count = self.exercise.spec.generated.cases if options.cases is None else options.cases
            earlier = [case for seed, name in first for case in self._recall(canonical, seed, name)]
            cases = earlier + [
                case for case in canonical + self.generated(options.seed, count) if case not in earlier
            ]
        if not cases:
            raise UsageError(f"{self.exercise.slug} has no cases under the golf rules. Try --strict.")
        self._ask(cases)
        return cases

    def _recall(self, canonical: list[Case], seed: int | None, name: str) -> list[Case]:
        if seed is None:
            return [case for case in canonical if case.id == name]
        return self.generated(seed, int(name))[int(name) - 1 :]

    def _pick(self, canonical: list[Case], wanted: str, seed: int) -> list[Case]:
        if exact := [case for case in canonical if wanted in (case.id, case.description)]:
            return exact
        if wanted.isdecimal() and 0 < int(wanted[:7]) <= MAX_GENERATED_CASES and len(wanted) < 7:
            picked = self._recall(canonical, seed, wanted)
        else:
            picked = [case for case in canonical if _matches(case, wanted)]
        if not picked:
            strict_only = any(_matches(case, wanted) for case in self.exercise.cases if case not in canonical)
            hint = " under the golf rules. Add --strict" if strict_only else ""
            raise UsageError(f"no case of {self.exercise.slug} matches {wanted!r}{hint}.")
        return picked

    def generated(self, seed: int, count: int) -> list[Case]:
        if not count or not self.hooks.has("generator"):
            return []
        with self._lock:
            if len(self._generated.get(seed, ())) < count:
                if self.uses_reference:
                    self.reference()  # It starts up while the cases are made.
                generate = self.hooks.find("generator", "generate") or (lambda rng: ())
                with self.hooks.blamed("generator"):
                    inputs = [_snapshot(given) for given in islice(generate(Random(seed)), count)]
                self._generated[seed] = [
                    self.case_for(given, f"generated case {number}", str(number), seed)
                    for number, given in enumerate(inputs, 1)
                ]
            return self._generated[seed][:count]

    def case_for(self, given: Any, description: str, name: str = "", seed: int | None = None) -> Case:
        """Checks an input from generator.py. Its keys tell which property it is for."""
        exercise, problem = self.exercise, "it is not a mapping"
        if isinstance(given, dict):
            given = dict(given)
            named = given.pop("property", None) if len(exercise.properties) > 1 else None
            models = (case for case in exercise.cases if named in (None, case.property))
            model = next((case for case in models if case.input.keys() == given.keys()), None)
            problem = "no canonical case has these keys"
            if model and not (problem := problem_with_input(exercise.spec, given) or ""):
                return Case(
                    name, description, model.property, {key: given[key] for key in model.input}, seed=seed
                )
        raise JudgeError(f"{exercise.folder / 'generator.py'}: {description} is {brief(given)}: {problem}")

    def hook_input(self, function: str, description: str, *arguments: Any) -> Case:
        with self.hooks.blamed("generator"):
            given = _snapshot(self.hooks.require("generator", function)(*arguments))
        return self.case_for(given, description)

    def _ask(self, cases: Iterable[Case]) -> None:
        with self._lock:
            self._collect()
            unknown = [
                case for case in cases if case.seed is not None and (case.seed, case.id) not in self._answered
            ]
            if unknown and self.uses_reference:
                self._asked = unknown, self.reference().ask(unknown)

    def _collect(self) -> None:
        if self._asked is None:
            return
        (cases, runs), self._asked = self._asked, None
        with closing(runs):
            for case, run in zip(cases, runs, strict=True):
                try:
                    self._answered[case.seed, case.id] = self.reference().read(case, run)
                except Rejected as rejection:
                    raise JudgeError(
                        f"{self.reference().solution.path}: the reference fails on {case.description} "
                        f"of seed {case.seed}: {rejection.reason}"
                    ) from None

    def with_answer(self, case: Case) -> Case:
        if case.seed is None or case.expected is not UNSET or not self.uses_reference:
            return case
        with self._lock:
            if (case.seed, case.id) not in self._answered:
                self._ask([case])
                self._collect()
            return self._answered[case.seed, case.id]

    def answer_valid(self, cases: Sequence[Case]) -> list[Case]:
        """Readies new inputs for judging, and drops those that the reference refuses."""
        if not self.uses_reference:
            return list(cases)
        with self._lock:
            self._collect()
            return self.reference().answer_valid(cases)


def _matches(case: Case, wanted: str) -> bool:
    return bool(wanted) and (
        wanted.lower() in case.description.lower() or (len(wanted) > 5 and case.id.startswith(wanted))
    )


def _snapshot(given: Any) -> Any:
    """As YAML would hold it, and safe from a generator that goes on changing it."""
    return json.loads(json.dumps(given))
