"""What the user can ask of the judge."""

import os
from collections.abc import Callable

from msgspec import Struct, field

from golfbed._model.scorecard import Progress
from golfbed._model.solution import Form

SAMPLING_SECONDS = 300.0

Observer = Callable[[Progress], None]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def new_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 1_000_000


def unobserved(progress: Progress) -> None:
    """The observer of work that nobody watches."""


class Options(Struct, frozen=True, kw_only=True):
    strict: bool = False
    variant: str | None = None
    form: Form | None = None
    seed: int = field(default_factory=new_seed)
    replay: bool = False
    """The user gave the seed, so earlier failures do not change the order of cases."""
    cases: int | None = None
    only: str | None = None
    thorough: bool = False
    sampled: bool = True
    sampling_seconds: float = SAMPLING_SECONDS
    fresh: bool = False
    jobs: int = field(default_factory=all_cores)
    explain: bool = True
    """Whether a failure is shrunk, and other rules are tried for a hint."""
    remember: bool = True
