"""Flower Field as a filter: a garden on stdin, the annotated garden on stdout."""

import sys


def annotate_row(row: str, band: list[str]) -> str:
    """The row with its counts. `band` is the row itself and those that touch it."""
    labels = []
    for x, content in enumerate(row):
        count = sum(near[max(x - 1, 0) : x + 2].count("*") for near in band)
        labels.append(str(count) if content == " " and count > 0 else content)
    return "".join(labels)


def main() -> None:
    garden = [line.removesuffix("\n") for line in sys.stdin]
    if len({len(row) for row in garden}) > 1:
        sys.exit("the rows differ in length")
    if set("".join(garden)) - {"*", " "}:
        sys.exit("a cell is neither a flower nor empty")
    for y, row in enumerate(garden):
        print(annotate_row(row, garden[max(y - 1, 0) : y + 2]))


if __name__ == "__main__":
    main()
