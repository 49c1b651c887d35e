"""Scorecards, boards and audits as lines for a terminal."""

from collections.abc import Sequence

from golfbed._model.scorecard import Finding, Inspection, Scorecard, Standing, Submission
from golfbed._reports.failures import failure_lines
from golfbed._reports.text import Cell, Line, Span, counted, duration, indented, line, paragraphs, table

_STYLES = {"passed": "green", "ok": "green", "skipped": "yellow"}
_SHOWN_REJECTIONS = 10
_LACKS = {
    "files": "reading and writing outside their folder",
    "sockets": "opening sockets",
    "signals": "signalling other processes",
    "processes": "leaving processes behind",
    "memory": "using too much memory",
}


def status(word: str) -> Span:
    return Span(word, _STYLES.get(word, "red"))


def card_table(cards: Sequence[Scorecard]) -> list[Line]:
    def row(card: Scorecard) -> list[Cell]:
        cases = f"{card.cases}" if card.status == "passed" else f"{card.cases}/{card.total_cases}"
        work = [cases, duration(card.seconds)] if card.total_cases else ["", ""]
        return [
            card.name,
            card.language,
            status(card.status),
            str(card.bytes),
            str(card.chars),
            *work,
            _rules(card),
        ]

    header = ["solution", "language", "status", "bytes", "chars", "cases", "time", ""]
    return table(header, [row(card) for card in cards], "<<<>>>><")


def _rules(card: Scorecard) -> Span:
    return Span(", ".join(filter(None, ("strict" * card.strict, card.variant))), "dim")


def check_lines(cards: Sequence[Scorecard], columns: int, *, colour: bool, named: bool) -> list[Line]:
    """One exercise's cards. What was not counted is said only of files that the user named."""
    lines = [
        line(Span(cards[0].exercise, "bold"), Span(f"  seed {cards[0].seed}", "dim")),
        *card_table(cards),
    ]
    remarks = [
        line(Span(f"{card.name}: ", "dim"), text)
        for card in cards
        if card.status in ("passed", "skipped")
        for text in (card.message, *card.notes)
        if text and (named or not text.startswith("Not counted"))
    ]
    lines += [[], *remarks] if remarks else []
    for card in cards:
        if card.status not in ("passed", "skipped"):
            lines += [[], *explanation(card, columns, colour=colour)]
    if lacks := dict.fromkeys(_LACKS[name] for card in cards for name in card.unprotected):
        lines += [[], line(Span(f"This system cannot stop solutions from: {', '.join(lacks)}.", "yellow"))]
    return lines


def explanation(card: Scorecard, columns: int, *, colour: bool) -> list[Line]:
    case = f"  {card.failure.case}" if card.failure else ""
    heading = line(
        Span(card.name, "bold"), "  ", status(card.status), f"  {counted(card.bytes, 'byte')}{case}"
    )
    body = [line(Span(card.message, "bold"))]
    if card.failure:
        body = failure_lines(card.failure, card.message, columns - 2, colour=colour)
    notes = [line(note) for note in card.notes if not note.startswith("Not counted")]
    notes += [line(Span("Again: ", "dim"), card.again)] if card.again else []
    return [heading, [], *indented(body + ([[], *notes] if notes else []))]


def submission_lines(submission: Submission, path: str) -> list[Line]:
    card, best = submission.card, submission.best_bytes or 0
    place = f"rank {submission.rank} overall and {submission.language_rank} in {card.language}"
    distance = f"{counted(card.bytes - best, 'byte')} behind {submission.best_name}"
    distance = distance if card.bytes > best else "no solution is shorter"
    lines = [
        line(Span(counted(card.bytes, "byte"), "bold"), f": {place}; {distance}."),
        line(f"Stored as {path}."),
    ]
    if submission.previous_bytes is not None:
        lines.append(
            line(
                change_in_bytes(submission.previous_bytes, card.bytes), " The earlier version is in history/."
            )
        )
    return lines


def change_in_bytes(before: int, after: int) -> Span:
    if before == after:
        return Span(f"The same score as before: {counted(after, 'byte')}.")
    word, style = ("Better", "green") if after < before else ("Worse", "yellow")
    return Span(f"{word} by {counted(abs(after - before), 'byte')}: {before} → {after}.", style)


def board_lines(slug: str, rows: Sequence[Standing]) -> list[Line]:
    ranked: list[list[Cell]] = [
        [
            *(str(row.rank), row.card.name, str(row.card.bytes), str(row.card.chars)),
            *(row.language_title, f"#{row.language_rank}", row.author, _rules(row.card)),
        ]
        for row in rows
        if row.rank
    ]
    header = [
        "rank",
        "solution",
        "bytes",
        "chars",
        "language",
        "in it",
        "author" * any(row.author for row in rows),
        "",
    ]
    lines = [line(Span(slug, "bold"))]
    lines += table(header, ranked, "><>><><<") if ranked else [line("No solution passes yet.")]
    if unranked := [row.card for row in rows if not row.rank]:
        lines += [[], line(Span("Not ranked", "bold"))]
        lines += table([], [[card.name, status(card.status), card.reason] for card in unranked], "<<<")
        lines.append(line(Span(f"To judge them again, with details: golfbed check {slug}", "dim")))
    return lines


def audit_lines(findings: Sequence[Finding]) -> list[Line]:
    rows: list[list[Cell]] = [[status(each.status), each.subject, each.detail] for each in findings]
    return [line(Span(findings[0].exercise, "bold")), *table([], rows, "<<<")]


def inspection_lines(inspection: Inspection, columns: int, *, colour: bool) -> list[Line]:
    rejected = [output for output in inspection.outputs if output.status != "passed"]
    lines: list[Line] = []
    for number, output in enumerate(rejected[:_SHOWN_REJECTIONS]):
        lines.append(
            line(Span(output.path, "bold"), "  ", status(output.status), f"  {output.message}" * (number > 0))
        )
        if output.failure and not number:
            lines += [
                [],
                *indented(failure_lines(output.failure, output.message, columns - 2, colour=colour)),
                [],
            ]
    if len(rejected) > _SHOWN_REJECTIONS:
        lines.append(line(f"… and {len(rejected) - _SHOWN_REJECTIONS:,} more. --json lists them all."))
    total = len(inspection.outputs)
    lines.append(
        line(status(inspection.status), f"  {total - len(rejected):,} of {counted(total, 'output')} legal")
    )
    return lines + ([line(inspection.note)] if inspection.note else [])


def solution_lines(row: Standing) -> list[Line]:
    card = row.card
    about = f"  {counted(card.bytes, 'byte')}  {row.language_title}  {row.author}"
    lines = [line(Span(card.name, "bold"), "  ", status(card.status), about), [], *paragraphs(row.source)]
    if card.status != "passed":
        lines += [[], line(card.reason)]
    if row.note:
        lines += [[], *paragraphs(row.note)]
    if row.history:
        versions = [
            [
                each.date[:16].replace("T", " "),
                str(each.bytes),
                each.sha256[:12],
                each.author,
                each.language_version,
            ]
            for each in row.history
        ]
        lines += [[], *table(["submitted (UTC)", "bytes", "in history/", "", ""], versions, "<><<<")]
    return lines
