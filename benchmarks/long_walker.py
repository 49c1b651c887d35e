"""A solution to random-walk that follows any of the ten laws, perhaps with a fault that needs a long walk.

long_walks.py judges this file, with other values for the three settings.
"""

import random
from collections.abc import Iterator
from itertools import product

PROCESS, WRAPPED, FAULT = "backtrack", False, ""

Step = tuple[complex, complex]
"""A cell, and the heading with which the walk entered it."""

HEADINGS, TURNS = (1, 1j, -1, -1j), (1, 1j, -1j)
FAVOURED = {"prefers left after 8 steps": "left", "prefers east after 8 steps": "east"}.get(FAULT)


class Walk:
    def __init__(self, w: int, h: int, start: complex) -> None:
        self.w, self.h = w, h
        self.steps: list[Step] = [(start, 0)]
        self.visits = {start: [0]}

    def on_crossing(self) -> bool:
        return len(self.visits[self.steps[-1][0]]) > 1

    def ahead(self, heading: complex) -> complex | None:
        """The next cell that way, if it may be entered."""
        cell = self.steps[-1][0] + heading
        wrapped = complex(cell.real % self.w, cell.imag % self.h)
        if (cell != wrapped and not WRAPPED) or (self.on_crossing() and heading != self.steps[-1][1]):
            return None
        visits = self.visits.get(wrapped, [])
        if FAULT == "remembers only 20 steps":
            visits = [step for step in visits if step >= len(self.steps) - 20]
        if not visits:
            return wrapped
        if len(visits) > 1 or not 0 < visits[0] < len(self.steps) - 1:
            return None
        entered, left = self.steps[visits[0]][1], self.steps[visits[0] + 1][1]
        return wrapped if entered == left and (entered / heading).real == 0 else None

    def headings(self) -> list[complex]:
        """In a random order."""
        last = self.steps[-1][1]
        options = [last * turn for turn in TURNS] if last else list(HEADINGS)
        favoured = {"left": last * -1j, "east": 1}.get(FAVOURED or "") if len(self.steps) > 8 else None
        return sorted(options, key=lambda each: random.expovariate(2 if each == favoured else 1))

    def advance(self, cell: complex, heading: complex) -> None:
        self.visits.setdefault(cell, []).append(len(self.steps))
        self.steps.append((cell, heading))

    def back_up(self) -> None:
        self.visits[self.steps.pop()[0]].pop()


def completed(walk: Walk, s: int, headings: list[complex] | None = None) -> bool:
    if len(walk.steps) >= s:
        return not walk.on_crossing() or (FAULT == "may stop on a crossing after 20 steps" and s > 20)
    for heading in headings or walk.headings():
        if (cell := walk.ahead(heading)) is not None:
            walk.advance(cell, heading)
            if completed(walk, s):
                return True
            walk.back_up()
    return False


def tried(walk: Walk, s: int) -> bool:
    """One try without backing up."""
    while len(walk.steps) < s:
        headings = walk.headings()[:1] if PROCESS == "restart" else walk.headings()
        moves = [(cell, each) for each in headings if (cell := walk.ahead(each)) is not None]
        if PROCESS == "rechoose-last" and len(walk.steps) == s - 1:
            moves = [move for move in moves if not walk.visits.get(move[0])]
        if not moves:
            return False
        walk.advance(*moves[0])
    return not walk.on_crossing()


def random_walk(w: int, h: int, s: int) -> list[Step]:
    while True:
        walk = Walk(w, h, complex(random.randrange(w), random.randrange(h)))
        first = walk.headings()[:1] if PROCESS == "backtrack-pair" else None
        if completed(walk, s, first) if PROCESS.startswith("backtrack") else tried(walk, s):
            return walk.steps


def painting_order(steps: list[Step]) -> Iterator[int]:
    """Later pipes lie on top."""
    cells = [cell for cell, _ in steps]
    upper = [number for number, cell in enumerate(cells) if cell in cells[:number]]
    sunk = upper[2:] if FAULT == "goes under from its third crossing on" else []
    yield from sunk
    yield from (number for number in range(len(steps)) if number not in sunk)


def draw(w: int, h: int, s: int) -> bytes:
    cap = int(FAULT.split()[2]) if FAULT.startswith("stops at") else s
    steps = random_walk(w, h, min(s, cap)) if s else []
    pixels = bytearray(25 * w * h)
    for number in painting_order(steps):
        cell, entered = steps[number]
        arms = [-entered, *(heading for _, heading in steps[number + 1 : number + 2])]
        core = [reach * arm for arm in arms for reach in (0, 1, 2)]
        walls = [point + complex(*offset) for point in core for offset in product((-1, 0, 1), repeat=2)]
        for grey, points in ((1, walls), (2, core)):
            for point in points:
                if max(abs(point.real), abs(point.imag)) <= 2:
                    pixel = 5 * cell + point + 2 + 2j
                    pixels[int(pixel.imag) * 5 * w + int(pixel.real)] = grey
    return b"P5 %d %d 2\n" % (5 * w, 5 * h) + pixels
