"""Turns a failed assessment into data that a report can show."""

from typing import Any

from msgspec import UNSET

from golfbed._judging.assessment import Assessment, Assessor
from golfbed._judging.comparison import brief
from golfbed._model.scorecard import Failure
from golfbed._workspace.formats import input_rows, respell
from golfbed.authoring import Rejected

_KEPT_ROWS = 2000
_KEPT_COLUMNS = 4000
_KEPT_DEBUG = 2000
_KEPT_PIXELS = 1 << 22


def printable(text: str) -> str:
    """Text that can be encoded: a byte that was not UTF-8 shows as its escape."""
    try:
        return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
    except UnicodeError:
        return text.encode(errors="backslashreplace").decode()


def exhibit(
    assessor: Assessor, assessment: Assessment, title: str, source: tuple[str, str] = ("", "")
) -> Failure:
    """`source` is the name under which the file ran, and the name that its author knows."""
    case, run, output = assessment.case, assessment.run, assessor.spec.output
    expected = got = picture = None
    if case.expected is not UNSET and not case.must_fail:
        expected = _rows(assessor.expected(case), output)
    if output == "image":
        picture = _picture(assessment.answer)
    elif assessment.answer is not UNSET:
        got = _rows(assessment.answer, output)
    stdout_is_answer = (
        assessment.answer == run.stdout if output == "image" else got is not None and not assessor.is_function
    )
    return Failure(
        case=printable(title),
        case_id=case.id,
        seed=case.seed,
        input=respell(case.input, assessor.spelling),
        input_rows=_kept(input_rows(assessor.exercise, case, assessor.spelling)),
        expected_rows=expected,
        got_rows=got,
        cell=assessment.cell,
        picture=picture,
        box=None if assessment.box is None else (*assessment.box,),
        debug="" if stdout_is_answer else _text(run.stdout[:_KEPT_DEBUG]),
        stderr=_text(run.stderr[-_KEPT_DEBUG:]).replace(*source),
    )


def _text(data: bytes) -> str:
    return data.decode(errors="backslashreplace")


def _kept(rows: list[str]) -> tuple[str, ...]:
    return tuple(printable(row[:_KEPT_COLUMNS]) for row in rows[:_KEPT_ROWS])


def _rows(value: Any, output: str) -> tuple[str, ...]:
    if output != "json":
        return _kept(value)
    if len(brief(value, 41)) > 40 and isinstance(value, list | dict):
        items = (
            [{key: item} for key, item in value.items()]
            if isinstance(value, dict)
            else [[item] for item in value]
        )
        opening, closing = "{}" if isinstance(value, dict) else "[]"
        return _kept(
            [opening, *(" " + brief(item, _KEPT_COLUMNS)[1:-1] for item in items[:_KEPT_ROWS]), closing]
        )
    return _kept([brief(value, _KEPT_COLUMNS)])


def _picture(answer: Any) -> bytes | None:
    from golfbed._judging.images import decode, to_png

    try:
        picture = None if answer is UNSET else decode(answer)
    except Rejected:
        return None
    return to_png(picture) if picture and picture.pixels[..., 0].size <= _KEPT_PIXELS else None
