"""Flower Field by adding shifted slices of one flat array of bytes.

The rows lie end to end with an empty cell between them, so a cell's neighbours are at fixed offsets.
A 3×3 sum is separable: sum across, then sum those sums down. That takes four additions, not eight.

The garden is taken in bands. Their arrays stay in the processor's cache, and each band reuses the memory
of the last, where arrays of the whole garden would need new pages from the system.
"""

from itertools import count
from operator import itemgetter

import numpy as np

# As arrays, which NumPy need not convert for every band. DIGITS is the distance from " " to "0".
FLOWER, EMPTY, DIGITS, NONE = (np.array(code, np.uint8) for code in (ord("*"), ord(" "), 16, 0))
BAND_CELLS = 60_000
FEWEST_BAND_ROWS = 8


def annotate(garden: list[str]) -> list[str]:
    """The garden, with each empty cell that touches flowers replaced by their number."""
    if not garden:
        return []
    width = len(garden[0])
    if set(map(len, garden)) != {width}:
        raise ValueError("the rows differ in length")
    stride, margin = width + 1, " " * width
    height = max(FEWEST_BAND_ROWS, min(len(garden), BAND_CELLS // stride))
    cut_rows = itemgetter(*map(slice, range(0, height * stride, stride), count(width, stride)))
    rows, annotated = [margin, *garden, margin], []
    for top in range(0, len(garden), height):
        annotated += cut_rows(annotate_band(rows[top : top + height + 2], stride))
    del annotated[len(garden) :]  # The last band may be short.
    return annotated


def annotate_band(rows: list[str], stride: int) -> str:
    """The annotated rows, end to end. The first and the last are there only as neighbours."""
    padded = np.frombuffer(" ".join(["", *rows, ""]).encode(), np.uint8)
    is_flower, is_empty = padded == FLOWER, padded == EMPTY
    if (is_flower | is_empty).argmin():  # Quicker than all(), and cell 0 is a separator.
        raise ValueError("a cell is neither a flower nor empty")

    flowers = is_flower.view(np.uint8)
    across = flowers[:-2] + flowers[1:-1]
    across += flowers[2:]
    above, level, below = across[: -2 * stride], across[stride:-stride], across[2 * stride :]
    counts = np.add(above, level, out=flowers[: level.size])
    counts += below

    # Arithmetic in place is several times faster than np.where or a lookup table.
    inside = slice(stride + 1, -stride - 1)
    counts *= is_empty[inside].view(np.uint8)
    labels = np.not_equal(counts, NONE, out=is_empty[: counts.size]).view(np.uint8)
    labels *= DIGITS
    labels += counts
    labels += padded[inside]
    return str(labels.data, "ascii")
