"""The ways in which a run may have answered, under the comparisons that allow more than one."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from golfbed._formats.literals import TooDeep, literal
from golfbed._model.run import Printed, PrintedItems, Run

LENIENT = ("loose", "unordered", "truthy", "tokens")

Way = tuple[str, Any]
"""A name, and the answer that way."""


def printed_ways(run: Run, compare: str) -> Iterator[Way]:
    text = run.stdout.decode(errors="surrogateescape").replace("\r\n", "\n")
    yield "text", Printed(text)
    if compare in ("loose", "unordered"):
        yield "items", PrintedItems(text)
        if (value := printed_literal(run)) is not UNSET:
            yield "literal", value


def printed_literal(run: Run) -> Any:
    try:
        return literal(run.stdout.decode(errors="surrogateescape"))
    except TooDeep:
        return UNSET
