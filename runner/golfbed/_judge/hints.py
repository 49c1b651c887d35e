"""Looks for other rules under which a failing solution passes."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from golfbed._judge.grader import Attempt
from golfbed._judge.trial import Trial, seed_from
from golfbed._model.exercise import Case, Spec
from golfbed._model.notes import NOTHING, Note, note
from golfbed._model.solution import Rules
from golfbed._runtimes.runner import Traits, Unfit


def other_rules(spec: Spec, rules: Rules, traits: Traits) -> Iterator[tuple[str, str | None, Rules]]:
    """Each differs in one rule, and comes with that rule's name and value."""
    for variant in (*spec.variants, None):
        if variant != rules.variant:
            yield "variant", variant, replace(rules, variant=variant)
    if traits.other_form and not rules.form:
        yield "form", traits.other_form, replace(rules, form=traits.other_form)


def hint(
    failure: Attempt,
    cases: Sequence[Case],
    others: Iterator[tuple[str, str | None, Rules]],
    trial_under: Callable[[Rules], Trial],
) -> Note:
    if failure.is_costly or failure.run.misuse:
        return NOTHING
    for rule, value, rules in others:
        try:
            if (
                trial_under(rules).first_failure([failure.case, *cases], "together", seed_from("hint"))
                is None
            ):
                return note("hint", rule=rule, value=value)
        except Unfit:
            continue
    return NOTHING
