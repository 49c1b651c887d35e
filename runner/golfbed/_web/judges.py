"""Keeps the judges of the latest exercises warm."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from golfbed._exercise.workspace import Workspace
from golfbed._judge.judge import Judge
from golfbed._model.exercise import Exercise
from golfbed._model.options import new_seed
from golfbed._store.solutions import Store
from golfbed._web.jobs import observe

_KEPT = 3


class Warm:
    def __init__(self, workspace: Workspace, exercise: Exercise) -> None:
        self.workspace, self.exercise = workspace, exercise
        self.judge = Judge(workspace, exercise, observe)
        self.seed = new_seed()
        """That of the next check."""
        self.borrowers = 0

    def store(self) -> Store:
        return Store(self.workspace, self.exercise)


class Judges:
    def __init__(self) -> None:
        self._lock = Lock()
        self._warm: dict[tuple[str, str, str], Warm] = {}
        """The latest comes last."""

    @contextmanager
    def borrowed(self, workspace: Workspace, exercise: Exercise) -> Iterator[Warm]:
        key = exercise.slug, exercise.digest, repr(workspace.languages.by_name)
        with self._lock:
            warm = self._warm[key] = self._warm.pop(key) if key in self._warm else Warm(workspace, exercise)
            warm.borrowers += 1
        try:
            yield warm
        finally:
            with self._lock:
                warm.borrowers -= 1
                old = [each for each in list(self._warm)[:-_KEPT] if not self._warm[each].borrowers]
                dropped = [self._warm.pop(each) for each in old]
            for each in dropped:
                each.judge.close()

    def close(self) -> None:
        with self._lock:
            dropped, self._warm = list(self._warm.values()), {}
        for warm in dropped:
            warm.judge.close()
