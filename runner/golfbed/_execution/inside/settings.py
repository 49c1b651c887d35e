"""What the judge and a warden tell each other."""

from __future__ import annotations

PROTECTIONS = ("files", "sockets", "signals", "processes", "memory")
SEED_VARIABLE = "GOLFBED_SEED"
MAX_PROCESSES = 32
KEPT_STDERR_BYTES = 8192

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    class Settings(TypedDict):
        scratch: str
        environment: dict[str, str]
        readable: list[str]
        hidden: list[str]
        memory_bytes: int
        output_bytes: int
        collect_files: bool
        allow_chmod: bool
        newest_landlock: int

    class Order(TypedDict):
        """Processes to run one after another."""

        command: list[str]
        script: str
        """If set, this Python file runs in a fork of the warden instead of `command`."""
        preload: list[str]
        jobs: list[tuple[bytes, str]]
        """Each process's stdin, and its value of SEED_VARIABLE."""
        seconds: float
        replies: int
        """If not 0, the process answers that many lines. Each is passed on at once and restarts the clock."""

    class Ending(TypedDict):
        stdout: bytes
        stderr: bytes
        files: dict[str, bytes]
        exit_status: int
        exceeded: str | None
        seconds: float
        memory_bytes: int


def longest_reply(output_bytes: int) -> int:
    """A worker's reply holds the answer, stdout and stderr, each escaped."""
    return 4 * output_bytes
