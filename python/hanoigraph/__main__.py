"""The `hanoi` command, which `python -m hanoigraph` runs too."""

import signal
import sys

from ._native import run_command


def main() -> int:
    """Run the command line, and give its exit status."""
    # Python's own handler would only note Ctrl-C, and act on it once the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["hanoi", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
