"""Direction Changers by pointer doubling over the stops: the cells that are not spaces.

A leg runs from a letter to the stop next to it in row order or in column order. That gives each letter
one successor, and squaring that map finds all that the starts reach in a logarithmic number of rounds.
The legs are then painted as runs, so no step of any path is ever taken alone.
"""

import numpy as np
from numpy.typing import NDArray

Characters = NDArray[np.uint8]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

SPACE, TRAIL, END = b" .*"


def trace(grid: str) -> str:
    """The grid, with the path from every start drawn in."""
    picture = parse(grid)
    height, width = picture.shape
    is_space = picture == SPACE
    stops = np.flatnonzero(~is_space)
    contents = picture.ravel()[stops]
    validate(picture, contents)

    up, down, left, right = (among(contents, letters) for letters in (b"Uu", b"Dd", b"Ll", b"Rr"))
    y, x = np.divmod(stops, width)
    # On keys of 16 bits or fewer, a stable sort is a radix sort.
    by_column = np.argsort(x.astype(np.min_scalar_type(width)), kind="stable")
    rank = np.empty_like(by_column)
    rank[by_column] = np.arange(stops.size)
    successor = np.where(up | down, by_column[rank + down - up], np.arange(stops.size) + right - left)
    reached = reachable(among(contents, b"UDLR"), successor)

    across = legs(stops, reached & right, reached & left, picture.size)
    along = legs(
        (x * height + y)[by_column], (reached & down)[by_column], (reached & up)[by_column], picture.size
    )
    on_trail = across.reshape(height, width)
    on_trail |= along.reshape(width, height).T
    on_trail &= is_space
    drawn = on_trail.view(np.uint8).ravel()
    drawn *= TRAIL - SPACE
    drawn += picture.ravel()

    is_letter = up | down | left | right
    blocked = reached & is_letter & ~is_letter[successor]
    step = width * down - width * up + right - left
    ends = stops[successor[blocked]] - step[blocked]
    drawn[ends[drawn[ends] == TRAIL]] = END
    return str(drawn[:-1].data, "ascii")


def reachable(starts: Mask, successor: Indices) -> Mask:
    """The stops that the starts lead to. Each round doubles the length of the jumps."""
    reached, jump = starts.copy(), successor
    while not reached[landings := jump[reached]].all():
        reached[landings] = True
        jump = jump[jump]
    return reached


def legs(stops: Indices, forward: Mask, backward: Mask, size: int) -> Mask:
    """The cells from each stop up to the next, wherever a path leaves one of the two for the other."""
    return np.repeat(forward | np.roll(backward, -1), np.diff(stops, append=size))


def among(contents: Characters, characters: bytes) -> Mask:
    """Which of the contents are one of these characters."""
    table = np.zeros(256, np.bool_)
    table[list(characters)] = True
    return table.take(contents)


def parse(grid: str) -> Characters:
    """The grid's bytes as a matrix, with the newlines as its last column."""
    text = (grid + "\n").encode("ascii", "replace")
    width = text.index(b"\n") + 1
    if len(text) % width:
        raise ValueError("the rows differ in length")
    return np.frombuffer(text, np.uint8).reshape(-1, width)


def validate(picture: Characters, contents: Characters) -> None:
    """Raise ValueError unless the frame is whole and every other stop is a letter."""
    height, width = picture.shape
    edge = b"+" + b"-" * (width - 3) + b"+\n"
    if (
        height < 2
        or not picture[0].tobytes() == picture[-1].tobytes() == edge
        or picture[1:-1, [0, -2, -1]].tobytes() != b"||\n" * (height - 2)
    ):
        raise ValueError("the frame is broken")
    frame_size = 2 * width + 3 * (height - 2)
    if np.count_nonzero(among(contents, b"UDLRudlrX")) != contents.size - frame_size:
        raise ValueError("unknown character inside the frame")
