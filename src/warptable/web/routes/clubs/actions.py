"""The forms on a club's pages."""

from collections.abc import Callable
from typing import TypeAlias

from litestar import Response, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from warptable.clubs import hosting, members, playing, seating, storage
from warptable.clubs.history import History
from warptable.clubs.model import Club
from warptable.engine.wording import whole_number
from warptable.kit.forms import Form
from warptable.tables.errors import StaleError, TableError
from warptable.tables.hosting import hosted
from warptable.tables.tokens import read_code
from warptable.tables.transaction import Transaction
from warptable.web.routes.club_requests import club_at, history_of
from warptable.web.routes.requests import AnyRequest, form_of, live_tables_of
from warptable.web.visitor import Visitor

Change: TypeAlias = Callable[[Transaction, Club], object]


@post("/clubs", status_code=200)
async def found(request: AnyRequest) -> Response[dict[str, str]]:
    visitor, live_tables = Visitor.of(request), live_tables_of(request)
    form = await form_of(request)
    live_tables.new_tables.spend(visitor.client)
    club = await live_tables.write(lambda db: hosting.found(db, form["name"], visitor.browser))
    return Response({"go": f"/c/{club.code}"}, cookies=[visitor.cookie])


@post("/c/{code:str}/do/{action:str}", status_code=200)
async def act(
    request: AnyRequest, code: FromPath[str], action: FromPath[str]
) -> Response[dict[str, str]]:
    visitor, live_tables = Visitor.of(request), live_tables_of(request)
    form = await form_of(request)
    # Reading the history first puts each latecomer down to a member, before any is renamed.
    history = await history_of(request, club_at(request, code))
    code, for_anyone = history.club.code, _for_anyone(form, visitor.browser)
    changes = for_anyone | _for_the_host(form, visitor.browser, history)
    if action not in changes:
        raise NotFoundException

    def change(db: Transaction) -> str | None:
        club = storage.load(db, code)
        if action not in for_anyone:
            club.must_be_hosted_by(visitor.browser)
        last_called = storage.last_called(db, code)
        changes[action](db, club)
        return last_called[0] if last_called else None

    if table_code := await live_tables.write(change):
        live_tables.subscribers.wake(table_code)  # Its host is shown who is asking to join.
    live_tables.followers.refresh()
    go = {
        "redeem": f"/c/{code}",
        "set-aside": f"/c/{code}",
        "merge": f"/c/{code}/members",
        "remove": f"/c/{code}/members",
        "add-tables": f"/c/{code}/history",
        "delete": "/",
    }
    return Response({"go": go[action]} if action in go else {}, cookies=[visitor.cookie])


def _for_anyone(form: Form, browser: str) -> dict[str, Change]:
    return {
        "ask": lambda db, club: members.ask(
            db, club, browser, form["name"], is_a_guest="guest" in form
        ),
        "stop-asking": lambda db, club: members.stop_asking(db, club, browser),
        "redeem": lambda db, club: hosting.redeem(
            db, club, browser, form["token"].strip().rpartition("#")[2]
        ),
    }


def _for_the_host(form: Form, browser: str, history: History) -> dict[str, Change]:
    def number(field: str) -> int | str:
        return whole_number(form[field])

    return {
        "answer": lambda db, club: _answer(db, club, form["name"], let_in="let-in" in form),
        "play-too": lambda db, club: _play_too(db, club, browser, form["name"]),
        "add": lambda db, club: members.add(db, club, form["name"]),
        "change": lambda db, club: members.change(
            db, club, number("member"), form["name"], form["colour"]
        ),
        "merge": lambda db, club: members.merge(db, club, number("member"), number("into")),
        "claim": lambda db, club: members.claim_games(db, club, form["guest"], number("member")),
        "remove": lambda db, club: members.remove(db, club, number("member")),
        "forget-phones": lambda db, club: members.forget_phones(db, club, number("member")),
        "set-aside": playing.set_aside,
        "begin-cup": lambda db, club: hosting.begin_cup(
            db, club, form.get("name", ""), number("games")
        ),
        "end-cup": lambda db, club: _end_cup(db, club, history),
        "close-season": lambda db, club: _close_season(db, club, history, form.get("name", "")),
        "reopen-season": lambda db, club: hosting.reopen_season(db, club, number("season")),
        "add-tables": lambda db, club: _add_tables(db, club, browser, form),
        "take-out": lambda db, club: storage.unlink(db, club.code, read_code(form["table"])),
        "rename": lambda db, club: hosting.rename(db, club, form["name"]),
        "delete": hosting.delete,
    }


def _answer(db: Transaction, club: Club, name: str, *, let_in: bool) -> None:
    club = members.answer(db, club, name, let_in=let_in)
    if let_in:
        seating.welcome(db, club, name)


def _play_too(db: Transaction, club: Club, browser: str, name: str) -> None:
    """The host's own phone asks, and is let in."""
    club = members.ask(db, club, browser, name)
    _answer(db, club, club.requests[-1].name, let_in=True)


def _end_cup(db: Transaction, club: Club, history: History) -> None:
    cup = history.tonights_cup
    if not cup or cup.is_over or club.cups != history.club.cups:
        raise StaleError("No cup is under way.")
    hosting.end_cup(db, club, len(cup.games))


def _close_season(db: Transaction, club: Club, history: History, name: str) -> None:
    if not history.season_games(history.this_season) or club.seasons != history.club.seasons:
        raise TableError("No game has been finished this season, so there is nothing to close.")
    hosting.close_season(db, club, name)


def _add_tables(db: Transaction, club: Club, browser: str, form: Form) -> None:
    if "table" not in form:
        raise TableError("Tick the tables to add.")
    for code in dict.fromkeys(map(read_code, form.repeats["table"])):
        table = hosted(db, code, db.tokens(browser, code))
        seating.add(db, storage.load(db, club.code), table, enrol="enrol" in form)


ROUTES = [found, act]
