"""Reported results: readings that a program sends, and files dropped on a table's page."""

from functools import partial
from typing import Any

import msgspec
from litestar import get, post
from litestar.params import FromPath

from warptable.engine.errors import MalformedAnswerError
from warptable.kit.files import MEBIBYTE
from warptable.tables import chains, reported_results
from warptable.tables.model import Table
from warptable.tables.tokens import read_code
from warptable.tables.transaction import Transaction
from warptable.web.routes.api import GUESSING, NO_TABLE, NOT_JSON, body_of, find, must_bear_a_token
from warptable.web.routes.requests import AnyRequest, form_of, live_tables_of, table_at
from warptable.web.routes.schemas import Received, responses

LARGEST_REPLAY = 32 * MEBIBYTE


@post(
    "/api/tables/{code:str}/readings",
    status_code=200,
    operation_id="send_reading",
    security=[{"token": []}],
    responses=responses(
        200,
        Received,
        when_400=NOT_JSON,
        when_401="No token was given.",
        when_403="The token may not send readings.",
        when_404=NO_TABLE,
        when_422="It is no reading, or this game takes none.",
        when_429=GUESSING,
    ),
)
async def send_reading(request: AnyRequest, code: FromPath[str]) -> Received:
    """Report a match, as `warptable slippi read --json` prints it. It follows rematches."""
    table = _watched(request, code)
    try:
        reading = msgspec.convert(
            await body_of(request), reported_results.source_at(table).reading_type, str_keys=True
        )
    except (msgspec.ValidationError, UnicodeError) as error:
        raise MalformedAnswerError(f"That is no reading of a result: {error}") from None
    return await _receive(request, table, reading)


@get("/api/tables/{code:str}/readings", operation_id="check_readings", security=[{"token": []}])
async def check_readings(request: AnyRequest, code: FromPath[str]) -> Received:
    """Check that the token can send readings, and that the table takes them."""
    table = _watched(request, code)
    reported_results.source_at(table)
    return Received("ready", f"Table {table.code} is listening: {table.heading}.", table.code)


@post("/t/{code:str}/replay", status_code=200, request_max_body_size=LARGEST_REPLAY)
async def drop_replay(request: AnyRequest, code: FromPath[str]) -> dict[str, str]:
    """Read a file that was dropped on the page. Only its bytes are used, and never its name."""
    table, tokens = table_at(request, code)
    reported_results.must_be_able_to_send(table, tokens)
    read = partial(
        reported_results.source_at(table).read_file, (await form_of(request)).upload("replay").saved
    )
    reading = await live_tables_of(request).lab.run(read)
    return {"said": (await _receive(request, table, reading)).detail}


def _watched(request: AnyRequest, code: str) -> Table:
    with live_tables_of(request).store.reading() as db:
        code = chains.current(db, read_code(code)) or code
    table = find(request, code)
    reported_results.must_be_able_to_send(table, must_bear_a_token(request))
    return table


async def _receive(request: AnyRequest, table: Table, reading: Any) -> Received:
    received = []

    def receive(db: Transaction) -> Table:
        changed, receipt = reported_results.receive(db, table.code, reading)
        received.append(Received(*receipt, table.code))
        return changed

    await live_tables_of(request).change(table.code, receive)
    return received[0]
