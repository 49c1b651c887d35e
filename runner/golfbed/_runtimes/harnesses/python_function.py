"""Loads a Python solution and calls its function.

The solution's own descriptors 1 and 2 go to files, which outlive a crash.
"""

from __future__ import annotations

import os
import sys
from _ast import Expr, Expression, Lambda, PyCF_ONLY_AST
from binascii import b2a_base64
from io import BytesIO
from time import perf_counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
    from typing import Any
else:
    import _signal as signal

_PIXEL_TYPES = {"L": "u1", "RGB": "u1", "RGBA": "u1", "I;16": "<u2", "I;16B": ">u2", "I": "i4", "F": "f4"}


class Capture:
    def __init__(self, standard: int, name: str) -> None:
        self._standard, self._name = standard, name
        flags = os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
        self._file = os.open(f".golfbed-{self._name}", flags, 0o600)

    def start(self) -> None:
        os.dup2(self._file, self._standard)  # Again for each call: `open(1)` closes it.
        if getattr(getattr(sys, self._name), "closed", False):
            setattr(sys, self._name, open(self._standard, "w", closefd=False))  # noqa: SIM115

    def take(self) -> bytes:
        try:  # noqa: SIM105
            getattr(sys, self._name).flush()
        except (OSError, ValueError, AttributeError):
            pass
        size = os.lseek(self._file, 0, os.SEEK_END)
        if not size:
            return b""
        os.lseek(self._file, 0, os.SEEK_SET)
        data = os.read(self._file, size)
        os.ftruncate(self._file, 0)
        return data


class Harness:
    def __init__(self, settings: dict[str, Any]) -> None:
        self._path: str = sys.argv[1]
        self._images: bool = settings["pictures"]
        self._replies = open(os.dup(1), "wb")  # noqa: SIM115
        self._captures = Capture(1, "stdout"), Capture(2, "stderr")
        self._module = sys.modules["solution"] = type(sys)("solution")
        self._bare_lambda: Callable[..., Any] | None = None

    def load(self) -> bool:
        reply = self._attempt(self._execute_source, [])
        names = [name for name, value in vars(self._module).items() if callable(value)]
        reply["value"] = names + ["<lambda>"] * bool(self._bare_lambda)
        self._send(reply)
        return not reply.get("raised")

    def _execute_source(self) -> None:
        self._module.__file__ = self._path
        sys.argv = [self._path]
        with open(self._path, "rb") as file:
            tree: Any = compile(file.read(), self._path, "exec", PyCF_ONLY_AST, dont_inherit=True)
        last = tree.body[-1] if tree.body else None
        bare = tree.body.pop().value if isinstance(last, Expr) and isinstance(last.value, Lambda) else None
        exec(compile(tree, self._path, "exec", dont_inherit=True), vars(self._module))
        if bare:
            code = compile(Expression(bare), self._path, "eval", dont_inherit=True)
            self._bare_lambda = eval(code, vars(self._module))

    def call(self, names: list[str], arguments: list[Any]) -> None:
        found = (vars(self._module).get(name) for name in names)
        function = self._bare_lambda or next(filter(callable, found), None)
        if function is None:
            self._send({"misuse": "missing"})
            return
        reply = self._attempt(function, arguments)
        if self._images:
            reply["files"] = _take_files()
            if (picture := _as_picture(reply.get("value"))) is not None:
                reply["value"] = None
                reply["files"][".golfbed-returned"] = _encode(picture)
        self._send(reply)

    def _attempt(self, function: Callable[..., Any], arguments: list[Any]) -> dict[str, Any]:
        for capture in self._captures:
            capture.start()
        reply: dict[str, Any] = {}
        started = perf_counter()
        try:
            reply["value"] = function(*arguments)
            reply["seconds"] = perf_counter() - started
        except BaseException as error:
            reply["seconds"] = perf_counter() - started
            reply.update(self._describe(error, function, arguments))
        stdout, stderr = (capture.take() for capture in self._captures)
        if stdout:
            reply["stdout"] = _encode(stdout)
        if stderr := stderr[-4096:] + reply.pop("trace", b""):
            reply["stderr"] = _encode(stderr)
        return reply

    def _describe(self, error: BaseException, function: Any, arguments: list[Any]) -> dict[str, Any]:
        raised = [kind.__name__ for kind in type(error).__mro__]
        if isinstance(error, SystemExit):
            return {"raised": raised, "exit_status": 1, "trace": b"The function called exit().\n"}
        frames = error.__traceback__ and error.__traceback__.tb_next
        lines, module = [], ""
        while frames:
            module = frames.tb_frame.f_globals.get("__name__", "")
            if frames.tb_frame.f_code.co_filename == self._path:
                lines.append(
                    f'  File "{self._path}", line {frames.tb_lineno}, in {frames.tb_frame.f_code.co_name}'
                )
            frames = frames.tb_next
        if isinstance(error, PermissionError) and module not in ("solution", ""):
            lines.append(f"  in the module {module}")
        trace = "\n".join([*lines[-6:], f"{raised[0]}: {_shown(str, error)}".rstrip(": "), ""])
        never_entered = isinstance(error, TypeError) and not lines and hasattr(function, "__code__")
        return {
            "raised": raised,
            "exit_status": 1,
            "trace": trace.encode(errors="backslashreplace"),
            "misuse": "arguments" if never_entered and arguments else None,
        }

    def _send(self, reply: dict[str, Any]) -> None:
        reply["memory_bytes"] = _peak_memory()
        try:
            line = _to_json(reply)
        except (TypeError, ValueError, RecursionError):
            value = reply.pop("value")
            line = _to_json({**reply, "foreign": f"{type(value).__name__}: {_shown(repr, value)}"})
        self._replies.write(line.encode() + b"\n")
        self._replies.flush()


