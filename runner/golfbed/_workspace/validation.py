"""Puts msgspec's validation errors in an author's words."""

import re
from copy import deepcopy
from typing import Any

import msgspec
from msgspec import inspect

from golfbed._errors import did_you_mean

_TYPE_WORDS = {"str": "text", "int": "a whole number", "float": "a number", "bool": "true or false"}
_TYPE_WORDS |= {"array": "a list", "object": "a mapping", "null": "nothing"}


def explain(value: Any, kind: Any, message: str) -> tuple[list[str | int], str]:
    """Rewords a validation error, and finds the place that it speaks of."""
    cause, _, path = message.partition(" - at `")
    place: list[str | int] = []
    info: Any = inspect.type_info(kind)
    for field, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        if field:
            step: str | int = field
            info = next(each.type for each in info.fields if each.encode_name == field)
        elif index == "...":  # msgspec does not say which value of a mapping is wrong.
            info = info.value_type
            step = _blamed_key(value, place, kind)
        else:
            step, info = int(index), getattr(info, "item_type", None)
        place.append(step)
    if unknown := re.search(r"unknown field `(.*)`", cause, re.DOTALL):
        known = [each.encode_name for each in info.fields]
        return [*place, unknown[1]], f"unknown key {unknown[1]!r}. {did_you_mean(unknown[1], known)}"
    if missing := re.search(r"missing required field `(.*)`", cause):
        return place, f"the key {missing[1]!r} is missing"
    key = next((f"{step}: " for step in reversed(place) if isinstance(step, str)), "")
    if isinstance(info, inspect.LiteralType):
        given = _at(value, place)
        if place[-1:] == ["version"]:
            return place, f"format version {given!r} is unknown to this golfbed, which reads version 1"
        return place, f"{key}unknown value {given!r}. {did_you_mean(str(given), map(str, info.values))}"
    cause = re.sub(r"`([\w |]+)`", lambda found: _in_words(found[1]), cause)
    return place, key + cause[0].lower() + cause[1:]


def _in_words(types: str) -> str:
    return " or ".join(_TYPE_WORDS.get(name, name) for name in types.split(" | "))


def _at(value: Any, place: list[str | int]) -> Any:
    for step in place:
        value = value[step]
    return value


def _blamed_key(value: Any, place: list[str | int], kind: Any) -> str:
    """The first key of the mapping at `place` that fails by itself."""
    trial = deepcopy(value)
    mapping = _at(trial, place)
    items = list(mapping.items())
    for key, item in items:
        mapping.clear()
        mapping[key] = item
        try:
            msgspec.convert(trial, kind)
        except msgspec.ValidationError as error:
            if str(error).count("[...]") > sum(isinstance(step, _Key) for step in place):
                return _Key(key)
    return _Key(items[0][0])


class _Key(str):
    """A step of a place that goes through a mapping with free keys."""
