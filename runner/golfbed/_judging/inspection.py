"""Judges outputs that were made elsewhere."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from golfbed._errors import JudgeError, UsageError
from golfbed._execution.runner import Program
from golfbed._judging.assessment import Assessor
from golfbed._judging.exhibit import exhibit, printable
from golfbed._judging.judge import Judge
from golfbed._model.exercise import Case, Spelling
from golfbed._model.fit import Fit
from golfbed._model.run import Run
from golfbed._model.scorecard import Inspected, Inspection, Progress, Status
from golfbed._model.solution import Language
from golfbed._workspace.files import entries
from golfbed._workspace.formats import label
from golfbed._workspace.text import decode_text, read_bytes, wide_encoding
from golfbed.authoring import Outcome

ENOUGH_SAMPLES = 100

_EXHIBITS = 10
_ANY_PROGRAM = Language(extensions=(".txt",), run=("",))


def inspect_outputs(judge: Judge, case: Case, spelling: Spelling, paths: Sequence[Path]) -> Inspection:
    exercise = judge.exercise
    files = [file for path in paths for file in _files(path)]
    if not files:
        raise UsageError(f"{paths[0]}: there are no files to inspect")
    case = _with_answer(judge, case)
    assessor = Assessor(exercise, judge.suite.checker, Program(judge.workspace.root, _ANY_PROGRAM, b""))
    assessor.spelling = spelling
    request, limit = assessor.request(case), exercise.spec.limits.output_mb << 20
    outputs: list[Inspected] = []
    outcomes = []
    for file in files:
        judge.observer(Progress(exercise.slug, "outputs", len(outputs), len(files)))
        data = read_bytes(file, limit)
        run = Run(exceeded="output") if len(data) > limit else Run(stdout=_as_printed(data))
        assessment = assessor.assess(case, request, run)
        if assessment.passed:
            outcomes.append(assessment.outcome)
        shown = not assessment.passed and len(outputs) - len(outcomes) < _EXHIBITS
        failure = exhibit(assessor, assessment, file.name) if shown else None
        outputs.append(
            Inspected(printable(str(file)), assessment.status, printable(assessment.message), failure)
        )
    status: Status = "passed" if len(outcomes) == len(files) else "wrong"
    fit, note = None, ""
    if status == "passed" and judge.suite.hooks.has("laws"):
        fit, note = _test_distribution(judge, case, outcomes)
    return Inspection(exercise.slug, "biased" if fit and not fit.laws else status, tuple(outputs), fit, note)


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for entry in entries(path):
        if entry.is_file() or (entry.is_dir() and not entry.is_symlink()):
            yield from _files(entry)


def _as_printed(data: bytes) -> bytes:
    """Undoes the encoding that PowerShell's `>` or an editor gives to text."""
    if wide_encoding(data) or data.startswith(b"\xef\xbb\xbf"):
        try:
            return decode_text(data, "").encode()
        except UsageError:
            return data
    return data


def _with_answer(judge: Judge, case: Case) -> Case:
    for known in judge.exercise.cases:
        if (known.property, known.input) == (case.property, case.input) and not known.must_fail:
            return replace(case, expected=known.expected)
    answered = judge.suite.answer_valid([case])
    if not answered:
        raise UsageError(f"{case.description}: the reference solution refuses this input")
    if answered[0].expected is UNSET and not judge.suite.hooks.has("checker"):
        raise UsageError(
            f"{judge.exercise.slug} has no reference or checker, so only its own cases can be judged"
        )
    return answered[0]


def _test_distribution(judge: Judge, case: Case, outcomes: list[Outcome]) -> tuple[Fit | None, str]:
    from golfbed._judging.sampling import new_test

    if len(outcomes) < ENOUGH_SAMPLES:
        return None, f"The distribution was not tested: that takes at least {ENOUGH_SAMPLES} outputs."
    Random(0).shuffle(outcomes)  # Names may sort like with like, which the test would take for repetition.
    test = new_test(judge.suite)
    try:
        test.observe(case.input, label(judge.exercise.spec, case.input), outcomes)
    except JudgeError as error:
        if isinstance(error.__cause__, OverflowError):  # How laws() says that an input is too large.
            return None, f"The distribution was not tested: {error.__cause__}"
        raise
    fit = test.fit()
    return fit, fit.summary
