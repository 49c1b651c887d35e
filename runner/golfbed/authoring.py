"""The types and helpers for an exercise's optional Python files. docs/exercises.md lists their functions."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["Box", "Input", "Law", "Outcome", "Picture", "Rejected", "shrink_grid"]

Input: TypeAlias = Mapping[str, Any]
"""A case's `input`, as the canonical data spells it."""

Outcome: TypeAlias = Hashable
"""What a right answer amounts to. Answers that a law counts as the same have equal outcomes."""

Law: TypeAlias = Mapping[Any, float]
"""The weight of each possible outcome. The weights need not add up to 1."""


class Picture(NamedTuple):
    """The answer that a checker gets when the exercise's output is `image`."""

    pixels: NDArray[Any]
    """Unsigned integers, height × width × channels: grey, RGB or RGBA. Colours are premultiplied by alpha."""
    maximum: int
    """The value of a channel at full strength, at most 65535."""


class Box(NamedTuple):
    """A part of a picture, in pixels from its top left corner."""

    left: int
    top: int
    width: int
    height: int


class Rejected(Exception):
    """Raised by a checker: the answer is wrong. Reports mark `box` in the picture."""

    def __init__(self, reason: str, box: Box | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.box = box


def shrink_grid(rows: Sequence[str], empty: str = " ") -> Iterator[list[str]]:
    """Simpler rectangles of at least 1×1: bands of rows or columns cut out, then single cells emptied."""
    height, width = len(rows), len(rows[0]) if rows else 0
    band = max(height, width) // 2
    while band:
        if band < height:
            for top in range(0, height, band):
                yield [*rows[:top], *rows[top + band :]]
        if band < width:
            for left in range(0, width, band):
                yield [row[:left] + row[left + band :] for row in rows]
        band //= 2
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if cell != empty:
                yield [*rows[:y], row[:x] + empty + row[x + 1 :], *rows[y + 1 :]]
