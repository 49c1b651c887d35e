"""The one signature of all checkers, and the choice among them."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Any

from msgspec import UNSET

from golfbed._checkers.exact import compare_rows, compare_values
from golfbed._exercise.hooks import Hooks
from golfbed._formats.outputs import OutputFormat, output_format
from golfbed._formats.rows import respell
from golfbed._model.exercise import Case, Spec, Spelling
from golfbed._model.notes import Wrong, said
from golfbed.authoring import Outcome, Rejected

Checker = Callable[[Case, Any], Outcome]
"""Takes a case and an answer. It returns what a right answer amounts to, and raises Wrong for any other."""

_REMEMBERED_FILES = 50_000


def checker_for(spec: Spec, hooks: Hooks, spelling: Spelling) -> Checker:
    """A case with an expected answer is compared with it, and the exercise's checker.py judges the others."""
    output = output_format(spec)
    compare, own = _exact(spec, output), _own(hooks, output, spelling)
    own = _once_for_each_file(own) if output.has_pictures else own
    return lambda case, answer: (own if case.expected is UNSET else compare)(case, answer)


def _exact(spec: Spec, output: OutputFormat) -> Checker:
    if output.has_rows:
        return lambda case, answer: compare_rows(output.expected(case.expected), answer)
    return lambda case, answer: compare_values(case.expected, answer, spec.tolerance)


def _own(hooks: Hooks, output: OutputFormat, spelling: Spelling) -> Checker:
    """An author's checker knows nothing of variants, so the characters are swapped back for it."""

    def check(case: Case, answer: Any) -> Outcome:
        hook = hooks.required(hooks.check, "checker", "check")
        try:
            answer = output.for_author(respell(answer, spelling))
            with hooks.blamed("checker"):
                return hook(respell(case.input, spelling), answer)
        except Rejected as rejection:
            raise Wrong(said(rejection.reason), box=rejection.box) from None

    return check


def _once_for_each_file(checker: Checker) -> Checker:
    seen: dict[tuple[str, bytes], Outcome] = {}

    def check(case: Case, answer: bytes) -> Outcome:
        key = repr(case.input), blake2b(answer, digest_size=16).digest()
        if (outcome := seen.get(key, UNSET)) is UNSET:
            if len(seen) > _REMEMBERED_FILES:
                seen.clear()
            outcome = seen[key] = checker(case, answer)
        return outcome

    return check
