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


def compare_values(
    expected: Any, got: Any, tolerance: float, place: tuple[int | str, ...] = (), *, typed: bool = True
) -> None:
    """JSON values. Only an expected float has a tolerance. If `typed`, `true` is not 1."""
    if isinstance(expected, list) and isinstance(got, list):
        for index, (wanted, item) in enumerate(zip(expected, got, strict=False)):
            compare_values(wanted, item, tolerance, (*place, index), typed=typed)
        if len(expected) != len(got):
            why = note("item_count", path=_path(place), expected=len(expected), got=len(got))
            raise Wrong(why, _cell((*place, min(len(expected), len(got)))))
    elif isinstance(expected, dict) and isinstance(got, dict):
        for key in (*expected, *got):
            if key not in got or key not in expected:
                raise Wrong(note("key", path=_path(place), key=brief(key), missing=key not in got))
        for key in got:
            compare_values(expected[key], got[key], tolerance, (*place, key), typed=typed)
    elif not _same_scalar(expected, got, tolerance, typed):
        raise Wrong(note("value", path=_path(place), expected=brief(expected), got=brief(got)), _cell(place))


def _path(place: tuple[int | str, ...]) -> str:
    return "".join(f"[{brief(step)}]" for step in place)


def _cell(place: tuple[int | str, ...]) -> tuple[int, int] | None:
    """Where that is, if the value is a grid."""
    match place:
        case (int(y), int(x)):
            return y, x
        case (int(y),):
            return y, 0
    return None


def _same_scalar(expected: Any, got: Any, tolerance: float, typed: bool) -> bool:
    if typed and (isinstance(expected, bool) or isinstance(got, bool)):
        return expected is got
    if isinstance(expected, float) and isinstance(got, int | float):
        return is_close(expected, got, tolerance)
    return bool(expected == got)


def is_close(expected: float, got: float, tolerance: float) -> bool:
    try:
        close = math.isclose(expected, got, rel_tol=_RELATIVE_TOLERANCE, abs_tol=tolerance)
    except OverflowError:
        return False
    return close or (math.isnan(expected) and math.isnan(got))
