"""Serves a game's own pages."""

from random import Random
from typing import Any

from litestar import HttpMethod, Response, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from warptable.kit.pages import Download, Go, Reply, Visit
from warptable.tables.transaction import Transaction
from warptable.tables.user_files import StoredUserFiles
from warptable.web.form_replies import wants_a_page
from warptable.web.routes.requests import AnyRequest, form_of, game_at, live_tables_of
from warptable.web.templating import download, page, render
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

    def visit(db: Transaction) -> Reply:
        files = StoredUserFiles(db, visitor.browser, game.id)
        parts, query = tuple(filter(None, path.split("/"))), dict(request.query_params)
        return pages.visit(Visit(parts, query, form, files, Random()))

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
        return page(reply.template, visitor, game=game, **reply.context)
    if reply.whole and wants_a_page(request.scope):
        return page(reply.whole, visitor, game=game, **reply.context)
    return Response(
        {"html": str(render(reply.template, game=game, **reply.context))}, cookies=[visitor.cookie]
    )
