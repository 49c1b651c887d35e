"""YAML without surprises: no value is retyped, no key is lost, and every error has a line.

Values are built straight from the parser's events, which is where depth and aliases can be bounded.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec
import yaml

from golfbed._errors import UsageError
from golfbed._workspace.text import read_text

MAX_DEPTH = 100
MAX_ALIASED_SIZE = 4_000_000

T = TypeVar("T")
Place = Sequence[str | int]

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS: dict[str, Any] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    ".inf": float("inf"),
    "-.inf": float("-inf"),
    ".nan": float("nan"),
}
_NUMBER = r"-?(0|[1-9][0-9]{0,3999})(\.[0-9]+([eE][-+]?[0-9]+)?)?"
_NUMBER_TO_SOME = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|0x[0-9a-fA-F]+|0o[0-7]+"


class Document:
    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self.text = read_text(path) if text is None else text
        self.data = self._build(None)

    def convert(self, value: Any, kind: type[T], place: Place = ()) -> T:
        """Checks the value at `place` against a type."""
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            from golfbed._workspace.validation import explain

            inner, cause = explain(value, kind, str(error))
            self.fail([*place, *inner], cause)

    def fail(self, place: Place, cause: str) -> NoReturn:
        lines: dict[tuple[str | int, ...], int] = {}
        self._build(lines)  # Lines are worked out only when something is wrong.
        known = (lines[key] for end in range(len(place), 0, -1) if (key := tuple(place[:end])) in lines)
        raise UsageError(f"{self.path}:{next(known, 1)}: {cause}")

    def _build(self, lines: dict[tuple[str | int, ...], int] | None) -> Any:
        try:
            return _Builder(self.path, yaml.parse(self.text, _Loader), lines).document()
        except yaml.MarkedYAMLError as error:
            raise UsageError(self._describe(error)) from None
        except yaml.reader.ReaderError as error:
            line = self.text.count("\n", 0, self.text.find(chr(error.character))) + 1
            cause = f"the control character U+{error.character:04X} must be escaped, in double quotes"
            raise UsageError(f"{self.path}:{line}: {cause}") from None

    def _describe(self, error: yaml.MarkedYAMLError) -> str:
        line = error.problem_mark.line if error.problem_mark else 0
        cause = str(error.problem)
        if error.context and error.context_mark:
            cause += f", {error.context} from line {error.context_mark.line + 1}"
        if "\t" in "".join(self.text.split("\n")[line : line + 1]):
            cause += ". Indent with spaces, not tabs."
        elif "alias" in cause or "block scalar" in cause:
            cause += ". Put text that starts with * or | in quotes."
        return f"{self.path}:{line + 1}: {cause}"


class _Builder:
    def __init__(
        self, path: Path, events: Iterator[Any], lines: dict[tuple[str | int, ...], int] | None
    ) -> None:
        self._path, self._events, self._lines = path, events, lines
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._size = self._aliased_size = 0

    def document(self) -> Any:
        documents = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self._events), ())
                if value is not None and documents:
                    self._fail(event, "a second YAML document starts here; the file holds one")
                documents += [] if value is None else [value]
        if not documents:
            raise UsageError(f"{self._path}:1: the file is empty")
        return documents[0]

    def _fail(self, event: Any, cause: str) -> NoReturn:
        raise UsageError(f"{self._path}:{event.start_mark.line + 1}: {cause}")

    def _value(self, event: Any, place: tuple[str | int, ...]) -> Any:
        if self._lines is not None:
            self._lines.setdefault(place, event.start_mark.line + 1)
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event, len(place))
        if event.tag and not (kind is yaml.ScalarEvent and event.tag == "tag:yaml.org,2002:str"):
            self._fail(event, f"the tag {event.tag} is not supported. Put text that starts with ! in quotes.")
        self._reach(event, len(place))
        size = self._size
        self._size += 1
        if kind is yaml.ScalarEvent:
            self._size += len(event.value)
            value = event.value if event.style or event.tag else self._plain(event)
        elif kind is yaml.SequenceStartEvent:
            value = []
            while type(item := next(self._events)) is not yaml.SequenceEndEvent:
                value.append(self._value(item, (*place, len(value))))
        else:
            value = self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size, _depth(value)
        return value

    def _reach(self, event: Any, depth: int) -> None:
        if depth > MAX_DEPTH:
            self._fail(event, f"nested deeper than the limit of {MAX_DEPTH} levels")

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            self._fail(
                event, f"*{event.anchor} names no earlier anchor. Put text that starts with * in quotes."
            )
        value, size, own_depth = self._anchors[event.anchor]
        self._size += size
        self._aliased_size += size
        if self._aliased_size > MAX_ALIASED_SIZE:
            self._fail(event, f"aliases expand past the limit of {MAX_ALIASED_SIZE:,} values and characters")
        self._reach(event, depth + own_depth)
        return value

    def _mapping(self, place: tuple[str | int, ...]) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while type(key := next(self._events)) is not yaml.MappingEndEvent:
            if type(key) is not yaml.ScalarEvent:
                self._fail(key, "a key must be text")
            if key.value in mapping:
                self._fail(key, f"the key {key.value!r} appears twice")
            if self._lines is not None:
                self._lines[*place, key.value] = key.start_mark.line + 1
            self._size += len(key.value)
            value = self._value(next(self._events), (*place, key.value))
            if key.value != "<<" or key.style:
                mapping[key.value] = value
                continue
            for other in value if isinstance(value, list) else [value]:
                if not isinstance(other, dict):
                    self._fail(key, "only mappings can be merged with <<")
                merged = other | merged
        return merged | mapping if merged else mapping

    def _plain(self, event: Any) -> Any:
        text: str = event.value
        if text in _WORDS:
            return _WORDS[text]
        if text[0] in "0123456789+-.":
            if number := re.fullmatch(_NUMBER, text):
                return float(text) if number[2] else int(text)
            if re.fullmatch(_NUMBER_TO_SOME, text[:5000]):
                cause = (
                    f'{text[:40]} is ambiguous. Write "{text[:40]}" for text, or a number like 12 or 1.0e+3.'
                )
                self._fail(event, cause)
        return text


def _depth(value: Any) -> int:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return max((1 + _depth(item) for item in items), default=0)
