"""Keeps wardens warm between one source and the next."""

import os
import sys
import tempfile
import threading
from pathlib import Path

from golfbed._errors import Cancelled
from golfbed._files import leftovers
from golfbed._files.cache import cache_folder
from golfbed._files.paths import clear_unfinished
from golfbed._sandbox import access
from golfbed._sandbox.inside import scratch
from golfbed._sandbox.warden import FOLDER_PREFIX, Setup, Warden

_MOST_IDLE = 4 + 2 * (os.cpu_count() or 1)
_MOST_ORDERS = 5000  # Compiling leaves a little behind, which every later fork would have to copy.


def can_fork() -> bool:
    return hasattr(os, "fork") and sys.platform != "win32"


class Pool:
    """Any thread may take a warden, and must give it back."""

    def __init__(self, workspace: Path) -> None:
        for folder in leftovers.abandoned(Path(tempfile.gettempdir()), FOLDER_PREFIX):
            scratch.remove(str(folder))
        clear_unfinished(cache_folder())
        self._hidden = access.hidden(workspace)
        self._lock = threading.Lock()
        self._idle: list[Warden] = []
        self._open: set[Warden] = set()
        self._closed = False
        self.unprotected: tuple[str, ...] = ()

    def take(self, setup: Setup) -> Warden:
        with self._lock:
            if self._closed:
                raise Cancelled
            for warden in reversed(self._idle):
                if warden.setup == setup:
                    self._idle.remove(warden)
                    return warden
            self._open.add(warden := self._new(setup))
        return warden

    def warm_up(self, setup: Setup) -> None:
        """Has a warden start while the judge does other work."""
        self.give_back(self.take(setup))

    def _new(self, setup: Setup) -> Warden:
        if can_fork():
            from golfbed._sandbox.confining import ConfiningWarden

            return ConfiningWarden(setup, self._hidden)
        from golfbed._sandbox.plain import PlainWarden

        return PlainWarden(setup, self._hidden)

    def give_back(self, warden: Warden, *, reuse: bool = True) -> None:
        self.unprotected = warden.missing or self.unprotected
        reuse = warden.stop() and reuse and warden.orders_taken < _MOST_ORDERS
        with self._lock:
            if reuse and not self._closed:
                self._idle.append(warden)
                if len(self._idle) <= _MOST_IDLE:
                    return
                warden = self._idle.pop(0)
            self._open.discard(warden)
        warden.close()

    def close(self) -> None:
        """Also ends those that an interrupted owner never gave back."""
        with self._lock:
            self._closed, wardens = True, list(self._open)
            self._open.clear()
        for warden in wardens:
            warden.dismiss()
        for warden in wardens:
            warden.close()
