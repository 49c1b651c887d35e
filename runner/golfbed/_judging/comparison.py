"""Where an answer first differs from the expected one."""

import json
import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from golfbed._workspace.text import clipped

_RELATIVE_TOLERANCE = 1e-9


class Difference(Struct, frozen=True):
    message: str
    cell: tuple[int, int] | None = None


def compare_rows(expected: Sequence[str], got: Sequence[str]) -> Difference | None:
    for y, (wanted, row) in enumerate(zip(expected, got, strict=False)):
        if wanted != row:
            pairs = enumerate(zip(wanted, row, strict=False))
            x = next((x for x, (a, b) in pairs if a != b), min(len(wanted), len(row)))
            cells = (repr(each[x]) if x < len(each) else "the end of the row" for each in (wanted, row))
            return Difference("row {}, column {}: expected {}, got {}".format(y + 1, x + 1, *cells), (y, x))
    if len(expected) != len(got):
        message = f"expected {len(expected)} row{'s' * (len(expected) != 1)}, got {len(got)}"
        return Difference(message, (min(len(expected), len(got)), 0))
    return None


def compare_values(expected: Any, got: Any, tolerance: float, path: str = "") -> Difference | None:
    """JSON values. Only an expected float has a tolerance, and `true` is not 1."""
    place = f"at {path}: " if path else ""
    if isinstance(expected, list) and isinstance(got, list):
        for index, (wanted, item) in enumerate(zip(expected, got, strict=False)):
            if difference := compare_values(wanted, item, tolerance, f"{path}[{index}]"):
                return difference
        if len(expected) != len(got):
            return Difference(
                f"{place}expected {len(expected)} item{'s' * (len(expected) != 1)}, got {len(got)}"
            )
        return None
    if isinstance(expected, dict) and isinstance(got, dict):
        for key in (*expected, *got):
            if key not in got or key not in expected:
                return Difference(
                    f"{place}the key {brief(key)} is {'not expected' if key in got else 'missing'}"
                )
        differences = (
            compare_values(expected[key], got[key], tolerance, f"{path}[{brief(key)}]") for key in got
        )
        return next(filter(None, differences), None)
    if _same_scalar(expected, got, tolerance):
        return None
    return Difference(f"{place}expected {brief(expected)}, got {brief(got)}")


def _same_scalar(expected: Any, got: Any, tolerance: float) -> bool:
    if isinstance(expected, bool) or isinstance(got, bool):
        return expected is got
    if isinstance(expected, float) and isinstance(got, int | float):
        try:
            close = math.isclose(expected, got, rel_tol=_RELATIVE_TOLERANCE, abs_tol=tolerance)
        except OverflowError:
            return False
        return close or (math.isnan(expected) and math.isnan(got))
    return bool(expected == got)


def brief(value: Any, width: int = 80) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False)
    except (RecursionError, ValueError):
        text = "a value nested too deeply to show"
    return clipped(text, width)
