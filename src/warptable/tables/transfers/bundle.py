"""What a bundle holds: a record, and what a record leaves out. docs/api.md has the format."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from warptable.engine.capabilities.roster import seat_called
from warptable.engine.errors import RecordError, SetupError
from warptable.engine.lenient import must_not_be_newer, read_as
from warptable.engine.names import read_name
from warptable.engine.records import Record, read_record
from warptable.engine.wording import listing, quote
from warptable.kit.files import MEBIBYTE, FileError, naming, parse_json, read_json, read_text
from warptable.kit.pictures import check_prepared, named_in
from warptable.tables.errors import TableError
from warptable.tables.line_up import must_be_a_colour, must_have_bot
from warptable.tables.model import Dice, Seat, Table
from warptable.tables.transfers import archive
from warptable.tables.transfers.archive import LARGEST_PARTS, RECORD_FILE, TABLE_FILE

FORMAT = 1
MOST_ANSWERS = 1_000_000
MOST_VALUES = 10_000_000
"""Tiny values take twenty times their size once they are parsed, so they are counted first."""


class BundledSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    colour: str
    bot: str | None = None


class Setting(Struct, frozen=True, kw_only=True):
    """The table that a game was played at. It has no token, seed or saved state."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    name: str = ""
    dice: Dice
    seats: tuple[BundledSeat, ...]

    @classmethod
    def of(cls, table: Table) -> Self:
        seats = (
            BundledSeat(seat.name, seat.colour, seat.bot if seat.is_a_bots else None)
            for seat in table.seats
        )
        return cls(format=FORMAT, name=table.title, dice=table.dice, seats=tuple(seats))

    def applied_to(self, table: Table) -> Table:
        """The table that the record made, with this name and these seats."""
        seated = [seat_called([seat.name for seat in self.seats], name) for name in table.names]
        if None in seated or len(self.seats) != len(table.seats):
            players = listing(map(quote, table.names)) or "nobody"
            raise SetupError(f"Its {TABLE_FILE} must have a seat for each player: {players}.")
        bundled = (self.seats[number] for number in seated if number is not None)
        seats = (_seat(table, *pair) for pair in zip(table.seats, bundled, strict=True))
        return table.but(title=self.name, seats=tuple(seats))


class Bundle(NamedTuple):
    setting: Setting
    record: Record
    pictures: dict[str, bytes]


def write_bundle(table: Table, record: bytes, pictures: Iterable[tuple[str, bytes]]) -> bytes:
    """It never writes one that `read_bundle` would refuse."""
    if excess := _excess(record, table.step):
        raise TableError(
            f"This table has {excess}, which is more than a bundle holds. "
            "To keep it or move it, use `warptable backup`."
        )
    setting = msgspec.json.format(msgspec.json.encode(Setting.of(table)))
    return archive.pack(setting + b"\n", record, pictures)


def read_bundle(saved: bytes) -> Bundle:
    """It may lack pictures that its record names. Any that the record does not name are dropped."""
    table, record, pictures = archive.unpack(saved)
    with naming(TABLE_FILE):
        setting = _read_setting(read_json(table))
    if excess := _excess(record):
        raise RecordError(f"Its record has {excess}.")
    with naming(RECORD_FILE):
        text = read_text(record, LARGEST_PARTS[RECORD_FILE])
        named = named_in(text.encode(), pictures) if pictures else []
        answers = read_record(parse_json(text), MOST_ANSWERS)
    for picture_id in named:
        _check_picture(picture_id, pictures[picture_id])
    return Bundle(setting, answers, {picture_id: pictures[picture_id] for picture_id in named})


def _check_picture(picture_id: str, saved: bytes) -> None:
    try:
        check_prepared(picture_id, saved)
    except FileError as error:
        name = archive.picture_file(picture_id)
        raise FileError(f"{name}: {error} Without it, the rest can be imported.") from None


def _read_setting(data: object) -> Setting:
    must_not_be_newer(data, FORMAT, "bundle")
    setting = read_as(Setting, data)
    for seat in setting.seats:
        must_be_a_colour(seat.colour)
    return replace(setting, name=setting.name and read_name(setting.name, "table's name"))


def _seat(table: Table, seat: Seat, bundled: BundledSeat) -> Seat:
    if not bundled.bot:
        return replace(seat, colour=bundled.colour)
    bots = table.plugin.bots
    must_have_bot(table.plugin, bundled.bot, bots.by_name if bots else ())
    return Seat(seat.name, bundled.colour, "bot", bot=bundled.bot)


def _excess(record: bytes, answers: int = 0) -> str:
    if answers > MOST_ANSWERS:
        return f"over {MOST_ANSWERS:,} answers"
    if len(record) > (most := LARGEST_PARTS[RECORD_FILE]):
        return f"over {most // MEBIBYTE} MiB of answers"
    if sum(map(record.count, b",[{")) > MOST_VALUES:
        return f"over {MOST_VALUES:,} commas and brackets"
    return ""
