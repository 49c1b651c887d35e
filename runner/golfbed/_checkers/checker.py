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

Checker = Callable[[Case, Any, bytes], Outcome]
"""Takes a case, an answer and the source. It returns what a right answer amounts to, or raises Wrong."""

_REMEMBERED_FILES = 50_000


def checker_for(spec: Spec, hooks: Hooks, spelling: Spelling) -> Checker:
    """A case with an expected answer is compared with it, and the exercise's checker.py judges the others.

    A checker.py that takes `expected` judges all.
    """
    output = output_format(spec)
    compare, own = _comparison(spec, output), _own(hooks, output, spelling)
    own = _once_for_each_file(own) if output.has_pictures else own

    def check(case: Case, answer: Any, source: bytes) -> Outcome:
        is_own = case.expected is UNSET or "expected" in hooks.checker_takes
        return (own if is_own else compare)(case, answer, source)

    return check


def _comparison(spec: Spec, output: OutputFormat) -> Checker:
    if spec.compare in ("exact", "values") and output.has_rows:
        return lambda case, answer, _: compare_rows(output.expected(case.expected), answer)
    if spec.compare == "exact":
        return lambda case, answer, _: compare_values(case.expected, answer, spec.tolerance)
    from golfbed._checkers.lenient import COMPARISONS

    compare = COMPARISONS[spec.compare]
    return lambda case, answer, _: compare(
        output.for_author(output.expected(case.expected)), answer, spec.tolerance
    )


def _own(hooks: Hooks, output: OutputFormat, spelling: Spelling) -> Checker:
    """An author's checker knows nothing of variants, so the characters are swapped back for it."""

    def check(case: Case, answer: Any, source: bytes) -> Outcome:
        hook, more = hooks.required(hooks.check, "checker", "check"), {}
        if "expected" in hooks.checker_takes:
            expected = respell(case.expected, spelling)
            more["expected"] = None if expected is UNSET else output.for_author(output.expected(expected))
        if "source" in hooks.checker_takes:
            more["source"] = source.decode(errors="surrogateescape")
        try:
            answer = output.for_author(respell(answer, spelling))
            with hooks.blamed("checker"):
                return hook(respell(case.input, spelling), answer, **more)
        except Rejected as rejection:
            raise Wrong(said(rejection.reason), box=rejection.box) from None

    return check


def _once_for_each_file(checker: Checker) -> Checker:
    seen: dict[tuple[str, bytes, int], Outcome] = {}

    def check(case: Case, answer: bytes, source: bytes) -> Outcome:
        key = repr(case.input), blake2b(answer, digest_size=16).digest(), hash(source)
        if (outcome := seen.get(key, UNSET)) is UNSET:
            if len(seen) > _REMEMBERED_FILES:
                seen.clear()
            outcome = seen[key] = checker(case, answer, source)
        return outcome

    return check
