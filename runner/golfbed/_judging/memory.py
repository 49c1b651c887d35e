"""What the judge remembers of a solution: the cases that it failed, and its verdict."""

from hashlib import sha256

from msgspec.structs import replace

from golfbed import __version__
from golfbed._judging.examination import Result
from golfbed._judging.options import SAMPLING_SECONDS, Options
from golfbed._model.exercise import Case, Exercise
from golfbed._model.scorecard import Scorecard
from golfbed._model.solution import Solution
from golfbed._workspace import cache
from golfbed._workspace.source import scored_source

_KEPT_FAILURES = 5
_DISPROVING = ("wrong", "biased")

CaseName = tuple[int | None, str]


class Memory:
    def __init__(self, exercise: Exercise, solution: Solution, language_version: str) -> None:
        self._usual_cases = exercise.spec.generated.cases
        self._file = str(exercise.folder), str(solution.path.resolve())
        source = sha256(solution.content).hexdigest(), len(scored_source(solution).code)
        rules = solution.strict, solution.variant, solution.form
        language = solution.language, language_version
        self._verdict = __version__, str(exercise.folder), exercise.digest, source, rules, language

    def failed_cases(self) -> list[CaseName]:
        return cache.recall("failures", self._file, list[CaseName]) or []

    def verdict(self) -> Scorecard | None:
        return cache.recall("verdicts", self._verdict, Scorecard)

    def disproof(self) -> Scorecard | None:
        """A wrong answer is a fact about the source, which no lucky pass undoes."""
        card = self.verdict()
        return card if card and card.status in _DISPROVING else None

    def keep(self, card: Scorecard) -> None:
        cache.remember("verdicts", self._verdict, card)

    def record(self, card: Scorecard, result: Result, options: Options) -> Scorecard:
        """Keeps any failure, but only a full pass. A pass that contradicts the past gets a note."""
        # A case that fails only after others would pass if it came first.
        if result.diagnosis and not result.diagnosis.needs_earlier_calls:
            self._put_first(result.diagnosis.failure.case)
        if card.status != "passed":
            ran_out = card.status == "timeout" and not card.failure
            if not (ran_out and options.sampling_seconds < SAMPLING_SECONDS) and not self._weaker(card):
                self.keep(card)
            return card
        fewer_cases = options.cases is not None and options.cases < self._usual_cases
        if fewer_cases or options.only is not None or not options.sampled:
            return card
        if disproof := self.disproof():
            note = f"This very source was {disproof.status} before, so it cannot rank: {disproof.message}"
            return replace(card, notes=(*card.notes, note))
        self.keep(card)
        return card

    def _weaker(self, card: Scorecard) -> bool:
        return card.status not in _DISPROVING and self.disproof() is not None

    def _put_first(self, case: Case) -> None:
        others = [name for name in self.failed_cases() if name != (case.seed, case.id)]
        if case.id:
            cache.remember("failures", self._file, [(case.seed, case.id), *others][:_KEPT_FAILURES])
