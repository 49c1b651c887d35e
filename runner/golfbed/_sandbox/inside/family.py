"""The processes that descend from this one."""

from __future__ import annotations

import os
import time

_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
_SIGKILL = 9


def descendants() -> dict[int, int]:
    """Each descendant's id and resident bytes. Empty on a system without /proc."""
    children: dict[int, list[tuple[int, int]]] = {}
    for name in os.listdir("/proc") if os.path.isdir("/proc/self") else ():
        if name.isdigit():
            try:
                with open(f"/proc/{name}/stat", "rb", buffering=0) as file:
                    fields = file.read(1024).rpartition(b")")[2].split()
                children.setdefault(int(fields[1]), []).append((int(name), int(fields[21]) * _PAGE_BYTES))
            except (OSError, IndexError):
                continue
    found = {}
    pending = [os.getpid()]
    while pending:
        for pid, resident in children.pop(pending.pop(), ()):
            found[pid] = resident
            pending.append(pid)
    return found


def kill(pid: int) -> None:
    """Kills a process and the group that it leads, if any."""
    for target in (-pid, pid):
        try:
            os.kill(target, _SIGKILL)
        except OSError:
            continue


def kill_orphans() -> None:
    """A subreaper inherits every orphan, so nothing is left once it has no children."""
    while True:
        try:
            if os.waitpid(-1, os.WNOHANG)[0]:
                continue
        except ChildProcessError:
            return
        for pid in descendants():
            kill(pid)
        time.sleep(0.001)
