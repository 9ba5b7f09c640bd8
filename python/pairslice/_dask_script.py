"""Starts `pairslice-dask`, which is installed even where its extra is not."""

import sys


def main() -> int:
    try:
        from .dask._command import main as command
    except ImportError as error:
        print(f"pairslice-dask: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return command()
