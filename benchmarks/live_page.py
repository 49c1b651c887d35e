"""From a key in the live page to its verdict, timed by the browser's own clock. It needs Chromium."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from measure import GOLFBED, ROOT, Row, new_workspace, report

ROUNDS = 31
TARGET_MS = 300
READING_MS = 500  # Between a verdict and the next key.

# Settles in the first frame in which the selector matches, with the time since the next edit.
STOPWATCH = """selector => {
    window.elapsed = new Promise(resolve => addEventListener("input", ({timeStamp}) => {
        const look = () => document.querySelector(selector)
            ? resolve(performance.now() - timeStamp) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, {once: true}));
}"""
PASSED, FAILED = "#verdict[data-state=passed]", "#verdict[data-state=failed]"
EXPLAINED, PICTURES = "#details:not(.stale) mark", "#pictures:not(.stale) img"


@contextmanager
def live_page(folder: Path) -> Iterator[Page]:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / ".cache")}
    command = [GOLFBED, "serve", "flower-field", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                assert server.stdout
                page = playwright.chromium.launch(executable_path=chromium).new_page()
                page.goto(server.stdout.readline().strip())
                yield page
        finally:
            server.terminate()


def times(page: Page, source: str, selector: str, rounds: int) -> list[float]:
    """Each key lengthens a comment, so that no source is judged twice."""
    page.fill("#source", source + "#")
    page.wait_for_selector(selector, timeout=120_000)
    taken = []
    for _ in range(rounds):
        page.wait_for_selector("#details:not(.stale)", state="attached")
        page.wait_for_timeout(READING_MS)
        page.evaluate(STOPWATCH, selector)
        page.keyboard.press("x")
        taken.append(float(page.evaluate("elapsed")))
    return taken


def row(work: str, taken: list[float], *, has_target: bool) -> Row:
    measured = f"{median(taken):.0f} ms; 9 in 10 within {quantiles(taken, n=10)[-1]:.0f} ms"
    target = f"{TARGET_MS} ms" if has_target else ""
    return Row(work, "the last key", measured, target, not has_target or median(taken) <= TARGET_MS)


def rows(page: Page) -> Iterator[Row]:
    golf, walk = (
        (ROOT / f"solutions/{slug}/golfed.py").read_text() for slug in ("flower-field", "random-walk")
    )
    wrong = golf.replace("x+3", "x+2")
    yield row("`passed` for flower-field's `golfed.py`", times(page, golf, PASSED, ROUNDS), has_target=True)
    yield row("`wrong` for a variant of it", times(page, wrong, FAILED, ROUNDS), has_target=True)
    yield row("That variant's shrunk case", times(page, wrong, EXPLAINED, ROUNDS), has_target=False)
    page.select_option("#exercise", "random-walk")
    yield row(
        "The first pictures of the walk's `golfed.py`", times(page, walk, PICTURES, 11), has_target=False
    )


if __name__ == "__main__":
    with new_workspace() as workspace, live_page(workspace) as opened:
        measured_rows = list(rows(opened))
    report(measured_rows)
