"""Gathers a chapter of the report: the board, speeds, pictures from right solutions, and failures."""

from collections.abc import Sequence

from golfbed._formats.outputs import output_format
from golfbed._judge.judge import Judge
from golfbed._judge.trial import seed_from
from golfbed._model.notes import printable
from golfbed._model.options import Options, Progress
from golfbed._model.report import Chapter, Drawing, Example
from golfbed._model.result import Result
from golfbed._model.solution import Solution
from golfbed._store.solutions import Store
from golfbed._tools.bench.compare import compare
from golfbed._tools.board import standings
from golfbed._tools.checking import current_results

_CANDIDATES = 24
_PICTURES = 4
_ARTISTS = 8
_EXAMPLES = {"wrong": 2, "biased": 1}  # The other statuses have little to show, and some take long.


def chapter(judge: Judge, store: Store, seconds: float | None) -> Chapter:
    exercise, options, solutions = judge.exercise, Options(), store.solutions()
    rows = standings(judge, store, solutions, options)
    by_name = {printable(solution.name): solution for solution in solutions}
    passing = [(by_name[row.result.name], row.result) for row in rows if row.rank]
    return Chapter(
        exercise.slug,
        exercise.spec.title or exercise.slug,
        rows,
        compare(judge, passing, seconds, options.seed) if seconds and passing else None,
        _gallery(judge, passing, options.seed),
        _examples(judge, store, options),
    )


def _gallery(judge: Judge, passing: Sequence[tuple[Solution, Result]], seed: int) -> dict[str, list[Drawing]]:
    """The same few cases from each solution: those for which the first one drew the most detail."""
    output = output_format(judge.exercise.spec)
    cases = [case for case in judge.cases.canonical(strict=False) if not case.must_fail][-_CANDIDATES:]
    drawings = {}
    for solution, result in passing[:_ARTISTS] if output.has_pictures else ():
        judge.observer(Progress(result.name, "drawing"))
        trial = judge.trial(solution, untouched=result.untouched)
        attempts = trial.attempts(cases, "together", seed_from(seed, result.name), fresh=True)
        drawn = [(each.case, png) for each in attempts if each.passed and (png := output.png(each.answer))]
        if len(drawn) > _PICTURES:
            drawn = sorted(drawn, key=lambda each: len(each[1]))[-_PICTURES:]
            cases = [case for case, _ in drawn]
        drawings[result.name] = [
            Drawing(judge.cases.format.label(case.input), case.description, png) for case, png in drawn
        ]
    return drawings


def _examples(judge: Judge, store: Store, options: Options) -> list[Example]:
    corpus = store.wrong_solutions()
    chosen = [
        each
        for status, count in _EXAMPLES.items()
        for each in [pair for pair in corpus if pair[1].status == status][:count]
    ]
    results = current_results(judge, [solution for solution, _ in chosen], options)
    return [
        Example(result, entry.reason)
        for result, (_, entry) in zip(results, chosen, strict=True)
        if result.status in _EXAMPLES
    ]
