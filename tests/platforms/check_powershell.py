"""The manual's Windows commands, in PowerShell 7 on Linux, with stand-ins for the programs.

This shows that PowerShell parses each line, finds its program and passes on every word whole.
It shows nothing of Windows, or of the PowerShell 5.1 that comes with it.
"""

import shlex
import subprocess
from pathlib import PureWindowsPath

import pytest

from tests.platforms.installed import INSTALLED, program
from tests.platforms.manual import BUILDING, IN_A_TERMINAL, INSTALLING


@pytest.mark.parametrize(
    "lines", [INSTALLING, BUILDING, IN_A_TERMINAL], ids=["installing", "building", "terminal"]
)
def test_powershell_passes_on_every_word(tmp_path, lines):
    expected = []
    for line in lines:
        name, *words = shlex.split(line.replace("\\", "\\\\"), comments=True)
        stand_in = tmp_path / PureWindowsPath(name).as_posix()
        stand_in = stand_in if "\\" in name else tmp_path / "bin" / name
        stand_in.parent.mkdir(parents=True, exist_ok=True)
        stand_in.write_text(f'#!/bin/sh\nprintf "%s\\n" {stand_in.name} "$@"\n')
        stand_in.chmod(0o755)
        expected += [stand_in.name, *words]
    done = subprocess.run(
        [program(INSTALLED / "powershell/bin/pwsh"), "-NoProfile", "-Command", "\n".join(lines)],
        cwd=tmp_path,
        env={
            "PATH": f"{tmp_path / 'bin'}:/usr/bin:/bin",
            "HOME": str(tmp_path),
            "POWERSHELL_TELEMETRY_OPTOUT": "1",
            "POWERSHELL_UPDATECHECK": "Off",
        },
        input="",
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.stdout.splitlines(), done.stderr) == (expected, "")
