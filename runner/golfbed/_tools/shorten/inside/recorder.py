"""Runs a varied test beside a solution. Its assertions decide nothing: they record what they were given.

This file is copied next to the exercise's own tests. The name of each of its tests spells out the whole test.
"""

import json
import unittest
from collections.abc import Callable
from hashlib import sha256
from importlib import import_module
from typing import Any

PREFIX = "saw "
_OF_TRUTH = ("assertTrue", "assertFalse")


def test_name(module: str, owner: str, source: str, wanted: str) -> str:
    return "t" + json.dumps([module, owner, source, wanted]).encode().hex()


def __getattr__(name: str) -> Callable[[], None]:
    if not name.startswith("t"):
        raise AttributeError(name)
    return lambda: _run(*json.loads(bytes.fromhex(name[1:])))


def _run(module: str, owner: str, source: str, wanted: str) -> None:
    scope = dict(vars(import_module(module)))
    exec(source, scope)
    seen: list[str] = []
    names = (name for name in dir(unittest.TestCase) if name.startswith("assert") and "Raises" not in name)
    recording = {name: _recording(name, seen) for name in names}
    case = type(owner, (scope[owner],), recording)()
    case.setUp()
    scope["test"](case)
    if (digest := PREFIX + sha256(ascii(seen).encode()).hexdigest()[:16]) != wanted:
        raise AssertionError(digest)


def _recording(name: str, seen: list[str]) -> Callable[..., None]:
    def record(case: unittest.TestCase, *given: Any, **named: Any) -> None:
        values = [list(each) for each in given[:2]] if name == "assertCountEqual" else given[:2]
        if name == "assertCountEqual":
            seen.extend(str(sorted(map(_shown, each))) for each in values)
        elif name in _OF_TRUTH:
            seen.append(str(bool(values[0])))
        else:
            seen.extend(map(_shown, values))
            seen.append(
                str(values[1:] and (values[0] is values[1] if "Is" in name else values[0] == values[1]))
            )

    return record


def _shown(value: Any) -> str:
    """Alike for values that are equal."""
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return hex(int(value))
    if isinstance(value, float):
        return f"{value:.9g}"
    if isinstance(value, list | tuple):
        return f"{isinstance(value, list)} {list(map(_shown, value))}"
    if isinstance(value, dict | set | frozenset):
        return str(sorted(map(_shown, value.items() if isinstance(value, dict) else value)))
    return repr(value) if isinstance(value, str | bytes | None) or _is_standard(value) else "an object"


def _is_standard(value: Any) -> bool:
    return type(value).__module__ in ("datetime", "decimal", "fractions") or isinstance(value, complex)
