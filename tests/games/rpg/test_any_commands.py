"""A campaign never ends, so this takes the conformance test's place."""

import json
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warptable
from tests.test_conformance import NONSENSE
from warptable.engine.game import ANYBODY
from warptable.engine.position import Position
from warptable.engine.records import Record, write_record
from warptable.games.rpg.rules.characters.changes import CHANGES
from warptable.games.rpg.rules.characters.inventory import load
from warptable.games.rpg.rules.commands.dispatch import COMMANDS
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.content.loading import library_of
from warptable.kit.registry import set_up
from warptable.tables import hosting
from warptable.tables.play import move_to
from warptable.tables.tokens import Actor
from warptable.web.addresses import Network
from warptable.web.screen import Screen
from warptable.web.snapshot import Snapshot

PLAYERS = ["Ann", "Bob", "Cy"]
LIBRARY = library_of()
LIKELY = ["fight", "summon", "gain", "prepare", "timed-hit", "use"]


def random_command(campaign, random):
    pick = random.choice
    names = [each.name for each in campaign.stage.figures] or ["Nobody"]
    who = pick([*names, *[roll.who for roll in campaign.rolls] * 5])
    held = [s.id for f in campaign.stage.figures if f.name == who for s in f.character.items]
    values = {
        "who": who,
        "against": pick(names),
        "target": pick(names),
        "of": pick(names),
        "to": pick([pick(names), pick(STATS), random.randint(0, 9)]),
        "number": pick(["hp", "hp", "fp", "max-hp", "max-fp", "heart", "speed", "turn-order"]),
        "creature": pick(list(LIBRARY.creatures)),
        "status": pick(list(LIBRARY.statuses)),
        "ability": pick(list(LIBRARY.abilities)),
        "perk": pick(list(LIBRARY.perks)),
        "name": pick([each.name for each in campaign.encounters] or ["Ambush"]),
        "climate": pick(["cold", "freezing", "dark", "hot"]),
        "toggle": pick(["from-above", "sneaking"]),
        "player": pick([*PLAYERS, "GM"]),
        "side": pick(["party", "enemy"]),
        **dict.fromkeys(("item", "id", "for_item"), pick([*held * 30, *LIBRARY.items])),
        **dict.fromkeys(("stat", "raises"), pick(STATS)),
        **dict.fromkeys(
            ("text", "about", "title", "description"), f"<marquee>{random.randint(0, 3)}"
        ),
        **{
            each: random.randint(4, 9) for each in ("width", "height", "difficulty", "xp", "x", "y")
        },
        **{each: random.randint(0, 3) for each in ("count", "fp", "bonus", "for_count")},
        **{
            each: random.random() < 0.4
            for each in ["hidden", "veiled", "bot", "accept", "aye", "secret", "shop"]
        },
    }
    if campaign.draft and random.random() < 0.2:
        return {"do": "backstage", "open": False}
    do = pick([*COMMANDS, *LIKELY * 3])
    fields = msgspec.structs.fields(COMMANDS[do])
    given = {
        f.name: values[f.name]
        for f in fields
        if f.name in values and (f.required or random.random() < 0.6)
    }
    given |= {"who": who} if do in CHANGES else {}
    return {"do": do, **given, **({"by": pick(PLAYERS)} if random.random() < 0.2 else {})}


def random_campaign(seed, length):
    random = Random(seed)
    position = Position.opening(set_up("rpg", PLAYERS, {"adventure": True}))
    for _ in range(length):
        options = position.prompt.options
        answers = options and random.random() < 0.55
        answer = random.choice(options[:8]) if answers else random_command(position.state, random)
        try:
            played = position.play(json.loads(json.dumps(answer)))
        except warptable.AnswerError:
            assert not answers, answer
            continue
        position = played.position
        yield played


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
        seen = position.seen_by(ANYBODY).prompt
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
                html = Screen(db, Snapshot(db, then, actor.viewer), Network(0), view, actor).html()
                assert "<h1>" in html
                assert "<marquee>" not in html
