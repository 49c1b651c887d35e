from pathlib import Path

import click

from golfbed._cli import console
from golfbed._cli.bench import seconds_option
from golfbed._cli.judging import judging
from golfbed._cli.parameters import PATH, optional_exercise
from golfbed._errors import UsageError
from golfbed._exercise.workspace import Workspace
from golfbed._reports.text import visible


@click.command()
@optional_exercise
@click.option(
    "--output", "-o", type=PATH, default="report.html", metavar="FILE", help="Default: report.html."
)
@seconds_option(30)
@click.option("--no-bench", is_flag=True, help="Leave out the speed comparison.")
def report(exercise: str | None, output: Path, seconds: float, no_bench: bool) -> int:
    """Write the board, speeds and failures as one HTML page."""
    from golfbed._reports.html import report_html
    from golfbed._tools.report import chapter

    if output.is_dir() or not output.parent.is_dir():  # Said now, and not after minutes of work.
        raise UsageError(
            f"{output}: {'this is a folder' if output.is_dir() else 'its folder does not exist'}"
        )
    workspace, chapters = Workspace.nearest(), []
    for each in workspace.exercises(exercise):
        with judging(workspace, each) as (judge, store):
            chapters.append(chapter(judge, store, None if no_bench else seconds))
    console.save(output, report_html(chapters).encode(errors="backslashreplace"))
    console.write(f"Wrote {visible(str(output))}.\n")
    return 3 if any(row.result.status == "error" for each in chapters for row in each.standings) else 0
