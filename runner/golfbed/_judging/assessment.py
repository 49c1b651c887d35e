"""Judges one run of one case."""

import json
import signal
from hashlib import blake2b
from typing import Any

from msgspec import UNSET, Struct

from golfbed._errors import JudgeError
from golfbed._execution.inside.scratch import MAX_FILES
from golfbed._execution.inside.settings import MAX_PROCESSES
from golfbed._execution.runner import Program
from golfbed._judging.comparison import brief, compare_rows, compare_values
from golfbed._model.exercise import Case, Exercise, Limits
from golfbed._model.run import Request, Run
from golfbed._model.scorecard import Status
from golfbed._workspace import formats
from golfbed._workspace.hooks import Hooks
from golfbed.authoring import Box, Outcome, Rejected

_REMEMBERED_IMAGES = 50_000


class Assessment(Struct, frozen=True):
    case: Case
    request: Request
    run: Run
    status: Status = "passed"
    message: str = ""
    answer: Any = UNSET
    """Rows, a JSON value, or an image file's bytes."""
    outcome: Outcome = None
    cell: tuple[int, int] | None = None
    box: Box | None = None

    @property
    def passed(self) -> bool:
        return self.status == "passed"


class Checker:
    """The exercise's checker.py, which sees each distinct image once."""

    def __init__(self, exercise: Exercise, hooks: Hooks) -> None:
        self._hooks = hooks
        self._images = exercise.spec.output == "image"
        self._seen: dict[tuple[str, bytes], Outcome] = {}

    def check(self, given: dict[str, Any], answer: Any) -> Outcome:
        if not self._images:
            return self._call(given, answer)
        from golfbed._judging.images import decode

        key = repr(given), blake2b(answer, digest_size=16).digest()
        if key not in self._seen:
            if len(self._seen) > _REMEMBERED_IMAGES:
                self._seen.clear()
            self._seen[key] = self._call(given, decode(answer))
        return self._seen[key]

    def _call(self, given: dict[str, Any], answer: Any) -> Outcome:
        with self._hooks.blamed("checker"):
            outcome: Outcome = self._hooks.require("checker", "check")(given, answer)
        if outcome is False and not self._hooks.has("laws"):
            raise JudgeError(
                f"{self._hooks.folder / 'checker.py'}: check() returned False. Raise Rejected instead."
            )
        return outcome


