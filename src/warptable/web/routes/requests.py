"""What every route starts by reading."""

from typing import Any, TypeAlias

from litestar import Request
from litestar.datastructures import UploadFile
from litestar.exceptions import ClientException, NotFoundException

from warptable.engine.capabilities.commands import is_command
from warptable.engine.errors import SetupError, WarptableError
from warptable.kit.forms import Form, Upload
from warptable.kit.plugin import Plugin
from warptable.kit.registry import find_plugin, presenter_for
from warptable.tables.model import Table
from warptable.tables.secrets import position_for
from warptable.tables.tokens import Actor, read_code
from warptable.tables.views import TableView
from warptable.web.form_replies import receive_form
from warptable.web.live_tables import LiveTables
from warptable.web.visitor import Connection, Visitor

AnyRequest: TypeAlias = Request[Any, Any, Any]

ROOM_FOR_A_FORM = 64 * 1024


def live_tables_of(connection: Connection) -> LiveTables:
    live_tables: LiveTables = connection.app.state.live_tables
    return live_tables


async def fields_of(request: AnyRequest) -> list[tuple[str, Any]]:
    """A form's fields, with its files still unread."""
    try:
        return list((await request.form()).items())
    except WarptableError:
        raise
    except (ValueError, LookupError):
        raise ClientException("The form cannot be read.") from None


async def form_of(request: AnyRequest) -> Form:
    fields = await fields_of(request)
    form = receive_form(request.scope, [field for field in fields if isinstance(field[1], str)])
    for name, file in fields:
        if isinstance(file, UploadFile) and file.filename:
            form.uploads[name] = Upload(file.filename, await file.read())
    return form


def table_at(request: AnyRequest, typed: str) -> tuple[Table, list[str]]:
    """The table that a path names, and this browser's tokens for it."""
    visitor, live_tables, code = Visitor.of(request), live_tables_of(request), read_code(typed)
    tokens = live_tables.tokens(visitor, code)
    return live_tables.find(visitor, code, tokens), tokens


def view_at(request: AnyRequest, typed: str) -> TableView:
    """The table that a path names, as this browser may know it."""
    table, tokens = table_at(request, typed)
    return TableView(table, Actor.at(table, tokens).viewer)


def warn_of(table: Table, tokens: list[str], form: Form, given: object) -> None:
    """Ask first, if the game says that this command would replace or lose something."""
    actor = Actor.at(table, tokens)
    if is_command(given) and not form.is_confirmed and not actor.only_watches:
        seen = position_for(table.position, actor.viewer)
        form.ask_first(presenter_for(seen.game, actor.viewer).warning(seen.state, given))


def game_at(game_id: str) -> Plugin:
    """The game that a path names."""
    try:
        return find_plugin(game_id)
    except SetupError:
        raise NotFoundException from None
