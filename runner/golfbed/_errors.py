"""Errors that reach the user as a message and an exit status."""

from collections.abc import Iterable


class GolfbedError(Exception):
    """What golfbed raises. The message names the cause, and the file if there is one."""

    exit_status = 3


class UsageError(GolfbedError):
    """Bad usage, or a bad file. The message names the file and the cause."""

    exit_status = 2


class JudgeError(GolfbedError):
    """The judge or an exercise's code failed. Never the solution's fault."""


class Cancelled(Exception):
    """The request was cancelled before it had a verdict."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The sentence that follows "unknown X": the nearest choice, or else all of them."""
    from difflib import get_close_matches

    known = sorted(choices)
    if close := get_close_matches(word.lower(), known, n=1):
        return f"Did you mean {close[0]!r}?"
    if not known:
        return "There are none."
    return f"Choose from: {', '.join(known[:12])}{', ...' if len(known) > 12 else ''}."
