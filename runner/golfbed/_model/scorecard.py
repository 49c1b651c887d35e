"""The judge's findings. `--json` prints these fields, so they are only ever added to."""

from typing import Any, Literal

from msgspec import Struct

from golfbed._model.fit import Fit
from golfbed._model.solution import Form, Version

Status = Literal["passed", "wrong", "biased", "crashed", "timeout", "limit", "skipped", "error"]


class Failure(Struct, frozen=True):
    """A case that failed, ready to be shown."""

    case: str
    case_id: str
    seed: int | None
    input: dict[str, Any]
    input_rows: tuple[str, ...]
    expected_rows: tuple[str, ...] | None = None
    got_rows: tuple[str, ...] | None = None
    cell: tuple[int, int] | None = None
    """The first wrong row and column, from 0."""
    picture: bytes | None = None
    """A PNG of a rejected image."""
    box: tuple[int, int, int, int] | None = None
    debug: str = ""
    stderr: str = ""


class Scorecard(Struct, frozen=True, kw_only=True):
    exercise: str
    name: str
    language: str
    status: Status
    bytes: int
    chars: int
    cases: int = 0
    """How many were passed."""
    total_cases: int = 0
    seconds: float = 0.0
    """The solution's own time on those cases."""
    message: str = ""
    notes: tuple[str, ...] = ()
    form: Form | None = None
    language_version: str = ""
    strict: bool = False
    variant: str | None = None
    seed: int | None = None
    sha256: str = ""
    untouched: bool = False
    """Whether the file was scored as saved, because only that passes."""
    failure: Failure | None = None
    fit: Fit | None = None
    again: str = ""
    """The command that repeats a failure."""
    unprotected: tuple[str, ...] = ()
    """The protections that this system lacks."""

    @property
    def reason(self) -> str:
        """The message, behind the case that it is about."""
        return f"{self.failure.case}: {self.message}" if self.failure else self.message


class Standing(Struct, frozen=True):
    """A stored solution's place on the board. Only a pass has a rank."""

    card: Scorecard
    rank: int | None
    language_rank: int | None
    language_title: str
    highlight: str
    source: str
    author: str
    note: str
    history: tuple[Version, ...]


class Submission(Struct, frozen=True):
    card: Scorecard
    path: str | None = None
    """Where it is stored. None if it was refused."""
    rank: int | None = None
    language_rank: int | None = None
    best_name: str | None = None
    best_bytes: int | None = None
    previous_bytes: int | None = None


class Finding(Struct, frozen=True):
    """One line of an audit."""

    exercise: str
    subject: str
    status: Literal["ok", "failed", "skipped"]
    detail: str = ""


class Inspected(Struct, frozen=True):
    path: str
    status: Status
    message: str = ""
    failure: Failure | None = None


class Inspection(Struct, frozen=True):
    exercise: str
    status: Status
    outputs: tuple[Inspected, ...]
    fit: Fit | None
    note: str


class Progress(Struct, frozen=True):
    subject: str
    activity: str
    done: int = 0
    total: int = 0
