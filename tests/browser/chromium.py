"""Finds Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "WARPTABLE_CHROMIUM"
HEADLESS_SHELL = "chromium-headless-shell"  # With no windows to draw, it takes a third less time.
DEBIAN = (HEADLESS_SHELL, "fonts-liberation")  # The shell brings no fonts of its own.
NAMES = (
    HEADLESS_SHELL,
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
MISSING = f"The browser tests need Chromium. Run `make test`, or set {SETTING} to its path."


def find(playwright):
    if setting := os.environ.get(SETTING):
        return shutil.which(setting)
    downloaded = playwright.chromium.executable_path
    found = next(filter(None, map(shutil.which, NAMES)), None)
    return found or (downloaded if Path(downloaded).exists() else None)


def is_there():
    with sync_playwright() as playwright:
        return find(playwright) is not None


def ways_to_install():
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
        yield [["apt-get", "update", "-qq"], [*install, *DEBIAN]]
    yield [[sys.executable, "-m", "playwright", "install", "chromium"]]


def main():
    if is_there():
        return
    if os.environ.get(SETTING):
        sys.exit(f"{SETTING} does not name a program.")
    quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    for commands in ways_to_install():
        if all(subprocess.run(c, env=quietly).returncode == 0 for c in commands) and is_there():
            return
    sys.exit(MISSING)


if __name__ == "__main__":
    main()
