"""What the NumPy solution of flower-field is timed against."""

import numpy as np
from scipy.signal import convolve2d


def plain_loop(garden: list[str]) -> list[str]:
    """The usual first solution of flower-field: every empty cell looks at its neighbours."""
    height, width = len(garden), len(garden[0])
    rows = []
    for y in range(height):
        row = []
        for x in range(width):
            if garden[y][x] == "*":
                row.append("*")
                continue
            count = 0
            for near_y in range(max(y - 1, 0), min(y + 2, height)):
                for near_x in range(max(x - 1, 0), min(x + 2, width)):
                    if garden[near_y][near_x] == "*":
                        count += 1
            row.append(str(count) if count else " ")
        rows.append("".join(row))
    return rows


def convolution(garden: list[str]) -> list[str]:
    """flower-field by SciPy, with its text converted in bulk too."""
    width = len(garden[0])
    flowers = np.frombuffer("".join(garden).encode(), np.uint8).reshape(-1, width) == ord("*")
    counts = convolve2d(flowers.view(np.uint8), np.ones((3, 3), np.uint8), mode="same")
    labels = np.frombuffer(b" 123456789", np.uint8).take(counts)
    text = np.where(flowers, ord("*"), labels).tobytes().decode()
    return [text[first : first + width] for first in range(0, len(text), width)]
