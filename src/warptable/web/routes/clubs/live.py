"""The WebSocket of a club's pages. It says only what is being played, and that there is news."""

import asyncio
import time
from contextlib import suppress

import msgspec
from litestar import websocket
from litestar.exceptions import TooManyRequestsException, WebSocketDisconnect
from litestar.params import FromPath
from msgspec import Struct

from warptable.clubs import playing, storage
from warptable.clubs.model import NoSuchClubError
from warptable.tables.errors import StoreError
from warptable.tables.transaction import Transaction
from warptable.web.routes.club_requests import club_at
from warptable.web.routes.live import (
    SECONDS_BEFORE_A_SCREEN_IS_DEAD,
    SECONDS_BETWEEN_HEARTBEATS,
    Socket,
)
from warptable.web.routes.requests import live_tables_of

SECONDS_BETWEEN_REDRAWS = 1800
"""A night and a cup end by the clock, with nothing saved."""


class News(Struct, frozen=True):
    on_show: str = ""
    """The table for a TV."""
    in_play: str = ""
    """The same, for a phone, unless it has ended."""
    version: str = "gone"
    """A page that was drawn at another is fetched again."""


def news_of(db: Transaction, code: str) -> News:
    try:
        club = storage.load(db, code)
    except NoSuchClubError:
        return News()
    shown = playing.on_show(db, club) or ""
    in_play = shown if shown and not db.table(shown).finished else ""
    changes = club.updated, *storage.last_change(db, code, apart_from=in_play)
    version = (*changes, in_play, int(time.time() / SECONDS_BETWEEN_REDRAWS))
    return News(shown, in_play, " ".join(map(str, version)))


@websocket("/c/{code:str}/live")
async def watch(socket: Socket, code: FromPath[str]) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError, OSError):
        try:
            await _feed(socket, club_at(socket, code).code)
        except NoSuchClubError:
            await socket.send_text(msgspec.json.encode(News()))
        except (StoreError, TooManyRequestsException):
            pass  # The page keeps trying.
        await socket.close()


async def _feed(socket: Socket, code: str) -> None:
    signal, listening = asyncio.Event(), asyncio.ensure_future(socket.receive())
    listening.add_done_callback(lambda _: signal.set())  # A page says nothing until it leaves.
    try:
        with live_tables_of(socket).followers.follow(news_of, code, signal) as news:
            while not listening.done():
                signal.clear()
                async with asyncio.timeout(SECONDS_BEFORE_A_SCREEN_IS_DEAD):
                    await socket.send_text(msgspec.json.encode(news.value))
                with suppress(TimeoutError):
                    async with asyncio.timeout(SECONDS_BETWEEN_HEARTBEATS):
                        await signal.wait()
    finally:
        listening.cancel()
