"""The download's start, run from source. `make test-platforms` runs the download itself."""

import os
import subprocess
import sys
from pathlib import Path

import anyio
import pytest
from anyio import to_process

from tests.waiting import eventually

LAUNCH = [sys.executable, Path(__file__).parents[2] / "packaging" / "launch.py"]
A_BROWSER = """
import pathlib, sys, urllib.request as web
page = web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read()
pathlib.Path(sys.argv[0]).with_name("seen.html").write_bytes(page)
"""


@pytest.fixture
def desktop(tmp_path):
    (tmp_path / "browser.py").write_text(A_BROWSER)
    (tmp_path / "<taken>").write_text("A file, where the data folder should be.")
    return os.environ | {
        "BROWSER": f"{sys.executable} {tmp_path / 'browser.py'} %s",
        "WARPTABLE_DATA": str(tmp_path / "<taken>"),
        "XDG_STATE_HOME": str(tmp_path),
    }


def test_with_no_streams_a_failure_to_start_is_shown_in_the_browser_and_logged(tmp_path, desktop):
    closed = ["sh", "-c", '"$@" <&- >&- 2>&-', "-", *LAUNCH, "--port", "0"]
    assert subprocess.run(closed, env=desktop, timeout=90).returncode == 1
    seen = tmp_path / "seen.html"
    assert "&lt;taken&gt;" in eventually(lambda: seen.exists() and seen.read_text(), "the page")
    assert "<taken>" in next(tmp_path.rglob("warptable.log")).read_text()


@pytest.mark.parametrize("arguments", [["tables"], ["--port", "0", "--no-browser"]])
def test_a_command_that_opens_no_browser_fails_as_usual(tmp_path, desktop, arguments):
    done = subprocess.run([*LAUNCH, *arguments], env=desktop, capture_output=True, text=True)
    assert (done.returncode, "<taken>" in done.stderr) == (1, True)
    assert not list(tmp_path.rglob("warptable.log"))


def test_it_stands_in_for_python_as_anyio_starts_a_worker(monkeypatch, tmp_path):
    stand_in = tmp_path / "warptable"
    stand_in.write_text(f'#!/bin/sh\nexec "{LAUNCH[0]}" -u "{LAUNCH[1]}" "$@"\n')
    stand_in.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(stand_in))
    monkeypatch.delattr(sys.modules["__main__"], "__file__", raising=False)
    assert anyio.run(to_process.run_sync, os.getppid) == os.getpid()
