"""Whatever a table accepts, it can read back."""

from random import Random

import pytest
from msgspec.structs import replace

import warptable
from tests.games.rpg.commanding import PLAYERS
from tests.games.rpg.extremes import extreme_command, nested
from tests.games.rpg.tabletop import stated
from tests.tables.sitting import HOST, Sitting
from warptable.engine.position import Position
from warptable.games.rpg.rules.play.events.story import DayDawned
from warptable.tables import play, read_back, undo
from warptable.tables.errors import UnsavableError
from warptable.tables.steps import add_step
from warptable.tables.tokens import Actor
from warptable.tables.transfers import exporting
from warptable.web.addresses import Network
from warptable.web.screen import Screen
from warptable.web.snapshot import Snapshot


def campaign(store, *answers, **options):
    return Sitting(store, "rpg", answers=answers, options=options, players=PLAYERS)


def draw(db, table):
    for actor in (Actor(is_host=True), Actor(seat=0)):
        snapshot = Snapshot(db, table, actor.viewer)
        assert "<h1>" in Screen(db, table, snapshot, Network(0), "own", actor).html()


@pytest.mark.parametrize("seed", range(2))
def test_commands_at_and_past_every_limit_leave_a_table_that_works(store, seed):
    random, table = Random(seed), campaign(store, adventure=True).table
    code, host, accepted = table.code, [table.host_token], 0
    # A writer repairs nothing unseen: any damage raises.
    with store.writing() as db:
        for _ in range(250):
            options, state = table.position.prompt.options, table.position.state
            is_listed = options and random.random() < 0.3
            given = random.choice(options[:8]) if is_listed else extreme_command(state, random)
            try:
                play.answer(db, code, host, table.seq, given)
            except warptable.AnswerError:  # The rules' own refusal, and never the last resort.
                continue
            table, accepted = db.table(code), accepted + 1
            if accepted % 15 == 0:
                draw(db, table)
                undone = undo.undo(db, code, host, table.seq)
                table = undo.redo(db, code, host, undone.seq)
        record = exporting.record_of(db, code)
    assert accepted > 30
    assert warptable.replay(record).summary() == table.position.summary()


def test_an_effect_can_have_a_long_korean_name(store):
    sitting = campaign(store, {"do": "summon", "character": stated("Boo")})
    sitting.answer(HOST, {"do": "add-effect", "who": "Boo", "name": "독" * 35})
    assert sitting.table.position.summary()["figures"][0]["effects"] == ["독" * 35]


def test_the_fastest_creature_can_be_slowed(store):
    sitting = campaign(store, {"do": "summon", "character": stated("Blur", speed=999)})
    sitting.answer(HOST, {"do": "set", "who": "Blur", "number": "move", "to": 5})
    position = sitting.table.position
    session = position.game.session(position.state)
    assert session.sheet(session["Blur"])["move"] == 5


def test_one_sort_of_item_too_many_is_refused_by_the_rules(store):
    items = [{"name": f"Thing {number}"} for number in range(201)]
    hoarder = stated("Wario", items=[each["name"] for each in items[:200]], power=999)
    pack = {"do": "add-pack", "pack": {"name": "Things", "items": items}}
    sitting = campaign(store, pack, {"do": "summon", "character": hoarder})
    with pytest.raises(warptable.AnswerError, match="more than 200 sorts of item"):
        sitting.answer(HOST, {"do": "gain", "who": "Wario", "item": "Thing 200"})


def with_first_character(played, **changes):
    position, stage = played.position, played.position.state.stage
    first = replace(stage.figures[0], character=replace(stage.figures[0].character, **changes))
    state = replace(position.state, stage=replace(stage, figures=(first,)))
    return replace(played, position=Position(position.game, state))


def with_options(played, options):
    played.position.prompt = replace(played.position.prompt, options=options)
    return played


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (
            lambda played: with_first_character(played, coins=10**6),
            'figures, "Boo", character, coins: a number can be 99999 at most',
        ),
        (lambda played: with_first_character(played, name="x" * 41), "name: there can be 40 char"),
        (lambda played: with_first_character(played, notes="\ud800"), "a broken character"),
        (lambda played: replace(played, events=[DayDawned("two")]), "In the log"),
        (lambda played: replace(played, answer=nested(5000)), "inside one another"),
        (lambda played: replace(played, answer=10**5000), "a number is too large"),
        (lambda played: with_options(played, (object(),)), "next prompt"),
    ],
)
def test_what_could_not_be_read_back_is_refused_in_plain_words(store, spoil, words, is_large):
    note = {"do": "note", "text": "x" * (2000 if is_large else 1)}
    sitting = campaign(store, note, {"do": "summon", "character": stated("Boo")})
    before = sitting.table
    played = spoil(before.position.play({"do": "new-day"}))
    with pytest.raises(UnsavableError, match=words), store.writing() as db:
        db.save(add_step(db, before, played, "host"))
    assert sitting.table == before


def test_a_tables_own_row_is_read_back_too(store):
    table = Sitting(store).table
    with pytest.raises(UnsavableError, match="In the table, dice"), store.writing() as db:
        db.save(replace(table, dice="loaded"))


def test_a_pack_that_has_not_changed_is_not_decoded_again(store, monkeypatch):
    pack = {"name": "Things", "items": [{"name": f"Thing {number}"} for number in range(200)]}
    sitting, checked = campaign(store, {"do": "add-pack", "pack": pack}), []
    round_trip = read_back._round_trip
    monkeypatch.setattr(read_back, "_round_trip", lambda *a: checked.append(a[2]) or round_trip(*a))
    sitting.answer(HOST, {"do": "new-day"})
    assert "day" in checked
    assert not {"packs", "game"} & {*checked}
