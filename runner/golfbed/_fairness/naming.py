"""What a reader needs to know of an input and of a law."""

from collections.abc import Iterable

from golfbed._exercise.hooks import Hooks
from golfbed._model.notes import brief, clipped, printable
from golfbed.authoring import Input

_LABEL_WIDTH = 60


def named(given: Input, label: str) -> str:
    """Bare values say little: "4 4 8" becomes "w=4 h=4 s=8"."""
    if len(given) < 2 and not any(isinstance(value, int | float) for value in given.values()):
        return label  # Such as the size of a grid.
    return clipped(" ".join(f"{name}={brief(value)}" for name, value in given.items()), _LABEL_WIDTH)


def meanings(hooks: Hooks, laws: Iterable[str]) -> dict[str, str]:
    if not (describe := hooks.describe):
        return {}
    with hooks.blamed("laws"):
        return {law: printable(str(text)) for law in laws if (text := describe(law))}
