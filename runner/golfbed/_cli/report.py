from pathlib import Path

import click

from golfbed._cli import console
from golfbed._cli.bench import seconds_option
from golfbed._cli.parameters import PATH, optional_exercise
from golfbed._errors import UsageError
from golfbed._judging.board import standings
from golfbed._judging.exhibit import printable
from golfbed._judging.judge import Judge
from golfbed._judging.options import Options
from golfbed._model.report import Chapter
from golfbed._reports.text import visible
from golfbed._workspace.workspace import Workspace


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

    if output.is_dir() or not output.parent.is_dir():  # Said now, and not after minutes of work.
        raise UsageError(
            f"{output}: {'this is a folder' if output.is_dir() else 'its folder does not exist'}"
        )
    workspace, chapters = Workspace.nearest(), []
    for each in workspace.exercises(exercise):
        with console.ProgressLine() as progress, Judge(workspace, each, progress) as judge:
            chapters.append(_chapter(judge, None if no_bench else seconds))
    console.save(output, report_html(chapters).encode(errors="backslashreplace"))
    console.write(f"Wrote {visible(str(output))}.\n")
    return 3 if any(row.card.status == "error" for each in chapters for row in each.standings) else 0


def _chapter(judge: Judge, seconds: float | None) -> Chapter:
    from golfbed._judging.showcase import examples, gallery
    from golfbed._timing.bench import compare

    exercise, options, solutions = judge.exercise, Options(), judge.store.solutions()
    rows = standings(judge, options, solutions)
    by_name = {printable(solution.name): solution for solution in solutions}
    passing = [(by_name[row.card.name], row.card) for row in rows if row.rank]
    return Chapter(
        exercise.slug,
        exercise.spec.title or exercise.slug,
        rows,
        compare(judge, passing, seconds, options.seed) if seconds and passing else None,
        gallery(judge, passing, options.seed),
        examples(judge, options),
    )
