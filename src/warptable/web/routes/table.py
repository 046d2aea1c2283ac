"""A table's pages."""

from typing import Any

from anyio import to_thread
from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import Redirect

from warptable.clubs.playing import lead
from warptable.clubs.storage import club_of
from warptable.kit.forms import Form
from warptable.kit.registry import presenter_for
from warptable.tables import chains, pictures
from warptable.tables.model import Table
from warptable.tables.play import must_have_started
from warptable.tables.secrets import position_for
from warptable.tables.tokens import Actor, read_code
from warptable.web.host_computer import is_host_computer
from warptable.web.overlay import overlay_classes
from warptable.web.responses import download, page
from warptable.web.routes.log import whole_log
from warptable.web.routes.requests import AnyRequest, live_tables_of, table_at, view_at
from warptable.web.screen import Place, Screen, TablesClub, View, actor_at
from warptable.web.snapshot import Snapshot
from warptable.web.visitor import Visitor


@get("/t/{code:str}")
async def own_screen(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return await _following(request, code, "own")


@get("/t/{code:str}/tv")
async def tv(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return await _following(request, code, "tv")


@get("/t/{code:str}/overlay")
async def overlay(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return await _following(request, code, "overlay")


@get("/t/{code:str}/key")
async def key(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    """The page that redeems a link. The token follows a `#`, so it is in no request or log."""
    table = view_at(request, code)
    return page("key.html", Visitor.of(request), heading=table.heading, home=f"/t/{table.code}")


@get("/t/{code:str}/file")
async def download_file(request: AnyRequest, code: FromPath[str]) -> Response[bytes]:
    table, tokens = table_at(request, code)
    must_have_started(table)
    viewer = Actor.at(table, tokens).viewer
    position = position_for(table.position, viewer)
    presenter, name = presenter_for(position.game, viewer), request.query_params.get("name", "")

    def read_picture(picture_id: str) -> bytes | None:
        with live_tables_of(request).store.reading() as db:
            return pictures.read(db, table.code, picture_id)

    file = await to_thread.run_sync(presenter.download, position.state, name, read_picture)
    if file is None:
        raise NotFoundException
    return download(*file)


@get("/t/{code:str}/panel/{name:str}")
async def panel(request: AnyRequest, code: FromPath[str], name: FromPath[str]) -> Response[Any]:
    """Something to read or fill in beside the game. With no script, it is a page of its own."""
    table, query = table_at(request, code)[0], Form(list(request.query_params.multi_items()))
    must_have_started(table)
    screen = _screen_at(request, table, "tv" if query.get("view") == "tv" else "own")
    snapshot = screen.snapshot
    if not (found := snapshot.presenter.panel(snapshot.position.state, name, query)):
        raise NotFoundException
    html = screen.render(found.template, **found.context)
    if request.headers.get("accept") == "application/json":
        return Response({"html": str(html)})
    return page("panel.html", Visitor.of(request), table=snapshot.table, panel=html)


async def _following(request: AnyRequest, typed: str, view: View) -> Response[str]:
    """A TV's or an overlay's address is typed in once, so it leads to wherever everyone is.

    Anyone else may be looking back, and is led away only from a table that has been deleted.
    """
    live_tables, visitor, code = live_tables_of(request), Visitor.of(request), read_code(typed)
    with live_tables.store.reading() as db:
        leads_to, is_deleted = lead(db, code), chains.is_gone(db, code)
    if leads_to not in ("", f"t/{code}") and (is_deleted or view != "own"):
        live_tables.wrong_codes.check(visitor.client)
        path = f"/{leads_to}" if view == "own" else f"/{leads_to}/{view}"
        return Redirect(path, query_params=request.query_params)
    if is_deleted and view == "overlay":
        live_tables.wrong_codes.check(visitor.client)
        return page("empty-overlay.html", visitor, detail="")
    return await _screen(request, table_at(request, code)[0], view)


async def _screen(request: AnyRequest, table: Table, view: View) -> Response[str]:
    screen = _screen_at(request, table, view)
    await screen.snapshot.prepare()
    look = overlay_classes(request.query_params) if view == "overlay" else ""
    shown, visitor = screen.snapshot.table, Visitor.of(request)
    return page("table.html", visitor, screen=screen, table=shown, view=view, look=look)


def _screen_at(request: AnyRequest, table: Table, view: View) -> Screen:
    live_tables = live_tables_of(request)
    browser = Visitor.of(request).browser
    is_own = is_host_computer(request.scope, live_tables.network)
    with live_tables.store.reading() as db:
        table = db.table(table.code)
        club = TablesClub.of(club_of(db, table.code), browser)
        console = live_tables.consoles.view(table)
        place = Place(is_own, lead=lead(db, table.code), club=club, console=console)
        actor = actor_at(db, table, view, browser)
        snapshot = Snapshot(db, table, actor.viewer)
        return Screen(db, table, snapshot, live_tables.network, view, actor, place=place)


ROUTES = [own_screen, tv, overlay, key, download_file, panel, whole_log]
