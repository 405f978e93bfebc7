import os
import sys

# `python -m` puts the working folder first on the path, where a checked repository could shadow a library.
if sys.path and os.path.realpath(sys.path[0]) == os.path.realpath(os.getcwd()):
    del sys.path[0]

from ledgerlint.cli import main

main()
