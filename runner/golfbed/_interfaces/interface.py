"""What every interface does."""

from abc import ABC, abstractmethod
from typing import Any

from golfbed._formats.inputs import input_format
from golfbed._formats.outputs import output_format
from golfbed._model.exercise import Case, Exercise
from golfbed._model.notes import Note
from golfbed._model.run import Request, Run


class Interface(ABC):
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self.input = input_format(exercise.spec, exercise.properties)
        self.output = output_format(exercise.spec)

    @abstractmethod
    def request(self, case: Case) -> Request: ...

    @abstractmethod
    def answer(self, run: Run) -> Any:
        """Raises Wrong when the run holds nothing of the right shape."""

    @abstractmethod
    def check_refusal(self, run: Run) -> None:
        """Raises Wrong unless the run refuses its input."""

    @abstractmethod
    def crash(self, case: Case, run: Run) -> Note:
        """Why the run died, or could not be asked at all."""

    @abstractmethod
    def debug_output(self, run: Run, answer: Any) -> bytes:
        """What it printed beside its answer, which is UNSET if there is none."""
