"""The warden of a system without fork: a thread. It limits time, output and files, and confines nothing."""

from __future__ import annotations

import subprocess
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING

from golfbed._errors import Cancelled, JudgeError
from golfbed._sandbox.inside import scratch
from golfbed._sandbox.inside.settings import KEPT_STDERR_BYTES, PROTECTIONS, longest_output, variables
from golfbed._sandbox.warden import CANCEL_SECONDS, Message, Warden

if TYPE_CHECKING:
    from golfbed._sandbox.inside.settings import Ending, Feed, Job, Order

_POLL_SECONDS = 0.002


class PlainWarden(Warden):
    missing = PROTECTIONS
    _thread: threading.Thread | None = None

    def _start(self, order: Order) -> None:
        self._stopped = threading.Event()
        self._messages: SimpleQueue[Message] = SimpleQueue()
        self._feeds: SimpleQueue[tuple[bytes, bool]] = SimpleQueue()
        self._lines_wanted = 0
        self._thread = threading.Thread(target=self._carry_out, args=(order,))
        self._thread.start()

    def feed(self, feed: Feed) -> None:
        stdin, lines, last = feed
        self._lines_wanted += lines
        self._feeds.put((stdin, last))

    def receive(self, cancel: threading.Event | None) -> Message:
        while not (cancel and cancel.is_set()):
            with suppress(Empty):
                kind, content = self._messages.get(timeout=CANCEL_SECONDS)
                if kind == "error":
                    raise JudgeError(f"could not run the solution: {content}")
                return kind, content
        raise Cancelled

    def stop(self) -> None:
        if self._thread:
            self._stopped.set()
            self._thread.join()

    def _carry_out(self, order: Order) -> None:
        try:
            for job in order["jobs"]:
                ending = self._run(order, job)
                scratch.wipe(self.settings["scratch"])
                if self._stopped.is_set():
                    break
                self._messages.put(("ending", ending))
        except (OSError, ValueError) as error:
            self._messages.put(("error", error))

    def _run(self, order: Order, job: Job) -> Ending:
        stdin, arguments, seed = job
        feeds = self._feeds if order["harness"] else SimpleQueue()
        if not order["harness"]:
            feeds.put((stdin, True))
        # Files stand in for the pipes of output, which not every system can poll.
        out, err = self.root / "stdout", self.root / "stderr"
        started = time.perf_counter()
        with out.open("wb") as stdout, err.open("wb") as stderr:
            process = subprocess.Popen(
                order["command"] + arguments,
                stdin=subprocess.PIPE,
                stdout=stdout,
                stderr=stderr,
                cwd=self.settings["scratch"],
                env=self.settings["environment"] | variables(order, seed),
            )
        threading.Thread(target=_write, args=(process.stdin, feeds), daemon=True).start()
        with out.open("rb") as written, err.open("rb") as errors:
            try:
                output, exceeded = self._watch(process, order, written, errors)
            finally:
                process.kill()
                process.wait()
                feeds.put((b"", True))
        collect = order["collect_files"] and exceeded != "files"
        return {
            "stdout": output,
            "stderr": err.read_bytes()[-KEPT_STDERR_BYTES:],
            "files": scratch.collect(self.settings["scratch"]) if collect else {},
            "exit_status": process.returncode,
            "exceeded": exceeded,
            "seconds": (seconds := time.perf_counter() - started),
            "charged": seconds,
            "memory_bytes": 0,
        }

    def _watch(
        self, process: subprocess.Popen[bytes], order: Order, stdout: IO[bytes], stderr: IO[bytes]
    ) -> tuple[bytes, str | None]:
        output, lines_sent, max_bytes = b"", 0, longest_output(order)
        began = time.perf_counter()
        started = began + order["startup"]
        while True:
            ended = process.poll() is not None or self._stopped.wait(_POLL_SECONDS)
            output += (chunk := stdout.read(max_bytes + 1))
            for kind, news in (("stdout", chunk), ("stderr", stderr.read())) if order["relay"] else ():
                if news:
                    self._messages.put((kind, news))
            if scratch.overflows(self.settings["scratch"], 2 * order["output_bytes"]):
                return output, "files"
            owed = self._lines_wanted - lines_sent
            if owed and b"\n" in output:
                *lines, output = output.split(b"\n", owed)
                lines_sent += len(lines)
                self._messages.put(("lines", (lines, time.perf_counter() - began)))
                started = time.perf_counter()
            elif (lines_sent or order["relay"]) and not owed:
                started = time.perf_counter()  # It is waiting for the judge.
            if max(len(output), (self.root / "stderr").stat().st_size) > max_bytes:
                return output, "output"
            if self._stopped.is_set() or (ended and not chunk):
                return output, None
            if not ended and time.perf_counter() - started > order["seconds"]:
                return output, "time"


def _write(pipe: IO[bytes], feeds: SimpleQueue[tuple[bytes, bool]]) -> None:
    last = False
    with suppress(OSError), pipe:  # A process need not read its input.
        while not last:
            stdin, last = feeds.get()
            pipe.write(stdin)
            pipe.flush()
