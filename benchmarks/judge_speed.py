"""The judge against its peers: one job each, confinement on, whole commands by the wall clock.

The peers are installed into a temporary environment of their own, so that no plugin slows pytest down.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from golfbed._exercise.hooks import Hooks
from measure import GOLFBED, Row, alternate, faster, new_workspace, report, run

CASES = 1000
PEERS = {"online-judge-tools": "11.5.1", "online-judge-api-client": "10.10.1"}

FUNCTION = """\
def annotate(garden):
    def mark(y, x):
        return sum(row[max(x - 1, 0) : x + 2].count("*") for row in garden[max(y - 1, 0) : y + 2]) or " "
    return ["".join(c if c == "*" else str(mark(y, x)) for x, c in enumerate(r))
            for y, r in enumerate(garden)]
"""
PROGRAM = FUNCTION + "for row in annotate(open(0).read().splitlines()):\n    print(row)\n"
TEST = """\
import json, pytest
from {module} import annotate
@pytest.mark.parametrize(("garden", "expected"), json.load(open("pairs.json"))[:{count}])
def test(garden, expected):
    assert annotate(garden) == expected
"""


def prepare_peers(folder: Path) -> Path:
    run([sys.executable, "-m", "venv", "peers"], folder)
    pinned = [f"{name}=={version}" for name, version in PEERS.items()]
    run([folder / "peers/bin/pip", "install", "pytest", "setuptools", *pinned], folder)
    # Otherwise oj looks for updates on every run.
    checked = {name: {"time": 9999999999, "version": version} for name, version in PEERS.items()}
    (folder / ".cache/online-judge-tools").mkdir(parents=True)
    (folder / ".cache/online-judge-tools/pypi.json").write_text(json.dumps(checked))
    return folder / "peers/bin"


def prepare_cases(folder: Path) -> None:
    """The same small gardens as an exercise, as oj's files and as pytest's parameters."""
    annotate = Hooks(folder / "solutions/flower-field").module("readable").annotate
    rng = Random(1)
    sizes = [(rng.randint(1, 8), rng.randint(1, 8)) for _ in range(CASES)]
    gardens = [["".join(rng.choices("  *", k=width)) for _ in range(height)] for width, height in sizes]
    pairs = [(garden, annotate(garden)) for garden in gardens]
    cases = [
        {
            "description": str(number),
            "property": "annotate",
            "input": {"garden": garden},
            "expected": expected,
        }
        for number, (garden, expected) in enumerate(pairs)
    ]
    golf = (folder / "solutions/flower-field/golfed.py").read_text()
    files = {
        "exercises/small/exercise.yaml": "{version: 1, input: lines, output: lines}",
        "canonical-data/small.yaml": json.dumps({"version": 1, "cases": cases}),
        "peer/pairs.json": json.dumps(pairs),
        "peer/function.py": FUNCTION,
        "peer/golf.py": f"annotate={golf}",
        "peer/test_many.py": TEST.format(module="function", count=CASES),
        "peer/test_few.py": TEST.format(module="golf", count=16),
        "plain.py": PROGRAM,
        "with_numpy.py": "import numpy\n" + PROGRAM,
        "golf.py": golf,
    }
    for number, pair in enumerate(pairs):
        for suffix, rows in zip(("in", "out"), pair, strict=True):
            files[f"oj/{number}.{suffix}"] = "".join(row + "\n" for row in rows)
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text.replace('"pairs.json"', '"peer/pairs.json"'))


def rows(folder: Path) -> Iterator[Row]:
    peers = prepare_peers(folder)
    prepare_cases(folder)
    check, pytest = [GOLFBED, "check", "--jobs", "1"], [str(peers / "pytest"), "-q"]
    golf, few = [*check, "flower-field", "golf.py"], [*pytest, "peer/test_few.py"]
    alternate(1, folder, golf, few)

    ours, theirs = alternate(21, folder, golf, few)
    ratio = ours.seconds / theirs.seconds
    measured = f"{ratio:.2f}× its time ({ours.seconds:.3f} s against {theirs.seconds:.3f} s)"
    yield Row(
        "Whole check of the flower-field golf", "pytest on 16 cases", measured, "at most 1.5×", ratio <= 1.5
    )

    ours, theirs = alternate(9, folder, [*check, "small", "peer/function.py"], [*pytest, "peer/test_many.py"])
    yield faster("1,000 small cases, a function", "pytest, parametrised", ours.seconds, theirs.seconds, 3)

    for work, file, target, rounds in (("plain", "plain.py", 5, 3), ("NumPy", "with_numpy.py", 20, 1)):
        oj = [str(peers / "oj"), "test", "-c", f"{sys.executable} {file}", "-d", "oj"]
        ours, theirs = alternate(rounds, folder, [*check, "small", file], oj)
        yield faster(
            f"1,000 small cases, a {work} program", "`oj test`", ours.seconds, theirs.seconds, target
        )

    walk = [*check, "random-walk", "solutions/random-walk/program.py", "--seed", "1", "--json"]
    ours = run(walk, folder)
    (card,) = json.loads(ours.output)["solutions"]
    count = card["cases"] + card["fit"]["samples"]
    (folder / "walk.in").write_text("4 4 8\n")
    once = f"{sys.executable} solutions/random-walk/program.py <walk.in"
    loop = f"for i in $(seq {count}); do {once}; done >/dev/null"
    bare = run(["sh", "-c", loop], folder)
    against = f"{count:,} fresh processes, unjudged"
    yield faster("Whole verdict of a backtracking program", against, ours.seconds, bare.seconds, 4)


if __name__ == "__main__":
    with new_workspace() as workspace:
        report(list(rows(workspace)))
