"""Judges one run of one case."""

import re
import signal
from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from golfbed._checkers.checker import Checker
from golfbed._formats.rows import respell
from golfbed._interfaces.interface import Interface
from golfbed._model.exercise import Case, Limits, Spelling
from golfbed._model.notes import NOTHING, Note, Wrong, note
from golfbed._model.result import Status
from golfbed._model.run import Request, Run
from golfbed._runtimes.runner import Reply
from golfbed._sandbox.inside.scratch import MAX_FILES
from golfbed._sandbox.inside.settings import MAX_PROCESSES
from golfbed.authoring import Box, Outcome

# How runtimes die of a limit that the kernel enforces.
_OUT_OF_MEMORY = rb"(?i)MemoryError|out of memory|cannot allocate memory|bad_alloc|failed to allocate memory"
_FILE_TOO_LARGE = rb"\[Errno 27\]|EFBIG|File size limit exceeded"


class Attempt(Struct, frozen=True):
    """One case, put to a solution and judged."""

    case: Case
    reply: Reply
    status: Status = "passed"
    message: Note = NOTHING
    answer: Any = UNSET
    outcome: Outcome = None
    cell: tuple[int, int] | None = None
    box: Box | None = None
    among: Sequence[Case] = ()
    """The cases that the reply's numbers refer to."""

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def run(self) -> Run:
        return self.reply.run

    @property
    def is_costly(self) -> bool:
        return self.status in ("timeout", "limit")

    @property
    def earlier(self) -> list[Case]:
        """The cases that the same process had answered before."""
        return [self.among[number] for number in self.reply.asked[: self.reply.position]]


class Grader(Struct, frozen=True):
    """An interface and a checker, under a solution's rules."""

    interface: Interface
    checker: Checker
    limits: Limits
    strict: bool
    spelling: Spelling
    source: bytes = b""
    kept_ways: dict[str, None] = {}
    """The ways of answering that have been right in every case so far. Empty before the first."""

    def spelt(self, case: Case) -> Case:
        """The case as the solution's variant has it."""
        if not self.spelling:
            return case
        given, expected = (respell(each, self.spelling) for each in (case.input, case.expected))
        return replace(case, input=given, expected=expected)

    def request(self, case: Case) -> Request:
        return self.interface.request(self.spelt(case))

    def grade(self, case: Case, reply: Reply, among: Sequence[Case] = ()) -> Attempt:
        run = reply.run
        if run.exceeded or run.never_called:
            return Attempt(case, reply, *self.no_answer(case, run), among=among)
        try:
            if case.must_fail:
                self.interface.check_refusal(run)
                return Attempt(case, reply, among=among)
            answer, outcome = self._right_answer(self.spelt(case), run)
        except Wrong as wrong:
            answer = wrong.answer
            if case.must_fail or not run.exit_status:
                return Attempt(case, reply, "wrong", wrong.why, answer, None, wrong.cell, wrong.box, among)
            return Attempt(
                case, reply, *self.no_answer(case, run), answer if run.stdout else UNSET, among=among
            )
        if run.exit_status and self.strict:
            return Attempt(case, reply, "crashed", note("unclean_exit", why=run.death), answer, among=among)
        return Attempt(case, reply, answer=answer, outcome=outcome, among=among)

    def _right_answer(self, case: Case, run: Run) -> tuple[Any, Outcome]:
        """A solution keeps to one way of answering, so each case narrows them down."""
        right: dict[str, tuple[Any, Outcome]] = {}
        wrongs: list[Wrong] = []
        ways = sorted(self.interface.ways(case, run), key=lambda way: way[0] not in self.kept_ways)
        for way, answer in ways:
            is_kept = way == "usual" or way in self.kept_ways or not self.kept_ways
            if right and not is_kept:
                break
            try:
                outcome = self.checker(case, answer, self.source)
            except Wrong as wrong:
                wrong.answer = answer
                wrongs.append(wrong)
                continue
            if not is_kept:
                raise Wrong(note("other_way", way=way, earlier=next(iter(self.kept_ways))), answer=answer)
            right[way] = answer, outcome
        if not right:
            raise wrongs[0]
        if "usual" not in right:
            self.kept_ways.clear()
            self.kept_ways.update(dict.fromkeys(right))
        return next(iter(right.values()))

    def no_answer(self, case: Case, run: Run) -> tuple[Status, Note]:
        """What went wrong in a run that met a limit or died."""
        limits = self.limits
        match run.exceeded or _limit_behind(run):
            case "time":
                return "timeout", note("time_limit", seconds=limits.seconds)
            case "memory":
                return "limit", note("memory_limit", mb=limits.memory_mb)
            case "output":
                return "limit", note("output_limit", mb=limits.output_mb)
            case "files":
                return "limit", note("files_limit", count=MAX_FILES, mb=2 * limits.output_mb)
            case "processes":
                return "limit", note("processes_limit", count=MAX_PROCESSES)
        return "crashed", self.interface.crash(case, run)


def _limit_behind(run: Run) -> str | None:
    """Only asked of a run that has failed, so that no text on stderr can override a right answer."""
    last_words = run.stderr[-300:]
    if re.search(_OUT_OF_MEMORY, last_words):
        return "memory"
    if run.exit_status == -getattr(signal, "SIGXFSZ", 25) or re.search(_FILE_TOO_LARGE, last_words):
        return "output"
    return None
