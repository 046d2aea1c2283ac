"""Opens the table that set-up, or a club's page, has been told of."""

from collections.abc import Mapping
from typing import Any

from litestar import Response

from warptable.clubs import seating, storage
from warptable.kit.settings import options_in, wishes_in
from warptable.tables import hosting
from warptable.tables.model import Table
from warptable.tables.transaction import Transaction
from warptable.web import forecasts
from warptable.web.routes.club_requests import measured_for
from warptable.web.routes.requests import AnyRequest, live_tables_of
from warptable.web.set_up_entries import Entries
from warptable.web.visitor import Visitor


async def open_as_entered(
    request: AnyRequest,
    entries: Entries,
    *,
    is_a_lobby: bool,
    settled: Mapping[str, Any] | None = None,
) -> Response[dict[str, str]]:
    """This browser is its host. Its options are fitted now, unless the lab has `settled` them.

    A lobby's are fitted when it starts.
    """
    game, visitor, live_tables = entries.game, Visitor.of(request), live_tables_of(request)
    dice, rows = hosting.read_dice(entries.dice), entries.places if is_a_lobby else entries.playing
    given, players = entries.settings_for(rows), [row.player for row in rows]
    if settled is None and not is_a_lobby:
        measured = await measured_for(request, entries)
        settled = (await forecasts.fit(live_tables.lab, game, given, len(rows), measured)).options
    options, wishes = {**options_in(game, given), **(settled or {})}, wishes_in(game, given)
    opening = hosting.open_lobby if is_a_lobby else hosting.open_game
    live_tables.new_tables.spend(visitor.client)

    def open_as_host(db: Transaction) -> Table:
        table = opening(db, game.id, players, options, dice, wishes)
        db.give_token(visitor.browser, table.code, table.host_token)
        if not entries.club:
            return table
        club = storage.load(db, entries.club)
        club.must_be_hosted_by(visitor.browser)
        return seating.begin(db, club, table)

    table = await live_tables.write(open_as_host)
    live_tables.followers.refresh()
    return Response({"go": f"/t/{table.code}"}, cookies=[visitor.cookie])
