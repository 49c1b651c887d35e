from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from golfbed._cli import console
from golfbed._cli.check import show_cards
from golfbed._cli.parameters import (
    PATH,
    exercise_argument,
    exit_status,
    json_option,
    judging_options,
    to_options,
)
from golfbed._judging import board
from golfbed._judging.exhibit import printable
from golfbed._judging.judge import Judge
from golfbed._reports.as_json import to_json
from golfbed._reports.terminal import submission_lines
from golfbed._reports.text import line
from golfbed._workspace.files import short_path
from golfbed._workspace.workspace import Workspace


@click.command()
@exercise_argument
@click.argument("file", type=PATH)
@click.option("--name", metavar="NAME", help="Store it under this name. Default: the file's.")
@click.option("--author", default="", metavar="TEXT", help="Who wrote it, for the board.")
@judging_options
@json_option
def submit(exercise: str, file: Path, name: str | None, author: str, as_json: bool, **given: Any) -> int:
    """Judge FILE and, if it passes, store and rank it."""
    workspace, options = Workspace.nearest(to_store=True), to_options(**given)
    with (
        console.ProgressLine() as progress,
        Judge(workspace, workspace.exercise(exercise), progress) as judge,
    ):
        submission = board.submit(judge, judge.store.named_file(file), name, printable(author), options)
        if not as_json:
            progress.clear()
            show_cards([submission.card], named=True)
        submission = board.ranked(judge, submission, options.jobs)
    if as_json:
        fields = asdict(submission)
        console.write(to_json(seed=options.seed, solutions=[asdict(fields.pop("card")) | fields]))
    else:
        stored = submission.path and submission_lines(submission, short_path(submission.path))
        console.show([[], *(stored or [line("Not stored.")])])
    return exit_status([submission.card], named=True)
