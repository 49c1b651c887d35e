"""Times the first call of a function in a new process: `first_call.py FILE FUNCTION INPUT rows|text`.

It prints the seconds of CPU, the page faults and a checksum of the answer.
"""

import runpy
import sys
from resource import RUSAGE_SELF, getrusage
from time import thread_time
from zlib import crc32


def main(file: str, function: str, path: str, shape: str) -> None:
    solve = runpy.run_path(file)[function]
    # Nothing large is freed before the call, or the allocator would have pages ready for it.
    with open(path, "rb", buffering=0) as source:
        data = source.read()
    text = data.decode()
    given = text.split("\n") if shape == "rows" else text
    faults, began = getrusage(RUSAGE_SELF).ru_minflt, thread_time()
    answer = solve(given)
    seconds, faults = thread_time() - began, getrusage(RUSAGE_SELF).ru_minflt - faults
    print(seconds, faults, crc32(repr(answer).encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
