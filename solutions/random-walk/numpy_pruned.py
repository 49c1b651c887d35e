"""Backtracking between walls, pruned on bitboards, and drawn from an atlas of tiles.

The search leaves out only branches that provably hold no complete walk. So each choice is still uniform
among those that can be completed, exactly as in plain backtracking.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = int  # a set of the lattice's points, one bit each
Situation: TypeAlias = tuple[Points, Points, int, int]  # all that matters for the rest of a walk

UNBOUNDED = sys.maxsize
PATIENCE = 16  # how much backing up it takes before bounds are worth their cost
ROOMY = 6  # with this many reachable points for each step to go, a bound hardly ever cuts
MEMORY_BITS = 1 << 28  # roughly, for the remembered situations

NORTH, EAST, SOUTH, WEST, STUB, VERTICAL_ON_TOP = 1, 2, 4, 8, 16, 32
CROSSING = NORTH | EAST | SOUTH | WEST
COLOURS = {".": (245, 245, 220), "#": (0, 0, 0), "o": (0, 0, 255)}
SHEET = """
    ..... .#o#. ..... .#o#. ..... .#o#. ..... ..... .#o#. ..... ..... .#o#. ..... .#o#.
    ..... .#o#. .#### .#o## .###. .#o#. .#### ####. ##o#. ##### ####. ##### .###. ##o##
    ..... .#o#. .#ooo .#ooo .#o#. .#o#. .#ooo ooo#. ooo#. ooooo ooo#. ooooo .#o#. o#o#o
    ..... .###. .#### .#### .#o#. .#o#. .#o## ####. ####. ##### ##o#. ##### .###. ##o##
    ..... ..... ..... ..... .#o#. .#o#. .#o#. ..... ..... ..... .#o#. .#o#. ..... .#o#.
