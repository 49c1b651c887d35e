from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from golfbed._cli import console
from golfbed._cli.parameters import (
    PATH,
    exit_status,
    json_option,
    judging_options,
    optional_exercise,
    to_options,
)
from golfbed._errors import UsageError
from golfbed._judging.judge import Judge
from golfbed._model.scorecard import Scorecard
from golfbed._model.solution import Solution
from golfbed._reports.as_json import to_json
from golfbed._reports.terminal import check_lines
from golfbed._workspace.files import short_path
from golfbed._workspace.workspace import Workspace


@click.command()
@optional_exercise
@click.argument("files", nargs=-1, type=PATH)
@judging_options
@click.option(
    "--case", "only", metavar="CASE", help="Run only this case: its uuid, words of its name, or its number."
)
@click.option("--watch", is_flag=True, help="Judge again on every save.")
@json_option
def check(exercise: str | None, files: tuple[Path, ...], watch: bool, as_json: bool, **given: Any) -> int:
    """Judge FILES, or all stored solutions. Stores nothing."""
    workspace, options = Workspace.nearest(), to_options(**given)
    if watch:
        if as_json or not exercise:
            raise UsageError("--watch needs an exercise, and does not go with --json")
        from golfbed._cli.watch import watch_files

        return watch_files(workspace, exercise, files, options)
    cards: list[Scorecard] = []
    for each in workspace.exercises(exercise):
        with console.ProgressLine() as progress, Judge(workspace, each, progress) as judge:
            judged = judge.judge_all(chosen_solutions(judge, files), options)
        if judged and not as_json:
            console.write("\n" * bool(cards))
            show_cards(judged, named=bool(files))
        cards += judged
    if not cards:
        raise UsageError("there are no stored solutions. Name a file: golfbed check EXERCISE FILE")
    if as_json:
        console.write(to_json(seed=options.seed, solutions=cards))
    return exit_status(cards, named=bool(files))


def chosen_solutions(judge: Judge, files: Sequence[Path]) -> list[Solution]:
    if files:
        return [judge.store.named_file(path) for path in files]
    for path in judge.store.strays():
        console.warn(f"{short_path(path)} is not judged: no language has its extension")
    return judge.store.solutions()


def show_cards(cards: Sequence[Scorecard], *, named: bool) -> None:
    console.show(check_lines(cards, console.columns(), colour=console.colour(), named=named))
    console.mention_picture(console.save_rejected_picture(card.failure for card in cards))
