"""Runs strict mypy on all source.

An exercise's folder has a hyphen in its name, and every exercise has a readable.py. mypy accepts neither, so
it sees those files through packages of links.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# mypy skips what is for another system, so the files that have such code are checked again.
_AS_ON_WINDOWS = (
    *("--platform=win32", "--follow-imports=silent", "--cache-dir=.mypy_cache/win32", "run"),
    *(f"runner/golfbed/{name}.py" for name in ("_sandbox/job", "_sandbox/child", "_cli/streams")),
)


def main() -> int:
    with tempfile.TemporaryDirectory() as packages:
        for file in (*ROOT.glob("exercises/*/*.py"), *ROOT.glob("solutions/*/*.py")):
            if not file.name.startswith("golfed"):
                package = Path(packages, "_".join(file.parts[-3:-1]).replace("-", "_"))
                package.mkdir(exist_ok=True)
                (package / "__init__.py").touch()
                (package / file.name).symlink_to(file)
        scripts = ["run", "toxfile.py", *(str(path) for path in ROOT.glob("docs/**/*.py"))]
        sources = ["runner/golfbed", "benchmarks", ".ci", *scripts, *map(str, Path(packages).iterdir())]
        return _mypy("--scripts-are-modules", *sources) or _mypy(*_AS_ON_WINDOWS)


def _mypy(*arguments: str) -> int:
    return subprocess.run([sys.executable, "-m", "mypy", *arguments], cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
