"""`check --watch`."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import watchfiles
from msgspec.structs import replace

from golfbed._cli import console
from golfbed._cli.check import chosen_solutions, show_cards
from golfbed._errors import UsageError
from golfbed._judging.judge import Judge
from golfbed._judging.options import Options, new_seed
from golfbed._reports.terminal import change_in_bytes
from golfbed._reports.text import Span, line
from golfbed._workspace.workspace import Workspace


def watch_files(workspace: Workspace, slug: str, files: Sequence[Path], options: Options) -> int:
    with ExitStack() as open_judge:
        watcher = _Watcher(workspace, slug, files, options, open_judge)
        # Folders, not files: an editor that saves by renaming replaces the file.
        saves = watchfiles.watch(
            *watcher.folders(),
            step=20,
            debounce=300,
            recursive=False,
            rust_timeout=100,
            yield_on_timeout=True,
        )
        for number, changes in enumerate(saves):
            # The first turn comes once watching has begun, so no save slips between the two.
            if changes or not number:
                watcher.judge_changed()
    return 0


class _Watcher:
    def __init__(
        self, workspace: Workspace, slug: str, files: Sequence[Path], options: Options, open_judge: ExitStack
    ) -> None:
        self._workspace, self._slug, self._files, self._options = workspace, slug, files, options
        self._open_judge = open_judge
        self._progress = console.ProgressLine()
        self._judge = open_judge.enter_context(Judge(workspace, workspace.exercise(slug), self._progress))
        for solution in chosen_solutions(self._judge, files):  # Bad usage ends the command before it waits.
            self._judge.under(solution, options)
        self._judged: dict[Path, bytes] = {}
        self._scores: dict[Path, int] = {}
        self._complaint = ""

    def folders(self) -> set[Path]:
        root = self._workspace.root
        data = self._judge.exercise.folder, root / "canonical-data", self._judge.store.folder
        own = (folder for path in self._files for folder in (path.absolute().parent, path.resolve().parent))
        return {folder for folder in (*data, *own) if folder.is_dir()}

    def judge_changed(self) -> None:
        try:
            self._judge_changed()
            self._complaint = ""
        except UsageError as error:  # Halfway through a save or an edit; the next one may mend it.
            if str(error) != self._complaint:
                console.warn(str(error))
            self._complaint = str(error)

    def _judge_changed(self) -> None:
        exercise = self._workspace.exercise(self._slug)
        if exercise.digest != self._judge.exercise.digest:
            self._open_judge.close()
            self._judge = self._open_judge.enter_context(Judge(self._workspace, exercise, self._progress))
            self._judged.clear()
        store = self._judge.store
        solutions = [store.named_file(path) for path in self._files] or store.solutions()
        changed = [each for each in solutions if self._judged.get(each.path) != each.content]
        if not changed:
            return
        options = self._options if self._options.replay else replace(self._options, seed=new_seed())
        self._judge.suite.forget_generated()
        self._progress.clear()
        with self._progress:
            cards = self._judge.judge_all(changed, options)
        show_cards(cards, named=bool(self._files))
        for solution, card in zip(changed, cards, strict=True):
            self._judged[solution.path] = solution.content
            passed = card.status == "passed"
            if (last_pass := self._scores.get(solution.path)) is not None:
                label = f"{card.name}: " if passed else f"{card.name}, if it passed: "
                console.show([line(label, change_in_bytes(last_pass, card.bytes))])
            if passed:  # A failing version has no score to beat.
                self._scores[solution.path] = card.bytes
        console.show([line(Span(f"{time.strftime('%H:%M:%S')}  Watching. Ctrl-C stops.", "dim")), []])
