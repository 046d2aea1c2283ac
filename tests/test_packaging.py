"""A wheel must hold everything, and the README must be true."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as built:
        yield built


def test_the_wheel_has_every_file_of_the_package(wheel):
    packed = set(wheel.namelist())
    source = {
        path.relative_to(ROOT / "src").as_posix()
        for path in (ROOT / "src").rglob("*.*")
        if "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert "warptable/games/world/rulebook.md" in source
    assert source - packed == set()


def test_the_wheel_shows_the_manual_with_no_checkout_beside_it(wheel, tmp_path):
    wheel.extractall(tmp_path)
    script = (
        "from warptable.web.manual import ROOT, contents, page_called;"
        "print(ROOT, ascii([contents(), page_called('first-night'), page_called('remote')]))"
    )
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert shown.startswith(str(tmp_path.resolve()))
    for address in ("/help/clubs", "/static/manual/night-home", "/help/files/deploy/nginx/"):
        assert address in shown


def test_the_examples_in_the_docs_run():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    pages.remove(ROOT / "docs" / "new-game.md")  # test_pig.py runs it, with its game installed.
    results = [doctest.testfile(str(page), False, encoding="utf-8") for page in pages]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_readmes_commands_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests" / "released" / "world.json", "race.json")
    commands = re.findall(r"^warptable (.+)", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert len(commands) > 1
    for command in commands:
        arguments = shlex.split(command, comments=True)
        done = run(*arguments, *(("--games", 20, "--jobs", 1) if "sim" in arguments else ()))
        assert done.exit_code == 0, done.output


def test_help_lists_the_games_commands_and_loads_none_of_their_rules():
    asking = [sys.executable, "-v", "-m", "warptable", "--help"]
    done = subprocess.run(asking, check=True, capture_output=True, text=True)
    assert {"slippi", "snes"} <= set(done.stdout.split())
    assert "import 'warptable.games.rpg.terminal.commands'" in done.stderr
    assert ".rules" not in done.stderr
