"""Where the download starts. It is the command, and also the Python that workers are run with."""

import multiprocessing
import os
import sys

from warptable.cli.streams import prepare_streams

ANYIO_WORKER = ["-u", "-m", "anyio.to_process"]
"""The arguments that anyio gives `sys.executable`, which in the download is this program."""


def start() -> None:
    prepare_streams()
    _hide_our_libraries()
    multiprocessing.freeze_support()  # It does not return in one of `sim`'s workers.
    arguments = sys.argv[1:]
    if arguments == ANYIO_WORKER:
        from anyio.to_process import process_worker

        process_worker()
    elif _opens_a_browser(arguments) and not _has_a_terminal():
        from warptable.cli.failure_page import failures_shown_in_a_browser

        with failures_shown_in_a_browser():
            _run_the_command()
    else:
        _run_the_command()


def _run_the_command() -> None:
    from warptable.cli.main import main

    main(prog_name="warptable")


def _opens_a_browser(arguments: list[str]) -> bool:
    command = arguments[0] if arguments else "serve"
    return (command == "serve" or command.startswith("-")) and "--no-browser" not in arguments


def _has_a_terminal() -> bool:
    """Is there one that will still be there to read when this program has ended?"""
    if sys.platform == "win32":
        import ctypes

        # A double click makes a console for this process alone. A shell's has the shell in it too.
        return ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2) > 1
    return sys.stderr.isatty()


def _hide_our_libraries() -> None:
    """PyInstaller puts them first on Linux's search path, where they would break the browser."""
    if sys.platform == "linux" and getattr(sys, "frozen", False):
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # So that a worker finds them afresh.
