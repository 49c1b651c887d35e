"""The result of the distribution test."""

from typing import Generic, TypeVar

from msgspec import Struct

from golfbed._model.notes import Note

Text = TypeVar("Text", Note, str)
"""The judge has notes where a verdict has words."""


class Frequency(Struct, frozen=True):
    value: str
    observed: int
    expected: float


class Histogram(Struct, frozen=True):
    """One feature at one input, against the law that fits best."""

    input: str
    feature: str
    law: str
    frequencies: tuple[Frequency, ...]


class Fit(Struct, Generic[Text], frozen=True):
    laws: tuple[str, ...]
    """The laws that are not rejected. With none, the solution is biased, unless `samples` is 0."""
    samples: int
    evidence: dict[str, float]
    """log10 of the e-value against each law. Always finite."""
    summary: Text
    """Which laws fit and on how many samples, or what is off."""
    histograms: tuple[Histogram, ...] = ()
