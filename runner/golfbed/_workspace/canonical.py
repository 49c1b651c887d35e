"""Canonical data: nested groups of cases, flattened and checked."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta

from golfbed._model.exercise import Case, Count, Spec, Strict
from golfbed._workspace.formats import problem_with_expected, problem_with_input
from golfbed._workspace.yaml_reader import Document, Place

Name = Annotated[str, Meta(min_length=1)]


class CanonicalData(Strict, frozen=True):
    version: Literal[1]
    cases: list[Any]
    exercise: str = ""
    comments: tuple[str, ...] = ()


class Group(Strict, frozen=True):
    description: str
    cases: list[Any]
    comments: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()


class WrittenCase(Strict, frozen=True):
    description: Name
    property: Name
    input: dict[str, Any]
    expected: Any = UNSET
    uuid: str = ""
    reimplements: str = ""
    include: bool = True
    comments: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    samples: Count = 0
    thorough_samples: Count = 0


def read_cases(document: Document, spec: Spec, *, has_checker: bool, has_laws: bool) -> tuple[Case, ...]:
    top = document.convert(document.data, CanonicalData)
    found: dict[str, tuple[Place, WrittenCase, Case]] = {}
    for place, written, case in _flatten(document, top.cases, (), (), ()):
        if case.id in found:
            kind = "uuid" if written.uuid else "description"
            document.fail([*place, kind], f"the {kind} {case.id!r} is used twice")
        found[case.id] = place, written, case
    replaced = set()
    for place, written, case in found.values():
        if written.reimplements and (written.reimplements not in found or written.reimplements == case.id):
            document.fail([*place, "reimplements"], f"no other case has the uuid {written.reimplements!r}")
        if written.include:
            older = written.reimplements
            while older in found and older not in replaced:
                replaced.add(older)
                older = found[older][1].reimplements
            if problem := _problem(case, spec, has_checker=has_checker, has_laws=has_laws):
                document.fail([*place, problem[0]], f"case {case.description!r}: {problem[1]}")
    cases = tuple(case for _, written, case in found.values() if written.include and case.id not in replaced)
    if not cases:
        document.fail(["cases"], "there are no cases")
    return cases


def _flatten(
    document: Document, items: list[Any], parent: Place, titles: tuple[str, ...], scenarios: tuple[str, ...]
) -> Iterator[tuple[Place, WrittenCase, Case]]:
    for index, item in enumerate(items):
        place = (*parent, "cases", index)
        if isinstance(item, dict) and "cases" in item:
            group = document.convert(item, Group, place)
            inner = (*titles, group.description), scenarios + group.scenarios
            yield from _flatten(document, group.cases, place, *inner)
            continue
        written = document.convert(item, WrittenCase, place)
        description = " / ".join((*titles, written.description))
        case = Case(
            id=written.uuid or description,
            description=description,
            property=written.property,
            input=written.input,
            expected=written.expected,
            must_fail=isinstance(written.expected, dict) and list(written.expected) == ["error"],
            scenarios=scenarios + written.scenarios,
            samples=written.samples,
            thorough_samples=written.thorough_samples,
        )
        yield place, written, case


def _problem(case: Case, spec: Spec, *, has_checker: bool, has_laws: bool) -> tuple[str, str] | None:
    if case.expected is UNSET and not has_checker:
        return "description", "it has no `expected`, and the exercise has no checker.py"
    if (case.samples or case.thorough_samples) and not (has_laws and case.expected is UNSET):
        return "samples", "`samples` needs a laws.py, and no `expected`"
    if problem := problem_with_input(spec, case.input, valid=not case.must_fail):
        return "input", problem
    if case.expected is UNSET or case.must_fail:
        return None
    problem = problem_with_expected(spec, case.expected)
    return ("expected", problem) if problem else None
