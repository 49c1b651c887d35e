"""What the benchmarks share: the table of results against targets."""

import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Row(NamedTuple):
    work: str
    against: str
    measured: str
    target: str
    met: bool


def report(rows: list[Row]) -> None:
    """Prints a Markdown table, and exits with 1 if a target is missed."""
    print("| Work | Against | Measured | Target |\n| --- | --- | --- | --- |")
    for row in rows:
        target = f"{row.target}: {'met' if row.met else 'MISSED'}" if row.target else ""
        print(f"| {row.work} | {row.against} | {row.measured} | {target} |")
    if not all(row.met for row in rows):
        sys.exit(1)
