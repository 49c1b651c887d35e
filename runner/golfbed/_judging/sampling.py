"""Draws a solution's samples for the distribution test."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from random import Random

from golfbed._judging.assessment import Assessment
from golfbed._judging.distribution import DistributionTest, Quota, sample
from golfbed._judging.options import Options
from golfbed._judging.suite import Suite
from golfbed._judging.trial import Trial
from golfbed._model.exercise import Case
from golfbed._model.fit import Fit
from golfbed._workspace.cache import cache_folder
from golfbed._workspace.formats import label

# A function is loaded anew this often, so that a seed fixed at import shows.
_CALLS_A_PROCESS = 50
_REPLAYED_SAMPLES = 16


class SampleFailed(Exception):
    def __init__(self, failure: Assessment, earlier: Sequence[Case]) -> None:
        self.failure, self.earlier = failure, earlier


class OutOfTime(Exception):
    pass


def new_test(suite: Suite) -> DistributionTest:
    noun = "pictures" if suite.exercise.spec.output == "image" else "samples"
    return DistributionTest(suite.hooks, cache_folder() / "laws" / suite.exercise.digest[:32], noun)


def sampled_cases(suite: Suite, options: Options, *, strict: bool) -> list[tuple[Case, int]]:
    def count(samples: int, thorough: int) -> int:
        return (thorough or 4 * samples) if options.thorough else samples

    plan = [(case, count(case.samples, case.thorough_samples)) for case in suite.canonical(strict=strict)]
    if suite.hooks.find("generator", "sampled_input"):
        case = suite.hook_input("sampled_input", "drawn for sampling", Random(f"sampled {options.seed}"))
        generated = suite.exercise.spec.generated
        plan.append((case, count(generated.samples, generated.thorough_samples)))
    return [(case, samples) for case, samples in plan if samples]


class Sampling:
    """Raises SampleFailed at an illegal answer, and OutOfTime when the solution is too slow."""

    def __init__(
        self,
        suite: Suite,
        trial: Trial,
        plan: list[tuple[Case, int]],
        options: Options,
        report: Callable[[str, int, int], None],
    ) -> None:
        self._suite, self._trial, self._options, self._report = suite, trial, options, report
        spec = suite.exercise.spec
        self._quotas = [Quota(case.input, label(spec, case.input), samples) for case, samples in plan]
        self._cases = {repr(case.input): case for case, _ in plan}
        self.wanted = sum(quota.samples for quota in self._quotas)
        self._deadline = time.monotonic() + options.sampling_seconds
        self._witnesses: list[Assessment] = []
        self.test = new_test(suite)
        self.drawn = 0
        self.fresh = options.fresh or not trial.runner.forks

    def run(self, answers: Sequence[Assessment]) -> Fit:
        """`answers` are those of the ordinary cases, which can rule laws out too."""
        self._sample(self._quotas, answers, in_order=False)
        if self.test.rejected and not self.fresh and not self._forks_make_no_difference():
            quotas = self.test.most_telling_first(self._quotas)
            self.test, self.drawn, self.fresh = new_test(self._suite), 0, True
            self._sample(quotas, answers, in_order=True)
        return self.test.fit()

    def _sample(self, quotas: Sequence[Quota], answers: Sequence[Assessment], *, in_order: bool) -> None:
        for answer in answers:
            self.test.screen(
                answer.case.input, label(self._suite.exercise.spec, answer.case.input), answer.outcome
            )
        sample(self.test, quotas, self._draw, in_order=in_order)

    def _draw(self, quota: Quota, count: int) -> list[object]:
        runner, case = self._trial.runner, self._cases[repr(quota.given)]
        batch = _CALLS_A_PROCESS if runner.is_worker or runner.order_sensitive else None
        seed = (self._options.seed, self.drawn, self.fresh)
        renew = runner.order_sensitive and not runner.is_worker
        activity = "confirming" if self.fresh and runner.forks and not self._options.fresh else "samples"
        outcomes: list[object] = []
        with closing(
            self._trial.assess([case] * count, seed, fresh=self.fresh, batch=batch, renew=renew)
        ) as drawn:
            for index, assessment in enumerate(drawn):
                if not assessment.passed:
                    raise SampleFailed(assessment, [case] * (index % _CALLS_A_PROCESS) * runner.is_worker)
                if index % _CALLS_A_PROCESS == 0 and len(self._witnesses) < _REPLAYED_SAMPLES:
                    self._witnesses.append(assessment)
                outcomes.append(assessment.outcome)
                self.drawn += 1
                self._report(activity, self.drawn, max(self.wanted, self.drawn))
                if time.monotonic() > self._deadline:
                    raise OutOfTime
        return outcomes

    def _forks_make_no_difference(self) -> bool:
        """Whether fresh processes with the same seeds give the very same answers."""
        runner = self._trial.runner
        if runner.order_sensitive:
            return False
        requests = [witness.request for witness in self._witnesses]
        with closing(runner.runs(requests, fresh=True, batch=1)) as runs:
            return all(
                self._trial.assessor.assess(witness.case, witness.request, run).answer == witness.answer
                for witness, run in zip(self._witnesses, runs, strict=True)
            )
