"""What the judge remembers between runs. It is the user's own, and can be deleted at any time.

Verdicts are kept here, not in the workspace, so that a verdict cannot arrive through git.
"""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

from golfbed._workspace.files import write_atomically

T = TypeVar("T")


def cache_folder() -> Path:
    base = (
        os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    )
    return Path(base, "golfbed").absolute()


def _path(shelf: str, key: object) -> Path:
    return cache_folder() / shelf / f"{sha256(ascii(key).encode()).hexdigest()[:32]}.json"


def recall(shelf: str, key: object, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(_path(shelf, key).read_bytes(), type=kind)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def remember(shelf: str, key: object, value: object) -> None:
    with suppress(OSError, UnicodeError):
        write_atomically(_path(shelf, key), msgspec.json.encode(value), durable=False)
