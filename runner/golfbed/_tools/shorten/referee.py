"""Decides which of the search's versions are right, and what the search must try them on."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from random import Random
from statistics import median
from threading import Event
from typing import NamedTuple

from msgspec.structs import replace

from golfbed._errors import JudgeError
from golfbed._judge.grader import Attempt
from golfbed._judge.judge import Judge
from golfbed._judge.trial import Trial
from golfbed._model.exercise import Case
from golfbed._model.options import Options
from golfbed._model.result import Result
from golfbed._model.shortening import Proof
from golfbed._model.solution import Solution
from golfbed._runtimes.runner import Unfit
from golfbed._tools.shorten.probes import Probe, drawn, failing_probe, patience, variant_of
from golfbed._tools.shorten.supply import supply_for

PROOF_SEEDS, PROOF_TIMES = 2, 5
"""A proof takes this many new seeds, each with this many times the cases of a check."""

_MARGIN = 0.25  # Of the time limit. A result that needs more might fail on another machine.
_SLOWDOWN = 2  # Unless the original is that slow too.
_DRAWS, _SCREENED_DRAWS, _SLOWEST_DRAW = 30, 10, 0.05
_FEWEST_SCREENED, _MOST_SCREENED, _SCREEN_SECONDS = 4, 30, 0.02


class Refutation(NamedTuple):
    probe: Probe | None
    """None if no one case is to blame."""
    spares: Callable[[bytes], bool]
    """Whether some other version passes what this one failed."""


class OriginalFails(Exception):
    def __init__(self, result: Result) -> None:
        self.result = result


class Referee:
    """It runs every version confined, through the judge. `cancel` ends whatever it is doing."""

    def __init__(self, judge: Judge, original: Solution, verdict: Result, cancel: Event) -> None:
        self._judge, self._original, self._options, self._form = (
            judge,
            original,
            verdict.options,
            verdict.form,
        )
        self._rng, self._cancel = Random(verdict.options.seed), cancel
        own = judge.trial(original, jobs=self._options.jobs, cancel=cancel)
        cases = judge.cases.chosen(self._options, strict=original.rules.strict)
        if not (first := [each for each in own.attempts(cases, "together", self._seed()) if each.passed]):
            raise JudgeError(f"{original.path}: it passed once, and then failed every case")
        self._own, self._listed = own, judge.cases.canonical(strict=original.rules.strict)
        self._supply = supply_for(judge, original, own, first, cancel)
        self.exercise = self._supply.exercise
        limit, slowest = judge.exercise.spec.limits.seconds, max(each.run.seconds for each in first)
        self._seconds = min(limit, max(_MARGIN * limit, _SLOWDOWN * slowest))
        self._counterexamples: deque[Probe] = deque(maxlen=100)
        self.is_random = judge.hooks.has("laws")
        draws = self._draws([each.case for each in first], _SCREENED_DRAWS * self.is_random)
        self.repeats_draws = bool(draws) and failing_probe(own, own, draws, _SLOWEST_DRAW) is None
        self.screened, self.screen_seconds = (
            (draws, 2 * _SLOWEST_DRAW) if self.repeats_draws else self._quick_probes(first)
        )

    def _quick_probes(self, answered: list[Attempt]) -> tuple[list[Probe], float]:
        usual = max(1e-6, median(each.run.seconds for each in answered))
        quick = [each for each in answered if each.run.seconds <= 3 * usual] or answered
        count = min(len(quick), max(_FEWEST_SCREENED, min(_MOST_SCREENED, int(_SCREEN_SECONDS / usual))))
        return [Probe(each.case) for each in self._rng.sample(quick, count)], patience(quick)

    def _seed(self) -> int:
        return self._rng.randrange(1_000_000)

    def _draws(self, cases: list[Case], count: int) -> list[Probe]:
        probes = (Probe(case, self._seed()) for case in self._rng.choices(cases, k=count))
        return [probe for probe in probes if drawn(self._own, probe, _SLOWEST_DRAW).passed]

    def _trial(self, code: bytes, jobs: int = 1) -> Trial | None:
        """None for a source that cannot run, or that has changed from a function to a program or back."""
        try:
            trial = self._judge.trial(
                variant_of(self._original, code), self.exercise, jobs=jobs, cancel=self._cancel
            )
        except Unfit:
            return None
        return trial if trial.traits.form == self._form else None

    def check(self, code: bytes, times: int = 1) -> Refutation | Proof:
        """Runs the earlier counterexamples, the listed cases, and `times` as many new ones as a check has."""
        if not (trial := self._trial(code, self._options.jobs)):
            return Refutation(None, lambda other: bool(self._trial(other)))
        seconds = None if self.is_random else self._seconds  # Then its time is a matter of chance too.
        if failed := failing_probe(trial, self._own, self._counterexamples, seconds):
            return self._refutation(failed, seconds)
        cases = [*self._listed, *self._supply.cases(self._seed(), times)]
        draws = self._draws(cases, _DRAWS * times * self.repeats_draws)
        if failed := failing_probe(trial, self._own, [*draws, *map(Probe, cases)], seconds, "cases"):
            return self._refutation(failed, seconds)
        varied = (len(cases) - len(self._listed)) * self._supply.is_varied
        return Proof(cases=len(cases), varied=varied, same_draws=len(draws))

    def _refutation(self, probe: Probe, seconds: float | None) -> Refutation:
        def spares(code: bytes) -> bool:
            # Twice, for a failure that needs luck or an earlier call.
            trial = self._trial(code)
            return bool(trial and not failing_probe(trial, self._own, [probe, probe], seconds, "cases"))

        if (case := probe.case).seed is not None and probe.seed is None:
            options = replace(self._options, seed=case.seed, only=case.id)
            if not (result := self._judge.check(self._original, options, self._cancel)).passed:
                raise OriginalFails(result)
        if probe not in self._counterexamples:
            self._counterexamples.appendleft(probe)
        return Refutation(probe, spares)

    def is_quick(self, code: bytes, probe: Probe) -> bool:
        """Whether a counterexample can join the screen that variants of this version meet."""
        trial = self._trial(code)
        return bool(
            trial
            and (found := drawn(trial, probe, self._seconds)).passed
            and 2 * found.run.seconds < self.screen_seconds
        )

    def prove(self, code: bytes, seeds: int = PROOF_SEEDS) -> Refutation | Proof:
        """Many more cases than a check has, and then the judge's own verdict in fresh processes."""
        proofs = []
        for times in [PROOF_TIMES] * seeds or [1]:
            if isinstance(found := self.check(code, times), Refutation):
                return found
            proofs.append(found)
        # Thousands of samples would take minutes in fresh processes, so they get a verdict of their own.
        results = []
        for fresh in (True, False)[: 1 + self.is_random]:
            options = replace(
                self._options, seed=self._seed(), depth="status", fresh=fresh, sampled=not fresh
            )
            results.append(result := self._verdict(code, options))
            if not result.passed:
                return Refutation(None, lambda other: self._verdict(other, options).passed)  # noqa: B023
        return Proof(
            cases=sum(each.cases for each in proofs) + sum(each.cases for each in results),
            fresh_cases=results[0].cases,
            varied=sum(each.varied for each in proofs),
            same_draws=sum(each.same_draws for each in proofs),
            samples=results[-1].fit.samples if results[-1].fit else 0,
        )

    def _verdict(self, code: bytes, options: Options) -> Result:
        result = self._judge.check(variant_of(self._original, code), options, self._cancel)
        if result.status == "error":
            raise JudgeError(result.message)
        return result
