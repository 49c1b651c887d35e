"""The fourteen tiles. `.` is background, `#` wall and `o` core."""

from typing import NamedTuple

SIDE = 5


class Tile(NamedTuple):
    openings: str
    """The sides at which the pipe leaves. Of a crossing's four, the first two belong to the upper pipe."""
    steps: int
    pixels: str
    """The five rows, one after another."""


def _tile(openings: str, steps: int, rows: str) -> Tile:
    return Tile(openings, steps, rows.replace(" ", ""))


EMPTY = _tile("", 0, "..... ..... ..... ..... .....")
TILES = (
    EMPTY,
    _tile("", 1, "..... .###. .#o#. .###. ....."),
    _tile("N", 1, ".#o#. .#o#. .#o#. .###. ....."),
    _tile("E", 1, "..... .#### .#ooo .#### ....."),
    _tile("S", 1, "..... .###. .#o#. .#o#. .#o#."),
    _tile("W", 1, "..... ####. ooo#. ####. ....."),
    _tile("NS", 1, ".#o#. .#o#. .#o#. .#o#. .#o#."),
    _tile("EW", 1, "..... ##### ooooo ##### ....."),
    _tile("NE", 1, ".#o#. .#o## .#ooo .#### ....."),
    _tile("NW", 1, ".#o#. ##o#. ooo#. ####. ....."),
    _tile("SE", 1, "..... .#### .#ooo .#o## .#o#."),
    _tile("SW", 1, "..... ####. ooo#. ##o#. .#o#."),
    _tile("EWNS", 2, ".#o#. ##### ooooo ##### .#o#."),
    _tile("NSEW", 2, ".#o#. ##o## o#o#o ##o## .#o#."),
)
