"""Asking for the passphrase. Every route needs it, unless it is listed here as one for guests."""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from litestar import Response, post
from litestar.exceptions import NotAuthorizedException
from litestar.handlers import BaseRouteHandler

from warptable.tables.errors import NotAllowedError
from warptable.web.form_replies import wants_a_page
from warptable.web.instances import PROOF_PATH
from warptable.web.passphrase import Passphrase
from warptable.web.responses import page
from warptable.web.routes.requests import AnyRequest, form_of
from warptable.web.templating import render
from warptable.web.urls import SUB_PATH
from warptable.web.visitor import Connection, Visitor

HEADER = "Warptable-Passphrase"
COOKIE = "warptable-ticket"
CHALLENGE = {"WWW-Authenticate": HEADER}
WRONG = "That is not the passphrase."

# Routes as they are declared, so no spelling of a path can pass for one. "*" is any ending.
FOR_GUESTS = (
    "/",
    "/connection",
    "/join",
    "/passphrase",
    "/t/{code}*",
    "/c/{code}*",
    "/rules/*",
    "/help",
    "/help/{name}",
    "/print/*",
    "/w/*",
    "/static/*",
    "/api/openapi.json",
    "/api/tables/{code}*",
    "/api/clubs/{code}*",
    PROOF_PATH,
)


class PassphraseNeededError(Exception):
    """A browser has not given the passphrase yet."""


def is_for_guests(route: str) -> bool:
    return any(
        route.startswith(each[:-1]) if each.endswith("*") else route == each for each in FOR_GUESTS
    )


def is_unlocked(connection: Connection) -> bool:
    """Has this browser given the passphrase, if there is one?"""
    if (passphrase := _passphrase_of(connection)) is None:
        return True
    # A browser also sends the ticket of any Warptable that is higher up the same site.
    tickets = re.findall(rf"{COOKIE}=(\w+)", ";".join(connection.headers.getall("cookie", [])))
    return any(passphrase.admits(Visitor.of(connection).browser, each) for each in tickets)


async def passphrase_guard(connection: Connection, _handler: BaseRouteHandler) -> None:
    """The whole app's guard. It runs before a route reads anything of the request's body."""
    passphrase, route = _passphrase_of(connection), connection.scope["path_template"] or "/"
    if passphrase is None or is_for_guests(route):
        return
    if route.startswith("/api/"):
        _check_header(connection, passphrase)
    elif not is_unlocked(connection):
        raise PassphraseNeededError


def ask_for_passphrase(request: AnyRequest, _error: Exception) -> Response[Any]:
    """A page that asks and then leads back. A script gets a dialog, and repeats its request."""
    visitor = Visitor.of(request)
    if wants_a_page(request.scope):
        response = page("passphrase.html", visitor, 401, then=_page_behind(request))
        response.headers.update(CHALLENGE)
        return response
    reply = {
        "detail": "That needs the passphrase.",
        "dialog": str(render("passphrase-dialog.html")),
    }
    return Response(reply, status_code=401, headers=CHALLENGE, cookies=[visitor.cookie])


@post("/passphrase", status_code=200)
async def give_passphrase(request: AnyRequest) -> Response[dict[str, str]]:
    visitor, passphrase, sent = Visitor.of(request), _passphrase_of(request), await form_of(request)
    cookies = [visitor.cookie]
    if passphrase:
        if not passphrase.is_among([sent["passphrase"]], visitor.client):
            raise NotAllowedError(WRONG)
        cookies.append(
            replace(visitor.cookie, key=COOKIE, value=passphrase.ticket(visitor.browser))
        )
    then = sent.get("then", "")
    is_our_own = re.fullmatch(r"/(?!/)[!-\[\]-~]*", then)  # Browsers read a backslash as a slash.
    return Response({"go": then if is_our_own else "/"}, cookies=cookies)


def _passphrase_of(connection: Connection) -> Passphrase | None:
    passphrase: Passphrase | None = connection.app.state.passphrase
    return passphrase


def _check_header(connection: Connection, passphrase: Passphrase) -> None:
    if not (sent := connection.headers.get(HEADER)):
        detail = f'This server needs its passphrase, as "{HEADER}: WORDS".'
        raise NotAuthorizedException(detail, headers=CHALLENGE)
    # Some clients can send only ASCII in a header, so it may be percent-encoded.
    words = sent.encode("latin-1").decode(errors="replace")
    if not passphrase.is_among([words, unquote(words)], Visitor.of(connection).client):
        raise NotAuthorizedException(WRONG, headers=CHALLENGE)


def _page_behind(request: AnyRequest) -> str:
    """The page that was asked for, or the one whose form was sent."""
    if request.method == "GET":
        path, query = quote(request.scope["path"]), request.scope["query_string"].decode("latin-1")
    else:
        _, _, path, query, _ = urlsplit(request.headers.get("referer", ""))
        path = path.removeprefix(SUB_PATH.get())
    return f"{path}?{query}" if query else path
