"""Chooses the names under which a source packs best. They decide its repeats, codes and escapes."""

import ast
import math
import re
import time
from collections.abc import Callable, Collection
from random import Random
from typing import NamedTuple

from golfbed._golf.names import LETTERS, clashes, lettered, letters_for, renameable
from golfbed._golf.packing import packed
from golfbed._golf.symbols import SYMBOL, symbol
from golfbed._golf.tree import parse

Letters = dict[str, str]

_ROUGH_SHARE = 0.3  # Of the time, in which zlib stands in for zopfli.
_ROUGH_HEAT, _FINE_HEAT = 0.6, 0.25  # In bytes: how readily a worse choice is taken at first.
_EFFORTS = (1, 2, 5, 15, 100)


class Template(NamedTuple):
    """A text with symbols, and names for them to start from."""

    text: str
    clashing: dict[str, set[str]]
    letters: Letters
    is_expression: bool


class Packing(NamedTuple):
    letters: Letters
    source: str
    code: bytes


def template_of(text: str) -> Template:
    tree = parse(text)
    match tree.body:
        case [ast.Expr()]:
            is_expression = True
        case _:  # `exec` would lose a bare lambda.
            is_expression, text = False, re.sub(r"(?m)^(?=lambda\b)", "f=", text)
    return Template(text, clashing := clashes(tree), letters_for(text, clashing), is_expression)


def template_as_written(source: str, kept: Collection[str]) -> Template:
    """A golfer who packs spells things for their repeats, so only the names may change."""
    lines = [bytearray(line) for line in source.encode().split(b"\n")]
    letters: Letters = {}
    places: list[tuple[int, int, int, str]] = []
    for number, variable in enumerate(() if SYMBOL.search(source) else renameable(parse(source), kept)):
        name = variable.name.encode()
        found = [
            (node.lineno - 1, node.col_offset)
            for node in variable.nodes
            if isinstance(node, ast.Name | ast.arg)
        ]
        if len(found) == len(variable.nodes) and all(lines[y].startswith(name, x) for y, x in found):
            letters[symbol(number)] = variable.name
            places += [(y, x, len(name), symbol(number)) for y, x in found]
    for y, x, length, each in sorted(places, reverse=True):
        lines[y][x : x + length] = each.encode()
    text = b"\n".join(lines).decode()
    return template_of(text)._replace(letters=letters)


def packing_of(template: Template, letters: Letters | None = None, effort: int = 1) -> Packing:
    source = lettered(template.text, letters := letters or template.letters)
    return Packing(letters, source, packed(source, is_expression=template.is_expression, effort=effort))


def best_packing(template: Template, seconds: float, rng: Random) -> Packing:
    def size(effort: int) -> Callable[[Letters], int]:
        return lambda letters: len(packing_of(template, letters, effort).code)

    def anneal(letters: Letters, effort: int, heat: float, share: float) -> Letters:
        return _annealed(template, letters, size(effort), heat, seconds * share, rng)

    rough = anneal(template.letters, 0, _ROUGH_HEAT, _ROUGH_SHARE)
    fine = anneal(min(template.letters, rough, key=size(2)), 2, _FINE_HEAT, 1 - _ROUGH_SHARE)
    return min((packing_of(template, fine, effort) for effort in _EFFORTS), key=lambda each: len(each.code))


def _annealed(
    template: Template,
    letters: Letters,
    size: Callable[[Letters], int],
    heat: float,
    seconds: float,
    rng: Random,
) -> Letters:
    # A letter that the text has anyway needs no place of its own in the code table.
    choices = [char for char in template.text if char in LETTERS] * 2 + list(LETTERS[:26]) + ["_"]
    best, least = letters, (current := size(letters))
    end = time.monotonic() + seconds
    while letters and (left := end - time.monotonic()) > 0:
        if other := _neighbour(template, letters, rng.choice(choices + list(letters.values()) * 4), rng):
            if (found := size(other)) <= current - heat * (0.3 + 0.7 * left / seconds) * math.log(
                1 - rng.random()
            ):
                letters, current = other, found
            if found < least:
                best, least = other, found
    return best


def _neighbour(template: Template, letters: Letters, new: str, rng: Random) -> Letters | None:
    """One symbol takes the new letter, or all that share its letter do. Those in the way take the old one."""
    old = letters[first := rng.choice(list(letters))]
    moving = [first] if rng.random() < 0.6 else [each for each in letters if letters[each] == old]
    for each in moving:
        moving += [
            other
            for other in template.clashing[each]
            if letters.get(other) in (old, new) and other not in moving
        ]
    other = letters | {each: new if letters[each] == old else old for each in moving}
    return None if old == new or any(other[each] in template.clashing[each] for each in moving) else other
