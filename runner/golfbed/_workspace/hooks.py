"""Loads an exercise's optional Python files, and keeps their faults apart from a solution's."""

import itertools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from golfbed._errors import GolfbedError, JudgeError
from golfbed.authoring import Rejected

_package_numbers = itertools.count()


class Hooks:
    """The files of one exercise, imported on first use as a package that shadows no other module."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._package = ModuleType(f"_golfbed_exercise_{next(_package_numbers)}")
        self._package.__path__ = [str(folder)]
        self._found: dict[tuple[str, str], Callable[..., Any] | None] = {}

    def has(self, file: str) -> bool:
        return (self.folder / f"{file}.py").is_file()

    def module(self, file: str) -> ModuleType:
        sys.modules[self._package.__name__] = self._package
        with self.blamed(file):
            return import_module(f"{self._package.__name__}.{file}")

    def find(self, file: str, function: str) -> Callable[..., Any] | None:
        if (file, function) not in self._found:
            found = getattr(self.module(file), function, None) if self.has(file) else None
            self._found[file, function] = found
        return self._found[file, function]

    def require(self, file: str, function: str) -> Callable[..., Any]:
        if found := self.find(file, function):
            return found
        raise JudgeError(f"{self.folder / file}.py: there is no function {function}()")

    @contextmanager
    def blamed(self, file: str) -> Iterator[None]:
        """Turns a fault in the exercise's code into a JudgeError that names its file and line."""
        try:
            yield
        except (GolfbedError, Rejected):
            raise
        except (Exception, SystemExit) as error:
            raise JudgeError(self._describe(error, file)) from error

    def _describe(self, error: BaseException, file: str) -> str:
        from traceback import extract_tb

        place = f"{self.folder / file}.py"
        for frame in extract_tb(error.__traceback__):
            if Path(frame.filename).parent == self.folder:
                place = f"{frame.filename}:{frame.lineno}"
        message = f"{place}: {type(error).__name__}: {error}"
        if isinstance(error, ModuleNotFoundError) and error.name and self.has(error.name):
            message += f". Import it relatively: from . import {error.name}"
        return message
