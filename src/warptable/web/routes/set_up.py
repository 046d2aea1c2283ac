"""Opening a table from the browser: the set-up form, its forecast and its presets."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from litestar import Response, get, post
from litestar.params import FromPath
from markupsafe import Markup

from warptable.engine.errors import WarptableError
from warptable.engine.wording import whole_number
from warptable.kit.forms import Form
from warptable.kit.plugin import Plugin
from warptable.kit.registry import presenter_for, with_stand_ins
from warptable.kit.settings import options_in, wishes_in
from warptable.tables import hosting, presets
from warptable.tables.model import COLOURS, Table
from warptable.tables.tokens import Actor
from warptable.tables.transaction import Transaction
from warptable.tables.views import TableView
from warptable.web import forecasts, saved_files
from warptable.web.form_replies import wants_a_page
from warptable.web.refusals import status_of
from warptable.web.routes.requests import AnyRequest, form_of, game_at, live_tables_of, table_at
from warptable.web.set_up_entries import Entries
from warptable.web.set_up_form import SetUpForm
from warptable.web.templating import page, render
from warptable.web.visitor import Visitor


@get("/new/{game_id:str}")
async def show_form(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    """The set-up form. With `?like=CODE` it starts from that table, for one who may export it.

    With `?file=KEY` it starts from one of the browser's saved files.
    """
    game = game_at(game_id)
    entries = Entries.fresh(game)
    if code := request.query_params.get("like"):
        table, tokens = table_at(request, code)
        if table.game_id == game.id and TableView(table, Actor.at(table, tokens).viewer).can_export:
            entries = Entries.like(table)
    elif key := request.query_params.get("file"):
        with live_tables_of(request).store.reading() as db:
            options = saved_files.options_with(db, game, Visitor.of(request).browser, key)
        entries = entries.with_options(options)
    return page("set-up.html", Visitor.of(request), **_context(request, SetUpForm(entries)))


@post("/new/{game_id:str}/form", status_code=200)
async def redraw_form(request: AnyRequest, game_id: FromPath[str]) -> Response[Any]:
    """The form again, after a change to it or a press on any button but those that start."""
    game, sent, visitor = game_at(game_id), await form_of(request), Visitor.of(request)
    for name, typed in parse_qsl(sent.get("set", ""), keep_blank_values=True):
        sent[name], sent.repeats[name] = typed, [typed]  # The button fills in these fields.
    try:
        form = _redrawn(request, game, sent)
        about_presets = await _change_presets(request, game, sent)
    except WarptableError as error:
        return _refused(request, game, sent, error)
    context: dict[str, Any] = _context(request, form) | about_presets
    if wants_a_page(request.scope):
        context["parts"] = await _parts(request, form)
        return page("set-up.html", visitor, **context)
    return Response({"html": str(render("set-up-form.html", **context))}, cookies=[visitor.cookie])


@post("/lab/{game_id:str}/how-long", status_code=200)
async def how_long(request: AnyRequest, game_id: FromPath[str]) -> dict[str, str]:
    """The parts of the form that have to wait for the lab."""
    sent = await form_of(request)
    parts = await _parts(request, SetUpForm(Entries.sent(game_at(game_id), sent), sent))
    return {name: str(html) for name, html in parts.items()}


@post("/new/{game_id:str}", status_code=200)
async def set_up(request: AnyRequest, game_id: FromPath[str]) -> Response[Any]:
    game, sent = game_at(game_id), await form_of(request)
    try:
        return await _open(request, Entries.sent(game, sent), sent.get("where") == "phones")
    except WarptableError as error:
        return _refused(request, game, sent, error)


async def _open(request: AnyRequest, entries: Entries, is_a_lobby: bool) -> Response[Any]:
    """Open a table, with this browser as its host. A lobby's options are fitted when it starts."""
    game, visitor, live_tables = entries.game, Visitor.of(request), live_tables_of(request)
    dice, rows = hosting.read_dice(entries.dice), entries.places if is_a_lobby else entries.playing
    given, players = entries.settings_for(rows), [row.player for row in rows]
    options, wishes = options_in(game, given), wishes_in(game, given)
    if not is_a_lobby:
        options |= (await forecasts.fit(live_tables.lab, game, given, len(rows))).options
    opening = hosting.open_lobby if is_a_lobby else hosting.open_game
    live_tables.new_tables.spend(visitor.client)

    def open_as_host(db: Transaction) -> Table:
        table = opening(db, game.id, players, options, dice, wishes)
        db.give_token(visitor.browser, table.code, table.host_token)
        return table

    table = await live_tables.write(open_as_host)
    return Response({"go": f"/t/{table.code}"}, cookies=[visitor.cookie])


