"""Taking a whole club out as a file, and bringing one in. Each game travels as a table does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from warptable.clubs import club_file, storage
from warptable.clubs.club_file import ClubFile, Contents
from warptable.clubs.model import CODE_LENGTH, Club, Cup, Member, Season
from warptable.clubs.seating import linked, people_at
from warptable.engine.errors import WarptableError
from warptable.engine.wording import quote
from warptable.kit.files import naming
from warptable.kit.registry import all_plugins, find_plugin, with_stand_ins
from warptable.tables import presets
from warptable.tables.model import Clock, Table
from warptable.tables.store import Store
from warptable.tables.tokens import CODE_ALPHABET, new_token
from warptable.tables.transaction import Transaction, browser_key
from warptable.tables.transfers import archive
from warptable.tables.transfers.exporting import export, reading_apart
from warptable.tables.transfers.moving import move_in
from warptable.tables.transfers.replaying import Report, read_record_or_bundle, replay

Replayed = tuple[Contents, list[Table]]


def export_club(database: Path, code: str) -> bytes:
    """At one moment, on a connection of its own. Lobbies and deleted tables are left out."""
    with reading_apart(database) as reader:
        db = Transaction(reader)
        club, games = storage.load(db, code), dict[str, club_file.Game]()
        for row in sorted(storage.tables_of(db, code), key=lambda row: row.updated):
            if not (table := db.table(row.code)).in_lobby:
                links = linked(club, people_at(table), storage.read_links(row.links))
                games[row.code] = club_file.Game(
                    f"games/{len(games) + 1}-{table.game_id}{archive.ENDING}",
                    tuple(club_file.Seat(*each) for each in links.items()),
                    _milliseconds(table.clock.ended),
                    round(table.clock.seconds),
                )
        contents = Contents(
            format=club_file.FORMAT,
            code=code,
            name=club.name,
            members=tuple(club_file.Member(m.id, m.name, m.colour) for m in club.members),
            cups=tuple(club_file.Cup(c.name, c.games, _milliseconds(c.began)) for c in club.cups),
            seasons=tuple(club_file.Season(s.name, _milliseconds(s.closed)) for s in club.seasons),
            presets=tuple(_presets(db, code)),
            games=tuple(games.values()),
        )
        return club_file.pack(contents, (export(db, each, "bundle").saved for each in games))


def replay_club(saved: bytes, folder: Path, report: Report) -> Replayed:
    """The slow half of an import, which finds anything wrong before the store is touched."""
    file, tables = ClubFile(saved), []
    for preset in file.contents.presets:
        with naming(f"The preset {quote(preset.name)}"):
            with_stand_ins(find_plugin(preset.game), preset.options)
    for number, game in enumerate(games := file.contents.games):
        report(number / len(games))
        with naming(game.file):
            source = read_record_or_bundle(file.read(game.file), "table")
            table = replay(source, _scratch(folder, number), lambda _: None)
        ended = game.ended / 1000 or (table.updated if table.finished else 0)
        tables.append(replace(table, clock=Clock(0, game.seconds if ended else 0, ended)))
    return file.contents, tables


def move_club_in(
    store: Store, folder: Path, replayed: Replayed, report: Report, browser: str = ""
) -> Club:
    """The club appears last, once all of its tables are in. If it cannot, they go again."""
    (contents, tables), moved = replayed, list[Table]()
    try:
        for number, table in enumerate(tables):
            report(number / len(tables))
            moved.append(move_in(store, _scratch(folder, number), table, lambda _: None, browser))
        return store.write(lambda db: _found(db, contents, moved, browser))
    except BaseException:
        with suppress(WarptableError), store.writing() as db:
            for table in moved:
                db.execute("DELETE FROM tables WHERE code = ?", [table.code])
        raise


def _found(db: Transaction, contents: Contents, tables: Sequence[Table], browser: str) -> Club:
    """It keeps its code if that is free here, so a printed address can go on working."""
    is_a_code = len(contents.code) == CODE_LENGTH and set(contents.code) <= set(CODE_ALPHABET)
    seated = (seat.member for game in contents.games for seat in game.seats)
    club = Club(
        code=storage.unused_code(db, contents.code if is_a_code else ""),
        name=contents.name,
        token=new_token(),
        hosts=(browser_key(browser),) if browser else (),
        members=tuple(Member(m.id, m.name, m.colour) for m in contents.members),
        last_id=max((0, *seated, *(member.id for member in contents.members))),
        cups=tuple(Cup(c.name, c.games, c.began / 1000) for c in contents.cups),
        seasons=tuple(Season(s.name, s.closed / 1000) for s in contents.seasons),
    )
    for game, table in zip(contents.games, tables, strict=True):
        links = linked(club, people_at(table), {seat.name: seat.member for seat in game.seats})
        storage.link(db, club.code, table.code, links)
    for each in contents.presets:
        presets.save(db, find_plugin(each.game), "", each.name, each.options, club=club.code)
    return storage.save(db, club)


def _presets(db: Transaction, code: str) -> Iterator[club_file.Preset]:
    for game in all_plugins():
        for name, preset in presets.listed(db, game, club=code).items():
            yield club_file.Preset(game.id, name, preset.options)


def _milliseconds(seconds: float) -> int:
    return round(1000 * seconds)


def _scratch(folder: Path, number: int) -> Path:
    return folder / f"{number}.sqlite3"
