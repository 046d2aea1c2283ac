"""Where install.sh puts things, and where the screenshots go."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INSTALLED = ROOT / ".platforms"
SCREENSHOTS = INSTALLED / "screenshots"


def program(name):
    return shutil.which(str(name)) or pytest.fail(f"{name} is missing. Run `make test-platforms`.")