def _redrawn(request: AnyRequest, game: Plugin, sent: Form) -> SetUpForm:
    entries = Entries.sent(game, sent)
    if "load" in sent:
        with live_tables_of(request).store.reading() as db:
            options = presets.load(db, game, sent["load"])
        kept = {name: typed for name, typed in sent.items() if name.endswith("-own")}
        return SetUpForm(entries.with_options(options), kept)
    if (row := whole_number(sent.get("move-up", ""))) in range(1, len(entries.rows)):
        entries = entries.with_row_moved_up(int(row))
    return SetUpForm(entries, sent)


async def _change_presets(request: AnyRequest, game: Plugin, sent: Form) -> dict[str, str]:
    """Save or forget one, if that was pressed. Gives what the form should then say and ask."""
    write, browser = live_tables_of(request).write, Visitor.of(request).browser
    name = sent.get("preset", "")
    if "forget" in sent:
        await write(lambda db: presets.forget(db, game, browser, sent["forget"]))
    elif "save" in sent:
        entries = Entries.sent(game, sent)
        options = options_in(game, entries.settings_for(entries.playing))
        in_the_way = await write(
            lambda db: presets.save(db, game, browser, name, options, replacing=sent["save"])
        )
        return {"preset_name": name, "to_replace": in_the_way} if in_the_way else {}
    return {"preset_name": name, "to_forget": sent.get("ask-to-forget", "")}


def _refused(request: AnyRequest, game: Plugin, sent: Form, error: WarptableError) -> Response[str]:
    """With no script to show a refusal, the reply is the form as it was sent."""
    if not wants_a_page(request.scope):
        raise error
    try:
        entries = Entries.sent(game, sent)
    except WarptableError:  # It is the upload, or what was pasted, that is wrong.
        rest = [(n, v) for n, typed in sent.repeats.items() if "-pasted" not in n for v in typed]
        entries = Entries.sent(game, Form(rest))
    form = SetUpForm(entries, sent)
    form.problem = error.for_a_page
    context = _context(request, form) | {"preset_name": sent.get("preset", "")}
    return page("set-up.html", Visitor.of(request), status_of(error), **context)


async def _parts(request: AnyRequest, form: SetUpForm) -> dict[str, Markup]:
    if form.problem or not form.has_an_end:
        return {}
    game, rows, lab = form.game, [*form.playing.values()], live_tables_of(request).lab
    try:
        given, names = form.entries.settings_for(rows), [row.name for row in rows]
        outlook = await forecasts.outlook(lab, game, given, names)
    except WarptableError as error:
        return {"estimate": Markup.escape(error.for_a_page)}
    advice = outlook.forecast.advice
    advised = {
        f"{name}-{row.number}": value
        for name, values in (advice.by_seat if advice else {}).items()
        for row, value in zip(rows, values, strict=True)
    }
    parts = {
        name: render(f"lab/{name}.html", game=game, outlook=outlook, advised=urlencode(advised))
        for name in ("estimate", "how-long", "advice")
    }
    if form.is_fitted:
        presenter = presenter_for(with_stand_ins(game, outlook.options))
        parts["board"] = render(f"{game.id}/board.html", presenter=presenter, game=game)
    return parts


def _context(request: AnyRequest, form: SetUpForm) -> dict[str, Any]:
    with live_tables_of(request).store.reading() as db:
        saved = presets.listed(db, form.game, Visitor.of(request).browser)
        files = saved_files.on_offer(db, form.game, Visitor.of(request).browser)
    blank = dict.fromkeys(("preset_name", "to_replace", "to_forget"), "")
    return {
        "game": form.game,
        "form": form,
        "presets": saved,
        "saved_files": files,
        "colours": COLOURS,
        "parts": {},
    } | blank


ROUTES = [show_form, redraw_form, how_long, set_up]
