"""Takes one source through the cases, the rungs and the sampling, up to its first confirmed failure."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from msgspec import UNSET, Struct
from msgspec.structs import replace

from golfbed._judge.climb import Answer, climb
from golfbed._judge.flakiness import confirm
from golfbed._judge.grader import Attempt
from golfbed._judge.trial import Failed, TooSlow, Trial, seed_from
from golfbed._model.exercise import Case
from golfbed._model.fit import Fit
from golfbed._model.notes import NOTHING, Note, note
from golfbed._model.options import Options, Report
from golfbed._model.result import Result, Status
from golfbed._runtimes.runner import Traits

Rungs = Callable[[], Iterable[Sequence[Case]]]
Sampler = Callable[[list[Answer], list[Answer], Callable[[], list[Answer]], Options], Fit[Note]]
"""Gets the answers to the cases and to the rungs, and a way to climb again in fresh processes."""


class Tally(Struct):
    """What the runs of one check come to."""

    status: Status = "passed"
    message: Note = NOTHING
    passed: int = 0
    seconds: float = 0.0
    charged: float = 0.0
    failure: Attempt | None = None
    fit: Fit[Note] | None = None
    died: Note = NOTHING
    """Of the first run that died after a right answer."""
    climbed: Note = NOTHING
    warm_differs: bool = False
    chance: float = 1.0
    """How often the failing case fails alone."""

    def result(self, blank: Result, traits: Traits, total: int, unprotected: tuple[str, ...]) -> Result:
        passed, options = self.status == "passed", blank.options
        remarks = [self.died, self.climbed, *traits.on_pass] if passed else list(traits.on_failure)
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
    rungs: Rungs,
    sampler: Sampler | None,
    options: Options,
    report: Report,
) -> Tally:
    tally = Tally()
    try:
        answers = _run_cases(trial, cases, options, tally, report)
        usual = tally.charged / len(cases)
        climbed, tally.climbed = climb(trial, rungs(), usual, options, report)
        if sampler:
            afresh = replace(options, fresh=True)
            fit = tally.fit = sampler(
                answers, climbed, lambda: climb(trial, rungs(), usual, afresh, report)[0], options
            )
            tally.status, tally.message = "biased" if fit.samples and not fit.laws else "passed", fit.summary
    except TooSlow as slow:
        tally.status, tally.message = "timeout", slow.why
    except Failed as failed:
        if (failure := confirm(trial, failed.attempt)) is None:
            return replace(
                run_check(trial, cases, rungs, sampler, replace(options, fresh=True), report),
                warm_differs=True,
            )
        tally.status, tally.message, tally.failure = failure.status, failure.message, failure
    return tally


def _run_cases(
    trial: Trial, cases: Sequence[Case], options: Options, tally: Tally, report: Report
) -> list[Answer]:
    answers: list[Answer] = []
    with closing(trial.attempts(cases, "cases", seed_from(options.seed), fresh=options.fresh)) as attempts:
        for attempt in attempts:
            if not attempt.passed:
                raise Failed(attempt)
            if attempt.reply.number < tally.passed:
                continue  # The runtime has run it again.
            tally.passed += 1
            tally.seconds += attempt.run.seconds
            tally.charged += attempt.reply.charged
            if attempt.run.exit_status and not attempt.case.must_fail and not tally.died:
                tally.died = note("dies_after", why=attempt.run.death)
            if attempt.case.expected is UNSET:
                answers.append(Answer(attempt.case, attempt.outcome))
            report("cases", tally.passed, len(cases))
    return answers
