"""Fair and biased random walks, drawn many at a time. They share no code with the exercise's laws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Size: TypeAlias = tuple[int, int, int]
Walk: TypeAlias = tuple[int, int, str]
Integers: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]
Order: TypeAlias = Callable[[Generator, Integers], Floats]
"""From each walk's heading to a rank for each of the four directions. The lowest is tried first."""

COMPASS = "NESW"
LEFT, STRAIGHT, RIGHT = 3, 0, 1
NO_HEADING = 4
_DX, _DY = (0, 1, 0, -1), (-1, 0, 1, 0)
_TURNED_ROUND = str.maketrans("NESW", "SWNE")


class States:
    """Every state that a walk can reach, by number. State 0 follows an illegal move."""

    def __init__(self, size: Size, wrapped: bool) -> None:
        self._size, self._wrapped = size, wrapped
        self._rows: list[list[int]] = [[0] * 7]
        self.pictures: dict[int, Walk] = {}
        self.horizontal_on_top: dict[int, Walk] = {}
        """The pictures with a vertical pipe on top, drawn the other way. A walk of 8 steps crosses once."""
        self.starts = np.array([self._visit([(x, y)], "") for y in range(size[1]) for x in range(size[0])])
        rows = np.array(self._rows)
        del self._rows
        self.after = rows[:, :4]
        self.on_crossing, self.viable, self.viable_uncrossed = rows[:, 4:].T.astype(bool)

    def _visit(self, cells: list[tuple[int, int]], moves: str) -> int:
        width, height, steps = self._size
        on_crossing = cells.count(cells[-1]) > 1
        after = [0] * 4
        if len(cells) == steps:
            viable = uncrossed = not on_crossing
            if viable:
                self._record(len(self._rows), cells, moves)
        else:
            for direction, move in enumerate(COMPASS):
                x, y = cells[-1][0] + _DX[direction], cells[-1][1] + _DY[direction]
                cell = (x % width, y % height)
                if (cell != (x, y) and not self._wrapped) or (on_crossing and move != moves[-1]):
                    continue
                if cell not in cells or _can_cross(cells, moves, cell, move):
                    after[direction] = self._visit([*cells, cell], moves + move)
            viable = any(self._rows[state][5] for state in after)
            uncrossed = not on_crossing and any(self._rows[state][6] for state in after)
        self._rows.append([*after, on_crossing, viable, uncrossed])
        return len(self._rows) - 1

    def _record(self, state: int, cells: list[tuple[int, int]], moves: str) -> None:
        there, back = (*cells[0], moves), (*cells[-1], moves[::-1].translate(_TURNED_ROUND))
        if len(set(cells)) == len(cells):
            self.pictures[state] = there if there[2] <= back[2] else back
        else:
            self.pictures[state] = there
            if any(move in "NS" and cells[step + 1] in cells[:step] for step, move in enumerate(moves)):
                self.horizontal_on_top[state] = back


def _can_cross(cells: list[tuple[int, int]], moves: str, cell: tuple[int, int], move: str) -> bool:
    step = cells.index(cell)
    straight = 0 < step < len(moves) and moves[step - 1] == moves[step]
    return straight and cells.count(cell) == 1 and (moves[step] in "NS") != (move in "NS")


states_of = lru_cache(maxsize=12)(States)


def shuffled(rng: Generator, headings: Integers) -> Floats:
    return rng.standard_exponential((len(headings), 4))


def favouring_heading(heading: str) -> Order:
    weights = np.where(np.arange(4) == COMPASS.index(heading), 1.5, 1)
    return lambda rng, headings: shuffled(rng, headings) / weights


def favouring_turn(turn: int) -> Order:
    weights = np.ones((NO_HEADING + 1, 4))
    weights[np.arange(4), (np.arange(4) + turn) % 4] = 1.5
    return lambda rng, headings: shuffled(rng, headings) / weights[headings]


def rotated(directions: str) -> Order:
    places = np.array([directions.index(move) for move in COMPASS], np.float64)
    return lambda rng, headings: (places + rng.integers(4, size=(len(headings), 1))) % 4


def swapped_headings(directions: str) -> Order:
    places = [directions.index(move) for move in COMPASS]
    return lambda rng, headings: _swap_with_any(rng, len(headings), 4)[:, places]


