"""What holds of a campaign, whatever commands it is given."""

import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warptable
from tests.games.rpg.commanding import LIBRARY, PLAYERS, random_campaign
from warptable.engine.capabilities.secrets import ANYBODY
from warptable.engine.position import Position
from warptable.engine.records import Record, write_record
from warptable.games.rpg.rules.characters.inventory import load
from warptable.tables import hosting
from warptable.tables.secrets import position_for
from warptable.tables.steps import move_to
from warptable.tables.tokens import Actor
from warptable.testing.rules import NONSENSE
from warptable.web.addresses import Network
from warptable.web.screen import Screen
from warptable.web.snapshot import Snapshot


@settings(max_examples=20)
@given(st.integers())
def test_hp_fp_and_slots_stay_in_bounds_and_each_viewer_has_a_prompt(seed):
    for played in random_campaign(seed, 250):
        position = played.position
        session = position.game.session(position.state)
        for figure in session.stage.figures:
            sheet = session.sheet(figure)
            assert 0 <= figure.hp <= sheet["hp"]
            assert 0 <= figure.fp <= sheet["fp"]
            assert load(LIBRARY, figure.character).total <= sheet.lasting["slots"]
        squares = [each.at for each in session.stage.present if each.at]
        assert len(set(squares)) == len(squares)
        seen = position_for(position, ANYBODY).prompt
        if position.prompt.topic != "secret-check":
            assert (seen.topic, seen.player) == (position.prompt.topic, position.prompt.player)


@settings(max_examples=4)
@given(st.integers())
def test_a_campaign_survives_a_save_refuses_nonsense_and_replays(seed):
    history = list(random_campaign(seed, 200))
    game = history[0].position.game
    for played in history:
        loaded = Position.load(game, played.position.save())
        assert (loaded.state, hash(loaded.state)) == (
            played.position.state,
            hash(played.position.state),
        )
        assert (
            msgspec.json.decode(msgspec.json.encode(played.events), type=list[game.event_type])
            == played.events
        )
    match = warptable.replay(
        json.loads(json.dumps(write_record(game, [p.answer for p in history])))
    )
    for wrong in [*NONSENSE, {"do": []}, {"do": "drop", "who": 3}, {"do": "fight", "by": "Zed"}]:
        with pytest.raises(warptable.AnswerError):
            match.answer(wrong)
    assert match.summary() == history[-1].position.summary()


@pytest.mark.parametrize("seed", range(3))
def test_every_screen_can_be_drawn_whatever_has_happened(store, seed):
    answers = [played.answer for played in random_campaign(seed, 300)]
    record = Record(game="rpg", players=PLAYERS, options={"adventure": True}, answers=answers)
    viewers = [
        ("own", Actor(is_host=True)),
        ("own", Actor(seat=0)),
        ("tv", Actor()),
        ("overlay", Actor()),
    ]
    with store.writing() as db:
        table = hosting.open_table(db, record, "real")
        for step in db.steps(table.code, 0, table.step)[::6]:
            then = move_to(table, step)
            for view, actor in viewers:
                html = Screen(
                    db, then, Snapshot(db, then, actor.viewer), Network(0), view, actor
                ).html()
                assert "<h1>" in html
                assert "<marquee>" not in html


@pytest.mark.parametrize("actor", [Actor(is_host=True), Actor(seat=0)])
def test_a_region_that_is_not_rendered_again_would_have_been_the_same(store, actor):
    answers = [played.answer for played in random_campaign(5, 170)]
    record = Record(game="rpg", players=PLAYERS, options={"adventure": True}, answers=answers)
    with store.writing() as db:
        table, before = hosting.open_table(db, record, "real"), None
        for step in db.steps(table.code, 0, table.step):
            then = move_to(table, step)
            given = db, then, Snapshot(db, then, actor.viewer), Network(0), "own", actor
            before = Screen(*given, before)
            assert before.regions == Screen(*given).regions
