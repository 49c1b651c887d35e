"""How to write a solution to an exercise, worked out from its data."""

import json
import shlex
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import UNSET

from golfbed._formats.inputs import input_format
from golfbed._formats.rows import as_rows
from golfbed._model.exercise import Case, Exercise, Spec
from golfbed._model.notes import brief, clipped
from golfbed._reports.text import Line, Span, counted, indented, line, table

_CELL = 60
_TAKES = {"lines": "a list of rows", "text": "one string, with no final newline"}
_READS = {
    "lines": "each row and a newline",
    "text": "the text and a final newline",
    "words": "the values on one line, with spaces between",
    "json": "the input as one JSON object",
    "values": "each value on a line: text as it is, anything else as JSON",
    "none": "nothing",
}
_RETURNS = {
    "lines": "a list of rows",
    "text": "a string",
    "json": "the answer",
    "image": "a Pillow image, an array or an image file's content, or answers as a program does",
}
_PRINTS = {
    "lines": "prints the rows",
    "text": "prints the text",
    "json": "prints the answer as JSON",
    "image": "prints an image, saves one file, or calls Pillow's show()",
}
_LENIENT = {
    "loose": "it may be returned, printed or left in an argument; any iterable is a list",
    "unordered": "as loose, in any order",
    "truthy": "only its truth counts",
    "tokens": "only its words count",
}
_COMPARISONS = {"values": "true, 1 and 1.0 are alike", **_LENIENT}
_FILTERS_TO = {"lines": "one array of rows", "text": "one string", "json": "one value"}


class Section(NamedTuple):
    """A table under a heading, for the terminal and for the live page."""

    title: str
    rows: list[Line]
    """Each has a span for each cell."""


def section_lines(sections: Iterable[Section]) -> list[Line]:
    lines: list[Line] = []
    for title, rows in sections:
        lines += [[], line(Span(title, "bold")), [], *indented(table([], rows, "<" * len(rows[0])))]
    return lines[1:]


def program_contract(exercise: Exercise) -> str:
    spec = exercise.spec
    reads = "takes each value as an argument" if exercise.takes_argv else f"reads {_READS[spec.input]}"
    prints = "prints the answer" if spec.compare in _LENIENT else _PRINTS[spec.output]
    return f"{reads}, and {prints}" if exercise.takes_input else prints


def convention_sections(exercise: Exercise) -> list[Section]:
    spec, limits = exercise.spec, exercise.spec.limits
    examples = [_example(exercise, each) for each in exercise.properties]
    calls = ", ".join(
        f"{exercise.function_name(case.property)}({', '.join(case.input)})" for case in examples
    )
    takes = f"takes {_TAKES[spec.input]}, and " if spec.input in _TAKES else ""
    rows = [
        ["Function", f"{calls}, or any one name, or a bare lambda" if len(examples) == 1 else calls],
        ["", f"{takes}returns {_RETURNS[spec.output]}"],
        ["Program", program_contract(exercise)],
    ]
    if spec.output in _FILTERS_TO and not exercise.takes_argv:
        rows.append(
            ["jq", f"jq -s -R -c: gets that stdin as one string, and gives {_FILTERS_TO[spec.output]}"]
        )
    if spec.compare != "exact":
        rows.append(["Comparison", f"{spec.compare}: {_COMPARISONS[spec.compare]}"])
    if spec.tolerance != Spec(1).tolerance:
        rows.append(["Tolerance", f"{spec.tolerance:g}, where a float is expected"])
    if any(case.must_fail for case in exercise.cases):
        raised = "an exception" if spec.raises == "Exception" else spec.raises
        rows.append(["Invalid input", f"a function raises {raised}; a program exits with a non-zero status"])
    for name, spelling in spec.variants.items():
        rows.append([f"--variant {name}", ", ".join(f"{new!r} for {old!r}" for old, new in spelling.items())])
    if spec.bounds:
        bounds = (f"{bound.most:,} {bound.unit or name}" for name, bound in spec.bounds.items())
        rows.append(["Bounds", f"up to {', '.join(bounds)}"])
    rows.append(
        ["Limits", f"{limits.seconds:g} s, {limits.memory_mb} MB and {limits.output_mb} MB of output a case"]
    )
    return [
        Section("Calling conventions", [line(*row) for row in rows]),
        Section("Example", [line(*row) for row in example_rows(exercise)]),
    ]


def case_sections(exercise: Exercise) -> list[Section]:
    """The cases as they were read from a path, and the lines that were not taken for cases."""
    format = input_format(exercise.spec, exercise.properties)

    def row(case: Case) -> Line:
        arguments = ", ".join(brief(value, _CELL) for value in format.arguments(case.input))
        call = f"{exercise.function_name(case.property)}({arguments})"
        truth = "truthy" if case.expected else "falsy"
        answer = truth if exercise.spec.compare == "truthy" else brief(case.expected, _CELL)
        return line(Span(case.description, "dim"), call, f"-> {'an error' if case.must_fail else answer}")

    cases = Section(counted(len(exercise.cases), "case"), [row(case) for case in exercise.cases])
    skipped = [line(Span(f"line {number}", "dim"), text) for number, text in exercise.skipped]
    return [cases, Section("Taken for headings or comments", skipped)] if skipped else [cases]


def _example(exercise: Exercise, property: str) -> Case:
    cases = [case for case in exercise.cases if case.property == property]
    return next((case for case in cases if not case.must_fail and any(case.input.values())), cases[0])


def example_rows(exercise: Exercise) -> list[list[str]]:
    case = _example(exercise, exercise.properties[0])
    spec, format = exercise.spec, input_format(exercise.spec, exercise.properties)
    arguments = ", ".join(map(repr, format.arguments(case.input)))
    call = f"{exercise.function_name(case.property)}({arguments})"
    given = (
        ["arguments", shlex.join(format.argv(case))]
        if exercise.takes_argv
        else ["stdin", json.dumps(format.stdin(case))]
    )
    rows = [["call", call], given]
    if case.expected is not UNSET and not case.must_fail:
        answer = "\n".join(as_rows(case.expected)) if spec.output == "text" else case.expected
        rows.append(["answer", repr(answer)])
    return [[name, clipped(text, 5 * _CELL)] for name, text in rows]
