"""The forms on a table's pages. The result reaches every screen, this one too, by its socket."""

from collections.abc import Callable
from typing import Any

from litestar import Response, post
from litestar.exceptions import ClientException, NotFoundException
from litestar.params import FromPath
from msgspec import UNSET

from warptable.engine.wording import whole_number
from warptable.kit.presenter import presenter_for
from warptable.tables import hosting, play, seats, undo
from warptable.tables.model import Table
from warptable.tables.tokens import read_code
from warptable.web.routes.requests import AnyRequest, Form, form_of, venue_of
from warptable.web.visitor import Visitor

Change = tuple[Callable[..., Table | None], *tuple[Any, ...]]
"""A function of the `tables` package, and its arguments after the table's code."""


@post("/t/{code:str}/do/{action:str}", status_code=200)
async def act(
    request: AnyRequest, code: FromPath[str], action: FromPath[str]
) -> Response[dict[str, str]]:
    visitor, venue, code = Visitor.of(request), venue_of(request), read_code(code)
    tokens, form = venue.tokens(visitor, code), await form_of(request)
    table = venue.find(visitor, code, tokens)
    changes: dict[str, Callable[[], Change]] = {
        "answer": lambda: (play.answer, tokens, _seq(form), _answer(table, form)),
        "undo": lambda: (undo.undo, tokens, _seq(form)),
        "redo": lambda: (undo.redo, tokens, _seq(form)),
        "join": lambda: (seats.join, visitor.browser, form["name"], form.get("colour", "")),
        "claim": lambda: (seats.claim, visitor.browser, form["name"]),
        "redeem": lambda: (seats.redeem, visitor.browser, form["token"]),
        "leave": lambda: (seats.leave, tokens),
        "add": lambda: (seats.add, tokens, form.get("name", ""), form.get("bot", "")),
        "remove": lambda: (seats.remove, tokens, form["name"]),
        "hand-over": lambda: (seats.hand_over, tokens, form["name"], form["to"]),
        "address": lambda: (hosting.choose_address, tokens, form["address"][:200]),
        "start": lambda: (hosting.start, tokens),
        "rename": lambda: (hosting.rename, tokens, form["title"]),
        "rematch": lambda: (hosting.rematch, tokens),
        "delete": lambda: (hosting.delete, tokens),
    }
    if action not in changes:
        raise NotFoundException
    if action == "rematch":
        venue.new_tables.spend(visitor.client)
    work, *arguments = changes[action]()
    changed = await venue.change(work, code, *arguments)

    reply = {}
    if changed is None:
        reply["go"] = "/"
    elif changed.code != code or action == "redeem":
        reply["go"] = f"/t/{changed.code}"
    return Response(reply, cookies=[visitor.cookie])


def _seq(form: Form) -> int:
    seq = whole_number(form["seq"])
    if isinstance(seq, str):
        raise ClientException('The form\'s "seq" is not a number.')
    return seq


def _answer(table: Table, form: Form) -> object:
    play.must_have_started(table)
    return UNSET if "roll" in form else presenter_for(table.position.game).read_form(form)
