"""A table's pages."""

from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import Redirect

from warptable.kit.registry import presenter_for
from warptable.tables import hosting
from warptable.tables.model import Table
from warptable.tables.play import must_have_started
from warptable.tables.secrets import position_for
from warptable.tables.tokens import Actor
from warptable.web.host_computer import is_host_computer
from warptable.web.overlay import overlay_classes
from warptable.web.routes.log import whole_log
from warptable.web.routes.requests import AnyRequest, live_tables_of, table_at, view_at
from warptable.web.screen import Place, Screen, View, actor_at
from warptable.web.snapshot import Snapshot
from warptable.web.templating import download, page
from warptable.web.visitor import Visitor


@get("/t/{code:str}")
async def own_screen(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return await _screen(request, table_at(request, code)[0], "own")


@get("/t/{code:str}/tv")
async def tv(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return await _unattended_screen(request, table_at(request, code)[0], "tv")


@get("/t/{code:str}/overlay")
async def overlay(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return await _unattended_screen(request, table_at(request, code)[0], "overlay")


@get("/t/{code:str}/key")
async def key(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    """The page that redeems a link. The token follows a `#`, so it is in no request or log."""
    return page("key.html", Visitor.of(request), table=view_at(request, code))


@get("/t/{code:str}/file")
async def download_file(request: AnyRequest, code: FromPath[str]) -> Response[bytes]:
    table, tokens = table_at(request, code)
    must_have_started(table)
    viewer = Actor.at(table, tokens).viewer
    position = position_for(table.position, viewer)
    file = presenter_for(position.game, viewer).download(
        position.state, request.query_params.get("name", "")
    )
    if file is None:
        raise NotFoundException
    return download(*file)


async def _unattended_screen(request: AnyRequest, table: Table, view: View) -> Response[str]:
    """A TV or an overlay. Its address is typed in once, so it follows the rematches."""
    with live_tables_of(request).store.reading() as db:
        latest = hosting.latest_rematch(db, table)
    if latest is not table:
        return Redirect(f"/t/{latest.code}/{view}", query_params=request.query_params)
    return await _screen(request, table, view)


async def _screen(request: AnyRequest, table: Table, view: View) -> Response[str]:
    visitor, live_tables = Visitor.of(request), live_tables_of(request)
    with live_tables.store.reading() as db:
        table = db.table(table.code)
        actor = actor_at(db, table, view, visitor.browser)
        place = Place(is_host_computer(request.scope, live_tables.network))
        screen = Screen(
            db,
            table,
            Snapshot(db, table, actor.viewer),
            live_tables.network,
            view,
            actor,
            place=place,
        )
    await screen.snapshot.prepare()
    look = overlay_classes(request.query_params) if view == "overlay" else ""
    shown = screen.snapshot.table
    return page("table.html", visitor, screen=screen, table=shown, view=view, look=look)


ROUTES = [own_screen, tv, overlay, key, download_file, whole_log]
