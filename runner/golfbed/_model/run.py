"""One question to a solution, and what came of it."""

from typing import Any, Literal

from msgspec import Struct

Exceeded = Literal["time", "memory", "output", "files", "processes"]

SHOWN_FILE = ".golfbed-shown"
RETURNED_FILE = ".golfbed-returned"


class Request(Struct, frozen=True):
    stdin: bytes
    names: tuple[str, ...] = ()
    """What the function may be called."""
    arguments: tuple[Any, ...] = ()
    seed: int | None = None
    """For the random generators of a Python process that starts with this request."""


class Run(Struct, frozen=True):
    stdout: bytes = b""
    stderr: bytes = b""
    files: dict[str, bytes] = {}
    exit_status: int = 0
    exceeded: Exceeded | None = None
    seconds: float = 0.0
    memory_bytes: int = 0
    value: Any = None
    """What a function returned, as JSON would carry it."""
    foreign: str | None = None
    """Describes a returned value that JSON cannot carry."""
    raised: tuple[str, ...] = ()
    """The class of the function's exception, then its bases."""
    misuse: Literal["missing", "arguments", "loading", "vanished"] | None = None
    """Why the solution could not be asked, or never replied."""

    @property
    def never_called(self) -> bool:
        return self.misuse in ("missing", "arguments", "loading")