"""
SHEET_CODES = [sides for sides in range(16) if sides.bit_count() != 3] + [STUB, CROSSING | VERTICAL_ON_TOP]

ATLAS = np.zeros((max(SHEET_CODES) + 1, 5, 5, 3), np.uint8)
ATLAS[SHEET_CODES] = np.reshape([COLOURS[c] for c in SHEET if c in COLOURS], (5, -1, 5, 3)).swapaxes(0, 1)


def draw(w: int, h: int, s: int) -> NDArray[np.uint8]:
    tiles = np.zeros((h, w), np.intp)
    if s:
        lattice = Lattice(w, h)
        y, x = np.divmod(random_walk(lattice, s), lattice.stride)
        lay_pipe(tiles, x // 2, y // 2)
    return ATLAS.take(tiles, axis=0).swapaxes(1, 2).reshape(5 * h, 5 * w, 3)


def lay_pipe(tiles: NDArray[np.intp], x: NDArray[np.intp], y: NDArray[np.intp]) -> None:
    """Gives each cell of the walk the code of its tile."""
    side_towards = np.array([[0, NORTH, 0], [WEST, 0, EAST], [0, SOUTH, 0]])
    dx, dy = np.diff(x), np.diff(y)
    sides = np.full(len(x), STUB if len(x) == 1 else 0)
    sides[:-1] |= side_towards[1 + dy, 1 + dx]
    sides[1:] |= side_towards[1 - dy, 1 - dx]
    _, first_visits = np.unique(y * tiles.shape[1] + x, return_index=True)
    on_top = np.ones(len(x), bool)
    on_top[first_visits] = False
    sides[on_top & (sides == NORTH | SOUTH)] |= VERTICAL_ON_TOP
    np.bitwise_or.at(tiles, (y, x), sides)


class Lattice:
    """The grid at twice its resolution: cells, the links between them, and the gaps at their corners.

    The points are numbered row by row, with a margin so that no shift leads from one row into the next.
    """

    def __init__(self, w: int, h: int) -> None:
        self.w, self.h = w, h
        self.stride = stride = 2 * w + 2
        self.headings = (1, -1, stride, -stride)
        self.everything = (1 << stride * (2 * h + 1)) - 1
        row = int("10" * w, 2)
        self.cells = cells = sum(row << stride * (2 * y + 1) for y in range(h))
        self.links = (cells << 1 & cells >> 1) | (cells << stride & cells >> stride)
        self.gaps = (cells << 1 | cells >> 1) << stride | (cells << 1 | cells >> 1) >> stride
        alternate = int("0010" * w, 2)
        self.black = cells & sum(alternate << stride * (2 * y + 1) + y % 2 * 2 for y in range(h))

    def position(self, x: int, y: int) -> int:
        return (2 * y + 1) * self.stride + 2 * x + 1

    def beside(self, points: Points) -> Points:
        return points << 1 | points >> 1 | points << self.stride | points >> self.stride

    def flood(self, points: Points, within: Points) -> Points:
        stride, before = self.stride, 0
        while points != before:
            before = points
            points = (points | points << 1 | points >> 1 | points << stride | points >> stride) & within
        return points

    def odd_cells(self, region: Points) -> Points:
        """The cells that have one or three links."""
        return (region << 1 ^ region >> 1 ^ region << self.stride ^ region >> self.stride) & self.cells

    def bridges(self, region: Points) -> Points:
        """The links that lie on no cycle: in a plane graph, those with the same face on both sides."""
        stride, outside = self.stride, self.everything ^ region
        squares = region << 1 & region >> 1 & region << stride & region >> stride & self.gaps
        suspects = region & self.links & ~self.beside(squares)
        bridges = 0
        while suspects:
            face = self.flood(lowest(self.beside(lowest(suspects)) & self.gaps), outside) & self.gaps
            bridges |= suspects & (face << 1 & face >> 1 | face << stride & face >> stride)
            suspects &= ~self.beside(face)
        return bridges


def lowest(points: Points) -> Points:
    return points & -points


def each(points: Points) -> Iterator[Points]:
    while points:
        yield (point := lowest(points))
        points ^= point


class Moats:
    """Proof that a walk through a room must leave some of its links unused.

    A walk uses an even number of links at every cell but its entrance and its last. Call a cell odd when
    using all its links would break that. Around a patch with an odd number of odd cells, one link then
    stays unused, unless the walk finishes inside. These patches share no link of their rims, so each
    costs a step. (They are a packing of T-cuts, which bounds a T-join from below.)
    """

    def __init__(self, lattice: Lattice, room: Points, entrance: Points, colour: Points) -> None:
        beside = lattice.beside
        odd = lattice.odd_cells(room) ^ entrance
        # Cells of one chessboard colour are never neighbours, so each can be a patch by itself.
        self.singles = odd & ~beside(beside(odd & colour) & room) | odd & colour
        self.patches: list[Points] = []

        joined = room & (lattice.cells | beside(self.singles))
        growing, unseen = [], odd
        while unseen:
            patch = lattice.flood(lowest(unseen), joined)
            unseen &= ~patch
            if (patch & odd).bit_count() % 2:
                growing.append(patch)
        while (patch := min(growing, key=int.bit_count)) != room:
            self.patches.append(patch)
            joined |= beside(patch & lattice.cells) & room
            patch = lattice.flood(patch, joined)
            growing = [other for other in growing if not other & patch]
            if (patch & odd).bit_count() % 2:
                growing.append(patch)

    def unused_leaving_by(self, door: Points) -> int:
        return (self.singles & ~door).bit_count() + sum(not patch & door for patch in self.patches)

    def unused_ending_in(self, ends: Points) -> int:
        """An end tile has one link, so ending on an odd cell does not save that cell's unused link."""
        nested = [ends]  # nested[n]: the ends that lie in n patches or more
        for patch in self.patches:
            nested = [ends] + [
                deeper | shallower & patch for shallower, deeper in zip(nested, [*nested[1:], 0], strict=True)
            ]
            if not nested[-1]:
                nested.pop()
        return self.singles.bit_count() + len(self.patches) - (len(nested) - 1)


def most_steps(lattice: Lattice, region: Points, head: Points, ends: Points, enough: int = UNBOUNDED) -> int:
    """No walk from `head` to one of `ends` takes more steps. Gives up with UNBOUNDED on reaching `enough`.

    A bridge cannot be walked back, so the bridges divide the region into a tree of rooms, and a walk
    follows one branch of it.
    """
    bridges = lattice.bridges(region)
    indoors = region ^ bridges
    most, entrances = 0, [(head, 0)]
    while entrances:
        entrance, so_far = entrances.pop()
        room = lattice.flood(entrance, indoors)
        exits = lattice.beside(room & lattice.cells) & bridges
        bridges ^= exits
        links = (room & lattice.links).bit_count()
        colours = (lattice.black, ~lattice.black) if links else ()
        proofs = [Moats(lattice, room, entrance, colour) for colour in colours]
        if room & ends:
            unused = max((proof.unused_ending_in(room & ends) for proof in proofs), default=0)
            most = max(most, so_far + max(0, links - unused))
            if most >= enough:
                return UNBOUNDED
        for bridge in each(exits):
            banks = lattice.beside(bridge) & lattice.cells
            unused = max((proof.unused_leaving_by(banks & room) for proof in proofs), default=0)
            entrances.append((banks & ~room, so_far + links - unused + 1))
    return most


