"""What the user's cache keeps of a solution: the cases that it failed, and its result."""

from hashlib import sha256

from msgspec.structs import replace

from golfbed import __version__
from golfbed._files import cache
from golfbed._model.exercise import Exercise
from golfbed._model.notes import note, printable
from golfbed._model.options import SAMPLING_SECONDS, CaseName
from golfbed._model.result import Result
from golfbed._model.solution import Solution
from golfbed._store.source import scored_source

_KEPT_FAILURES = 5
_DISPROVING = ("wrong", "biased")


class Remembered:
    def __init__(self, exercise: Exercise, solution: Solution, toolchain: object) -> None:
        self._solution, self._usual_cases = solution, exercise.spec.generated.cases
        self._file = str(exercise.folder), str(solution.path.resolve())
        source = sha256(solution.content).hexdigest(), len(scored_source(solution).code)
        language = solution.language, toolchain
        self._key = __version__, str(exercise.folder), exercise.digest, source, solution.rules, language

    def failed_cases(self) -> tuple[CaseName, ...]:
        return cache.recall("failures", self._file, tuple[CaseName, ...]) or ()

    def result(self) -> Result | None:
        """It may be that of another file with the same source."""
        result, solution = cache.recall("results", self._key, Result), self._solution
        return result and replace(result, name=printable(solution.name), path=printable(str(solution.path)))

    def disproof(self) -> Result | None:
        """A wrong answer is a fact about the source, which no lucky pass undoes."""
        result = self.result()
        return result if result and result.status in _DISPROVING else None

    def keep(self, result: Result) -> None:
        cache.remember("results", self._key, result)

    def record(self, result: Result) -> Result:
        """Keeps any failure, but only a full pass. A pass that contradicts the past gets a note."""
        options, failure, disproof = result.options, result.failure, self.disproof()
        # A case that fails only after others would pass if it came first.
        if failure and failure.case_id and not result.has_note("after_call", "after_calls"):
            names = dict.fromkeys([(failure.seed, failure.case_id), *self.failed_cases()])
            cache.remember("failures", self._file, list(names)[:_KEPT_FAILURES])
        if result.status in ("skipped", "error"):
            return result
        if not result.passed:
            hurried = (
                result.message.kind == "too_slow_to_sample" and options.sampling_seconds < SAMPLING_SECONDS
            )
            if result.status in _DISPROVING or not (hurried or disproof):
                self.keep(result)
            return result
        fewer_cases = options.cases is not None and options.cases < self._usual_cases
        if fewer_cases or options.only is not None or not options.sampled:
            return result
        if disproof:
            remark = note("disproved", status=disproof.status, why=disproof.message)
            return replace(result, notes=(*result.notes, remark))
        self.keep(result)
        return result
