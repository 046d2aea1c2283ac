"""Puts the server together."""

from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.exceptions import HTTPException, InternalServerException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme, Server
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp, ControllerRouterHandler

from warptable.engine.errors import WarptableError
from warptable.kit.files import LARGEST_FILE
from warptable.kit.registry import all_plugins
from warptable.tables.store import Store
from warptable.web import manual
from warptable.web.addresses import Network
from warptable.web.form_replies import FormReplies
from warptable.web.guard import Guard
from warptable.web.instances import Instance
from warptable.web.live_tables import LiveTables
from warptable.web.media_types import overrule_the_systems_types
from warptable.web.passphrase import Passphrase
from warptable.web.refusals import apologise, no_such_file, refuse
from warptable.web.routes import (
    actions,
    api,
    chances,
    computer,
    game_pages,
    help_pages,
    home,
    lab,
    live,
    lobby,
    pictures,
    printing,
    reported_results,
    set_up,
    table,
    transfers,
)
from warptable.web.routes.clubs import routes as clubs
from warptable.web.routes.passphrase import (
    PassphraseNeededError,
    ask_for_passphrase,
    give_passphrase,
    passphrase_guard,
)
from warptable.web.routes.requests import ROOM_FOR_A_FORM
from warptable.web.server_controls import ServerControls
from warptable.web.sub_path import SubPath


def create_app(
    store: Store,
    network: Network,
    passphrase: Passphrase | None = None,
    controls: ServerControls | None = None,
    instance: Instance | None = None,
) -> ASGIApp:
    """An app that listens on no port, as in a test, needs no `controls` and no `instance`."""
    live_tables = LiveTables(store, network)
    pages: list[ControllerRouterHandler] = [
        *home.ROUTES,
        *help_pages.ROUTES,
        *clubs.ROUTES,
        *computer.ROUTES,
        give_passphrase,
        *lab.ROUTES,
        *chances.ROUTES,
        *lobby.ROUTES,
        *pictures.ROUTES,
        reported_results.drop_replay,
        *set_up.ROUTES,
        *table.ROUTES,
        *transfers.ROUTES,
        actions.act,
        live.watch,
        live.check_connection,
        printing.print_view,
        game_pages.game_page,
    ]
    app = Litestar(
        [
            *api.ROUTES,
            *clubs.API_ROUTES,
            reported_results.send_reading,
            reported_results.check_readings,
            Router("/", route_handlers=pages, include_in_schema=False),
            *_static(),
        ],
        state=State(
            {
                "live_tables": live_tables,
                "network": network,
                "passphrase": passphrase,
                "controls": controls,
                "instance": instance,
            }
        ),
        guards=[passphrase_guard],
        lifespan=[live_tables.running],
        exception_handlers={
            PassphraseNeededError: ask_for_passphrase,
            WarptableError: refuse,
            HTTPException: refuse,
            Exception: apologise,
        },
        request_max_body_size=LARGEST_FILE + ROOM_FOR_A_FORM,
        logging_config=None,
        openapi_config=OpenAPIConfig(
            title="Warptable",
            version=version("warptable"),
            path="/api",
            servers=[Server(url=network.sub_path or "/")],
            render_plugins=[JsonRenderPlugin()],
            use_handler_docstrings=True,
            components=Components(
                security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}
            ),
        ),
    )
    return SubPath(FormReplies(Guard(app, network)), app, network.sub_path)


def _static() -> list[Router]:
    overrule_the_systems_types()
    folders = {
        f"games/{plugin.id}": folder
        for plugin in all_plugins()
        if (folder := plugin.file("screens", "static"))
    }
    folders["shell"] = Path(str(files("warptable.web"))) / "static"
    folders["manual"] = manual.PICTURES
    return [
        create_static_files_router(
            f"/static/{path}",
            [folder],
            name=path,
            exception_handlers={ValueError: no_such_file, InternalServerException: no_such_file},
        )
        for path, folder in folders.items()
    ]
