"""The WebSocket that keeps one screen up to date."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import msgspec
from litestar import WebSocket, post, websocket
from litestar.exceptions import TooManyRequestsException, WebSocketDisconnect
from litestar.params import FromPath
from msgspec import Struct

from warptable.clubs.playing import lead
from warptable.tables import chains
from warptable.tables.errors import NoSuchTableError, StoreError
from warptable.tables.tokens import Actor, read_code
from warptable.tables.transaction import browser_key
from warptable.web.host_computer import is_host_computer
from warptable.web.live_tables import LiveTables
from warptable.web.patches import Patch, patch
from warptable.web.routes.requests import live_tables_of
from warptable.web.screen import Place, Screen, TablesClub, View, actor_at
from warptable.web.snapshot import Snapshot
from warptable.web.subscribers import Channel
from warptable.web.visitor import Visitor

SECONDS_BETWEEN_HEARTBEATS = 4
SECONDS_BEFORE_A_SCREEN_IS_DEAD = 20

Socket = WebSocket[Any, Any, Any]


class Scrub(Struct):
    """All that a screen ever says: which step to show, or none for the present."""

    at: int | None


@websocket("/t/{code:str}/live")
async def watch(socket: Socket, code: FromPath[str]) -> None:
    visitor, live_tables, code = Visitor.of(socket), live_tables_of(socket), read_code(code)
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError, OSError):
        try:
            _admit(live_tables, visitor, code)
            await Feed(socket, live_tables, visitor, code).run()
        except NoSuchTableError:
            await socket.send_json({"gone": True})
        except (StoreError, TooManyRequestsException):
            pass  # Closing is enough: the page keeps trying, and says that it is offline.
        await socket.close()


def _admit(live_tables: LiveTables, visitor: Visitor, code: str) -> None:
    """A deleted table's screens stay connected, to follow the others or to see it come back."""
    with live_tables.store.reading() as db:
        is_deleted = chains.is_gone(db, code)
    if is_deleted:
        live_tables.wrong_codes.check(visitor.client)
    else:
        live_tables.bots.wake(live_tables.find(visitor, code, live_tables.tokens(visitor, code)))


@post("/connection", status_code=200)
async def check_connection() -> dict[str, str]:
    """What a page asks when its socket fails. As a POST, it must pass the same checks."""
    return {}


