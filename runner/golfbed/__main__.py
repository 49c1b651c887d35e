import os
import sys

# `python -m` puts the current folder first, where a solution may be named like a module that golfbed imports.
if sys.path[0] == os.getcwd():
    del sys.path[0]

from golfbed._cli.main import main

main()
