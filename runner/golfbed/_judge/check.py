"""Takes one source through the cases, the rungs and the sampling, up to its first confirmed failure."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from msgspec import UNSET
from msgspec.structs import replace

from golfbed._judge.climb import Answer, climb
from golfbed._judge.flakiness import confirm
from golfbed._judge.tally import Tally
from golfbed._judge.trial import Failed, TooSlow, Trial, seed_from
from golfbed._model.exercise import Case
from golfbed._model.fit import Fit
from golfbed._model.notes import Note, note
from golfbed._model.options import Options, Report

_MOST_COSTLY = 3  # Timeouts and limits, after which even `keep_going` gives up.

Rungs = Callable[[], Iterable[Sequence[Case]]]
Sampler = Callable[[list[Answer], list[Answer], Callable[[], list[Answer]], Options], Fit[Note]]
"""Gets the answers to the cases and to the rungs, and a way to climb again in fresh processes."""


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
    """Raises Failed with the first failure, which `keep_going` puts off until the end."""
    answers: list[Answer] = []
    first, costly = None, 0
    with closing(trial.attempts(cases, "cases", seed_from(options.seed), fresh=options.fresh)) as attempts:
        for attempt in attempts:
            if tally.count(attempt) and attempt.passed:
                if attempt.case.expected is UNSET:
                    answers.append(Answer(attempt.case, attempt.outcome))
                if options.show_printed:
                    tally.keep_printout(trial.grader, attempt)
            report("cases", len(tally.by_case), len(cases))
            if not attempt.passed:
                first, costly = first or attempt, costly + attempt.is_costly
                if not options.keep_going or attempt.run.misuse == "loading" or costly == _MOST_COSTLY:
                    tally.given_up = note("given_up", costly=costly if attempt.is_costly else 0)
                    break
    if first:
        raise Failed(first)
    return answers
