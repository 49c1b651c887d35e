"""How often the judge catches walks whose faults need length, and that fair ones still pass.

python benchmarks/long_walks.py [RUNS]
"""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import golfbed
from measure import ROOT, Row, report

WALKER = Path(__file__).with_name("long_walker.py").read_text()
PROCESSES = ("backtrack", "backtrack-pair", "restart", "rechoose", "rechoose-last")
FILES = ("cap_of_18_steps.py", "landing_unchecked.py")
FAULTS = (
    *("stops at 32 steps", "stops at 99 steps", "remembers only 20 steps"),
    *("may stop on a crossing after 20 steps", "goes under from its third crossing on"),
)
BIASES = ("prefers left after 8 steps", "prefers east after 8 steps")
CAUGHT_PERCENT = 99


def walker(process: str = "backtrack", wrapped: bool = False, fault: str = "") -> str:
    return WALKER.replace('"backtrack", False, ""', repr((process, wrapped, fault)))


def passes(seed: int, sources: list[str]) -> list[bool]:
    """Whole verdicts, less the explanation, which would take most of the time."""
    with golfbed.Judge("random-walk", seed=seed, jobs=1) as judge:
        return [judge.passes(source) for source in sources]


def rows(runs: int) -> Iterator[Row]:
    wrong = {f"`wrong/{name}`": (ROOT / "solutions/random-walk/wrong" / name).read_text() for name in FILES}
    wrong |= {fault: walker(fault=fault) for fault in (*FAULTS, *BIASES)}
    laws = list(product(PROCESSES, (False, True)))
    with ProcessPoolExecutor() as pool:
        verdicts = list(pool.map(passes, range(runs), [list(wrong.values())] * runs))
        fair = list(pool.map(fair_verdict, laws))
    for name, column in zip(wrong, zip(*verdicts, strict=True), strict=True):
        caught = column.count(False)
        target, met = f"{CAUGHT_PERCENT}%", 100 * caught >= CAUGHT_PERCENT * runs
        yield Row(
            name, f"{runs} seeds", f"caught {caught}", *(("", True) if name in BIASES else (target, met))
        )
    for (process, wrapped), verdict in zip(laws, fair, strict=True):
        name = f"fair: `{process}`, {'wrapped' if wrapped else 'walls'}"
        yield Row(name, "one seed", f"{verdict.status}. {verdict.notes[-1]}", "passed", verdict.passed)


def fair_verdict(law: tuple[str, bool]) -> golfbed.Verdict:
    with golfbed.Judge("random-walk", jobs=1) as judge:
        return judge.check(walker(*law))


if __name__ == "__main__":
    report(list(rows(int(sys.argv[1]) if sys.argv[1:] else 100)))
