"""What the judge tells the user beside the status: the case to look at, remarks, and how to repeat it."""

import shlex

from msgspec.structs import replace

from golfbed._execution.runner import Program
from golfbed._judging.assessment import describe_death
from golfbed._judging.diagnosis import Diagnosis, name_case
from golfbed._judging.examination import Result
from golfbed._judging.exhibit import exhibit, printable
from golfbed._judging.options import Options
from golfbed._judging.shrinking import shrink
from golfbed._judging.suite import Suite
from golfbed._judging.trial import Trial
from golfbed._model.exercise import Exercise
from golfbed._model.scorecard import Failure, Scorecard
from golfbed._model.solution import Solution
from golfbed._workspace.files import short_path
from golfbed._workspace.formats import label


def explain(
    suite: Suite, trial: Trial, diagnosis: Diagnosis, name: str, options: Options
) -> tuple[Failure, str]:
    """The case to show, and what is wrong with it."""
    original = diagnosis.failure
    shown = shrink(suite, trial, diagnosis) if options.explain else original
    title = name_case(original.case)
    if shown is not original:
        before, after = (label(suite.exercise.spec, each.case.input) for each in (original, shown))
        title += ", simplified" if before == after else f", shrunk from {before} to {after}"
    failure = exhibit(trial.assessor, shown, title, (trial.runner.source_name, name))
    return replace(failure, seed=original.case.seed), shown.message.replace(trial.runner.source_name, name)


def remarks(program: Program, result: Result, options: Options) -> list[str]:
    python, found = program.python, []
    if result.status == "passed":
        if result.died:
            found.append(
                f"It dies after answering, which the golf rules allow: {describe_death(result.died)}"
            )
        if python and python.needless_name:
            found.append("A bare lambda is accepted: dropping f= saves two bytes.")
        if options.only is not None:
            found.append("Only the picked cases were run, so this is not a full pass.")
    elif python and program.form == "program" and not python.reads_stdin:
        found.append("It defines no function to call, so it ran as a program, but it never reads stdin.")
    if result.forks_differ:
        found.append("It behaves differently when forked, so fresh processes judged it.")
    if result.diagnosis and result.diagnosis.note:
        found.append(result.diagnosis.note)
    return found


def again(exercise: Exercise, solution: Solution, card: Scorecard, options: Options) -> str:
    """The command that repeats a failure."""
    if card.status == "passed":
        return ""
    path = short_path(solution.path)
    seed, number = card.seed, 0
    if card.failure and card.failure.seed is not None:
        seed, number = card.failure.seed, int(card.failure.case_id)
    words = ["golfbed", "check", exercise.slug, f"./{path}" if path.startswith("-") else path]
    words += ["--seed", str(seed), *["--strict"] * card.strict, *["--thorough"] * options.thorough]
    cases = number if number > exercise.spec.generated.cases else None
    flags = {"--variant": card.variant, "--form": options.form, "--case": options.only, "--cases": cases}
    words += [word for flag, value in flags.items() if value is not None for word in (flag, str(value))]
    return printable(shlex.join(words))
