"""Runs `golfbed shorten`. In a process of its own, its search does not hold this one's GIL."""

import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Thread
from typing import IO, Literal

import msgspec
from msgspec import Struct

from golfbed._errors import Cancelled, JudgeError
from golfbed._reports.text import visible
from golfbed._web.jobs import Job
from golfbed._web.orders import Order
from golfbed._web.rendering import part
from golfbed._web.site import Site

_SECONDS = 30
_POLL_SECONDS = 0.05
_PARTING_SECONDS = 2.0


class Step(Struct):
    rule: str
    bytes: int


class Shortened(Struct):
    """Part of what the command prints with --json."""

    status: Literal["shortened", "unimproved", "refused"]
    source: str
    packed: bool
    steps: list[Step]
    message: str


def shorten(site: Site, order: Order, job: Job) -> None:
    with TemporaryDirectory(prefix="golfbed-page-") as folder:
        source, cases, output = (Path(folder, name) for name in ("solution.py", "cases.txt", "shorter.py"))
        source.write_bytes(order.code)
        cases.write_bytes(order.challenge.cases.encode())
        exercise = site.read(order.challenge).slug if order.challenge.exercise else str(cases)
        options = ["--json", f"--seconds={_SECONDS}", "-o", str(output), *_flags(order)]
        found = _run([*options, "--", exercise, str(source)], job)
        is_shorter = found.status == "shortened"
        job.tell(
            "shortened",
            html=part("shortened", found),
            plain=found.source.encode() if is_shorter and found.packed else b"",
            code=output.read_bytes() if is_shorter else b"",
        )


def _flags(order: Order) -> Iterator[str]:
    chosen = msgspec.structs.asdict(order.rules) | {
        "compare": order.challenge.compare,
        "argv": order.challenge.argv,
    }
    return (f"--{name}" if value is True else f"--{name}={value}" for name, value in chosen.items() if value)


def _run(arguments: list[str], job: Job) -> Shortened:
    said: list[str] = []

    def relay(errors: IO[bytes]) -> None:
        for line in errors:
            if text := visible(line.decode(errors="replace").rstrip()):
                said.append(text)
                job.tell("said", text=text.replace("Ctrl-C", "Stop"))

    # With -P, a golfer's own random.py in this folder is not taken for Python's.
    command = [sys.executable, "-P", "-m", "golfbed", "shorten", *arguments]
    with (
        TemporaryFile() as printed,
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=printed, stderr=subprocess.PIPE
        ) as process,
    ):
        listener = Thread(target=relay, args=[process.stderr], daemon=True)
        listener.start()
        _see_out(process, job)
        listener.join()
        printed.seek(0)
        try:
            return msgspec.json.decode(printed.read(), type=Shortened)
        except msgspec.DecodeError:
            if job.cancel.is_set():
                raise Cancelled from None
            why = said[-1].removeprefix("golfbed: ") if said else f"exit status {process.returncode}"
            raise JudgeError(f"shorten failed: {why}") from None


def _see_out(process: "subprocess.Popen[bytes]", job: Job) -> None:
    """Each Stop is a Ctrl-C, on which it gives its best so far. Windows cannot send that to one process."""
    interrupts = 0
    while process.poll() is None and job.is_awaited:
        if job.stops > interrupts:
            if sys.platform == "win32":
                break
            interrupts += 1
            process.send_signal(signal.SIGINT)
        time.sleep(_POLL_SECONDS)
    process.terminate()
    try:
        process.wait(_PARTING_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
