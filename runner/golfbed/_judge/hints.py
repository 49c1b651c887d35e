"""Looks for other rules under which a failing solution passes."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from golfbed._errors import GolfbedError
from golfbed._judge.grader import Attempt
from golfbed._judge.trial import Trial, seed_from
from golfbed._model.exercise import Case, Compare, Exercise
from golfbed._model.notes import NOTHING, Note, note
from golfbed._model.solution import Rules
from golfbed._runtimes.runner import Traits, Unfit

_OTHER_COMPARISONS: tuple[Compare, ...] = ("values", "loose", "tokens", "unordered", "truthy")


class Other(NamedTuple):
    flag: str
    value: str | bool | None
    rules: Rules
    exercise: Exercise


def _others(exercise: Exercise, rules: Rules, traits: Traits, failure: Attempt) -> Iterator[Other]:
    spec = exercise.spec
    if traits.other_form and not rules.form:
        yield Other("form", traits.other_form, replace(rules, form=traits.other_form), exercise)
    if traits.mentions_argv and not exercise.takes_argv:
        yield Other("argv", True, rules, replace(exercise, changes=replace(exercise.changes, argv=True)))
    if failure.status != "wrong" or failure.case.must_fail:
        return
    for variant in (*spec.variants, None):
        if variant != rules.variant:
            yield Other("variant", variant, replace(rules, variant=variant), exercise)
    # Nearly any answer is truthy, so that is only worth a try where every expected one is a truth value.
    are_truths = all(case.expected in (0, 1) for case in exercise.cases if not case.must_fail)
    for compare in _OTHER_COMPARISONS if failure.case.expected is not UNSET else ():
        if compare != spec.compare and (compare != "truthy" or are_truths):
            yield Other("compare", compare, rules, replace(exercise, spec=replace(spec, compare=compare)))


def hint(
    exercise: Exercise,
    rules: Rules,
    traits: Traits,
    failure: Attempt,
    cases: Sequence[Case],
    trial_under: Callable[[Rules, Exercise], Trial],
) -> Note:
    for other in () if failure.is_costly else _others(exercise, rules, traits, failure):
        try:
            trial, seed = trial_under(other.rules, other.exercise), seed_from("hint")
            if not any(trial.first_failure(each, "together", seed) for each in ([failure.case], cases)):
                return note("hint", rule=other.flag, value=other.value)
        except (Unfit, GolfbedError):
            continue
    return NOTHING
