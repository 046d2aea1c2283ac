"""Two campaigns that differ only in secrets are the same campaign to a player."""

from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.rpg.commanding import PLAYERS, random_campaign
from tests.games.rpg.tabletop import Tabletop, stated
from warptable import AnswerError
from warptable.engine.capabilities.secrets import ANYBODY, HOST, Viewer
from warptable.engine.game import Event
from warptable.engine.position import Position
from warptable.games.rpg.rules.characters.character import Character, Stack
from warptable.games.rpg.rules.content.effects import STATS
from warptable.games.rpg.rules.play import turns
from warptable.games.rpg.rules.play.events import PlayEvent
from warptable.games.rpg.rules.play.events.base import Overt, Who
from warptable.games.rpg.rules.secrets import event_for, shows_die, without_secrets
from warptable.games.rpg.screens import narration
from warptable.kit.registry import set_up
from warptable.tables.secrets import position_for

ANN = Viewer(seat=0)
SEEDS = range(6)
SPY = "Spy (hidden)"


@cache
def history(seed):
    return list(random_campaign(seed, 300))


def seen(events, viewer=ANN):
    return [known for event in events if (known := event_for(event, viewer))]


def known_to_ann(table):
    return without_secrets(table.state, ANN.seat), seen(table.events)


def secret_doings(position, random):
    """Commands that Ann must not notice, each with any die that it asks for."""
    figures, number = position.state.stage.figures, random.randint(1, 6)
    yield [
        {"do": "summon", "character": stated("Spy", heart=number), "hidden": True, "side": "party"}
    ]
    yield [{"do": "add-effect", "who": SPY, "name": "Lurking"}]
    yield [{"do": "set", "who": SPY, "number": "hp", "to": 0}]
    for who in (SPY, *(each.name for each in figures[:1])):
        check = {"do": "check", "who": [who], "stat": "speed", "difficulty": number, "secret": True}
        yield [check, number]
    yield [{"do": "note", "text": f"Plot {number}", "by": "Bob"}]
    yield [{"do": "delete-note", "text": f"Plot {7 - number}"}]
    for figure in [each for each in figures if each.is_veiled][:1]:
        yield [{"do": "choose", "who": figure.name, "notes": f"Weak spot {number}"}]


def attempt(position, doings):
    events = []
    for answers in doings:
        with suppress(AnswerError):
            for answer in answers:
                played = position.play(answer)
                position = played.position
                events += played.events
    return position, events


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_what_is_done_in_secret_changes_nothing_that_a_player_is_given(seed):
    random, kept = Random(seed), 0
    before = Position.opening(set_up("rpg", PLAYERS, {"adventure": True}))
    for played in history(seed):
        reveals_all = isinstance(played.answer, dict) and played.answer["do"] == "direct"
        if not reveals_all:
            twin, secret_events = attempt(before, secret_doings(before, random))
            after = twin.play(played.answer)
            kept += len(secret_events)
            for viewer in (ANN, ANYBODY):
                assert seen([*secret_events, *after.events], viewer) == seen(played.events, viewer)
                assert (
                    position_for(after.position, viewer).state
                    == position_for(played.position, viewer).state
                )
        before = played.position
    assert kept > 100


def with_other_secrets(campaign, random):
    """Every number that Ann may not know is drawn afresh."""
    veiled = {each.name for each in campaign.stage.figures if each.is_veiled}

    def number():
        return random.randint(1, 99)

    def figure(each):
        each = replace(each, initiative=tuple(part * stretch for part in each.initiative))
        if each.name not in veiled:
            notes = each.character.notes if each.seat == ANN.seat else str(number())
            return replace(each, character=replace(each.character, notes=notes))
        character = Character(
            name=each.character.name,
            creature="goomba",
            stats={stat: number() for stat in STATS},
            items=(Stack(id="mushroom", count=number()),),
            coins=number(),
        )
        return replace(
            each,
            character=character,
            look=replace(each.look, drawing=each.drawing),
            hp=each.hp and number(),
            fp=number(),
            is_bot=not each.is_bot,
            used_today=("ability blast",),
            conditions=tuple(replace(held, amount=number()) for held in each.conditions),
        )

    def roll(each):
        boost = replace(each.boost, fp=number(), tags=("sneaking",))
        return replace(each, boost=boost) if each.who in veiled else each

    def check(each):
        if each.rival and each.rival.name in veiled:
            each = replace(each, rival=replace(each.rival, total=number()))
        return roll(replace(each, difficulty=number()) if each.hides_difficulty else each)

    stretch, battle = number(), campaign.stage.battle
    if battle and battle.attack:
        battle = replace(battle, attack=roll(battle.attack))
    stage = replace(
        campaign.stage, figures=tuple(map(figure, campaign.stage.figures)), battle=battle
    )
    return replace(campaign, stage=stage, checks=tuple(map(check, campaign.checks)), encounters=())


@pytest.mark.parametrize("seed", SEEDS)
def test_secret_numbers_change_nothing_in_a_players_state(seed):
    random = Random(seed)
    for played in history(seed):
        campaign = played.position.state
        other = with_other_secrets(campaign, random)
        assert other != campaign
        assert without_secrets(other, ANN.seat) == without_secrets(campaign, ANN.seat)


@pytest.mark.parametrize("seed", SEEDS)
def test_filtering_an_event_twice_takes_no_more_and_marks_no_line(seed):
    events = [event for played in history(seed) for event in played.events]
    known = seen(events)
    assert seen(events, HOST) == events != known
    assert seen(known) == known
    assert not any("GM only" in line.text for event in known for line in narration.tell(event))


