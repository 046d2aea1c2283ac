"""Opening a page in the host's browser."""

import os
import sys
from threading import Thread


def has_a_desktop() -> bool:
    """With none, Linux would start a text browser on top of the server's own terminal."""
    signs = {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}
    return sys.platform != "linux" or bool(signs & os.environ.keys())


def open_browser(url: str) -> Thread:
    """Ask for the page in a thread, since some browsers' commands last until they are closed."""
    import webbrowser

    opening = Thread(target=webbrowser.open if has_a_desktop() else None, args=[url], daemon=True)
    opening.start()
    return opening
