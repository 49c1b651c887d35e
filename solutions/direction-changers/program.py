"""Direction Changers as a filter: a grid on stdin, the grid with its paths on stdout.

It works on the flat text, where a heading is an offset: a step down is one line's length onward.
"""

import re
import sys

WALLS = "-|X"


def is_valid(text: str) -> bool:
    """Whether the text is a framed rectangle of spaces and known letters."""
    width = max(text.find("\n") - 2, 0)
    edge = r"\+" + "-" * width + r"\+"
    return re.fullmatch(rf"{edge}\n(\|[ UDLRudlrX]{{{width}}}\|\n)*{edge}\n?", text) is not None


def with_paths(text: str) -> str:
    """The text with its paths. A path that repeats a step, its own or another's, has nothing new to draw."""
    stride = text.index("\n") + 1
    headings = {"u": -stride, "d": stride, "l": -1, "r": 1}
    picture = list(text)
    steps: set[tuple[int, int]] = set()
    for start in re.finditer("[UDLR]", text):
        place, heading = start.start(), headings[start.group().lower()]
        while (place, heading) not in steps:
            steps.add((place, heading))
            if text[place + heading] in WALLS:
                if text[place] == " ":
                    picture[place] = "*"
                break
            place += heading
            heading = headings.get(text[place].lower(), heading)
            if picture[place] == " ":
                picture[place] = "."
    return "".join(picture)


def main() -> None:
    text = sys.stdin.read()
    if not is_valid(text):
        sys.exit("expected a framed rectangle of spaces and the letters UDLRudlrX")
    sys.stdout.write(with_paths(text))


if __name__ == "__main__":
    main()
