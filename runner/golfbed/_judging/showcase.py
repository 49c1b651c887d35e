"""Runs solutions for show: pictures from right ones, and failures from wrong ones."""

from collections.abc import Sequence

from golfbed._judging.judge import Judge
from golfbed._judging.options import Options
from golfbed._model.report import Drawing, Example
from golfbed._model.scorecard import Progress, Scorecard
from golfbed._model.solution import Solution
from golfbed._workspace.formats import label

_CANDIDATES = 24
_PICTURES = 4
_ARTISTS = 8
_EXAMPLES = {"wrong": 2, "biased": 1}  # The other statuses have little to show, and some take long.


def gallery(
    judge: Judge, judged: Sequence[tuple[Solution, Scorecard]], seed: int
) -> dict[str, list[Drawing]]:
    """The same few cases from each solution: those for which the first one drew the most detail."""
    if judge.exercise.spec.output != "image":
        return {}
    from golfbed._judging.images import decode, to_png

    cases = [case for case in judge.suite.canonical(strict=False) if not case.must_fail][-_CANDIDATES:]
    drawings = {}
    for solution, card in [each for each in judged if each[1].status == "passed"][:_ARTISTS]:
        judge.observer(Progress(card.name, "drawing"))
        with judge.trial(solution, judge.program(solution, untouched=card.untouched)) as trial:
            answers = list(trial.assess(cases, (seed, card.name), fresh=True))
        drawn = [(each.case, to_png(decode(each.answer))) for each in answers if each.passed]
        if len(drawn) > _PICTURES:
            drawn = sorted(drawn, key=lambda each: len(each[1]))[-_PICTURES:]
            cases = [case for case, _ in drawn]
        drawings[card.name] = [
            Drawing(label(judge.exercise.spec, case.input), case.description, png) for case, png in drawn
        ]
    return drawings


def examples(judge: Judge, options: Options) -> list[Example]:
    corpus = judge.store.wrong_solutions()
    chosen = [
        each
        for status, count in _EXAMPLES.items()
        for each in [pair for pair in corpus if pair[1].status == status][:count]
    ]
    cards = judge.current_verdicts([solution for solution, _ in chosen], options)
    return [
        Example(card, entry.reason)
        for card, (_, entry) in zip(cards, chosen, strict=True)
        if card.status in _EXAMPLES
    ]
