"""Tells a host who has no terminal why Warptable stopped.

It uses nothing of `warptable.web`, which may be what failed.
"""

import html
import secrets
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import IO

from platformdirs import user_log_path

from warptable.cli.browser import has_a_desktop, open_browser

SECONDS_FOR_A_BROWSER_TO_START = 60
SECONDS_FOR_A_REQUEST = 2

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Warptable could not run</title>
<style>
  body {{ max-width: 44rem; margin: 12vh auto; padding: 0 1rem; background: #fff7e3;
    color: #221a5c; font: 1.25rem/1.5 system-ui, sans-serif; overflow-wrap: break-word; }}
  h1 {{ line-height: 1.1; }}
  pre {{ padding: 1rem; border: 3px solid; border-radius: 1rem; background: #fff;
    font: inherit; white-space: pre-wrap; }}
</style>
<h1>Warptable could not run</h1>
<pre>{why}</pre>
<p>Once that is put right, start Warptable again. You can close this page.</p>
</html>"""


@contextmanager
def failures_shown_in_a_browser() -> Iterator[None]:
    """Keep standard error in a log. If the program fails, open a page with what it wrote there."""
    with _open_log() as log:
        beginning = log.tell()
        try:
            with redirect_stderr(log):
                yield
        except SystemExit as ending:
            if not ending.code:
                raise
        except Exception:  # noqa: BLE001 (whatever it is, nobody would see it otherwise)
            traceback.print_exc(file=log)
        else:
            return
        log.seek(beginning)
        why = log.read().strip()
    print(why, file=sys.stderr)
    if has_a_desktop():
        _show(PAGE.format(why=html.escape(why)).encode())
    raise SystemExit(1)


def _open_log() -> IO[str]:
    try:
        folder = user_log_path("warptable", appauthor=False, ensure_exists=True)
        return (folder / "warptable.log").open("a+", encoding="utf-8", errors="replace")
    except OSError:
        return tempfile.TemporaryFile("a+", encoding="utf-8", errors="replace")


def _show(page: bytes) -> None:
    """Serve the page once. A browser in a sandbox, as Ubuntu's is, could not open it as a file."""
    path, is_shown = f"/{secrets.token_urlsafe()}", False

    class Handler(BaseHTTPRequestHandler):
        timeout = SECONDS_FOR_A_REQUEST

        def do_GET(self) -> None:
            nonlocal is_shown
            if self.path != path:
                return self.send_error(HTTPStatus.NOT_FOUND)
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)
            is_shown = True
            return None

        def log_message(self, *_: object) -> None:
            """Requests are of no interest."""

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.timeout = SECONDS_FOR_A_REQUEST
        open_browser(f"http://127.0.0.1:{server.server_port}{path}")
        deadline = time.monotonic() + SECONDS_FOR_A_BROWSER_TO_START
        while not is_shown and time.monotonic() < deadline:
            server.handle_request()
