from pathlib import Path
from typing import Any

import click

from golfbed._cli import console
from golfbed._cli.judging import chosen_solutions, judging, show_results, warn_of_strays
from golfbed._cli.parameters import (
    PATH,
    changing_options,
    exit_status,
    json_option,
    judging_options,
    optional_exercise,
    to_changes,
    to_options,
    to_rules,
)
from golfbed._errors import UsageError
from golfbed._exercise.workspace import Workspace
from golfbed._model.result import Result
from golfbed._reports.as_json import to_json
from golfbed._tools.checking import check_all


@click.command()
@optional_exercise
@click.argument("files", nargs=-1, type=PATH)
@judging_options
@changing_options
@click.option(
    "--case", "only", metavar="CASE", help="Run only this case: its uuid, words of its name, or its number."
)
@click.option("--watch", is_flag=True, help="Judge again on every save.")
@json_option
def check(exercise: str | None, files: tuple[Path, ...], watch: bool, as_json: bool, **given: Any) -> int:
    """Judge FILES, or all stored solutions. EXERCISE may be a file or folder of cases."""
    workspace, options, rules = Workspace.nearest(), to_options(**given), to_rules(**given)
    replay, changes = given["seed"] is not None, to_changes(**given)
    if watch:
        if as_json or not exercise:
            raise UsageError("--watch needs an exercise, and does not go with --json")
        from golfbed._cli.watch import Watcher

        return Watcher(workspace, exercise, files, rules, changes, options, replay=replay).run()
    results: list[Result] = []
    for each in workspace.exercises(exercise, changes, paths=True):
        with judging(workspace, each) as (judge, store):
            if not files:
                warn_of_strays(store)
            judged = check_all(judge, chosen_solutions(store, files, rules), options, replay=replay)
        if judged and not as_json:
            console.write("\n" if results else "")
            show_results(judged, named=bool(files))
        results += judged
    if not results:
        raise UsageError("there are no stored solutions. Name a file: golfbed check EXERCISE FILE")
    if as_json:
        console.write(to_json(seed=options.seed, solutions=results))
    return exit_status(results, named=bool(files))
