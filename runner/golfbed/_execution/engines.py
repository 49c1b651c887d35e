"""The ways to run a source, as a language's `engine` selects them."""

import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from golfbed._execution.python_source import PythonSource
from golfbed._model.run import Request
from golfbed._model.solution import Form, Language

_INSIDE = Path(__file__).with_name("inside")
_WORKER = "golfbed_worker.py"
_PLAIN_PYTHON = ("{python}", "{source}")


class Launch(Struct, frozen=True):
    """How to start a solution. `{folder}` stands for the folder that holds `files`."""

    files: dict[str, bytes]
    command: tuple[str, ...]
    env: dict[str, str]
    script: str = ""
    """The file that a fork may run in place of the command."""
    preload: tuple[str, ...] = ()
    generators: tuple[str, ...] = ()
    encode_call: Callable[[Request], str] | None = None
    """Set when one worker process answers many requests."""


def source_name(language: Language) -> str:
    """Never the user's file name, which could shadow a module or look like an option."""
    return language.file or f"solution{language.extensions[0]}"


def resolve(words: tuple[str, ...], workspace: Path, source: str, built: str = "{folder}") -> tuple[str, ...]:
    """Fills in a command of the language table. The program keeps its bare name if it is not installed."""
    values = {
        "{folder}": built,
        "{python}": sys.executable,
        "{workspace}": str(workspace),
        "{source}": f"{{folder}}/{source}",
        "{program}": f"{built}/program",
    }
    filled = []
    for word in words:
        for placeholder, value in values.items():
            word = word.replace(placeholder, value)
        filled.append(os.path.expanduser(word))
    if filled and not filled[0].startswith("{"):
        program = str(workspace / filled[0]) if os.path.dirname(filled[0]) else filled[0]
        filled[0] = os.path.abspath(found) if (found := shutil.which(program)) else filled[0]
    return tuple(filled)


def plan(language: Language, workspace: Path, code: bytes, form: Form, python: PythonSource | None) -> Launch:
    name = source_name(language)
    files = {name: code}
    if language.engine == "jq-wheel":
        files |= _support({_WORKER: "jq_worker", "sitecustomize.py": "startup"})
        command = resolve(_PLAIN_PYTHON, workspace, _WORKER)
        env = {"PYTHONPATH": "{folder}"}
        return Launch(files, command, env, command[1], ("import jq, json, re",), (), _encode_text)
    if python is None:
        return Launch(files, resolve(language.run, workspace, name), language.env)
    is_function = form == "function"
    files |= _support({"sitecustomize.py": "startup"} | ({_WORKER: "call_worker"} if is_function else {}))
    command = resolve(language.run, workspace, _WORKER if is_function else name)
    search_path = os.pathsep.join(filter(None, ("{folder}", language.env.get("PYTHONPATH"))))
    forkable = language.run == _PLAIN_PYTHON and (python.forkable or is_function)
    return Launch(
        files,
        command,
        language.env | {"PYTHONPATH": search_path},
        command[1] if forkable else "",
        python.preload + ("import json, binascii",) * is_function,
        python.generators,
        _encode_call if is_function else None,
    )


def _support(modules: dict[str, str]) -> dict[str, bytes]:
    return {name: (_INSIDE / f"{module}.py").read_bytes() for name, module in modules.items()}


def _encode_call(request: Request) -> str:
    return json.dumps([request.names, request.arguments])


def _encode_text(request: Request) -> str:
    return json.dumps(request.stdin.decode(errors="replace"))
