"""examples/pig, built and installed as a package of its own, as docs/new-game.md does it."""

import ast
import doctest
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.serving import WARPTABLE, Server
from tests.web.visiting import Person

ROOT = Path(__file__).parent.parent
PIG = ROOT / "examples" / "pig"
SOURCE = (PIG / "warptable_pig.py").read_text("utf-8")
TUTORIAL = (ROOT / "docs" / "new-game.md").read_text("utf-8")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=PIG, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


@pytest.fixture(autouse=True)
def _installed(site, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.setenv("WARPTABLE_DATA", str(tmp_path))


def output_of(*command, typing=""):
    done = subprocess.run(command, input=typing, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TUTORIAL, re.DOTALL)


def test_it_is_short_and_imports_only_gamekit():
    imports = [n for n in ast.walk(ast.parse(SOURCE)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert [ast.unparse(each) for each in imports] == ["import warptable.gamekit as kit"]
    assert len(SOURCE.splitlines()) <= 60


def test_the_tutorial_builds_it_line_for_line():
    typed = "".join(blocks("python")).splitlines()
    assert [*filter(None, typed)] == [*filter(None, SOURCE.splitlines())]
    assert blocks("toml") == [(PIG / "pyproject.toml").read_text("utf-8")]


def test_the_tutorials_session_runs_and_so_it_passes_the_shared_checks():
    assert "check_game" in blocks("pycon")[0]
    report = output_of(sys.executable, "-m", doctest.__name__, "-v", ROOT / "docs" / "new-game.md")
    assert "Test passed" in report


def test_the_tutorials_commands_play_it_in_the_terminal_and_the_lab():
    play, sim = (line.split()[1:] for line in re.findall(r"^warptable [^#\n]+", TUTORIAL, re.M))
    told = output_of(
        *WARPTABLE, *play, "--dice", "real", typing="6\nroll\n5\nhold\n1\n6\nr\n6\nh\n"
    )
    assert "Ann: roll or hold" in told
    assert "Bob rolls 1." in told
    assert "Ann won!" in told
    assert "goal=50, against as given: more than noise" in output_of(
        *WARPTABLE, *sim, "--jobs", "1"
    )


def test_it_has_set_up_phones_a_tv_an_overlay_and_the_labs_page(tmp_path):
    with Server(tmp_path) as server:
        host = Person(server).host(game="pig", where="phones", goal=10)
        ann, bob = Person(server, host.page), Person(server, host.page)
        ann.do("join", name="Ann")
        bob.do("join", name="Bob")
        host.do("start")
        ann.answer(6)
        assert all("At stake: 6" in host.sees(screen) for screen in ("/tv", "/overlay"))
        assert (">Hold" in re.sub(r"\s", "", ann.sees()), "Waiting for Ann" in bob.sees()) == (
            True,
            True,
        )
        ann.answer("roll", 4, "hold")
        assert "Ann wins!" in bob.sees()
        assert "Roll a 1, and your turn ends" in host.request("GET", "/rules/pig").text
        form = {"games": 50, "change": "goal", "to": "20"}
        assert "Player 1 wins" in host.request("POST", "/lab/pig", data=form).json()["html"]
