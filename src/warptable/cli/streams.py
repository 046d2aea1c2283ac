"""Standard input and output, made to behave the same on every system."""

import io
import os
import sys


def prepare_streams() -> None:
    """Pipes and files carry UTF-8, where Windows would use a code page that lacks most letters.

    A terminal keeps its own encoding. A program that was started with no streams gets empty ones.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 (it stays open)
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # Notepad and PowerShell begin their UTF-8 with a byte order mark.
            utf_8 = "utf-8-sig" if mode == "r" else "utf-8"
            encoding = stream.encoding if stream.isatty() else utf_8
            stream.reconfigure(encoding=encoding, errors="replace")
