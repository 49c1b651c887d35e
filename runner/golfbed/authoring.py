"""The API for an exercise's optional Python files. Each function below is found by its name.

generator.py
    generate(rng: Random) -> Iterator[Input]          valid inputs without end, the awkward ones first
    shrink(given: Input) -> Iterator[Input]           smaller valid inputs, the boldest cuts first
    validate(given: Input) -> None                    raises ValueError for a bad input that a user typed
    sampled_input(rng: Random) -> Input               one more input for the distribution test
    workload(name: str, size: int, rng: Random) -> Input        an input for `bench`
checker.py
    check(given: Input, answer) -> Outcome            raises Rejected for a wrong answer
laws.py
    laws(given: Input) -> Mapping[str, Law]           the accepted distributions, by name; raises
                                                      OverflowError if they are too large to work out
    features(given: Input, outcome: Outcome) -> Mapping[str, Hashable]     coarser views of an outcome
    allows(law: str, given: Input, outcome: Outcome) -> bool    asked of every answer, sampled or not
animation.py
    frames(given: Input, rng: Random) -> Iterator[PIL.Image.Image]         for `solve --animate`

The files of one exercise import each other relatively: `from .tiles import TILES`.
"""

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
