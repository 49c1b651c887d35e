"""A function gets its input as arguments, and returns its answer."""

from collections.abc import Iterable
from typing import Any

from golfbed._interfaces.interface import Interface
from golfbed._interfaces.ways import Way, printed_ways
from golfbed._model.exercise import Case, Exercise
from golfbed._model.notes import Note, Wrong, brief, note
from golfbed._model.run import Printed, Request, Run


class Function(Interface):
    def __init__(self, exercise: Exercise, functions: list[str], classes: list[str]) -> None:
        """`functions` and `classes` are what the source is known to define."""
        super().__init__(exercise)
        self._functions, self._classes = functions, classes
        self._names = {each: exercise.function_names(each) for each in exercise.properties}

    def request(self, case: Case) -> Request:
        return Request(names=self._names[case.property], arguments=self.input.arguments(case.input))

    def answer(self, run: Run) -> Any:
        return self.output.returned(run)

    def _lenient_ways(self, case: Case, run: Run) -> Iterable[Way]:
        if run.exit_status:
            raise Wrong(note("no_return"))
        value = run.truth if self._compare == "truthy" else run.value
        returned = [("return", value)] if self._compare == "truthy" or not run.foreign else []
        printed = list(printed_ways(run, self._compare))
        arguments = run.changed or self.input.arguments(case.input) if self._compare != "truthy" else ()
        changed = [(f"argument {number}", each) for number, each in enumerate(arguments, 1)]
        if run.foreign and not (returned or run.stdout or run.changed):
            self.answer(run)
        if run.value is None and not run.foreign and (run.stdout or run.changed):
            return [*printed, *changed, *returned] if run.stdout else [*changed, *returned, *printed]
        return [*returned, *printed, *changed]

    def check_refusal(self, run: Run) -> None:
        if (wanted := self._exercise.spec.raises) not in run.raised and "*" not in run.raised:
            got = run.death if run.exit_status else run.foreign or brief(run.value)
            raise Wrong(note("no_raise", wanted=wanted, got=got, returned=not run.exit_status))

    def crash(self, case: Case, run: Run) -> Note:
        if not run.never_called:
            return run.death
        names = self._names[case.property]
        call = f"{names[0]}({', '.join(case.input)})"
        if run.misuse == "loading":
            return note("no_load", why=run.death)
        if run.misuse == "arguments":
            return note("arguments", count=len(case.input), call=call, why=run.death)
        return note(
            "no_function",
            call=call,
            any_name=len(names) > 1,
            functions=self._functions,
            classes=self._classes,
        )

    def debug_output(self, run: Run, answer: Any) -> bytes:
        return b"" if answer == run.stdout or isinstance(answer, Printed) else run.stdout
