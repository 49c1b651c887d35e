import click

from golfbed._cli import console
from golfbed._cli.judging import judging
from golfbed._cli.parameters import jobs_option, json_option, optional_exercise, seed_option, to_options
from golfbed._exercise.workspace import Workspace
from golfbed._model.result import Finding
from golfbed._reports.as_json import to_json
from golfbed._reports.terminal import audit_lines
from golfbed._reports.wording import words
from golfbed._tools.audit import audit as audit_exercise


@click.command()
@optional_exercise
@seed_option
@jobs_option
@json_option
def audit(exercise: str | None, seed: int | None, jobs: int | None, as_json: bool) -> int:
    """Check an exercise: its data, generator and checker, and its right and wrong solutions."""
    workspace, options = Workspace.nearest(), to_options(seed=seed, jobs=jobs)
    findings: list[Finding] = []
    for each in workspace.exercises(exercise):
        with judging(workspace, each) as (judge, store):
            found = list(audit_exercise(judge, store, options, words))
        if not as_json:
            console.show([[]] * bool(findings) + audit_lines(found))
        findings += found
    if as_json:
        console.write(to_json(seed=options.seed, findings=findings))
    return int(any(finding.status == "failed" for finding in findings))
