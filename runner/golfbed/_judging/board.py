"""Ranks stored solutions, and takes new ones."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from golfbed._judging.judge import Judge
from golfbed._judging.options import Options
from golfbed._model.scorecard import Scorecard, Standing, Submission
from golfbed._model.solution import Solution, Version
from golfbed._workspace.source import scored_source, source_text


def standings(judge: Judge, options: Options, solutions: Sequence[Solution] | None = None) -> list[Standing]:
    """Passing solutions by bytes, the earlier of a tie first; then the others."""
    solutions = judge.store.solutions() if solutions is None else solutions
    cards = judge.current_verdicts(solutions, options)
    scores: dict[str | None, list[int]] = {}
    for card in sorted(cards, key=lambda card: card.bytes):
        if card.status == "passed":
            for group in (None, card.language):
                scores.setdefault(group, []).append(card.bytes)

    def rank(card: Scorecard, group: str | None) -> int | None:
        return bisect_left(scores[group], card.bytes) + 1 if card.status == "passed" else None

    rows = [
        Standing(
            card,
            rank(card, None),
            rank(card, card.language),
            solution.language.title,
            solution.language.highlight,
            source_text(scored_source(solution, untouched=card.untouched).code),
            solution.author,
            judge.store.note(solution),
            solution.history,
        )
        for solution, card in zip(solutions, cards, strict=True)
    ]
    return sorted(rows, key=lambda row: (row.rank is None, row.card.bytes, _held_since(row)))


def _held_since(row: Standing) -> str:
    """When it reached its score. A file that was never submitted was there first."""
    return next((version.date for version in row.history if version.bytes == row.card.bytes), "")


def submit(judge: Judge, solution: Solution, name: str | None, author: str, options: Options) -> Submission:
    """Judges, and stores a pass. `ranked` adds its place, which may need others to be judged first."""
    store = judge.store
    solution = replace(solution, name=store.name_for(solution, name))
    solution = judge.under(store.under_listed_rules(solution), options)
    card = judge.judge(solution, options)
    if card.status == "passed" and (disproof := judge.memory(solution).disproof()):
        card = replace(
            disproof, name=card.name, notes=(*disproof.notes, "This is from an earlier run of this source.")
        )
    if card.status != "passed":
        return Submission(card)
    code = scored_source(solution, untouched=card.untouched).code
    date = datetime.now(UTC).isoformat(timespec="milliseconds")
    rules = solution.strict, solution.variant, solution.form
    version = Version(card.sha256, card.bytes, date, author, card.language_version, *rules)
    earlier = store.add(solution.name, code, version)
    if verdict := judge.memory(solution).verdict():  # It holds for the stored bytes too.
        stored = replace(solution, content=code, exact=True)
        judge.memory(stored).keep(replace(verdict, untouched=False))
    previous = len(scored_source(earlier).code) if earlier else None
    return Submission(card, str(store.folder / solution.name), previous_bytes=previous)


def ranked(judge: Judge, submission: Submission, jobs: int) -> Submission:
    card = submission.card
    if submission.path is None:
        return submission
    # Only shorter solutions bear on its rank, so the others need no judging now.
    shorter = [each for each in judge.store.solutions() if len(scored_source(each).code) < card.bytes]
    rows = standings(judge, Options(jobs=jobs, explain=False), shorter)
    ahead = [row.card for row in rows if row.rank and row.card.bytes < card.bytes]
    best = ahead[0] if ahead else card
    return replace(
        submission,
        rank=len(ahead) + 1,
        language_rank=sum(other.language == card.language for other in ahead) + 1,
        best_name=best.name,
        best_bytes=best.bytes,
    )
