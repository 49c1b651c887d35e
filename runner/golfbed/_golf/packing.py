"""A source as a deflate stream in a Latin-1 string, which unpacks and runs itself."""

import ast
import re
import zlib
from collections.abc import Iterator

import zopfli.zlib

from golfbed._golf.literals import QUOTES, escaped
from golfbed._golf.patterns import matched

_MOST_UNPACKED = 1 << 20
_IMPORT = re.compile(r"import ([\w, ]+)[\n;]")


def packed(source: str, *, is_expression: bool = False, effort: int = 1) -> bytes:
    """`effort` is zopfli's number of passes. With 0, zlib gives a rough size in a hundredth of the time."""
    return min(_packings(source, "eval" if is_expression else "exec", effort), key=len)


def _packings(source: str, run: str, effort: int) -> Iterator[bytes]:
    # A first line of imports is often cheaper beside zlib's than in the stream.
    first = _IMPORT.match(source)
    for modules, rest in [("", source), *([(f",{first[1]}", source[first.end() :])] if first else [])]:
        code = rest.encode()
        stream = _deflated(code, effort).decode("latin-1")
        text = min((quote + escaped(stream, quote) + quote for quote in QUOTES[:3]), key=len)
        # A window too small for the stream does no harm while all the output fits zlib's first buffer.
        window = -9 if len(code) < zlib.DEF_BUF_SIZE else -15
        call = f'{run}(zlib.decompress(bytes({text},"L1"),{window}))'
        yield f"#coding:L1\nimport zlib{modules}\n{call}".encode("latin-1")


def _deflated(code: bytes, effort: int) -> bytes:
    if not effort:
        return zlib.compress(code, 9, -15)
    stream: bytes = zopfli.zlib.compress(code, numiterations=effort, blocksplitting=False)
    return stream[2:-4]


def unpacked(tree: ast.Module) -> bytes | None:
    """The source inside one that was packed in this way. Nothing of it is run."""
    holes = matched("BODY;F(zlib.decompress(bytes(K,L),A));", tree.body)
    if not holes or ast.unparse(holes["F"]) not in ("exec", "eval"):
        return None
    if not all(isinstance(each, ast.Import) for each in holes["BODY"]):
        return None
    try:
        stream = zlib.decompressobj(-15)
        code = stream.decompress(holes["K"].value.encode("latin-1"), _MOST_UNPACKED)
    except (zlib.error, ValueError, AttributeError):
        return None
    imports = "".join(f"{ast.unparse(each)}\n" for each in holes["BODY"])
    return imports.encode() + code if stream.eof else None
