"""Homebrew in any script, and the bare ids that the first release gave it."""

import json
from pathlib import Path

import msgspec
import pytest

import warptable
from tests.test_released import keeps
from warptable.engine.position import Position
from warptable.games.rpg.rules.characters.files import character_text, read_character
from warptable.games.rpg.rules.characters.legality import problems
from warptable.games.rpg.rules.content.loading import library_of, read_pack
from warptable.kit.files import read_data
from warptable.kit.registry import set_up

RELEASED = Path(__file__).parents[2] / "released" / "scripts"
STATS = {"heart": 9, "smarts": 2, "coolness": 2, "power": 9, "defense": 2, "speed": 2}
HERO = "민수"


def released(name):
    return read_data((RELEASED / name).read_bytes())


def with_a_persimmon(pack):
    return pack | {"items": [{"name": "かき"}, *pack["items"]]}


def library_with(*packs):
    loaded = ()
    for pack in packs:
        loaded += (read_pack(library_of(loaded), pack),)
    return library_of(loaded)


def played(position, *commands):
    """Each state is saved and loaded again, as at a table."""
    for command in commands:
        state = position.play(command).position.state
        position = Position.load(position.game, msgspec.json.encode(state))
    return position


def with_kip(*commands):
    kip = {"do": "summon", "name": "Kip", "stats": STATS}
    return played(Position.opening(set_up("rpg", ["Ann"], {})), kip, *commands)


def saved_by_the_release():
    game = set_up("rpg", released("campaign.json")["players"], {})
    return Position.load(game, (RELEASED / "state.json").read_bytes())


def carried(position):
    items = library_of(position.state.packs).items
    return {items[s.id].name: s.count for s in position.state.stage.figures[0].character.items}


@pytest.mark.parametrize(
    "names",
    [
        ("かぎ", "かき"),
        ("Dứa", "Dừa", "Dưa", "Dua"),
        ("काम", "कीमा"),
        ("🔥", "🧊"),
        ("Fóod", "Food 🍎"),
        ("한" * 35, "한" * 40),
        ("ﷺ" * 39, "ﷺ" * 40),
    ],
)
def test_items_with_different_names_are_different_items(names):
    pack = {"name": "Market", "items": [{"name": name, "stack": 9} for name in names]}
    counts = {name: number for number, name in enumerate(names, start=1)}
    gains = ({"do": "gain", "who": "Kip", "item": n, "count": c} for n, c in counts.items())
    assert carried(with_kip({"do": "add-pack", "pack": pack}, *gains)) == counts


def test_an_item_that_is_not_carried_is_not_taken_for_its_namesake():
    items = [{"name": name, "use": {"target": "self", "heal": 1}} for name in ("かき", "かぎ")]
    pack = {"do": "add-pack", "pack": {"name": "Market", "items": items}}
    position = with_kip(pack, {"do": "gain", "who": "Kip", "item": "かぎ"})
    with pytest.raises(warptable.IllegalAnswerError, match='no item "かき"'):
        position.play({"do": "use", "who": "Kip", "id": "かき"})


def test_packs_with_different_names_are_different_packs():
    packs = ({"name": name, "items": [{"name": name}]} for name in ("かき", "かぎ"))
    assert list(library_with(*packs).packs)[-2:] == ["かき", "かぎ"]


@pytest.mark.parametrize("name", ["한" * 35, "ﷺ" * 40, "🔥", "!"])
def test_an_effect_of_any_name_is_saved_and_can_be_ended(name):
    position = with_kip({"do": "add-effect", "who": "Kip", "name": name})
    (condition,) = position.state.stage.figures[0].conditions
    after = played(position, {"do": "end-effect", "who": "Kip", "status": condition.status.id})
    assert after.summary()["figures"][0]["effects"] == []


def test_a_released_record_replays_to_where_it_stood():
    assert keeps(warptable.replay(released("campaign.json")).summary(), released("summary.json"))


@pytest.mark.parametrize("pack", ["pack.toml", "pack-as-written.toml"])
def test_a_released_character_has_the_same_sheet(run, pack):
    shown = run("rpg", "sheet", RELEASED / "character.toml", "--pack", RELEASED / pack, "--json")
    now, then = json.loads(shown.stdout), released("sheet.json")
    assert all(now[number] == then[number] for number in ("stats", "hp", "fp", "dodge", "move"))


@pytest.mark.parametrize("edit", [dict, with_a_persimmon])
def test_a_released_character_keeps_its_entries_and_finds_them_unchanged(edit):
    library = library_with(edit(released("pack.toml")))
    character = read_character(library, released("character.toml"))
    assert (character.race, character.flaws) == ("도깨비", ("게으름",))
    assert [stack.id for stack in character.items] == ["かぎ", "किताब"]
    assert problems(library, character) == []
    assert read_character(library, read_data(character_text(character))) == character


@pytest.mark.parametrize("edit", [dict, with_a_persimmon])
def test_a_released_state_plays_on_and_takes_a_new_version_of_its_pack(edit):
    position = saved_by_the_release()
    assert keeps(position.summary(), released("summary.json"))
    after = played(
        position,
        {"do": "gain", "who": HERO, "item": "किताब"},
        {"do": "add-pack", "pack": edit(released("pack-as-written.toml"))},
        {"do": "drop", "who": HERO, "item": "Dứa 🍍"},
        {"do": "use", "who": HERO, "kind": "ability", "id": "น้ำพุ"},
    )
    assert len(after.state.packs) == 1
    assert carried(after) == {"かぎ": 1, "किताब": 2, "Dứa 🍍": 1}
    assert after.summary()["figures"][0]["effects"] == ["かぎ", "வேகம்"]
