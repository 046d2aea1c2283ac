"""Uploading pictures to a table, and what its pages ask for between answers."""

from http import HTTPStatus

from litestar import Response, get, post
from litestar.datastructures import UploadFile
from litestar.exceptions import ClientException, NotFoundException
from litestar.params import FromPath
from litestar.types import ReceiveMessage
from msgspec import json

from warptable.engine.capabilities.secrets import Viewer
from warptable.engine.wording import whole_number
from warptable.kit.files import LARGEST_FILE, MEBIBYTE
from warptable.kit.forms import Form, Upload
from warptable.kit.pictures import LARGEST_UPLOAD
from warptable.tables import pictures, play
from warptable.tables.model import Table
from warptable.tables.tokens import Actor, read_code
from warptable.tables.transaction import Transaction
from warptable.web.form_replies import receive_form
from warptable.web.refusals import TooLargeError
from warptable.web.routes.requests import (
    ROOM_FOR_A_FORM,
    AnyRequest,
    fields_of,
    live_tables_of,
    table_at,
    warn_of,
)
from warptable.web.visitor import Visitor

LARGEST_FROM_A_GUEST = 32 * MEBIBYTE
KEPT_FOR_A_YEAR = "private, max-age=31536000, immutable"


@post("/t/{code:str}/upload", status_code=200, request_max_body_size=None)
async def upload(request: AnyRequest, code: FromPath[str]) -> Response[dict[str, str]]:
    """Play the command that a game makes of some files, and keep their pictures with it."""
    live_tables, (table, tokens) = live_tables_of(request), table_at(request, code)
    if not (read := table.plugin.read_upload):
        raise NotFoundException
    actor = Actor.at(table, tokens)
    actor.must_take_part()
    play.must_have_started(table)
    _limit_body(request, LARGEST_UPLOAD if actor.is_host else LARGEST_FROM_A_GUEST)
    form, files = await _form_and_files(request)
    uploaded = await live_tables.uploads.read(read, form, {n: f.file for n, f in files.items()})
    warn_of(table, tokens, form, uploaded.command)

    def play_and_keep(db: Transaction) -> Table:
        played = play.answer(db, table.code, tokens, table.seq, uploaded.command, follow_up=True)
        pictures.add(db, played, uploaded.pictures)
        return played

    await live_tables.change(table.code, play_and_keep)
    return Response({}, cookies=[Visitor.of(request).cookie])


@get("/t/{code:str}/picture/{name:str}")
async def picture(request: AnyRequest, code: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    live_tables, (table, viewer) = live_tables_of(request), _table_and_viewer(request, code)
    cutout = await live_tables.lookups.picture(table, viewer, _step(request, table), name)
    if cutout is None or (webp := await live_tables.cutouts.webp(table.code, cutout)) is None:
        # A page of refusal for each tile would be rendered for nobody.
        return Response(b"", status_code=HTTPStatus.NOT_FOUND, media_type="text/plain")
    return Response(webp, media_type="image/webp", headers={"cache-control": KEPT_FOR_A_YEAR})


@get("/t/{code:str}/preview")
async def preview(request: AnyRequest, code: FromPath[str]) -> Response[bytes]:
    table, viewer = _table_and_viewer(request, code)
    query = Form(list(request.query_params.multi_items()))
    if (found := await live_tables_of(request).lookups.preview(table, viewer, query)) is None:
        raise NotFoundException
    return Response(json.encode(found), media_type="application/json")


def _table_and_viewer(request: AnyRequest, typed: str) -> tuple[Table, Viewer]:
    visitor, live_tables, code = Visitor.of(request), live_tables_of(request), read_code(typed)
    tokens = live_tables.tokens(visitor, code)
    table = live_tables.find(visitor, code, tokens, live_tables.lookups.table)
    if table.in_lobby:
        raise NotFoundException
    is_a_tv = request.query_params.get("view") == "tv"
    return table, Actor.at(table, () if is_a_tv else tokens).viewer


def _step(request: AnyRequest, table: Table) -> int:
    """As for a page that looks back, an undone step is never shown."""
    step = whole_number(request.query_params.get("at", str(table.step)))
    if isinstance(step, str):
        raise ClientException('"at" is not a number.')
    return max(0, min(step, table.step))


def _limit_body(request: AnyRequest, most: int) -> None:
    """Litestar has one limit for a route, and this one depends on who asks."""
    receive, received = request.receive, 0

    def check(size: int) -> None:
        if size > most + ROOM_FOR_A_FORM:
            raise TooLargeError(f"That is larger than {most // MEBIBYTE} MiB.")

    async def counting() -> ReceiveMessage:
        nonlocal received
        message = await receive()
        if message["type"] == "http.request":
            check(received := received + len(message.get("body", b"")))
        return message

    check(request.content_length or 0)
    request.receive = counting


async def _form_and_files(request: AnyRequest) -> tuple[Form, dict[str, UploadFile]]:
    """The files are left unread, and the form has only their names."""
    fields = await fields_of(request)
    texts = [field for field in fields if isinstance(field[1], str)]
    if sum(len(text) for _, text in texts) > LARGEST_FILE:
        raise TooLargeError(f"The form has more than {LARGEST_FILE // MEBIBYTE} MiB of text.")
    form = receive_form(request.scope, texts)
    files = {name: file for name, file in fields if isinstance(file, UploadFile) and file.filename}
    form.uploads = {name: Upload(file.filename, b"") for name, file in files.items()}
    return form, files


ROUTES = [upload, picture, preview]
