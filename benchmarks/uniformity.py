"""False alarms and power of the distribution test on the random walk, with the shipped sample counts.

python benchmarks/uniformity.py [--runs 100] [--only TEXT] [--jobs N]
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from itertools import product
from random import Random
from statistics import fmean, median
from typing import NamedTuple, TypeAlias
from unittest.mock import patch

import numpy as np
import yaml

from golfbed._exercise.hooks import Hooks
from golfbed._fairness.distribution import DistributionTest, Quota, sample
from golfbed._fairness.table import Table, load_table
from golfbed.authoring import Input
from measure import ROOT
from uniformity_samplers import (
    COMPASS,
    LEFT,
    RIGHT,
    STRAIGHT,
    BiasedWhenLarge,
    Sampler,
    Seeded,
    Walk,
    Walker,
    favouring_heading,
    favouring_turn,
    rotated,
    swapped_headings,
    swapped_turns,
)

EXERCISE = ROOT / "exercises" / "random-walk"
MODES = {"default": "samples", "thorough": "thorough_samples"}
COLUMNS = list(product(MODES, ("walls", "wrapped")))
RUNS_PER_GRID = 10  # Listing a sparse grid's states for the samplers takes longer than many verdicts.
POWER_PERCENT = 99


class Subject(NamedTuple):
    name: str
    variants: list[Sampler]
    """The runs take turns with these."""
    caught_by: tuple[str, ...] = tuple(MODES)
    """Empty for a fair one."""


class Result(NamedTuple):
    alarm: bool
    """For a fair sampler, whether its own law is rejected. For a biased one, whether every law is."""
    samples: int
    share_of_quota: float


Results: TypeAlias = dict[tuple[str, str, str], list[Result]]
"""By the subject's name, the mode and the edges."""


def subjects(only: str) -> list[Subject]:
    return [subject for subject in all_subjects() if only in subject.name]


def all_subjects() -> Iterator[Subject]:
    for process in ("backtrack", "backtrack-pair", "restart", "rechoose", "rechoose-last"):
        yield Subject(process, [Walker(process)], ())

    both = ("backtrack", "restart")
    yield Subject("never crosses", [Walker(process, crosses=False) for process in both])
    yield Subject("crosses only when forced", [Walker(shuns_crossings=1)])
    for name, turn in {"straight on": STRAIGHT, "left": LEFT, "right": RIGHT}.items():
        yield Subject(f"weight 1.5 on {name}", [Walker(process, favouring_turn(turn)) for process in both])
    for name, heading in zip(("north", "east", "south", "west"), COMPASS, strict=True):
        order = favouring_heading(heading)
        yield Subject(f"weight 1.5 on {name}", [Walker(process, order) for process in both])
    # Up to symmetry, these are all the orders of four directions.
    orders = ("NESW", "NSEW", "NEWS")
    yield Subject("a rotated order of directions", [Walker(order=rotated(order)) for order in orders])
    yield Subject("never starts in the last column", [Walker(process, extra_columns=-1) for process in both])
    yield Subject(
        "starts in the first column twice as often", [Walker(each, extra_columns=1) for each in both]
    )
    yield Subject("horizontal always on top", [Walker(process, horizontal_on_top=True) for process in both])
    yield Subject("a fixed seed, in a program or a function", [Seeded(1, 1), Seeded(1, 50)])
    yield Subject("256 seeds, in a program", [Seeded(256, 1)])
    yield Subject("256 seeds, in a function", [Seeded(256, 50)])
    yield Subject(
        "never crosses, above 50 cells", [BiasedWhenLarge(Walker(each, crosses=False)) for each in both]
    )
    yield Subject(
        "weight 1.5 on straight on, above 50 cells",
        [BiasedWhenLarge(Walker(process, favouring_turn(STRAIGHT))) for process in both],
    )

    thorough = ("thorough",)
    yield Subject("avoids half the crossings", [Walker(shuns_crossings=0.5)], thorough)
    for directions in orders:
        walker = Walker(order=swapped_headings(directions))
        yield Subject(f"swap-with-any-place shuffle of {directions}", [walker], thorough)
    turn_orders = ((LEFT, STRAIGHT, RIGHT), (STRAIGHT, LEFT, RIGHT), (LEFT, RIGHT, STRAIGHT))
    for name, turns in zip(
        ("left, on, right", "on, left, right", "left, right, on"), turn_orders, strict=True
    ):
        yield Subject(
            f"swap-with-any-place shuffle of {name}", [Walker(order=swapped_turns(turns))], thorough
        )


