"""Which bytes of a solution's file are run and scored."""

import codecs
import re
from contextlib import suppress

from msgspec import Struct

from golfbed._files.text import wide_encoding
from golfbed._model.notes import Note, note
from golfbed._model.solution import Solution

MAX_SOURCE_BYTES = 256 << 10


class Source(Struct, frozen=True):
    code: bytes
    notes: tuple[Note, ...] = ()


def scored_source(solution: Solution, *, untouched: bool = False) -> Source:
    """The file without what an editor adds unasked."""
    code, dropped = solution.content, []
    if solution.exact or untouched:
        return Source(code)
    if encoding := wide_encoding(code):
        with suppress(UnicodeError):
            code = code.decode(encoding).encode()
            dropped.append(encoding[:6])
    if code.startswith(codecs.BOM_UTF8):
        code = code.removeprefix(codecs.BOM_UTF8)
        dropped.append("bom")
    if b"\r\n" in code:
        code = code.replace(b"\r\n", b"\n")
        dropped.append("cr")
    if code.endswith(b"\n"):
        code = code[:-1]
        dropped.append("newline")
    notes = [note("not_counted", dropped=dropped)] if dropped else []
    if extra := len(code) - len(code.rstrip(b"\n \t")):
        notes.append(note("trailing_space", count=extra))
    return Source(code, tuple(notes))


def source_text(code: bytes) -> str:
    """In the encoding that the source declares, else UTF-8, else one character a byte."""
    declared = re.match(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)", code[:400])
    try:
        return code.decode(declared[1].decode() if declared else "utf-8").encode().decode()
    except (ValueError, LookupError):
        return code.decode("latin-1")
