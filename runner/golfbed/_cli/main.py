"""The entry point."""

import gc
import os
import sys

from golfbed._sandbox import blanks

_WARDENS_OF_A_CHECK = 3


def main() -> None:
    gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    sys.executable = os.path.abspath(sys.executable)  # Python 3.14 warns at each start of `../bin/python`.
    if sys.argv[1:2] in (["check"], ["submit"]):
        blanks.start_early(_WARDENS_OF_A_CHECK)  # On another core, while this one imports the judge.
    import signal

    from golfbed._cli import streams
    from golfbed._cli.commands import run

    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.prepare()
    words = sys.argv[1:]
    if sys.platform == "win32":
        from golfbed._cli.wildcards import expanded

        words = expanded(words)
    status = run(words)
    gc.freeze()  # Spares the collections of a shutdown.
    sys.exit(status)