def swapped_turns(turns: Sequence[int]) -> Order:
    def order(rng: Generator, headings: Integers) -> Floats:
        ranks = shuffled(rng, headings)
        (moving,) = np.nonzero(headings != NO_HEADING)
        ranks[moving[:, None], (headings[moving, None] + turns) % 4] = _swap_with_any(rng, len(moving), 3)
        return ranks

    return order


def _swap_with_any(rng: Generator, count: int, length: int) -> Floats:
    """Where each item ends up after the faulty shuffle that swaps each place with any place."""
    items, rows = np.tile(np.arange(length), (count, 1)), np.arange(count)
    for place in range(length):
        other = rng.integers(length, size=count)
        items[rows, place], items[rows, other] = items[rows, other], items[rows, place]
    return items.argsort(axis=1).astype(np.float64)


@dataclass(frozen=True)
class Walker:
    """One of the five processes, fair by default."""

    process: str = "backtrack"
    order: Order = shuffled
    crosses: bool = True
    shuns_crossings: float = 0.0
    """The chance that a crossing is tried last."""
    extra_columns: int = 0
    """Added to the width in drawing the start's column, which is then taken modulo the width."""
    horizontal_on_top: bool = False

    def draw(self, size: Size, wrapped: bool, rng: Generator, count: int) -> list[Walk]:
        states = states_of(size, wrapped)
        ends = self._attempt(states, size, rng, count)
        tries = count
        while len(ends) < count:
            more = min(100_000, 10 + (count - len(ends)) * (tries + tries // 8) // (len(ends) + 1))
            ends += self._attempt(states, size, rng, more)
            tries += more
        redrawn = states.horizontal_on_top if self.horizontal_on_top else {}
        return [redrawn.get(end) or states.pictures[end] for end in ends[:count]]

    def _attempt(self, states: States, size: Size, rng: Generator, tries: int) -> list[int]:
        """The last states of those tries that succeed. Backtracking ends in the first viable direction."""
        width, height, steps = size
        viable = states.viable if self.crosses else states.viable_uncrossed
        columns = rng.integers(width + self.extra_columns, size=tries) % width
        now = states.starts[rng.integers(height, size=tries) * width + columns]
        headings = np.full(tries, NO_HEADING)
        for step in range(2, steps + 1):
            after = states.after[now]
            if self.process == "restart" or (self.process == "backtrack-pair" and step == 2):
                offered = np.arange(4) != (headings ^ 2)[:, None]  # Anything but going back.
            elif self.process == "rechoose" or (self.process == "rechoose-last" and step < steps):
                offered = after > 0
            else:
                offered = viable[after]
            ranks = self.order(rng, headings)
            if self.shuns_crossings:
                ranks += 1000 * (
                    states.on_crossing[after] & (rng.random((len(now), 1)) < self.shuns_crossings)
                )
            headings = np.where(offered, ranks, np.inf).argmin(axis=1)
            now = after[np.arange(len(now)), headings]
            alive = viable[now]
            now, headings = now[alive], headings[alive]
        ends: list[int] = now.tolist()
        return ends


@dataclass(frozen=True)
class BiasedWhenLarge:
    """Fair on grids of up to 50 cells."""

    biased: Walker

    def draw(self, size: Size, wrapped: bool, rng: Generator, count: int) -> list[Walk]:
        walker = self.biased if size[0] * size[1] > 50 else Walker(self.biased.process)
        return walker.draw(size, wrapped, rng, count)


@dataclass(frozen=True)
class Seeded:
    """Fair backtracking that picks one of a few seeds before each `run` pictures."""

    seeds: int
    run: int
    """1 for a program. The judge calls a function 50 times after each import."""

    def draw(self, size: Size, wrapped: bool, rng: Generator, count: int) -> list[Walk]:
        stream = _stream(size, wrapped, self.seeds * self.run, rng)
        firsts = (rng.integers(self.seeds, size=-(-count // self.run)) * self.run).tolist()
        return [walk for first in firsts for walk in stream[first : first + self.run]][:count]


@lru_cache(maxsize=8)
def _stream(size: Size, wrapped: bool, count: int, rng: Generator) -> list[Walk]:
    """What the seeds give, one after another. It lasts as long as `rng`, which is for one verdict."""
    return Walker().draw(size, wrapped, rng, count)


Sampler: TypeAlias = Walker | BiasedWhenLarge | Seeded
