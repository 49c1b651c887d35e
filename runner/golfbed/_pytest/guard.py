"""Keeps pytest from importing any file among the solutions, which would run it unconfined."""

from collections.abc import Generator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest


def is_among_solutions(path: Path) -> bool:
    folders = (folder for each in (path.absolute(), path.resolve()) for folder in (each, *each.parents))
    return any(each.name == "solutions" and (each.parent / "canonical-data").is_dir() for each in folders)


def guard(plugins: pytest.PytestPluginManager) -> None:
    """pytest has no hook for conftest.py, and reads some before it configures any plugin."""
    import_conftest = plugins._importconftest

    def import_unless_solution(path: Path, *arguments: Any, **options: Any) -> ModuleType:
        return (
            ModuleType("conftest")
            if is_among_solutions(path)
            else import_conftest(path, *arguments, **options)
        )

    plugins._importconftest = import_unless_solution  # type: ignore[method-assign, assignment]


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    return [] if collectors and is_among_solutions(file_path) else collectors


@pytest.hookimpl(wrapper=True)
def pytest_collect_directory(
    path: Path, parent: pytest.Collector
) -> Generator[None, pytest.Collector | None, pytest.Collector | None]:
    """A package's __init__.py would be imported."""
    collector = yield
    if isinstance(collector, pytest.Package) and is_among_solutions(path):
        return pytest.Dir.from_parent(parent, path=path)
    return collector
