"""`python -m pairslice` is the command `pairslice`."""

import os
import signal
import sys
from importlib import metadata


def main() -> None:
    # A repaired wheel has the program among its packages, and a script that starts it among the commands.
    programs = [file for file in metadata.files("pairslice") or [] if file.name == "pairslice"]
    if not programs:
        print("pairslice: the command was not installed with this package", file=sys.stderr)
        sys.exit(2)
    program = min(programs, key=lambda file: ".." in file.parts)
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program.locate(), ["pairslice", *sys.argv[1:]])


if __name__ == "__main__":
    main()
