"""Opening a table from the browser: the set-up form, its forecast and its presets."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from litestar import Response, get, post
from litestar.params import FromPath
from markupsafe import Markup
from msgspec.structs import replace

from warptable.clubs import storage
from warptable.engine.errors import WarptableError
from warptable.engine.wording import whole_number
from warptable.kit.forms import Form
from warptable.kit.plugin import Plugin
from warptable.kit.registry import presenter_for, with_stand_ins
from warptable.kit.settings import options_in
from warptable.tables import presets
from warptable.tables.model import COLOURS
from warptable.tables.tokens import Actor
from warptable.tables.views import TableView
from warptable.web import forecasts, saved_files
from warptable.web.form_replies import wants_a_page
from warptable.web.refusals import status_of
from warptable.web.responses import off_the_loop, page
from warptable.web.routes.club_requests import history_of, hosted_club, measured_for, set_up_form_of
from warptable.web.routes.clubs.next_game import Choice
from warptable.web.routes.opening import open_as_entered
from warptable.web.routes.requests import AnyRequest, game_at, live_tables_of, table_at
from warptable.web.set_up_entries import Entries
from warptable.web.set_up_form import SetUpForm
from warptable.web.templating import render
from warptable.web.visitor import Visitor


@get("/new/{game_id:str}")
async def show_form(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    """The set-up form. With `?like=CODE` it starts from that table, for one who may export it.

    With `?file=KEY` it starts from one of the browser's saved files.
    With `?club=CODE` it is for that club, and starts from what its page had chosen.
    """
    game = game_at(game_id)
    entries = Entries.fresh(game)
    if code := request.query_params.get("like"):
        table, tokens = table_at(request, code)
        if table.game_id == game.id and TableView(table, Actor.at(table, tokens).viewer).can_export:
            entries = replace(Entries.like(table), club=_own_club_of(request, table.code))
    elif key := request.query_params.get("file"):
        with live_tables_of(request).store.reading() as db:
            options = saved_files.options_with(db, game, Visitor.of(request).browser, key)
        entries = entries.with_options(options)
    elif club := request.query_params.get("club"):
        history = await history_of(request, hosted_club(request, club))
        entries = Choice.asked_for(request).entries(request, history, game)
    context = _context(request, SetUpForm(entries))
    return await off_the_loop(page, "set-up.html", Visitor.of(request), **context)


@post("/new/{game_id:str}/form", status_code=200)
async def redraw_form(request: AnyRequest, game_id: FromPath[str]) -> Response[Any]:
    """The form again, after a change to it or a press on any button but those that start."""
    game, sent, visitor = game_at(game_id), await set_up_form_of(request), Visitor.of(request)
    for name, typed in parse_qsl(sent.get("set", ""), keep_blank_values=True):
        if name != "club":
            sent[name], sent.repeats[name] = typed, [typed]  # The button fills in these fields.
    try:
        form = _redrawn(request, game, sent)
        about_presets = await _change_presets(request, game, sent)
    except WarptableError as error:
        return await _refused(request, game, sent, error)
    context: dict[str, Any] = _context(request, form) | about_presets
    if wants_a_page(request.scope):
        context["parts"] = await _parts(request, form)
        return await off_the_loop(page, "set-up.html", visitor, **context)
    html = await off_the_loop(render, "set-up-form.html", **context)
    return Response({"html": str(html)}, cookies=[visitor.cookie])


@post("/lab/{game_id:str}/how-long", status_code=200)
async def how_long(request: AnyRequest, game_id: FromPath[str]) -> dict[str, str]:
    """The parts of the form that have to wait for the lab."""
    sent = await set_up_form_of(request)
    parts = await _parts(request, SetUpForm(Entries.sent(game_at(game_id), sent), sent))
    return {name: str(html) for name, html in parts.items()}


@post("/new/{game_id:str}", status_code=200)
async def set_up(request: AnyRequest, game_id: FromPath[str]) -> Response[Any]:
    game, sent = game_at(game_id), await set_up_form_of(request)
    try:
        is_a_lobby = sent.get("where") == "phones"
        return await open_as_entered(request, Entries.sent(game, sent), is_a_lobby=is_a_lobby)
    except WarptableError as error:
        return await _refused(request, game, sent, error)


def _own_club_of(request: AnyRequest, code: str) -> str:
    """A game like one of a club's is the club's too, if its host is asking."""
    with live_tables_of(request).store.reading() as db:
        club = storage.club_of(db, code)
    return club.code if club and club.is_hosted_by(Visitor.of(request).browser) else ""


def _redrawn(request: AnyRequest, game: Plugin, sent: Form) -> SetUpForm:
    entries = Entries.sent(game, sent)
    if "load" in sent:
        with live_tables_of(request).store.reading() as db:
            options = presets.load(db, game, sent["load"], entries.club)
        kept = {name: typed for name, typed in sent.items() if name.endswith("-own")}
        return SetUpForm(entries.with_options(options), kept)
    if (row := whole_number(sent.get("move-up", ""))) in range(1, len(entries.rows)):
        entries = entries.with_row_moved_up(int(row))
    return SetUpForm(entries, sent)


async def _change_presets(request: AnyRequest, game: Plugin, sent: Form) -> dict[str, str]:
    """Save or forget one, if that was pressed. Gives what the form should then say and ask."""
    write, browser = live_tables_of(request).write, Visitor.of(request).browser
    name, club = sent.get("preset", ""), sent.get("club", "")
    if "forget" in sent:
        await write(lambda db: presets.forget(db, game, browser, sent["forget"], club))
    elif "save" in sent:
        entries = Entries.sent(game, sent)
        options = options_in(game, entries.settings_for(entries.playing))
        in_the_way = await write(
            lambda db: presets.save(db, game, browser, name, options, sent["save"], club)
        )
        return {"preset_name": name, "to_replace": in_the_way} if in_the_way else {}
    return {"preset_name": name, "to_forget": sent.get("ask-to-forget", "")}


async def _refused(
    request: AnyRequest, game: Plugin, sent: Form, error: WarptableError
) -> Response[str]:
    """With no script to show a refusal, the reply is the form as it was sent."""
    if not wants_a_page(request.scope):
        raise error
    try:
        entries = Entries.sent(game, sent)
    except WarptableError:  # It is the upload, or what was pasted, that is wrong.
        entries = Entries.sent(game, sent.without_files())
    form = SetUpForm(entries, sent)
    form.problem = error.for_a_page
    context = _context(request, form) | {"preset_name": sent.get("preset", "")}
    return await off_the_loop(page, "set-up.html", Visitor.of(request), status_of(error), **context)


async def _parts(request: AnyRequest, form: SetUpForm) -> dict[str, Markup]:
    if form.problem or not form.has_an_end:
        return {}
    game, rows, lab = form.game, [*form.playing.values()], live_tables_of(request).lab
    try:
        given, names = form.entries.settings_for(rows), [row.name for row in rows]
        measured = await measured_for(request, form.entries)
        outlook = await forecasts.outlook(lab, game, given, names, measured)
    except WarptableError as error:
        return {"estimate": Markup.escape(error.for_a_page)}
    advice = outlook.forecast.advice
    advised: dict[str, object] = {
        f"{name}-{row.number}": value
        for name, values in (advice.by_seat if advice else {}).items()
        for row, value in zip(rows, values, strict=True)
    }
    if advised and form.entries.club:  # Fitted again, the board would no longer suit them.
        advised |= {name: value or "" for name, value in outlook.fit.options.items()}
    about = {"game": game, "outlook": outlook, "names": names, "club": form.entries.club}
    parts = {
        name: render(f"lab/{name}.html", advised=urlencode(advised), **about)
        for name in ("estimate", "how-long", "advice")
    }
    if form.is_fitted:
        presenter = presenter_for(with_stand_ins(game, outlook.options))
        parts["board"] = render(f"{game.id}/board.html", presenter=presenter, game=game)
    return parts


def _context(request: AnyRequest, form: SetUpForm) -> dict[str, Any]:
    with live_tables_of(request).store.reading() as db:
        files = saved_files.on_offer(db, form.game, Visitor.of(request).browser)
        saved = presets.listed(db, form.game, Visitor.of(request).browser, form.entries.club)
        club = storage.load(db, form.entries.club) if form.entries.club else None
    blank = dict.fromkeys(("preset_name", "to_replace", "to_forget"), "")
    return {
        "game": form.game,
        "form": form,
        "club": club and {"code": club.code, "name": club.name},
        "presets": saved,
        "saved_files": files,
        "colours": COLOURS,
        "parts": {},
    } | blank


ROUTES = [show_form, redraw_form, how_long, set_up]
