"""Serves a game's own pages."""

from contextlib import suppress
from random import Random
from typing import Any

from litestar import HttpMethod, Response, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from warptable.kit.pages import Download, Go, Reply, Visit
from warptable.tables.errors import NoSuchTableError
from warptable.tables.transaction import Transaction
from warptable.tables.user_files import StoredUserFiles
from warptable.web.form_replies import wants_a_page
from warptable.web.responses import download, off_the_loop, page
from warptable.web.routes.requests import AnyRequest, form_of, game_at, live_tables_of, view_at
from warptable.web.templating import render
from warptable.web.visitor import Visitor


@route(
    ["/w/{game_id:str}", "/w/{game_id:str}/{path:path}"],
    http_method=[HttpMethod.GET, HttpMethod.POST],
    status_code=200,
)
async def game_page(
    request: AnyRequest, game_id: FromPath[str], path: FromPath[str] = ""
) -> Response[Any]:
    game, visitor, live_tables = game_at(game_id), Visitor.of(request), live_tables_of(request)
    if not (pages := game.pages):
        raise NotFoundException
    form = await form_of(request) if request.method == "POST" else None

    state = _state_visited_from(request, game.id)

    def visit(db: Transaction) -> Reply:
        files = StoredUserFiles(db, visitor.browser, game.id)
        parts, query = tuple(filter(None, path.split("/"))), dict(request.query_params)
        return pages.visit(Visit(parts, query, form, files, Random(), state))

    if form is None:
        with live_tables.store.reading() as db:
            reply = visit(db)
    else:
        reply = await live_tables.write(visit)
    if isinstance(reply, Download):
        return download(reply.name, reply.saved)
    if isinstance(reply, Go):
        return Response({"go": reply.path}, cookies=[visitor.cookie])
    if form is None:
        return await off_the_loop(page, reply.template, visitor, game=game, **reply.context)
    if reply.whole and wants_a_page(request.scope):
        return await off_the_loop(page, reply.whole, visitor, game=game, **reply.context)
    html = await off_the_loop(render, reply.template, game=game, **reply.context)
    return Response({"html": str(html)}, cookies=[visitor.cookie])


def _state_visited_from(request: AnyRequest, game_id: str) -> Any:
    """The pages work without it, so a table that has gone is passed over."""
    if code := request.query_params.get("for"):
        with suppress(NoSuchTableError):
            table = view_at(request, code)
            if table.plugin.id == game_id and not table.in_lobby:
                return table.position.state
    return None
