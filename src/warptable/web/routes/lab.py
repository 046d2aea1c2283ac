"""The lab's page, and the figures that other pages fetch from it when they are ready."""

from collections.abc import Mapping
from typing import Any

from anyio import to_thread
from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from warptable.commentary.finale import turn_starts
from warptable.engine.capabilities.secrets import ANYBODY, HOST, Secrets
from warptable.engine.errors import SetupError
from warptable.engine.position import Position
from warptable.engine.wording import count, whole_number
from warptable.kit.plugin import Plugin
from warptable.kit.registry import presenter_for
from warptable.lab.quick import Comparison, WhoWins
from warptable.lab.studies import settings, variants
from warptable.tables.model import Table
from warptable.tables.play import must_have_started
from warptable.tables.tokens import Actor
from warptable.tables.views import TableView, whole_game
from warptable.web import saved_files
from warptable.web.form_replies import wants_a_page
from warptable.web.lab_charts import charts
from warptable.web.routes.club_requests import measured_at
from warptable.web.routes.requests import AnyRequest, form_of, game_at, live_tables_of, table_at
from warptable.web.set_up_entries import options_sent
from warptable.web.templating import page, render
from warptable.web.visitor import Visitor

MOST_GAMES, MOST_MOMENTS = 20_000, 20
Fragment = dict[str, str]


@get("/lab/{game_id:str}")
async def lab_page(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    return _lab_page(request, game_at(game_id), {}, {}, "")


def _lab_page(
    request: AnyRequest,
    game: Plugin,
    asked: Mapping[str, str],
    options: Mapping[str, object],
    report: str,
) -> Response[str]:
    offered = [
        each for each in settings(game).values() if each.form not in ("text", "names", "rows")
    ]
    with live_tables_of(request).store.reading() as db:
        files = saved_files.on_offer(db, game, Visitor.of(request).browser)
    return page(
        "lab/page.html",
        Visitor.of(request),
        game=game,
        offered=offered,
        most_games=MOST_GAMES,
        asked=asked,
        saved_files=files,
        options=options,
        report=report,
    )


@post("/lab/{game_id:str}", status_code=200)
async def compare(request: AnyRequest, game_id: FromPath[str]) -> Response[Any]:
    """A report is kept nowhere that a redirect could lead to, so a browser gets the page too."""
    game, sent = game_at(game_id), await form_of(request)
    games, values = whole_number(sent["games"]), sent["to"].strip()
    if games not in range(1, MOST_GAMES + 1):
        raise SetupError(
            f"This page plays from 1 to {MOST_GAMES:,} games. For more, use warptable sim."
        )
    change = f"{sent['change']}={values}" if sent["change"] else ""
    option = settings(game).get(sent["change"])
    is_a_sweep = ".." in values or (
        "," in values and option and option.form not in ("list", "files")
    )
    versus, sweep = ([], change) if is_a_sweep or not change else ([change], "")
    options = options_sent(settings(game), sent)
    studies = variants(game, options, versus, sweep)
    report = await live_tables_of(request).lab.run_cached(Comparison(tuple(studies), int(games)))
    html = charts(report, studies[0])
    if wants_a_page(request.scope):
        return _lab_page(request, game, sent, options, html)
    return Response({"html": str(html)})


@get("/t/{code:str}/chances")
async def chances(request: AnyRequest, code: FromPath[str]) -> Fragment:
    table = _table(request, code)
    job = await _who_wins(request, table, [table.position])
    (now,) = await live_tables_of(request).lab.run_cached(job)
    view = TableView(table, ANYBODY)
    return {"html": str(render(f"{table.game_id}/chances.html", chances=now, seats=view.seats))}


@get("/t/{code:str}/swings")
async def swings(request: AnyRequest, code: FromPath[str]) -> Fragment:
    table, live_tables = _table(request, code), live_tables_of(request)
    if not table.finished:
        raise NotFoundException
    with live_tables.store.reading() as db:
        history = whole_game(db, table, HOST)
    turns = await to_thread.run_sync(lambda: turn_starts(list(history)))
    positions = [*turns[:: len(turns) // MOST_MOMENTS + 1], table.position]
    moments = await live_tables.lab.run_cached(await _who_wins(request, table, positions))
    lines = {
        seat: [each.sides[name].mean if name in each.sides else None for each in moments]
        for seat, name in enumerate(table.names)
    }
    presenter = presenter_for(table.rules)
    html = render(
        "lab/swings.html",
        lines=lines,
        standings=presenter.standings(table.position.state),
        seats=TableView(table, ANYBODY).seats,
        length=count(len(turns), *presenter.turn_names),
        games=moments[0].games,
    )
    return {"html": str(html)}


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


ROUTES = [lab_page, compare, chances, swings]
