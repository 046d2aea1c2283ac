"""A lobby's estimate, its handicaps, and starting its game."""

from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from warptable.kit.settings import by_seat
from warptable.tables import hosting
from warptable.tables.line_up import players_missing, settings_to_start
from warptable.tables.tokens import Actor
from warptable.web import forecasts
from warptable.web.routes.club_requests import measured_at
from warptable.web.routes.requests import AnyRequest, form_of, live_tables_of, table_at
from warptable.web.templating import render


@get("/t/{code:str}/how-long")
async def how_long(request: AnyRequest, code: FromPath[str]) -> dict[str, str]:
    table, tokens = table_at(request, code)
    Actor.at(table, tokens).must_be_host()
    if not table.in_lobby or players_missing(table):
        raise NotFoundException
    lab, given = live_tables_of(request).lab, settings_to_start(table)
    measured = await measured_at(request, table)
    outlook = await forecasts.outlook(lab, table.plugin, given, table.names, measured)
    html = render("lab/lobby.html", outlook=outlook, code=table.code, names=table.names)
    return {"html": str(html)}


@post("/t/{code:str}/do/handicaps", status_code=200)
async def set_handicaps(request: AnyRequest, code: FromPath[str]) -> Response[dict[str, str]]:
    """The form repeats each of its fields once for each `name`."""
    (table, tokens), sent = table_at(request, code), (await form_of(request)).repeats
    typed: dict[str, dict[str, str]] = {name: {} for name in sent.get("name", ())}
    for setting in by_seat(table.plugin):
        for beside, text in zip(typed.values(), sent.get(setting.name, ()), strict=False):
            beside[setting.name] = text
    await live_tables_of(request).change(
        table.code, lambda db: hosting.set_own_values(db, table.code, tokens, typed)
    )
    return Response({})


@post("/t/{code:str}/do/start", status_code=200)
async def start(request: AnyRequest, code: FromPath[str]) -> Response[dict[str, str]]:
    """Start, with the options fitted to those who have come."""
    (table, tokens), live_tables = table_at(request, code), live_tables_of(request)
    Actor.at(table, tokens).must_be_host()
    fitted = {}
    if table.in_lobby and not players_missing(table):
        given, players = settings_to_start(table), len(table.seats)
        measured = await measured_at(request, table)
        fit = await forecasts.fit(live_tables.lab, table.plugin, given, players, measured)
        fitted = {**fit.options}
    await live_tables.change(table.code, lambda db: hosting.start(db, table.code, tokens, fitted))
    return Response({})


ROUTES = [how_long, set_handicaps, start]
