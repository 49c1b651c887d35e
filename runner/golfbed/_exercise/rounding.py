"""Tells when expected floats are rounded, and so need a tolerance."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from golfbed._model.exercise import Case

_ROUNDED_DECIMALS = range(2, 7)


def scalars(value: Any) -> Iterator[Any]:
    """Whatever in a JSON value is neither a list nor a mapping."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list | dict):
            waiting += value.values() if isinstance(value, dict) else value
        else:
            yield value


def rounded_to(cases: Sequence[Case]) -> int | None:
    """Floats are plainly rounded when most stop at the same few decimals. One like 0.25 may be exact."""
    floats = {each for case in cases for each in scalars(case.expected) if isinstance(each, float)}
    written = [Decimal(repr(each)) for each in floats if abs(each) < 1e15 and not each.is_integer()]
    places = {each: -int(each.as_tuple().exponent) for each in written}
    most = max(places.values(), default=0)
    inexact = sum(count == most and each != Decimal(float(each)) for each, count in places.items())
    return most if most in _ROUNDED_DECIMALS and inexact >= max(2, len(places) / 2) else None


def tolerance_for(decimals: int) -> str:
    """Half of the last decimal, and a hair more for an answer that lies exactly between two."""
    return f"0.{'0' * decimals}5001"
