"""The commands that the README and docs/app.md give for Windows."""

import re

from tests.platforms.installed import ROOT


def _lines(page, pattern):
    return re.search(pattern, (ROOT / page).read_text("utf-8"), re.DOTALL)[1].splitlines()


INSTALLING = _lines("README.md", r"```bat\n(.*?)```")
"""The last of these starts Warptable."""
BUILDING = _lines("docs/app.md", r"```bat\n(.*?)```")
IN_A_TERMINAL = [
    INSTALLING[-1] + line.removeprefix("warptable")
    for line in _lines("README.md", r"## In a terminal.*?```sh\n(.*?)```")
]
