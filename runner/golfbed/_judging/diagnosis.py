"""Confirms a failure in fresh processes, and finds out when it happens."""

import time
from collections.abc import Sequence
from contextlib import closing

from msgspec import Struct

from golfbed._judging.assessment import Assessment
from golfbed._judging.trial import Trial
from golfbed._model.exercise import Case

_FRESH_TRIES = 10
_STEADY_TRIES = 8
_MOST_TRIES = 64
_BUDGET_SECONDS = 1.5


class Diagnosis(Struct, frozen=True):
    failure: Assessment
    chance: float = 1.0
    """How often the case fails when it is run alone."""
    note: str = ""
    needs_earlier_calls: bool = False


def is_costly(failure: Assessment) -> bool:
    return failure.status in ("timeout", "limit")


def confirm(trial: Trial, failure: Assessment, calls_before: int) -> Assessment | None:
    """The failure as a fresh process has it, or None if only forks fail."""
    replayed = trial.replay(failure, calls_before)
    if not replayed.passed:
        return replayed
    tries = [failure.case] * (0 if is_costly(failure) else _FRESH_TRIES)
    return trial.first_failure(tries, (failure.request.seed, "confirm"), fresh=True, batch=1)


def diagnose(trial: Trial, failure: Assessment, earlier: Sequence[Case]) -> Diagnosis:
    """`earlier` holds the cases that the same process had answered before."""
    if failure.run.never_called:
        return Diagnosis(failure)
    if is_costly(failure):
        if earlier and failure.status == "limit" and trial.replay(failure).passed:
            return Diagnosis(failure, 0, _after(earlier), needs_earlier_calls=True)
        return Diagnosis(failure)
    failed, tries = _repeat_alone(trial, failure)
    if failed == tries:
        return Diagnosis(failure)
    if not failed and earlier and all(_fails_after(trial, earlier, failure, attempt) for attempt in range(2)):
        return Diagnosis(failure, 0, _name_culprit(trial, earlier, failure), needs_earlier_calls=True)
    note = f"It fails only sometimes: in {failed} of {tries} more runs of this case."
    return Diagnosis(failure, failed / tries, note)


def _repeat_alone(trial: Trial, failure: Assessment) -> tuple[int, int]:
    failed = tries = 0
    deadline = time.monotonic() + _BUDGET_SECONDS
    repeats = trial.assess(
        [failure.case] * _MOST_TRIES, "repeat", batch=1, fresh=trial.runner.order_sensitive
    )
    with closing(repeats):
        for assessment in repeats:
            tries += 1
            failed += not assessment.passed
            if failed == tries == _STEADY_TRIES or time.monotonic() > deadline:
                break
    return failed, tries


def _fails_after(trial: Trial, earlier: Sequence[Case], failure: Assessment, attempt: int) -> bool:
    with closing(trial.assess([*earlier, failure.case], ("after", attempt), fresh=True)) as assessments:
        first = next((index for index, each in enumerate(assessments) if not each.passed), None)
    return first == len(earlier)


def _name_culprit(trial: Trial, earlier: Sequence[Case], failure: Assessment) -> str:
    for suspect in (failure.case, earlier[-1]):
        if _fails_after(trial, [suspect], failure, 0):
            which = "the same input" if suspect is failure.case else name_case(suspect)
            return f"It fails only after earlier calls: alone it passes, but not after a call with {which}."
    return _after(earlier)


def _after(earlier: Sequence[Case]) -> str:
    return f"It fails only after earlier calls: alone it passes, but not after the {len(earlier)} before it."


def name_case(case: Case) -> str:
    return case.description if case.seed is not None else f'case "{case.description}"'
