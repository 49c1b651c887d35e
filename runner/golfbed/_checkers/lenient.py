"""The comparisons other than `exact`. An answer is a value, or text that was printed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import UNSET

from golfbed._checkers.exact import compare_rows, compare_values, is_close
from golfbed._formats.literals import TooDeep, literal
from golfbed._model.notes import Wrong, brief, note
from golfbed._model.run import Printed, PrintedItems

Comparison = Callable[[Any, Any, float], None]
"""Takes the expected value, the answer and the tolerance. Raises Wrong."""

_PRINTED_FALSE = ("", "undefined", "NaN", "nan", "set()")


def values(expected: Any, got: Any, tolerance: float) -> None:
    if expected != got:
        compare_values(expected, got, tolerance, typed=False)


def loose(expected: Any, got: Any, tolerance: float) -> None:
    expected, got = _like(expected, expected), _like(expected, _read(expected, got))
    if isinstance(expected, str) and isinstance(got, str) and "\n" in expected + got:
        compare_rows(expected.split("\n"), got.split("\n"))
    values(expected, got, tolerance)


def unordered(expected: Any, got: Any, tolerance: float) -> None:
    expected, got = _like(expected, expected), _like(expected, _read(expected, got), by_position=False)
    if isinstance(expected, str) and isinstance(got, str):
        expected, got = ((text.split("\n") if "\n" in expected else list(text)) for text in (expected, got))
    if not (isinstance(expected, list) and isinstance(got, list)):
        values(expected, got, tolerance)
        return
    unmatched = list(got)
    for wanted in expected:
        index = next(_matches(wanted, unmatched, tolerance), None)
        if index is None:
            raise Wrong(note("member", item=brief(wanted), missing=True))
        del unmatched[index]
    if unmatched:
        raise Wrong(note("member", item=brief(unmatched[0]), missing=False))


def _matches(wanted: Any, items: list[Any], tolerance: float) -> Iterator[int]:
    with suppress(ValueError):
        yield items.index(wanted)
    for index, item in enumerate(items):
        with suppress(Wrong):
            values(wanted, _like(wanted, item), tolerance)
            yield index


def truthy(expected: Any, got: Any, tolerance: float) -> None:
    if isinstance(got, Printed):
        got = got.strip() not in _PRINTED_FALSE and _value(got)
    if bool(expected) != bool(got):
        raise Wrong(note("truth", expected=bool(expected)))


def tokens(expected: Any, got: Any, tolerance: float) -> None:
    wanted, found = list(_words(expected)), list(_words(got))
    for number, ((word, _), (other, cell)) in enumerate(zip(wanted, found, strict=False), 1):
        if word != other and not _is_near(word, other, tolerance):
            raise Wrong(note("word", number=number, expected=brief(word), got=brief(other)), cell)
    if len(wanted) != len(found):
        cell = max(wanted, found, key=len)[min(len(wanted), len(found))][1]
        raise Wrong(note("word_count", expected=len(wanted), got=len(found)), cell)


def _words(value: Any) -> Iterator[tuple[str, tuple[int, int] | None]]:
    """Each with its row and column, if it is from a text."""
    if isinstance(value, str):
        for y, row in enumerate(value.split("\n")):
            x = 0
            for word in row.split():
                x = row.index(word, x)
                yield word, (y, x)
                x += len(word)
    elif isinstance(value, list):
        yield from ((word, None) for item in value for word, _ in _words(item))
    else:
        yield brief(value, 1 << 30), None


def _is_near(word: str, other: str, tolerance: float) -> bool:
    expected, got = _value(word), _value(other)
    return isinstance(expected, float) and type(got) in (int, float) and is_close(expected, got, tolerance)


def _value(text: str) -> Any:
    """A literal's value, or else the text."""
    try:
        value = literal(text)
    except TooDeep:
        value = UNSET
    return str(text) if value is UNSET else value


def _read(expected: Any, got: Any) -> Any:
    """What printed text stands for depends on the kind of value that is expected."""
    if isinstance(got, PrintedItems) and isinstance(expected, list):
        rows = got.rstrip().split("\n") if got.strip() else []
        if any(isinstance(item, list) for item in expected):
            model: Any = next((item for item in expected if item), [])
            return [_read(model, PrintedItems(row)) for row in rows]
        has_spaces = any(isinstance(item, str) and item.split() != [item] for item in expected)
        return [
            _read(_model(expected, at), Printed(item))
            for at, item in enumerate(rows if has_spaces else got.split())
        ]
    if isinstance(got, Printed):
        return str(got) if isinstance(expected, str) else _value(got.rstrip())
    return got


def _model(expected: list[Any], index: int) -> Any:
    return expected[min(index, len(expected) - 1)] if expected else None


def _like(model: Any, value: Any, *, by_position: bool = True) -> Any:
    """The value without trailing white space, and as a string or a list of characters, as the model is."""
    if isinstance(model, str):
        text = _joined(value, as_lines="\n" in model) if isinstance(value, list) else value
        return "\n".join(map(str.rstrip, text.split("\n"))).rstrip() if isinstance(text, str) else text
    if isinstance(model, list) and isinstance(value, str | list):
        if not by_position:
            return [item.rstrip() if isinstance(item, str) else item for item in value]
        return [_like(_model(model, index), item) for index, item in enumerate(value)]
    if isinstance(model, dict) and isinstance(value, dict):
        return {key: _like(model.get(key), item) for key, item in value.items()}
    return value


def _joined(items: list[Any], *, as_lines: bool) -> Any:
    """Characters make a string, and rows make a text of several lines."""
    if all(isinstance(item, str) and len(item) == 1 for item in items) and (not as_lines or "\n" in items):
        return "".join(items)
    rows = [_joined(item, as_lines=False) if isinstance(item, list) else item for item in items]
    return "\n".join(rows) if as_lines and all(isinstance(row, str) for row in rows) else items


COMPARISONS: dict[str, Comparison] = {
    each.__name__: each for each in (values, loose, unordered, truthy, tokens)
}
