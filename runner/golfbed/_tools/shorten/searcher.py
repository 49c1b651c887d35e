"""The process in which one search runs. It takes orders on stdin, and ends when that closes."""

import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from golfbed._errors import GolfbedError
from golfbed._exercise.workspace import Workspace
from golfbed._golf.packed_names import Template, best_packing
from golfbed._golf.rule import Stage
from golfbed._golf.symbols import runnable
from golfbed._judge.judge import Judge
from golfbed._model.exercise import Exercise
from golfbed._model.solution import Solution
from golfbed._tools.shorten.probes import Probe
from golfbed._tools.shorten.screens import screen_for
from golfbed._tools.shorten.search import Change, Search, Version


class Brief(NamedTuple):
    """The first order."""

    workspace: Workspace
    exercise: Exercise
    screened: Exercise
    """The exercise under which the probes are run."""
    original: Solution
    probes: list[Probe]
    seconds: float
    stages: list[Stage]
    seed: int


class Stint(NamedTuple):
    text: str
    """The best version so far."""
    seconds: float
    probes: list[Probe]
    """Those that are new."""
    banned: list[Change | None]
    """The steps that were just taken back. If there are any, the search begins again."""


class Findings(NamedTuple):
    versions: list[Version]
    tried: int
    has_settled: bool
    is_finished: bool


class _Searcher:
    def __init__(self, judge: Judge, brief: Brief) -> None:
        self._screen = screen_for(judge, brief.screened, brief.original, brief.probes, brief.seconds)
        self.rng = Random(brief.seed)
        self._search = Search(
            lambda texts: self._screen.passing(list(map(runnable, texts))), brief.stages, self.rng
        )
        self._work: Iterator[None] = iter(())

    def stint(self, stint: Stint) -> Findings:
        search, end = self._search, time.monotonic() + stint.seconds
        self._screen.probes[:0] = stint.probes
        search.banned.update(stint.banned)
        if stint.banned or not search.best:
            self._work = search.from_text(stint.text)
        search.found, search.best, search.tried = [], stint.text, 0
        is_finished = not any(time.monotonic() > end for _ in self._work)
        return Findings(search.found, search.tried, search.has_settled, is_finished)


def main() -> None:
    def answer(result: Any) -> None:
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    with suppress(EOFError, BrokenPipeError):
        brief: Brief = pickle.load(sys.stdin.buffer)
        try:
            with Judge(brief.workspace, brief.exercise) as judge:
                searcher = _Searcher(judge, brief)
                while True:
                    match pickle.load(sys.stdin.buffer):
                        case Stint() as stint:
                            answer(searcher.stint(stint))
                        case (Template() as template, float(seconds)):
                            answer(best_packing(template, seconds, searcher.rng))
        except (GolfbedError, RecursionError) as error:
            answer(error)
