"""Draws a solution's samples for the distribution test."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from random import Random

from msgspec.structs import replace

from golfbed._fairness.distribution import DistributionTest, Quota, sample
from golfbed._judge.cases import Cases
from golfbed._judge.grader import Attempt
from golfbed._judge.trial import Failed, TooSlow, Trial, seed_from
from golfbed._model.exercise import Case, Generated
from golfbed._model.fit import Fit
from golfbed._model.notes import Note, note
from golfbed._model.options import Options
from golfbed.authoring import Outcome

_WITNESSES = 16


def sampled_cases(cases: Cases, generated: Generated, options: Options, *, strict: bool) -> list[Case]:
    """Each with the number of its samples under these options."""
    drawn = [
        replace(case, samples=generated.samples, thorough_samples=generated.thorough_samples)
        for case in cases.sampled(Random(f"sampled {options.seed}"))
    ]
    plan = cases.canonical(strict=strict) + drawn
    if options.thorough:
        plan = [replace(case, samples=case.thorough_samples or 4 * case.samples) for case in plan]
    return [case for case in plan if case.samples]


class Sampling:
    """Raises Failed at an illegal answer, and TooSlow when the time runs out."""

    def __init__(
        self,
        trial: Trial,
        new_test: Callable[[], DistributionTest],
        plan: Sequence[Case],
        options: Options,
        report: Callable[[str, int, int], None],
    ) -> None:
        self._trial, self._new_test, self._options, self._report = trial, new_test, options, report
        self._label = trial.grader.interface.input.label
        self._quotas = [Quota(case.input, self._label(case.input), case.samples) for case in plan]
        self._cases = {repr(case.input): case for case in plan}
        self._wanted = sum(case.samples for case in plan)
        self._deadline = time.monotonic() + options.sampling_seconds
        self._witnesses: list[Attempt] = []
        self._drawn, self._confirming = 0, False

    def run(self, answers: Sequence[tuple[Case, Outcome]]) -> Fit[Note]:
        """`answers` are those of the ordinary cases, which can rule laws out too."""
        test = self._sample(self._quotas, answers)
        if test.rejected and self._witnesses and not self._fresh_processes_agree():
            self._drawn, self._confirming = 0, True
            test = self._sample(test.most_telling_first(self._quotas), answers)
        return test.fit()

    def _sample(self, quotas: Sequence[Quota], answers: Sequence[tuple[Case, Outcome]]) -> DistributionTest:
        test = self._new_test()
        for case, outcome in answers:
            test.screen(case.input, self._label(case.input), outcome)
        sample(test, quotas, self._draw, in_order=self._confirming)
        return test

    def _draw(self, quota: Quota, count: int) -> list[Outcome]:
        options, cases = self._options, [self._cases[repr(quota.given)]] * count
        fresh, outcomes = options.fresh or self._confirming, []
        seed = seed_from(options.seed, self._drawn, self._confirming)
        with closing(self._trial.attempts(cases, "samples", seed, fresh=fresh)) as attempts:
            for attempt in attempts:
                if not attempt.passed:
                    raise Failed(attempt)
                is_witness = (
                    not attempt.reply.fresh and attempt.reply.number % 50 == attempt.reply.position == 0
                )
                if is_witness and len(self._witnesses) < _WITNESSES:
                    self._witnesses.append(attempt)
                outcomes.append(attempt.outcome)
                self._drawn += 1
                activity = "confirming" if self._confirming else "samples"
                self._report(activity, self._drawn, max(self._wanted, self._drawn))
                if time.monotonic() > self._deadline:
                    facts = {
                        "drawn": self._drawn,
                        "wanted": self._wanted,
                        "seconds": options.sampling_seconds,
                    }
                    raise TooSlow(note("too_slow_to_sample", **facts))
        return outcomes

    def _fresh_processes_agree(self) -> bool:
        """Whether they give the very same answers as the warm starts with the same seeds."""
        return self._trial.traits.repeatable and all(
            self._trial.replay(witness).answer == witness.answer for witness in self._witnesses
        )
