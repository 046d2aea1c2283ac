"""Importing on the home page, and a table's downloads."""

from functools import partial
from typing import Any

from anyio import to_thread
from litestar import Response, get, post
from litestar.datastructures import UploadFile
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from warptable.clubs.club_file import is_a_club
from warptable.engine.errors import WarptableError
from warptable.engine.wording import quote
from warptable.kit.files import FileError
from warptable.tables import hosting
from warptable.tables.model import Table
from warptable.tables.transfers.archive import ENDING, LARGEST_BUNDLE
from warptable.tables.transfers.exporting import Exported, Form
from warptable.tables.transfers.replaying import read_record_or_bundle
from warptable.web.responses import download, page
from warptable.web.routes.api import WARNING_HEADER
from warptable.web.routes.requests import (
    ROOM_FOR_A_FORM,
    AnyRequest,
    fields_of,
    live_tables_of,
    table_at,
)
from warptable.web.visitor import Visitor


@post("/import", status_code=200, request_max_body_size=LARGEST_BUNDLE + ROOM_FOR_A_FORM)
async def import_file(request: AnyRequest) -> Response[dict[str, str]]:
    """Import a record, a bundle or a club. The page makes up a `ticket`, to ask for progress."""
    visitor, live_tables = Visitor.of(request), live_tables_of(request)
    live_tables.new_tables.spend(visitor.client)
    sent = dict(await fields_of(request))
    if not isinstance(upload := sent.get("record"), UploadFile):
        raise FileError("Choose a record or a bundle to import.")
    read = partial(read_record_or_bundle, dice=hosting.read_dice(sent.get("dice", "table")))
    transfers, ticket = live_tables.transfers, _ticket(request)
    try:
        if await to_thread.run_sync(is_a_club, upload.file):
            club = await transfers.import_club(upload.file, visitor.browser, ticket)
            return Response({"go": f"/c/{club.code}"}, cookies=[visitor.cookie])
        table = await transfers.import_file(upload.file, read, visitor.browser, ticket)
    except WarptableError as error:
        raise error.reworded(f"{quote(upload.filename)} was not imported. {error}") from error
    return Response({"go": f"/t/{table.code}"}, cookies=[visitor.cookie])


@get("/import/progress")
async def import_progress(request: AnyRequest) -> dict[str, object]:
    if not (progress := live_tables_of(request).transfers.progress.get(_ticket(request))):
        raise NotFoundException
    doing, share = progress.now()
    return {"doing": doing, "share": share}


@get("/t/{code:str}/bundle")
async def download_bundle(request: AnyRequest, code: FromPath[str]) -> Response[bytes]:
    table, bundle = await _export(request, code, "bundle")
    return download(f"{table.game_id}-{table.code}{ENDING}", bundle.saved)


@get("/t/{code:str}/record")
async def download_record(request: AnyRequest, code: FromPath[str]) -> Response[Any]:
    """Someone browsing is told first if it could not be imported again whole."""
    table, (saved, warning) = await _export(request, code, "record")
    is_browsing = "text/html" in request.headers.get("accept", "")
    reply: Response[Any] = download(f"{table.game_id}-{table.code}.json", saved)
    if warning and is_browsing and "anyway" not in request.query_params:
        reply = page("long-record.html", Visitor.of(request), code=table.code, warning=warning)
    if warning:
        reply.set_header(WARNING_HEADER, warning)
    return reply


async def _export(request: AnyRequest, code: str, form: Form) -> tuple[Table, Exported]:
    table, tokens = table_at(request, code)
    hosting.must_be_able_to_export(table, tokens)
    return table, await live_tables_of(request).transfers.export(table.code, form)


def _ticket(request: AnyRequest) -> tuple[str, str]:
    return Visitor.of(request).browser, request.query_params.get("ticket", "")


ROUTES = [import_file, import_progress, download_bundle, download_record]