class Assessor:
    """The exercise's rules, as they apply to one program."""

    def __init__(
        self,
        exercise: Exercise,
        checker: Checker,
        program: Program,
        *,
        strict: bool = False,
        variant: str | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.exercise, self.spec = exercise, exercise.spec
        self._checker, self._program, self._strict = checker, program, strict
        self._limits = limits or exercise.spec.limits
        self.spelling = exercise.spec.variants[variant] if variant else {}
        self.is_function = program.form == "function"
        short = ("f",) * (len(exercise.properties) == 1)
        self._names = {each: (exercise.function_name(each), *short) for each in exercise.properties}

    def request(self, case: Case, seed: object = None) -> Request:
        """`seed` is anything with a stable repr. Without one, the solution's generators seed themselves."""
        given = formats.respell(case.input, self.spelling)
        number = (
            None if seed is None else int.from_bytes(blake2b(ascii(seed).encode(), digest_size=16).digest())
        )
        if self.is_function:
            return Request(b"", self._names[case.property], formats.arguments(self.spec, given), number)
        return Request(
            formats.stdin_text(self.exercise, case.property, given).encode(errors="replace"), seed=number
        )

    def expected(self, case: Case) -> Any:
        expected = formats.respell(case.expected, self.spelling)
        return formats.as_rows(expected) if self.spec.output in ("lines", "text") else expected

    def assess(self, case: Case, request: Request, run: Run) -> Assessment:
        def verdict(status: Status, message: str = "", **details: Any) -> Assessment:
            return Assessment(case, request, run, status, message, **details)

        if run.exceeded:
            return verdict("timeout" if run.exceeded == "time" else "limit", self._name_limit(run))
        if run.never_called:
            return verdict("crashed", self._explain_misuse(case, run))
        if case.must_fail:
            problem = self._problem_with_refusal(run)
            return verdict("wrong", problem) if problem else verdict("passed")
        answer, outcome, cell, box, problem = UNSET, None, None, None, ""
        try:
            answer = self.answer(run)
            if case.expected is UNSET:
                outcome = self._checker.check(case.input, self._as_checker_sees(answer))
            elif difference := self._compare(self.expected(case), answer):
                problem, cell = difference.message, difference.cell
        except Rejected as rejection:
            problem, box = str(rejection.reason) or "the checker rejects the answer", rejection.box
        if run.exit_status and (problem or self._strict):
            rule = "" if problem else " (the answer is right, but the strict rules need a clean exit)"
            return verdict("crashed", describe_death(run) + rule, answer=answer if run.stdout else UNSET)
        return verdict(
            "wrong" if problem else "passed", problem, answer=answer, outcome=outcome, cell=cell, box=box
        )

    def answer(self, run: Run) -> Any:
        """Raises Rejected when the run holds nothing of the right shape."""
        output = self.spec.output
        if output == "image":
            from golfbed._judging.images import find_image

            return find_image(run)
        if self.is_function:
            if run.exit_status:
                raise Rejected("the function did not return")
            if run.foreign:
                raise Rejected(f"expected {_SHAPES[output]}, got {run.foreign[:100]}")
            value = run.value
        else:
            text = run.stdout.decode(errors="surrogateescape")
            if output != "json" and self._program.language.output == "text":
                return _split(text) if text or output == "text" else []
            value = _one_json_value(text)
        if output == "text" and isinstance(value, str):
            return _split(value)
        if output == "json" or (output == "lines" and formats.is_rows(value)):
            return value
        printed = " A function returns its answer; what it prints is only shown." * bool(
            value is None and run.stdout
        )
        got = "None" if value is None and self.is_function else brief(value)
        raise Rejected(f"expected {_SHAPES[output]}, got {got}.{printed}")

    def _as_checker_sees(self, answer: Any) -> Any:
        answer = formats.respell(answer, self.spelling)
        return "\n".join(answer) if self.spec.output == "text" else answer

    def _compare(self, expected: Any, answer: Any) -> Any:
        if self.spec.output == "json":
            return compare_values(expected, answer, self.spec.tolerance)
        return compare_rows(expected, answer)

    def _problem_with_refusal(self, run: Run) -> str:
        if not self.is_function:
            return "" if run.exit_status else "this input is invalid: expected a non-zero exit status, got 0"
        wanted = "an exception" if self.spec.raises == "Exception" else self.spec.raises
        if self.spec.raises in run.raised:
            return ""
        got = describe_death(run) if run.exit_status else f"it returned {run.foreign or brief(run.value)}"
        return f"this input is invalid: expected {wanted} to be raised, but {'got ' * bool(run.raised)}{got}"

    def _name_limit(self, run: Run) -> str:
        limits = self._limits
        return {
            "time": f"no answer within the time limit of {limits.seconds:g} s",
            "memory": f"past the memory limit of {limits.memory_mb} MB",
            "output": f"past the output limit of {limits.output_mb} MB",
            "files": f"past the limit on files: {MAX_FILES}, of {2 * limits.output_mb} MB in all",
            "processes": f"past the limit of {MAX_PROCESSES} processes",
        }[run.exceeded or "time"]

    def _explain_misuse(self, case: Case, run: Run) -> str:
        names = self._names[case.property]
        call = f"{names[0]}({', '.join(case.input)})"
        if run.misuse == "loading":
            return f"the file fails as it loads: {describe_death(run)}"
        if run.misuse == "arguments":
            arguments = f"{len(case.input)} argument{'s' * (len(case.input) != 1)}"
            return f"the function is called with {arguments}, as {call}: {describe_death(run)}"
        python = self._program.python
        message = f"there is no function to call. Define {call}"
        message += " or f, end in a bare lambda, or read stdin." if len(names) > 1 else "."
        if python and python.functions:
            message += f" The file defines: {', '.join(python.functions[:6])}."
        if python and python.classes:
            message += f" It has the class {python.classes[0]}, but golfbed cannot judge a class API."
        return message


_SHAPES = {"lines": "a list of strings", "text": "a string", "json": "a value that JSON can hold"}


def _split(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def _one_json_value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        several = "Extra data" in str(error)
        got = "several" if several else repr(text[:60]) if text.strip() else "no output"
        raise Rejected(f"expected one JSON value, got {got}") from None


def describe_death(run: Run) -> str:
    if run.exit_status < 0:
        return f"killed by a signal: {signal.strsignal(-run.exit_status) or -run.exit_status}"
    lines = [line.strip() for line in run.stderr.decode(errors="replace").splitlines() if line.strip()]
    if run.raised and lines:
        return next((line for line in reversed(lines) if line.startswith(run.raised[0])), lines[-1])[:200]
    # Runtimes put the cause first, last or in between; it is the line that names an error.
    causes = [line for line in lines if "Error" in line.partition(" ")[0]][-1:]
    causes += [line for line in lines if "error" in line.lower()][:1] + lines[-1:]
    if run.misuse == "vanished" and not causes:
        return "the process ended before the function returned"
    return causes[0][:200] if causes else f"exit status {run.exit_status}"
