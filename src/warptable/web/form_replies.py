"""Makes every form work without its script.

Routes answer a form in JSON, which is what the pages' scripts and programs get. When a browser
has posted the form by itself, that JSON is turned here into a redirect or a page.
"""

import re
from http import HTTPStatus
from typing import Any

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.exceptions import HTTPException
from litestar.types import ASGIApp, HTTPResponseStartEvent, Message, Receive, Scope, Send
from msgspec import json

from warptable.kit.forms import Form
from warptable.web.templating import render
from warptable.web.urls import url

ASK_FIRST = "ask-first"
"""A field with the question that the script would have asked before sending the form."""
CONFIRMED = "confirmed"
"""A field that says yes to the question that the form met last time."""
CAME_FROM = "came-from"
"""A field with the page that a form was first on, when it is sent again from one of ours."""

_NOT_TYPED = re.compile(r"seq|step|do|answer|token|where|then|.*-was|.*:json")
_NO_USE_RETRYING = (HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT)


def wants_a_page(scope: Scope) -> bool:
    """Will a browser show the reply as it is?"""
    headers = Headers.from_scope(scope)
    return "text/html" in headers.get("accept", "") or headers.get("sec-fetch-mode") == "navigate"


def receive_form(scope: Scope, fields: list[tuple[str, str]]) -> Form:
    """The form, which is kept for the reply. One that nobody has confirmed yet is refused."""
    given = dict(fields)
    form = Form([field for field in fields if field[0] not in (ASK_FIRST, CAME_FROM, CONFIRMED)])
    form.is_confirmed = CONFIRMED in given
    scope["state"] |= {"form": form, CAME_FROM: given.get(CAME_FROM)}
    if ASK_FIRST in given and wants_a_page(scope):
        raise HTTPException(given[ASK_FIRST], status_code=HTTPStatus.PRECONDITION_REQUIRED)
    return form


class FormReplies:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"].startswith("/api/"):
            return await self._app(scope, receive, send)
        start: HTTPResponseStartEvent | None = None
        body = bytearray()

        async def hold_json(message: Message) -> None:
            nonlocal start
            if message["type"] == "http.response.start" and _is_json(message):
                start = message
            elif message["type"] == "http.response.body" and start:
                body.extend(message["body"])
                if not message.get("more_body"):
                    reply = _rewrite(scope, start, json.decode(body) or {})
                    await send(start)
                    await send({"type": "http.response.body", "body": reply, "more_body": False})
            else:
                await send(message)

        return await self._app(scope, receive, hold_json)


def _is_json(start: HTTPResponseStartEvent) -> bool:
    return (b"content-type", b"application/json") in start["headers"]


def _rewrite(scope: Scope, start: HTTPResponseStartEvent, reply: dict[str, Any]) -> bytes:
    """The body to send. The status and headers in `start` are changed to suit it."""
    headers = MutableScopeHeaders.from_message(start)
    if not wants_a_page(scope):
        body = json.encode(reply | {"go": url(reply["go"])} if "go" in reply else reply)
    elif words := reply.get("detail") or reply.get("said") or reply.get("words"):
        is_a_question = start["status"] == HTTPStatus.PRECONDITION_REQUIRED
        start["status"] = HTTPStatus.OK.value if is_a_question else start["status"]
        body = _page(scope, start["status"], words, is_a_question).encode()
        headers["content-type"] = "text/html; charset=utf-8"
    else:
        table = re.match(r"/t/\w+", scope["path"], re.ASCII)
        start["status"], body = HTTPStatus.SEE_OTHER.value, b""
        headers["location"] = reply.get("go") or (table[0] if table else _came_from(scope))
        del headers["content-type"]
    headers["content-length"] = str(len(body))
    return body


def _page(scope: Scope, status: int, words: str, is_a_question: bool) -> str:
    """A question, some news or a refusal. It holds what was sent, so that nothing is lost."""
    form: Form = scope.get("state", {}).get("form", Form([]))
    fields = [(name, value) for name, values in form.repeats.items() for value in values]
    is_refused = status >= HTTPStatus.BAD_REQUEST
    can_retry = is_refused and status not in _NO_USE_RETRYING
    typed = [field for field in fields if _is_typed(*field)]
    return render(
        "form-reply.html",
        words=words,
        is_a_question=is_a_question,
        is_refused=is_refused,
        fields=fields,
        typed=typed if can_retry else [],
        files=list(form.uploads) if can_retry or is_a_question else [],
        came_from=_came_from(scope),
    )


def _is_typed(name: str, value: str) -> bool:
    """Did a person write it? A tick box's value, or a file that was loaded, is sent on unseen."""
    is_the_forms_own = value in ("true", "false") or value.startswith("{")
    return bool(value.strip()) and not is_the_forms_own and not _NOT_TYPED.fullmatch(name)


def _came_from(scope: Scope) -> str:
    """The page that the form was on, if it is on the site that sent the form."""
    headers = Headers.from_scope(scope)
    page: str = scope.get("state", {}).get(CAME_FROM) or headers.get("referer", "")
    is_ours = page.startswith(f"{headers.get('origin')}/") and re.fullmatch(r"https?:[!-~]+", page)
    return page if is_ours else "/"
