"""Rule 34."""

import pytest

from tests.games.rpg.no_gm.stories import FIGHT, ending, figures, foe, party, play, stand_by, story

SIX = ("Kip", "Gritty", "Hush", "Mr Clank", "Murmur", "Prof. Shelby")


def fight(*cast, **scene):
    return play(party(story(FIGHT, cast=cast, **scene)), "Fight")


def enemies(match):
    return {name: each["hp"] for name, each in figures(match).items() if each["side"] == "enemy"}


def first_turn_of(match, name):
    stand_by(match, until=lambda: match.summary()["turn"] == name)
    return stand_by(match, until=lambda: match.summary()["turn"] != name)


def test_a_lost_fight_leads_on():
    assert ending(stand_by(fight(foe(power=20, speed=20)), die=6)) == "jail"


def test_a_won_fight_leads_on():
    match = fight(foe(heart=1, defense=1, speed=1))
    stand_by(match, until=lambda: match.prompt.topic == "turn")
    play(match, ["ability", "attack", "Ogre"])
    stand_by(match, die=6, until=lambda: match.prompt.topic == "aftermath")
    assert figures(match)["Ogre"]["out"], "The last blow stays on the screen."
    assert ending(play(match, "pose")) == "home"


@pytest.mark.parametrize(("defense", "last_round"), [(99, 5), (1, 12)])
def test_a_fight_that_nobody_can_win_or_tries_to_win_ends(defense, last_round):
    rounds, match = set(), fight(foe(power=1, defense=defense))
    stand_by(match, until=lambda: rounds.add(match.summary()["round"]))
    assert (ending(match), max(filter(None, rounds))) == ("jail", last_round)


def test_an_ambush_is_sprung_in_round_two():
    match = fight(foe(power=1), foe("Lurker", power=1) | {"hidden": True, "hp": [9]})
    stand_by(match, until=lambda: "Lurker" in figures(match))
    assert match.summary()["round"] == 2


@pytest.mark.parametrize(("heroes", "goombas", "boss"), [(1, 1, 5), (4, 4, 20), (6, 6, 30)])
def test_a_cast_is_in_proportion_to_the_party(heroes, goombas, boss):
    king = foe("King", heart=20) | {"boss": True}
    adventure = story(FIGHT, cast=[{"creature": "goomba", "count": 4}, king])
    met, whole = enemies(party(adventure, *SIX[:heroes])), enemies(party(adventure, *SIX[:4]))
    assert (len(met) - 1, met["King"] / whole["King"]) == (goombas, pytest.approx(boss / 20, 0.1))


@pytest.mark.parametrize(
    ("heroes", "met"), [(1, {"King": 7}), (2, {"King": 9}), (3, {"King": 9, "Page": 2})]
)
def test_a_cast_can_say_how_it_scales(heroes, met):
    cast = [foe("King") | {"hp": [7, 9]}, foe("Page") | {"hp": [2], "min_heroes": 3}]
    assert enemies(party(story(FIGHT, cast=cast), *SIX[:heroes])) == met


def test_a_creature_goes_round_a_wall_though_that_takes_it_further_away():
    rows = """
.#...
.#...
.#...
.#...
....."""
    match = fight(
        foe(power=9, speed=2) | {"x": 2, "y": 0}, map={"rows": rows[1:], "entrance": [0, 0]}
    )
    assert figures(first_turn_of(match, "Ogre"))["Ogre"]["at"][1] == 2
    assert ending(stand_by(match, die=6)) == "jail"


def test_a_creature_with_a_spell_backs_away_and_casts_it():
    wizard = {"creature": "court-conjuror", "name": "Wizard", "x": 1, "y": 0, "bonus": [1, 1]}
    match = fight(wizard, map={"rows": "." * 8, "entrance": [0, 0]})
    first_turn_of(match, "Wizard")
    used = [each[1] for each in match.record()["answers"] if isinstance(each, list) and each[1:]]
    assert figures(match)["Wizard"]["at"][0] > 1
    assert {each for each in used if isinstance(each, str)} - {"attack"}


def test_the_table_plays_the_hero_of_someone_who_has_left():
    match = play(party(story(FIGHT, cast=[foe(heart=30)]), "Kip", "Hush"), "Fight", "Fight")
    play(match, {"do": "leave", "player": "Bob"})
    stand_by(match, until=lambda: match.summary()["turn"] == "Hush")
    assert (match.prompt.player, len(match.prompt.options)) == (None, 1)


def test_a_map_with_too_little_room_is_left_out():
    adventure = story(FIGHT, cast=[foe() | {"hp": [3]}], map={"rows": ".#.\n.~#"})
    assert figures(party(adventure, *SIX[:1]))["Ogre"]["at"]
    assert figures(party(adventure, "Kip", "Hush", "Murmur"))["Ogre"]["at"] is None
    late = play(party(adventure, "Kip", "Hush"), {"do": "join", "player": "Cy"}, "Murmur")
    assert late.prompt.topic == "vote"
