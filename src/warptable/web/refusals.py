"""Turns a refusal into a response: a page for someone browsing, and JSON for the rest."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException

from warptable.engine.errors import WarptableError
from warptable.kit.files import MEBIBYTE, FileError
from warptable.kit.forms import AskFirstError, FormError
from warptable.kit.pages import NoSuchPageError
from warptable.tables.errors import NoSuchTableError, NotAllowedError, StaleError, StoreError
from warptable.web.responses import page
from warptable.web.visitor import Visitor
from warptable.web.workers import WorkerStoppedError


class TooLargeError(WarptableError):
    """A request's body is past the limit for whoever sent it."""


_STATUSES = {
    AskFirstError: 428,
    FileError: 400,
    FormError: 400,
    NoSuchPageError: 404,
    NotAllowedError: 403,
    NoSuchTableError: 404,
    StaleError: 409,
    StoreError: 503,
    TooLargeError: 413,
    WorkerStoppedError: 503,
}
_PLAIN_WORDS = {
    404: "There is no such page.",
}


def refuse(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    headers = None
    if isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        detail = _PLAIN_WORDS.get(status, error.detail)
        if status == 413:
            most = request.route_handler.resolve_request_max_body_size() or 0
            detail = f"That is larger than {most // MEBIBYTE} MiB."
    else:
        assert isinstance(error, WarptableError)
        is_for_a_program = request.scope["path"].startswith("/api/")
        status, detail = status_of(error), str(error) if is_for_a_program else error.for_a_page

    return _reply(request, status, detail, headers)


def status_of(error: WarptableError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def apologise(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    """For our own faults. The log gets the traceback, but not the path, which has a join code."""
    logging.getLogger(__name__).error("A request failed.", exc_info=error)
    return _reply(request, 500, "Something went wrong in Warptable. Its terminal has the details.")


def no_such_file(request: Request[Any, Any, Any], _error: Exception) -> Response[Any]:
    """For a name that no file could have, which Litestar takes for a fault of the server's."""
    return _reply(request, 404, _PLAIN_WORDS[404])


def _reply(
    request: Request[Any, Any, Any], status: int, detail: str, headers: dict[str, str] | None = None
) -> Response[Any]:
    wants_json = (
        request.scope["path"].startswith("/api/")
        or request.headers.get("accept") == "application/json"
    )
    if request.scope.get("method") == "GET" and not wants_json:
        is_on_a_stream = request.scope["path"].rstrip("/").endswith("/overlay")
        template = "empty-overlay.html" if is_on_a_stream else "refusal.html"
        return page(template, Visitor.of(request), status, detail=detail)
    return Response({"detail": detail}, status_code=status, headers=headers)
