"""Puts requests to one solution, over as many lanes as there are jobs."""

from __future__ import annotations

import json
import re
import signal
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec

from golfbed._errors import JudgeError
from golfbed._execution import engines
from golfbed._execution.lane import Lane, Setup, can_fork, open_lane
from golfbed._execution.python_source import PythonSource
from golfbed._model.exercise import Limits
from golfbed._model.run import Request, Run
from golfbed._model.solution import Form, Language

if TYPE_CHECKING:
    from golfbed._execution.inside.settings import Order

TOOL_LIMITS = Limits(seconds=60, memory_mb=2048, output_mb=64)

_PROCESSES_AN_ORDER = 16
_OUT_OF_MEMORY = rb"(?i)MemoryError|out of memory|cannot allocate memory|bad_alloc|failed to allocate memory"
_FILE_TOO_LARGE = rb"File too large|EFBIG"


class BuildFailed(Exception):
    def __init__(self, run: Run) -> None:
        self.run = run


class Program(msgspec.Struct, frozen=True):
    """A source that is ready to run."""

    workspace: Path
    language: Language
    code: bytes
    form: Form = "program"
    python: PythonSource | None = None


class Runner:
    def __init__(self, program: Program, limits: Limits, *, images: bool = False, jobs: int = 1) -> None:
        self.program, self.limits, self.jobs = program, limits, jobs
        language, workspace = program.language, program.workspace
        self._launch = launch = engines.plan(language, workspace, program.code, program.form, program.python)
        self.is_worker = launch.encode_call is not None
        self.forks = bool(launch.script) and can_fork()
        self.order_sensitive = bool(program.python and program.python.order_sensitive)
        self.source_name = engines.source_name(language)
        self.loading: Run | None = None
        """How the latest worker's loading went."""
        read = readable_paths(language, workspace)
        files = launch.files | (_build(program, launch.files, read) if language.build else {})
        collect = images or self.is_worker
        self._setup = Setup(workspace, files, launch.command, limits, read, launch.env, collect)
        settings = {"source": self.source_name, "images": images, "output_bytes": limits.output_mb << 20}
        self._worker_settings = json.dumps(settings)
        self._lanes = {0: open_lane(self._setup)}  # It starts up while the judge prepares the cases.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        while self._lanes:
            self._lanes.popitem()[1].close()

    @property
    def unprotected(self) -> tuple[str, ...]:
        return next((lane.missing for lane in self._lanes.values() if lane.missing), ())

    def run(self, request: Request, *, fresh: bool = False) -> Run:
        (run,) = self.runs([request], fresh=fresh)
        return run

    def runs(
        self,
        requests: Sequence[Request],
        *,
        fresh: bool = False,
        batch: int | None = None,
        renew: bool = False,
        seconds: float | None = None,
    ) -> Generator[Run, None, None]:
        """A run for each request, in order. Work starts at once, and stops when the generator is closed.

        A worker gets `batch` requests a process, by default all. For a program, `batch` only sizes the shares
        of the lanes. With `renew`, each batch is forked from a new interpreter, which has new hashes.
        """
        share = max(1, min(_PROCESSES_AN_ORDER, len(requests) // self.jobs))
        size = batch or (max(1, len(requests)) if self.is_worker else share)
        batches = [requests[start : start + size] for start in range(0, len(requests), size)]
        stream = self._stream(batches, fresh or not self.forks, renew, seconds or self.limits.seconds)
        next(stream)
        return stream

    def _stream(
        self, batches: list[Sequence[Request]], fresh: bool, renew: bool, seconds: float
    ) -> Generator[Run, None, None]:
        def start(index: int) -> None:
            if index < len(batches):
                slot = index % self.jobs
                if renew and not fresh and index >= self.jobs:
                    self._lanes.pop(slot).close()
                if slot not in self._lanes:
                    self._lanes[slot] = open_lane(self._setup)
                self._lanes[slot].start(self._order(batches[index], fresh, seconds))

        try:
            for index in range(self.jobs):
                start(index)
            yield Run()  # Taken by `runs`, to get this far at once.
            for index, batch in enumerate(batches):
                lane = self._lanes[index % self.jobs]
                while batch := batch[(yield from self._read(lane, len(batch))) :]:
                    lane.start(self._order(batch, fresh, seconds))  # A worker died; the rest get a new one.
                start(index + self.jobs)
        except GeneratorExit:
            for lane in self._lanes.values():
                lane.cancel()
            raise

    def _order(self, requests: Sequence[Request], fresh: bool, seconds: float) -> Order:
        launch = self._launch
        if launch.encode_call:
            lines = [self._worker_settings, *map(launch.encode_call, requests)]
            jobs = [("\n".join(lines).encode(), self._seed(requests[0]))]
        else:
            jobs = [(request.stdin, self._seed(request)) for request in requests]
        return {
            "command": list(launch.command),
            "script": "" if fresh else launch.script,
            "preload": list(launch.preload),
            "jobs": jobs,
            "seconds": seconds,
            "replies": len(requests) + 1 if self.is_worker else 0,
        }

    def _seed(self, request: Request) -> str:
        generators = self._launch.generators
        return " ".join((str(request.seed), *generators)) if generators and request.seed is not None else ""

    def _read(self, lane: Lane, wanted: int) -> Generator[Run, None, int]:
        """Yields at least one run and at most `wanted`, and returns how many."""
        count = 0
        for run in self._replies(lane) if self.is_worker else (Run(**end) for _, end in lane.messages()):
            if count < wanted:
                count += 1
                yield self._within_limits(run, lane)
        if Lane.interrupted:
            raise KeyboardInterrupt
        if not count:
            raise JudgeError("could not run the solution: no result came back")
        return count

    def _replies(self, lane: Lane) -> Iterator[Run]:
        """A worker's replies. What ends the worker is the reply to the request that it was on."""
        loading = None
        for kind, content in lane.messages():
            if kind == "ending":
                if not (loading and loading.exit_status):
                    yield _death(Run(**content))
                continue
            for run in map(_parse_reply, content):
                if loading is not None:
                    yield run
                    continue
                loading = self.loading = run
                if run.exit_status:
                    yield msgspec.structs.replace(run, misuse="loading", value=None)

    def _within_limits(self, run: Run, lane: Lane) -> Run:
        exceeded = run.exceeded
        last_words = run.stderr[-300:] if run.exit_status else b""
        if run.memory_bytes > self.limits.memory_mb << 20 or (
            last_words and re.search(_OUT_OF_MEMORY, last_words)
        ):
            exceeded = exceeded or "memory"
        if run.exit_status == -getattr(signal, "SIGXFSZ", 25) or (
            last_words and re.search(_FILE_TOO_LARGE, last_words)
        ):
            exceeded = exceeded or "output"
        if exceeded == run.exceeded and not run.stderr:
            return run
        return msgspec.structs.replace(run, exceeded=exceeded, stderr=lane.without_folder(run.stderr))


def _parse_reply(line: bytes) -> Run:
    try:
        return msgspec.convert(json.loads(line), Run)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return Run(exit_status=1, misuse="vanished")


def _death(ending: Run) -> Run:
    files = dict(ending.files)
    stdout, stderr = (files.pop(f".golfbed-{name}", b"") for name in ("stdout", "stderr"))
    changes: dict[str, Any] = {"stdout": stdout, "stderr": stderr[-4096:] + ending.stderr, "files": files}
    return msgspec.structs.replace(ending, **changes, exit_status=ending.exit_status or 1, misuse="vanished")


def readable_paths(language: Language, workspace: Path) -> tuple[str, ...]:
    paths = (Path(path.replace("{workspace}", str(workspace))).expanduser() for path in language.read)
    return tuple(str(workspace / path) for path in paths)


def _build(program: Program, files: dict[str, bytes], read: tuple[str, ...]) -> dict[str, bytes]:
    language = program.language
    command = engines.resolve(language.build, program.workspace, engines.source_name(language), "{scratch}")
    run = run_tool(Setup(program.workspace, files, command, TOOL_LIMITS, read, language.env, True, True))
    if run.exit_status or run.exceeded:
        raise BuildFailed(run)
    return run.files


def run_tool(setup: Setup) -> Run:
    """Runs a compiler or the like once, confined as a solution is."""
    lane = open_lane(setup)
    try:
        order: Order = {
            "command": list(setup.command),
            "script": "",
            "preload": [],
            "jobs": [(b"", "")],
            "seconds": setup.limits.seconds,
            "replies": 0,
        }
        lane.start(order)
        for _, ending in lane.messages():
            return Run(**ending | {"stderr": lane.without_folder(ending["stderr"])})
        raise KeyboardInterrupt
    finally:
        lane.close()
