"""Finds the cases in a list pasted from a challenge, still as text. docs/challenges.md has the layouts."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from textwrap import dedent
from typing import NamedTuple

from msgspec import UNSET

from golfbed._formats.literals import STRING, literal

_FENCE = re.compile(r"\s*(```|~~~)[\w+-]*\s*")
_RULE = re.compile(r"[\s|+:]*[-=_─]{3,}[-=_─\s|+:┼]*")
_TITLE = re.compile(r"(?i)#+ .*|(//|#).*|.*:|(more |some )?(test ?cases?|examples?|cases?|tests?)( #?\d+)?")
_LABEL_END = r"(?: ?#?\d+)?(?:\**:\**[ \t]*(.*)|\**\s*)"
_INPUT = re.compile(rf"(?i)[\s#*]*(?:sample )?(?:inputs?|in){_LABEL_END}")
_OUTPUT = re.compile(rf"(?i)[\s#*]*(?:(?:sample |expected )?(?:outputs?|out)|result|expected){_LABEL_END}")
_EXPLANATION = re.compile(r"(?i)\s*(explanation|reason|note)s?:.*")
_TRUTH = re.compile(
    r"(?i)[\s#*/]*(?:(truthy|true(?=\W*:| \w))|falsy|falsey|false(?=\W*:| \w))"
    r"(?: (?:test ?cases|cases|inputs|examples|tests))?\**(?::\**\s*(.*)|\s*)"
)
_ARROW = r"-+>|=+>|~>|[→⟶⇒⟹↦➔➞⇨]"
# Where no line has an arrow or a tab, the first of these that parts every line in two.
_WEAK_SEPARATORS = (r"\|", r" ==? ", r": ", r" {2,}", " ")
_QUOTED = re.compile(rf"(?<![^\s\[({{,:=>|])(?:{STRING}|“[^”]*”|`[^`]*`)")
_HEADER_LEFT = re.compile(r"(?i)\b(inputs?|arguments?|tests?|cases?)\b|^in$")
_HEADER_RIGHT = re.compile(r"(?i)\b(outputs?|results?|expected|answer)\b|^out$")
_VARIABLES = re.compile(r"(?i)[(\[]?([a-z]|number|string|list|value)(, *[a-z])*[)\]]?")


class Unreadable(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


class Row(NamedTuple):
    line: int
    input: str | None
    output: str | bool


Line = tuple[int, str]


def find_rows(text: str) -> tuple[list[Row], list[Line]]:
    """The cases, and the lines that were taken for headings or comments. Raises Unreadable."""
    lines = list(enumerate(dedent(re.sub("[\u00a0\u202f]", " ", text)).split("\n"), 1))
    skipped: list[Line] = []
    if stacked := _stacked(lines, skipped):
        return stacked, skipped
    if any(_OUTPUT.fullmatch(text) and not _separators(text, _ARROW) for _, text in lines):
        return list(_blocks(lines, skipped)), skipped
    lines = [(number, text) for number, text in lines if text.strip() and not _FENCE.fullmatch(text)]
    listed = [text for _, text in lines if not _TRUTH.fullmatch(text) and not _is_heading(text)]
    has_arrows = listed and all(_separators(text, _ARROW) for text in listed)
    if any(_TRUTH.fullmatch(text) for _, text in lines) and not has_arrows:
        return list(_truth_lists(lines, skipped)), skipped
    return _pairs(lines, skipped), sorted(skipped)


def _stacked(lines: Sequence[Line], skipped: list[Line]) -> list[Row]:
    """Each output stands below its input, with a blank line before the next pair and no other mark."""
    unfenced = (line for line in lines if not _FENCE.fullmatch(line[1]))
    groups = [
        list(group) for has_text, group in groupby(unfenced, lambda line: bool(line[1].strip())) if has_text
    ]
    titles = [group for group in groups[:1] if all(_is_heading(text) or _is_label(text) for _, text in group)]
    pairs = groups[len(titles) :]
    marks = f"{_ARROW}|\\t|\\||: | = "
    texts = [text.strip() for group in pairs for _, text in group]
    if (
        len(pairs) < 2
        or any(len(pair) != 2 for pair in pairs)
        or any(_is_label(text) or _separators(text, marks) for text in texts)
    ):
        return []
    if all(len(text.split()) == 2 for text in texts):
        raise Unreadable(
            pairs[0][0][0], "a case could be one line or two. Put an arrow between input and output"
        )
    skipped += [(number, text.strip()) for group in titles for number, text in group]
    return [Row(number, given.strip(), expected.strip()) for (number, given), (_, expected) in pairs]


def _is_label(text: str) -> bool:
    return any(label.fullmatch(text) for label in (_INPUT, _OUTPUT, _TRUTH))


def _is_heading(text: str) -> bool:
    return bool(_RULE.fullmatch(text) or _TITLE.fullmatch(text.strip().strip("*")))


def _separators(text: str, pattern: str) -> list[re.Match[str]]:
    """Those outside quotes. Where only some have a space on each side, just those."""
    found = list(re.finditer(pattern, _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), text)))
    padded = f" {text} "
    return [
        each for each in found if padded[each.start()].isspace() and padded[each.end() + 1].isspace()
    ] or found


def _pairs(lines: Sequence[Line], skipped: list[Line]) -> list[Row]:
    lines = [(number, _without_bars(text.strip(" "))) for number, text in _joined(lines)]
    strong = [_separators(text, _ARROW) or _separators(text, r"\t[\t ]*") for _, text in lines]
    if not any(strong):
        body = [text for _, text in lines if not _is_heading(text)]
        fits = (each for each in _WEAK_SEPARATORS if all(len(_separators(text, each)) == 1 for text in body))
        # If none fits all, the lines that the commonest does not fit are the ones to name.
        uses = {
            each: sum(len(_separators(text, each)) == 1 for text in body) for each in _WEAK_SEPARATORS[:-1]
        }
        weak = next(fits, None) or max(uses, key=uses.__getitem__)
        strong = [[] if _is_heading(text) else _separators(text, weak) for _, text in lines]
    rows = []
    for (number, text), found in zip(lines, strong, strict=True):
        if (_is_heading(text) and (not found or _is_about_cases(text))) or _TRUTH.fullmatch(text):
            skipped.append((number, text))
        elif not found:
            raise Unreadable(number, "this is neither a case, such as `input -> output`, nor a heading")
        elif len(found) > 1 and not re.search(r"\s(#|//)", text[found[0].end() : found[1].start()]):
            raise Unreadable(number, "the input could end in several places. Put it and the output in quotes")
        else:
            left, right = text[: found[0].start()].strip(), text[found[0].end() :].strip()
            rows.append(Row(number, _unlabelled(_INPUT, left), _unlabelled(_OUTPUT, right)))
    return _without_headers(rows, dict(lines), skipped)


def _is_about_cases(text: str) -> bool:
    return bool(_HEADER_LEFT.search(text) and _HEADER_RIGHT.search(text))


def _joined(lines: Sequence[Line]) -> Iterator[Line]:
    """An arrow may begin the line after its input."""
    is_joined = False
    for (number, text), (_, following) in pairwise([*lines, (0, "")]):
        if not is_joined:
            is_joined = bool(re.match(rf"\s*({_ARROW})", following)) and not _separators(text, _ARROW)
            is_joined = is_joined and not _is_heading(text)
            yield number, f"{text.rstrip()} {following.strip()}" if is_joined else text
        else:
            is_joined = False


def _without_bars(text: str) -> str:
    """A row of a Markdown table. Its last cell is the output, and any others are the arguments."""
    bars = [each.start() for each in re.finditer(r"(?<!\\)\|", _QUOTED.sub(lambda q: "x" * len(q[0]), text))]
    if (
        len(bars) < 3
        or (bars[0], bars[-1]) != (0, len(text) - 1)
        or _RULE.fullmatch(text)
        or _separators(text, _ARROW)
    ):
        return text
    *inputs, output = (text[left + 1 : right].strip().replace("\\|", "|") for left, right in pairwise(bars))
    return f"{', '.join(inputs)} \t {output}"


def _unlabelled(label: re.Pattern[str], cell: str) -> str:
    found = label.fullmatch(cell)
    return found[1] if found and found[1] else cell


def _without_headers(rows: list[Row], texts: dict[int, str], skipped: list[Line]) -> list[Row]:
    """A header names both columns, or is the first row and has variables where the others have values."""

    def others_are_values(row: Row, column: str) -> bool:
        values = [
            literal(f"[{getattr(other, column)}]") is not UNSET for other in rows[:20] if other is not row
        ]
        return 2 * sum(values) > len(values)

    kept = []
    for row in rows:
        left, right = str(row.input).strip("*_"), str(row.output).strip("*_")
        are_words = literal(left) is UNSET and literal(right) is UNSET
        names_columns = bool(
            _HEADER_RIGHT.search(right) and (_HEADER_LEFT.search(left) or _VARIABLES.fullmatch(left))
        )
        is_first_header = row is rows[0] and (
            names_columns
            or _RULE.fullmatch(texts.get(row.line + 1, ""))
            or (
                _VARIABLES.fullmatch(left)
                and any(others_are_values(row, column) for column in ("input", "output"))
            )
        )
        is_comment = re.match(r"(#|//) *\w", left)
        if is_comment and not others_are_values(row, "input"):
            raise Unreadable(
                row.line, "this could be a case or a comment. Remove it, or put its input in quotes"
            )
        if is_comment or (
            are_words and (is_first_header or (left.lower(), right.lower()) == ("input", "output"))
        ):
            skipped.append((row.line, texts[row.line]))
        else:
            kept.append(row)
    return kept


def _truth_lists(lines: Sequence[Line], skipped: list[Line]) -> Iterator[Row]:
    truth = None
    for number, text in lines:
        if heading := _TRUTH.fullmatch(text):
            truth = bool(heading[1])
            if heading[2]:
                raise Unreadable(number, "put each input on a line of its own, below this heading")
        if heading or _RULE.fullmatch(text) or (truth is None and _is_heading(text)):
            skipped.append((number, text.strip()))
        elif truth is None:
            raise Unreadable(number, "this comes before the heading `Truthy:` or `Falsy:`")
        else:
            yield Row(number, text.strip(), truth)


def _blocks(lines: Sequence[Line], skipped: list[Line]) -> Iterator[Row]:
    labels = [at for at, (_, text) in enumerate(lines) if _INPUT.fullmatch(text) or _OUTPUT.fullmatch(text)]
    _skip(lines[: labels[0]], skipped)
    given: Line | None = None
    for start, stop in pairwise([*labels, len(lines)]):
        number, label = lines[start]
        found = _OUTPUT.fullmatch(label) or _INPUT.fullmatch(label)
        assert found
        text = _block_text(found[1], lines[start + 1 : stop], skipped)
        if found.re is _OUTPUT and given and (given[0] + 1, given[1], len(labels)) == (number, "", 2):
            raise Unreadable(given[0], "this looks like a header. Put an arrow between each input and output")
        if found.re is _OUTPUT and (given or start == labels[0] == labels[-1]):
            yield Row(given[0], given[1], text) if given else Row(number, None, text)
            given = None
        elif found.re is _OUTPUT or given:
            raise Unreadable(number, "each `Input:` must be followed by one `Output:`")
        else:
            given = number, text
    if given:
        raise Unreadable(given[0], "this input has no `Output:`")


def _block_text(inline: str | None, lines: Sequence[Line], skipped: list[Line]) -> str:
    """What stands behind the label, between fences below it, or below it up to an explanation or a title."""
    if inline and inline.strip():
        _skip(lines, skipped)
        return inline.strip()
    fences = [at for at, (_, text) in enumerate(lines) if _FENCE.fullmatch(text)]
    if len(fences) > 1 and not any(text.strip() for _, text in lines[: fences[0]]):
        start, stop = fences[0] + 1, fences[1]
    else:
        ends = (at for at in range(len(lines)) if at in fences or _begins_next_part(lines, at))
        start, stop = 0, next(ends, len(lines))
    _skip(lines[stop:], skipped)
    text = "\n".join(text for _, text in lines[start:stop]).rstrip()
    return re.sub(r"\A(\s*\n)+", "", text)


def _begins_next_part(lines: Sequence[Line], at: int) -> bool:
    text = lines[at][1]
    is_title = re.fullmatch(r"(?i)[\s#*]*(test ?case|example|case|test) ?#?\d*[:*\s]*", text)
    return bool(is_title or _EXPLANATION.fullmatch(text))


def _skip(lines: Sequence[Line], skipped: list[Line]) -> None:
    explains = False
    for number, text in lines:
        explains = explains or bool(_EXPLANATION.fullmatch(text))
        if text.strip() and not _FENCE.fullmatch(text):
            if not (explains or _is_heading(text)):
                raise Unreadable(number, "this belongs to no `Input:` or `Output:`")
            skipped.append((number, text.strip()))
