"""The public HTTP API. It knows tokens and ignores cookies."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

import msgspec
from anyio import to_thread
from litestar import MediaType, Response, get, post
from litestar.exceptions import NotAuthorizedException
from litestar.params import FromPath

from warptable.clubs import seating, storage
from warptable.engine.errors import MalformedAnswerError, SetupError, WarptableError
from warptable.engine.records import Record, read_record
from warptable.engine.wording import quote
from warptable.kit.files import FileError, read_json
from warptable.kit.wrong_files import read_record_file
from warptable.tables import hosting, play
from warptable.tables.model import Table
from warptable.tables.secrets import position_for
from warptable.tables.tokens import Actor, read_code
from warptable.tables.transaction import Transaction
from warptable.tables.transfers.replaying import Source, is_quick
from warptable.web.routes.club_requests import club_at
from warptable.web.routes.requests import AnyRequest, live_tables_of
from warptable.web.routes.schemas import NewAnswer, NewTable, Opened, Summary, responses, taking
from warptable.web.visitor import Visitor

NOT_JSON = "The body is not JSON."
NO_TABLE = "No table has this code."
GUESSING = "Too many wrong codes from this address."
WARNING_HEADER = "Warptable-Warning"
SMALL_BODY = 16 * 1024


@post(
    "/api/tables",
    operation_id="open_table",
    operation_class=taking(NewTable),
    responses=responses(
        201,
        Opened,
        when_400=NOT_JSON,
        when_401="The server's passphrase, or the club's token, was not given.",
        when_403="The token is not the club's.",
        when_404="No club has that code.",
        when_422="The record is wrong.",
        when_429="Too many new tables or wrong passphrases from this address.",
    ),
)
async def open_table(request: AnyRequest) -> Opened:
    """Open a table from a record. The token makes its holder the host.

    With `club`, and that club's token, its players are the club's members, or become them.
    """
    live_tables = live_tables_of(request)
    live_tables.new_tables.spend(Visitor.of(request).client)
    body = await request.body()
    club = await _club_named_in(request, body)

    def enter(db: Transaction, table: Table) -> Table:
        return seating.begin_with_members(db, storage.load(db, club), table) if club else table

    source = await to_thread.run_sync(_new_table, body) if len(body) <= SMALL_BODY else None
    if source and is_quick(source.record):
        record, dice = source.record, source.dice
        table = await live_tables.write(lambda db: enter(db, hosting.open_table(db, record, dice)))
    else:
        table = await live_tables.transfers.import_file(BytesIO(body), _new_table, enter=enter)
    if club:
        live_tables.followers.refresh()
        with suppress(WarptableError):  # The table is saved, and its result can wait.
            await to_thread.run_sync(live_tables.histories.derive, club, table.code)
    return Opened(table.code, table.host_token)


@get(
    "/api/tables/{code:str}",
    operation_id="get_summary",
    responses=responses(200, Summary, when_404=NO_TABLE, when_429=GUESSING),
)
async def get_summary(request: AnyRequest, code: FromPath[str]) -> dict[str, Any]:
    """Where the game stands, and the `seq` that the next answer must name."""
    return _summary(find(request, code), _bearer(request))


@get(
    "/api/tables/{code:str}/record",
    operation_id="get_record",
    responses=responses(
        200,
        Record,
        when_403="It has secrets, and the token is not the host's.",
        when_404=NO_TABLE,
        when_422="The game has not started.",
        when_429=GUESSING,
    ),
)
async def get_record(request: AnyRequest, code: FromPath[str]) -> Response[bytes]:
    """The game so far, as a record. A header warns if it is too long to import again."""
    table = find(request, code)
    hosting.must_be_able_to_export(table, _bearer(request))
    saved, warning = await live_tables_of(request).transfers.export(table.code, "compact record")
    headers = {WARNING_HEADER: warning} if warning else None
    return Response(saved, media_type=MediaType.JSON, headers=headers)


@post(
    "/api/tables/{code:str}/answers",
    status_code=200,
    operation_id="answer",
    operation_class=taking(NewAnswer),
    security=[{"token": []}],
    responses=responses(
        200,
        Summary,
        when_400=NOT_JSON,
        when_401="No token was given.",
        when_403="The token may not answer this prompt.",
        when_404=NO_TABLE,
        when_409="The table is no longer at this `seq`.",
        when_422="The rules refuse the answer.",
        when_429=GUESSING,
    ),
)
async def answer(request: AnyRequest, code: FromPath[str]) -> dict[str, Any]:
    """Answer the prompt, or give a command. By the time this returns, it is on disk."""
    table, tokens = find(request, code), must_bear_a_token(request)
    Actor.at(table, tokens).must_take_part()
    try:
        given = msgspec.convert(await body_of(request), NewAnswer)
    except (msgspec.ValidationError, UnicodeError):
        raise MalformedAnswerError(
            'Send an object with a whole number "seq" and, unless the table is to roll, "answer".'
        ) from None
    answered = await live_tables_of(request).change(
        table.code, lambda db: play.answer(db, table.code, tokens, given.seq, given.answer)
    )
    return _summary(answered, tokens)


def must_bear_a_token(request: AnyRequest, whose: str = "table") -> list[str]:
    if not (tokens := _bearer(request)):
        raise NotAuthorizedException(
            f'Send the {whose}\'s token, as "Authorization: Bearer TOKEN".',
            headers={"WWW-Authenticate": "Bearer"},
        )
    return tokens


def _bearer(request: AnyRequest) -> list[str]:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return [token.strip()] if scheme.lower() == "bearer" else []


def find(request: AnyRequest, code: str) -> Table:
    return live_tables_of(request).find(Visitor.of(request), read_code(code), _bearer(request))


async def body_of(request: AnyRequest) -> Any:
    """Read off the event loop, since the first body loads chardet and a large one takes seconds."""
    body = await request.body()
    if len(body) <= SMALL_BODY:
        return await to_thread.run_sync(_read_body, body)
    return await live_tables_of(request).transfers.read(partial(_read_body, body))


def _read_body(body: bytes, read: Callable[[bytes], Any] = read_json) -> Any:
    try:
        return read(body)
    except FileError as error:
        raise FileError(f"The body cannot be read. {error}") from None


async def _club_named_in(request: AnyRequest, body: bytes) -> str:
    """The code of the club that a new table is for, if it is for one and has that club's token."""
    job, is_small = partial(_club_field, body), len(body) <= SMALL_BODY
    named = await (
        to_thread.run_sync(job) if is_small else live_tables_of(request).transfers.read(job)
    )
    if named is None:
        return ""
    if not isinstance(named, str):
        raise SetupError(f'"club" must be a club\'s code, not {quote(named)}.')
    tokens = must_bear_a_token(request, "club")
    club = club_at(request, named, tokens)
    club.must_be_opened_by(tokens)
    return club.code


def _club_field(saved: bytes) -> object:
    body = _read_body(saved, read_record_file)
    return body.get("club") if isinstance(body, dict) else None


def _new_table(saved: bytes) -> Source:
    body = _read_body(saved, read_record_file)
    if isinstance(body, dict):
        body.pop("club", None)
    dice = hosting.read_dice(body.pop("dice", "table") if isinstance(body, dict) else "table")
    return Source(read_record(body), dice)


def _summary(table: Table, tokens: list[str]) -> dict[str, Any]:
    if table.in_lobby:
        players = [{"name": name, "present": True} for name in table.names]
        return msgspec.structs.asdict(Summary(table.game_id, False, [], None, players, table.seq))
    seen = position_for(table.position, Actor.at(table, tokens).viewer)
    return {**seen.summary(), "seq": table.seq}


ROUTES = [open_table, get_summary, get_record, answer]
