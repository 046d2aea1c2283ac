import asyncio
import json

import pytest

from tests.tables.sitting import HOST, Sitting
from tests.web.visiting import Person, next_update
from warptable.tables import play, seats
from warptable.tables.store import Store
from warptable.web import bot_turns, live_tables
from warptable.web.addresses import Network
from warptable.web.routes import live
from warptable.web.routes.live import Feed
from warptable.web.visitor import Visitor


def test_only_the_regions_that_changed_are_sent(server):
    host = Person(server).host()
    with host.watch() as socket:
        next_update(socket)
        host.do("rename", title="Friday")
        assert next_update(socket)["regions"].keys() == {"title", "manage"}


def test_scrubbing_shows_an_earlier_step_and_changes_nothing(server):
    host = Person(server).host("Ann", "Bob")
    host.answer(5, 2, 3)
    before = host.summary
    with host.watch() as socket:
        next_update(socket)
        socket.send(json.dumps({"at": 1}))
        regions = next_update(socket)["regions"]
    assert "roll to see who starts" in regions["status"]
    assert "Back to now" in regions["controls"]
    assert host.summary == before


def test_an_answer_from_another_process_reaches_the_screen(server):
    host = Person(server).host("Ann", "Bob")
    with host.watch() as socket, Store(server.data) as store:
        next_update(socket)
        with store.writing() as db:
            play.answer(db, host.code, [db.table(host.code).host_token], 0, 4)
        assert "Ann rolls 4" in next_update(socket)["regions"]["log"]


class FakeSocket:
    def __init__(self):
        self.said = asyncio.Queue()
        self.query_params = {}
        self.scope = {"client": None}
        self.sent = asyncio.Queue()
        self.accepting = asyncio.Event()

    async def send_text(self, text):
        await self.accepting.wait()
        if message := json.loads(text):
            self.sent.put_nowait(message["step"])

    async def receive_text(self):
        return json.dumps(await self.said.get())


def test_a_stuck_screen_holds_up_nobody_and_catches_up_in_one_go(store):
    sitting = Sitting(store)

    async def evening():
        place = live_tables.LiveTables(store, Network(0))
        stuck, quick = FakeSocket(), FakeSocket()
        quick.accepting.set()
        feeds = [
            asyncio.create_task(Feed(socket, place, Visitor("", ""), sitting.code).run())
            for socket in (stuck, quick)
        ]
        assert await quick.sent.get() == 0
        for seq, die in enumerate([5, 2, 3]):
            sitting.answer(HOST, die)
            await place.change(sitting.code, lambda db: None)
            assert await quick.sent.get() == seq + 1
        stuck.accepting.set()
        assert [await stuck.sent.get(), await stuck.sent.get()] == [0, 3]
        for feed in feeds:
            feed.cancel()

    asyncio.run(asyncio.wait_for(evening(), 60))


@pytest.mark.parametrize("looks_back", [False, True])
def test_a_screen_is_not_shown_what_another_process_has_just_undone(store, looks_back):
    sitting = Sitting(store, answers=[5, 2, 3])

    async def evening():
        place = live_tables.LiveTables(store, Network(0))

        def connect():
            socket = FakeSocket()
            socket.accepting.set()
            feeds.append(asyncio.create_task(Feed(socket, place, Visitor("", ""), code).run()))
            return socket

        feeds, code = [], sitting.code
        socket = connect()
        assert await socket.sent.get() == 3
        for _ in range(3):
            sitting.undo(HOST)
        sitting.answer(HOST, 6)
        if looks_back:
            socket.said.put_nowait({"at": 2})
        assert await (socket if looks_back else connect()).sent.get() == 1

    asyncio.run(asyncio.wait_for(evening(), 20))


def test_bots_play_their_turns_by_themselves(store, monkeypatch):
    monkeypatch.setattr(bot_turns, "_seconds_to_watch", lambda db, table: 0)
    sitting = Sitting(store, "kong", dice="table", answers=[{"do": "call-time"}])
    sitting.do(HOST, seats.hand_over, "Bob", "greedy")

    async def evening():
        place = live_tables.LiveTables(store, Network(0))
        place.bots.wake(sitting.do(HOST, seats.hand_over, "Ann", "greedy"))
        while not sitting.table.finished:
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(evening(), 60))
    assert sum(isinstance(answer, list) for answer in sitting.answers) == 2  # A route each.


def test_a_screen_that_takes_nothing_is_dropped(store, monkeypatch):
    monkeypatch.setattr(live, "SECONDS_BEFORE_A_SCREEN_IS_DEAD", 0)
    monkeypatch.setattr(live, "SECONDS_BETWEEN_HEARTBEATS", 0)
    place = live_tables.LiveTables(store, Network(0))
    feed = Feed(FakeSocket(), place, Visitor("", ""), Sitting(store).code)

    async def evening():
        with pytest.raises(TimeoutError):
            await feed.run()

    asyncio.run(asyncio.wait_for(evening(), 60))
    assert place.subscribers.showing() == {}


def test_an_undo_that_reaches_the_step_being_looked_at_ends_the_looking_back(server):
    host = Person(server).host("Ann", "Bob")
    host.answer(5, 2)
    with host.watch() as socket:
        next_update(socket)
        socket.send(json.dumps({"at": 1}))
        next_update(socket)
        host.do("undo", seq=2)
        assert next_update(socket)["at"] is None
