"""The solution that defines the expected answers. It runs confined, like any other."""

import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from golfbed._errors import JudgeError
from golfbed._judge.trial import Trial
from golfbed._model.exercise import Case
from golfbed._model.notes import Note, Wrong, note
from golfbed._model.options import CaseName
from golfbed._model.run import Run
from golfbed._runtimes.runner import Replies


class ReferenceFailed(JudgeError):
    def __init__(self, path: Path, case: Case | None, why: Note) -> None:
        facts = {"case": case.description, "seed": case.seed} if case else {"case": None, "seed": None}
        super().__init__(note("reference", path=str(path), why=why, **facts))


class Reference:
    """It keeps its answers to generated cases, and is shared by the threads that judge."""

    def __init__(self, path: Path, trial: Trial) -> None:
        self._path, self._trial = path, trial
        self._lock = threading.RLock()
        self._answered: dict[CaseName, Case] = {}
        self._pending: tuple[Sequence[Case], Replies] | None = None

    def _replies(self, cases: Sequence[Case]) -> Replies:
        requests = [self._trial.grader.request(case) for case in cases]
        return self._trial.runner.runs(requests, "together", 0, fresh=False)

    def run(self, case: Case) -> Run:
        with closing(self._replies([case])) as replies:
            return next(replies).run

    def read(self, case: Case, run: Run) -> Case:
        """The case with its expected answer. Raises ReferenceFailed if there is none."""
        grader = self._trial.grader
        try:
            if run.exit_status or run.exceeded or run.never_called:
                raise Wrong(grader.no_answer(case, run)[1])
            return replace(case, expected=grader.interface.answer(run))
        except Wrong as wrong:
            raise ReferenceFailed(self._path, case, wrong.why) from None

    def accepted(self, cases: Sequence[Case]) -> list[Case]:
        """Those of the cases that it answers, with their answers."""
        answered = []
        with closing(self._replies(cases)) as replies:
            for reply in replies:
                try:
                    answered.append(self.read(cases[reply.number], reply.run))
                except ReferenceFailed:
                    continue
        return answered

    def prepare(self, cases: Sequence[Case]) -> None:
        """Starts on the generated cases that it has not answered, and returns at once."""
        with self._lock:
            if any(self._is_open(case) for case in cases):
                self._collect(None)
                unknown = [case for case in cases if self._is_open(case)]
                self._pending = unknown, self._replies(unknown)

    def answer(self, case: Case) -> Case:
        with self._lock:
            if self._is_open(case):
                self._collect(case)
            if self._is_open(case):
                self._answered[case.seed, case.id] = self.read(case, self.run(case))
            return self._answered[case.seed, case.id]

    def forget(self, seed: int) -> None:
        with self._lock:
            self._collect(None)
            self._answered = {name: case for name, case in self._answered.items() if name[0] != seed}

    def _is_open(self, case: Case) -> bool:
        return case.seed is not None and (case.seed, case.id) not in self._answered

    def _collect(self, wanted: Case | None) -> None:
        """Reads what is pending, up to the wanted case. A failure shows when its case is asked for."""
        cases, replies = self._pending or ((), ())
        for reply in replies:
            case = cases[reply.number]
            try:
                self._answered[case.seed, case.id] = self.read(case, reply.run)
            except ReferenceFailed:
                break
            if case is wanted and case is not cases[-1]:
                return
        if self._pending:
            self._pending[1].close()
        self._pending = None
