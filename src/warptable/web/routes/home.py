"""The pages before a table: home, set-up, importing, and the rulebooks."""

from collections.abc import Callable, Iterator
from typing import Any

from litestar import Response, get, post
from litestar.datastructures import UploadFile
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import Redirect

from warptable.engine.errors import SetupError, WarptableError
from warptable.engine.game import AnyGame
from warptable.engine.options import describe
from warptable.engine.records import Record, read_record
from warptable.engine.registry import all_games, find_game
from warptable.engine.wording import quote
from warptable.kit.files import FileError, read_json
from warptable.kit.presenter import presenter_type
from warptable.kit.rulebook import rulebook_html
from warptable.tables import hosting
from warptable.tables.errors import StoreError
from warptable.tables.model import COLOURS, Table
from warptable.tables.tokens import Actor, read_code
from warptable.tables.transaction import Transaction
from warptable.web.log import status_of
from warptable.web.routes.requests import AnyRequest, form_of, venue_of
from warptable.web.templating import page
from warptable.web.visitor import Visitor

TABLES_A_PAGE = 12


@get("/")
async def home(request: AnyRequest) -> Response[str]:
    visitor = Visitor.of(request)
    older = request.query_params.get("older", "")
    skip = int(older) if older.isdecimal() and len(older) < 10 else 0
    with venue_of(request).store.reading() as db:
        codes = db.browser_codes(visitor.browser)
        saved = list(_saved_tables(db, visitor, codes[skip : skip + TABLES_A_PAGE]))
    more = skip + TABLES_A_PAGE if len(codes) > skip + TABLES_A_PAGE else None
    return page("home.html", visitor, games=all_games(), saved=saved, more=more)


@get("/join")
async def join_by_code(request: AnyRequest) -> Redirect:
    code = read_code(request.query_params.get("code", ""))
    visitor, venue = Visitor.of(request), venue_of(request)
    return Redirect(f"/t/{venue.find(visitor, code, venue.tokens(visitor, code)).code}")


@get("/rules/{game_id:str}")
async def rulebook(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    game = _game(game_id)
    return page("rulebook.html", Visitor.of(request), game=game, rulebook=rulebook_html(game))


@get("/new/{game_id:str}")
async def set_up_form(request: AnyRequest, game_id: FromPath[str]) -> Response[str]:
    """With `?like=CODE`, the form starts from that table's players and options."""
    game, visitor, venue = _game(game_id), Visitor.of(request), venue_of(request)
    code = read_code(request.query_params.get("like", ""))
    like = venue.find(visitor, code, venue.tokens(visitor, code)) if code else None
    return page(
        "set-up.html",
        visitor,
        game=game,
        like=like if like and like.game_id == game.id else None,
        stock_names=presenter_type(game).stock_names,
        colours=COLOURS,
    )


@post("/new/{game_id:str}", status_code=200)
async def set_up(request: AnyRequest, game_id: FromPath[str]) -> Response[dict[str, str]]:
    game, form = _game(game_id), await form_of(request)
    options = {
        name: option.parse(form[name])
        for name, option in describe(game.options_type).items()
        if name in form
    }
    dice = hosting.read_dice(form["dice"])
    typed = [form.get(f"player-{seat}", "").strip() for seat in range(game.player_counts[-1])]
    if form.get("where") == "phones":
        names = [name for name in typed if name]
        return await _host(request, hosting.open_lobby, game.id, names, options, dice)
    record = Record(game=game.id, players=_fill_blanks(game, typed), options=options)
    return await _host(request, hosting.open_table, record, dice)


@post("/import", status_code=200)
async def import_record(request: AnyRequest) -> Response[dict[str, str]]:
    upload = (await request.form()).get("record")
    if not isinstance(upload, UploadFile) or not upload.filename:
        raise FileError("Choose a record to import.")
    form = await form_of(request)
    try:
        record = read_record(read_json(await upload.read()))
        return await _host(request, hosting.open_table, record, hosting.read_dice(form["dice"]))
    except WarptableError as error:
        raise type(error)(f"{quote(upload.filename)} was not imported. {error}") from error


async def _host(
    request: AnyRequest, opening: Callable[..., Table], *arguments: Any
) -> Response[dict[str, str]]:
    """Open a table, with this browser as its host."""
    visitor, venue = Visitor.of(request), venue_of(request)
    venue.new_tables.spend(visitor.client)

    def open_as_host(db: Transaction) -> Table:
        table = opening(db, *arguments)
        db.give_token(visitor.browser, table.code, table.host_token)
        return table

    table = await venue.write(open_as_host)
    return Response({"go": f"/t/{table.code}"}, cookies=[visitor.cookie])


def _fill_blanks(game: type[AnyGame], typed: list[str]) -> list[str]:
    """Blank seats take the names that the form showed in them, until there are enough players."""
    stock = presenter_type(game).stock_names
    enough = game.player_counts[0] if any(typed) else len(stock)
    names = list(typed)
    for seat, shown in enumerate(stock):
        if not names[seat] and sum(map(bool, names)) < enough:
            taken = {name.casefold() for name in names}
            names[seat] = next(name for name in (shown, *stock) if name.casefold() not in taken)
    return [name for name in names if name]


def _saved_tables(db: Transaction, visitor: Visitor, codes: list[str]) -> Iterator[dict[str, Any]]:
    for code in codes:
        try:
            table = db.table(code)
        except StoreError as error:
            yield {"table": None, "status": str(error)}
            continue
        if not Actor.at(table, db.tokens(visitor.browser, code)).only_watches:
            yield {"table": table, "status": status_of(table)}


def _game(game_id: str) -> type[AnyGame]:
    try:
        return find_game(game_id)
    except SetupError:
        raise NotFoundException from None


ROUTES = [home, join_by_code, rulebook, set_up_form, set_up, import_record]
