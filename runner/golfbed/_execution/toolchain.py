"""Whether a language works on this machine, and which version it is."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from golfbed._errors import JudgeError
from golfbed._execution import engines
from golfbed._execution.lane import Setup
from golfbed._execution.runner import TOOL_LIMITS, BuildFailed, Program, Runner, readable_paths, run_tool
from golfbed._model.run import Request
from golfbed._model.solution import Language
from golfbed._workspace import cache

_GREETING = b"golfbed"


class Toolchain(Struct, frozen=True):
    version: str = ""
    problem: str = ""


def probe(language: Language, workspace: Path) -> Toolchain:
    """The language must echo its input under confinement. A success holds until its files change."""
    if language.engine == "jq-wheel":
        spec = find_spec("jq")
        programs, words = ["jq"] * (spec is None), [str(spec and spec.origin)]
    else:
        commands = [
            engines.resolve(command, workspace, "") for command in (language.build, language.run) if command
        ]
        programs, words = [command[0] for command in commands], [word for each in commands for word in each]
    hint = f" To install it: {language.install}" if language.install else ""
    for program in programs:
        if not program.startswith("{") and not (os.path.isabs(program) and os.access(program, os.X_OK)):
            return Toolchain(problem=f"{program} is not installed.{hint}")
    files = [(word, os.path.getmtime(word)) for word in words if os.path.isabs(word) and os.path.exists(word)]
    key = (language, files)
    if known := cache.recall("languages", key, Toolchain):
        return known
    if problem := _self_test(language, workspace):
        return Toolchain(problem=f"{language.title} fails its self-test: {problem.rstrip('.')}.{hint}")
    toolchain = Toolchain(_version(language, workspace))
    cache.remember("languages", key, toolchain)
    return toolchain


def _self_test(language: Language, workspace: Path) -> str:
    if not language.echo:
        return ""
    try:
        with Runner(Program(workspace, language, language.echo.encode()), TOOL_LIMITS) as runner:
            run = runner.run(Request(_GREETING + b"\n"), fresh=True)
    except BuildFailed as failure:
        run = failure.run
    except JudgeError as error:
        return str(error)
    if _GREETING in run.stdout and not run.exit_status:
        return ""
    return _first_line(run.stderr) or f"its `echo` program printed {run.stdout[:60]!r}"


def _version(language: Language, workspace: Path) -> str:
    if language.engine == "jq-wheel":
        from importlib.metadata import version

        return f"jq wheel {version('jq')}"
    command = engines.resolve(language.version_command or ("",), workspace, "")
    if not language.version_command or not os.path.isfile(command[0]):
        return ""
    run = run_tool(
        Setup(workspace, {}, command, TOOL_LIMITS, readable_paths(language, workspace), language.env)
    )
    line = _first_line(run.stdout or run.stderr)
    return re.sub(r" [(\[].*|,.*", "", line)[:60] if not run.exit_status and re.search(r"\d", line) else ""


def _first_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().partition("\n")[0]
