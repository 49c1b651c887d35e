"""Takes one program through the cases and the sampling, up to its first confirmed failure."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from golfbed._judging.assessment import Assessment
from golfbed._judging.diagnosis import Diagnosis, confirm, diagnose
from golfbed._judging.options import Options
from golfbed._judging.suite import Suite
from golfbed._judging.trial import Trial
from golfbed._model.exercise import Case
from golfbed._model.fit import Fit
from golfbed._model.run import Run
from golfbed._model.scorecard import Status

_FRESH_CASES = 2
_CASES_AN_INTERPRETER = 24


class Result(Struct):
    status: Status = "passed"
    message: str = ""
    passed: int = 0
    seconds: float = 0.0
    diagnosis: Diagnosis | None = None
    died: Run | None = None
    """The first run that died after a right answer."""
    fit: Fit | None = None
    forks_differ: bool = False


class _ForksDiffer(Exception):
    pass


class Examination:
    def __init__(
        self,
        suite: Suite,
        trial: Trial,
        options: Options,
        strict: bool,
        report: Callable[[str, int, int], None],
    ) -> None:
        self._suite, self._trial, self._options = suite, trial, options
        self._strict, self._report = strict, report

    def run(self, cases: Sequence[Case]) -> Result:
        try:
            return self._run(cases)
        except _ForksDiffer:
            self._options = replace(self._options, fresh=True)
            return replace(self._run(cases), forks_differ=True)

    def _run(self, cases: Sequence[Case]) -> Result:
        result, answers = Result(), []
        for share, how, counts in self._passes(cases):
            stream = self._trial.assess(share, (self._options.seed, result.passed), **how)
            with closing(stream):
                for index, assessment in enumerate(stream):
                    if not assessment.passed:
                        stream.close()  # Frees the lanes, which confirming needs.
                        start = index - index % (how.get("batch") or len(share))
                        earlier = share[start:index] if self._trial.runner.is_worker else ()
                        return self._failed(result, assessment, earlier, fresh=how["fresh"])
                    if counts:
                        self._count(result, assessment, len(cases))
                        if assessment.case.expected is UNSET:
                            answers.append(replace(assessment, run=Run(), answer=None))
        if self._suite.hooks.has("laws") and self._options.only is None and self._options.sampled:
            return self._sample(result, answers)
        return result

    def _count(self, result: Result, assessment: Assessment, total: int) -> None:
        result.passed += 1
        result.seconds += assessment.run.seconds
        if assessment.run.exit_status and not assessment.case.must_fail:
            result.died = result.died or assessment.run
        self._report("cases", result.passed, total)

    def _passes(self, cases: Sequence[Case]) -> Iterator[tuple[Sequence[Case], dict[str, Any], bool]]:
        """Which cases run in what way, and whether they are run for the first time."""
        runner = self._trial.runner
        if runner.is_worker:
            # One process takes all the calls, since a function must bear being called again and again.
            yield cases, {"fresh": True}, True
            if runner.order_sensitive and len(cases) > 1:
                yield cases, {"fresh": True, "batch": -(-len(cases) // 8)}, False
        elif self._options.fresh or not runner.forks or len(cases) <= _FRESH_CASES:
            yield cases, {"fresh": True}, True
        else:
            yield cases[:_FRESH_CASES], {"fresh": True}, True
            renewal = {"renew": True, "batch": _CASES_AN_INTERPRETER} if runner.order_sensitive else {}
            yield cases[_FRESH_CASES:], {"fresh": False, **renewal}, True
            yield cases[-1:], {"fresh": True}, False  # The first cases are often too trivial to tell.

    def _failed(self, result: Result, failure: Assessment, earlier: Sequence[Case], *, fresh: bool) -> Result:
        if not fresh:
            confirmed = confirm(self._trial, failure, len(earlier))
            if confirmed is None:
                raise _ForksDiffer
            failure = confirmed
        diagnosis = diagnose(self._trial, failure, earlier)
        return replace(result, status=failure.status, message=failure.message, diagnosis=diagnosis)

    def _sample(self, result: Result, answers: list[Assessment]) -> Result:
        from golfbed._judging.sampling import OutOfTime, SampleFailed, Sampling, sampled_cases

        options = self._options
        plan = sampled_cases(self._suite, options, strict=self._strict)
        sampling = Sampling(self._suite, self._trial, plan, options, self._report)
        try:
            fit = sampling.run(answers)
        except SampleFailed as failed:
            return self._failed(result, failed.failure, failed.earlier, fresh=sampling.fresh)
        except OutOfTime:
            message = (
                f"too slow to test for bias: {sampling.drawn:,} of {sampling.wanted:,} samples in the "
                f"sampling time of {options.sampling_seconds:g} s. All were legal. "
                "--sampling-seconds gives it longer."
            )
            return replace(result, status="timeout", message=message)
        return replace(
            result, status="biased" if sampling.test.rejected else "passed", message=fit.summary, fit=fit
        )
