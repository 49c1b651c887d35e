"""A solution and its language."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from golfbed._model.exercise import Strict

Form = Literal["function", "program"]
Command = Annotated[tuple[str, ...], Meta(min_length=1)]


class Language(Strict, frozen=True):
    """One entry of languages.yaml."""

    extensions: Annotated[tuple[Annotated[str, Meta(pattern=r"^\.\w+$")], ...], Meta(min_length=1)]
    run: Command
    title: str = ""
    build: tuple[str, ...] = ()
    version_command: tuple[str, ...] = ()
    echo: str = ""
    install: str = ""
    engine: Literal["process", "python", "jq-wheel"] = "process"
    output: Literal["text", "json"] = "text"
    file: Annotated[str, Meta(pattern=r"^[\w.-]*$")] = ""
    read: tuple[str, ...] = ()
    env: dict[str, str] = {}
    highlight: str = ""


class Version(Strict, frozen=True, omit_defaults=True):
    """One accepted submission."""

    sha256: str
    bytes: int
    date: str
    author: str = ""
    language_version: str = ""
    strict: bool = False
    variant: str | None = None
    form: Form | None = None


class Solution(Struct, frozen=True):
    name: str
    path: Path
    language_name: str
    language: Language
    content: bytes
    """The file as saved. Cut short just past the source limit."""
    size: int
    exact: bool = False
    """Whether `content` is what a submission scored, which must not be trimmed again."""
    strict: bool = False
    variant: str | None = None
    form: Form | None = None
    author: str = ""
    history: tuple[Version, ...] = ()
