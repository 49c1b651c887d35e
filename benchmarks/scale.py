"""How time and memory grow with cases, samples and solutions, and whether xdist workers agree."""

import json
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

from measure import GOLFBED, Row, alternate, new_workspace, report, run

CHECK = [GOLFBED, "check", "--jobs", "1", "--seed", "1"]
GOLF = "solutions/flower-field/golfed.py"


def tenfold(work: str, folder: Path, small: Sequence[str], large: Sequence[str], rounds: int = 3) -> Row:
    before, after = alternate(rounds, folder, small, large)
    ratio = after.seconds / before.seconds
    measured = f"{ratio:.1f}× the time ({after.seconds:.1f} s), {after.peak_mb:.0f} MB"
    return Row(work, "a tenth as many", measured, "at most 11×, 300 MB", ratio <= 11 and after.peak_mb < 300)


def add_exercise(folder: Path, slug: str, *, cases: int, solutions: int) -> None:
    for parent in ("exercises", "solutions"):
        (folder / parent / slug).mkdir()
    (folder / "exercises" / slug / "exercise.yaml").write_text("version: 1\n")
    case = "  - description: twice {0}\n    property: double\n    input: {{n: {0}}}\n    expected: {1}\n"
    data = "version: 1\ncases:\n" + "".join(case.format(n, 2 * n) for n in range(cases))
    (folder / "canonical-data" / f"{slug}.yaml").write_text(data)
    for number in range(solutions):
        (folder / "solutions" / slug / f"{number}.py").write_text(f"lambda n:2*n#{number}")


def more_samples(folder: Path) -> None:
    """A copy of the walk with ten times the samples."""
    for parent in ("exercises", "solutions"):
        shutil.copytree(folder / parent / "random-walk", folder / parent / "long-walk")
    for source in ("exercises/random-walk/exercise.yaml", "canonical-data/random-walk.yaml"):
        text = re.sub(r"( samples: \d+)", r"\g<1>0", (folder / source).read_text())
        (folder / source.replace("random-walk", "long-walk")).write_text(
            text.replace("random-walk", "long-walk")
        )


def on_workers(folder: Path) -> Row:
    """200 submissions, a mix of right and wrong ones."""
    stored = folder / "solutions/flower-field"
    wrong = ("six_for_seven.py", "fixed_width.py", "needs_a_row.py", "wraps_round.py", "no_columns.jq")
    models = [
        stored / "golfed.py",
        stored / "golfed.jq",
        *(stored / "wrong" / name for name in wrong),
        stored / "readable.py",
    ]
    for number in range(200):
        model = models[number % len(models)]
        shutil.copy(model, stored / f"entry{number}{model.suffix}")
    pytest = [
        sys.executable,
        "-m",
        "pytest",
        str(stored),
        "-k",
        "entry",
        "--golfbed-verdicts",
        "--golfbed-seed=1",
    ]
    verdicts, seconds = [], []
    for workers in ([], ["--dist=load", "--tx", "2*popen"]):
        seconds.append(run([*pytest, "--junitxml=result.xml", *workers], folder, must_pass=False).seconds)
        found = ElementTree.parse(folder / "result.xml").iter("property")
        cards = [json.loads(each.attrib["value"]) for each in found]
        verdicts.append(
            sorted((card["name"], card["status"], card["bytes"], card["cases"]) for card in cards)
        )
    same = sum(ours == theirs for ours, theirs in zip(*verdicts, strict=True))
    passed = sum(verdict[1] == "passed" for verdict in verdicts[0])
    measured = f"{same} the same ({passed} pass), in {seconds[1]:.0f} s against {seconds[0]:.0f} s"
    return Row("200 submissions on two xdist workers", "a serial run", measured, "200 the same", same == 200)


def rows(folder: Path) -> Iterator[Row]:
    generated = [*CHECK, "flower-field", GOLF, "--cases"]
    yield tenfold("20,000 generated cases", folder, [*generated, "2000"], [*generated, "20000"])
    more_samples(folder)
    walks = ([*CHECK, slug, f"solutions/{slug}/program.py"] for slug in ("random-walk", "long-walk"))
    yield tenfold("Ten times the walk's samples", folder, next(walks), next(walks), rounds=1)
    for count in (100, 1000):
        add_exercise(folder, f"cases-{count}", cases=10 * count, solutions=1)
        add_exercise(folder, f"solutions-{count}", cases=20, solutions=count)
    yield tenfold("10,000 canonical cases", folder, [*CHECK, "cases-100"], [*CHECK, "cases-1000"])
    boards = [GOLFBED, "board", "solutions-100"], [GOLFBED, "board", "solutions-1000"]
    yield tenfold("The first board of 1,000 solutions, all cores", folder, *boards, rounds=1)
    yield tenfold("Their next board", folder, *boards)
    yield on_workers(folder)


if __name__ == "__main__":
    with new_workspace() as workspace:
        report(list(rows(workspace)))
