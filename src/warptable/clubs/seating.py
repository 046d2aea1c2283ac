"""A club's tables: taking one in, and seating each member's phone without a code."""

import time
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from warptable.clubs import members, playing, storage
from warptable.clubs.model import GUEST, MOST_TABLES, SECONDS_BETWEEN_NIGHTS, Club
from warptable.clubs.storage import Links
from warptable.engine.capabilities.roster import seat_called
from warptable.tables import chains, hosting
from warptable.tables.errors import NotAllowedError, TableError
from warptable.tables.line_up import in_their_own_colours, new_seat, why_no_new_seat, with_seat
from warptable.tables.model import Seat, Table
from warptable.tables.tokens import Actor, new_token
from warptable.tables.transaction import Transaction


def begin(db: Transaction, club: Club, table: Table) -> Table:
    """Take in a new table. Members get their colours, and if it is not over, everyone comes."""
    links = _take_in(db, club, table, linked(club, people_at(table)))
    colours = {member.id: member.colour for member in club.members}
    worn = [replace(s, colour=colours.get(links.get(s.name, GUEST), s.colour)) for s in table.seats]
    members_first = sorted(worn, key=lambda seat: links.get(seat.name, GUEST) == GUEST)
    seats = {seat.name: seat for seat in in_their_own_colours(members_first)}
    table = _dated(table.but(seats=tuple(seats[name] for name in table.names)))
    return db.save(table) if table.finished else _bring_everyone(db, club, table)


def begin_with_members(db: Transaction, club: Club, table: Table) -> Table:
    """As `begin`, for a table whose people are all members, or are now."""
    return begin(db, members.with_everyone(db, club, people_at(table)), table)


def add(db: Transaction, club: Club, table: Table, *, enrol: bool) -> None:
    """Take in a table that was opened outside the club. It counts from when it was played."""
    if other := storage.club_of(db, table.code):
        raise TableError(f"Table {table.code} is in the club {other.name} already.")
    if enrol:
        club = members.with_everyone(db, club, people_at(table))
    _take_in(db, club, table, linked(club, people_at(table)))
    if (dated := _dated(table)) is not table:
        db.save(dated)
    is_under_way = not table.finished and time.time() - table.updated < SECONDS_BETWEEN_NIGHTS
    if is_under_way and not playing.in_play(db, club):
        chains.call_to(db, table.code)  # Or its TV would leave it for the club's page.


def rematch(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """As at any table. A club's rematch is the club's too, with the phones that it knows now."""
    table = hosting.rematch(db, code, tokens)
    if (club := storage.club_of(db, code)) and not storage.club_of(db, table.code):
        _take_in(db, club, table, linked(club, people_at(table), storage.links_of(db, code)))
        return _bring_everyone(db, club, table)
    return db.save(table)


def gather(db: Transaction, code: str, tokens: Collection[str]) -> Table:
    """As at any table. At a club's, members whose phones have become known since are seated."""
    club = storage.club_of(db, code)
    if not club:
        return hosting.gather(db, code, tokens)
    return _bring_everyone(db, club, hosting.hosted(db, code, tokens))


def must_be_able_to_undo(db: Transaction, table: Table, tokens: Collection[str]) -> None:
    """A player can take back the last answer of a game only until the club has moved on."""
    club = storage.club_of(db, table.code) if table.finished else None
    is_past = club and playing.on_show(db, club) != table.code
    if is_past and not Actor.at(table, tokens).is_host:
        raise NotAllowedError("The club has moved on, so only the host can undo this game.")


def welcome(db: Transaction, club: Club, name: str) -> None:
    """Give a phone that has just been let in its member's seat, or a new one in a lobby."""
    table, member = playing.in_play(db, club), club.member_called(name)
    if not table or not member:
        return
    known = storage.links_of(db, table.code)
    has_a_seat = any(known.get(seat.name) == member.id for seat in table.seats)
    is_new = not has_a_seat and seat_called(table.names, member.name) is None
    if table.in_lobby and is_new and not why_no_new_seat(table):
        is_spare = all(seat.colour != member.colour for seat in table.seats)
        table = with_seat(table, new_seat(table, member.name, member.colour if is_spare else ""))
    links = linked(club, people_at(table), known)
    seats = (
        _on_phones(db, table, seat, member.phones) if links.get(seat.name) == member.id else seat
        for seat in table.seats
    )
    db.save(table.but(seats=tuple(seats)))


def linked(club: Club, names: Iterable[str], known: Links | None = None) -> Links:
    """Who has each of these seats. A seat stays with its member, whatever they are called later."""

    def by_name(name: str) -> int:
        return member.id if (member := club.member_called(name)) else GUEST

    return {name: known[name] if known and name in known else by_name(name) for name in names}


def people_at(table: Table) -> list[str]:
    return [seat.name for seat in table.seats if not seat.is_a_bots]


def _take_in(db: Transaction, club: Club, table: Table, links: Links) -> Links:
    if storage.count_tables(db, club.code) >= MOST_TABLES:
        raise TableError(f"A club has {MOST_TABLES:,} games at most.")
    storage.link(db, club.code, table.code, links)
    storage.give_token(db, club.hosts, table.code, table.host_token)
    return links


def _dated(table: Table) -> Table:
    """A game that came as a record, or from an older release, ended when it was last saved."""
    if not table.finished or table.clock.ended:
        return table
    return table.but(clock=replace(table.clock, ended=table.updated))


def _bring_everyone(db: Transaction, club: Club, table: Table) -> Table:
    links = linked(club, people_at(table), storage.links_of(db, table.code))
    known = {member.id: member.phones for member in club.members}
    tonights = _tonights_phones(db, club)
    seats = (
        _on_phones(db, table, s, (*known.get(links[s.name], ()), *tonights.get(s.name, ())))
        if s.name in links
        else s
        for s in table.seats
    )
    table = db.save(table.but(seats=tuple(seats)))
    chains.call_to(db, table.code)
    return table


def _tonights_phones(db: Transaction, club: Club) -> dict[str, list[str]]:
    """By name: guests who have said that they are here, and whoever had a seat in the last game."""
    phones = {each.name: [each.phone] for each in club.waiting if each.is_a_guest}
    code, _ = storage.last_called(db, club.code) or ("", 0)
    if time.time() - (db.last_updated(code) or 0) < SECONDS_BETWEEN_NIGHTS:
        for seat in db.table(code).seats:
            if seat.holder == "phone" and seat.token:
                phones[seat.name] = storage.holders(db, code, seat.token)
    return phones


def _on_phones(db: Transaction, table: Table, seat: Seat, phones: Collection[str]) -> Seat:
    if not phones or seat.holder in ("bot", "invited"):
        return seat
    token = seat.token or new_token()
    storage.give_token(db, phones, table.code, token)
    return replace(seat, holder="phone", token=token)
