"""What every interface does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from msgspec import UNSET

from golfbed._formats.inputs import input_format
from golfbed._formats.outputs import output_format
from golfbed._interfaces.ways import LENIENT, Way
from golfbed._model.exercise import Case, Exercise
from golfbed._model.notes import Note
from golfbed._model.run import Request, Run


class Interface(ABC):
    is_opaque = False
    """Whether the judge sees neither input nor answer, and so has nothing to show or to vary."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self._compare = exercise, exercise.spec.compare
        self.input = input_format(exercise.spec, exercise.properties)
        self.output = output_format(exercise.spec)

    @abstractmethod
    def request(self, case: Case) -> Request: ...

    @abstractmethod
    def answer(self, run: Run) -> Any:
        """Raises Wrong when the run holds nothing of the right shape."""

    def ways(self, case: Case, run: Run) -> Iterable[Way]:
        """Each way in which the run may have answered, the likeliest first. Raises Wrong if there is none."""
        if self._compare in LENIENT and case.expected is not UNSET:
            return self._lenient_ways(case, run)
        return [("usual", self.answer(run))]

    @abstractmethod
    def _lenient_ways(self, case: Case, run: Run) -> Iterable[Way]: ...

    @abstractmethod
    def check_refusal(self, run: Run) -> None:
        """Raises Wrong unless the run refuses its input."""

    @abstractmethod
    def crash(self, case: Case, run: Run) -> Note:
        """Why the run died, or could not be asked at all."""

    @abstractmethod
    def debug_output(self, run: Run, answer: Any) -> bytes:
        """What it printed beside its answer, which is UNSET if there is none."""
