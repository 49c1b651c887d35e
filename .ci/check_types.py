"""Runs strict mypy on all source.

An exercise's folder has a hyphen in its name, and every exercise has a readable.py. mypy accepts neither, so
it sees those files through packages of links.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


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
        command = [sys.executable, "-m", "mypy", "--scripts-are-modules", *sources]
        return subprocess.run(command, cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
