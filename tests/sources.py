"""Small solutions that the tests vary."""

import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GOLFBED = [sys.executable, "-m", "golfbed"]

GARDEN = """\
def solve(g):
    def near(y, x):
        return sum(row[max(x - 1, 0) : x + 2].count("*") for row in g[max(y - 1, 0) : y + 2])
    return ["".join(c if c == "*" else str(near(y, x) or c) for x, c in enumerate(r))
            for y, r in enumerate(g)]
"""
GARDEN_FUNCTION = GARDEN + "f = solve"
GARDEN_PROGRAM = GARDEN + 'text = "".join(r + "\\n" for r in solve(open(0).read().splitlines()))\n'

SHUFFLE = {
    "exercises/shuffle/exercise.yaml": "version: 1\ninput: words\n",
    "exercises/shuffle/checker.py": """\
from golfbed.authoring import Rejected
def check(given, answer):
    if answer not in [list(order) for order in __import__("itertools").permutations(range(given["n"]))]:
        raise Rejected("not a permutation")
    return tuple(answer)
""",
    "exercises/shuffle/laws.py": """\
from itertools import permutations
def laws(given):
    return {"uniform": dict.fromkeys(permutations(range(given["n"])), 1)}
""",
    "canonical-data/shuffle.yaml": """\
version: 1
cases:
  - {description: one, property: shuffle, input: {n: 1}}
  - {description: two, property: shuffle, input: {n: 2}}
  - {description: three, property: shuffle, input: {n: 3}, samples: 200}
""",
}


def write_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


# A random exercise with pictures, without its cases.
DOT_EXERCISE = {
    "exercises/dot/exercise.yaml": "version: 1\ninput: words\noutput: image\n",
    "exercises/dot/checker.py": """\
from golfbed.authoring import Box, Rejected

def check(given, answer):
    if answer.pixels.sum() != answer.maximum:
        raise Rejected("not one dot", Box(0, 0, 1, 1))
    return int(answer.pixels.argmax())
""",
    "exercises/dot/laws.py": "def laws(given):\n    return {'even': dict.fromkeys(range(given['n']), 1)}\n",
}
