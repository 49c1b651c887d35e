"""A lane runs one process of a solution at a time, in a temporary folder of its own."""

from __future__ import annotations

import os
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from golfbed._errors import JudgeError
from golfbed._execution import access
from golfbed._execution.inside import scratch
from golfbed._model.exercise import Limits

if TYPE_CHECKING:
    from golfbed._execution.inside.settings import Order, Settings

NEWEST_LANDLOCK = 99

Message = tuple[str, Any]


class Setup(Struct, frozen=True):
    """What all lanes of a solution have in common."""

    workspace: Path
    files: dict[str, bytes]
    command: tuple[str, ...]
    limits: Limits
    read: tuple[str, ...] = ()
    env: dict[str, str] = {}
    collect_files: bool = False
    building: bool = False


class Lane(ABC):
    """`{folder}` in a command stands for the folder that holds the setup's files, `{scratch}` for the cwd."""

    live: ClassVar[set[Lane]] = set()
    interrupted = False
    missing: tuple[str, ...] = ()

    def __init__(self, setup: Setup) -> None:
        if Lane.interrupted:
            raise KeyboardInterrupt
        try:
            self.root = Path(os.path.realpath(tempfile.mkdtemp(prefix="golfbed-")))
        except OSError as error:
            raise JudgeError(f"cannot make a temporary folder: {error}") from None
        Lane.live.add(self)
        self.folder, self.scratch = self.root / "source", self.root / "scratch"
        self.folder.mkdir()
        self.scratch.mkdir()
        for name, content in setup.files.items():
            with open(self.folder / name, "wb", opener=_executable) as file:
                file.write(content)
        self.base_environment = access.environment(self.scratch, setup.command[0])
        self.settings: Settings = {
            "scratch": str(self.scratch),
            "environment": self.base_environment
            | {name: self.fill(text) for name, text in setup.env.items()},
            "readable": access.readable(setup.command, [*setup.read, str(self.folder)]),
            "hidden": access.hidden(setup.workspace),
            "memory_bytes": setup.limits.memory_mb << 20,
            "output_bytes": setup.limits.output_mb << 20,
            "collect_files": setup.collect_files,
            "allow_chmod": setup.building,
            "newest_landlock": NEWEST_LANDLOCK,
        }

    def fill(self, word: str) -> str:
        return word.replace("{folder}", str(self.folder)).replace("{scratch}", str(self.scratch))

    def without_folder(self, stderr: bytes) -> bytes:
        """The temporary folder means nothing to the user."""
        return stderr.replace(bytes(self.folder / "_")[:-1], b"")

    def start(self, order: Order) -> None:
        command = [self.fill(word) for word in order["command"]]
        self._start({**order, "command": command, "script": self.fill(order["script"])})

    @abstractmethod
    def _start(self, order: Order) -> None: ...

    @abstractmethod
    def messages(self) -> Iterator[Message]:
        """("lines", a worker's replies) and ("ending", a process's Ending), until the order is done."""

    @abstractmethod
    def cancel(self) -> None:
        """Ends the current order, if any, and waits until the lane is free."""

    @abstractmethod
    def interrupt(self) -> None:
        """Makes the thread that waits on this lane give up."""

    def close(self) -> None:
        scratch.remove(str(self.root))
        Lane.live.discard(self)


def _executable(path: str, flags: int) -> int:
    return os.open(path, flags, 0o700)


def can_fork() -> bool:
    return hasattr(os, "fork") and sys.platform != "win32"


def open_lane(setup: Setup) -> Lane:
    if can_fork():
        from golfbed._execution.warden_lane import WardenLane

        return WardenLane(setup)
    from golfbed._execution.plain_lane import PlainLane

    return PlainLane(setup)


@contextmanager
def interrupting() -> Iterator[None]:
    """Within this, every thread that waits on a lane or opens one gets a KeyboardInterrupt."""
    Lane.interrupted = True
    try:
        for lane in list(Lane.live):
            lane.interrupt()
        yield
    finally:
        Lane.interrupted = False


def close_all() -> None:
    """For lanes whose owner was interrupted before it could take charge of them."""
    for lane in list(Lane.live):
        lane.close()
