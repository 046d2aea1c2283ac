"""Lets a command that has tables open stop in good order, however it is told to."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    """Within it, SIGTERM and a closed terminal raise `KeyboardInterrupt`, once only.

    A signal that was being ignored, as SIGHUP is under `nohup`, still is.
    """
    has_stopped = False

    def stop(*_: object) -> None:
        nonlocal has_stopped
        if not has_stopped:
            has_stopped = True
            raise KeyboardInterrupt

    def pass_on(*_: object) -> None:
        signal.raise_signal(signal.SIGTERM)  # While uvicorn runs, it takes that one itself.

    before = {}
    for name, handler in (("SIGTERM", stop), ("SIGHUP", pass_on), ("SIGBREAK", pass_on)):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            before[number] = signal.signal(number, handler)
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier)
