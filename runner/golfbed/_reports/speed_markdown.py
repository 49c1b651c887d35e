"""A speed comparison as Markdown."""

from golfbed._model.timing import Benchmark
from golfbed._reports import speed
from golfbed._reports.markdown import escape, markdown_table
from golfbed._reports.wording import words


def speed_markdown(benchmark: Benchmark) -> str:
    parts = [f"## Speed of {escape(benchmark.exercise)}, seed {benchmark.seed}\n"]
    for ladder in benchmark.workloads:
        parts.append(f"### {escape(': '.join(filter(None, (ladder.name, ladder.description))))}\n")
        parts.append(_bullets(speed.findings(ladder)))
        for table in (speed.overview(benchmark, ladder), speed.details(ladder)):
            if rows := [[cell.text for cell in row] for row in table.rows]:
                parts += [f"{escape(table.title)}:\n", markdown_table(table.header, rows, table.align)]
    parts.append(_bullets(speed.legend(benchmark)))
    if left_out := [each for each in benchmark.solutions if each.status != "passed"]:
        parts += [
            "Not timed:\n",
            _bullets([f"{each.name}: {each.status}. {words(each.message)}" for each in left_out]),
        ]
    return "\n".join(filter(None, parts))


def _bullets(sentences: list[str]) -> str:
    return "".join(f"- {escape(sentence)}\n" for sentence in sentences)
