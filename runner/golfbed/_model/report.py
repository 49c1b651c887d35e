"""All that the HTML report shows of one exercise."""

from msgspec import Struct

from golfbed._model.result import Result, Standing
from golfbed._model.timing import Benchmark


class Drawing(Struct, frozen=True):
    input: str
    description: str
    png: bytes


class Example(Struct, frozen=True):
    """A solution from wrong/, and why it is there."""

    result: Result
    reason: str

    @property
    def title(self) -> str:
        return f"wrong/{self.result.name}"


class Chapter(Struct, frozen=True):
    slug: str
    title: str
    standings: list[Standing]
    benchmark: Benchmark | None
    gallery: dict[str, list[Drawing]]
    """By solution."""
    examples: list[Example]

    @property
    def biased(self) -> list[str]:
        stored = [row.result.name for row in self.standings if row.result.status == "biased"]
        return stored + [each.title for each in self.examples if each.result.status == "biased"]
