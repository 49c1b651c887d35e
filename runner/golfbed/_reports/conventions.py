"""How to write a solution to an exercise, worked out from its data."""

import json

from msgspec import UNSET

from golfbed._formats.inputs import input_format
from golfbed._formats.rows import as_rows
from golfbed._model.exercise import Case, Exercise
from golfbed._reports.text import Line, Span, indented, line, table

_TAKES = {"lines": "a list of rows", "text": "one string, with no final newline"}
_READS = {
    "lines": "each row and a newline",
    "text": "the text and a final newline",
    "words": "the values on one line, with spaces between",
    "json": "the input as one JSON object",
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
_FILTERS_TO = {"lines": "one array of rows", "text": "one string", "json": "one value"}


def convention_lines(exercise: Exercise) -> list[Line]:
    spec, limits = exercise.spec, exercise.spec.limits
    examples = [_example(exercise, each) for each in exercise.properties]
    calls = ", ".join(
        f"{exercise.function_name(case.property)}({', '.join(case.input)})" for case in examples
    )
    takes = f"takes {_TAKES[spec.input]}, and " if spec.input in _TAKES else ""
    rows = [
        ["Python function", calls + ", or f, or a bare lambda" * (len(examples) == 1)],
        ["", f"{takes}returns {_RETURNS[spec.output]}"],
        ["Program", f"reads {_READS[spec.input]}, and {_PRINTS[spec.output]}"],
    ]
    if spec.output in _FILTERS_TO:
        rows.append(
            ["jq", f"jq -s -R -c: gets that stdin as one string, and gives {_FILTERS_TO[spec.output]}"]
        )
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
    lines = [line(Span("Calling conventions", "bold")), [], *indented(table([], rows, "<<"))]
    return [*lines, [], line(Span("Example", "bold")), [], *indented(_example_lines(exercise, examples[0]))]


def _example(exercise: Exercise, property: str) -> Case:
    cases = [case for case in exercise.cases if case.property == property]
    return next((case for case in cases if not case.must_fail and any(case.input.values())), cases[0])


def _example_lines(exercise: Exercise, case: Case) -> list[Line]:
    spec, format = exercise.spec, input_format(exercise.spec, exercise.properties)
    arguments = ", ".join(map(repr, format.arguments(case.input)))
    call = f"{exercise.function_name(case.property)}({arguments})"
    rows = [["call", call], ["stdin", json.dumps(format.stdin(case))]]
    if case.expected is not UNSET and not case.must_fail:
        answer = "\n".join(as_rows(case.expected)) if spec.output == "text" else case.expected
        rows.append(["answer", repr(answer)])
    return table([], rows, "<<")
