"""Draws blindly between walls, and starts over at the first illegal move. The picture goes to walk.png.

Every legal walk is equally likely, but a crowded grid takes too many tries to finish.
"""

import random
from itertools import pairwise

from PIL import Image

Cell = complex  # x + yj, so that a direction is 1, 1j, -1 or -1j, and a turn is a multiplication

TURNS = (1, 1j, -1j)
PALETTE = [245, 245, 220, 0, 0, 0, 0, 0, 255]
BEIGE, BLACK, BLUE = range(3)
SQUARE = [complex(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def draw(w: int, h: int, s: int) -> None:
    walk: list[Cell] | None = None
    while walk is None:
        walk = attempt(w, h, s) if s else []
    picture(w, h, walk).save("walk.png")


def attempt(w: int, h: int, s: int) -> list[Cell] | None:
    """One blind walk, or None if it breaks a rule. Drawing a turn even at a crossing keeps it fair."""
    walk = [complex(random.randrange(w), random.randrange(h))]
    heading = random.choice((1, 1j, -1, -1j))
    entries: dict[Cell, tuple[complex, ...]] = {walk[0]: ()}  # the headings that may still enter a cell
    crossing = False
    while len(walk) < s:
        cell = walk[-1] + heading
        crossing = cell in entries
        if not (0 <= cell.real < w and 0 <= cell.imag < h) or (crossing and heading not in entries[cell]):
            return None
        turn = random.choice(TURNS)
        if crossing and turn != 1:
            return None
        entries[cell] = (heading * 1j, heading * -1j) if turn == 1 and not crossing else ()
        walk.append(cell)
        heading *= turn
    return None if crossing else walk


def picture(w: int, h: int, walk: list[Cell]) -> Image.Image:
    """Drags a square black brush along the pipe, with a blue line in its wake."""
    line = [5 * cell for cell in walk[:1]]
    line += [5 * a + (b - a) * pixel for a, b in pairwise(walk) for pixel in range(1, 6)]
    colours: dict[complex, int] = {}
    for number, point in enumerate(line):
        colours.update({point + offset: BLACK for offset in SQUARE})
        # Just past a corner, the brush covers the last three points of the line.
        colours.update(dict.fromkeys(line[max(number - 2, 0) : number + 1], BLUE))

    image = Image.new("P", (5 * w, 5 * h), BEIGE)
    image.putpalette(PALETTE)
    for point, colour in colours.items():
        image.putpixel((int(point.real) + 2, int(point.imag) + 2), colour)
    return image
