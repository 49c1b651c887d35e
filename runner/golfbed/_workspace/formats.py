"""An exercise's `input` format: from a case to arguments and stdin, and from typed text back to a case."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from golfbed._errors import UsageError
from golfbed._model.exercise import Case, Exercise, Spec, Spelling
from golfbed._workspace.text import clipped

_GRID_FORMATS = ("lines", "text")


def is_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, str) for row in value)


def as_rows(value: str | Sequence[str]) -> list[str]:
    """Text is written in YAML as one string or as a list of rows."""
    return value.removesuffix("\n").split("\n") if isinstance(value, str) else list(value)


def respell(value: Any, spelling: Spelling) -> Any:
    """Swaps characters in every string. A swap is its own inverse, and cannot make bad input valid."""
    if not spelling:
        return value
    table = str.maketrans({**{new: old for old, new in spelling.items()}, **spelling})

    def swap(item: Any) -> Any:
        if isinstance(item, str):
            return item.translate(table)
        if isinstance(item, list):
            return [swap(each) for each in item]
        return {key: swap(each) for key, each in item.items()} if isinstance(item, dict) else item

    return swap(value)


def arguments(spec: Spec, given: Mapping[str, Any]) -> tuple[Any, ...]:
    if spec.input == "text":
        return ("\n".join(as_rows(*given.values())),)
    return tuple(given.values())


def stdin_text(exercise: Exercise, property: str, given: Mapping[str, Any]) -> str:
    if exercise.spec.input in _GRID_FORMATS:
        return "".join(row + "\n" for row in as_rows(*given.values()))
    if exercise.spec.input == "words":
        return " ".join(each if isinstance(each, str) else json.dumps(each) for each in given.values()) + "\n"
    named = {"property": property} if len(exercise.properties) > 1 else {}
    return json.dumps({**named, **given}, ensure_ascii=False) + "\n"


def problem_with_input(spec: Spec, given: Mapping[str, Any], *, valid: bool = True) -> str | None:
    if spec.input in _GRID_FORMATS:
        if len(given) != 1:
            return f"`input: {spec.input}` takes exactly one value, not {len(given)}"
        (value,) = given.values()
        return _problem_with_rows(value, spec.input, rectangular=spec.rectangular and valid)
    if spec.input == "words":
        for name, value in given.items():
            if isinstance(value, list | dict) or (isinstance(value, str) and value.split() != [value]):
                return f"`input: words` takes numbers and single words, which {name!r} is not"
    return None


def problem_with_expected(spec: Spec, expected: Any) -> str | None:
    if spec.output == "image":
        return "an image is judged by checker.py, so there is no `expected`"
    if spec.output in _GRID_FORMATS:
        return _problem_with_rows(expected, spec.output, rectangular=spec.rectangular)
    return None


def _problem_with_rows(value: Any, format: str, *, rectangular: bool) -> str | None:
    if not is_rows(value) and not (format == "text" and isinstance(value, str)):
        return f"expected {'text or ' * (format == 'text')}a list of rows. Put each row in quotes."
    rows = as_rows(value)
    width = max(map(len, rows), default=0)
    short = next((number for number, row in enumerate(rows) if len(row) < width), None)
    if not rectangular or short is None:
        return None
    problem = f"row {short + 1} is {len(rows[short])} wide, and the widest is {width}."
    if not any(row.endswith(" ") for row in rows):
        problem += " An editor may have trimmed the trailing spaces."
    return problem


def parse_typed(exercise: Exercise, text: str, name: str) -> Case:
    """The case that a user typed as a program's stdin."""
    model = next((case for case in exercise.cases if not case.must_fail), exercise.cases[0])
    property, keys = model.property, list(model.input)
    if exercise.spec.input in _GRID_FORMATS:
        # Blank lines at the end are an editor's doing. A lone newline is one empty row.
        given: dict[str, Any] = {keys[0]: text.rstrip("\n").split("\n") if text else []}
    elif exercise.spec.input == "words":
        words = text.split()
        if len(words) != len(keys):
            raise UsageError(f"{name}: expected {len(keys)} values ({' '.join(keys)}), found {len(words)}")
        given = {
            key: _like(model.input[key], word, f"{name}: {key}")
            for key, word in zip(keys, words, strict=True)
        }
    else:
        property, given = _parse_object(exercise, text, name)
    if problem := problem_with_input(exercise.spec, given):
        raise UsageError(f"{name}: {problem}")
    return Case(id=name, description=name, property=property, input=given)


def _like(model: Any, word: str, name: str) -> Any:
    if isinstance(model, str):
        return word
    try:
        return int(word) if type(model) is int else json.loads(word)
    except ValueError:
        raise UsageError(f"{name} should be a value like {json.dumps(model)}, not {word[:40]!r}") from None


def _parse_object(exercise: Exercise, text: str, name: str) -> tuple[str, dict[str, Any]]:
    try:
        given = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{name}: not JSON: {error}") from None
    property = exercise.properties[0]
    if isinstance(given, dict) and len(exercise.properties) > 1:
        property = given.pop("property", property)
    models = [case for case in exercise.cases if case.property == property]
    for model in models:
        if isinstance(given, dict) and set(given) == set(model.input):
            return property, {key: given[key] for key in model.input}
    model = (models or exercise.cases)[0]
    example = stdin_text(exercise, model.property, model.input).strip()
    raise UsageError(f"{name}: expected an object like {example[:200]}")


def label(spec: Spec, given: Mapping[str, Any]) -> str:
    """An input in a few characters: a grid's size, or the values."""
    if spec.input in _GRID_FORMATS:
        rows = as_rows(*given.values())
        return f"{max(map(len, rows), default=0)}×{len(rows)}"
    text = " ".join(json.dumps(value, ensure_ascii=False) for value in given.values())
    return clipped(text, 40)


def input_rows(exercise: Exercise, case: Case, spelling: Spelling) -> list[str]:
    """An input as people read it."""
    given = respell(case.input, spelling)
    if exercise.spec.input == "json":
        return [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in given.items()]
    return stdin_text(exercise, case.property, given).split("\n")[:-1]
