"""What a route starts by reading of a club."""

from collections.abc import Collection, Sequence
from typing import Any

from anyio import to_thread

from warptable.clubs import experience, seating, storage
from warptable.clubs.history import History
from warptable.clubs.model import GUEST, Club, NoSuchClubError
from warptable.clubs.storage import Links
from warptable.kit.forms import Form
from warptable.kit.plugin import Plugin
from warptable.lab.quick import GUESSED, Measured
from warptable.tables.model import Table
from warptable.tables.tokens import holds, read_code
from warptable.web.routes.requests import AnyRequest, form_of, live_tables_of
from warptable.web.set_up_entries import Entries
from warptable.web.visitor import Connection, Visitor

CLUBS_ON_THE_HOME_PAGE = 24


def club_at(connection: Connection, typed: str, tokens: Collection[str] = ()) -> Club:
    """The club that a path names. Wrong codes are limited together with those for tables."""
    live_tables, visitor = live_tables_of(connection), Visitor.of(connection)
    try:
        with live_tables.store.reading() as db:
            club = storage.load(db, read_code(typed))
    except NoSuchClubError:
        live_tables.wrong_codes.spend(visitor.client)
        raise
    is_known = club.is_hosted_by(visitor.browser) or club.member_at(visitor.browser)
    if not is_known and not holds(tokens, club.token):
        live_tables.wrong_codes.check(visitor.client)
    return club


def hosted_club(request: AnyRequest, typed: str) -> Club:
    club = club_at(request, typed)
    club.must_be_hosted_by(Visitor.of(request).browser)
    return club


async def set_up_form_of(request: AnyRequest) -> Form:
    """One that names a club is for that club's host alone."""
    sent = await form_of(request)
    if sent.get("club"):
        sent["club"] = hosted_club(request, sent["club"]).code
    return sent


async def history_of(request: AnyRequest, club: Club) -> History:
    return await to_thread.run_sync(live_tables_of(request).histories.of, club.code)


def clubs_for_home(request: AnyRequest, *, of_anyone: bool) -> list[dict[str, Any]]:
    """This browser's clubs. The host's own computer is shown the rest after them."""
    browser = Visitor.of(request).browser
    with live_tables_of(request).store.reading() as db:
        found = list(storage.clubs(db, None if of_anyone else browser))
    rows = [
        {
            "code": club.code,
            "name": club.name,
            "members": [{"name": m.name, "colour": m.colour} for m in club.members],
            "is_own": bool(club.is_hosted_by(browser) or club.member_at(browser)),
            "can_be_taken": of_anyone and not club.is_hosted_by(browser),
        }
        for club in found
    ]
    return sorted(rows, key=lambda row: not row["is_own"])[:CLUBS_ON_THE_HOME_PAGE]


async def measured_at(request: AnyRequest, table: Table) -> Measured:
    """What its club knows of the people at a table."""
    with live_tables_of(request).store.reading() as db:
        club, known = storage.club_of(db, table.code), storage.links_of(db, table.code)
    if not club:
        return GUESSED
    links = seating.linked(club, seating.people_at(table), known)
    return await _measured(request, club, table.plugin, table.names, links)


async def measured_for(request: AnyRequest, entries: Entries) -> Measured:
    """The same, for those who are named at set-up."""
    if not entries.club:
        return GUESSED
    club, rows = club_at(request, entries.club), entries.playing
    links = seating.linked(club, (row.name for row in rows if not row.player.bot))
    return await _measured(request, club, entries.game, [row.name for row in rows], links)


async def _measured(
    request: AnyRequest, club: Club, game: Plugin, names: Sequence[str], links: Links
) -> Measured:
    history, members = await history_of(request, club), [links.get(n, GUEST) for n in names]
    return await to_thread.run_sync(experience.measured, history, game, members)
