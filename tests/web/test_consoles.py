import time
from types import SimpleNamespace

from warptable.kit.watching.watcher import ConsoleStatus
from warptable.web import consoles

CONNECTED = ConsoleStatus(True)


def test_a_silent_watcher_is_shown_as_stopped_and_later_forgotten():
    woken, table = [], SimpleNamespace(code="ABCDE", host_token="secret")
    known = consoles.Consoles(woken.append)
    known.hear(table, CONNECTED)
    known.hear(table, CONNECTED)

    def after(seconds):
        known.notice_silence(time.monotonic() + seconds)
        return known.view(table).status, len(woken)

    assert after(0) == (CONNECTED, 1)
    assert after(consoles.SECONDS_TO_MISS_A_WATCHER + 1) == (consoles.STOPPED, 2)
    assert after(consoles.SECONDS_TO_MISS_A_WATCHER + 2) == (consoles.STOPPED, 2)
    assert after(consoles.SECONDS_TO_FORGET_A_WATCHER + 1) == (None, 3)
