"""The home page, joining by code, and the rulebooks."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath
from litestar.response import Redirect

from warptable.commentary.log import status_of
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.kit.registry import all_plugins
from warptable.kit.rulebook import rulebook_html
from warptable.tables import hosting
from warptable.tables.errors import StoreError
from warptable.tables.tokens import Actor, read_code
from warptable.tables.transaction import Transaction
from warptable.tables.views import TableView
from warptable.web.routes.requests import AnyRequest, game_at, live_tables_of, table_at
from warptable.web.templating import page
from warptable.web.visitor import Visitor

TABLES_A_PAGE = 12


@get("/")
async def home(request: AnyRequest) -> Response[str]:
    visitor = Visitor.of(request)
    older = request.query_params.get("older", "")
    skip = int(older) if older.isdecimal() and len(older) < 10 else 0
    with live_tables_of(request).store.reading() as db:
        codes = db.browser_codes(visitor.browser)
        saved = list(_saved_tables(db, visitor, codes[skip : skip + TABLES_A_PAGE]))
        deleted = list(_deleted_tables(db, visitor))
    more = skip + TABLES_A_PAGE if len(codes) > skip + TABLES_A_PAGE else None
    return page("home.html", visitor, games=all_plugins(), saved=saved, more=more, deleted=deleted)


@post("/t/{code:str}/restore", status_code=200)
async def restore(request: AnyRequest, code: FromPath[str]) -> dict[str, str]:
    visitor, live_tables, code = Visitor.of(request), live_tables_of(request), read_code(code)
    tokens = live_tables.tokens(visitor, code)
    await live_tables.change(code, lambda db: hosting.restore(db, code, tokens))
    return {"go": f"/t/{code}"}


@get("/join")
async def join_by_code(request: AnyRequest) -> Redirect:
    table, _ = table_at(request, request.query_params.get("code", ""))
    return Redirect(f"/t/{table.code}")


@get("/rules/{game_id:str}")
async def rulebook(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    game = game_at(game_id)
    return page("rulebook.html", Visitor.of(request), game=game, rulebook=rulebook_html(game))


def _saved_tables(db: Transaction, visitor: Visitor, codes: list[str]) -> Iterator[dict[str, Any]]:
    for code in codes:
        try:
            table = db.table(code)
        except StoreError as error:
            yield {"table": None, "status": str(error)}
            continue
        if not Actor.at(table, db.tokens(visitor.browser, code)).only_watches:
            view = TableView(table, ANYBODY)
            yield {"table": view, "status": status_of(view)}


def _deleted_tables(db: Transaction, visitor: Visitor) -> Iterator[dict[str, Any]]:
    for code, until in db.deleted(visitor.browser).items():
        with suppress(StoreError):
            table = db.deleted_table(code)
            if Actor.at(table, db.tokens(visitor.browser, code)).is_host:
                yield {"table": TableView(table, ANYBODY), "until": until}


ROUTES = [home, restore, join_by_code, rulebook]
