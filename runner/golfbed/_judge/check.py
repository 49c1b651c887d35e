"""Takes one source through the cases and the sampling, up to its first confirmed failure."""

from collections.abc import Callable, Sequence
from contextlib import closing

from msgspec import UNSET, Struct
from msgspec.structs import replace

from golfbed._judge.flakiness import confirm
from golfbed._judge.grader import Attempt
from golfbed._judge.trial import Failed, TooSlow, Trial, seed_from
from golfbed._model.exercise import Case
from golfbed._model.fit import Fit
from golfbed._model.notes import NOTHING, Note, note
from golfbed._model.options import Options
from golfbed._model.result import Result, Status
from golfbed._runtimes.runner import Traits
from golfbed.authoring import Outcome

Answers = list[tuple[Case, Outcome]]
Report = Callable[[str, int, int], None]
Sampler = Callable[[Answers, Options], Fit[Note]]


class Tally(Struct):
    """What the runs of one check come to."""

    status: Status = "passed"
    message: Note = NOTHING
    passed: int = 0
    seconds: float = 0.0
    failure: Attempt | None = None
    fit: Fit[Note] | None = None
    died: Note = NOTHING
    """Of the first run that died after a right answer."""
    warm_differs: bool = False
    chance: float = 1.0
    """How often the failing case fails alone."""

    def result(self, blank: Result, traits: Traits, total: int, unprotected: tuple[str, ...]) -> Result:
        passed, options = self.status == "passed", blank.options
        remarks = [self.died, *traits.on_pass] if passed else list(traits.on_failure)
        if passed and options.only is not None:
            remarks.append(note("picked_only"))
        if self.warm_differs:
            remarks.append(note("warm_differs"))
        return replace(
            blank,
            form=traits.form,
            status=self.status,
            message=self.message,
            notes=(*blank.notes, *filter(None, remarks)),
            cases=self.passed,
            total_cases=total,
            seconds=self.seconds,
            repeat=None if passed else options,
            fit=self.fit,
            unprotected=unprotected,
        )


def run_check(
    trial: Trial,
    cases: Sequence[Case],
    sampler: Sampler | None,
    options: Options,
    report: Report,
) -> Tally:
    tally = Tally()
    try:
        answers = _run_cases(trial, cases, options, tally, report)
        if sampler:
            fit = tally.fit = sampler(answers, options)
            tally.status, tally.message = "biased" if fit.samples and not fit.laws else "passed", fit.summary
    except TooSlow as slow:
        tally.status, tally.message = "timeout", slow.why
    except Failed as failed:
        if (failure := confirm(trial, failed.attempt)) is None:
            return replace(
                run_check(trial, cases, sampler, replace(options, fresh=True), report), warm_differs=True
            )
        tally.status, tally.message, tally.failure = failure.status, failure.message, failure
    return tally


def _run_cases(
    trial: Trial, cases: Sequence[Case], options: Options, tally: Tally, report: Report
) -> Answers:
    answers: Answers = []
    with closing(trial.attempts(cases, "cases", seed_from(options.seed), fresh=options.fresh)) as attempts:
        for attempt in attempts:
            if not attempt.passed:
                raise Failed(attempt)
            if attempt.reply.number < tally.passed:
                continue  # The runtime has run it again.
            tally.passed += 1
            tally.seconds += attempt.run.seconds
            if attempt.run.exit_status and not attempt.case.must_fail and not tally.died:
                tally.died = note("dies_after", why=attempt.run.death)
            if attempt.case.expected is UNSET:
                answers.append((attempt.case, attempt.outcome))
            report("cases", tally.passed, len(cases))
    return answers
