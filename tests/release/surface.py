"""What a program can rely on in golfbed's commands. Run by a release, it records that release's answers:

RELEASE/bin/python tests/release/surface.py > tests/release/a5076ab.json
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

WORKSPACE = Path(__file__).with_name("workspace")
COMMANDS = "check submit board bench show solve inspect report init new audit languages completion"
FILES = {
    "new.py": "lambda x:x",
    "crash.py": "lambda n:1/0",
    "heads.py": "lambda n:'h'*n",
    "answer.txt": "3\n",
    "data.json": '{"cases": [{"description": "a", "property": "p", "input": {"n": 1}, "expected": 1}]}',
}
LINES = [
    "check factor --seed 1 --json",
    "check factor new.py --seed 1 --cases 3 --fresh --jobs 1 --form function --json",
    "check factor new.py --strict --seed 1 --json",
    "check factor new.py --case prime --seed 1 --json",
    "check factor crash.py --seed 1 --json",
    "check factor solutions/factor/wrong/seven.py --seed 1 --json",
    "check coin --seed 1 --thorough --sampling-seconds 200 --json",
    "check coin heads.py --seed 1 --json",
    "check nothing",
    "submit factor new.py --name mine --author first --seed 1 --json",
    "submit factor crash.py --seed 1 --json",
    "board --json",
    "board factor --markdown",
    "bench factor --solution mine --workload even --seconds 0.5 --seed 1 --json",
    "bench factor --solution mine --seconds 0.1 --csv",
    "show",
    "show factor mine --markdown",
    "solve factor --input 15",
    "solve factor --input 1",
    "inspect factor --input 15 answer.txt --json",
    "inspect factor --input 16 answer.txt --json",
    "report factor --no-bench -o page.html",
    "audit --seed 1 --json",
    "new other --from data.json",
    "init elsewhere",
    "languages",
    "completion bash",
]
# Wording, times and chance may change. For other keys, only the kind of value is promised.
FIXED = {
    *("version", "exercise", "name", "language", "status", "bytes", "chars", "form", "strict", "variant"),
    *("sha256", "rank", "language_rank", "author", "best_name", "best_bytes", "previous_bytes", "subject"),
    *("case_id", "input_rows", "expected_rows", "got_rows", "laws", "untouched", "total_cases"),
}
KEYS_ONLY = {"workloads", "histograms"}
EXACT_OUTPUT = ("solve", "show factor mine")


def keys_in(value):
    if isinstance(value, list):
        return set().union(*map(keys_in, value))
    return {*value, *keys_in(list(value.values()))} if isinstance(value, dict) else set()


def promised(value, key=""):
    if key in FIXED:
        return value
    if key in KEYS_ONLY:
        return dict.fromkeys(sorted(keys_in(value)), True)
    if isinstance(value, dict):
        return {name: promised(item, name) for name, item in value.items()}
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return [promised(item) for item in value]
    return type(value).__name__


def golfbed(line, folder):
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / ".cache")}
    command = [sys.executable, "-m", "golfbed", *shlex.split(line)]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def answer(line, folder):
    """Runs a command line in a new copy of the stored workspace."""
    folder = shutil.copytree(WORKSPACE, folder / "workspace")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    run = golfbed(line, folder)
    if "--help" in line:
        return {"flags": dict.fromkeys(re.findall(r"(?:^  |, )(--?[a-z][\w-]*)", run.stdout, re.M), True)}
    found = {"exit": run.returncode}
    if "--json" in line:
        found["json"] = promised(json.loads(run.stdout))
    elif "--csv" in line:
        found["columns"] = dict(zip(run.stdout.splitlines()[0].split(","), range(99), strict=False))
    elif line.startswith(EXACT_OUTPUT):
        found["output"] = run.stdout
    return found


if __name__ == "__main__":
    rows = []
    for line in [*(f"{command} --help" for command in COMMANDS.split()), *LINES]:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(f"{json.dumps(line)}: {json.dumps(answer(line, Path(folder)))}")
    print("{", ",\n".join(rows), "}", sep="\n")
