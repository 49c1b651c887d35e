"""Reduces a failing input, greedily, within a time budget."""

import json
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from math import ceil
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from golfbed._judging.assessment import Assessment
from golfbed._judging.diagnosis import Diagnosis, is_costly
from golfbed._judging.suite import Suite
from golfbed._judging.trial import Trial
from golfbed._model.exercise import Case
from golfbed._workspace.formats import problem_with_input

BUDGET_SECONDS = 3.0

_CANDIDATES_A_ROUND = 24
_MOST_TRIES = 20


def shrink(suite: Suite, trial: Trial, diagnosis: Diagnosis) -> Assessment:
    """A failure of the same kind on a simpler input, as a fresh process has it; else the one given."""
    original = best = diagnosis.failure
    can_judge = suite.uses_reference or (
        original.case.expected is UNSET and suite.hooks.find("generator", "shrink")
    )
    if (
        not (can_judge and diagnosis.chance)
        or is_costly(original)
        or original.case.must_fail
        or original.run.misuse
    ):
        return original
    tries = 1 if diagnosis.chance == 1 else min(_MOST_TRIES, ceil(3 / diagnosis.chance))
    # A failure that needs luck is repeated by its seed, so it must be the first call of its process.
    how: dict[str, Any] = {"batch": 1 if tries > 1 else None}
    how["seconds"] = min(trial.runner.limits.seconds, 0.5 + 10 * original.run.seconds)
    deadline = time.monotonic() + BUDGET_SECONDS
    seen = {json.dumps(best.case.input)}
    candidates = _candidates(suite, best.case, seen)
    while time.monotonic() < deadline and (cases := list(islice(candidates, _CANDIDATES_A_ROUND))):
        repeated = [case for case in suite.answer_valid(cases) for _ in range(tries)]
        with closing(trial.assess(repeated, ("shrink", len(seen)), **how)) as assessments:
            for assessment in assessments:
                seen.add(json.dumps(assessment.case.input))
                if assessment.status == original.status:
                    best, candidates = assessment, _candidates(suite, assessment.case, seen)
                if best is assessment or time.monotonic() > deadline:
                    break
    if best is original:
        return original
    confirmed = trial.replay(best)
    return confirmed if confirmed.status == original.status else original


def _candidates(suite: Suite, case: Case, seen: set[str]) -> Iterator[Case]:
    custom = suite.hooks.find("generator", "shrink")
    with suite.hooks.blamed("generator"):
        for given in custom(case.input) if custom else _simpler_values(case.input):
            text = json.dumps(given)
            if text not in seen and not problem_with_input(suite.exercise.spec, given := json.loads(text)):
                yield replace(case, input=given, expected=UNSET, seed=None)


def _simpler_values(value: Any) -> Iterator[Any]:
    """For exercises without their own `shrink`. The reference says which of these are valid."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from ({**value, key: simpler} for simpler in _simpler_values(item))
    elif isinstance(value, list | str):
        size = len(value) // 2
        while size:
            for start in range(0, len(value), size):
                yield value[:start] + value[start + size :]  # type: ignore[operator]
            size //= 2
        for index, item in enumerate(value if isinstance(value, list) else ()):
            yield from ([*value[:index], simpler, *value[index + 1 :]] for simpler in _simpler_values(item))
    elif type(value) is int:
        step = abs(value) // 2  # Never to 0, which often lies outside an exercise's domain.
        while step:
            yield value - step if value > 0 else value + step
            step //= 2
