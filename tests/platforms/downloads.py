"""A download from dist/, unpacked on a computer with no Python on its path and a new home."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from tests.platforms.installed import ROOT, program
from tests.waiting import eventually

WINE = ROOT / "tests" / "platforms" / "wine.sh"
# Linux and Wine both open pages with xdg-open.
XDG_OPEN = """#!/bin/sh
echo "$1 ${LD_LIBRARY_PATH-}" >>"$HOME/opened"
"""


def unpack(system, folder):
    archives = sorted((ROOT / "dist").glob(f"warptable-*-{system}-*"), key=os.path.getmtime)
    if not archives:
        pytest.fail(f"There is no download for {system}. Run `make test-platforms`.")
    shutil.unpack_archive(archives[-1], folder)
    return folder / "Warptable"


class Computer:
    def __init__(self, system, unpacked, home):
        self.system, self.unpacked, self.home = system, unpacked, home
        self.data = home / "data"
        (home / "bin").mkdir()
        (home / "bin" / "xdg-open").write_text(XDG_OPEN)
        (home / "bin" / "xdg-open").chmod(0o755)
        (home / "opened").touch()
        self.environment = {"HOME": str(home), "WARPTABLE_DATA": "data", "LANG": "C.UTF-8"}
        if system == "linux":
            self.command = [unpacked / "warptable"]
            self.environment |= {"PATH": str(home / "bin"), "DISPLAY": "none"}
        else:
            program("wine")
            self.command = [WINE, unpacked / "warptable.exe"]
            self.environment |= {"PATH": f"{home / 'bin'}:/usr/bin:/bin", "WITHOUT_PYTHON": "1"}

    def run(self, *arguments, typing=b""):
        """What a command prints, which must be UTF-8."""
        done = subprocess.run(
            [*self.command, *arguments],
            input=typing,
            capture_output=True,
            timeout=300,
            **self._where(),
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode()

    @contextmanager
    def running(self, *arguments):
        """With no terminal, and on Linux with no streams at all."""
        command = [*self.command, *arguments]
        if self.system == "linux":
            command = ["/bin/sh", "-c", 'exec "$@" <&- >&- 2>&-', "-", *command]
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(command, **nowhere, **self._where()) as process:
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def double_clicked(self):
        before = len(self.pages_opened())
        with self.running() as process:
            (url,) = eventually(lambda: self.pages_opened()[before:], "a browser", 180)
            yield SimpleNamespace(process=process, url=url.rstrip("/"))

    def pages_opened(self):
        lines = (self.home / "opened").read_text().splitlines()
        assert not any("_internal" in line for line in lines), "The browser got our libraries."
        return [line.split()[0] for line in lines]

    def processes(self):
        """The command lines of this download's, wherever they came from."""
        # psutil splits a path at its spaces if no argument follows it.
        lines = (" ".join(each.info["cmdline"] or []) for each in psutil.process_iter(["cmdline"]))
        return [line for line in lines if self.unpacked.parent.name in line]

    def _where(self):
        return {"cwd": self.home, "env": self.environment}
