"""Direction Changers: draw the paths that leave the starts and turn at every letter.

A path is a chain of legs, each a straight run from a letter to the next letter or wall. A leg depends
only on the letter that it leaves, so drawing each leg once takes care of loops and of shared paths.
"""

Picture = list[list[str]]  # Rows of characters, frame included.
Cell = tuple[int, int]  # An (x, y) position.

STARTS, CHANGERS, OBSTACLE, SPACE = "UDLR", "udlr", "X", " "
TRAIL, END = ".", "*"
WALLS = "+-|" + OBSTACLE
HEADINGS = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}


def trace(grid: str) -> str:
    """The grid, with the path from every start drawn in."""
    picture = parse(grid)
    departed: set[Cell] = set()
    for start in starts(picture):
        letter: Cell | None = start
        while letter is not None and letter not in departed:
            departed.add(letter)
            letter = draw_leg(picture, letter)
    return "\n".join("".join(row) for row in picture)


def starts(picture: Picture) -> list[Cell]:
    """The cells where a path begins."""
    return [(x, y) for y, row in enumerate(picture) for x, content in enumerate(row) if content in STARTS]


def draw_leg(picture: Picture, letter: Cell) -> Cell | None:
    """Draw the leg that leaves this letter. Return the letter that it meets, or None at a wall."""
    x, y = letter
    dx, dy = HEADINGS[picture[y][x].lower()]
    while picture[y + dy][x + dx] not in WALLS:
        x, y = x + dx, y + dy
        if picture[y][x] in STARTS + CHANGERS:
            return x, y
        if picture[y][x] == SPACE:
            picture[y][x] = TRAIL
    if (x, y) != letter:
        picture[y][x] = END
    return None


def parse(grid: str) -> Picture:
    """The grid's characters. Raise ValueError unless it is a framed rectangle of known ones."""
    rows = grid.split("\n")
    inside = [row[1:-1] for row in rows[1:-1]]
    edge = "+" + "-" * (len(rows[0]) - 2) + "+"
    if any(row.endswith(SPACE) for row in rows):
        raise ValueError("a row ends in a space, not in the frame")
    if len({len(row) for row in rows}) > 1:
        raise ValueError("the rows differ in length")
    if rows != [edge, *(f"|{row}|" for row in inside), edge]:
        raise ValueError("the frame is broken")
    if unknown := set("".join(inside)) - set(STARTS + CHANGERS + OBSTACLE + SPACE):
        raise ValueError(f"unknown character {min(unknown)!r}")
    return [list(row) for row in rows]
