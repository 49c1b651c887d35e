"""An exercise, its solutions and their cases as pytest nodes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import pytest
from msgspec.structs import replace

from golfbed._errors import GolfbedError
from golfbed._judging.judge import Judge
from golfbed._judging.options import Options
from golfbed._model.exercise import Case
from golfbed._model.scorecard import Scorecard
from golfbed._model.solution import Solution
from golfbed._reports.terminal import explanation
from golfbed._reports.text import render, visible
from golfbed._workspace.workspace import Workspace

CARD_PROPERTY = "golfbed"

_COLUMNS = 100


class Judges:
    """One warm judge for each exercise."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._judges: dict[Path, Judge] = {}
        self._open = ExitStack()

    def of(self, folder: Path) -> Judge:
        if folder not in self._judges:
            workspace = Workspace(folder.parents[1])
            self._judges[folder] = self._open.enter_context(Judge(workspace, workspace.exercise(folder.name)))
        return self._judges[folder]

    def close(self) -> None:
        self._open.close()


@contextmanager
def _collecting() -> Iterator[None]:
    try:
        yield
    except GolfbedError as error:
        raise pytest.Collector.CollectError(visible(str(error))) from None


class ExerciseFolder(pytest.Directory):
    """Other collectors never see its files: they would import a solution, unconfined."""

    judges: Judges

    def collect(self) -> Iterable[pytest.Collector]:
        with _collecting():
            solutions = self.judges.of(self.path).store.solutions()
        for solution in solutions:
            if not self.ihook.pytest_ignore_collect(collection_path=solution.path, config=self.config):
                yield SolutionFile.from_parent(self, path=solution.path)


class SolutionFile(pytest.File):
    parent: ExerciseFolder

    @cached_property
    def judge(self) -> Judge:
        return self.parent.judges.of(self.path.parent)

    @cached_property
    def solution(self) -> Solution:
        return self.judge.under(self.judge.store.named_file(self.path), self.parent.judges.options)

    def collect(self) -> Iterable[pytest.Item]:
        with _collecting():
            cases = self.judge.suite.canonical(strict=self.solution.strict)
        names = Counter(case.description for case in cases)
        for case in () if self.config.getoption("--golfbed-verdicts") else cases:
            name = case.description + f" [{case.id}]" * (
                names[case.description] > 1 or case.description == "verdict"
            )
            yield CaseItem.from_parent(self, name=visible(name).replace("::", ":"), case=case)
        yield VerdictItem.from_parent(self, name="verdict")

    def judged(self, **changes: Any) -> Scorecard:
        return self.judge.judge(self.solution, replace(self.parent.judges.options, **changes))

    @cached_property
    def all_cases(self) -> Scorecard:
        """One run answers for every canonical case, unless it fails."""
        return self.judged(cases=0, sampled=False, explain=False)


class _Item(pytest.Item):
    parent: SolutionFile

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name} {visible(self.path.name)}: {self.name}"

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, GolfbedError):
            return visible(str(excinfo.value))
        return super().repr_failure(excinfo, style)


def _conclude(card: Scorecard) -> None:
    if card.status == "skipped":
        pytest.skip(card.message)
    if card.status != "passed":
        pytest.fail(render(explanation(card, _COLUMNS, colour=False), colour=False), pytrace=False)


class CaseItem(_Item):
    def __init__(self, *, case: Case, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._case = case

    def runtest(self) -> None:
        card = self.parent.all_cases
        if card.failure and card.failure.case_id != self._case.id:
            if card.status == "timeout":
                pytest.skip(f"it timed out on {card.failure.case}")
            card = self.parent.judged(only=self._case.id, explain=False)
        _conclude(card)


class VerdictItem(_Item):
    """The whole judge: generated cases and the distribution too."""

    def runtest(self) -> None:
        card = self.parent.judged()
        summary = replace(card, failure=None, fit=None)
        self.user_properties.append((CARD_PROPERTY, msgspec.json.encode(summary).decode()))
        _conclude(card)
