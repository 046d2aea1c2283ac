"""Warptable installed in Windows' Python, under Wine."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import httpx

from tests.platforms.downloads import WINE, Computer
from tests.platforms.installed import ROOT, program
from tests.platforms.manual import IN_A_TERMINAL, INSTALLING
from tests.web.visiting import RACE, Person

SCRIPTS = r"HKEY_CLASSES_ROOT\.js"


def wine(*command, **more):
    program("wine")
    done = subprocess.run([WINE, *command], input=b"", capture_output=True, timeout=600, **more)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode()


@contextmanager
def serving(*command, **more):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([WINE, *command], text=True, **pipes, **more) as server:
        try:
            yield next(
                found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))
            )
        finally:
            server.kill()


def test_scripts_keep_their_type_when_the_registry_calls_them_text(tmp_path):
    wine("reg", "add", SCRIPTS, "/v", "Content Type", "/d", "text/plain", "/f")
    # Wine also shows Python the Linux host's /etc/mime.types, which would overrule the registry.
    spoiled = (
        "import mimetypes, runpy; mimetypes.knownfiles.clear();"
        "assert mimetypes.guess_type('a.js')[0] == 'text/plain';"
        "runpy.run_module('warptable', run_name='__main__')"
    )
    flags = ["--no-browser", "--port", "0", "--data", "data"]
    with serving("python", "-c", spoiled, *flags, cwd=tmp_path) as url:
        script = httpx.get(f"{url}/static/shell/js/page.js", trust_env=False, timeout=120)
    assert script.headers["content-type"].startswith("text/javascript")


def test_wines_pipes_behave_as_those_of_the_windows_that_it_claims_to_be():
    """Otherwise Python's process pool hangs now and then. install.sh sets the version."""
    script = (
        "import multiprocessing; reader, writer = multiprocessing.Pipe(False);"
        "writer.send_bytes(b''); print(reader.poll(), reader.poll())"
    )
    assert wine("python", "-c", script).split() == ["True", "True"]


def test_a_pool_of_more_jobs_than_windows_allows_is_made():
    script = "from warptable.lab.workers import workers\nwith workers(200, None) as w: print(w[1])"
    assert wine("python", "-c", script).strip() == "61"


def test_the_readmes_commands_run_in_cmd(tmp_path):
    """Python stands in for `py`, which only python.org's installer has, and pip gets no index."""
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("src", "docs", "deploy"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "py.bat").write_text("@python %* --system-site-packages\r\n")
    *installing, starting = INSTALLING
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
    for line in installing:
        wine("cmd", "/c", line, cwd=tmp_path, env=os.environ | offline)

    computer = Computer("windows", tmp_path, tmp_path)
    del computer.environment["WITHOUT_PYTHON"]
    computer.command = [WINE, "cmd", "/c", starting]
    with computer.double_clicked() as server:
        assert Person(server).host("Ann", "Bob").summary["seq"] == 0
        Person(server).request("POST", "/computer/quit")
        assert server.process.wait(60) == 0

    (tmp_path / "race.json").write_text(json.dumps(RACE | {"answers": [5, 2]}))
    computer.command = [WINE, "cmd", "/c"]
    expected = {"sim": "length", "clubs": "No clubs"}
    for line in IN_A_TERMINAL:
        printed = computer.run(line.partition("#")[0].strip())
        assert expected.get(line.split()[1], "Ann") in printed, line
