"""Makes a workspace from the exercises shipped in the package."""

import shutil
from pathlib import Path

from golfbed._exercise.workspace import FOLDERS, Workspace
from golfbed._files.paths import entries, shipped_root

_GIT_FILES = {
    ".gitignore": "__pycache__/\n.lock\n.*.tmp\n/report.html\n",
    ".gitattributes": "# Scores count bytes, so git must not convert line ends.\nsolutions/** -text\n",
}


def make_workspace(root: Path) -> tuple[list[str], list[str]]:
    """Returns the exercises that were added, and those that the folder already had."""
    shipped = Workspace(shipped_root())
    added, kept = [], []
    for folder in FOLDERS:
        (root / folder).mkdir(parents=True, exist_ok=True)
    for slug in shipped.slugs():
        if any(path.stem == slug for folder in FOLDERS for path in entries(root / folder)):
            kept.append(slug)
            continue
        for source in (
            path for folder in FOLDERS for path in entries(shipped.root / folder) if path.stem == slug
        ):
            _copy(source, root / source.relative_to(shipped.root))
        added.append(slug)
    for name, text in _GIT_FILES.items():
        if not (root / name).exists():
            (root / name).write_text(text)
    return added, kept


def _copy(source: Path, target: Path) -> None:
    """Contents only, since an installed package may be read-only."""
    if source.is_file():
        shutil.copyfile(source, target)
        return
    target.mkdir()
    for entry in entries(source):
        _copy(entry, target / entry.name)
