"""How often the random walk's searches fill a square grid within 2 s of CPU, each in a new process."""

import random
import signal
import time
from itertools import repeat
from math import inf
from multiprocessing import get_context
from statistics import median_high
from typing import NoReturn

import numpy as np

from golfbed._exercise.hooks import Hooks
from golfbed.authoring import Picture
from measure import ROOT, Row, report

CAP_SECONDS = 2.0
NEEDED_OF_100 = 95

solutions = Hooks(ROOT / "solutions/random-walk")
check = Hooks(ROOT / "exercises/random-walk").module("checker").check


def give_up(*_: object) -> NoReturn:
    raise TimeoutError


def cpu_seconds(solution: str, side: int, seed: int) -> float:
    """The time of one run whose answer is right, or infinity past the cap."""
    draw = solutions.module(solution).draw
    random.seed(seed)
    signal.signal(signal.SIGPROF, give_up)
    # The process's clock turns coarse while a CPU timer is set. The thread's does not.
    started = time.thread_time()
    try:
        signal.setitimer(signal.ITIMER_PROF, CAP_SECONDS)
        image = draw(side, side, side * side)
        signal.setitimer(signal.ITIMER_PROF, 0)
    except TimeoutError:
        return inf
    seconds = time.thread_time() - started
    check({"w": side, "h": side, "s": side * side}, Picture(np.asarray(image), 255))
    return seconds


def trial(solution: str, side: int, runs: int) -> tuple[int, str]:
    """How many runs finished, and that in words."""
    with get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        times = processes.starmap(cpu_seconds, zip(repeat(solution), repeat(side), range(runs)), chunksize=1)
    finished, median = sum(seconds <= CAP_SECONDS for seconds in times), median_high(times)
    typical = f"{median * 1000:.0f} ms" if median < inf else "past the cap"
    return finished, f"{finished} of {runs} within {CAP_SECONDS:g} s of CPU, median {typical}"


def compare(side: int, pruned_runs: int, plain_runs: int, needed: int = 0) -> Row:
    finished, pruned = trial("numpy_pruned", side, pruned_runs)
    _, plain = trial("readable", side, plain_runs)
    return Row(
        work=f"random-walk `{side} {side} {side * side}`, walls, pruned",
        against=f"plain backtracking: {plain}",
        measured=pruned,
        target=f"{needed} of {pruned_runs}" if needed else "",
        met=finished >= needed,
    )


def main() -> None:
    report(
        [compare(10, 100, 30, NEEDED_OF_100), compare(12, 100, 15), compare(16, 50, 5), compare(20, 50, 5)]
    )


if __name__ == "__main__":
    main()
