"""Flower Field: label each empty cell of a garden with the number of flowers around it."""

from collections import Counter

Garden = list[str]  # Rows of equal length, from the top.
Cell = tuple[int, int]  # An (x, y) position.

FLOWER, EMPTY = "*", " "


def annotate(garden: Garden) -> Garden:
    """The garden, with each empty cell that touches flowers replaced by their number."""
    validate(garden)
    counts = Counter(cell for flower in flowers(garden) for cell in neighbours(flower))
    return [
        "".join(label(content, counts.get((x, y), 0)) for x, content in enumerate(row))
        for y, row in enumerate(garden)
    ]


def flowers(garden: Garden) -> list[Cell]:
    """The cells that hold a flower."""
    return [(x, y) for y, row in enumerate(garden) for x, content in enumerate(row) if content == FLOWER]


def neighbours(cell: Cell) -> list[Cell]:
    """The eight cells around this one. Those outside the garden are counted, but never looked up."""
    x, y = cell
    return [(x - 1, y - 1), (x, y - 1), (x + 1, y - 1),
            (x - 1, y),                 (x + 1, y),
            (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)]  # fmt: skip


def label(content: str, count: int) -> str:
    """What a cell shows when `count` flowers touch it."""
    return str(count) if content == EMPTY and count > 0 else content


def validate(garden: Garden) -> None:
    """Raise ValueError unless the garden is a rectangle of flowers and empty cells."""
    if len({len(row) for row in garden}) > 1:
        raise ValueError("the rows differ in length")
    if unknown := set("".join(garden)) - {FLOWER, EMPTY}:
        raise ValueError(f"unknown character {min(unknown)!r}")
