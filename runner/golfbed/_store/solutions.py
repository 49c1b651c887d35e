"""The solutions of one exercise.

A solution is any file in solutions/<slug>/ that has a language. People write solutions.yaml. Only `submit`
writes history/<name>/, one folder a solution, so that two golfers' submissions merge without conflict.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from golfbed._errors import UsageError, did_you_mean
from golfbed._exercise.workspace import Workspace
from golfbed._files.paths import YAML_SUFFIXES, entries, find_yaml, write_atomically
from golfbed._files.text import read_bytes, read_text
from golfbed._files.yaml_reader import Document
from golfbed._files.yaml_writer import mapping_lines
from golfbed._model.exercise import Exercise, Strict
from golfbed._model.solution import Rules, Solution, Version, combined
from golfbed._store.source import MAX_SOURCE_BYTES, scored_source

_MAX_NAME_BYTES = 120


class Entry(Rules, frozen=True):
    author: str = ""


class WrongEntry(Entry, frozen=True, kw_only=True):
    status: Literal["wrong", "biased", "crashed", "timeout", "limit"]
    reason: str = ""
    says: str = ""


class SolutionsFile(Strict, frozen=True):
    version: Literal[1]
    solutions: dict[str, object] | None = None


class HistoryFile(Strict, frozen=True):
    version: Literal[1]
    submissions: tuple[Version, ...]


E = TypeVar("E", bound=Entry)


class Store:
    def __init__(self, workspace: Workspace, exercise: Exercise) -> None:
        self._languages = workspace.languages
        self._exercise = exercise
        self.folder = workspace.solutions_folder(exercise.slug)

    def read(self, path: Path) -> Solution:
        """Any file, as a solution under the default rules."""
        content = read_bytes(path, MAX_SOURCE_BYTES)
        name = self._languages.name_for(path)
        size = path.stat().st_size if len(content) > MAX_SOURCE_BYTES else len(content)
        return Solution(path.name, path, name, self._languages.by_name[name], content, size)

    def named_file(self, path: Path) -> Solution:
        """A file that the user named. A stored one keeps its own rules."""
        stored = path.parent.resolve() == self.folder.resolve()
        return self._stored(path) if stored else self.read(path)

    def reference(self) -> Solution:
        return self._stored(self.folder / self._exercise.spec.reference)

    def solutions(self) -> list[Solution]:
        return [self._stored(path) for path in self._files(self.folder)]

    def find(self, name: str) -> Solution:
        """By file name, or by the name without its extension, in the table's order of languages."""
        paths = self._files(self.folder)
        order = list(self._languages.by_name)
        matches = [path for path in paths if path.name == name] or [
            path for path in paths if path.stem == name
        ]
        if not matches:
            hint = did_you_mean(name, [path.name for path in paths])
            raise UsageError(f"{self._exercise.slug} has no solution {name!r}. {hint}")
        return self._stored(min(matches, key=lambda path: order.index(self._languages.name_for(path))))

    def strays(self) -> list[Path]:
        """Files that look like solutions, but have no language."""
        known = {*self._languages.by_extension, *YAML_SUFFIXES, ".md"}
        return [path for path in entries(self.folder) if path.is_file() and path.suffix.lower() not in known]

    def wrong_solutions(self) -> list[tuple[Solution, WrongEntry]]:
        folder = self.folder / "wrong"
        listed = self._read_entries(folder, WrongEntry)
        paths = self._files(folder)
        for name in listed.keys() ^ {path.name for path in paths}:
            cause = (
                "does not exist" if name in listed else "has no entry in solutions.yaml to give its status"
            )
            raise UsageError(f"{folder / name} {cause}")
        return [(_under(self.read(path), listed[path.name]), listed[path.name]) for path in paths]

    def note(self, solution: Solution) -> str:
        path = self.folder / f"{solution.name}.md"
        return read_text(path).strip() if path.is_file() else ""

    def _files(self, folder: Path) -> list[Path]:
        known = self._languages.by_extension
        return [path for path in entries(folder) if path.suffix.lower() in known and path.is_file()]

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        return self._read_entries(self.folder, Entry)

    def _read_entries(self, folder: Path, kind: type[E]) -> dict[str, E]:
        if not (path := find_yaml(folder, "solutions")):
            return {}
        document, found = Document(path), {}
        for name, written in (document.convert(document.data, SolutionsFile).solutions or {}).items():
            entry = found[name] = document.convert(written or {}, kind, ("solutions", name))
            if entry.variant and entry.variant not in self._exercise.spec.variants:
                hint = did_you_mean(entry.variant, self._exercise.spec.variants)
                document.fail(("solutions", name, "variant"), f"unknown variant {entry.variant!r}. {hint}")
        return found

    def _history(self, name: str) -> tuple[Version, ...]:
        path = self.folder / "history" / name / "history.yaml"
        if not path.is_file():
            return ()
        document = Document(path)
        return document.convert(document.data, HistoryFile).submissions

    def _stored(self, path: Path) -> Solution:
        solution, history = self.read(path), self._history(path.name)
        digest = sha256(solution.content).hexdigest()
        submitted = [version for version in history if version.sha256 == digest]
        if history:
            solution = _under(solution, (submitted or history)[-1])
        exact = any(version.bytes == solution.size for version in submitted)
        return self.under_listed_rules(msgspec.structs.replace(solution, history=history, exact=exact))

    def under_listed_rules(self, solution: Solution) -> Solution:
        return _under(solution, self._entries.get(solution.name, Entry()))

    def name_for(self, solution: Solution, wanted: str | None) -> str:
        """The file name under which a submission would be stored."""
        suffix = solution.path.suffix.lower()
        stem = solution.path.stem if wanted is None else wanted
        stem = stem[: -len(suffix)] if stem.lower().endswith(suffix) else stem
        if not re.fullmatch(r"\w[\w .+()\u0300-\u036f-]*", stem) or len(stem.encode()) > _MAX_NAME_BYTES:
            raise UsageError(
                f"{stem!r} cannot name a solution. Start with a letter or digit, and use at most "
                f"{_MAX_NAME_BYTES} of those, spaces and _ . + - ( ). Choose another with --name."
            )
        # Names that differ only in case are one file on macOS and Windows.
        same = (path.name for path in entries(self.folder) if path.name.lower() == (stem + suffix).lower())
        name = next(same, stem + suffix)
        if name == self._exercise.spec.reference:
            raise UsageError(f"{name} is the reference, which defines the right answers. Choose a --name.")
        return name

    def add(self, name: str, code: bytes, version: Version) -> Solution | None:
        """Stores a solution, and returns the one that it replaces.

        The source is written last: a kill before then leaves the old one in place, and nothing is lost.
        """
        path, folder = self.folder / name, self.folder / "history" / name
        with self._locked():
            earlier = self._stored(path) if path.is_file() else None
            history = list(self._history(name))
            if earlier and not any(each.sha256 == sha256(earlier.content).hexdigest() for each in history):
                history.append(_keep_unsubmitted(earlier, folder))
            history.append(version)
            write_atomically(folder / f"{version.sha256[:12]}{path.suffix}", code)
            written = {"version": 1, "submissions": msgspec.to_builtins(history)}
            text = "".join(line + "\n" for line in mapping_lines(written))
            write_atomically(folder / "history.yaml", text.encode())
            write_atomically(path, code)
        return earlier

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self.folder.mkdir(exist_ok=True)
            with FileLock(self.folder / ".lock"):
                yield
        except OSError as error:
            raise UsageError(f"{error.filename or self.folder}: {error.strerror}") from None


def _keep_unsubmitted(solution: Solution, folder: Path) -> Version:
    """Puts in the history a file that was placed or edited by hand."""
    content = solution.path.read_bytes()
    digest = sha256(content).hexdigest()
    write_atomically(folder / f"{digest[:12]}{solution.path.suffix}", content)
    size = len(scored_source(solution).code)
    return Version(digest, size, "", solution.author, **msgspec.structs.asdict(solution.rules))


def _under(solution: Solution, listed: Entry | Version) -> Solution:
    rules = combined(solution.rules, listed)
    return msgspec.structs.replace(solution, rules=rules, author=solution.author or listed.author)
