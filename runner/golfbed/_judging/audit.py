"""The author's check of an exercise."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from golfbed._errors import JudgeError
from golfbed._judging.comparison import brief
from golfbed._judging.judge import Judge
from golfbed._judging.options import Options
from golfbed._judging.suite import Suite
from golfbed._model.scorecard import Finding, Scorecard
from golfbed._workspace.store import WrongEntry
from golfbed.authoring import Rejected

_JUNK_CASES = 12
_JUNK: dict[str, list[Any]] = {
    "json": ["\x00junk", -987654321.125, [["junk"], None], {"junk": {}}],
    "lines": [["\x00junk"], ["junk", "", "\udc8a" * 300]],
    "text": ["\x00junk", "junk\n\n" + "\udc8a" * 300],
    "image": [b"P2 1 1 1 0", b"P2 3 2 9 0 9 4 2 7 1", b"P6 20 20 255 " + Random(0).randbytes(1200)],
}


def audit(judge: Judge, options: Options) -> Iterator[Finding]:
    """The data is valid by now, or the exercise would not have loaded."""
    exercise, suite = judge.exercise, judge.suite
    options = replace(options, remember=False, explain=False)

    def finding(subject: str, problem: str, detail: str) -> Finding:
        return Finding(exercise.slug, subject, "failed" if problem else "ok", problem or detail)

    yield finding("data", "", f"{len(exercise.cases):,} cases")
    for file, test in (("generator", _test_generator), ("checker", _test_checker)):
        if suite.hooks.has(file):
            try:
                yield finding(f"{file}.py", *test(suite, options.seed))
            except JudgeError as error:
                yield finding(f"{file}.py", str(error), "")
    # The reference must agree with every canonical case, the strict ones too.
    right = [
        replace(each, strict=True) if each.name == exercise.spec.reference else each
        for each in judge.store.solutions()
    ]
    if not right:
        yield Finding(exercise.slug, "solutions", "skipped", "none is stored, so nothing confirms the cases")
    wrong = judge.store.wrong_solutions()
    cards = judge.judge_all(right + [solution for solution, _ in wrong], options)
    for card, entry in zip(cards, [None] * len(right) + [entry for _, entry in wrong], strict=True):
        subject = f"wrong/{card.name}" if entry else card.name
        if card.status == "skipped":
            yield Finding(exercise.slug, subject, "skipped", card.message)
        elif entry:
            yield finding(subject, _problem_with_wrong(card, entry), f"{card.status}: {card.message}")
        else:
            problem = "" if card.status == "passed" else f"{card.status}: {card.message} ({card.again})"
            role = ", as the reference" * (card.name == exercise.spec.reference)
            yield finding(subject, problem, f"passes {card.cases:,} cases{role}")


def _problem_with_wrong(card: Scorecard, entry: WrongEntry) -> str:
    if card.status != entry.status:
        return (
            f"should be {entry.status}, but is {card.status} with --seed {card.seed}. {card.message}".strip()
        )
    if not any(entry.says in text for text in (card.message, *card.notes)):
        return f"should say {entry.says!r}, but says: {card.message} ({card.again})"
    return ""


def _test_generator(suite: Suite, seed: int) -> tuple[str, str]:
    spec, hooks = suite.exercise.spec, suite.hooks
    count = spec.generated.cases if hooks.find("generator", "generate") else 0
    first = suite.generated(seed, count)
    suite.forget_generated()
    if first != suite.generated(seed, count):
        return "the same seed gives other cases. Take all randomness from `rng`.", ""
    if len(first) < count:
        return f"generate() ends after {len(first)} inputs; a check needs {count}", ""
    if first and (shrink := hooks.find("generator", "shrink")):
        with hooks.blamed("generator"):
            inputs = list(islice(shrink(first[-1].input), 50))
        smaller = [suite.case_for(given, "an input from shrink()") for given in inputs]
        if len(suite.answer_valid(smaller)) < len(smaller):
            return f"shrink() makes inputs that the reference refuses, from {brief(first[-1].input)}", ""
    for name, workload in spec.workloads.items():
        suite.hook_input("workload", f"the workload {name!r}", name, min(workload.sizes), Random(seed))
    return "", f"{count:,} cases, repeated by their seed"


def _test_checker(suite: Suite, seed: int) -> tuple[str, str]:
    cases = [case for case in suite.exercise.cases if case.expected is UNSET][:_JUNK_CASES]
    cases += suite.generated(seed, _JUNK_CASES)
    junk = _JUNK[suite.exercise.spec.output]
    for case in cases:
        for answer in junk:
            try:
                suite.checker.check(case.input, answer)
            except Rejected:
                continue
            except JudgeError as error:
                return f"it crashes on the junk answer {answer!r:.40}: {error}", ""
            return f"it accepts the junk answer {answer!r:.40} for {brief(case.input)}", ""
    return "", f"refuses {len(cases) * len(junk)} junk answers"
