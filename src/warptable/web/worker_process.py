"""What runs inside a worker. It imports little, since each worker pays for that in memory."""

import os
import sys
import time
from collections.abc import Callable
from functools import cache
from threading import Thread
from typing import TypeVar

T = TypeVar("T")

NICENESS = 10
SECONDS_BETWEEN_LOOKS_AT_THE_SERVER = 0.2


@cache
def _watch(server: int) -> None:
    Thread(target=_end_with, args=[server], daemon=True).start()


def _end_with(server: int) -> None:
    """An idle worker ends when its pipe closes. A busy one would not notice a killed server."""
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, server)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == server:
            time.sleep(SECONDS_BETWEEN_LOOKS_AT_THE_SERVER)
    os._exit(1)


def work(job: Callable[[], T], server: int) -> T:
    _watch(server)
    if hasattr(os, "nice"):
        os.nice(max(NICENESS - os.nice(0), 0))
    return job()
