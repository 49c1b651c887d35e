"""Fresh processes for a system without fork. It limits time, output and files, and confines nothing."""

from __future__ import annotations

import subprocess
import threading
import time
from collections.abc import Iterator
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING

from golfbed._errors import JudgeError
from golfbed._execution.inside import scratch
from golfbed._execution.inside.settings import KEPT_STDERR_BYTES, PROTECTIONS, SEED_VARIABLE, longest_reply
from golfbed._execution.lane import Lane, Message, Setup

if TYPE_CHECKING:
    from golfbed._execution.inside.settings import Ending, Order

_POLL_SECONDS = 0.002


class PlainLane(Lane):
    missing = PROTECTIONS

    def __init__(self, setup: Setup) -> None:
        self._stop = threading.Event()
        self._queue: SimpleQueue[Message] = SimpleQueue()
        self._thread: threading.Thread | None = None
        super().__init__(setup)

    def _start(self, order: Order) -> None:
        self._stop.clear()
        self._queue = SimpleQueue()
        self._thread = threading.Thread(target=self._carry_out, args=(order,))
        self._thread.start()

    def messages(self) -> Iterator[Message]:
        while (message := self._queue.get())[0] != "done":
            if message[0] == "error":
                raise JudgeError(f"could not run the solution: {message[1]}")
            yield message

    def interrupt(self) -> None:
        self._stop.set()

    def cancel(self) -> None:
        self.interrupt()
        if self._thread:
            self._thread.join()

    def close(self) -> None:
        self.cancel()
        super().close()

    def _carry_out(self, order: Order) -> None:
        try:
            for stdin, seed in order["jobs"]:
                ending = self._run(order, stdin, seed)
                scratch.wipe(str(self.scratch))
                if self._stop.is_set():
                    break
                self._queue.put(("ending", ending))
        except OSError as error:
            self._queue.put(("error", error))
        finally:
            self._queue.put(("done", None))

    def _run(self, order: Order, stdin: bytes, seed: str) -> Ending:
        # Files stand in for pipes, which not every system can poll.
        paths = [self.root / name for name in ("stdin", "stdout", "stderr")]
        for path, content in zip(paths, (stdin, b"", b""), strict=True):
            path.write_bytes(content)
        environment = self.settings["environment"] | ({SEED_VARIABLE: seed} if seed else {})
        started = time.perf_counter()
        with paths[0].open("rb") as given, paths[1].open("ab") as out, paths[2].open("ab") as err:
            process = subprocess.Popen(
                order["command"], stdin=given, stdout=out, stderr=err, cwd=self.scratch, env=environment
            )
        with paths[1].open("rb") as stdout:
            try:
                output, exceeded = self._watch(process, order, stdout)
            finally:
                process.kill()
                process.wait()
        collect = self.settings["collect_files"] and exceeded != "files"
        return {
            "stdout": output,
            "stderr": paths[2].read_bytes()[-KEPT_STDERR_BYTES:],
            "files": scratch.collect(str(self.scratch)) if collect else {},
            "exit_status": process.returncode,
            "exceeded": exceeded,
            "seconds": time.perf_counter() - started,
            "memory_bytes": 0,
        }

    def _watch(
        self, process: subprocess.Popen[bytes], order: Order, stdout: IO[bytes]
    ) -> tuple[bytes, str | None]:
        output, replies, limit = b"", order["replies"], self.settings["output_bytes"]
        max_bytes = longest_reply(limit) if replies else limit
        deadline = time.perf_counter() + order["seconds"]
        while True:
            ended = process.poll() is not None or self._stop.wait(_POLL_SECONDS)
            output += (chunk := stdout.read(max_bytes + 1))
            if scratch.overflows(str(self.scratch), 2 * limit):
                return output, "files"
            if replies and b"\n" in chunk:
                *lines, output = output.split(b"\n", replies)
                replies -= len(lines)
                self._queue.put(("lines", lines))
                deadline = time.perf_counter() + order["seconds"]
            if max(len(output), (self.root / "stderr").stat().st_size) > max_bytes:
                return output, "output"
            if ended and not chunk:
                return output, None
            if not ended and time.perf_counter() > deadline:
                return output, "time"
