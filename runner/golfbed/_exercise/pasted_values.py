"""Gives pasted cases their values. A column is typed as a whole, so that `012` among words stays text."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import UNSET

from golfbed._exercise.pasted_lines import Row, Unreadable
from golfbed._formats.literals import STRING, literal

_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')  # noqa: RUF001
_PIECE = re.compile(rf"(?<![^\s\[({{,:=])(?:{STRING}|“[^”]*”|`[^`]*`)|.", re.DOTALL)
_TRUTHS = {"truthy": True, "falsy": False, "falsey": False}


def typed_inputs(rows: Sequence[Row]) -> list[list[Any]]:
    """The arguments of each row."""
    cells = [row.input or "" for row in rows]
    if rows[0].input is None:
        return [[] for _ in rows]
    if isinstance(rows[0].output, bool):
        cells = _without_comments(rows, cells, "")
    cells = _without_name(cells, r"(\w+)\((.*)\)")
    parts = [_top_level_parts(cell) for cell in cells]
    spaced: list[Any] = [
        _literal(f"[{cell}]") if re.search(r"[\]\"] | [\[\"]", cell) else UNSET for cell in cells
    ]
    if all(len(each) == 1 for each in parts) and not any(each is UNSET for each in spaced):
        return spaced  # Lists and quoted strings need no comma between them.
    if len({len(each) for each in parts}) == 1:
        columns = (
            _column(_without_name(list(column), r"([A-Za-z]\w*) *= *(.+)"))
            for column in zip(*parts, strict=True)
        )
        return [list(arguments) for arguments in zip(*columns, strict=True)]
    values = [[_literal(part) for part in each] for each in parts]
    return values if all(UNSET not in each for each in values) else [[each] for each in _column(cells)]


def typed_outputs(rows: Sequence[Row]) -> tuple[list[Any], bool]:
    """Also whether they only say truthy or falsy."""
    if isinstance(rows[0].output, bool):
        return [row.output for row in rows], True
    cells = _without_comments(
        rows, [str(row.output) for row in rows], " ".join(row.input or "" for row in rows)
    )
    truths = [_TRUTHS.get(re.sub(r"\s+\(.*\)$", "", cell).lower()) for cell in cells]
    if None not in truths:
        return truths, True
    lists = [_literal(f"[{cell}]") if "\n" not in cell else UNSET for cell in cells]
    if UNSET not in lists and any(len(_top_level_parts(cell)) > 1 for cell in cells):
        return lists, False
    return _column(cells), False


def _literal(cell: str) -> Any:
    value = literal(cell)
    return literal(_unticked(cell).translate(_STRAIGHT)) if value is UNSET else value


def _unticked(cell: str) -> str:
    return cell[1:-1] if re.fullmatch(r"`[^`]+`", cell) else cell


def _column(cells: Sequence[str]) -> list[Any]:
    values = [_literal(cell) for cell in cells]
    if not any(value is UNSET for value in values):
        return values
    return [
        value if isinstance(value, str) else _unticked(cell)
        for cell, value in zip(cells, values, strict=True)
    ]


def _top_level_parts(cell: str) -> list[str]:
    """Text of several lines is one argument."""
    parts, depth = [""], 0
    for piece in _PIECE.findall(cell):
        depth += (piece in ("[", "(", "{")) - (piece in ("]", ")", "}"))
        if piece == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += piece
    is_whole = len(parts) == 1 or "\n" in cell or not all(map(str.strip, parts))
    return [cell] if is_whole else [part.strip() for part in parts]


def _without_name(cells: list[str], pattern: str) -> list[str]:
    """`f(3)` or `n = 3`, where every cell has the same name and holds literals."""
    found = [re.fullmatch(pattern, cell) for cell in cells]
    named = [each for each in found if each and _literal(f"[{each[2]}]") is not UNSET]
    return (
        [each[2] for each in named]
        if len(named) == len(cells) and len({each[1] for each in named}) == 1
        else cells
    )


def _without_comments(rows: Sequence[Row], cells: list[str], inputs: str) -> list[str]:
    """Behind a value, a comment is plain. Behind text, its marker might be part of the text."""
    values = [_value_before_comment(cell) for cell in cells]
    if None not in values:
        return [value for value in values if value is not None]
    kept = []
    for row, cell in zip(rows, cells, strict=True):
        comment = (
            None if "\n" in cell or _literal(cell) is not UNSET else re.search(r"\s+(#|//) ?[^\W\d]", cell)
        )
        if comment and comment[1] in inputs:
            raise Unreadable(
                row.line, f"{comment[1]} could begin a comment, or be text. Put the output in quotes"
            )
        kept.append(cell[: comment.start()] if comment else cell)
    return kept


def _value_before_comment(cell: str) -> str | None:
    if _literal(cell) is not UNSET or (
        "\n" not in cell and "," in cell and _literal(f"[{cell}]") is not UNSET
    ):
        return cell
    if "\n" in cell:
        return None
    ends = [each.start() for each in re.finditer(r"\s(#|//|<-+ |\((?=.*[^\W\d]|.*[=+*]).*\)\.?$)", cell)][:20]
    heads = (cell[:end].rstrip() for end in ends)
    return next((head for head in heads if head and _literal(f"[{head}]") is not UNSET), None)
