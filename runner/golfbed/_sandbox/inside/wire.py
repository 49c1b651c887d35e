"""Messages between the judge and a warden. Solutions never hold these pipes, so marshal is safe here."""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HEADER = 8


def send(descriptor: int, message: Any) -> None:
    body = marshal.dumps(message)
    rest = memoryview(len(body).to_bytes(_HEADER, "little") + body)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def receive(descriptor: int) -> Any:
    """The next message. Raises EOFError when the other side is gone."""
    return marshal.loads(_read(descriptor, int.from_bytes(_read(descriptor, _HEADER), "little")))


def _read(descriptor: int, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        chunk = os.read(descriptor, min(size - len(data), 1 << 16))
        if not chunk:
            raise EOFError
        data += chunk
    return data
