"""What only the host's own computer may do: let phones join, host any table, watch, and quit."""

from typing import Any

from anyio import to_thread
from litestar import Response, Router, get, post
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath
from litestar.types import ControllerRouterHandler

from warptable.clubs import hosting as club_hosting
from warptable.clubs import storage
from warptable.tables import seats
from warptable.tables.errors import NotAllowedError
from warptable.tables.reported_results import source_at
from warptable.tables.tokens import Actor, read_code
from warptable.tables.transaction import Transaction
from warptable.web.form_replies import wants_a_page
from warptable.web.host_computer import is_host_computer
from warptable.web.instances import PROOF_PATH, Instance, Proof
from warptable.web.listening import remember_choice
from warptable.web.responses import page
from warptable.web.routes.requests import AnyRequest, form_of, live_tables_of, table_at
from warptable.web.server_controls import ServerControls
from warptable.web.templating import render
from warptable.web.visitor import Connection, Visitor


@post("/phones", status_code=200)
async def let_phones_join(request: AnyRequest) -> dict[str, str]:
    live_tables, lan = live_tables_of(request), "on" in await form_of(request)
    await _controls_of(request).set_lan(lan)
    live_tables.subscribers.wake_all()
    remember_choice(live_tables.store.path.parent, lan=lan)
    return {}


@post("/host/{code:str}", status_code=200)
async def host_again(request: AnyRequest, code: FromPath[str]) -> Response[dict[str, str]]:
    """Make this browser a host of the table, as its host link would."""
    visitor, code = Visitor.of(request), read_code(code)
    await live_tables_of(request).change(
        code, lambda db: seats.redeem(db, code, visitor.browser, db.table(code).host_token)
    )
    return Response({"go": f"/t/{code}"}, cookies=[visitor.cookie])


@post("/host-club/{code:str}", status_code=200)
async def host_a_club_again(request: AnyRequest, code: FromPath[str]) -> Response[dict[str, str]]:
    visitor, code = Visitor.of(request), read_code(code)

    def redeem(db: Transaction) -> None:
        club = storage.load(db, code)
        club_hosting.redeem(db, club, visitor.browser, club.token)

    await live_tables_of(request).write(redeem)
    return Response({"go": f"/c/{code}"}, cookies=[visitor.cookie])


@post("/watch/{code:str}", status_code=200)
async def watch_the_console(request: AnyRequest, code: FromPath[str]) -> dict[str, str]:
    """Start or stop the table's watcher. Its form names a folder or an address on this computer."""
    live_tables, form = live_tables_of(request), await form_of(request)
    table, tokens = table_at(request, code)
    Actor.at(table, tokens).must_be_host()
    if "stop" in form:
        live_tables.consoles.stop(table)
        return {}
    # A folder on a share that has gone can take a long time to be refused.
    watcher = await to_thread.run_sync(source_at(table).watcher, form)
    address, data = live_tables.network.local_url, live_tables.store.path.parent
    live_tables.consoles.start(table, watcher, form, address, data)
    return {}


@get("/quit")
async def ask_before_quitting(request: AnyRequest) -> Response[str]:
    return page("quit.html", Visitor.of(request))


@post("/quit", status_code=200)
async def quit_server(request: AnyRequest) -> Response[Any]:
    _controls_of(request).quit()
    if wants_a_page(request.scope):
        return page("stopped-page.html", Visitor.of(request))
    return Response({"html": str(render("stopped.html"))})


@get(PROOF_PATH)
async def prove(request: AnyRequest) -> Proof:
    """Shows a second start that this is its folder's server. The reply is no use to anyone else."""
    instance: Instance = request.app.state.instance
    live_tables, challenge = live_tables_of(request), request.query_params.get("challenge", "")
    return Proof(instance.sign(challenge, live_tables.store.path.parent), live_tables.network.lan)


async def _only_the_host_computer(connection: Connection, _handler: BaseRouteHandler) -> None:
    if not is_host_computer(connection.scope, live_tables_of(connection).network):
        raise NotAllowedError("That can be done only on the computer that runs Warptable.")


def _controls_of(request: AnyRequest) -> ServerControls:
    controls: ServerControls = request.app.state.controls
    return controls


ROUTES: list[ControllerRouterHandler] = [
    prove,
    Router(
        "/computer",
        route_handlers=[
            let_phones_join,
            host_again,
            host_a_club_again,
            watch_the_console,
            ask_before_quitting,
            quit_server,
        ],
        guards=[_only_the_host_computer],
    ),
]
