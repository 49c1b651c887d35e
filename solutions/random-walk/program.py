"""Reads `w h s` and prints a random pipe as a plain PPM image. It backtracks, and the edges wrap around."""

import random
import sys

Cell = tuple[int, int]  # (x, y)
Direction = tuple[int, int]  # (dx, dy)
Step = tuple[Cell, Direction]  # a cell, and the direction in which the walk entered it

DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
NOWHERE = (0, 0)  # the direction of the first step
BEIGE, BLACK, BLUE = "245 245 220", "0 0 0", "0 0 255"


def random_walk(w: int, h: int, s: int) -> list[Step]:
    """Tries the choices at each step in a random order, and backs up when they run out."""
    walk: list[Step] = []
    visits: dict[Cell, list[int]] = {(x, y): [] for x in range(w) for y in range(h)}

    def on_crossing() -> bool:
        return bool(walk) and len(visits[walk[-1][0]]) == 2

    def can_cross(number: int, direction: Direction) -> bool:
        """Did the walk go straight through at this step, at a right angle to the direction?"""
        dx, dy = direction
        in_and_out = [heading for _, heading in walk[number : number + 2]]
        return in_and_out in ([(dy, dx)] * 2, [(-dy, -dx)] * 2)

    def next_steps() -> list[Step]:
        (x, y), heading = walk[-1]
        directions = [heading] if on_crossing() else DIRECTIONS
        steps = [(((x + dx) % w, (y + dy) % h), (dx, dy)) for dx, dy in directions]
        return [(cell, way) for cell, way in steps if all(can_cross(n, way) for n in visits[cell])]

    untried = [shuffled([(cell, NOWHERE) for cell in visits])]
    while len(walk) < s or on_crossing():
        if untried[-1]:
            cell, direction = untried[-1].pop()
            visits[cell].append(len(walk))
            walk.append((cell, direction))
            untried.append(shuffled(next_steps()) if len(walk) < s else [])
        else:
            cell, _ = walk.pop()
            visits[cell].pop()
            untried.pop()
    return walk


def shuffled(steps: list[Step]) -> list[Step]:
    return random.sample(steps, len(steps))


def paint(w: int, h: int, walk: list[Step]) -> list[list[str]]:
    """Rows of pixels. Steps are painted in order, so the later pipe lies on top."""
    rows = [[BEIGE] * (5 * w) for _ in range(5 * h)]
    for number, ((x, y), (dx, dy)) in enumerate(walk):
        openings = [(-dx, -dy)] + [onward for _, onward in walk[number + 1 : number + 2]]
        core = {(2 + reach * across, 2 + reach * down) for across, down in openings for reach in range(3)}
        wall = {(i + di, j + dj) for i, j in core for di in (-1, 0, 1) for dj in (-1, 0, 1)}
        for i, j in wall:
            if 0 <= i < 5 and 0 <= j < 5:
                rows[5 * y + j][5 * x + i] = BLUE if (i, j) in core else BLACK
    return rows


def main() -> None:
    w, h, s = map(int, sys.stdin.read().split())
    print("P3", 5 * w, 5 * h, 255)
    for row in paint(w, h, random_walk(w, h, s)):
        print("\n".join(row))


if __name__ == "__main__":
    main()
