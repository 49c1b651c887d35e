"""Times the NumPy solutions of the text exercises against their peers, from text to text."""

import gc
import runpy
import sys
from collections.abc import Callable
from random import Random
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from scipy.signal import convolve2d

from golfbed._exercise.hooks import Hooks
from measure import ROOT, Row, report

ROUNDS = 7
ROUND_SECONDS = 0.1


class Job(NamedTuple):
    solve: Callable[[Any], Any]
    given: Any
    expected: Any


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


def solution(exercise: str, file: str, function: str) -> Any:
    return runpy.run_path(str(ROOT / "solutions" / exercise / file))[function]


def workload(exercise: str, name: str, side: int) -> Any:
    generator = Hooks(ROOT / "exercises" / exercise).module("generator")
    (rows,) = generator.workload(name, side**2, Random(0)).values()
    return rows


def time_round(job: Job) -> float:
    """The median seconds of as many calls as fill a round. Every answer is checked."""
    times: list[float] = []
    gc.collect()
    while sum(times) < ROUND_SECONDS:
        began = perf_counter()
        answer = job.solve(job.given)
        times.append(perf_counter() - began)
        if answer != job.expected:
            sys.exit(f"{job.solve.__code__.co_filename}: {job.solve.__name__} gave a wrong answer")
    return median(times)


def time_interleaved(*jobs: Job) -> list[float]:
    """Each job's median seconds. They take turns, so a change in the machine's load hits them alike."""
    rounds = [[time_round(job) for job in jobs] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def ratio(slow: float, fast: float) -> str:
    return f"{slow / fast:.1f}× ({slow * 1000:.1f} ms to {fast * 1000:.2f} ms)"


def speed_up(work: str, against: str, peer: float, own: float, target: int) -> Row:
    return Row(work, against, ratio(peer, own), f"{target}×", peer / own >= target)


def flower_field() -> list[Row]:
    garden = workload("flower-field", "square", 1000)
    expected = solution("flower-field", "readable.py", "annotate")(garden)
    vectorised = solution("flower-field", "numpy_shifted_sums.py", "annotate")
    own, loop, scipy = time_interleaved(
        *(Job(solve, garden, expected) for solve in (vectorised, plain_loop, convolution))
    )
    return [
        speed_up("flower-field, 1000×1000, 20% flowers", "a plain loop over cells", loop, own, 500),
        speed_up("The same", "`scipy.signal.convolve2d`", scipy, own, 15),
    ]


def direction_changers() -> list[Row]:
    readable = solution("direction-changers", "readable.py", "trace")
    vectorised = solution("direction-changers", "numpy_pointer_doubling.py", "trace")

    def job(name: str, side: int) -> Job:
        grid = "\n".join(workload("direction-changers", name, side))
        return Job(vectorised, grid, readable(grid))

    scattered, small, large = job("scattered", 2000), job("shared-path", 500), job("shared-path", 2000)
    own, peer, on_small, on_large = time_interleaved(
        scattered, scattered._replace(solve=readable), small, large
    )
    few, many = (sum(map(shared.given.count, "UDLR")) for shared in (small, large))
    return [
        speed_up("direction-changers, 2000×2000, 1% letters", "the readable solution", peer, own, 20),
        Row(
            f"direction-changers, 2000×2000, {many:,} starts on one path",
            f"itself at 500×500, {few:,} starts",
            ratio(on_large, on_small),
            "16× the cells in at most 32× the time (quadratic is 256×)",
            on_large / on_small <= 32,
        ),
    ]


if __name__ == "__main__":
    report(flower_field() + direction_changers())
