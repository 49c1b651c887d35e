"""The edit-and-check loop on flower-field, against the release a5076ab, which is installed beside it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from statistics import median

import golfbed
from measure import GOLFBED, ROOT, Row, faster, new_workspace, report, run

RELEASE = "a5076ab"
SOLUTIONS = "solutions/flower-field"
MANY_CHECKS = 10_000

Timer = Callable[[], float]


def in_turns(rounds: int, *timers: Timer) -> list[float]:
    """The median of each, after a turn that warms the caches."""
    turns = [[timer() for timer in timers] for _ in range(rounds + 1)]
    return [median(times) for times in zip(*turns[1:], strict=True)]


def command(folder: Path, *words: str | Path) -> Timer:
    return lambda: run(words, folder).seconds


def checkout(commit: str | None, folder: Path) -> Path:
    """A copy of a commit, or of the working tree, with its own installation."""
    if commit:
        folder.mkdir()
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    else:
        shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    run([sys.executable, "run", "pytest", "--version"], folder)
    return folder


def resident_mb() -> float:
    """Of this process and its wardens."""
    table = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,rss="], capture_output=True, text=True).stdout
    return (
        sum(int(row.split()[2]) for row in table.splitlines() if str(os.getpid()) in row.split()[:2]) / 1024
    )


def warm_rows(release_check: Timer) -> Iterator[Row]:
    golf, edits = (ROOT / SOLUTIONS / "golfed.py").read_text(), count()
    wrong = golf.replace("x+3", "x+2")

    def timed(judge: Callable[[str], bool], source: str, passes: bool, repeats: int) -> float:
        started = time.perf_counter()
        if any(judge(f"{source}#{next(edits)}") != passes for _ in range(repeats)):
            sys.exit(f"a wrong verdict on {source}")
        return (time.perf_counter() - started) / repeats

    with golfbed.Judge("flower-field") as judge:
        theirs, full, refusal = in_turns(
            21,
            release_check,
            lambda: timed(lambda source: judge.check(source).passed, golf, True, 1),
            lambda: timed(judge.passes, wrong, False, 20),
        )
        yield faster("A full verdict on an edited golf, in a warm judge", "its command", full, theirs, 3)
        yield faster("`passes` on a wrong variant", "its command", refusal, theirs, 50)
        sizes = []
        for _ in range(MANY_CHECKS // 100):
            timed(judge.passes, wrong, False, 99)
            timed(lambda source: judge.check(source).passed, golf, True, 1)
            sizes.append(resident_mb())
    early, late = max(sizes[:10]), max(sizes[-10:])
    measured = f"{late / early:.2f}× ({late:.0f} MB against {early:.0f} MB)"
    work = f"Memory after {MANY_CHECKS:,} checks by one judge"
    yield Row(work, "the first 1,000", measured, "at most 1.1×", late <= 1.1 * early)


def first_submit() -> Row:
    def in_new_workspace(verb: str) -> float:
        with new_workspace() as folder:
            shutil.copy(folder / SOLUTIONS / "program.py", folder / "my.py")
            usage = run([GOLFBED, verb, "flower-field", "my.py", "--json"], folder)
            if verb == "submit" and not json.loads(usage.output)["solutions"][0]["rank"]:
                sys.exit("the submission has no rank")
            return usage.seconds

    submit, check = in_turns(5, lambda: in_new_workspace("submit"), lambda: in_new_workspace("check"))
    measured = f"{submit - check:+.2f} s ({submit:.2f} s against {check:.2f} s)"
    return Row(
        "A first `submit` in a new workspace", "its own verdict", measured, "+1 s", submit <= check + 1
    )


def rows(folder: Path) -> Iterator[Row]:
    both = ours, theirs = checkout(None, folder / "now"), checkout(RELEASE, folder / "release")

    def checks(file: str) -> list[Timer]:
        words = "check", "flower-field", shutil.copy(ROOT / SOLUTIONS / file, folder)  # The same for both.
        return [command(each, each / ".venv/bin/golfbed", *words) for each in both]

    for file, rounds, target in (("golfed.py", 31, 1.2), ("golfed.js", 3, 4), ("golfed.rb", 5, 2)):
        now, then = in_turns(rounds, *checks(file))
        yield faster(f"`check` of `{file}`, a whole command", "the release", now, then, target)
    now, then = in_turns(
        5, *(command(each, each / ".venv/bin/tox", "-e", "flower-field") for each in (ours, theirs))
    )
    yield faster("A warm `tox -e flower-field`", "the release", now, then, 2.5)
    yield from warm_rows(checks("golfed.py")[1])
    yield first_submit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        os.chdir(ROOT)
        report(list(rows(Path(temporary))))
