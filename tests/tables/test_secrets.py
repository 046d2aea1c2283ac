"""A toy with a secret option and secret bids, to show that shared code has no way round."""

import gc
from functools import cache
from importlib.metadata import EntryPoint
from typing import Annotated

import pytest

from tests.tables.sitting import HOST, Sitting
from warptable.gamekit import Bots, Game, Meta, Plugin, Secrets, Struct, replace
from warptable.kit import registry
from warptable.tables import bots
from warptable.tables.model import Seat, Table
from warptable.tables.tokens import Actor
from warptable.web import templating
from warptable.web.addresses import Network
from warptable.web.screen import Screen
from warptable.web.snapshot import Snapshot

PRIZE, BID = 7654, 4321


class Options(Struct, frozen=True):
    prize: Annotated[int, Meta(ge=0, le=9999, title="Prize", description="")] = 0


class State(Struct, frozen=True):
    bids: tuple[int, ...] = ()


class Auction(Game, Secrets):
    id, player_counts, options_type, state_type = "auction", range(2, 3), Options, State

    def opening(self):
        return State()

    def prompt(self, state):
        return self.ask("choice", "bid", len(state.bids) % 2, (1, BID))

    def step(self, state, answer):
        return State((*state.bids, answer)), []

    def winners(self, state):
        return ()

    def player_summary(self, state, seat):
        return {"bids": sum(state.bids[seat::2])}

    def table_summary(self, state):
        return {"prize": self.options.prize}

    def state_for(self, state, viewer):
        known = [viewer.is_host or number % 2 == viewer.seat for number in range(len(state.bids))]
        return State(tuple(bid * is_known for bid, is_known in zip(state.bids, known, strict=True)))

    def event_for(self, event, viewer):
        return event

    def options_for(self, options, viewer):
        return options if viewer.is_host else replace(options, prize=0)


plugin = Plugin(Auction, bots=Bots({"peeker": lambda game, state, *_: (game.options, state)}))


@pytest.fixture
def sitting(store, monkeypatch):
    """Ann has bid, taken it back and bid again, and Bob has bid."""
    entry = EntryPoint("auction", f"{__name__}:plugin", "warptable.games")
    monkeypatch.setitem(registry._registered(), "auction", entry)
    monkeypatch.setattr(templating, "environment", cache(templating.environment.__wrapped__))
    sitting = Sitting(store, "auction", phones=["Ann", "Bob"], options={"prize": PRIZE})
    sitting.answer("Ann", BID)
    sitting.undo(HOST)
    sitting.answer("Ann", BID)
    sitting.answer("Bob", 1)
    return sitting


def screen(sitting, actor):
    with sitting.store.reading() as db:
        table = db.table(sitting.code)
        return Screen(db, table, Snapshot(db, table, actor.viewer), Network(0), "own", actor)


@pytest.mark.parametrize(
    ("actor", "known"),
    [
        (Actor(is_host=True), [PRIZE, BID]),
        (Actor(seat=0), [BID]),
        (Actor(seat=1), []),
        (Actor(), []),
    ],
)
def test_options_state_answers_and_notices_reach_only_those_who_may_know(sitting, actor, known):
    html = screen(sitting, actor).html()
    assert [secret for secret in (PRIZE, BID) if str(secret) in html] == known
    assert "The host took back Ann&#39;s answer" in html


def test_a_bot_sees_what_the_one_it_plays_for_would(sitting):
    assert bots.BotRequest.at(sitting.table, "peeker").think() == (Options(0), State((BID, 0)))


def test_a_template_is_given_no_way_to_the_table_or_its_tokens(sitting):
    table = sitting.table
    context = screen(sitting, Actor(seat=1))._own_context()
    waiting, seen = [each for name, each in context.items() if name != "game"], {}
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | Plugin) and not callable(each):
            seen[id(each)] = each
            waiting += gc.get_referents(each)
    assert len(seen) > 50
    assert not any(isinstance(each, Table | Seat) for each in seen.values())
    texts = {each for each in seen.values() if isinstance(each, str)}
    assert texts.isdisjoint({table.seed, table.host_token, table.seats[0].token})