@dataclass(slots=True)
class Step:
    position: int
    heading: int  # 0 at the start
    crossing: bool
    closed: list[int]  # the links that this step took away
    untried: list[int]  # headings
    ceiling: int = 0  # no walk goes on for more steps by the headings tried so far
    situation: Situation | None = None  # set once the step has been bounded


class Search:
    """Depth-first search on a stack of its own, so that no walk is too long.

    The rules are all in which links stay open. Going straight through a cell leaves its two side links
    open, for a later crossing. Turning, or starting, closes all four.
    """

    def __init__(self, lattice: Lattice, steps: int) -> None:
        self.lattice, self.steps = lattice, steps
        self.open = lattice.cells | lattice.links
        self.empty = lattice.cells
        self.path: list[Step] = []
        self.ceilings: dict[Situation, int] = {}

    def walk_from(self, start: int) -> list[int] | None:
        self.enter(start, 0, [])
        trouble = 0
        while self.path:
            step, to_go = self.path[-1], self.steps - len(self.path)
            if not to_go:
                if not step.crossing:
                    return [step.position for step in self.path]
                step.untried, step.ceiling = [], UNBOUNDED
            elif step.untried and trouble >= PATIENCE and not (step.situation or step.crossing):
                self.prune(step, to_go)
            if step.untried:
                self.advance(step.untried.pop())
                trouble = max(trouble - 1, 0)
            else:
                self.back_up()
                trouble = min(trouble + 2, 4 * PATIENCE)
        return None

    def prune(self, step: Step, to_go: int) -> None:
        """Drops the step's untried headings if no walk from here can be long enough."""
        head = 1 << step.position
        region = self.lattice.flood(head, self.open)
        ends = region & self.empty
        step.situation = region, ends, step.position, step.heading
        ceiling = self.ceilings.get(step.situation, UNBOUNDED)
        if ceiling >= to_go and region.bit_count() < ROOMY * to_go:
            ceiling = most_steps(self.lattice, region, head, ends, to_go)
        if ceiling < to_go:
            step.untried, step.ceiling = [], ceiling

    def advance(self, heading: int) -> None:
        step = self.path[-1]
        sides = [heading] if heading == step.heading else self.open_sides(step.position)
        self.enter(step.position + 2 * heading, heading, [step.position + side for side in sides])

    def enter(self, position: int, heading: int, closed: list[int]) -> None:
        for link in closed:
            self.open ^= 1 << link
        crossing = not self.empty & 1 << position
        self.empty &= ~(1 << position)
        untried = self.open_sides(position)
        random.shuffle(untried)
        self.path.append(Step(position, heading, crossing, closed, untried))

    def back_up(self) -> None:
        step = self.path.pop()
        for link in step.closed:
            self.open ^= 1 << link
        if not step.crossing:
            self.empty |= 1 << step.position
        if self.path:
            self.path[-1].ceiling = max(self.path[-1].ceiling, step.ceiling + 1)
        if step.situation:
            if len(self.ceilings) * self.lattice.everything.bit_length() > MEMORY_BITS:
                self.ceilings.clear()
            self.ceilings[step.situation] = step.ceiling

    def open_sides(self, position: int) -> list[int]:
        return [side for side in self.lattice.headings if self.open & 1 << position + side]


def random_walk(lattice: Lattice, steps: int) -> list[int]:
    """The positions of a walk, from a start that is uniform among those that allow one."""
    search = Search(lattice, steps)
    hopeless: set[int] = set()
    while len(hopeless) < lattice.w * lattice.h:
        start = lattice.position(random.randrange(lattice.w), random.randrange(lattice.h))
        if start not in hopeless and (walk := search.walk_from(start)):
            return walk
        hopeless.add(start)
    raise ValueError(f"no walk of {steps} steps fits a grid of {lattice.w} × {lattice.h} cells")
