"""Starting a club's next game: who is here, under which rules, and whether to even it out."""

from contextlib import suppress
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode

from litestar import Response, get, post
from litestar.params import FromPath
from msgspec.structs import replace

from warptable.clubs.history import History, Person
from warptable.engine.errors import SetupError, WarptableError
from warptable.engine.wording import span
from warptable.kit.forms import Form
from warptable.kit.plugin import Plugin
from warptable.tables import presets
from warptable.tables.errors import StoreError
from warptable.web import forecasts
from warptable.web.forecasts import Outlook
from warptable.web.routes.club_requests import history_of, hosted_club, measured_for
from warptable.web.routes.clubs.rendering import club_page
from warptable.web.routes.opening import open_as_entered
from warptable.web.routes.requests import AnyRequest, form_of, game_at, live_tables_of
from warptable.web.set_up_entries import Entries

AS_LAST_TIME, A_PRESET = "last", "preset:"
UNFINISHED_OFFERED = 3


class Choice(NamedTuple):
    names: list[str]
    rules: str
    """As last time, one of the club's presets or the game's, or else the usual ones."""

    @classmethod
    def sent(cls, form: Form) -> Self:
        typed = (name.strip() for name in form.get("guests", "").split(","))
        names = dict.fromkeys((*form.repeats.get("here", ()), *filter(None, typed)))
        return cls([*names], form.get("rules", ""))

    @classmethod
    def asked_for(cls, request: AnyRequest) -> Self:
        return cls.sent(Form(list(request.query_params.multi_items())))

    @property
    def query(self) -> str:
        return urlencode({"here": self.names, "rules": self.rules}, doseq=True)

    def entries(self, request: AnyRequest, history: History, game: Plugin) -> Entries:
        entries, code = Entries.fresh(game), history.club.code
        with live_tables_of(request).store.reading() as db:
            if self.rules.startswith(A_PRESET):
                name = self.rules.removeprefix(A_PRESET)
                entries = entries.with_options(presets.load(db, game, name, code))
            elif stock := game.set_up.stock_presets.get(self.rules):
                entries = entries.with_options(stock)
            elif self.rules == AS_LAST_TIME and (last := _last_game(history, game)):
                with suppress(StoreError):
                    entries = Entries.like(db.table(last))
        if len(self.names) > game.rules.player_counts[-1]:
            raise _wrong_number(game, game.rules.player_counts, len(self.names))
        return replace(entries.with_players(self.names), club=code)


@get("/c/{code:str}/play/{game_id:str}")
async def who_is_here(
    request: AnyRequest, code: FromPath[str], game_id: FromPath[str]
) -> Response[str]:
    """With `even`, it shows the handicaps that the club's results call for."""
    game, history = game_at(game_id), await history_of(request, hosted_club(request, code))
    last, people = _last_game(history, game), _people(history)
    choice = Choice(_likely_here(history)[: game.rules.player_counts[-1]], AS_LAST_TIME)
    if "here" in request.query_params:
        choice = Choice.asked_for(request)
    people |= {name: Person(name, "teal") for name in choice.names if name not in people}
    with live_tables_of(request).store.reading() as db:
        saved = presets.listed(db, game, club=history.club.code)
    rules = [(AS_LAST_TIME, "As last time")] * bool(last) + [("", "The usual rules")]
    rules += [(name, name) for name in game.set_up.stock_presets]
    rules += [(A_PRESET + name, name) for name in saved]
    unfinished = [each for each in history.unfinished if each.result.game_id == game.id]
    context: dict[str, Any] = {"outlook": None, "problem": ""}
    context["unfinished"] = unfinished[:UNFINISHED_OFFERED]
    if "even" in request.query_params:
        try:
            context["outlook"] = await _outlook(request, choice.entries(request, history, game))
        except WarptableError as error:
            context["problem"] = error.for_a_page
    context |= {"game": game, "people": people, "choice": choice, "rules": rules}
    return club_page(request, "play", history, tab="tonight", **context)


@post("/c/{code:str}/play/{game_id:str}", status_code=200)
async def start(
    request: AnyRequest, code: FromPath[str], game_id: FromPath[str]
) -> Response[dict[str, str]]:
    game, form = game_at(game_id), await form_of(request)
    history = await history_of(request, hosted_club(request, code))
    choice, code, then = Choice.sent(form), history.club.code, form.get("where", "")
    entries = choice.entries(request, history, game)
    if then == "options":
        return Response({"go": f"/new/{game.id}?club={code}&{choice.query}"})
    if then == "lobby":
        return await open_as_entered(request, entries, is_a_lobby=True)
    _must_be_a_table_full(entries)
    if then == "odds":
        return Response({"go": f"/c/{code}/play/{game.id}?{choice.query}&even"})
    settled = None
    if then == "evened":
        outlook = await _outlook(request, entries)
        advice = outlook.forecast.advice
        settled = {**outlook.fit.options, **(advice.by_seat if advice else {})}
    return await open_as_entered(request, entries, is_a_lobby=False, settled=settled)


async def _outlook(request: AnyRequest, entries: Entries) -> Outlook:
    _must_be_a_table_full(entries)
    rows, lab = entries.playing, live_tables_of(request).lab
    given, names = entries.settings_for(rows), [row.name for row in rows]
    measured = await measured_for(request, entries)
    return await forecasts.outlook(lab, entries.game, given, names, measured)


def _must_be_a_table_full(entries: Entries) -> None:
    """Set-up would make up names for empty seats, and a club's game has real people."""
    if (here := sum(row.is_taken for row in entries.rows)) not in entries.player_counts:
        raise _wrong_number(entries.game, entries.player_counts, here)
    if not here:
        raise SetupError("Tick who is here.")


def _wrong_number(game: Plugin, counts: range, here: int) -> SetupError:
    return SetupError(f"With these rules, {game.title} is for {span(counts)} players, not {here}.")


def _last_game(history: History, game: Plugin) -> str | None:
    return next((g.code for g in reversed(history.games) if g.result.game_id == game.id), None)


def _people(history: History) -> dict[str, Person]:
    """The members, and then tonight's guests."""
    people = {member.name: history.person(member.id) for member in history.club.members}
    guests = [history.person(w) for game in history.tonight[-1:] for w in game.who if w]
    guests += [Person(each.name, "teal") for each in history.club.waiting if each.is_a_guest]
    return people | {each.name: each for each in guests if each.name not in people}


def _likely_here(history: History) -> list[str]:
    """Whoever finished the last game, then new members, then guests who have said hello."""
    club, played = history.club, {who for game in history.games for who in game.who}
    stayed = [
        history.person(who)
        for game in history.finished[-1:] or history.games[-1:]
        for who, seat in zip(game.who, game.result.entrants, strict=True)
        if who and not seat.has_left
    ]
    names = [each.name for each in stayed if each.id or history.tonight]
    names += [member.name for member in club.members if member.id not in played]
    return [*dict.fromkeys(names + [each.name for each in club.waiting if each.is_a_guest])]


ROUTES = [who_is_here, start]