def duel(random):
    """Whatever the Ogre's numbers, it goes second, misses, is missed, is hit and fails a check."""
    stats = {"power": random.randint(1, 9), "heart": random.randint(40, 60)}
    table = Tabletop(sure_six=True, chip_damage=True).hero(stated("Kip", speed=40))
    table.enemy(stated("Ogre", speed=random.randint(70, 90), **stats))
    table.do("set", who="Ogre", number="hit", to=-random.randint(80, 99))
    table.do("direct", who="Ogre", bot=random.random() < 0.5).fight("Kip", "Ogre")
    table.use("attack", "Ogre", die=1).end().use("attack", "Kip", die=random.randint(1, 5)).end()
    table.use("attack", "Ogre", die=6)
    table.do(
        "check", who="Ogre", stat="power", difficulty=random.randint(50, 90), hide_difficulty=True
    )
    return table.answer(random.randint(1, 6)).do("end-fight")


def test_a_veiled_creatures_numbers_and_dice_change_nothing_that_a_player_is_given():
    first, *others = (duel(Random(seed)) for seed in range(10))
    for other in others:
        assert other.events != first.events
        assert known_to_ann(other) == known_to_ann(first)


def test_players_are_not_shown_a_veiled_attackers_die():
    table = Tabletop().hero(stated("Kip")).enemy(stated("Ogre")).fight("Ogre", "Kip")
    table.events.clear()
    table.use("attack", "Kip", die=6)
    dodge = table.sheet("Kip")["dodge"]
    assert table.public_log.startswith(f"Ogre uses Attack on Kip against Dodge {dodge}. A hit.\n")
    assert shows_die(seen(table.events, HOST))
    assert not shows_die(seen(table.events))
    table.events.clear()
    assert shows_die(seen(table.end().use("attack", "Ogre", die=2).events))


def test_dice_offs_keep_their_order_and_who_rolls_next_but_not_their_dice():
    stage = Tabletop().enemy(stated("Ogre"), count=3).state.stage
    rolls = [(), (5, 3), (5, 3, 1), (5, 3, 4), (5, 3, 4, 2), (5, 3, 4, 6), (5, 4), (9, 1)]
    settled = {}
    for initiatives in product(rolls, repeat=3):
        figures = (
            replace(f, initiative=i) for f, i in zip(stage.figures, initiatives, strict=True)
        )
        true = replace(stage, figures=tuple(figures))
        known = without_secrets(replace(Tabletop().state, stage=true), None).stage
        order, roller = tuple(each.name for each in true.order), turns.to_roll(true)
        assert tuple(each.name for each in known.order) == order
        assert turns.to_roll(known) == (roller and known.named[roller.name])
        if not roller:
            assert settled.setdefault(order, known) == known
    assert len(settled) == 6


def test_a_follower_does_not_name_its_hidden_owner():
    table = Tabletop().enemy(stated("Spy"), hidden=True).enemy(stated("Pet"))
    table.do("add-effect", who="Pet", name="Marked")
    spy, pet = table.state.stage.figures
    pet = replace(pet, owner=SPY, conditions=(replace(pet.conditions[0], anchor=SPY),))
    campaign = replace(table.state, stage=replace(table.state.stage, figures=(spy, pet)))
    assert "Spy" not in repr(without_secrets(campaign, ANN.seat))


def test_players_can_vote_on_a_veiled_bosss_timed_hit():
    table = Tabletop().hero(stated("Kip")).hero(stated("Hush"), "Bob")
    table.enemy(stated("Ogre"), boss=True).do("check", who="Ogre", stat="power", difficulty=6)
    table.do("timed-hit", who="Ogre", bonus=3)
    assert without_secrets(table.state, ANN.seat).check.boost.vote.waiting == (0, 1)


class Whispered(Event, frozen=True):
    listeners: tuple[Who, ...]


class Waved(Overt, frozen=True):
    who: Who


def test_a_new_kind_of_event_keeps_secrets_without_being_told_to():
    kip = Who("Kip", "party")
    veiled, hidden = replace(kip, is_veiled=True), replace(kip, is_hidden=True)
    public = [Whispered((kip,)), Waved(veiled)]
    secret = [Whispered((kip, hidden)), Whispered((kip, veiled)), Waved(hidden)]
    assert seen([*public, *secret]) == public


def test_a_log_that_was_saved_as_words_reads_as_it_did():
    table = Tabletop()
    table.events = msgspec.json.decode(
        """[
        {"type": "Noted", "text": "Round 1."},
        {"type": "Noted", "text": "Spy (hidden) appears.", "for_players": ""},
        {"type": "Noted", "text": "Ogre regains 2 HP.", "for_players": "Ogre regains some HP."},
        {"type": "Checked", "who": {"name": "Kip", "side": "party"}, "about": "Speed (a leap)",
         "roll": {"parts": [["Die", 4]], "total": 4}, "difficulty": 3, "degree": "success",
         "hides_difficulty": true}
        ]""",
        type=list[PlayEvent],
    )
    assert table.log().splitlines() == [
        "Round 1.",
        "Spy (hidden) appears. (GM only)",
        "Ogre regains 2 HP. (GM only)",
        "Kip rolls for Speed (a leap): Die 4 = 4, against 3. It is a success.",
    ]
    assert table.public_log.splitlines() == [
        "Round 1.",
        "Ogre regains some HP.",
        "Kip rolls for Speed (a leap): Die 4 = 4. It is a success.",
    ]
