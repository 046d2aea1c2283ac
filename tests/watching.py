"""A watcher's command, as its own process."""

import subprocess
import threading
from contextlib import contextmanager

from tests.serving import WARPTABLE


@contextmanager
def watching(*arguments):
    """Gives a function that waits for it to print some words."""
    with subprocess.Popen(
        [*WARPTABLE, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as watcher:
        guard = threading.Timer(60, watcher.kill)
        guard.start()

        def says(words):
            said = []
            assert any(said.append(line) or words in line for line in watcher.stdout), (words, said)

        try:
            says("Watching")
            yield says
        finally:
            guard.cancel()
            watcher.kill()
