"""Reported results: readings that a program sends, and files dropped on a table's page."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from litestar import get, post
from litestar.datastructures import UploadFile
from litestar.params import FromPath

from warptable.engine.errors import MalformedAnswerError
from warptable.engine.wording import listing, printable, quote
from warptable.kit.files import MEBIBYTE, FileError
from warptable.kit.watching.watcher import LONGEST_STATUS, ConsoleStatus
from warptable.tables import chains, reported_results
from warptable.tables.errors import TableError
from warptable.tables.model import Table
from warptable.tables.tokens import read_code
from warptable.tables.transaction import Transaction
from warptable.web.refusals import TooLargeError
from warptable.web.routes.api import GUESSING, NO_TABLE, NOT_JSON, body_of, find, must_bear_a_token
from warptable.web.routes.requests import AnyRequest, fields_of, live_tables_of, table_at
from warptable.web.routes.schemas import Received, responses

LARGEST_REPLAY, LARGEST_DROP, MOST_DROPPED = 32 * MEBIBYTE, 128 * MEBIBYTE, 50
_TALLIED = {
    "entered": "entered",
    "offered": "waiting to be confirmed",
    "passed-over": "passed over",
    "repeated": "read already",
}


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
    """Report a result, as a game's watcher does. It follows rematches."""
    table = _watched(request, code)
    try:
        reading = msgspec.convert(
            await body_of(request), reported_results.source_at(table).reading_type, str_keys=True
        )
    except (msgspec.ValidationError, UnicodeError) as error:
        raise MalformedAnswerError(f"That is no reading of a result: {error}") from None
    return (await _receive(request, table, [reading]))[0]


@get("/api/tables/{code:str}/readings", operation_id="check_readings", security=[{"token": []}])
async def check_readings(request: AnyRequest, code: FromPath[str]) -> Received:
    """Check that the token can send readings, and that the table takes them.

    With `console=connected` or `console=missing`, and any words as `about`, the table's screens
    show that for the next few seconds.
    """
    table = _watched(request, code)
    reported_results.source_at(table)
    if console := request.query_params.get("console"):
        about = printable(request.query_params.get("about", "")[:LONGEST_STATUS])
        live_tables_of(request).consoles.hear(table, ConsoleStatus(console == "connected", about))
    words = f"Table {table.code} is listening: {table.heading}."
    return Received("ready", words, table.code, table.game_id, table.step)


@post("/t/{code:str}/replay", status_code=200, request_max_body_size=LARGEST_DROP)
async def drop_replay(request: AnyRequest, code: FromPath[str]) -> dict[str, str]:
    """Read the files that were dropped on the page. Their names only put them in order."""
    table, tokens = table_at(request, code)
    reported_results.must_be_able_to_send(table, tokens)
    read_file = reported_results.source_at(table).read_file
    if read_file is None:
        raise TableError("This table's game takes no results from files.")
    readings = [
        await live_tables_of(request).lab.run(partial(read_file, await file.read()))
        for file in await _dropped_files(request)
    ]
    received = await _receive(request, table, readings, is_dropped=True)
    return {"said": received[0].detail if len(received) == 1 else _tally(received)}


async def _dropped_files(request: AnyRequest) -> list[UploadFile]:
    fields = await fields_of(request)
    files = [file for _, file in fields if isinstance(file, UploadFile) and file.filename]
    if not files:
        raise FileError("Choose a replay to import.")
    if len(files) > MOST_DROPPED:
        raise TooLargeError(f"That is more than {MOST_DROPPED} files. Drop fewer at a time.")
    for file in files:
        if file.file.seek(0, os.SEEK_END) > LARGEST_REPLAY:
            most = LARGEST_REPLAY // MEBIBYTE
            raise TooLargeError(f"{quote(file.filename)} is larger than {most} MiB.")
        file.file.seek(0)
    return sorted(files, key=lambda file: _with_numbers_padded(file.filename))


def _with_numbers_padded(name: str) -> str:
    """So that "game 2" comes before "game 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), Path(name).stem.casefold())


def _tally(received: Sequence[Received]) -> str:
    outcomes = Counter(each.outcome for each in received)
    parts = (f"{outcomes[each]} {words}" for each, words in _TALLIED.items() if outcomes[each])
    return f"Of {len(received)} files: {listing(parts)}."


def _watched(request: AnyRequest, code: str) -> Table:
    with live_tables_of(request).store.reading() as db:
        code = chains.current(db, read_code(code)) or code
    table = find(request, code)
    reported_results.must_be_able_to_send(table, must_bear_a_token(request))
    return table


async def _receive(
    request: AnyRequest, table: Table, readings: Sequence[Any], *, is_dropped: bool = False
) -> list[Received]:
    """All in one transaction."""
    received = []

    def receive(db: Transaction) -> Table:
        for reading in readings:
            changed, receipt = reported_results.receive(
                db, table.code, reading, is_dropped=is_dropped
            )
            received.append(Received(*receipt, table.code, table.game_id, changed.step))
        return changed

    await live_tables_of(request).change(table.code, receive)
    return received
