"""Times the NumPy solutions of the text exercises against their peers, from text to text.

Each time is that of the first call in a new process. Later calls reuse its memory, and would flatter NumPy.
An argument names another flower-field solution to compare with, such as Exercism's example.
"""

import runpy
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from zlib import crc32

from golfbed._exercise.hooks import Hooks
from measure import ROOT, Row, report, run

ROUNDS = 15
FLOWERS, CHANGERS = ROOT / "solutions/flower-field", ROOT / "solutions/direction-changers"
PEERS, FIRST_CALL = ROOT / "benchmarks/flower_peers.py", ROOT / "benchmarks/first_call.py"


class Given(NamedTuple):
    text: str
    shape: str
    checksum: int
    """Of the right answer."""


class Job(NamedTuple):
    file: Path
    function: str
    given: Given


class Cost(NamedTuple):
    seconds: float
    faults: float


def workload(solutions: Path, function: str, name: str, side: int, shape: str) -> Given:
    generator = Hooks(ROOT / "exercises" / solutions.name).module("generator")
    (rows,) = generator.workload(name, side**2, Random(0)).values()
    text, solve = "\n".join(rows), runpy.run_path(str(solutions / "readable.py"))[function]
    return Given(text, shape, crc32(repr(solve(rows if shape == "rows" else text)).encode()))


def first_call(job: Job, folder: Path) -> Cost:
    (folder / "input").write_text(job.given.text)
    command = [sys.executable, str(FIRST_CALL), str(job.file), job.function, "input", job.given.shape]
    seconds, faults, checksum = run(command, folder).output.split()
    if int(checksum) != job.given.checksum:
        sys.exit(f"{job.file}: {job.function} gave a wrong answer")
    return Cost(float(seconds), int(faults))


def time_interleaved(*jobs: Job) -> list[Cost]:
    """Each job's medians. They take turns, so a change in the machine's load hits them alike."""
    with tempfile.TemporaryDirectory() as folder:
        rounds = [[first_call(job, Path(folder)) for job in jobs] for _ in range(ROUNDS)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def ratio(slow: Cost, fast: Cost) -> str:
    times = f"{slow.seconds * 1000:.1f} ms to {fast.seconds * 1000:.2f} ms"
    return f"{slow.seconds / fast.seconds:.1f}× ({times}; {slow.faults:,} page faults to {fast.faults:,})"


def speed_up(work: str, against: str, peer: Cost, own: Cost, target: int) -> Row:
    return Row(work, against, ratio(peer, own), f"{target}×", peer.seconds / own.seconds >= target)


def flower_field(others: list[str]) -> list[Row]:
    garden = workload(FLOWERS, "annotate", "square", 1000, "rows")
    own, loop, scipy, *theirs = time_interleaved(
        Job(FLOWERS / "numpy_shifted_sums.py", "annotate", garden),
        Job(PEERS, "plain_loop", garden),
        Job(PEERS, "convolution", garden),
        *(Job(Path(file).absolute(), "annotate", garden) for file in others),
    )
    return [
        speed_up("flower-field, 1000×1000, 20% flowers", "a plain loop over cells", loop, own, 500),
        speed_up("The same", "`scipy.signal.convolve2d`", scipy, own, 15),
        *(speed_up("The same", file, each, own, 500) for file, each in zip(others, theirs, strict=True)),
    ]


def direction_changers() -> list[Row]:
    def job(name: str, side: int) -> Job:
        grid = workload(CHANGERS, "trace", name, side, "text")
        return Job(CHANGERS / "numpy_pointer_doubling.py", "trace", grid)

    scattered, small, large = job("scattered", 2000), job("shared-path", 500), job("shared-path", 2000)
    own, peer, on_small, on_large = time_interleaved(
        scattered, scattered._replace(file=CHANGERS / "readable.py"), small, large
    )
    few, many = (sum(map(shared.given.text.count, "UDLR")) for shared in (small, large))
    return [
        speed_up("direction-changers, 2000×2000, 1% letters", "the readable solution", peer, own, 20),
        Row(
            f"direction-changers, 2000×2000, {many:,} starts on one path",
            f"itself at 500×500, {few:,} starts",
            ratio(on_large, on_small),
            "16× the cells in at most 32× the time (quadratic is 256×)",
            on_large.seconds / on_small.seconds <= 32,
        ),
    ]


if __name__ == "__main__":
    report(flower_field(sys.argv[1:]) + direction_changers())
