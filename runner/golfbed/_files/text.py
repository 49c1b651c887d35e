"""Reads text as editors and shells save it."""

import codecs
import re
from pathlib import Path

from golfbed._errors import UsageError

MAX_TEXT_BYTES = 16 << 20

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its byte-order mark or by the zero bytes of a start in ASCII."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:8:2], data[1:8:2]
    if odd and len(data) % 2 == 0:
        if all(even) and not any(odd):
            return "utf-16-le"
        if all(odd) and not any(even):
            return "utf-16-be"
    return None


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte past the limit, so that a huge file costs nothing."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror or error}") from None


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path, MAX_TEXT_BYTES), str(path))


def decode_text(data: bytes, name: str) -> str:
    if len(data) > MAX_TEXT_BYTES:
        raise UsageError(f"{name}: larger than the limit of {MAX_TEXT_BYTES >> 20} MB")
    encoding = wide_encoding(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _with_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        cause = f"byte 0x{data[error.start]:02x} is not {encoding[:6].upper()}. Save the file as UTF-8."
        raise UsageError(f"{name}:{line}: {cause}") from None
    return _with_newlines(text.lstrip("\ufeff"))


def line_of_text(text: str, number: int) -> str:
    """Counted from 1, and empty past the end."""
    return "".join(text.split("\n", number)[number - 1 : number])


def pasting_fault(line: str) -> str:
    """What copying from a web page left in a line that does not parse. Parsers blame something else."""
    if line.startswith("```"):
        return "remove the Markdown fence around the data"
    unquoted = re.split("[\"'#]", line, maxsplit=1)[0]
    if space := re.search(r"(?:^|[:=,-]) *([^\S\x00-\x7f])", unquoted):
        return f"U+{ord(space[1]):04X} looks like a space, but is not one. Use plain spaces."
    return ""


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
