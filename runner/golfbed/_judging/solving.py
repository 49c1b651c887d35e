"""Runs one solution on the user's own input."""

import io
import json
from itertools import islice
from random import Random
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from golfbed._errors import UsageError
from golfbed._execution.runner import BuildFailed
from golfbed._judging.assessment import describe_death
from golfbed._judging.judge import Judge
from golfbed._model.exercise import Case, Limits, Spelling
from golfbed._model.solution import Solution
from golfbed._workspace import formats
from golfbed.authoring import Rejected

MAX_FRAMES = 2000
MAX_ANIMATION_PIXELS = 200_000_000

_LAST_FRAME_MS = 2000


class Solved(Struct, frozen=True):
    answer: Any = UNSET
    """Text, or an image file's bytes."""
    problem: str = ""


def read_case(judge: Judge, text: str, name: str) -> tuple[Case, Spelling]:
    """The case, and the spelling in which it was typed."""
    spec = judge.exercise.spec
    case, used = formats.parse_typed(judge.exercise, text, name), {}
    typed = json.dumps(list(case.input.values()), ensure_ascii=False, separators=(",", ":"))
    for spelling in (*spec.variants.values(), *spec.spellings):
        if any(new in typed for new in spelling.values()) and not any(old in typed for old in spelling):
            case, used = replace(case, input=formats.respell(case.input, spelling)), spelling
            break
    if validate := judge.suite.hooks.find("generator", "validate"):
        with judge.suite.hooks.blamed("generator"):
            try:
                validate(case.input)
            except ValueError as error:
                raise UsageError(f"{name}: {error}") from None
    return case, used


def solve_case(judge: Judge, solution: Solution, case: Case, spelling: Spelling, seed: int | None) -> Solved:
    """Raises UsageError for an input that the reference refuses."""
    spec = judge.exercise.spec
    if problem := judge.toolchain(solution).problem:
        raise UsageError(f"{solution.name}: {problem}")
    solved = _run(judge, solution, case, spelling, seed)
    # Under the golf rules a solution may answer nonsense to an invalid input.
    if (
        spec.reference
        and not _is_reference(judge, solution)
        and (solved.problem or judge.suite.uses_reference)
    ):
        _run(judge, judge.store.find(spec.reference), case, spelling, seed)
    return solved


def _is_reference(judge: Judge, solution: Solution) -> bool:
    return solution.path == judge.store.folder / judge.exercise.spec.reference


def _run(judge: Judge, solution: Solution, case: Case, spelling: Spelling, seed: int | None) -> Solved:
    spec = judge.exercise.spec
    # The user's input may be far larger than any case.
    limits = Limits(
        max(60, spec.limits.seconds), max(2048, spec.limits.memory_mb), max(64, spec.limits.output_mb)
    )
    try:
        trial = judge.trial(solution, judge.program(solution), limits=limits)
    except BuildFailed as failed:
        return Solved(problem=f"it does not compile: {describe_death(failed.run)}")
    with trial:
        request = trial.assessor.request(case, seed)
        run = trial.runner.run(request, fresh=True)
    refused = run.exit_status > 0 and not run.misuse and not run.exceeded
    if refused and _is_reference(judge, solution):
        raise UsageError(f"{case.description}: {describe_death(run).removeprefix(f'{spec.raises}: ')}")
    try:
        answer = trial.assessor.answer(run)
    except Rejected:
        answer = UNSET
    if answer is UNSET or run.exceeded or (run.exit_status and not (answer and run.stdout)):
        return Solved(problem=trial.assessor.assess(replace(case, expected=[]), request, run).message)
    if spec.output == "image":
        return Solved(answer)
    answer = formats.respell(formats.respell(answer, trial.assessor.spelling), spelling)
    rows = [json.dumps(answer, ensure_ascii=False)] if spec.output == "json" else answer
    return Solved("".join(row + "\n" for row in rows))


def animate(judge: Judge, case: Case, seed: int | None, scale: int, delay_ms: int) -> tuple[bytes, bool]:
    """A GIF of the exercise's animation, and whether it was cut short."""
    from PIL import Image

    hooks = judge.suite.hooks
    if not hooks.has("animation"):
        raise UsageError(f"{judge.exercise.slug} has no animation")
    with hooks.blamed("animation"):
        frames = iter(hooks.require("animation", "frames")(case.input, Random(seed)))
        first = next(frames)
        size = first.width * scale, first.height * scale
        room = min(MAX_FRAMES, MAX_ANIMATION_PIXELS // (size[0] * size[1]))
        if room < 2:
            raise UsageError(f"frames of {size[0]}×{size[1]} pixels are too large. Use a smaller --scale.")
        kept = [first, *islice(frames, room - 1)]
        cut_short = next(frames, None) is not None
    enlarged = (frame.resize(size, Image.Resampling.NEAREST) for frame in kept)
    durations = [delay_ms] * (len(kept) - 1) + [max(delay_ms, _LAST_FRAME_MS)]
    file = io.BytesIO()
    next(enlarged).save(file, "GIF", save_all=True, append_images=enlarged, duration=durations, loop=0)
    return file.getvalue(), cut_short