def shipped_counts(key: str) -> tuple[list[Quota], int]:
    """The quotas of the canonical data, and the number of samples at the input drawn anew."""
    groups = yaml.safe_load((ROOT / "canonical-data" / "random-walk.yaml").read_bytes())["cases"]
    quotas = [
        quota_of(case["input"], case[key]) for group in groups for case in group["cases"] if key in case
    ]
    return quotas, yaml.safe_load((EXERCISE / "exercise.yaml").read_bytes())["generated"][key]


def quota_of(given: Input, samples: int) -> Quota:
    return Quota(given, "{w} {h} {s}".format_map(given), samples)


@lru_cache(maxsize=8)
def table_of(hooks: Hooks, **given: int) -> Table:
    return load_table(hooks, given, None)


def judge(
    test: DistributionTest, quotas: list[Quota], sampler: Sampler, wrapped: bool, rng: np.random.Generator
) -> None:
    def draw(quota: Quota, count: int) -> list[Walk]:
        return sampler.draw((quota.given["w"], quota.given["h"], quota.given["s"]), wrapped, rng, count)

    sample(test, quotas, draw)


def measure(only: str, runs: range) -> Results:
    """Runs that share one sparse grid."""
    hooks = Hooks(EXERCISE)
    sparse = hooks.module("generator").sampled_input(Random(runs.start))
    results: Results = defaultdict(list)
    # Even from the cache on disk, loading the tables would take longer than most verdicts here.
    with patch(f"{sample.__module__}.load_table", lambda hooks, given, cache: table_of(hooks, **given)):
        for mode, edges in COLUMNS:
            quotas, sparse_samples = shipped_counts(MODES[mode])
            quotas.append(quota_of(sparse, sparse_samples))
            for (name, variants, caught_by), run in product(subjects(only), runs):
                test = DistributionTest(hooks, None)
                rng = np.random.default_rng([run, *f"{name} {mode} {edges}".encode()])
                judge(test, quotas, variants[run % len(variants)], edges == "wrapped", rng)
                fit = test.fit()
                alarm = test.rejected if caught_by else f"{name}, {edges}" not in fit.laws
                share = fit.samples / sum(quota.samples for quota in quotas)
                results[name, mode, edges].append(Result(alarm, fit.samples, share))
    return results


def report(results: Results, only: str) -> bool:
    """Prints the table, and tells whether every target is met."""
    print("| Sampler |", " | ".join(f"{mode.capitalize()}, {edges}" for mode, edges in COLUMNS), "|")
    print("| --- |" + " ---: |" * len(COLUMNS))
    all_met, fair_shares = True, []
    for name, _, caught_by in subjects(only):
        cells = []
        for mode, edges in COLUMNS:
            runs = results[name, mode, edges]
            alarms = sum(run.alarm for run in runs)
            if caught_by:
                met = mode not in caught_by or 100 * alarms >= POWER_PERCENT * len(runs)
            else:
                met = alarms == 0
                fair_shares += [run.share_of_quota for run in runs]
            all_met &= met
            cells.append(f"{alarms} ({median(run.samples for run in runs):,.0f}){'' if met else ' MISSED'}")
        print("|", name if caught_by else f"fair: `{name}`", "|", " | ".join(cells), "|")
    if fair_shares:
        extended, extra = fmean(share > 1 for share in fair_shares), fmean(fair_shares) - 1
        print(f"\n{extended:.1%} of the fair runs went past their quotas, adding {extra:.1%} to the samples.")
    return all_met


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures false alarms and power on the random walk.")
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--only", default="", help="measure only the samplers whose name holds this text")
    parser.add_argument("--jobs", type=int, help="processes to use; by default one for each core")
    options = parser.parse_args()
    runs = range(options.runs)
    blocks = [runs[first : first + RUNS_PER_GRID] for first in runs[::RUNS_PER_GRID]]
    results: Results = defaultdict(list)
    with ProcessPoolExecutor(options.jobs) as pool:
        for block, found in zip(blocks, pool.map(partial(measure, options.only), blocks), strict=True):
            print(f"{block.stop} of {len(runs)} runs", file=sys.stderr)
            for key, some in found.items():
                results[key] += some
    sys.exit(0 if report(results, options.only) else 1)


if __name__ == "__main__":
    main()
