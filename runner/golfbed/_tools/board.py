"""Ranks stored solutions, and takes new ones."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec.structs import asdict, replace

from golfbed._judge.judge import Judge
from golfbed._model.notes import note
from golfbed._model.options import Options
from golfbed._model.result import Result, Standing, Submission
from golfbed._model.solution import Solution, Version
from golfbed._store.solutions import Store
from golfbed._store.source import scored_source, source_text
from golfbed._tools.checking import check_all, current_results, remembered


def standings(judge: Judge, store: Store, solutions: Sequence[Solution], options: Options) -> list[Standing]:
    """Passing solutions by bytes, the earlier of a tie first; then the others."""
    results = current_results(judge, solutions, options)
    scores: dict[str | None, list[int]] = {}
    for result in sorted(results, key=lambda result: result.bytes):
        if result.passed:
            for group in (None, result.language):
                scores.setdefault(group, []).append(result.bytes)

    def rank(result: Result, group: str | None) -> int | None:
        return bisect_left(scores[group], result.bytes) + 1 if result.passed else None

    rows = [
        Standing(
            result,
            rank(result, None),
            rank(result, result.language),
            solution.language.title,
            solution.language.highlight,
            source_text(scored_source(solution, untouched=result.untouched).code),
            solution.author,
            store.note(solution),
            solution.history,
        )
        for solution, result in zip(solutions, results, strict=True)
    ]
    return sorted(rows, key=lambda row: (row.rank is None, row.result.bytes, _held_since(row)))


def _held_since(row: Standing) -> str:
    """When it reached its score. A file that was never submitted was there first."""
    return next((version.date for version in row.history if version.bytes == row.result.bytes), "")


def submit(
    judge: Judge,
    store: Store,
    solution: Solution,
    name: str | None,
    author: str,
    options: Options,
    *,
    replay: bool,
) -> Submission:
    """Judges, and stores a pass. `ranked` adds its place."""
    solution = store.under_listed_rules(replace(solution, name=store.name_for(solution, name)))
    (result,), memory = check_all(judge, [solution], options, replay=replay), remembered(judge, solution)
    if result.passed and (disproof := memory.disproof()):
        result = replace(disproof, notes=(*disproof.notes, note("earlier_run")))
    if not result.passed:
        return Submission(result)
    code = scored_source(solution, untouched=result.untouched).code
    date = datetime.now(UTC).isoformat(timespec="milliseconds")
    version = Version(
        result.sha256, result.bytes, date, author, result.language_version, **asdict(solution.rules)
    )
    earlier = store.add(solution.name, code, version)
    if kept := memory.result():  # It holds for the stored bytes too.
        remembered(judge, replace(solution, content=code, exact=True)).keep(replace(kept, untouched=False))
    previous = len(scored_source(earlier).code) if earlier else None
    return Submission(result, str(store.folder / solution.name), previous_bytes=previous)


def ranked(judge: Judge, store: Store, submission: Submission) -> Submission:
    """Judges nothing. A shorter solution without a current result counts, and makes the rank provisional."""
    own, ahead, provisional = submission.result, [], False
    if submission.path is None:
        return submission
    for solution in store.solutions():
        size = len(scored_source(solution).code)
        if size >= own.bytes or judge.toolchain(solution).problem:
            continue
        result = remembered(judge, solution).result()
        if result is None or (result.passed and result.bytes < own.bytes):
            ahead.append((result.bytes if result else size, solution.name, solution.language_name))
            provisional |= result is None
    best_bytes, best_name, _ = min(ahead, default=(own.bytes, own.name, ""))
    return replace(
        submission,
        rank=len(ahead) + 1,
        language_rank=sum(language == own.language for *_, language in ahead) + 1,
        best_name=best_name,
        best_bytes=best_bytes,
        provisional=provisional,
    )
