"""Gives every exercise a tox environment, so that adding one needs no change to tox.ini."""

from pathlib import Path

from tox.plugin import impl


@impl
def tox_extend_envs() -> list[str]:
    exercises = Path(__file__).with_name("exercises")
    return sorted(path.parent.name for path in exercises.glob("*/exercise.*"))
