from pathlib import Path
from typing import Any

import click

from golfbed._cli import console
from golfbed._cli.judging import judging, show_results
from golfbed._cli.parameters import (
    PATH,
    exercise_argument,
    exit_status,
    json_option,
    judging_options,
    to_options,
    to_rules,
)
from golfbed._exercise.workspace import Workspace
from golfbed._files.paths import short_path
from golfbed._model.notes import printable
from golfbed._reports.as_json import to_json
from golfbed._reports.terminal import submission_lines
from golfbed._reports.text import line
from golfbed._tools import board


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
    with judging(workspace, workspace.exercise(exercise)) as (judge, store):
        solution, replay = store.named_file(file).under(to_rules(**given)), given["seed"] is not None
        submission = board.submit(judge, store, solution, name, printable(author), options, replay=replay)
        submission = board.ranked(judge, store, submission)
    if as_json:
        console.write(to_json(seed=options.seed, solutions=[submission]))
    else:
        show_results([submission.result], named=True)
        stored = submission.path and submission_lines(submission, short_path(submission.path))
        console.show([[], *(stored or [line("Not stored.")])])
    return exit_status([submission.result], named=True)
