"""Opening a table from the browser: the set-up form and its presets."""

from collections.abc import Callable
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath

from warptable.engine.options import describe, read_options
from warptable.kit.forms import Form
from warptable.kit.plugin import Plugin
from warptable.tables import hosting, presets
from warptable.tables.line_up import Player
from warptable.tables.model import COLOURS, Table
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction
from warptable.tables.views import TableView
from warptable.web.routes.requests import AnyRequest, form_of, game_at, live_tables_of, table_at
from warptable.web.set_up_form import SetUpForm, fill_blanks, options_sent
from warptable.web.templating import page, render
from warptable.web.visitor import Visitor

Reply = Response[dict[str, str]]


@get("/new/{game_id:str}")
async def show_form(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    """The set-up form. With `?like=CODE` it starts from that table, for one who may export it."""
    game, visitor = game_at(game_id), Visitor.of(request)
    form = SetUpForm(game, [], "table", {})
    if code := request.query_params.get("like"):
        table, tokens = table_at(request, code)
        if table.game_id == game.id and TableView(table, Actor.at(table, tokens).viewer).can_export:
            seats, options = hosting.like(table)
            players = [Player(s.name, s.bot if s.bot and s.holder == "bot" else "") for s in seats]
            form = SetUpForm(game, players, table.dice, options)
    return page("set-up.html", visitor, **_context(request, form))


@post("/new/{game_id:str}/form", status_code=200)
async def redraw_form(request: AnyRequest, game_id: FromPath[str]) -> Reply:
    """The form again, after a change to it or a press on one of the preset buttons."""
    game, sent = game_at(game_id), await form_of(request)
    visitor, live_tables, options = (
        Visitor.of(request),
        live_tables_of(request),
        options_sent(describe(game.rules.options_type), sent),
    )
    corrected = {name.removesuffix("-was"): sent[name] for name in sent if name.endswith("-was")}
    if "save" in sent:
        await live_tables.write(
            lambda db: presets.save(db, game, visitor.browser, sent["preset"], options)
        )
    elif "forget" in sent:
        await live_tables.write(
            lambda db: presets.forget(db, game, visitor.browser, sent["forget"])
        )
    elif "load" in sent:
        with live_tables.store.reading() as db:
            options, corrected = presets.load(db, game, sent["load"]), {}
    form = SetUpForm(game, _players(game, sent), sent["dice"], options, corrected, sent)
    html = render("set-up-form.html", **_context(request, form))
    return Response({"html": str(html)}, cookies=[visitor.cookie])


@post("/new/{game_id:str}", status_code=200)
async def set_up(request: AnyRequest, game_id: FromPath[str]) -> Reply:
    game, sent = game_at(game_id), await form_of(request)
    typed, options, dice = (
        _players(game, sent),
        options_sent(describe(game.rules.options_type), sent),
        hosting.read_dice(sent["dice"]),
    )
    if sent.get("where") == "phones":
        return await _host(
            request, lambda db: hosting.open_lobby(db, game.id, typed, options, dice)
        )
    counts = game.rules.players_for(read_options(game.rules.options_type, options))
    players = fill_blanks(game, typed, counts)
    return await _host(request, lambda db: hosting.open_game(db, game.id, players, options, dice))


async def _host(request: AnyRequest, opening: Callable[[Transaction], Table]) -> Reply:
    """Open a table, with this browser as its host."""
    visitor, live_tables = Visitor.of(request), live_tables_of(request)
    live_tables.new_tables.spend(visitor.client)

    def open_as_host(db: Transaction) -> Table:
        table = opening(db)
        db.give_token(visitor.browser, table.code, table.host_token)
        return table

    table = await live_tables.write(open_as_host)
    return Response({"go": f"/t/{table.code}"}, cookies=[visitor.cookie])


def _players(game: Plugin, sent: Form) -> list[Player]:
    return [
        Player(sent.get(f"player-{seat}", "").strip(), sent.get(f"bot-{seat}", ""))
        for seat in range(game.rules.player_counts[-1])
    ]


def _context(request: AnyRequest, form: SetUpForm) -> dict[str, Any]:
    with live_tables_of(request).store.reading() as db:
        saved = presets.listed(db, form.game, Visitor.of(request).browser)
    return {"game": form.game, "form": form, "presets": saved, "colours": COLOURS}


ROUTES = [show_form, redraw_form, set_up]
