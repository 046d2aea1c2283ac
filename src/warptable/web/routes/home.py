"""The home page, joining by code, and the rulebooks."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath
from litestar.response import Redirect

from warptable.clubs.model import CODE_LENGTH as CLUB_CODE_LENGTH
from warptable.commentary.log import status_of
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.kit.registry import all_plugins
from warptable.kit.rulebook import rulebook_html
from warptable.tables import hosting
from warptable.tables.errors import StoreError
from warptable.tables.model import Table
from warptable.tables.tokens import Actor, read_code
from warptable.tables.transaction import Transaction
from warptable.tables.views import TableView
from warptable.web.host_computer import is_host_computer
from warptable.web.responses import page
from warptable.web.routes.club_requests import club_at, clubs_for_home
from warptable.web.routes.passphrase import is_unlocked
from warptable.web.routes.requests import AnyRequest, game_at, live_tables_of, table_at
from warptable.web.visitor import Visitor

TABLES_A_PAGE = 12


@get("/")
async def home(request: AnyRequest) -> Response[str]:
    visitor = Visitor.of(request)
    skip = _tables_to_skip(request, "older")
    with live_tables_of(request).store.reading() as db:
        codes = db.browser_codes(visitor.browser)
        saved = list(_saved_tables(db, visitor, codes[skip : skip + TABLES_A_PAGE]))
        deleted = list(_deleted_tables(db, visitor, of_anyone=_may_host_any(request)))
    more = skip + TABLES_A_PAGE if len(codes) > skip + TABLES_A_PAGE else None
    return page(
        "home.html",
        visitor,
        games=all_plugins(),
        saved=saved,
        more=more,
        deleted=deleted,
        clubs=clubs_for_home(request, of_anyone=_may_host_any(request)),
        computer=_host_computer(request, visitor),
    )


@post("/t/{code:str}/restore", status_code=200)
async def restore(request: AnyRequest, code: FromPath[str]) -> Response[dict[str, str]]:
    visitor, live_tables, code = Visitor.of(request), live_tables_of(request), read_code(code)

    def bring_back(db: Transaction) -> Table:
        if _may_host_any(request) and code in db.deleted():
            db.give_token(visitor.browser, code, db.deleted_table(code).host_token)
        return hosting.restore(db, code, db.tokens(visitor.browser, code))

    await live_tables.change(code, bring_back)
    live_tables.followers.refresh()
    return Response({"go": f"/t/{code}"}, cookies=[visitor.cookie])


@get("/join")
async def join_by_code(request: AnyRequest) -> Redirect:
    typed = request.query_params.get("code", "")
    if len(read_code(typed)) == CLUB_CODE_LENGTH:
        return Redirect(f"/c/{club_at(request, typed).code}")
    table, _ = table_at(request, typed)
    return Redirect(f"/t/{table.code}")


@get("/rules/{game_id:str}")
async def rulebook(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    game = game_at(game_id)
    return page("rulebook.html", Visitor.of(request), game=game, rulebook=rulebook_html(game))


def _tables_to_skip(request: AnyRequest, name: str) -> int:
    typed = request.query_params.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) < 10 else 0


def _may_host_any(request: AnyRequest) -> bool:
    return is_host_computer(request.scope, live_tables_of(request).network) and is_unlocked(request)


def _host_computer(request: AnyRequest, visitor: Visitor) -> dict[str, Any] | None:
    """What the host's own computer is shown besides. A table's code lets anyone watch it."""
    live_tables, skip = live_tables_of(request), _tables_to_skip(request, "others")
    if not is_host_computer(request.scope, live_tables.network):
        return None
    unhosted = []
    with live_tables.store.reading() as db:
        hosted = db.hosted_codes(visitor.browser)
        codes = [code for code in db.codes() if code not in hosted] if is_unlocked(request) else []
        for code in codes[skip : skip + TABLES_A_PAGE]:
            with suppress(StoreError):  # A damaged table cannot be hosted.
                unhosted.append(TableView(db.table(code), ANYBODY))
    more = skip + TABLES_A_PAGE if len(codes) > skip + TABLES_A_PAGE else None
    return {
        "network": live_tables.network,
        "is_locked": not is_unlocked(request),
        "unhosted": unhosted,
        "more": more,
    }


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


def _deleted_tables(
    db: Transaction, visitor: Visitor, *, of_anyone: bool
) -> Iterator[dict[str, Any]]:
    for code, until in db.deleted(None if of_anyone else visitor.browser).items():
        with suppress(StoreError):
            table = db.deleted_table(code)
            if of_anyone or Actor.at(table, db.tokens(visitor.browser, code)).is_host:
                yield {"table": TableView(table, ANYBODY), "until": until}


ROUTES = [home, restore, join_by_code, rulebook]
