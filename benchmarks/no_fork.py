"""Python programs on a system without fork, which Linux imitates by hiding `os.fork` from the judge."""

import sys
from collections.abc import Iterator
from pathlib import Path

from measure import GOLFBED, Row, alternate, faster, new_workspace, report

FORKLESS = [sys.executable, "-c", "import os; del os.fork; from golfbed._cli.main import main; main()"]


def rows(folder: Path) -> Iterator[Row]:
    plain = folder / "solutions/flower-field/program.py"
    (with_numpy := folder / "with_numpy.py").write_text(plain.read_text() + "import numpy\n")
    for work, file, rounds, target in (("A plain program", plain, 5, 4), ("With NumPy", with_numpy, 3, 8)):
        check = ["check", "flower-field", str(file), "--seed", "1"]
        alternate(1, folder, [*FORKLESS, *check], [GOLFBED, *check])  # Fills the caches.
        reused, fresh, forked = alternate(
            rounds, folder, [*FORKLESS, *check], [*FORKLESS, *check, "--fresh"], [GOLFBED, *check]
        )
        yield faster(
            f"{work}, without fork", "A process for each case", reused.seconds, fresh.seconds, target
        )
        ratio = reused.seconds / forked.seconds
        measured = f"{ratio:.2f}× its time ({reused.seconds:.3g} s against {forked.seconds:.3g} s)"
        yield Row("The same", "The check with fork", measured, "at most 1.5×", ratio <= 1.5)


if __name__ == "__main__":
    with new_workspace() as workspace:
        report(list(rows(workspace)))
