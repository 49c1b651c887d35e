"""Flower Field by adding shifted slices of one flat array of bytes.

The rows lie end to end with an empty cell between them, so a cell's neighbours are at fixed offsets.
A 3×3 sum is separable: sum across, then sum those sums down. That takes four additions, not eight.
"""

import numpy as np

FLOWER, EMPTY, ZERO = b"* 0"


def annotate(garden: list[str]) -> list[str]:
    """The garden, with each empty cell that touches flowers replaced by their number."""
    if not garden:
        return []
    width = len(garden[0])
    if set(map(len, garden)) != {width}:
        raise ValueError("the rows differ in length")
    stride = width + 1
    margin = " " * stride
    padded = np.frombuffer(" ".join([margin, *garden, margin]).encode(), np.uint8)
    is_flower, is_empty = padded == FLOWER, padded == EMPTY
    if np.count_nonzero(is_flower) + np.count_nonzero(is_empty) != padded.size:
        raise ValueError("a cell is neither a flower nor empty")

    flowers = is_flower.view(np.uint8)
    across = flowers[:-2] + flowers[1:-1]
    across += flowers[2:]
    counts = across[: -2 * stride] + across[stride:-stride]
    counts += across[2 * stride :]

    # Arithmetic in place is several times faster than np.where or a lookup table.
    inside = slice(stride + 1, -stride - 1)
    counts *= is_empty[inside].view(np.uint8)
    labels = (counts > 0).view(np.uint8)
    labels *= ZERO - EMPTY
    labels += counts
    labels += padded[inside]

    text = str(labels.data, "ascii")
    return [text[first : first + width] for first in range(0, stride * len(garden), stride)]
