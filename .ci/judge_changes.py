"""Judges the solutions that were added or changed since a commit: judge_changes.py COMMIT"""

import os
import subprocess
import sys
from pathlib import Path


def changed_solutions(base: str) -> dict[str, list[str]]:
    command = ["git", "diff", "-z", "--name-only", "--no-renames", "--diff-filter=d", base, "--", "solutions"]
    by_exercise: dict[str, list[str]] = {}
    for name in subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split(b"\0"):
        path = Path(os.fsdecode(name))
        if len(path.parts) == 3 and path.suffix.lower() not in ("", ".md", ".yaml", ".yml"):
            by_exercise.setdefault(path.parent.name, []).append(str(path))
    return by_exercise


def main(base: str) -> int:
    changed = changed_solutions(base)
    if not changed:
        print("No solution has changed.")
    check = [sys.executable, "-m", "golfbed", "check", "--"]
    return max(
        (subprocess.run([*check, slug, *files]).returncode for slug, files in changed.items()), default=0
    )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
