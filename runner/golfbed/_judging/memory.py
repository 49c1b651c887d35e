"""What the judge remembers of a solution: the cases that it failed, and its verdict."""

from hashlib import sha256

from golfbed import __version__
from golfbed._model.exercise import Case, Exercise
from golfbed._model.scorecard import Scorecard
from golfbed._model.solution import Solution
from golfbed._workspace import cache
from golfbed._workspace.source import scored_source

_KEPT_FAILURES = 5

CaseName = tuple[int | None, str]


class Memory:
    def __init__(self, exercise: Exercise, solution: Solution, language_version: str) -> None:
        self._file = str(exercise.folder), str(solution.path.resolve())
        source = (
            sha256(scored_source(solution).code).hexdigest(),
            b"\r" in solution.content and not solution.exact,
        )
        rules = solution.strict, solution.variant, solution.form
        language = solution.language, language_version
        # All that a verdict depends on. Without the name, a submission's verdict carries over to the store.
        self._verdict = __version__, str(exercise.folder), exercise.digest, source, rules, language

    def failed_cases(self) -> list[CaseName]:
        return cache.recall("failures", self._file, list[CaseName]) or []

    def note_failure(self, case: Case) -> None:
        others = [name for name in self.failed_cases() if name != (case.seed, case.id)]
        cache.remember("failures", self._file, [(case.seed, case.id), *others][:_KEPT_FAILURES])

    def verdict(self) -> Scorecard | None:
        return cache.recall("verdicts", self._verdict, Scorecard)

    def disproof(self) -> Scorecard | None:
        """A wrong answer is a fact about the source, which no lucky pass undoes."""
        card = self.verdict()
        return card if card and card.status in ("wrong", "biased") else None

    def note_verdict(self, card: Scorecard) -> None:
        if card.status != "passed" or not self.disproof():
            cache.remember("verdicts", self._verdict, card)
