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
    quoted: bool = False
    """Whether the message on a bias gives this count."""


class Histogram(Struct, frozen=True):
    """One feature at one input, against the law that fits best."""

    input: str
    """Empty for the inputs on the rungs, which are counted together."""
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
    quoted: Histogram | None = None
    """The counts behind the summary of a bias. Some faults, such as a seed used twice, show in none."""
    meanings: dict[str, str] = {}
    """The exercise's own words for the laws that fit, or for the closest one."""
