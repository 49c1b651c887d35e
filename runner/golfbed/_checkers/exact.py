"""Raises Wrong where an answer first differs from the expected one."""

import math
from collections.abc import Sequence
from typing import Any

from golfbed._model.notes import Wrong, brief, note

_RELATIVE_TOLERANCE = 1e-9


def compare_rows(expected: Sequence[str], got: Sequence[str]) -> None:
    if expected == got:
        return
    for y, (wanted, row) in enumerate(zip(expected, got, strict=False)):
        if wanted != row:
            pairs = enumerate(zip(wanted, row, strict=False))
            x = next((x for x, (a, b) in pairs if a != b), min(len(wanted), len(row)))
            cells = [repr(each[x]) if x < len(each) else None for each in (wanted, row)]
            raise Wrong(note("cell", row=y + 1, column=x + 1, expected=cells[0], got=cells[1]), (y, x))
    if len(expected) != len(got):
        raise Wrong(
            note("row_count", expected=len(expected), got=len(got)), (min(len(expected), len(got)), 0)
        )


def compare_values(expected: Any, got: Any, tolerance: float, path: str = "") -> None:
    """JSON values. Only an expected float has a tolerance, and `true` is not 1."""
    if isinstance(expected, list) and isinstance(got, list):
        for index, (wanted, item) in enumerate(zip(expected, got, strict=False)):
            compare_values(wanted, item, tolerance, f"{path}[{index}]")
        if len(expected) != len(got):
            raise Wrong(note("item_count", path=path, expected=len(expected), got=len(got)))
    elif isinstance(expected, dict) and isinstance(got, dict):
        for key in (*expected, *got):
            if key not in got or key not in expected:
                raise Wrong(note("key", path=path, key=brief(key), missing=key not in got))
        for key in got:
            compare_values(expected[key], got[key], tolerance, f"{path}[{brief(key)}]")
    elif not _same_scalar(expected, got, tolerance):
        raise Wrong(note("value", path=path, expected=brief(expected), got=brief(got)))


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
