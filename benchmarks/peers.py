"""Other projects' benchmarks, which are kept outside this one. They are installed under build/."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = Path(os.environ.get("PEERS", ROOT.parent / "shared" / "peers"))
COPY = ROOT / "build" / "peers"


def _run(*command):
    return subprocess.run(command, cwd=COPY, check=True, capture_output=True, text=True).stdout


@cache
def _are_there():
    if not SOURCE.is_dir():
        print(f"There are no peers in {SOURCE}, so there will be no ratios. Set PEERS.")
        return False
    COPY.mkdir(parents=True, exist_ok=True)
    for file in SOURCE.iterdir():
        shutil.copyfile(file, COPY / file.name)
    return True


def openspiel():
    """Actions a second, by game."""
    if not _are_there():
        return {}
    if not (COPY / "venv").exists():
        _run(sys.executable, "-m", "venv", "venv")
    _run("venv/bin/pip", "install", "--quiet", "open_spiel==2.0.2")
    found = re.findall(
        r"^(\S+): ([\d,]+) actions", _run("venv/bin/python", "openspiel_playouts.py"), re.M
    )
    return {game: int(speed.replace(",", "")) for game, speed in found}


def boardgame_io(tables, seconds):
    if not _are_there():
        return {}
    if not (COPY / "node_modules").exists():
        _run("npm", "install", "--silent")
    return json.loads(
        _run("node", "bgio_latency.js", str(tables), "flatfile", str(seconds)).splitlines()[-1]
    )
