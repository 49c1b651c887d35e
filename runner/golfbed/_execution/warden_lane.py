"""The judge's end of a warden."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from golfbed._errors import JudgeError
from golfbed._execution.inside import wire
from golfbed._execution.lane import Lane, Message, Setup

if TYPE_CHECKING:
    from golfbed._execution.inside.settings import Order

# `inside` is imported as a package of its own, so that no forked solution finds golfbed already loaded.
_BOOTSTRAP = "import sys; sys.path.insert(0, sys.argv.pop()); from inside.warden import main; main()"


class WardenLane(Lane):
    _process: subprocess.Popen[bytes] | None = None

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._busy = False
        forks_solutions = setup.command[0] == sys.executable
        self._process = subprocess.Popen(
            [sys.executable, "-c", _BOOTSTRAP, str(self.root), str(Path(__file__).parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=self.scratch,
            env=self.settings["environment"] if forks_solutions else self.base_environment,
            start_new_session=True,  # Ctrl-C reaches the judge alone, which then ends things in order.
        )
        assert self._process.stdin
        assert self._process.stdout
        self._orders, self._results = self._process.stdin, self._process.stdout
        self._send(self.settings)

    def _send(self, message: object) -> None:
        with suppress(BrokenPipeError):  # The next read says what happened.
            wire.send(self._orders.fileno(), message)

    def _start(self, order: Order) -> None:
        self._busy = True
        self._send(order)

    def messages(self) -> Iterator[Message]:
        while self._busy:
            try:
                kind, content = wire.receive(self._results.fileno())
            except EOFError:
                kind, content = "error", "its warden process ended"
            except BaseException:
                self._busy = False  # Half a message may have been read, so only `close` is safe now.
                raise
            self._busy = kind not in ("done", "error")
            if kind == "error":
                raise JudgeError(f"could not run the solution: {content}")
            if kind == "ready":
                self.missing = tuple(content)
            elif kind != "done":
                yield kind, content

    def cancel(self) -> None:
        if self._busy:
            self._send(None)
            for _ in self.messages():
                pass

    def interrupt(self) -> None:
        with suppress(AttributeError, ValueError):  # Not yet started, or just closed.
            self._send(None)

    def close(self) -> None:
        if self._process:
            self._orders.close()
            self._results.close()
            self._process.wait()
        super().close()