def _plain(value: Any) -> Any:
    if type(value).__module__.partition(".")[0] == "numpy":
        return value.tolist()
    raise TypeError


try:
    import _json  # `json` would import `re`, which takes as long as starting Python.
except ImportError:
    import json

    _from_json, _to_json = json.loads, json.JSONEncoder(default=_plain, separators=(",", ":")).encode
else:

    class _Reading:
        strict, object_hook, object_pairs_hook = True, None, None
        parse_float, parse_int, parse_constant = float, int, float

    _scan = _json.make_scanner(_Reading)  # type: ignore[arg-type]

    def _from_json(line: bytes) -> Any:  # type: ignore[misc]
        return _scan(line.decode(), 0)[0]

    def _to_json(value: Any) -> str:  # type: ignore[misc]
        write = _json.make_encoder(
            {}, _plain, _json.encode_basestring_ascii, None, ":", ",", False, False, True
        )
        return "".join(write(value, 0))


def _shown(show: Callable[[object], str], value: object) -> str:
    try:
        return show(value)[:500]
    except Exception:
        return "?"


def _encode(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()


def _as_picture(value: Any) -> bytes | None:
    """An image file's bytes, or raw pixels behind a line that gives their type and shape."""
    if hasattr(value, "getvalue"):
        value = value.getvalue()
    if isinstance(value, str):
        return value.encode("latin-1", "replace")
    if isinstance(value, (bytes, bytearray, memoryview)):
        return bytes(value)
    if hasattr(value, "getbands"):
        if value.mode.startswith("I") and "transparency" in value.info:  # Converting would clip it.
            value.save(file := BytesIO(), "PNG")
            return bytes(file.getvalue())
        if value.mode not in _PIXEL_TYPES or "transparency" in value.info:
            value = value.convert("RGBA")
        kind, shape = _PIXEL_TYPES[value.mode], (value.height, value.width, len(value.getbands()))
    elif hasattr(value, "dtype") and value.dtype.kind in "buif":
        kind, shape = value.dtype.str, value.shape
    else:
        return None
    return f"PIXELS {kind} {' '.join(map(str, shape))}\n".encode() + bytes(value.tobytes())


def _take_files() -> dict[str, str]:
    files = {}
    for entry in list(os.scandir(os.environ["HOME"])):
        if entry.is_file(follow_symlinks=False) and not entry.name.startswith(".golfbed-std"):
            with open(entry.path, "rb") as file:
                files[entry.name] = _encode(file.read())
            os.unlink(entry.path)
    return files


if sys.platform == "win32":

    def _peak_memory() -> int:
        return 0
else:
    import resource

    def _peak_memory() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main() -> None:
    if hasattr(signal, "SIGXFSZ"):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # A flood of prints then ends the process.
    requests = open(os.dup(0), "rb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    harness = Harness(_from_json(next(requests)))
    if harness.load():
        for request in requests:
            harness.call(**_from_json(request))
    os._exit(0)