class Feed:
    """Sends the regions that differ from what this screen was last sent."""

    def __init__(
        self, socket: Socket, live_tables: LiveTables, visitor: Visitor, code: str
    ) -> None:
        self._socket, self._live_tables, self._visitor, self._code = (
            socket,
            live_tables,
            visitor,
            code,
        )
        views: dict[str, View] = {"tv": "tv", "overlay": "overlay"}
        self._view = views.get(socket.query_params.get("view", ""), "own")
        self._keyring = browser_key(visitor.browser) if self._view == "own" else ""
        self._layout = socket.query_params.get("layout", "")
        self._is_host_computer = is_host_computer(socket.scope, live_tables.network)
        self._signal = asyncio.Event()
        self._at: int | None = None
        self._shown: Screen | None = None
        self._sent_log: str | None = None
        self._last_sent = time.monotonic()
        self._skips = 0

    async def run(self) -> None:
        jobs = [asyncio.create_task(job()) for job in (self._show, self._listen, self._beat)]
        try:
            ended, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            for job in jobs:
                job.cancel()
            await asyncio.gather(*jobs, return_exceptions=True)

    async def _show(self) -> None:
        with (
            self._live_tables.subscribers.enter(self._code, self._signal) as channel,
            self._live_tables.followers.follow(lead, self._code, self._signal) as leading,
        ):
            self._live_tables.catch_up(channel.table)
            with suppress(NoSuchTableError):
                self._note_a_phone(channel)
            while True:
                if self._at is not None:
                    self._live_tables.catch_up(channel.table)
                self._signal.clear()
                await self._send(await self._news(channel, leading.value))
                await self._signal.wait()

    async def _beat(self) -> None:
        """Fill each silence, so that the screen knows that it is connected, and we know too."""
        while True:
            silence = time.monotonic() - self._last_sent
            if silence < SECONDS_BETWEEN_HEARTBEATS:
                await asyncio.sleep(SECONDS_BETWEEN_HEARTBEATS - silence)
            else:
                async with asyncio.timeout(SECONDS_BEFORE_A_SCREEN_IS_DEAD):
                    await self._send({})

    async def _send(self, message: dict[str, Any]) -> None:
        await self._socket.send_text(msgspec.json.encode(message))
        self._last_sent = time.monotonic()

    def _note_a_phone(self, channel: Channel) -> None:
        """The first guest to get through shows that the lobby need not offer help with that."""
        if channel.has_had_a_phone or self._is_host_computer or self._view != "own":
            return
        with self._live_tables.store.reading() as db:
            table = channel.live_table(db, self._code)
            is_host = actor_at(db, table, self._view, self._visitor.browser).is_host
        if table.in_lobby and not is_host:
            channel.has_had_a_phone = True
            self._live_tables.subscribers.wake(self._code)

    async def _listen(self) -> None:
        with suppress(WebSocketDisconnect, msgspec.DecodeError):
            while True:
                self._at = msgspec.json.decode(await self._socket.receive_text(), type=Scrub).at
                self._signal.set()

    async def _news(self, channel: Channel, leads_to: str) -> dict[str, Any]:
        try:
            return await self._update(channel, leads_to)
        except NoSuchTableError:
            self._layout, self._shown = "", None
            return {"gone": True, "lead": leads_to}

    async def _update(self, channel: Channel, leads_to: str) -> dict[str, Any]:
        with self._live_tables.store.reading() as db:
            table = channel.live_table(db, self._code)
            if self._shown and self._shown.place.lead != leads_to:
                channel.people = None  # Its club may have changed, too.
            people = channel.live_people(db, self._code)
            actor = Actor.at(table, people.keyrings.get(self._keyring, ()))
            snapshot = channel.live_snapshot(db, table, actor.viewer)
            if self._at is not None and self._at >= snapshot.table.step:
                self._at = None  # An undo has brought the present back to here.
            if self._at is not None:
                snapshot = Snapshot(db, table, actor.viewer, self._at)
            console = self._live_tables.consoles.view(table)
            club = TablesClub.of(people.club, self._visitor.browser)
            place = Place(self._is_host_computer, channel.has_had_a_phone, leads_to, club, console)
            screen = Screen(
                db,
                table,
                snapshot,
                self._live_tables.network,
                self._view,
                actor,
                self._shown,
                place,
            )
        await snapshot.prepare()

        shown = self._shown
        message: dict[str, Any] = {
            "seq": table.seq,
            "at": self._at,
            "step": snapshot.step,
            "steps": table.step,
            "by": snapshot.last_to_act,
            "lead": leads_to,
            "pace": snapshot.table.pace.share,
            "classes": screen.classes,
            "asked": screen.is_asked and snapshot.live,
        }
        if screen.layout != self._layout:
            message |= {"layout": screen.layout, "html": str(screen.html())}
            self._sent_log = None
        else:
            message["regions"] = self._changed_regions(screen)
        if shown and not table.in_lobby:
            message["cues"] = snapshot.cues_since(shown.snapshot)
            message["is_skipped"] = channel.skips != self._skips
        self._skips = channel.skips
        self._layout, self._shown = screen.layout, screen
        return message

    def _changed_regions(self, screen: Screen) -> dict[str, str | Patch]:
        sent = self._shown.regions if self._shown else {}
        changed: dict[str, str | Patch] = {
            name: html for name, html in screen.regions.items() if sent.get(name) != html
        }
        if "log" in changed:
            log = screen.regions["log"]
            changed["log"] = patch(self._sent_log, log) if self._sent_log else log
            self._sent_log = log
        return changed
