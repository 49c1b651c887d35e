"""The judge of one exercise. It keeps its cases and warm processes, and takes any source."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from threading import Event
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from golfbed._checkers.checker import Checker, checker_for
from golfbed._errors import JudgeError, UsageError, did_you_mean
from golfbed._exercise.hooks import Hooks
from golfbed._exercise.workspace import Workspace
from golfbed._files.cache import cache_folder
from golfbed._formats.outputs import output_format
from golfbed._interfaces.choice import calling, interface_for
from golfbed._interfaces.interface import Interface
from golfbed._judge.cases import Cases
from golfbed._judge.check import Sampler, Tally, run_check
from golfbed._judge.failure import explained
from golfbed._judge.flakiness import flakiness
from golfbed._judge.grader import Grader
from golfbed._judge.hints import hint
from golfbed._judge.reference import Reference, ReferenceFailed
from golfbed._judge.shrink import shrink
from golfbed._judge.trial import Trial, seed_from
from golfbed._model.exercise import Case, Changes, Exercise, Limits, Spec, Spelling
from golfbed._model.notes import Note, note, note_of, printable
from golfbed._model.options import CaseName, Observer, Options, Progress, Report, unobserved
from golfbed._model.result import Result
from golfbed._model.solution import Rules, Solution
from golfbed._runtimes.registry import Runtimes
from golfbed._runtimes.runner import Allowance, Toolchain, Unfit
from golfbed._store.solutions import Store
from golfbed._store.source import MAX_SOURCE_BYTES, scored_source, source_text

if TYPE_CHECKING:
    from golfbed._fairness.distribution import DistributionTest

_KEPT_KILLERS = 8
_SCREENED_CASES = 24


class Judge:
    """Several threads may use it at once. It prints nothing and stores nothing."""

    def __init__(
        self,
        workspace: Workspace,
        exercise: Exercise,
        observer: Observer = unobserved,
        runtimes: Runtimes | None = None,
    ) -> None:
        self.exercise, self.observer = exercise, observer
        self.hooks = Hooks(exercise.folder)
        self.cases = Cases(exercise, self.hooks, self.reference)
        self._workspace = workspace
        # The reference gives its answers in the exercise's own format, whatever the user has changed.
        self._as_written = replace(
            exercise, spec=replace(exercise.spec, compare="exact"), changes=Changes(), around=(b"", b"")
        )
        self._runtimes = runtimes or Runtimes(workspace.root, exercise.path)
        self._checkers: dict[str, Checker] = {}
        self._killers: deque[CaseName] = deque(maxlen=_KEPT_KILLERS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._runtimes.close()
        self.hooks.close()

    def check(self, solution: Solution, options: Options, cancel: Event | None = None) -> Result:
        """Raises Cancelled soon after `cancel` is set."""
        self.spelling(solution)
        blank = self._blank(solution, options, untouched=False)
        if len(solution.content) > MAX_SOURCE_BYTES:
            message, size = note("source_limit", kb=MAX_SOURCE_BYTES >> 10), solution.size
            return replace(blank, status="limit", message=message, bytes=size, chars=size, notes=())
        if problem := self.toolchain(solution).problem:
            return replace(blank, status="skipped", message=problem)
        try:
            result, tally = self._check(solution, blank, cancel)
            if self._may_pass_untouched(solution, result, tally, cancel):
                quietly = replace(options, depth="status")
                untouched, _ = self._check(solution, self._blank(solution, quietly, untouched=True), cancel)
                return untouched if untouched.passed else result
        except JudgeError as error:
            return replace(blank, status="error", message=note_of(error))
        return result

    def _blank(self, solution: Solution, options: Options, *, untouched: bool) -> Result:
        source = scored_source(solution, untouched=untouched)
        return Result(
            exercise=self.exercise.slug,
            name=printable(solution.name),
            path=printable(str(solution.path)),
            language=solution.language_name,
            language_version=self.toolchain(solution).version,
            rules=solution.rules,
            options=options,
            bytes=source.bytes,
            changes=self.exercise.changes,
            chars=len(source_text(source.code)),
            sha256=sha256(source.code).hexdigest(),
            untouched=untouched,
            notes=(note("untouched"),) if untouched else source.notes,
        )

    def _check(self, solution: Solution, blank: Result, cancel: Event | None) -> tuple[Result, Tally]:
        def report(activity: str, done: int = 0, total: int = 0) -> None:
            self.observer(Progress(blank.name, activity, done, total))

        def trial_under(rules: Rules, exercise: Exercise) -> Trial:
            under = replace(solution, rules=rules)
            return self.trial(under, exercise, untouched=blank.untouched, jobs=options.jobs, cancel=cancel)

        options, rules = blank.options, solution.rules
        report("starting")
        try:
            trial = trial_under(rules, self.exercise)
        except Unfit as unfit:
            return replace(blank, status=unfit.status, message=unfit.why, repeat=options), Tally()
        cases = self.cases.chosen(options, strict=rules.strict)
        rungs = (
            partial(self.cases.rungs, options.seed) if options.only is None and options.cases != 0 else list
        )
        tally = self._screen(trial, cases, options) or run_check(
            trial, cases, rungs, self._sampler(trial, options, report), options, report
        )
        result = tally.result(blank, trial.traits, len(cases), self._runtimes.unprotected)
        if result.passed:
            return replace(result, notes=(*result.notes, *self._caveats(options))), tally
        if not (failure := tally.failure):
            return result, tally
        if (name := (failure.case.seed, failure.case.id)) not in self._killers:
            self._killers.appendleft(name)
        if options.depth == "status":
            return result, tally
        tally.chance, remark = flakiness(trial, failure)
        shown, remarks = failure, [remark, self.cases.bounds_reached(failure.case)]
        if options.depth == "explanation":
            report(f"{result.status}, shrinking")
            shown = shrink(self.cases, self.hooks, trial, failure, tally.chance)
            if tally.chance == 1:  # Else other rules could pass by luck.
                remarks.append(hint(self.exercise, rules, trial.traits, failure, cases, trial_under))
        return explained(result, trial.grader, failure, shown, remarks, self.exercise.spec), tally

    def _caveats(self, options: Options) -> Iterator[Note]:
        if any(self.exercise.around):
            yield note("uncounted")
        is_judged_further = self.hooks.generate or self.hooks.has("laws")
        if options.only is None and not is_judged_further and self.exercise.takes_input:
            yield note("listed_only")

    def _screen(self, trial: Trial, cases: list[Case], options: Options) -> Tally | None:
        """For a mere status, the cases that refused other sources come first, in the quickest process."""
        if options.depth != "status" or options.fresh:
            return None
        killers = set(self._killers)
        first = sorted(cases, key=lambda case: (case.seed, case.id) not in killers)[:_SCREENED_CASES]
        failure = trial.first_failure(first, "screen", seed_from(options.seed, "screen"))
        return Tally(failure.status, failure.message, failure=failure) if failure else None

    def _sampler(self, trial: Trial, options: Options, report: Report) -> Sampler | None:
        if not self.hooks.has("laws") or options.only is not None or not options.sampled:
            return None
        from golfbed._judge.sampling import Sampling, sampled_cases

        plan = sampled_cases(self.cases, self.exercise.spec.generated, options, strict=trial.grader.strict)
        return lambda answers, climbed, climb_afresh, options: Sampling(
            trial, self.distribution_test, plan, options, report
        ).run(answers, climbed, climb_afresh)

    def _may_pass_untouched(
        self, solution: Solution, result: Result, tally: Tally, cancel: Event | None
    ) -> bool:
        """A solution that fails by chance, or slowly, gets no second try for a mere final newline."""
        suspects = (
            ("wrong", "crashed", "timeout", "limit") if b"\r" in solution.content else ("wrong", "crashed")
        )
        if (
            result.status not in suspects
            or tally.chance < 1
            or scored_source(solution).code == solution.content
        ):
            return False
        try:
            trial = self.trial(solution, untouched=True, cancel=cancel)
        except Unfit:
            return False
        if not (failure := tally.failure):
            return True
        if trial.first_failure([*failure.earlier, failure.case], "screen", failure.reply.seed):
            return False
        return trial.replay(failure, failure.earlier).passed

    def toolchain(self, solution: Solution) -> Toolchain:
        return self._runtimes.of(solution.language_name, solution.language).toolchain()

    def spelling(self, solution: Solution) -> Spelling:
        variant, variants = solution.rules.variant, self.exercise.spec.variants
        if variant and variant not in variants:
            hint = did_you_mean(variant, variants)
            raise UsageError(f"{solution.name}: {self.exercise.slug} has no variant {variant!r}. {hint}")
        return variants[variant] if variant else {}

    def grader(
        self, interface: Interface, spelling: Spelling, spec: Spec, *, strict: bool, source: bytes = b""
    ) -> Grader:
        if (key := f"{spec.compare} {spelling}") not in self._checkers:
            self._checkers[key] = checker_for(spec, self.hooks, spelling)
        return Grader(interface, self._checkers[key], spec.limits, strict, spelling, source)

    def trial(
        self,
        solution: Solution,
        exercise: Exercise | None = None,
        *,
        untouched: bool = False,
        limits: Limits | None = None,
        jobs: int = 1,
        cancel: Event | None = None,
    ) -> Trial:
        """`exercise` is a changed form of the judge's own. Raises Unfit for a source that cannot be run."""
        exercise = exercise or self.exercise
        spec = replace(exercise.spec, limits=limits or exercise.spec.limits)
        code = scored_source(solution, untouched=untouched).code
        allowance = Allowance(spec.limits, jobs, calling(exercise), cancel, solution.name)
        runtime = self._runtimes.of(solution.language_name, solution.language)
        runner = runtime.load(code.join(exercise.around), solution.rules.form, allowance)
        interface = interface_for(exercise, solution.language, runner.traits)
        grader = self.grader(
            interface, self.spelling(solution), spec, strict=solution.rules.strict, source=code
        )
        return Trial(runner, grader, self.cases.with_answer)

    def reference(self, limits: Limits | None = None) -> Reference:
        solution = Store(self._workspace, self.exercise).reference()
        try:
            canonical = replace(solution, rules=Rules(form=solution.rules.form))
            return Reference(solution.path, self.trial(canonical, self._as_written, limits=limits))
        except Unfit as unfit:
            raise ReferenceFailed(solution.path, None, unfit.why) from None

    def distribution_test(self) -> DistributionTest:
        from golfbed._fairness.distribution import DistributionTest

        noun = "pictures" if output_format(self.exercise.spec).has_pictures else "samples"
        return DistributionTest(self.hooks, cache_folder() / "laws" / self.exercise.digest[:32], noun)
