"""A whole club as one zip: `club.json`, and a bundle for each game. docs/api.md has the format."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Annotated, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from warptable.clubs import model
from warptable.engine.errors import SetupError
from warptable.engine.lenient import must_not_be_newer
from warptable.engine.names import read_name, read_new_players
from warptable.engine.wording import printable
from warptable.kit.file_kinds import CLUB
from warptable.kit.files import LARGEST_FILE, MEBIBYTE, FileError, naming, read_json
from warptable.kit.wrong_files import must_not_be_another_kind
from warptable.tables.errors import TableError
from warptable.tables.line_up import must_be_a_colour
from warptable.tables.transfers.archive import (
    DAMAGE,
    LARGEST_BUNDLE,
    must_be_small_enough,
    must_unpack_small_enough,
    plain_path,
)

FORMAT, ENDING, CLUB_FILE = 1, ".warpclub", "club.json"
MOST_ENTRIES = 10 * model.MOST_TABLES
"""The files inside each game's bundle count too."""
LONGEST_LIST_OF_FILES = 2 * MEBIBYTE
_DAMAGED = "It is not a club's file, or is damaged or cut short. Copy or export it again."

Time = Annotated[int, Meta(ge=0, le=4_000_000_000_000)]
"""In milliseconds since 1970."""


class Member(Struct, frozen=True):
    id: Annotated[int, Meta(ge=1, le=10**9)]
    name: str
    colour: str


class Cup(Struct, frozen=True):
    name: str
    games: Annotated[int, Meta(ge=1, le=model.MOST_GAMES_IN_A_CUP)]
    began: Time


class Season(Struct, frozen=True):
    name: str
    closed: Time


class Preset(Struct, frozen=True):
    game: str
    name: str
    options: dict[str, Any]


class Seat(Struct, frozen=True):
    name: str
    member: Annotated[int, Meta(ge=0, le=10**9)]


class Game(Struct, frozen=True):
    file: str
    seats: tuple[Seat, ...]
    ended: Time = 0
    seconds: Annotated[int, Meta(ge=0, le=10**9)] = 0


class Contents(Struct, frozen=True, kw_only=True):
    """It has no token, and knows no phone."""

    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    code: str = ""
    name: str
    members: Annotated[tuple[Member, ...], Meta(max_length=model.MOST_MEMBERS)] = ()
    cups: Annotated[tuple[Cup, ...], Meta(max_length=model.MOST_CUPS)] = ()
    seasons: Annotated[tuple[Season, ...], Meta(max_length=model.MOST_SEASONS)] = ()
    presets: tuple[Preset, ...] = ()
    games: Annotated[tuple[Game, ...], Meta(max_length=model.MOST_TABLES)] = ()


def pack(contents: Contents, bundles: Iterable[bytes]) -> bytes:
    packed, listed = io.BytesIO(), msgspec.json.encode(contents)
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(CLUB_FILE, listed)
        for game, bundle in zip(contents.games, bundles, strict=True):
            archive.writestr(game.file, bundle, ZIP_STORED)
            if (
                packed.tell() + len(listed) > LARGEST_BUNDLE - MEBIBYTE
                or len(listed) > LARGEST_FILE
            ):
                raise TableError(
                    "This club is too large for one file. To keep or move it, use "
                    "`warptable backup`."
                )
    return packed.getvalue()


def is_a_club(file: IO[bytes]) -> bool:
    """By its opening and the list of files at its end. It is left ready to be read."""
    opening = file.read(4)
    file.seek(max(file.seek(0, io.SEEK_END) - LONGEST_LIST_OF_FILES, 0))
    end = file.read()
    file.seek(0)
    return CLUB.has_signature(opening + end)


class ClubFile:
    """One that is being read. Its limits are checked before anything is unpacked."""

    def __init__(self, saved: bytes) -> None:
        must_be_small_enough(saved, MOST_ENTRIES)
        must_not_be_another_kind(saved, CLUB)
        with _reporting_damage():
            self._zip = ZipFile(io.BytesIO(saved))
        must_unpack_small_enough(self._zip)
        self._entries = {plain_path(entry.filename): entry for entry in self._zip.infolist()}
        lists = [path for path in self._entries if path.name == CLUB_FILE]
        if not lists:  # If its end is lost, the last whole bundle inside it is read as the zip.
            raise FileError(_DAMAGED)
        if len(lists) > 1:
            raise FileError(f"It has {len(lists)} clubs in it. Import one at a time.")
        self._folder = lists[0].parent
        with naming(CLUB_FILE):
            self.contents = _checked(_read_contents(read_json(self.read(CLUB_FILE))))

    def read(self, name: str) -> bytes:
        entry: ZipInfo | None = self._entries.get(self._folder / plain_path(name))
        if not entry:
            raise FileError("It is missing from the club's file.")
        if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise FileError("It has a password, or is compressed in an unusual way. Zip it again.")
        with _reporting_damage(), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)


def _read_contents(data: object) -> Contents:
    must_not_be_newer(data, FORMAT, "club")
    try:
        return msgspec.convert(data, Contents)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise SetupError(f"It is not as an export has it. {printable(str(error))}.") from None


def _checked(contents: Contents) -> Contents:
    members = contents.members
    names = read_new_players([member.name for member in members])
    if len({member.id for member in members}) < len(members):
        raise SetupError("Two members have the same id.")
    if len({plain_path(game.file) for game in contents.games}) < len(contents.games):
        raise SetupError("Two games have the same file.")
    for member in members:
        must_be_a_colour(member.colour)
    cups = (replace(cup, name=read_name(cup.name, "cup's name")) for cup in contents.cups)
    seasons = (replace(s, name=read_name(s.name, "season's name")) for s in contents.seasons)
    return replace(
        contents,
        name=read_name(contents.name, "club's name"),
        members=tuple(replace(m, name=name) for m, name in zip(members, names, strict=True)),
        cups=tuple(sorted(cups, key=lambda cup: cup.began)),
        seasons=tuple(sorted(seasons, key=lambda season: season.closed)),
    )


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE:
        raise FileError(_DAMAGED) from None
