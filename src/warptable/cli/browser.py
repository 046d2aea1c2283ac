"""Opening a page in the host's browser."""

import os
import sys
from threading import Thread


def open_browser(url: str) -> bool:
    """Ask for the page without waiting for it, and tell whether there was a desktop to ask."""
    import webbrowser

    # With no desktop, Linux would start a text browser on top of the server's own terminal.
    has_a_desktop = sys.platform != "linux" or bool(
        {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys()
    )
    if has_a_desktop:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
    return has_a_desktop
