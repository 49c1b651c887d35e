"""Draw a random pipe of `s` steps on a walled grid of `w × h` cells, by backtracking."""

import random
from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from PIL import Image, ImageDraw

Cell = tuple[int, int]  # (x, y), counted from the top left
Direction = tuple[int, int]  # (dx, dy)

DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
BEIGE, BLACK, BLUE = (245, 245, 220), (0, 0, 0), (0, 0, 255)
TILE = 5  # pixels along the side of a cell


def draw(w: int, h: int, s: int) -> Image.Image:
    """A picture of a random walk. Steps are painted in order, so the later pipe lies on top."""
    walk = random_walk(set(product(range(w), range(h))), s)
    image = Image.new("RGB", (TILE * w, TILE * h), BEIGE)
    for step, cell in enumerate(walk.cells):
        paint_pipe(image, cell, walk.openings(step))
    return image


class Walk:
    """The cells visited, in order. A crossing is listed twice."""

    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.visits: defaultdict[Cell, list[int]] = defaultdict(list)  # the steps spent in each cell

    def advance(self, cell: Cell) -> None:
        self.visits[cell].append(len(self.cells))
        self.cells.append(cell)

    def back_up(self) -> None:
        self.visits[self.cells.pop()].pop()

    def on_crossing(self) -> bool:
        return bool(self.cells) and len(self.visits[self.cells[-1]]) == 2

    def openings(self, step: int) -> set[Direction]:
        """The sides through which the pipe passes at this step: two, or fewer at an end."""
        joined = [other for other in (step - 1, step + 1) if 0 <= other < len(self.cells)]
        return {towards(self.cells[step], self.cells[other]) for other in joined}


def random_walk(grid: set[Cell], s: int) -> Walk:
    """Try the choices at each step in a random order, and back up when they run out."""
    walk = Walk()
    untried = [shuffled(grid)]  # a list for each step; recursion would overflow on a long walk
    while len(walk.cells) < s or walk.on_crossing():
        if untried[-1]:
            walk.advance(untried[-1].pop())
            untried.append(shuffled(next_cells(walk, grid)) if len(walk.cells) < s else [])
        else:
            walk.back_up()
            untried.pop()
    return walk


def next_cells(walk: Walk, grid: set[Cell]) -> list[Cell]:
    """Where the walk may go next. From a crossing, that is only straight on."""
    head = walk.cells[-1]
    directions = [towards(walk.cells[-2], head)] if walk.on_crossing() else DIRECTIONS
    moves = [(neighbour(head, direction), direction) for direction in directions]
    return [cell for cell, direction in moves if cell in grid and can_enter(walk, cell, direction)]


def can_enter(walk: Walk, cell: Cell, direction: Direction) -> bool:
    """Is the cell empty, or does it hold just one straight pipe, at a right angle to the direction?"""
    dx, dy = direction
    pipes = [walk.openings(step) for step in walk.visits[cell]]
    return pipes in ([], [{(dy, dx), (-dy, -dx)}])


def paint_pipe(image: Image.Image, cell: Cell, openings: set[Direction]) -> None:
    """Paint a blue line from the middle of the cell to each opening, inside a black border."""
    canvas = ImageDraw.Draw(image)
    x, y = (TILE * coordinate + TILE // 2 for coordinate in cell)
    arms = [(x, y, x + 2 * dx, y + 2 * dy) for dx, dy in openings]
    canvas.rectangle((x - 1, y - 1, x + 1, y + 1), BLACK)
    for arm in arms:
        canvas.line(arm, BLACK, width=3)
    canvas.point((x, y), BLUE)
    for arm in arms:
        canvas.line(arm, BLUE)


def neighbour(cell: Cell, direction: Direction) -> Cell:
    return cell[0] + direction[0], cell[1] + direction[1]


def towards(origin: Cell, target: Cell) -> Direction:
    return target[0] - origin[0], target[1] - origin[1]


def shuffled(cells: Iterable[Cell]) -> list[Cell]:
    result = list(cells)
    random.shuffle(result)
    return result
