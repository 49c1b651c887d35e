"""Applies what a user changes about an exercise for one command."""

from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from golfbed._errors import UsageError
from golfbed._files.text import read_text
from golfbed._model.exercise import Changes, Exercise

UNCHANGED = Changes()


def changed(exercise: Exercise, changes: Changes) -> Exercise:
    """Its digest changes too, so that nothing judged this way is remembered as a verdict on the original."""
    if changes == UNCHANGED:
        return exercise
    spec = exercise.spec
    if changes.compare and spec.output == "image":
        raise UsageError(f"{exercise.slug} has no expected answers for --compare to compare with")
    spec = replace(
        spec,
        compare=changes.compare or spec.compare,
        tolerance=spec.tolerance if changes.tolerance is None else changes.tolerance,
        limits=replace(spec.limits, seconds=changes.time_limit or spec.limits.seconds),
    )
    header, footer = (
        read_text(Path(path)).removesuffix("\n") if path else "" for path in (changes.header, changes.footer)
    )
    around = (f"{header}\n" if header else "").encode(), (f"\n{footer}" if footer else "").encode()
    digest = sha256(ascii((exercise.digest, changes, around)).encode()).hexdigest()
    return replace(exercise, spec=spec, digest=digest, changes=changes, around=around)
