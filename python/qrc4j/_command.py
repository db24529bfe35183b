"""The qrc command."""

import os
import signal
import sys

from . import _java


def main() -> None:
    """Runs the command in this process."""
    _java.java("java.lang.System").setProperty("qrc.terminal", str(sys.stderr.isatty()).lower())
    # A result folder outlasts a kill, and the same command resumes it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os._exit(_java.java("cli.Qrc").run(sys.argv[1:]))
