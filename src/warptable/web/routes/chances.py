"""The chances of winning, which a table's screens fetch from the lab when they are ready."""

from anyio import to_thread
from litestar import get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from warptable.commentary.finale import turn_starts
from warptable.engine.capabilities.secrets import ANYBODY, HOST, Secrets
from warptable.engine.position import Position
from warptable.engine.wording import count
from warptable.kit.registry import presenter_for
from warptable.lab.quick import ChancesSoFar, WhoWins
from warptable.tables.model import Table
from warptable.tables.play import must_have_started
from warptable.tables.tokens import Actor
from warptable.tables.views import TableView, whole_game
from warptable.web.routes.club_requests import measured_at
from warptable.web.routes.requests import AnyRequest, live_tables_of, table_at
from warptable.web.templating import render

MOST_MOMENTS = 20
Fragment = dict[str, str | bool]


@get("/t/{code:str}/chances")
async def chances(request: AnyRequest, code: FromPath[str]) -> Fragment:
    table = _table(request, code)
    job = await _who_wins(request, table, [table.position])
    so_far = await live_tables_of(request).lab.run_further(job)
    (now,), seats = so_far.moments, TableView(table, ANYBODY).seats
    return _fragment(so_far, f"{table.game_id}/chances.html", chances=now, seats=seats)


@get("/t/{code:str}/swings")
async def swings(request: AnyRequest, code: FromPath[str]) -> Fragment:
    table, live_tables = _table(request, code), live_tables_of(request)
    if not table.finished:
        raise NotFoundException
    with live_tables.store.reading() as db:
        history = whole_game(db, table, HOST)
    turns = await to_thread.run_sync(lambda: turn_starts(list(history)))
    positions = [*turns[:: len(turns) // MOST_MOMENTS + 1], table.position]
    so_far = await live_tables.lab.run_further(await _who_wins(request, table, positions))
    moments = so_far.moments
    lines = {
        seat: [each.sides[name].mean if name in each.sides else None for each in moments]
        for seat, name in enumerate(table.names)
    }
    presenter = presenter_for(table.rules)
    return _fragment(
        so_far,
        "lab/swings.html",
        lines=lines,
        standings=presenter.standings(table.position.state),
        seats=TableView(table, ANYBODY).seats,
        length=count(len(turns), *presenter.turn_names),
        chances=moments[0],
    )


def _fragment(so_far: ChancesSoFar, template: str, **context: object) -> Fragment:
    """With `more`, the screen asks again, and gets figures from more games."""
    more = so_far.is_worth_waiting_for
    return {"html": str(render(template, more=more, **context)), "more": more}


def _table(request: AnyRequest, code: str) -> Table:
    """Chances are worked out from the whole state, so where it has secrets they are the host's."""
    table, tokens = table_at(request, code)
    must_have_started(table)
    if table.rules.has(Secrets):
        Actor.at(table, tokens).must_be_host()
    return table


async def _who_wins(request: AnyRequest, table: Table, positions: list[Position]) -> WhoWins:
    states = tuple(position.save() for position in positions)
    measured = await measured_at(request, table)
    return WhoWins(table.game_id, table.starters, table.settled_options, states, measured)


ROUTES = [chances, swings]
