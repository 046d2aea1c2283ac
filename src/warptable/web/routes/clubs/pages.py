"""A club's pages. Anyone with its code may look at all but its settings."""

import time
from contextlib import suppress
from itertools import groupby
from typing import Any

from anyio import to_thread
from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import Redirect

from warptable.clubs import playing, points, storage
from warptable.clubs.history import History
from warptable.clubs.model import MOST_GAMES_IN_A_CUP, SECONDS_BETWEEN_NIGHTS, Club
from warptable.clubs.profiles import profile
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.engine.wording import whole_number
from warptable.kit.registry import all_plugins
from warptable.tables.errors import StoreError
from warptable.tables.model import COLOURS
from warptable.tables.views import TableView
from warptable.web.overlay import overlay_classes
from warptable.web.responses import page
from warptable.web.routes.club_requests import club_at, history_of, hosted_club
from warptable.web.routes.clubs.rendering import club_page
from warptable.web.routes.requests import AnyRequest, live_tables_of
from warptable.web.visitor import Visitor

GAMES_A_PAGE, CUPS_SHOWN, TABLES_OFFERED = 30, 20, 24


@get("/c/{code:str}")
async def front_door(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    """The address in the QR code. A phone that the club knows goes straight to the game."""
    club, browser = club_at(request, code), Visitor.of(request).browser
    asked = club.request_from(browser)
    if (club.member_at(browser) or (asked and asked.is_a_guest)) and not club.is_hosted_by(browser):
        with live_tables_of(request).store.reading() as db:
            if table := playing.in_play(db, club):
                return Redirect(f"/t/{table.code}")
    return await _tonight(request, club, "tonight")


@get("/c/{code:str}/tonight")
async def tonight(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return await _tonight(request, club_at(request, code), "tonight")


@get("/c/{code:str}/tv")
async def tv(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return await _unattended(request, club_at(request, code), "tv")


@get("/c/{code:str}/overlay")
async def overlay(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    look = overlay_classes(request.query_params)
    return await _unattended(request, club_at(request, code), "overlay", look=look)


@get("/c/{code:str}/ladders")
async def ladders(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    history = await history_of(request, club_at(request, code))
    season = _number(request, "season", history.this_season, range(1, history.this_season + 1))
    found = await to_thread.run_sync(history.ladders, season)
    keepers = {game.id: game.scorekeeper for game in all_plugins()}
    return club_page(request, "ladders", history, season=season, ladders=found, keepers=keepers)


@get("/c/{code:str}/history")
async def past_games(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    history = await history_of(request, club_at(request, code))
    skip = _number(request, "older", 0, range(10**9))
    latest_first = [(night, game) for night in history.nights[::-1] for game in night[::-1]]
    by_night = groupby(latest_first[skip : skip + GAMES_A_PAGE], key=lambda each: each[0])
    nights = [(night, [game for _, game in shown]) for night, shown in by_night]
    cups = {cup.games[-1].code: cup for cup in history.cups}
    more = skip + GAMES_A_PAGE if len(latest_first) > skip + GAMES_A_PAGE else None
    return club_page(request, "history", history, nights=nights, cups=cups, skip=skip, more=more)


@get("/c/{code:str}/trophies")
async def trophies(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    history = await history_of(request, club_at(request, code))
    cups = [cup for cup in reversed(history.cups) if cup.is_over]
    return club_page(request, "trophies", history, cups=cups[:CUPS_SHOWN], all_cups=len(cups))


@get("/c/{code:str}/members")
async def members(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return club_page(request, "members", await history_of(request, club_at(request, code)))


@get("/c/{code:str}/members/{member_id:int}")
async def member(
    request: AnyRequest, code: FromPath[str], member_id: FromPath[int]
) -> Response[str]:
    history = await history_of(request, club_at(request, code))
    found = next((each for each in history.club.members if each.id == member_id), None)
    if not found:
        raise NotFoundException
    record = await to_thread.run_sync(profile, history, found)
    return club_page(request, "member", history, tab="members", profile=record, colours=COLOURS)


@get("/c/{code:str}/settings")
async def settings(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    club, browser, tables = hosted_club(request, code), Visitor.of(request).browser, []
    with live_tables_of(request).store.reading() as db:
        outside = storage.hosted_outside_clubs(db, browser)
        skip = _number(request, "older", 0, range(10**9))
        for each in outside[skip : skip + TABLES_OFFERED]:
            with suppress(StoreError):
                tables.append(TableView(db.table(each), ANYBODY))
    more = skip + TABLES_OFFERED if len(outside) > skip + TABLES_OFFERED else None
    history = await history_of(request, club)
    return club_page(request, "settings", history, tables=tables, more=more, token=club.token)


@get("/c/{code:str}/poster")
async def poster(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    return club_page(request, "poster", await history_of(request, club_at(request, code)))


@get("/c/{code:str}/key")
async def key(request: AnyRequest, code: FromPath[str]) -> Response[str]:
    club = club_at(request, code)
    return page("key.html", Visitor.of(request), heading=club.name, home=f"/c/{club.code}")


async def _unattended(request: AnyRequest, club: Club, view: str, **more: Any) -> Response[str]:
    with live_tables_of(request).store.reading() as db:
        if shown := playing.on_show(db, club):
            return Redirect(f"/t/{shown}/{view}", query_params=request.query_params)
    return await _tonight(request, club, view, **more)


async def _tonight(request: AnyRequest, club: Club, name: str, **more: Any) -> Response[str]:
    history = await history_of(request, club)
    more |= {"games": all_plugins(), "most_in_a_cup": MOST_GAMES_IN_A_CUP}
    return club_page(request, name, history, **_scoreboard(history), **more)


def _scoreboard(history: History) -> dict[str, Any]:
    """A season that has just closed, or else the cup, the night so far, or the season so far."""
    cup, season, seasons = history.tonights_cup, history.this_season, history.club.seasons
    closed = seasons[-1].closed if seasons and not history.season_games(season) else 0
    if time.time() - closed < SECONDS_BETWEEN_NIGHTS and not (cup and cup.cup.began > closed):
        title, scores, is_over = seasons[-1].name, history.season_scores(season - 1), True
    elif cup:
        title, scores, is_over = cup.cup.name, list(cup.scores), cup.is_over
    elif history.tonight:
        title, scores, is_over = "The night so far", points.scores(history.tonight), False
    else:
        title, scores, is_over = f"Season {season} so far", history.season_scores(season), False
    running = cup if cup and not cup.is_over else None
    return {"board": {"title": title, "scores": scores, "is_over": is_over}, "cup": running}


def _number(request: AnyRequest, name: str, usual: int, allowed: range) -> int:
    number = whole_number(request.query_params.get(name, str(usual)))
    if isinstance(number, str) or number not in allowed:
        raise NotFoundException
    return number


ROUTES = [
    *(front_door, tonight, tv, overlay, poster, key),
    *(ladders, past_games, trophies, members, member, settings),
]
