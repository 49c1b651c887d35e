import click

from golfbed._cli import console
from golfbed._execution.toolchain import probe
from golfbed._reports.terminal import status
from golfbed._reports.text import Cell, table
from golfbed._workspace.workspace import Workspace


@click.command()
def languages() -> int:
    """List the languages, and have each test itself."""
    workspace = Workspace.nearest()
    rows: list[list[Cell]] = []
    for name, language in workspace.languages.by_name.items():
        found = probe(language, workspace.root)
        state = status("skipped" if found.problem else "ok")
        rows.append([name, " ".join(language.extensions), state, found.problem or found.version])
    console.show(table(["language", "files", "status", "version"], rows, "<<<<"))
    return 0
